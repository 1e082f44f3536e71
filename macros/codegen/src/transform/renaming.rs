//! Declarations that hide a predeclared name which generated code may need.
//!
//! ```wgsl
//! const normalize = 1.0;             // becomes
//! const vp_own_normalize = 1.0;      // and so does each use
//! ```
//!
//! Such a declaration hides the predeclared name in the whole module. So every identifier with that
//! spelling refers to something of the user's, and renaming them all changes no meaning. Members
//! and attributes are not in the same scope, and keep their names.

use std::borrow::Cow;
use std::collections::BTreeMap;

use vertex_pull_runtime::__private::{PREDECLARED, Shadowed};

use crate::analysis::Analysis;
use crate::text::edits::Edits;

/// The names that a shader hides and that generated code may need.
pub(crate) struct Renaming<'p> {
    /// The new name of each declaration that gives way.
    renamed: BTreeMap<&'p str, String>,
    /// Entry points and overrides. The host refers to them by name, so they cannot give way.
    kept: Vec<&'p str>,
}

impl<'p> Renaming<'p> {
    pub(crate) fn new(analysis: &'p Analysis<'p>, prefix: &str) -> Self {
        let module = &analysis.module;
        let is_kept = |name: &&str| {
            let is_an_override = module
                .overrides
                .iter()
                .any(|(_, it)| it.name.as_deref() == Some(name));
            is_an_override || module.entry_points.iter().any(|it| it.name == *name)
        };
        let hidden = PREDECLARED
            .iter()
            .copied()
            .filter(|name| analysis.declarations.get(name).is_some());
        let (kept, renamed): (Vec<_>, Vec<_>) = hidden.partition(is_kept);
        let renamed = renamed
            .into_iter()
            .map(|name| (name, format!("{prefix}own_{name}")));
        Self {
            renamed: renamed.collect(),
            kept,
        }
    }

    /// How generated code must spell an identifier of the user's.
    pub(crate) fn of<'n>(&'n self, name: &'n str) -> &'n str {
        self.renamed.get(name).map_or(name, String::as_str)
    }

    /// How generated code must spell a type that is a struct, or has no struct in it.
    pub(crate) fn of_type(
        &self,
        analysis: &Analysis<'_>,
        ty: naga::Handle<naga::Type>,
    ) -> Cow<'_, str> {
        let spelling = analysis.spelling(ty);
        self.renamed
            .get(spelling.as_str())
            .filter(|_| is_struct(analysis, ty))
            .map_or(spelling.into(), Cow::from)
    }

    pub(crate) fn apply(&self, analysis: &Analysis<'_>, edits: &mut Edits<'_>) {
        if self.renamed.is_empty() {
            return;
        }
        let tokens = &analysis.tokens;
        let mut end_of_struct = 0;
        for token in 1..tokens.all().len() {
            if tokens.text(token - 1) == "struct" {
                end_of_struct = tokens.closing(token + 1);
            }
            let is_a_member =
                tokens.is(token - 1, b'.') || (token < end_of_struct && tokens.is(token + 1, b':'));
            if let Some(new) = self.renamed.get(tokens.text(token))
                && !is_a_member
                && !tokens.is(token - 1, b'@')
            {
                edits.replace(token..token + 1, new.clone());
            }
        }
    }

    /// The declarations that still hide a name, for the link to check.
    pub(crate) fn shadowed<'a>(
        &self,
        arena: &'a bumpalo::Bump,
        analysis: &Analysis<'_>,
    ) -> &'a [Shadowed<'a>] {
        arena.alloc_slice_fill_iter(self.kept.iter().map(|name| Shadowed {
            name: arena.alloc_str(name),
            place: arena.alloc_str(&analysis.place_of(name)),
        }))
    }
}

fn is_struct(analysis: &Analysis<'_>, ty: naga::Handle<naga::Type>) -> bool {
    matches!(
        analysis.module.types[ty].inner,
        naga::TypeInner::Struct { .. }
    )
}
