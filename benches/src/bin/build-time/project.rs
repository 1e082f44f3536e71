//! A user's crate, made from a folder in `contenders/`, and what cargo takes on it.
//!
//! The folder is copied to `target/`, with a copy of `shader.wgsl` for each shader. The crate's
//! `lib.rs` is the folder's `root.rs`, if it has one, then its `module.rs` once for each shader, with
//! `NAME` replaced.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};

use anyhow::{Result, ensure};
use wait4::Wait4 as _;

pub const SHADER: &str = include_str!("../../../contenders/shader.wgsl");

pub struct Project {
    /// The package's name, which is its own so that projects can share a target folder.
    name: String,
    folder: PathBuf,
    /// `lib.rs`, but for the function that gets edited.
    library: String,
}

/// What one run of cargo took, with all that it started.
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// The peak of the largest process.
    pub megabytes: u32,
    /// What cargo printed.
    pub log: String,
}

/// A place under the benchmarks' `target/`.
pub fn scratch(name: &str) -> PathBuf {
    PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "target", name])
}

impl Project {
    pub fn new(contender: &str, shaders: u16) -> Result<Self> {
        let template = PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "contenders", contender]);
        let name = format!("project-{contender}-{shaders}");
        let folder = scratch(&name);
        copy(&template, &folder)?;
        let manifest = fs::read_to_string(template.join("Cargo.toml"))?;
        fs::write(folder.join("Cargo.toml"), manifest.replace("NAME", &name))?;
        fs::create_dir_all(folder.join("src"))?;
        fs::create_dir_all(folder.join("shaders"))?;

        let module = fs::read_to_string(template.join("module.rs"))?;
        let mut library = fs::read_to_string(template.join("root.rs")).unwrap_or_default();
        for number in 0..shaders {
            let name = format!("shader{number}");
            let wgsl = variant(number.into());
            fs::write(folder.join(format!("shaders/{name}.wgsl")), wgsl)?;
            let module = module.replace("NAME", &name);
            writeln!(library, "pub mod {name} {{\n{module}}}")?;
        }
        let project = Self {
            name,
            folder,
            library,
        };
        project.edit_rust()?;
        project.cargo(&["fetch"], &scratch("warm"))?;
        Ok(project)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Changes a constant in the first shader.
    pub fn edit_shader(&self) -> Result<()> {
        let path = self.folder.join("shaders/shader0.wgsl");
        Ok(fs::write(path, variant(fresh_number()?))?)
    }

    /// Changes the body of a function that has nothing to do with shaders.
    pub fn edit_rust(&self) -> Result<()> {
        let library = &self.library;
        let number = fresh_number()?;
        let text = format!("{library}pub fn edited() -> u32 {{ {number} }}\n");
        Ok(fs::write(self.folder.join("src/lib.rs"), text)?)
    }

    /// Runs cargo, building in `target`.
    pub fn cargo(&self, arguments: &[&str], target: &Path) -> Result<Cost> {
        let log = self.folder.with_extension("log");
        let mut command = self.command(arguments);
        command.env("CARGO_TARGET_DIR", target);
        command.stderr(File::create(&log)?);
        let start = Instant::now();
        let ended = command.spawn()?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();
        let log = fs::read_to_string(log)?;
        let folder = self.folder.display();
        ensure!(ended.status.success(), "{arguments:?} in {folder}:\n{log}");
        Ok(Cost {
            seconds,
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            megabytes: u32::try_from(ended.rusage.maxrss / 1_000_000)?,
            log,
        })
    }

    /// The number of crates that it depends on.
    pub fn crates(&self) -> Result<usize> {
        let tree = ["tree", "--edges=no-dev", "--prefix=none", "--format={p}"];
        let output = self.command(&tree).output()?;
        ensure!(output.status.success(), "cargo tree failed: {output:?}");
        let lines = str::from_utf8(&output.stdout)?.lines().skip(1);
        Ok(lines
            .map(|line| line.trim_end_matches(" (*)"))
            .collect::<BTreeSet<_>>()
            .len())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("cargo");
        command.args(arguments).current_dir(&self.folder);
        // A compiler cache would make a cold build warm.
        command.env("RUSTC_WRAPPER", "");
        command
    }
}

fn variant(number: u32) -> String {
    SHADER.replace("VARIANT = 0", &format!("VARIANT = {number}"))
}

/// A number that no earlier edit is likely to have written, always of the same length.
fn fresh_number() -> Result<u32> {
    Ok(1_000_000_000 + SystemTime::UNIX_EPOCH.elapsed()?.subsec_nanos())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let from = entry.path();
        let to = to.join(entry.file_name());
        if from.is_dir() {
            copy(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
