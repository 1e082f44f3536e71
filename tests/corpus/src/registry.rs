//! Finds a crate's sources, and has cargo fetch them if need be.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The folder that holds this version of the crate.
pub(crate) fn sources(name: &str, version: &str) -> PathBuf {
    let folder = format!("{name}-{version}");
    unpacked(&folder).unwrap_or_else(|| {
        let spec = format!("{name}@{version}");
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["info", &spec])
            // Outside the workspace, whose lock file the calling cargo may be using.
            .current_dir(env::temp_dir())
            .output()
            .expect("cargo starts");
        unpacked(&folder).unwrap_or_else(|| {
            let log = String::from_utf8_lossy(&output.stderr);
            panic!("`cargo info {spec}` did not unpack the crate:\n{log}")
        })
    })
}

fn unpacked(folder: &str) -> Option<PathBuf> {
    let home = (env::var_os("CARGO_HOME").map(PathBuf::from))
        .or_else(|| Some(env::home_dir()?.join(".cargo")))?;
    let registries = fs::read_dir(home.join("registry/src")).ok()?.flatten();
    let mut candidates = registries.map(|registry| registry.path().join(folder));
    // cargo writes this file last.
    candidates.find(|candidate| candidate.join(".cargo-ok").exists())
}

/// The paths of the WGSL files under `root`, relative to it and sorted.
pub(crate) fn wgsl_files(root: &Path) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).expect("a folder of the crate") {
            let entry = entry.expect("an entry of the folder");
            let path = format!("{folder}{}", entry.file_name().display());
            if entry.path().is_dir() {
                folders.push(path + "/");
            } else if entry.path().extension().is_some_and(|e| e == "wgsl") {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}
