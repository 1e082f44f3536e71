//! A `wgsl generated` block quotes the output of the Rust block before it.

use vertex_pull::Shader;

use crate::{assert_no_faults, words};

struct Quotation {
    place: &'static str,
    text: &'static str,
    shader: Shader<'static>,
}

/// Whether `output` has the parts of `quotation` in order. `// ...` separates the parts.
fn quotes(quotation: &str, output: &str) -> bool {
    let output = words(output);
    let rest = quotation
        .split("// ...")
        .try_fold(output.as_str(), |rest, part| {
            Some(rest.split_once(&words(part))?.1)
        });
    rest.is_some()
}

#[test]
#[allow(unused, clippy::pedantic, reason = "the examples are never called")]
fn quoted_wgsl_is_real_output() {
    let quotations = include!(concat!(env!("OUT_DIR"), "/quotations.rs"));
    let faults: Vec<_> = quotations
        .iter()
        .filter(|it| !quotes(it.text, it.shader.source()))
        .map(|it| format!("{}: the real output is\n{}", it.place, it.shader.source()))
        .collect();
    assert_no_faults(&faults);
}

#[test]
fn a_quotation_omits_text_only_where_it_says_so() {
    assert!(quotes("a;\n// ...\n  c;", "a; b; c;"));
    assert!(!quotes("a;\nc;", "a; b; c;"));
    assert!(!quotes("c;\n// ...\na;", "a; b; c;"));
}
