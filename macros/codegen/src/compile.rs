//! The run-time front end.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use bumpalo::Bump;
use self_cell::{MutBorrow, self_cell};
use vertex_pull_runtime::__private::{
    Report, Template, Writer, capacity, link, with_attributes, with_fallback,
};
use vertex_pull_runtime::{Layout, Shader};

use crate::analysis::{Analysis, prepare};
use crate::error::Error;
use crate::options::{Options, OwnedLayout};
use crate::source::Source;
use crate::variants::{Variant, Variants};

/// Does at run time what `pull_shader!` does at compile time, with the same result.
///
/// It is for hot reload, for generated WGSL, and for layouts that only a file knows. `buffers` has
/// the layout of each vertex buffer, by slot.
///
/// ```
/// # use vertex_pull_codegen::{Options, compile};
/// # use vertex_pull_runtime::{Format, Layout};
/// let wgsl = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
/// let compiled = compile(wgsl, &[Layout::single(Format::Snorm16x3)], &Options::new())?;
/// assert_eq!(compiled.shader().entries().len(), 1);
/// # Ok::<(), vertex_pull_codegen::Error>(())
/// ```
///
/// # Errors
///
/// Whatever would be a compile error of the macro, with the same text.
pub fn compile(wgsl: &str, buffers: &[Layout<'_>], options: &Options) -> Result<Compiled, Error> {
    let mut source = Source::default();
    source.push(options.source_label(), wgsl)?;
    let source = prepare(source)?;
    let analysis = Analysis::new(&source)?;
    let request = options.request.map(OwnedLayout::get);
    let mut warnings = Vec::new();
    let owned = Owned::try_new(MutBorrow::new(Bump::new()), |arena| {
        let arena = &*arena.borrow_mut();
        let variants = Variants::new(arena, &analysis, &request, |_| Ok(buffers.to_vec()))?;
        let layouts = &*arena.alloc_slice_fill_iter(variants.layouts.iter().map(|&layout| {
            with_attributes(layout, arena.alloc_slice_fill_iter(layout.attributes()))
        }));
        warnings = variants.warnings;
        link_all(arena, &variants.all, layouts)
    })?;
    Ok(Compiled {
        owned: Arc::new(owned),
        warnings,
    })
}

/// Links the first of `variants`, with the others as its fallbacks.
fn link_all<'a>(
    arena: &'a Bump,
    variants: &[Variant<'a, '_>],
    layouts: &'a [Layout<'a>],
) -> Result<Shader<'a>, Error> {
    let first = link_one(arena, &variants[0].template, layouts)?;
    if variants.len() == 1 {
        return Ok(first);
    }
    let fallback = link_all(arena, &variants[1..], layouts)?;
    Ok(with_fallback(first, arena.alloc(fallback)))
}

fn link_one<'a>(
    arena: &'a Bump,
    template: &Template<'a>,
    layouts: &'a [Layout<'a>],
) -> Result<Shader<'a>, Error> {
    let mut bytes = vec![0; capacity(template)];
    let mut length = 0;
    let entries = arena.alloc_slice_copy(template.entries);
    let parameters = arena.alloc_slice_copy(template.parameters);
    let mut report = Report::new();
    let text = &mut Writer::new(&mut bytes, &mut length);
    let kept = link(template, layouts, text, entries, parameters, &mut report);
    if !report.is_empty() {
        return Err(Error::in_source(report.as_str().to_owned()));
    }
    let source = str::from_utf8(&bytes[..length]).expect("a `Writer` only takes whole `str`s");
    Ok(template.shader(
        arena.alloc_str(source),
        layouts,
        &entries[..kept],
        parameters,
    ))
}

/// The owner of a [`Shader`] that [`compile`] made. A clone shares it.
#[derive(Clone)]
pub struct Compiled {
    owned: Arc<Owned>,
    warnings: Vec<String>,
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
    /// The shader.
    #[must_use]
    pub fn shader(&self) -> Shader<'_> {
        *self.owned.borrow_dependent()
    }

    /// What the macro would report as compiler warnings, such as a placeholder function that no
    /// option makes an accessor.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled").field(&self.shader()).finish()
    }
}
