//! Compares the WGSL that is generated for each file of `shaders`, and for a few the Rust too, with
//! the files of `expected`.
//!
//! After a change that is meant, run `UPDATE=1 cargo test -p snapshot-tests` and read the diff.
//!
//! To add a case, write a shader and give it layouts and options in `cases.rs`.

mod cases;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use vertex_pull::build::Module;
use vertex_pull::{Fetch, Options, compile};

use cases::Case;

#[test]
fn generated_code_matches_the_snapshots() {
    let mut faults = Vec::new();
    let mut files = BTreeSet::new();
    for case in cases::all() {
        let mut outputs = wgsl(&case);
        if let Some(buffers) = case.rust {
            outputs.push((format!("{}.rs", case.name), rust(&case, buffers)));
        }
        for (file, text) in outputs {
            faults.extend(compare(&file, &text));
            files.insert(file);
        }
    }
    for entry in fs::read_dir(path("expected")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if !files.contains(&file) {
            faults.push(format!("No case writes expected/{file}. Delete it."));
        }
    }
    assert!(
        faults.is_empty(),
        "{}\n\nIf the change is meant, run the test again with UPDATE=1, and read `git diff`.",
        faults.join("\n\n")
    );
}

#[test]
fn a_fallback_shares_the_text_of_its_shader() {
    let wgsl = "// Before the entry point.
        struct Point { @location(0) p: vec4f }
        @vertex fn vs(v: Point) -> @builtin(position) vec4f { return v.p; }
        // After the entry point.";
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shared-text.rs");
    for fetch in [Fetch::Native, Fetch::Texture] {
        let options = Options::new().fallback(fetch);
        let module = Module::new("points").source(wgsl).options(options);
        module.write_to(&output).unwrap();
        let rust = fs::read_to_string(&output).unwrap();
        assert_eq!(rust.matches("// Before the entry point.\\n").count(), 1);
        assert_eq!(rust.matches("// After the entry point.").count(), 1);
    }
}

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The file name and the validated text of the case's shader, and of its fallback if it has one.
fn wgsl(case: &Case) -> Vec<(String, String)> {
    let label = format!("shaders/{}.wgsl", case.name);
    let source = fs::read_to_string(path(&label)).unwrap();
    let options = case.options.clone().label(label);
    let compiled =
        compile(&source, &case.buffers, &options).unwrap_or_else(|error| panic!("{error}"));

    let shader = compiled.shader();
    let variants = [
        ("wgsl", Some(&shader)),
        ("fallback.wgsl", shader.fallback()),
    ];
    let mut outputs = Vec::new();
    for (extension, variant) in variants {
        if let Some(variant) = variant {
            let file = format!("{}.{extension}", case.name);
            validate(&file, variant.source());
            outputs.push((file, variant.source().to_owned()));
        }
    }
    outputs
}

fn validate(file: &str, wgsl: &str) {
    let module = naga::front::wgsl::parse_str(wgsl)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(wgsl, file)));
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(wgsl, file)));
}

/// The module that a build script writes for the case.
fn rust(case: &Case, buffers: &[&str]) -> String {
    let mut module = Module::new(case.name)
        .file(path(&format!("shaders/{}.wgsl", case.name)))
        .options(case.options.clone());
    if !buffers.is_empty() {
        module = module.buffers(buffers.iter().copied());
    }
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("snapshot-{}.rs", case.name));
    module
        .write_to(&output)
        .unwrap_or_else(|error| panic!("{error}"));
    fs::read_to_string(output).unwrap()
}

/// Describes the first line at which `actual` departs from the snapshot `file`, if there is one.
fn compare(file: &str, actual: &str) -> Option<String> {
    let snapshot = path("expected").join(file);
    if env::var_os("UPDATE").is_some_and(|value| value == "1") {
        fs::write(&snapshot, actual).unwrap();
    }
    let Ok(expected) = fs::read_to_string(&snapshot) else {
        return Some(format!("expected/{file} is missing."));
    };
    // git may check the snapshot out with CRLF line ends.
    let expected = expected.replace("\r\n", "\n");
    let mut expected_lines = expected.split('\n');
    let mut actual_lines = actual.split('\n');
    for number in 1.. {
        match (expected_lines.next(), actual_lines.next()) {
            (None, None) => break,
            (old, new) if old == new => {}
            (old, new) => {
                let [old, new] = [old, new].map(|line| line.unwrap_or("(the end of the file)"));
                return Some(format!("expected/{file}:{number}\n- {old}\n+ {new}"));
            }
        }
    }
    None
}
