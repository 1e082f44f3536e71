//! Runs compute shaders as Chrome does: through Tint and Dawn, on Vulkan.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::{Child, ChildStdout, Command, Stdio};

const REMEDY: &str = "Dawn needs Node.js, `npm ci` in tests/compilers/tint, and a recent Vulkan \
    driver. See \"The Vulkan driver\" in docs/testing.md";

/// A process that holds one device, because opening a device takes longer than a shader does.
#[derive(Debug)]
pub struct Dawn {
    node: Child,
    results: BufReader<ChildStdout>,
}

impl Dawn {
    /// Starts the process.
    #[must_use]
    pub fn start() -> Self {
        let mut node = Command::new("node")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tint/dispatch.js"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("node does not start ({error}). {REMEDY}"));
        let results = BufReader::new(node.stdout.take().expect("stdout is piped"));
        Self { node, results }
    }

    /// Dispatches one workgroup with `input` at binding 0, and gives the first `words` words of the
    /// storage buffer at binding 1.
    ///
    /// # Errors
    ///
    /// Dawn's message, if Dawn refuses the shader or the buffers.
    pub fn dispatch(&mut self, wgsl: &str, input: &[u8], words: usize) -> Result<Vec<u32>, String> {
        let job = serde_json::json!({ "wgsl": wgsl, "input": input, "words": words }).to_string();
        let jobs = self.node.stdin.as_mut().expect("stdin is piped");
        writeln!(jobs, "{job}").expect(REMEDY);
        let mut lines = (&mut self.results).lines().map_while(Result::ok);
        let result = lines.find_map(|line| Some(line.strip_prefix("result:")?.to_owned()));
        serde_json::from_str(&result.expect(REMEDY)).expect("dispatch.js prints a `Result`")
    }
}

impl Drop for Dawn {
    fn drop(&mut self) {
        // `wait` closes stdin, which ends the script.
        _ = self.node.wait();
    }
}
