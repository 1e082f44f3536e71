//! One of the shader's bindings, while its layout entry is being worked out.

use vertex_pull_runtime::reflect::{Resource, Stages};

use super::declared::Declared;

pub(super) struct Binding<'a> {
    pub(super) declared: Declared<'a>,
    pub(super) visibility: Stages,
    pub(super) resource: Resource,
    pub(super) length: Length,
    /// The text of its `Contents`.
    pub(super) contents: String,
    /// What the options `filterable` and `unfilterable` say about this texture or sampler.
    pub(super) filters: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    NotAnArray,
    Of(u32),
    /// A binding array whose length the shader leaves to the layout.
    Open,
}
