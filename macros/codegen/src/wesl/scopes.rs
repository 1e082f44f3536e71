//! WGSL's scopes: which words of a declaration are names in use, and which locals they can see.

use std::collections::HashMap;

use super::file::{File, Node};
use super::nodes;
use super::paths::{self, Path};
use crate::error::Error;
use crate::text::tokens::Kind;

/// The attributes whose arguments are fixed words, whatever the shader declares.
const FIXED: [&str; 4] = ["builtin", "diagnostic", "early_depth_test", "interpolate"];

/// A parameter, or a `let`, `var` or `const` in a function.
#[derive(Default)]
pub(super) struct Local {
    /// How many scopes are open around it.
    pub(super) depth: usize,
    /// The `{` of each block with a condition that has ended since the declaration. The name is in
    /// scope only without those braces.
    pub(super) ended: Vec<usize>,
    /// The `{` of a block under `@if`, directly inside this local's scope, that declares the same name.
    pub(super) repeated: Option<usize>,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    open: Vec<Scope<'a>>,
    /// The innermost comes last.
    locals: HashMap<&'a str, Vec<Local>>,
}

struct Scope<'a> {
    /// The `{` or the `for` that opens it.
    first: usize,
    /// The token after it.
    end: usize,
    names: Vec<&'a str>,
}

impl<'a> Scopes<'a> {
    /// The locals called `name`, the innermost last.
    pub(super) fn locals(&self, name: &str) -> &[Local] {
        self.locals.get(name).map_or(&[], Vec::as_slice)
    }

    fn declare(&mut self, name: &'a str, mut local: Local) {
        local.depth = self.open.len();
        if let Some(scope) = self.open.last_mut() {
            scope.names.push(name);
            self.locals.entry(name).or_default().push(local);
        }
    }

    /// Closes the scopes that end before the token `index`.
    fn close(&mut self, file: &File<'_>, index: usize) {
        while let Some(scope) = self.open.pop_if(|scope| scope.end <= index) {
            let innermost = |name| Some((name, self.locals.get_mut(name)?.pop()?));
            let locals: Vec<_> = scope
                .names
                .into_iter()
                .rev()
                .filter_map(innermost)
                .collect();
            if !file.blocks.contains(&scope.first) {
                continue;
            }
            for (name, mut local) in locals.into_iter().rev() {
                // Without the braces, the enclosing scope would declare this name twice.
                let depth = self.open.len();
                let mut others = self.locals.get_mut(name).into_iter().flatten();
                if let Some(own) = others.find(|it| it.depth == depth && it.ended.is_empty()) {
                    own.repeated = Some(scope.first);
                } else {
                    local.ended.push(scope.first);
                    self.declare(name, local);
                }
            }
        }
    }
}

/// Calls `visit` with each name or path that `node` uses, and with the node's own name. Keywords
/// are visited too, and nothing can declare those.
pub(super) fn walk<'a>(
    file: &File<'a>,
    node: &Node,
    mut visit: impl FnMut(Path, &Scopes<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let tokens = &file.code.tokens;
    let is_struct = tokens.text(nodes::keyword(tokens, node.tokens.start)) == "struct";
    let mut scopes = Scopes::default();
    // A local is in scope from the end of its declaration, and a parameter in the body.
    let mut pending = Vec::new();
    let mut index = node.tokens.start;
    while index < node.tokens.end {
        scopes.close(file, index);
        let in_body = !scopes.open.is_empty();
        let text = tokens.text(index);
        let mut last = index;
        match text {
            "@" if FIXED.contains(&tokens.text(index + 1)) && tokens.is(index + 2, b'(') => {
                last = tokens.closing(index + 2);
            }
            "@" | "." => last += 1,
            "{" | "for" => scopes.open.push(Scope {
                first: index,
                end: nodes::end(&file.code, index)?,
                names: Vec::new(),
            }),
            "const" | "let" | "var" if in_body => {
                last = nodes::name(tokens, index);
                pending.push(tokens.text(last));
            }
            _ if tokens.all()[index].kind != Kind::Word || node.visibility == Some(index) => {}
            // A member or a parameter. In a body, a colon may also follow the value of a `case`.
            _ if nodes::is_colon(tokens, index + 1)
                && (is_struct || !in_body)
                && node.name != Some(index) =>
            {
                pending.extend((!is_struct).then_some(text));
            }
            _ => {
                let path = paths::at(tokens, index);
                last = path[path.len() - 1];
                visit(path, &scopes)?;
            }
        }
        if matches!(text, "{" | ";") {
            for name in pending.drain(..) {
                scopes.declare(name, Local::default());
            }
        }
        index = last + 1;
    }
    Ok(())
}
