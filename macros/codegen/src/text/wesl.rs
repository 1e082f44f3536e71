//! Telling WESL from WGSL. None of this syntax is valid WGSL.

use super::tokens::{Kind, Tokens};

/// The first token that only WESL has, and what to call it: `import`, `@if`, `::` and so on.
pub(crate) fn find(tokens: &Tokens<'_>) -> Option<(usize, &'static str)> {
    tokens.all().iter().enumerate().find_map(|(index, token)| {
        let syntax = match token.kind {
            Kind::Word => match tokens.text(index) {
                "import" if tokens.is(index + 1, b'{') || is_word(tokens, index + 1) => "import",
                "public" if is_visibility(tokens, index) => "public",
                "private" if is_visibility(tokens, index) => "private",
                _ => return None,
            },
            Kind::Symbol(b'@') if is_condition(tokens, index) => "@if",
            Kind::Symbol(b':') if is_path_separator(tokens, index) => "::",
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

/// Whether the token at `index` is the `public` or `private` of a declaration or an import.
pub(crate) fn is_visibility(tokens: &Tokens<'_>, index: usize) -> bool {
    matches!(tokens.text(index), "public" | "private")
        && (declares(tokens, index + 1) || tokens.text(index + 1) == "import")
}

/// Whether the token at `index` is a keyword that may declare a name at module scope.
pub(crate) fn declares(tokens: &Tokens<'_>, index: usize) -> bool {
    matches!(
        tokens.text(index),
        "alias" | "const" | "fn" | "override" | "struct" | "var"
    )
}

pub(crate) fn is_word(tokens: &Tokens<'_>, index: usize) -> bool {
    let token = tokens.all().get(index);
    token.is_some_and(|token| token.kind == Kind::Word)
}
