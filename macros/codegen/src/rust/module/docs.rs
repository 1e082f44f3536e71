//! WGSL's doc comments as Rust's.
//!
//! They were not written for rustdoc, so they stay text: nothing in them becomes a doctest, a link
//! or HTML. Only paragraphs, flat lists and `code` within a line keep their Markdown meaning.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use crate::analysis::Analysis;

/// The documentation of the module-scope declaration `name`: its comments, then `ours`.
pub(super) fn of_declaration(analysis: &Analysis<'_>, name: &str, ours: &str) -> TokenStream {
    let tokens = &analysis.tokens;
    // naga declares a few structs itself.
    let Some(name) = analysis.declarations.get(name) else {
        return attributes(Vec::new(), ours);
    };
    let ends_another = |&index: &usize| tokens.is(index, b';') || tokens.is(index, b'}');
    let first = (0..name).rfind(ends_another).map_or(0, |end| end + 1);
    of_tokens(analysis, first..name + 1, ours)
}

/// The doc comments before any of these tokens, then `ours`.
pub(super) fn of_tokens(analysis: &Analysis<'_>, tokens: Range<usize>, ours: &str) -> TokenStream {
    let comments = tokens.flat_map(|index| analysis.tokens.comments_before(index));
    attributes(lines(comments, ["///", "/**"]), ours)
}

/// The `//!` comments at the top of the last file, which is the one that the shader is named after.
pub(super) fn of_module(analysis: &Analysis<'_>) -> TokenStream {
    let start = analysis
        .source
        .parts()
        .last()
        .map_or(0, |part| part.range.start);
    let comments = analysis.tokens.comments_before(analysis.tokens.at(start));
    let ours = format!("The shader {}.", plain(analysis.source.label()));
    attributes(lines(comments, ["//!", "/*!"]), &ours)
}

fn attributes(mut lines: Vec<String>, ours: &str) -> TokenStream {
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines.extend(ours.lines().map(str::to_owned));
    let lines = lines
        .iter()
        .skip_while(|line| line.is_empty())
        .map(|line| match line.as_str() {
            "" => String::new(),
            line => format!(" {line}"),
        });
    quote!(#(#[doc = #lines])*)
}

/// The text of those `comments` that start with one of these marks.
fn lines<'c>(comments: impl Iterator<Item = &'c str>, [line, block]: [&str; 2]) -> Vec<String> {
    let mut lines = Vec::new();
    // A longer run of the mark is a ruler.
    for comment in comments.filter(|c| !c.starts_with("////") && !c.starts_with("/***")) {
        if let Some(text) = comment.strip_prefix(line) {
            lines.push(plain(text));
        } else if let Some(text) = comment
            .strip_prefix(block)
            .and_then(|c| c.strip_suffix("*/"))
        {
            let unstarred = text
                .lines()
                .map(str::trim_start)
                .map(|line| line.strip_prefix('*').unwrap_or(line));
            lines.extend(unstarred.map(plain));
        }
    }
    lines
}

/// One line of Markdown that shows `text`.
fn plain(text: &str) -> String {
    // Runs of spaces would make code blocks, and rustc refuses characters that turn text around.
    let is_gap = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let text = words.join(" ");

    let mut markdown = String::new();
    let mut rest = text.as_str();
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        if c == '`'
            && !markdown.ends_with('`')
            && let Some((code, after)) = after.split_once('`').filter(|(code, _)| !code.is_empty())
        {
            markdown.extend(["`", code, "`"]);
            rest = after;
            continue;
        }
        let is_markup = match c {
            '_' => {
                !(markdown.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '*' => !(markdown.is_empty() && after.starts_with(' ')),
            '-' | '=' => markdown.is_empty() && !after.starts_with(' '),
            _ => "\\`[]<>#~|&".contains(c),
        };
        markdown.extend(is_markup.then_some('\\').into_iter().chain([c]));
        rest = after;
    }
    markdown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_starts_a_code_block() {
        assert_eq!(plain(" ```rust"), r"\`\`\`rust");
        assert_eq!(plain("~~~"), r"\~\~\~");
        assert_eq!(plain("\t    panic!()"), "panic!()");
        assert_eq!(plain("-      panic!()"), "- panic!()");
        assert_eq!(plain("> x"), r"\> x");
    }

    #[test]
    fn links_and_tags_are_text_except_in_code() {
        assert_eq!(
            plain("in [0, 1], a vec3<f32> or `array<u32>`"),
            r"in \[0, 1\], a vec3\<f32\> or `array<u32>`"
        );
        assert_eq!(plain("[`Light`] `a"), r"\[`Light`\] \`a");
        assert_eq!(plain("a*b*c _d_ view_proj"), r"a\*b\*c \_d\_ view_proj");
    }

    #[test]
    fn only_doc_comments_count() {
        let comments = [
            "// a",
            "/// b",
            "//// c",
            "/**/",
            "/** d\n * e */",
            "/*** f */",
        ];
        assert_eq!(lines(comments.into_iter(), ["///", "/**"]), ["b", "d", "e"]);
    }
}
