//! A module may declare its own `max` or `vec4`. Generated code that names one would then get the
//! user's, so that is refused. A shader that only hides names which the code does without is fine.

use super::report::Report;
use crate::template::Template;
use crate::text::{put, same};

/// Reports each hidden predeclared name that `generated` refers to.
pub(super) const fn check(template: &Template<'_>, generated: &[u8], report: &mut Report) {
    let mut shadowed = template.shadowed;
    while let [declaration, rest @ ..] = shadowed {
        let name = declaration.name;
        if refers_to(generated, name.as_bytes()) {
            let out = &mut report.fault(declaration.place);
            put!(out: "this declaration hides WGSL's own `" name "`, which the generated code \
                needs. Rename it.");
        }
        shadowed = rest;
    }
}

/// Whether `name` stands in generated `code` as a whole word, and not as a member, as an attribute,
/// in a comment, or where it is being declared.
const fn refers_to(mut code: &[u8], name: &[u8]) -> bool {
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
            if same(word, name) && !matches!(before, b'.' | b'@') && !matches!(after, [b':', ..]) {
                return true;
            }
        }
        before = *byte;
        code = rest.split_at(length - 1).1;
    }
    false
}

const fn is_in_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
}

#[cfg(test)]
mod tests {
    fn refers_to_max(code: &str) -> bool {
        super::refers_to(code.as_bytes(), b"max")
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
