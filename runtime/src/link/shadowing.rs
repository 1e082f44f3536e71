//! Entry points and overrides that hide a predeclared name, such as `override max: f32`.
//!
//! Any other declaration with such a name has been renamed in the template. These two kinds keep
//! their names, so they are refused if the generated code needs the name that they hide.

use super::report::Report;
use crate::link::template::Template;
use crate::text::help::HELP;
use crate::text::{put, same};

/// Every predeclared name that generated code may use.
pub const PREDECLARED: &[&str] = &[
    "abs",
    "array",
    "arrayLength",
    "bitcast",
    "bool",
    "clamp",
    "f16",
    "f32",
    "firstLeadingBit",
    "i32",
    "insertBits",
    "mat2x3",
    "max",
    "min",
    "normalize",
    "read_write",
    "round",
    "select",
    "sign",
    "storage",
    "textureDimensions",
    "textureLoad",
    "texture_2d",
    "u32",
    "uniform",
    "unpack2x16float",
    "vec2",
    "vec3",
    "vec4",
];

/// Reports each hidden name that the `generated` code refers to. Most shaders hide none.
pub(super) const fn check(template: &Template<'_>, mut generated: &[u8], report: &mut Report) {
    let mut reported = [false; PREDECLARED.len()];
    while !template.shadowed.is_empty()
        && let Some((word, rest)) = next_reference(generated)
    {
        generated = rest;
        let mut index = 0;
        while index < template.shadowed.len() {
            let declaration = &template.shadowed[index];
            if !reported[index] && same(word, declaration.name.as_bytes()) {
                reported[index] = true;
                let out = &mut report.fault(declaration.place);
                put!(out: "this declaration hides WGSL's own `" (declaration.name)
                    "`, which the generated code needs"
                    HELP "rename the declaration. vertex-pull does not rename entry points or \
                    overrides, because your Rust code refers to them");
            }
            index += 1;
        }
    }
}

/// The next word of generated `code` that refers to a declaration, and the code after it. Members,
/// attributes, comments and names that are being declared are passed over.
const fn next_reference(mut code: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut before = b' ';
    while let [byte, rest @ ..] = code {
        let mut length = 1;
        if let [b'/', b'/', ..] = code {
            while length < code.len() && code[length] != b'\n' {
                length += 1;
            }
        } else if is_in_word(*byte) {
            while length < code.len() && is_in_word(code[length]) {
                length += 1;
            }
            let (word, after) = code.split_at(length);
            if !matches!(before, b'.' | b'@') && !matches!(after, [b':', ..]) {
                return Some((word, after));
            }
        }
        before = *byte;
        code = rest.split_at(length - 1).1;
    }
    None
}

const fn is_in_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
}

#[cfg(test)]
mod tests {
    fn refers_to_max(code: &str) -> bool {
        let next = |&(_, rest): &(&[u8], _)| super::next_reference(rest);
        let mut words = core::iter::successors(super::next_reference(code.as_bytes()), next);
        words.any(|(word, _)| word == b"max")
    }

    #[test]
    fn a_comment_hides_a_name_to_the_end_of_its_line() {
        assert!(!refers_to_max("a; // the max\nb;"));
        assert!(!refers_to_max("a; // the max"));
        assert!(refers_to_max("a; // one\nmax(b)"));
        assert!(refers_to_max("a / max(b)"));
    }

    #[test]
    fn only_a_whole_free_word_refers_to_a_name() {
        assert!(refers_to_max("a = max"));
        for code in ["maximum", "a_max", "v.max", "@max", "max: u32"] {
            assert!(!refers_to_max(code), "{code}");
        }
    }
}
