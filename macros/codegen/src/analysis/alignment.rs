//! Making naga lay structs out as WGSL does.
//!
//! ```wgsl
//! struct Cell { @align(16) id: u32 }
//! struct Grid { count: u32, first: Cell }
//! ```
//!
//! In WGSL, and so in browsers, `Cell` is aligned to 16 and `first` is at byte 16. naga forgets the
//! `@align`s inside a struct when it nests the struct, and puts `first` at byte 4. Both agree once
//! the text says `@align(16) first: Cell`.

use std::collections::HashMap;

use naga::proc::Layouter;
use naga::{Literal, TypeInner};

use super::constants::{Constant, evaluate};
use crate::text::declarations::{Declarations, Item, items};
use crate::text::source::Source;
use crate::text::tokens::Tokens;

/// Adds the missing `@align`s. An invalid shader is left as it is, for the analysis to report.
pub(super) fn spell_out(source: Source) -> Source {
    if !source.text().contains("align") {
        return source;
    }
    match missing(&Tokens::new(source.text())) {
        Some(mut insertions) => {
            insertions.sort_unstable();
            let edits = insertions.into_iter();
            let edits = edits.map(|(at, alignment)| (at..at, format!("@align({alignment}) ")));
            source.edited("", &edits.collect::<Vec<_>>())
        }
        None => source,
    }
}

/// The byte at which each member starts that needs an `@align`, and its alignment.
///
/// There are none if no `@align` would change an offset or a size. An `@align` can do harm: a browser
/// without `uniform_buffer_standard_layout` refuses one below 16 on a struct inside a uniform.
fn missing(tokens: &Tokens<'_>) -> Option<Vec<(usize, u32)>> {
    let is_align = |&at: &usize| tokens.is(at, b'@') && tokens.text(at + 1) == "align";
    let attributes: Vec<_> = (0..tokens.all().len()).filter(is_align).collect();
    let arguments = attributes.iter().map(|&at| {
        let close = tokens.closing(at + 2);
        let end = close - usize::from(tokens.is(close - 1, b','));
        tokens.source().get(tokens.start(at + 3)..tokens.start(end))
    });
    let arguments: Vec<_> = arguments
        .collect::<Option<_>>()
        .filter(|_| !attributes.is_empty())?;
    let evaluated = evaluate(tokens, &arguments)?;
    let written: HashMap<_, _> = attributes.into_iter().zip(&evaluated.values).collect();
    let written = |item: &Item| {
        item.tokens
            .clone()
            .find_map(|at| number(written.get(&at)?.as_ref()?))
    };

    let module = &evaluated.module;
    let declarations = Declarations::new(tokens);
    let mut layouter = Layouter::default();
    layouter.update(module.to_ctx()).ok()?;
    let in_naga = |ty| layouter[ty].alignment.round_up(1);

    // naga's arena has every type after the types that it is made of.
    let mut in_wgsl: Vec<u32> = Vec::new();
    let mut insertions = Vec::new();
    let mut changes_layout = false;
    for (handle, ty) in module.types.iter() {
        let declared = ty.name.as_deref().and_then(|name| declarations.get(name));
        let alignment = match (&ty.inner, declared) {
            (TypeInner::Array { base, .. }, _) => in_wgsl[base.index()],
            (TypeInner::Struct { members, span }, Some(name)) => {
                let mut largest = 1;
                for (member, item) in members.iter().zip(items(tokens, name)) {
                    let of_type = in_wgsl[member.ty.index()];
                    let written = written(&item);
                    if written.is_none() && of_type != in_naga(member.ty) {
                        insertions.push((tokens.start(item.tokens.start), of_type));
                        changes_layout |= member.offset % of_type != 0 || span % of_type != 0;
                    }
                    largest = written.unwrap_or(of_type).max(largest);
                }
                largest
            }
            _ => in_naga(handle),
        };
        in_wgsl.push(alignment);
    }
    changes_layout.then_some(insertions)
}

fn number(value: &Constant) -> Option<u32> {
    match value.scalars[..] {
        [Literal::U32(number)] => Some(number),
        [Literal::I32(number)] => number.try_into().ok(),
        _ => None,
    }
}
