//! Follows the guide as its reader does, and writes the program as it stands after each step.

mod items;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use items::Item;

const GUIDE: &str = "../../docs/guide.md";

/// The files that the reader copies from `examples/guide`.
const COPIED: [&str; 2] = ["gpu.rs", "shapes.rs"];

/// The reader's `src` folder, by file name.
type Files = BTreeMap<String, Vec<Item>>;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GUIDE}");
    println!("cargo::rerun-if-changed=../../examples/guide");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let guide = fs::read_to_string(GUIDE)?.replace("\r\n", "\n");

    let mut files = Files::new();
    let mut modules = String::new();
    for section in guide.split("\n## ") {
        for block in section.split("```").skip(1).step_by(2) {
            match block.split_once('\n').expect("a block has lines") {
                ("rust" | "wgsl", snippet) => type_in(&mut files, snippet),
                ("wgsl generated", text) => fs::write(out.join("generated.wgsl"), text)?,
                ("toml", _) => {}
                (other, _) => panic!("nothing checks a block of `{other}`"),
            }
        }
        if let Some(Ok(step)) = section.split('.').next().map(str::parse::<u8>) {
            modules += &write(&files, &out, &format!("step{step}"), "")?;
            // The guide says that the steps also work with these options.
            let (name, option) = match step {
                ..=4 => ("native", ", fetch = native"),
                5 => continue,
                _ => ("merged", ", merge_placements = 32"),
            };
            modules += &write(&files, &out, &format!("{name}{step}"), option)?;
        }
    }
    fs::write(out.join("steps.rs"), modules)
}

/// Each item of the snippet replaces the one of its name, or else is added.
fn type_in(files: &mut Files, snippet: &str) {
    let (file, text) = snippet
        .strip_prefix("// src/")
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or_else(|| panic!("this snippet does not start with its file:\n{snippet}"));
    let file = files.entry(file.to_owned()).or_default();
    for new in items::split(text) {
        match file.iter_mut().find(|old| old.name == new.name) {
            Some(old) => *old = new,
            None => file.push(new),
        }
    }
}

/// Writes the program with more `options` for its macro, and returns a module that runs it.
fn write(files: &Files, out: &Path, module: &str, options: &str) -> io::Result<String> {
    let folder = out.join(module);
    fs::create_dir_all(&folder)?;
    for name in COPIED {
        fs::copy(
            Path::new("../../examples/guide").join(name),
            folder.join(name),
        )?;
    }
    for (name, items) in files {
        let texts: Vec<_> = items.iter().map(|item| item.text.as_str()).collect();
        let text = texts.join("\n\n") + "\n";
        let text = text.replace("\"scene.wgsl\"", &format!("\"scene.wgsl\"{options}"));
        fs::write(folder.join(name), text)?;
    }
    let main = folder.join("main.rs");
    let shader = match module {
        "step1" => "pub const SHADER: vertex_pull::Shader = scene::SHADER;",
        "step4" | "step5" => "pub const STRIDE: u32 = scene::lit::SHADER.buffers()[0].stride();",
        _ => "",
    };
    Ok(format!(
        "mod {module} {{ include!({main:?}); pub fn run() {{ main().unwrap() }} {shader} }}\n"
    ))
}
