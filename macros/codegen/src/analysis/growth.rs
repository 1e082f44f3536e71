//! Declarations that stand for far more than their text.
//!
//! naga copies a constant part by part wherever it is used, and walks a struct member by member. So
//! thirty lines such as `const b = array(a, a);` take it hours and all the memory there is. Here
//! the size of each constant and type is counted from the tokens, before naga sees them.
//!
//! Only parts that are certain count: an expression that is not a name or a constructor counts as
//! one, whatever its type. So no shader is refused for a size that it does not have.

use std::collections::HashMap;
use std::ops::Range;

use crate::error::Error;
use crate::help::Help as _;
use crate::text::source::Source;
use crate::text::tokens::{Kind, Tokens};
use crate::text::wesl::is_word;

/// How many more parts a constant or a type may have than the shader has tokens. Unoptimised, naga
/// takes half a minute for each use of a constant of this size.
const MAX_PARTS: usize = 4_000_000;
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
                "has over {MAX_PARTS} parts, which is the limit, once the names in it are \
                 replaced by their values"
            )
            .help("put the data in a buffer, or use an array for what repeats")
        } else if depth > MAX_TYPE_DEPTH {
            format!("nests more than {MAX_TYPE_DEPTH} types, which is the limit")
                .help("flatten the type")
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

/// The fewest parts that each declaration at module scope has.
#[cfg(feature = "rust")]
pub(super) fn parts_by_name<'t>(tokens: &'t Tokens<'t>) -> HashMap<&'t str, usize> {
    let mut estimate = Estimate::new(tokens);
    let names = estimate.scope.clone().into_iter();
    names
        .map(|(name, index)| (name, estimate.resolve(index).parts))
        .collect()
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
            let first = index;
            index += 1;
            match tokens.all()[first].kind {
                Kind::Symbol(b'{') => braces += 1,
                Kind::Symbol(b'}') => braces = braces.saturating_sub(1),
                Kind::Word => {
                    let closer = match tokens.text(first) {
                        "struct" => b'}',
                        "alias" | "const" => b';',
                        _ => continue,
                    };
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
        if is_member || !is_word(self.tokens, token) {
            return None;
        }
        self.scope.get(self.tokens.text(token)).copied()
    }

    fn measure(&self, declaration: &Declaration) -> Size {
        let tokens = self.tokens;
        let body = declaration.body.clone();
        let keyword = tokens.text(declaration.name - 1);
        if keyword == "const" {
            let equals = body.clone().find(|&token| tokens.is(token, b'='));
            let parts = equals.map_or(1, |equals| self.parts_of(equals + 1..body.end));
            return Size { parts, depth: 0 };
        }
        let mut size = Size::default();
        let mut arrays = 0;
        for token in body {
            // A constant in a type is an array's length, which takes naga no time.
            if let Some(named) = self.size_of(token).filter(|named| named.depth > 0) {
                size.parts = size.parts.saturating_add(named.parts);
                size.depth = size.depth.max(named.depth);
            }
            arrays += usize::from(tokens.text(token) == "array");
        }
        size.parts = size.parts.max(1);
        size.depth += if keyword == "alias" { arrays } else { 1 };
        size
    }

    fn size_of(&self, token: usize) -> Option<Size> {
        self.declarations[self.named(token)?].size
    }

    /// The fewest parts that the value of an expression has.
    fn parts_of(&self, expression: Range<usize>) -> usize {
        let tokens = self.tokens;
        let mut parts = 0_usize;
        let mut pending = vec![expression];
        while let Some(Range { start, end }) = pending.pop() {
            let is_a_type = tokens.text(start) == "array"
                || self.size_of(start).is_some_and(|size| size.depth > 0);
            let open = tokens
                .outermost(start..end)
                .last()
                .filter(|&last| is_a_type && tokens.is(last, b'('));
            // A bracket or a point before the last parenthesis takes a part of some other value.
            let is_whole = |open| {
                tokens
                    .outermost(start..open)
                    .all(|token| !matches!(tokens.text(token), "(" | "[" | "."))
            };
            match open {
                Some(open) if is_whole(open) && open + 2 < end => {
                    let mut first = open + 1;
                    for comma in tokens
                        .outermost(first..end - 1)
                        .filter(|&token| tokens.is(token, b','))
                    {
                        pending.push(first..comma);
                        first = comma + 1;
                    }
                    pending.extend((first < end - 1).then_some(first..end - 1));
                }
                _ if start + 1 == end => {
                    parts = parts.saturating_add(self.size_of(start).map_or(1, |size| size.parts));
                }
                _ => parts = parts.saturating_add(1),
            }
        }
        parts
    }
}
