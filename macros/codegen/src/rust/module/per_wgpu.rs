//! The submodules `wgpu_31` and so on, whose items are written once for every version of wgpu.
//!
//! A type stands in the first pipeline that has it. Later pipelines with the same type re-export it,
//! and so does the module if all its pipelines agree on what the name means.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use vertex_pull_runtime::reflect::GroupEntry;

use super::items::Items;

/// Types that belong together, such as `Group0` and `BindGroup0`.
pub(super) struct WgpuItem<'a> {
    pub(super) names: Vec<Ident>,
    /// What the types depend on beyond their tokens: the entries that they read from `SHADER`.
    pub(super) entries: Vec<GroupEntry<'a>>,
    pub(super) tokens: TokenStream,
    /// Whether the tokens mean something else in each pipeline.
    pub(super) is_own: bool,
}

impl WgpuItem<'_> {
    pub(super) fn own(names: Vec<Ident>, tokens: TokenStream) -> Self {
        Self {
            names,
            entries: Vec::new(),
            tokens,
            is_own: true,
        }
    }
}

/// The items of each pipeline, with the name of its submodule.
pub(super) struct PerWgpu<'a> {
    pub(super) krate: &'a TokenStream,
    pub(super) pipelines: Vec<(Option<Ident>, Vec<WgpuItem<'a>>)>,
    /// The position of each pipeline's analysis.
    pub(super) analyses: Vec<usize>,
    pub(super) structs: &'a Items,
}

impl PerWgpu<'_> {
    pub(super) fn of_pipeline(&self, index: usize) -> TokenStream {
        let mut reexports = Vec::new();
        let mut own = Vec::new();
        for item in &self.pipelines[index].1 {
            let names = &item.names;
            match self.home(item, index) {
                home if home == index => own.push(&item.tokens),
                home => {
                    let home = &self.pipelines[home].0;
                    reexports.push(quote!(super::super::#home::{#(#names),*}));
                }
            }
        }
        self.write(&reexports, &own)
    }

    /// Re-exports the types that are the same in every pipeline that has them.
    pub(super) fn of_module(&self) -> TokenStream {
        let mut reexports = Vec::new();
        for (index, (pipeline, items)) in self.pipelines.iter().enumerate() {
            for WgpuItem { names, .. } in items.iter().filter(|it| !it.names.is_empty()) {
                let mut homes =
                    self.pipelines
                        .iter()
                        .enumerate()
                        .flat_map(|(other, (_, items))| {
                            let namesakes =
                                items.iter().filter(|it| it.names.first() == names.first());
                            namesakes.map(move |it| self.home(it, other))
                        });
                if homes.all(|home| home == index) {
                    reexports.push(quote!(super::#pipeline::{#(#names),*}));
                }
            }
        }
        self.write(&reexports, &[])
    }

    /// The first pipeline that has the same types as the pipeline `index` has in `item`.
    fn home(&self, item: &WgpuItem<'_>, index: usize) -> usize {
        let is_same = |other: &WgpuItem<'_>| {
            !item.is_own
                && other.names == item.names
                && other.entries == item.entries
                && other.tokens.to_string() == item.tokens.to_string()
        };
        let has_the_structs = |other: usize| {
            self.analyses[other] == self.analyses[index] || !self.structs.vary(&item.tokens)
        };
        let mut earlier = 0..index;
        let home = earlier
            .find(|&other| self.pipelines[other].1.iter().any(is_same) && has_the_structs(other));
        home.unwrap_or(index)
    }

    fn write(&self, reexports: &[TokenStream], own: &[&TokenStream]) -> TokenStream {
        let krate = self.krate;
        if reexports.is_empty() && own.iter().all(|it| it.is_empty()) {
            return TokenStream::new();
        }
        quote!(#krate::__private::per_wgpu! { #![reexport(#(#reexports),*)] #(#own)* })
    }
}
