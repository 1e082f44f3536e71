//! What the bind group structs of generated modules do.

use alloc::sync::Arc;
use alloc::vec::Vec;

use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::{GroupEntry, Resource, Role};

use super::super::data::counted_view::CountedView;
use super::super::data::source::Source;
use super::super::data::{storage::Storage, uniform::Uniform};
use super::super::encoder::{Command, Encoder};
use super::super::programs::layout_entries::layout_entry;
use super::super::programs::program::Program;
use super::super::verdict::catch_group;
use super::super::version::Keeper;
use super::super::wgpu::{self, BindingResource};
use super::bindings_builder::BindingsBuilder;
use super::made_group::{BorrowedVertices, MadeGroup, Notes, TextureCounts, Window};
use crate::error::{Error, refuse};

/// What a generated `GroupN` knows of its group.
#[derive(Debug)]
pub struct ModuleGroup {
    /// The shader that declares the group.
    pub shader: &'static Shader<'static>,
    /// The number of the group.
    pub index: u32,
    /// A uniform whose members OpenGL looks for at other offsets than WGSL's.
    pub misread_on_gl: Option<&'static str>,
}

/// A field of a `GroupN`.
#[derive(Clone, Debug)]
pub struct Given<'a> {
    resource: BindingResource<'a>,
    /// How many values a `Uniform` holds.
    values: usize,
    /// The `Vertices` that a `Storage` is of.
    source: Option<&'a Arc<dyn Source>>,
    view: Option<&'a CountedView>,
}

impl<'a> Given<'a> {
    /// One of wgpu's own resources.
    #[must_use]
    pub fn new(resource: BindingResource<'a>) -> Self {
        Self {
            resource,
            values: 1,
            source: None,
            view: None,
        }
    }

    /// A uniform buffer.
    #[must_use]
    pub fn uniform<T>(uniform: &'a Uniform<T>) -> Self {
        Self {
            values: uniform.len,
            ..Self::new(BindingResource::Buffer(uniform.binding()))
        }
    }

    /// A storage buffer.
    #[must_use]
    pub fn storage<T: ?Sized>(storage: &'a Storage<T>) -> Self {
        Self {
            source: storage.source.as_ref(),
            ..Self::new(BindingResource::Buffer(storage.binding()))
        }
    }

    /// A texture that the shader queries.
    #[must_use]
    pub fn counted(view: &'a CountedView) -> Self {
        Self {
            view: Some(view),
            ..Self::new(BindingResource::TextureView(view))
        }
    }

    /// Cuts a storage binding to one value of `size` bytes. Bound to its end, a wrapped buffer would
    /// leave a dynamic offset no room to move.
    #[must_use]
    pub fn window(mut self, size: u64) -> Self {
        if let BindingResource::Buffer(binding) = &mut self.resource {
            // A storage binding is whole words.
            let one = wgpu::BufferSize::new(size.next_multiple_of(4));
            binding.size = binding.size.min(one);
        }
        self
    }

    fn buffer(&self) -> Option<&wgpu::BufferBinding<'a>> {
        match &self.resource {
            BindingResource::Buffer(binding) => Some(binding),
            _ => None,
        }
    }
}

/// What a generated `BindGroupN` holds.
#[derive(Clone, Debug)]
pub struct CreatedGroup {
    label: &'static str,
    pub(crate) made: MadeGroup,
    pub(crate) keeper: Keeper,
}

impl CreatedGroup {
    /// The bind group.
    #[must_use]
    pub const fn raw(&self) -> &wgpu::BindGroup {
        &self.made.raw
    }

    /// Sets the group without a recorder.
    ///
    /// # Errors
    ///
    /// If `Vertices` have outgrown the group, or an offset is not aligned.
    pub fn set<'a, Kind>(
        &'a self,
        pass: &mut (impl Encoder<'a, Kind> + ?Sized),
        offsets: &[u32],
    ) -> Result<(), Error> {
        let MadeGroup { index, raw, .. } = &self.made;
        self.made.notes.check(self.label, *index)?;
        self.made.check_offsets(self.label, offsets)?;
        pass.record(&self.keeper, Command::Group(*index, raw, offsets));
        Ok(())
    }
}

impl ModuleGroup {
    /// The layout entries, less the pulled buffers and the parameters.
    #[must_use]
    pub fn layout_entries(&self) -> Vec<wgpu::BindGroupLayoutEntry> {
        self.declared().map(layout_entry).collect()
    }

