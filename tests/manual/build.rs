//! Pairs each `wgsl generated` block of the manual with the Rust block before it.
//!
//! The result is an array of `Quotation`s, in which that Rust block is compiled and gives its `Shader`.

#[expect(dead_code, unreachable_pub, reason = "only the blocks are used here")]
#[path = "src/page.rs"]
mod page;

use std::path::Path;
use std::{env, fs};

use page::{Block, Page};

fn main() {
    println!("cargo::rerun-if-changed=../../docs");
    let mut quotations = Vec::new();
    for page in Page::standalone() {
        let mut example = None;
        for block in &page.blocks {
            match block.info.as_str() {
                "rust" => example = Some(block),
                "wgsl generated" => quotations.push(quotation(block, example)),
                _ => {}
            }
        }
    }
    let output = Path::new(&env::var_os("OUT_DIR").unwrap()).join("quotations.rs");
    fs::write(output, format!("[{}]", quotations.join(",\n"))).unwrap();
}

fn quotation(generated: &Block, example: Option<&Block>) -> String {
    let Block { place, text, .. } = generated;
    let code = example.map_or("", |it| &it.text);
    let shader = code
        .lines()
        .find_map(|line| line.strip_prefix("const ")?.split_once(": Shader"));
    let Some((name, _)) = shader else {
        panic!("{place}: the Rust block before this one must declare a `const NAME: Shader`");
    };
    format!("Quotation {{ place: {place:?}, text: {text:?}, shader: {{\n{code}\n{name}\n}} }}")
}
