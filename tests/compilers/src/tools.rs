//! The compilers that are programs of their own.

use std::process::Command;

use naga::ShaderStage;

use crate::Verdict;
use crate::scratch::Scratch;

/// What Tint, Chrome's compiler, says of each WGSL module.
#[must_use]
pub fn tint(modules: &[&str]) -> Vec<Verdict> {
    const REMEDY: &str = "install Node.js, and run `npm ci` in tests/compilers/tint";
    let scratch = Scratch::new(modules.iter().map(|&text| ("wgsl", text)));
    let output = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tint/check.js"))
        .args(&scratch.names)
        .current_dir(&scratch.folder)
        .output()
        .unwrap_or_else(|error| panic!("node does not start ({error}): {REMEDY}"));
    let stdout = String::from_utf8_lossy(&output.stdout);
    let verdicts: Vec<_> = (stdout
        .lines()
        .filter_map(|line| line.strip_prefix("verdict:")))
    .map(|errors| {
        if errors.is_empty() {
            Ok(())
        } else {
            Err(errors.to_owned())
        }
    })
    .collect();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        verdicts.len(),
        modules.len(),
        "Tint did not finish: {REMEDY}\n{stderr}"
    );
    verdicts
}

/// What Khronos's reference compiler says of each GLSL stage.
#[must_use]
pub fn glslang(stages: &[(ShaderStage, String)]) -> Vec<Verdict> {
    let scratch = Scratch::new(stages.iter().map(|(stage, text)| match stage {
        ShaderStage::Vertex => ("vert", &**text),
        ShaderStage::Fragment => ("frag", &**text),
        _ => ("comp", &**text),
    }));
    let run = |names: &[String]| {
        let output = Command::new("glslangValidator")
            .args(names)
            .current_dir(&scratch.folder)
            .output()
            .expect("glslangValidator starts: on Debian, install glslang-tools");
        let log = String::from_utf8_lossy(&output.stdout).into_owned();
        output.status.success().then_some(()).ok_or(log)
    };
    // Starting it takes longer than a shader does, so only a batch that fails is taken apart.
    let batches = scratch.names.chunks(16).flat_map(|batch| match run(batch) {
        Ok(()) => vec![Ok(()); batch.len()],
        Err(_) => batch.chunks(1).map(run).collect(),
    });
    batches.collect()
}
