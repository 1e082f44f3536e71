//! What a release binary holds of a shader that two crates use.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use benches::Table;

use crate::project::{Project, scratch};

/// A run of zeros that only scratch space explains. A linker pads sections to at most a page.
const SCRATCH: usize = 17 << 10;

pub fn run() -> Result<()> {
    let project = Project::new("binary", 1)?;
    let target = scratch("warm");
    project.cargo(&["build", "--release", "--offline"], &target)?;
    let path = target.join(format!("release/{}{EXE_SUFFIX}", project.name()));
    let binary = fs::read(&path)?;
    let source = Command::new(&path).output()?.stdout;
    ensure!(!source.is_empty(), "{} printed nothing", path.display());

    let count = |needle: &[u8]| {
        let windows = binary.windows(needle.len());
        windows.filter(|window| *window == needle).count()
    };
    let zeros = binary.split(|&byte| byte != 0);
    let findings = [
        ("the shader's text", count(&source), 1),
        // The template has the user's text in pieces, one of which starts as the shader does.
        ("its first line", count(&source[..64]), 1),
        ("its last function", count(b"fn fs(surface: Surface)"), 1),
        (
            "the template's place of an input",
            count(b"shader0.wgsl:"),
            0,
        ),
        ("the link's messages", count(b"is fed by"), 0),
        ("naga's name", count(b"naga"), 0),
        (
            "scratch space",
            zeros.filter(|run| run.len() >= SCRATCH).count(),
            0,
        ),
    ];
    let table = Table::new(
        "A release binary in which two crates use one `Shader`:",
        &["what", "times found", "expected"],
    );
    for (what, found, expected) in &findings {
        table.row(&[what, found, expected]);
    }
    ensure!(
        findings
            .iter()
            .all(|(_, found, expected)| found == expected),
        "{} holds something other than the shader",
        path.display()
    );
    Ok(())
}
