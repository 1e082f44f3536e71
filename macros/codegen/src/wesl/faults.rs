//! The errors of the `wesl` crate, with a place and a remedy.

use std::ops::Range;
use std::rc::Rc;

use wesl::syntax::{ModulePath, PathOrigin};
use wesl::{CondCompError, Diagnostic, ImportError, ResolveError};

use super::package::{File, Package};
use crate::analysis::{diagnostic, screening};
use crate::error::Error;
use crate::help::Help as _;
use crate::suggest::nearest;
use crate::text::declarations::Declarations;
use crate::text::tokens::Tokens;
use crate::text::wesl::is_path_separator;

pub(super) fn explain(package: &Package, error: wesl::Error) -> Error {
    let Diagnostic { error, detail } = Diagnostic::from(error);
    let mut files = package.files();
    // The file that the crate blames is searched first, and then the shader's own.
    files.sort_by_key(|file| Some(&file.module) != detail.module_path.as_ref());
    let blamed = &files[0];
    let message = match &*error {
        wesl::Error::ResolveError(ResolveError::ModuleNotFound(module, _)) => {
            let message = package.why_missing(module);
            return at_path(&files, &[last_name(module)], &message);
        }
        wesl::Error::ImportError(ImportError::MissingDecl(module, name)) => {
            let message = undeclared(package, module, name);
            return at_path(&files, &[last_name(module), name], &message);
        }
        wesl::Error::ImportError(ImportError::Private(name, module)) => {
            let message = format!("`{module}` only imports `{name}`").help(format!(
                "import `{name}` from the file that declares it, or write `@publish import` in \
                 `{module}`"
            ));
            files.rotate_left(1);
            return at_path(&files, &[last_name(module), name], &message);
        }
        wesl::Error::ParseError(error) => {
            let tokens = Tokens::new(blamed.source.text());
            if let Err(cause) = screening::check_characters(&blamed.source, &tokens) {
                return cause;
            }
            syntax_error(&error.error.to_string())
        }
        wesl::Error::CondCompError(
            CondCompError::InvalidExpression(_) | CondCompError::InvalidFeatureFlag(_),
        ) => "a condition can only have features, `true`, `false`, `!`, `&&`, `||` and parentheses"
            .help("to branch on a value, use `const` or `override`"),
        other => other.to_string(),
    };
    let span = detail.span.map(|span| span.range());
    diagnostic::at(&blamed.source, span, &message)
}

/// `file` publishes `name`, which leads back to `file`.
pub(super) fn circle(file: &File, name: &str) -> Error {
    let message = format!("the `@publish import`s of `{name}` form a cycle")
        .help(format!("import `{name}` from the file that declares it"));
    diagnostic::at(&file.source, find_path(file, &[name]), &message)
}

/// The parser lists every token that it could have taken, some by their names in its grammar.
fn syntax_error(message: &str) -> String {
    let Some((found, expected)) = message.split_once(", expected `") else {
        return message.to_owned();
    };
    let expected = expected.trim_end_matches('`');
    let is_helpful = expected.matches(", ").count() < 4 && !expected.contains(char::is_uppercase);
    if found.ends_with("`import`") {
        "an `import` must come before all directives and declarations"
            .help("move the `import` to the top of the file")
    } else if found.ends_with("`package`") || found.ends_with("`super`") {
        found.help("this word can only start a path, outside any braces: `package::{a::b, c::d}`")
    } else if is_helpful {
        format!("{found}, expected one of {}", expected.replace('"', "`"))
    } else {
        found.to_owned()
    }
}

fn undeclared(package: &Package, module: &ModulePath, name: &str) -> String {
    let Some(file) = package.get(module) else {
        return package.why_missing(module);
    };
    let label = file.source.label();
    let known = Declarations::new(&Tokens::new(file.source.text())).in_order();
    match nearest(name, &known) {
        _ if known.contains(&name) => format!("an `@if` in {label} turns `{name}` off")
            .help("name its feature in `features`, or put the same `@if` on each use"),
        Some(nearest) => {
            format!("{label} declares no `{name}`").help(format!("did you mean `{nearest}`?"))
        }
        None => format!("{label} declares no `{name}`").help("check the name, and the path"),
    }
}

/// The word before the `::` that follows a module's path.
fn last_name(module: &ModulePath) -> &str {
    match (&module.origin, module.components.last()) {
        (PathOrigin::Package(name), _) | (_, Some(name)) => name,
        _ => "package",
    }
}

/// The crate gives no place for a path that leads nowhere. This finds the first that has `words`,
/// or else the last of them, since `as` can rename a module.
fn at_path(files: &[Rc<File>], words: &[&str], message: &str) -> Error {
    let found = (0..words.len()).find_map(|skipped| {
        let in_file = |file| Some((file, find_path(file, &words[skipped..])?));
        files.iter().map(Rc::as_ref).find_map(in_file)
    });
    match found {
        Some((file, span)) => diagnostic::at(&file.source, Some(span), message),
        None => diagnostic::at(&files[0].source, None, message),
    }
}

/// The bytes of the last of `words`, in the first import or path of `file` that has them in order.
fn find_path(file: &File, words: &[&str]) -> Option<Range<usize>> {
    let tokens = Tokens::new(file.source.text());
    let mut in_import = false;
    let mut matched = 0;
    for index in 0..tokens.all().len() {
        let text = tokens.text(index);
        in_import = text == "import" || (in_import && text != ";");
        let in_path = text == ":"
            || is_path_separator(&tokens, index + 1)
            || is_path_separator(&tokens, index.saturating_sub(2));
        if !in_import && !in_path {
            matched = 0;
        } else if text == words[matched] {
            matched += 1;
        }
        if matched == words.len() {
            return Some(tokens.start(index)..tokens.end(index));
        }
    }
    None
}
