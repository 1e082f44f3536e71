//! What follows an accessor's `=`, as the macro and build scripts both spell it.

use syn::parse::{Parse, ParseStream};
use syn::{LitInt, parenthesized, token};
use vertex_pull_runtime::__private::Loaded;

use super::layout_spec::LayoutSpec;
use super::target::RustRequest;
use crate::help::Help as _;
use crate::request::values::{Accessors, SlotLoad};

/// The buffer of an accessor.
#[derive(Clone, Debug)]
pub enum AccessedSpec {
    /// `Vertex`: a buffer of the accessor's own, in the next slot.
    Own(LayoutSpec),
    /// `slot(0)`, `indices(0)` and the like: a buffer that has a slot already.
    Slot(SlotLoad),
}

impl Parse for AccessedSpec {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let word = input.cursor().ident().filter(|_| input.peek2(token::Paren));
        let is_named = |it: &Loaded| word.as_ref().is_some_and(|word| word.0 == it.keyword());
        let Some(loaded) = Loaded::ALL.into_iter().find(is_named) else {
            return input.parse().map(Self::Own);
        };
        let keyword = input.parse::<syn::Ident>()?;
        let inner;
        let parentheses = parenthesized!(inner in input);
        match inner
            .parse::<LitInt>()
            .and_then(|number| number.base10_parse())
        {
            Ok(slot) if inner.is_empty() => Ok(Self::Slot(SlotLoad { slot, loaded })),
            _ => Err(syn::Error::new(
                parentheses.span.join(),
                format!("expected the number of a slot, as in `{keyword}(0)`"),
            )),
        }
    }
}

impl AccessedSpec {
    /// Makes the functions `names` accessors of this buffer. The error is a problem and its remedy.
    pub fn add_to(self, request: &mut RustRequest, names: Accessors) -> Result<(), String> {
        match (self, names) {
            (Self::Own(layout), names) => request.accessed.push((names, layout)),
            (
                Self::Slot(source),
                Accessors {
                    load: Some(load),
                    store: None,
                },
            ) => {
                request.slot_loads.push((load, source));
            }
            (Self::Slot(source), _) if source.loaded != Loaded::Element => {
                let keyword = source.loaded.keyword();
                return Err(format!(
                    "only `load` takes `{keyword}(n)`, because a shader cannot store to a pool"
                )
                .help("change meshes with `Pool::write`"));
            }
            (Self::Slot(_), _) => {
                return Err("only `load` takes `slot(n)`"
                    .help("give the store a layout, and let the loads name its slot"));
            }
        }
        Ok(())
    }
}
