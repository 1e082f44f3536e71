//! A shader that was linked at run time.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use bumpalo::Bump;
use self_cell::{MutBorrow, self_cell};
use vertex_pull_runtime::__private::{
    Report, SharedGroup, Template, VACANT_ENTRY, Writer, link, shared_entries, with_fallback,
};
use vertex_pull_runtime::{Layout, Shader};

use crate::error::Error;
use crate::pipeline::Pipeline;
use crate::request::call::Call;
use crate::request::owned::{OwnedGroup, OwnedLayout};
use crate::template::resolved::resolve;

/// The owner of a [`Shader`] that [`compile`](super::compile) made. A clone shares it.
#[derive(Clone)]
pub struct Compiled {
    owned: Arc<Owned>,
}

self_cell! {
    struct Owned {
        owner: MutBorrow<Bump>,
        #[covariant]
        dependent: Shader,
    }
}

// The arena is only written while the shader is being made.
impl UnwindSafe for Compiled {}
impl RefUnwindSafe for Compiled {}

impl Compiled {
    /// Links the pipeline `chosen` of `call`, if it and its first template pass `check`.
    pub(super) fn new(
        call: &Call<OwnedLayout, OwnedGroup>,
        chosen: usize,
        check: impl FnOnce(&Pipeline<'_>, &Template<'_>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let owned = Owned::try_new(MutBorrow::new(Bump::new()), |arena| {
            let arena = &*arena.borrow_mut();
            resolve(
                arena,
                call,
                |_, _| Ok(Vec::new()),
                |pipelines| {
                    let resolved = &pipelines[chosen];
                    check(resolved.pipeline, &resolved.templates[0])?;
                    let layouts = resolved.layouts.iter().map(|it| it.copy_into(arena));
                    let layouts = arena.alloc_slice_fill_iter(layouts);
                    let groups = resolved.groups.iter().map(|it| it.1.copy_into(arena));
                    link_all(
                        arena,
                        &resolved.templates,
                        layouts,
                        &groups.collect::<Vec<_>>(),
                    )
                },
            )
        })?;
        Ok(Self {
            owned: Arc::new(owned),
        })
    }

    /// The shader.
    #[must_use]
    pub fn shader(&self) -> Shader<'_> {
        *self.owned.borrow_dependent()
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.shader()).finish()
    }
}

/// Links the first of `templates`, with the others as its fallbacks.
fn link_all<'a>(
    arena: &'a Bump,
    templates: &[Template<'a>],
    layouts: &'a [Layout<'a>],
    shared: &[SharedGroup<'a>],
) -> Result<Shader<'a>, Error> {
    let template = &templates[0];
    let entries = arena.alloc_slice_fill_copy(
        template.entries.len() + shared_entries(shared),
        VACANT_ENTRY,
    );
    let parameters = arena.alloc_slice_copy(template.parameters);
    let mut bytes = vec![0; template.likely_length()];
    let (length, kept) = loop {
        let mut length = 0;
        let mut report = Report::new();
        let text = &mut Writer::new(&mut bytes, &mut length);
        let kept = link(
            template,
            layouts,
            shared,
            text,
            entries,
            parameters,
            &mut report,
        );
        if !report.is_empty() {
            return Err(Error::in_source(report.as_str().to_owned()));
        }
        if !text.overflowed() {
            break (length, kept);
        }
        bytes = vec![0; text.needed()];
        parameters.copy_from_slice(template.parameters);
    };
    let source = str::from_utf8(&bytes[..length]).expect("a `Writer` only takes whole `str`s");
    let first = template.shader(
        arena.alloc_str(source),
        layouts,
        &entries[..kept],
        parameters,
    );
    if templates.len() == 1 {
        return Ok(first);
    }
    let fallback = link_all(arena, &templates[1..], layouts, shared)?;
    Ok(with_fallback(first, arena.alloc(fallback)))
}
