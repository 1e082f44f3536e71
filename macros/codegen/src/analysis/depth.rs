//! How much stack naga needs for a shader.
//!
//! naga recurses once for each operator of an expression and each branch of an `else if` chain. In
//! a proc macro it is built without optimisation, its frames are large, and an overflow kills
//! rustc. So the depth is bounded from the tokens first, and naga gets a stack to match.
//!
//! Unoptimised on x86-64, naga 31 takes this much stack, and is given at least twice as much:
//!
//! | for each | KiB | units |
//! |---|---|---|
//! | operator, member or index | 6.3 | 1 |
//! | nested call | 26 | 6 |
//! | `else if` or nested block | 45 | 6 |
//! | nested `for` | 90 | 12 |
//! | declaration that uses the next | 1.5 | 1/4 |

use crate::error::Error;
use crate::help::Help as _;
use crate::text::source::Source;
use crate::text::tokens::{Kind, Tokens};

/// Stack for one unit of depth, in bytes.
const UNIT: usize = 16 << 10;
/// The units of an `else if`, and of a pair of brackets. An operator character is one.
const BLOCK: usize = 6;
/// The deepest that a shader may be.
const MAX_DEPTH: usize = 32_768;
/// The most brackets of one kind that may be open at once. naga accepts none deeper, but calls that
/// an internal error, and gives no place.
const MAX_NESTING: usize = 198;
/// naga also recurses along a chain of declarations that use each other, with smaller frames.
const DECLARATIONS_PER_UNIT: usize = 4;
/// The most declarations, a function's constants included. naga's time grows with the square of
/// their number: unoptimised, it takes two minutes over this many constants.
const MAX_DECLARATIONS: usize = 50_000;
/// Up to this depth, the caller's stack is enough. A thread costs a release build's `compile` more
/// than parsing a small shader does. Even unoptimised, its 64 units take under 512 KiB.
const SHALLOW: usize = if cfg!(debug_assertions) { 32 } else { 64 };

/// What has been seen inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// The deepest of the expressions and statements that have ended.
    deepest: usize,
    operators: usize,
    /// The `else if`s of the current chain.
    branches: usize,
    /// The deepest pair of brackets in the current expression or chain.
    inner: usize,
    /// The template lists that may be open. A comma inside one does not end an expression.
    angles: usize,
    /// How many of the open brackets are braces. naga counts those apart.
    braces: usize,
}

impl Level {
    fn depth(&self) -> usize {
        (self.operators + self.branches * BLOCK + self.inner).max(self.deepest)
    }

    fn restart(&mut self) {
        *self = Self {
            deepest: self.depth(),
            braces: self.braces,
            ..Self::default()
        };
    }
}

/// The size of the stack that naga needs, or `None` if any will do.
pub(crate) fn stack_for(source: &Source, tokens: &Tokens<'_>) -> Result<Option<usize>, Error> {
    let mut level = Level::default();
    let mut outer = Vec::new();
    let mut deepest = 0;
    let mut declarations = 0;
    for (index, token) in tokens.all().iter().enumerate() {
        let fault = |problem| Error::in_source(format!("{}: {problem}", source.place(token.start)));
        match token.kind {
            Kind::Symbol(open @ (b'(' | b'[' | b'{')) => {
                level.operators += usize::from(open == b'[');
                let inner = Level {
                    braces: level.braces + usize::from(open == b'{'),
                    ..Level::default()
                };
                outer.push(std::mem::replace(&mut level, inner));
                if level.braces.max(outer.len() - level.braces) > MAX_NESTING {
                    return Err(fault(
                        format!("more than {MAX_NESTING} brackets are open here")
                            .help("move the inner part into a `let` or a function"),
                    ));
                }
            }
            Kind::Symbol(close @ (b')' | b']' | b'}')) => {
                let depth = level.depth() + BLOCK;
                // naga stops at a bracket that nothing opened, and has the better message.
                let Some(enclosing) = outer.pop() else { break };
                level = enclosing;
                level.inner = level.inner.max(depth);
                if close == b'}' {
                    // A condition's depth is beside its block's, not above it.
                    level.inner = level
                        .inner
                        .max(depth + std::mem::take(&mut level.operators));
                    if tokens.text(index + 1) == "else" {
                        level.branches += 1;
                    } else {
                        level.restart();
                    }
                }
            }
            Kind::Word
                if tokens.text(index) == "array"
                    && level.angles >= MAX_NESTING
                    && tokens.is(index - 1, b'<') =>
            {
                return Err(fault(
                    format!("more than {MAX_NESTING} template lists are open here")
                        .help("give the inner type a name with `alias`"),
                ));
            }
            Kind::Symbol(b';') => level.restart(),
            Kind::Symbol(b',') if level.angles == 0 => level.restart(),
            Kind::Symbol(symbol) => {
                level.operators += 1;
                match symbol {
                    b'<' if may_open_template(tokens, index) => level.angles += 1,
                    b'>' => level.angles = level.angles.saturating_sub(1),
                    _ => {}
                }
            }
            Kind::Word => match tokens.text(index) {
                "for" => level.operators += BLOCK,
                "const" => declarations += 1,
                "alias" | "fn" | "override" | "struct" | "var" if outer.is_empty() => {
                    declarations += 1;
                }
                _ => continue,
            },
            Kind::Number => continue,
        }
        if declarations > MAX_DECLARATIONS {
            return Err(fault(
                format!(
                    "the shader has more than {MAX_DECLARATIONS} declarations, which is the limit"
                )
                .help("leave out the declarations that this pipeline does not use"),
            ));
        }
        deepest = deepest.max(level.depth() + outer.len() * BLOCK);
        if deepest > MAX_DEPTH {
            return Err(fault(
                format!(
                    "the expression or `else if` chain here is too long: the limit is \
                     {MAX_DEPTH}, where an operator character counts 1 and an `else if` counts \
                     {BLOCK}"
                )
                .help("split the expression with `let`, or replace the chain with `switch`"),
            ));
        }
    }
    let depth = deepest + declarations / DECLARATIONS_PER_UNIT;
    Ok((depth > SHALLOW).then_some((depth + SHALLOW) * UNIT))
}

/// Whether the `<` at `index` follows a name, and is not the start of `<<` or `<=`.
fn may_open_template(tokens: &Tokens<'_>, index: usize) -> bool {
    let follows_a_name = index > 0 && tokens.all()[index - 1].kind == Kind::Word;
    follows_a_name && !tokens.is(index + 1, b'<') && !tokens.is(index + 1, b'=')
}
