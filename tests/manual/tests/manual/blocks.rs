//! Code blocks have a language, WGSL compiles, and quoted errors are real.

use std::fs;
use std::path::Path;

use manual_tests::page::{Block, Page, root};
use vertex_pull::build::Module;

use crate::{assert_no_faults, words};

fn standalone_blocks() -> impl Iterator<Item = Block> {
    Page::standalone().flat_map(|page| page.blocks)
}

/// rustdoc takes a block without a language for Rust, and does not compile one that has `ignore`.
#[test]
fn every_block_has_a_language_and_none_is_ignored() {
    let faults: Vec<_> = Page::all()
        .into_iter()
        .flat_map(|page| page.blocks)
        .filter(|block| block.info.is_empty() || block.info.contains("ignore"))
        .map(|block| format!("{}: give a language, without `ignore`", block.place))
        .collect();
    assert_no_faults(&faults);
}

/// A block that starts with a comment such as `// shaders/camera.wesl` is saved under that path, so
/// that later blocks can import it.
#[test]
fn wgsl_blocks_compile() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual");

    let mut faults = Vec::new();
    for block in standalone_blocks().filter(|block| block.info == "wgsl") {
        let comment = block.text.lines().next().unwrap().strip_prefix("// ");
        let file = folder.join(comment.unwrap_or("block.wgsl"));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, &block.text).unwrap();
        // The module is not compiled, so this type need not exist.
        let buffers = block.text.contains("@vertex").then_some("Vertex");
        let module = Module::new("block").file(file).buffers(buffers);
        if let Err(error) = module.write_to(folder.join("block.rs")) {
            faults.push(format!("{}: {error}", block.place));
        }
    }
    assert_no_faults(&faults);
}

#[test]
fn quoted_errors_are_those_of_the_compile_tests() {
    let expected = words(&expected_errors(&root().join("tests/ui/errors")));
    let faults: Vec<_> = standalone_blocks()
        .filter(|block| block.text.starts_with("error") && !expected.contains(&words(&block.text)))
        .map(|block| format!("{}: no file in tests/ui/errors has this", block.place))
        .collect();
    assert_no_faults(&faults);
}

/// The text of every `.stderr` file at or under `path`.
fn expected_errors(path: &Path) -> String {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        entries
            .map(|entry| expected_errors(&entry.unwrap().path()))
            .collect()
    } else if path.extension().is_some_and(|it| it == "stderr") {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    }
}
