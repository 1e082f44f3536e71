//! Copies of layouts and entries that borrow nothing, for [`Options`](super::options::Options) to hold.

use vertex_pull_runtime::__private::{
    Contents, SharedGroup, contents, entry, holding, with_attributes, with_pool_layouts,
};
use vertex_pull_runtime::reflect::GroupEntry;
use vertex_pull_runtime::{Attribute, Layout, Shader};

/// A layout that owns its attributes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnedLayout {
    /// Has no attributes and, if it is a pool, no layouts.
    rest: Layout<'static>,
    attributes: Vec<Attribute>,
    pool: Option<Vec<Self>>,
}

impl OwnedLayout {
    pub(crate) fn new(layout: Layout<'_>) -> Self {
        let pool = layout.pool_layouts();
        Self {
            rest: match pool {
                Some(_) => with_pool_layouts(layout, &[]),
                None => with_attributes(layout, &[]),
            },
            attributes: layout.attributes().collect(),
            pool: pool.map(|layouts| layouts.iter().copied().map(Self::new).collect()),
        }
    }

    pub(crate) fn copy_into<'a>(&self, arena: &'a bumpalo::Bump) -> Layout<'a> {
        let Some(pool) = &self.pool else {
            return with_attributes(self.rest, arena.alloc_slice_copy(&self.attributes));
        };
        let layouts = pool.iter().map(|layout| layout.copy_into(arena));
        with_pool_layouts(self.rest, arena.alloc_slice_fill_iter(layouts))
    }
}

/// The entries of one group of a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnedGroup {
    index: u32,
    owner: String,
    /// Each entry without its texts, then its name and its contents.
    entries: Vec<(GroupEntry<'static>, String, String)>,
}

impl OwnedGroup {
    pub(crate) fn new(owner: &Shader<'_>, index: u32) -> Self {
        let entries = owner.group(index).iter();
        Self {
            index,
            owner: owner.label().to_owned(),
            entries: entries
                .map(|it| {
                    (
                        renamed(it, ""),
                        it.name().to_owned(),
                        contents(it).0.to_owned(),
                    )
                })
                .collect(),
        }
    }

    pub(crate) fn copy_into<'a>(&self, arena: &'a bumpalo::Bump) -> SharedGroup<'a> {
        let entries = self.entries.iter().map(|(it, name, members)| {
            holding(
                renamed(it, arena.alloc_str(name)),
                Contents(arena.alloc_str(members)),
            )
        });
        SharedGroup {
            index: self.index,
            owner: arena.alloc_str(&self.owner),
            entries: arena.alloc_slice_fill_iter(entries),
        }
    }
}

fn renamed<'a>(it: &GroupEntry<'_>, name: &'a str) -> GroupEntry<'a> {
    entry(
        name,
        (it.group(), it.binding()),
        it.visibility(),
        it.resource(),
        it.count(),
        it.role(),
    )
}
