//! The syntax of paths, in an `import` and in code.

use super::code::Code;
use crate::error::Error;
use crate::help::Help as _;
use crate::text::tokens::Tokens;
use crate::text::wesl::{is_path_separator, is_word};

/// The tokens of a path's words: `package`, `a` and `b` for `package::a::b`.
pub(super) type Path = Vec<usize>;

/// One name that an `import` brings into scope.
pub(super) struct Import {
    pub(super) path: Path,
    /// The last word of the path, or the word after `as`.
    pub(super) name: usize,
}

/// The path that starts with the word at `start`. A plain name is a path of one word.
pub(super) fn at(tokens: &Tokens<'_>, start: usize) -> Path {
    let next = |&word: &usize| {
        (is_path_separator(tokens, word + 1) && is_word(tokens, word + 3)).then_some(word + 3)
    };
    std::iter::successors(Some(start), next).collect()
}

/// The names of the `import` whose keyword is the token `keyword`.
pub(super) fn imports(code: &Code<'_>, keyword: usize) -> Result<Vec<Import>, Error> {
    let mut imports = Vec::new();
    let end = tree(code, keyword + 1, Path::new(), &mut imports)?;
    if !code.tokens.is(end, b';') {
        return Err(unexpected(code, end));
    }
    Ok(imports)
}

/// Reads `a::b as c` or `a::{..}` from the token `next`, and returns the token after it.
fn tree(
    code: &Code<'_>,
    mut next: usize,
    mut path: Path,
    imports: &mut Vec<Import>,
) -> Result<usize, Error> {
    let tokens = &code.tokens;
    while !tokens.is(next, b'{') {
        let word = tokens.text(next);
        let may_stand = match word {
            "package" => path.is_empty(),
            "super" => path.iter().all(|&before| tokens.text(before) == word),
            _ => is_word(tokens, next) && word != "as",
        };
        if !may_stand {
            return Err(unexpected(code, next));
        }
        path.push(next);
        if !is_path_separator(tokens, next + 1) {
            let name = next + if tokens.text(next + 1) == "as" { 2 } else { 0 };
            if !is_word(tokens, name) || matches!(tokens.text(name), "package" | "super") {
                return Err(unexpected(code, name));
            }
            imports.push(Import { path, name });
            return Ok(name + 1);
        }
        next += 3;
    }
    loop {
        if !is_word(tokens, next + 1) {
            return Err(unexpected(code, next + 1));
        }
        next = tree(code, next + 1, path.clone(), imports)?;
        match (tokens.text(next), tokens.text(next + 1)) {
            ("}", _) => return Ok(next + 1),
            (",", "}") => return Ok(next + 2),
            (",", _) => {}
            _ => return Err(unexpected(code, next)),
        }
    }
}

fn unexpected(code: &Code<'_>, token: usize) -> Error {
    let message = format!("unexpected `{}` in an `import`", code.tokens.text(token))
        .help("name each declaration, as in `import package::lights::{Light, shade as lit};`");
    code.fault(token, &message)
}
