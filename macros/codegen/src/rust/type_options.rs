//! The options that only shape a module's Rust types.

use proc_macro2::{Span, TokenStream};

/// `structs`, `types`, `derives` and `demangle`.
#[derive(Clone, Debug, Default)]
pub struct TypeOptions {
    /// The caller's types that stand in for structs of the shader.
    pub structs: Vec<OwnStruct>,
    /// The path of the calling crate's glam, under `types = glam`.
    pub glam: Option<TokenStream>,
    /// What generated structs derive besides.
    pub derives: Vec<TokenStream>,
    /// Whether Rust names lose the suffix that `naga_oil` gives to imported items.
    pub demangle: bool,
}

/// One entry of `structs`.
#[derive(Clone, Debug)]
pub struct OwnStruct {
    /// The struct's name in the shader.
    pub name: String,
    /// The Rust type, in the caller's scope.
    pub ty: TokenStream,
    /// Where a mismatch is reported.
    pub span: Span,
}