    /// The bind group entry of each field.
    #[must_use]
    pub fn entries<'a, const N: usize>(
        &self,
        given: [Given<'a>; N],
    ) -> [wgpu::BindGroupEntry<'a>; N] {
        let mut bindings = self.declared().map(GroupEntry::binding);
        given.map(|Given { resource, .. }| wgpu::BindGroupEntry {
            binding: bindings.next().unwrap_or_default(),
            resource,
        })
    }

    /// Makes a bind group that holds no pulled buffer or parameters. No program is needed, because
    /// layouts with equal entries are interchangeable.
    ///
    /// # Errors
    ///
    /// If a buffer does not fit its binding, the device would misread it, or wgpu refuses a resource.
    pub fn create(
        &self,
        device: &wgpu::Device,
        given: &[Given<'_>],
    ) -> Result<CreatedGroup, Error> {
        let (entries, notes) = self.check(device, given)?;
        let label = alloc::format!("{} group {}", self.shader.label(), self.index);
        let raw = catch_group(device, self.shader.label(), self.index, || {
            let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(&label),
                entries: &self.layout_entries(),
            });
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(&label),
                layout: &layout,
                entries: &entries,
            })
        })?;
        let windows = self.declared().zip(given).filter_map(|(entry, given)| {
            let ty = layout_entry(entry).ty;
            let buffer = given.buffer().filter(|_| ty.has_dynamic_offset())?;
            let name = alloc::format!("`{}`", entry.name());
            Window::new(name, ty, buffer, &device.limits())
        });
        Ok(CreatedGroup {
            label: self.shader.label(),
            made: MadeGroup {
                index: self.index,
                raw,
                windows: windows.map(Some).collect(),
                notes,
            },
            keeper: Keeper::default(),
        })
    }

    /// Returns a builder that holds the resources.
    ///
    /// # Errors
    ///
    /// If a buffer does not fit its binding, or the device would misread it.
    pub fn bindings<'p>(
        &self,
        program: &'p Program,
        given: &[Given<'_>],
    ) -> Result<BindingsBuilder<'p>, Error> {
        let (entries, notes) = self.check(program.device(), given)?;
        Ok(program.bindings().noted_group(self.index, &entries, notes))
    }

    fn declared(&self) -> impl Iterator<Item = &'static GroupEntry<'static>> {
        let entries = self.shader.group(self.index).iter();
        entries.filter(|entry| entry.role() == Role::Declared)
    }

    /// Checks what rustc cannot: the sizes of the buffers, and how OpenGL lays them out.
    fn check<'a>(
        &self,
        device: &wgpu::Device,
        given: &[Given<'a>],
    ) -> Result<(Vec<wgpu::BindGroupEntry<'a>>, Notes), Error> {
        let label = self.shader.label();
        if let Some(name) = self.misread_on_gl
            && device.adapter_info().backend == wgpu::Backend::Gl
        {
            refuse!(
                Unsupported(label),
                "OpenGL would read the uniform `{name}` from the wrong offsets, because its type has a \
                 matrix with two rows, or a gap that only `@size` or `@align` makes. Use vectors for the \
                 columns and members for the gaps."
            );
        }
        let mut entries = Vec::with_capacity(given.len());
        let mut notes = Notes::default();
        for (entry, given) in self.declared().zip(given) {
            let name = entry.name();
            entries.push(wgpu::BindGroupEntry {
                binding: entry.binding(),
                resource: given.resource.clone(),
            });
            let place = (self.index, entry.binding());
            let counts = given.view.map(|view| TextureCounts::new(place, view));
            notes.counts.extend(counts);
            let (Resource::Buffer { min_size, .. }, Some(binding)) =
                (entry.resource(), given.buffer())
            else {
                continue;
            };
            let size = binding.size.map_or(0, u64::from);
            if size < min_size {
                refuse!(
                    Resource(label),
                    "the buffer for `{name}` has {size} bytes, and the shader needs {min_size}. If the \
                     struct ends in a runtime-sized array, create the buffer with `Storage::with_tail`."
                );
            }
            if given.values > 1 && !layout_entry(entry).ty.has_dynamic_offset() {
                refuse!(
                    Resource(label),
                    "the `Uniform` for `{name}` holds {} values, and the shader would only ever see \
                     the first. Add the option `dynamic_offset({name})`, and pick a value with `at`.",
                    given.values
                );
            }
            if let Some(source) = given.source {
                notes.borrowed.push(BorrowedVertices {
                    name,
                    source: source.clone(),
                    buffer: binding.buffer.clone(),
                    size,
                });
            }
        }
        notes.check(label, self.index)?;
        Ok((entries, notes))
    }
}
