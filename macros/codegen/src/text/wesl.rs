//! Telling WESL from WGSL. None of this syntax is valid WGSL.

use super::tokens::Tokens;

/// The first token that only WESL has, and what to call it: `import`, `@if` or `::`.
pub(crate) fn find(tokens: &Tokens<'_>) -> Option<(usize, &'static str)> {
    (0..tokens.all().len()).find_map(|index| {
        let syntax = match tokens.text(index) {
            "import" if tokens.is(index + 1, b'{') || tokens.is(index + 2, b':') => "import",
            _ if is_condition(tokens, index) => "@if",
            _ if is_path_separator(tokens, index) => "::",
            _ => return None,
        };
        Some((index, syntax))
    })
}

/// Whether `@if`, `@elif` or `@else` starts at the token `index`.
pub(crate) fn is_condition(tokens: &Tokens<'_>, index: usize) -> bool {
    tokens.is(index, b'@') && matches!(tokens.text(index + 1), "if" | "elif" | "else")
}

/// Whether `::` starts at the token `index`.
pub(crate) fn is_path_separator(tokens: &Tokens<'_>, index: usize) -> bool {
    tokens.is(index, b':') && tokens.is(index + 1, b':')
}
