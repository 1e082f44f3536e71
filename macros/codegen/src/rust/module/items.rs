//! Deciding which items stand once, in the module, and which in the submodules of pipelines.
//!
//! Pipelines that differ in WESL features may see two different structs of one name. Everything else
//! is the same for all pipelines.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream, TokenTree};

/// A struct or a constant, with its `impl`s and whatever else belongs to it.
pub(super) struct Item {
    pub(super) name: Ident,
    pub(super) tokens: TokenStream,
}

/// The items of all analyses of a call.
pub(super) struct Items {
    by_analysis: Vec<Vec<Item>>,
    /// The names that mean different things in different analyses.
    differing: BTreeSet<Ident>,
}

impl Items {
    pub(super) fn new(by_analysis: Vec<Vec<Item>>) -> Self {
        let mut items = Self {
            by_analysis,
            differing: BTreeSet::new(),
        };
        if items.by_analysis.len() == 1 {
            return items;
        }
        let mut first = BTreeMap::new();
        for Item { name, tokens, .. } in items.by_analysis.iter().flatten() {
            let text = tokens.to_string();
            if *first.entry(name).or_insert_with(|| text.clone()) != text {
                items.differing.insert(name.clone());
            }
        }
        // A struct that holds a differing struct differs too.
        let all = || items.by_analysis.iter().flatten();
        while let Some(holder) = all().find(|it| {
            !items.differing.contains(&it.name) && mentions(&it.tokens, &items.differing)
        }) {
            items.differing.insert(holder.name.clone());
        }
        items
    }

    /// The items that stand once.
    pub(super) fn shared(&self) -> TokenStream {
        let mut seen = self.differing.clone();
        let all = self.by_analysis.iter().flatten();
        all.filter(|it| seen.insert(it.name.clone()))
            .map(|it| it.tokens.clone())
            .collect()
    }

    /// The items that only the pipelines of this analysis have.
    pub(super) fn own(&self, analysis: usize) -> TokenStream {
        let own = self.by_analysis[analysis]
            .iter()
            .filter(|it| self.differs(&it.name));
        own.map(|it| it.tokens.clone()).collect()
    }

    /// The names that [`Self::own`] declares.
    pub(super) fn own_names(&self, analysis: usize) -> impl Iterator<Item = &Ident> {
        let own = self.by_analysis[analysis]
            .iter()
            .filter(|it| self.differs(&it.name));
        own.map(|it| &it.name)
    }

    pub(super) fn differs(&self, name: &Ident) -> bool {
        self.differing.contains(name)
    }

    /// Whether `tokens` mean different things in different pipelines.
    pub(super) fn vary(&self, tokens: &TokenStream) -> bool {
        !self.differing.is_empty() && mentions(tokens, &self.differing)
    }
}

fn mentions(tokens: &TokenStream, names: &BTreeSet<Ident>) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(ident) => names.contains(&ident),
        TokenTree::Group(group) => mentions(&group.stream(), names),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
