//! What follows an accessor's `=`, as the macro and build scripts both spell it.

use syn::parse::{Parse, ParseStream};
use syn::{LitInt, parenthesized, token};

use super::layout_spec::LayoutSpec;
use super::target::RustRequest;
use crate::help::Help as _;
use crate::request::values::{Accessors, SlotLoad};

syn::custom_keyword!(slot);
syn::custom_keyword!(indices);

/// The buffer of an accessor.
#[derive(Clone, Debug)]
pub enum AccessedSpec {
    /// `Vertex`: a buffer of the accessor's own, in the next slot.
    Own(LayoutSpec),
    /// `slot(0)` or `indices(0)`: a buffer that has a slot already.
    Slot(SlotLoad),
}

impl Parse for AccessedSpec {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let reads_indices = input.peek(indices);
        if !((input.peek(slot) || reads_indices) && input.peek2(token::Paren)) {
            return input.parse().map(Self::Own);
        }
        let keyword = input.parse::<syn::Ident>()?;
        let inner;
        let parentheses = parenthesized!(inner in input);
        match inner
            .parse::<LitInt>()
            .and_then(|number| number.base10_parse())
        {
            Ok(slot) if inner.is_empty() => Ok(Self::Slot(SlotLoad {
                slot,
                reads_indices,
            })),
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
            (Self::Slot(source), _) if source.reads_indices => {
                return Err(
                    "only `load` takes `indices(n)`, because a shader cannot store to a pool"
                        .help("change meshes with `Pool::write`"),
                );
            }
            (Self::Slot(_), _) => {
                return Err("only `load` takes `slot(n)`"
                    .help("give the store a layout, and let the loads name its slot"));
            }
        }
        Ok(())
    }
}
