//! Declarations that stand for far more than their text.
//!
//! naga copies a constant part by part wherever it is used, and walks a struct member by member. So
//! thirty lines such as `const b = array(a, a);` take it hours and all the memory there is. Here
//! the size of each constant and type is estimated from the tokens, before naga sees them.

use std::collections::HashMap;
use std::ops::Range;

use crate::error::Error;
use crate::source::Source;
use crate::text::tokens::{Kind, Tokens};

/// How many more parts a constant or a type may have than the shader has tokens.
const MAX_PARTS: usize = 100_000;
/// How deep types may be nested. WGSL promises 15.
const MAX_TYPE_DEPTH: usize = 255;

#[derive(Clone, Copy, Default)]
struct Size {
    parts: usize,
    /// 0 for anything but an array type or a struct.
    depth: usize,
}

/// A `const`, an `alias` or a `struct`.
struct Declaration {
    name: usize,
    /// What follows the name.
    body: Range<usize>,
    /// `None` until it is visited.
    size: Option<Size>,
}

struct Estimate<'t> {
    tokens: &'t Tokens<'t>,
    declarations: Vec<Declaration>,
    /// The declaration that each name means: a function's latest, or else the module's.
    scope: HashMap<&'t str, usize>,
}

pub(super) fn check(source: &Source, tokens: &Tokens<'_>) -> Result<(), Error> {
    let mut estimate = Estimate::new(tokens);
    for index in 0..estimate.declarations.len() {
        let Size { parts, depth } = estimate.resolve(index);
        let problem = if parts > MAX_PARTS + tokens.all().len() {
            format!(
                "has over {MAX_PARTS} parts once the names in it are spelt out, which is the \
                 limit. Put the data in a buffer, or use an array for what repeats."
            )
        } else if depth > MAX_TYPE_DEPTH {
            format!("nests more than {MAX_TYPE_DEPTH} types, which is the limit. Flatten it.")
        } else {
            continue;
        };
        let name = estimate.declarations[index].name;
        let place = source.place(tokens.start(name));
        let name = tokens.text(name);
        return Err(Error::in_source(format!("{place}: `{name}` {problem}")));
    }
    Ok(())
}

impl<'t> Estimate<'t> {
    /// Finds the declarations: the module's, which are in scope at once, and then the functions'.
    fn new(tokens: &'t Tokens<'t>) -> Self {
        let mut declarations = Vec::new();
        let mut locals = Vec::new();
        let mut index = 0;
        let mut braces = 0_usize;
        let end = tokens.all().len();
        while index < end {
            let keyword = tokens.text(index);
            index += 1;
            match keyword {
                "{" => braces += 1,
                "}" => braces = braces.saturating_sub(1),
                "alias" | "const" | "struct" => {
                    let closer = if keyword == "struct" { b'}' } else { b';' };
                    let stop = (index..end).find(|&i| tokens.is(i, closer)).unwrap_or(end);
                    let list = if braces == 0 {
                        &mut declarations
                    } else {
                        &mut locals
                    };
                    list.push(Declaration {
                        name: index,
                        body: index + 1..stop,
                        size: None,
                    });
                    index = stop + 1;
                }
                _ => {}
            }
        }
        let names = declarations
            .iter()
            .map(|declared| tokens.text(declared.name));
        let scope = names.zip(0..).collect();
        declarations.append(&mut locals);
        Self {
            tokens,
            declarations,
            scope,
        }
    }

    /// The size of a declaration, after those that it names. A cycle is left for naga to report.
    fn resolve(&mut self, root: usize) -> Size {
        let mut pending = vec![(root, false)];
        while let Some((index, is_ready)) = pending.pop() {
            if is_ready {
                self.declarations[index].size = Some(self.measure(&self.declarations[index]));
            } else if self.declarations[index].size.is_none() {
                self.declarations[index].size = Some(Size::default());
                pending.push((index, true));
                let body = self.declarations[index].body.clone();
                pending.extend(body.filter_map(|token| Some((self.named(token)?, false))));
            }
        }
        let Declaration { name, size, .. } = self.declarations[root];
        self.scope.insert(self.tokens.text(name), root);
        size.unwrap_or_default()
    }

    /// The declaration that a token refers to. A member's name refers to none.
    fn named(&self, token: usize) -> Option<usize> {
        let is_member = self.tokens.is(token - 1, b'.') || self.tokens.is(token + 1, b':');
        self.scope
            .get(self.tokens.text(token))
            .copied()
            .filter(|_| !is_member)
    }

    fn measure(&self, declaration: &Declaration) -> Size {
        let tokens = self.tokens;
        let keyword = tokens.text(declaration.name - 1);
        let mut sum = 1_usize;
        let mut largest = 1;
        let mut deepest = 0;
        let mut wrappers = usize::from(keyword == "struct");
        for token in declaration.body.clone() {
            if let Some(size) = self.named(token).and_then(|i| self.declarations[i].size) {
                (largest, deepest) = (largest.max(size.parts), deepest.max(size.depth));
                let is_whole = !tokens.is(token + 1, b'.') && !tokens.is(token + 1, b'[');
                sum = sum.saturating_add(if is_whole { size.parts } else { 1 });
            } else if tokens.text(token) == "array" {
                wrappers += 1;
            } else if tokens.all()[token].kind == Kind::Number {
                sum = sum.saturating_add(1);
            }
        }
        // Only an array or a struct can hold more than the largest thing that it is made from.
        let parts = if wrappers + deepest > 0 {
            sum.max(largest)
        } else {
            largest
        };
        let depth = match keyword {
            "const" => 0,
            "alias" => deepest + wrappers,
            _ => deepest + 1,
        };
        Size { parts, depth }
    }
}
