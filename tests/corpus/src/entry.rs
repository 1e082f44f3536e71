//! Layouts that feed a vertex entry point, made up from its inputs.

use naga::{Binding, EntryPoint, Handle, Module, ScalarKind, ShaderStage, Type, TypeInner};
use vertex_pull_runtime::{Attribute, Format, Layout, StepMode};

/// A vertex entry point.
#[derive(Debug)]
pub struct VertexEntry {
    /// Its name.
    pub name: String,
    /// One buffer for each struct parameter that has locations, and one for all loose inputs. The
    /// first steps by vertex and the others by instance.
    pub buffers: Vec<Buffer>,
    /// The fragment entry points of the module that read only what this stage writes.
    pub fragments: Vec<String>,
}

/// Tightly packed 32-bit attributes, each as wide as its input.
#[derive(Debug, Default)]
pub struct Buffer {
    stride: u32,
    step: StepMode,
    attributes: Vec<Attribute>,
}

impl VertexEntry {
    pub(crate) fn new(module: &Module, entry: &EntryPoint) -> Self {
        let mut buffers = vec![Buffer::default()];
        for parameter in &entry.function.arguments {
            buffers[0].add(module, parameter.binding.as_ref(), parameter.ty);
            if let TypeInner::Struct { members, .. } = &module.types[parameter.ty].inner {
                let mut buffer = Buffer::default();
                for member in members {
                    buffer.add(module, member.binding.as_ref(), member.ty);
                }
                buffers.push(buffer);
            }
        }
        buffers.retain(|buffer| !buffer.attributes.is_empty());
        for buffer in buffers.iter_mut().skip(1) {
            buffer.step = StepMode::Instance;
        }
        let result = entry.function.result.iter();
        let written: Vec<_> = result
            .flat_map(|it| varyings(module, it.binding.as_ref(), it.ty))
            .collect();
        let fits = |other: &&EntryPoint| {
            let arguments = other.function.arguments.iter();
            let mut read = arguments.flat_map(|it| varyings(module, it.binding.as_ref(), it.ty));
            other.stage == ShaderStage::Fragment && read.all(|it| written.contains(&it))
        };
        let fragments = module.entry_points.iter().filter(fits);
        Self {
            name: entry.name.clone(),
            buffers,
            fragments: fragments.map(|it| it.name.clone()).collect(),
        }
    }

    /// The layouts of [`Self::buffers`].
    #[must_use]
    pub fn layouts(&self) -> Vec<Layout<'_>> {
        self.buffers
            .iter()
            .map(|buffer| Layout::new(buffer.stride, buffer.step, &buffer.attributes))
            .collect()
    }
}

/// What has a location in a parameter or a result, and its type.
fn varyings<'a>(
    module: &'a Module,
    binding: Option<&'a Binding>,
    ty: Handle<Type>,
) -> Vec<(&'a Binding, &'a TypeInner)> {
    match (binding, &module.types[ty].inner) {
        (Some(binding @ Binding::Location { .. }), inner) => vec![(binding, inner)],
        (None, TypeInner::Struct { members, .. }) => members
            .iter()
            .flat_map(|it| varyings(module, it.binding.as_ref(), it.ty))
            .collect(),
        _ => vec![],
    }
}

impl Buffer {
    fn add(&mut self, module: &Module, binding: Option<&Binding>, ty: Handle<Type>) {
        let Some(&Binding::Location { location, .. }) = binding else {
            return;
        };
        let shape = module.types[ty].inner.vector_size_and_scalar();
        let (width, scalar) = shape.expect("an input is a scalar or a vector");
        let family = match scalar.kind {
            ScalarKind::Uint => "uint32",
            ScalarKind::Sint => "sint32",
            _ => "float32",
        };
        let name = width.map_or(family.to_owned(), |n| format!("{family}x{}", u32::from(n)));
        let format: Format = name.parse().expect("a format of WebGPU's");
        (self.attributes).push(Attribute::new(location, format, self.stride));
        self.stride += format.size();
    }
}
