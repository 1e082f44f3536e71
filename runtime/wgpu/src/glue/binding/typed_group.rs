//! What the bind group structs of generated modules do.

use alloc::vec::Vec;

use vertex_pull_runtime::{
    Shader,
    reflect::{GroupEntry, Resource, Role},
};

use super::super::encoder::Encoder;
use super::super::programs::layout_entries::layout_entry;
use super::super::programs::program::Program;
use super::super::verdict::catch_group;
use super::super::wgpu;
use super::bindings_builder::BindingsBuilder;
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

impl ModuleGroup {
    /// The layout entries, less the pulled buffers and the parameters.
    #[must_use]
    pub fn layout_entries(&self) -> Vec<wgpu::BindGroupLayoutEntry> {
        self.declared().map(layout_entry).collect()
    }

    /// Makes a bind group that holds no pulled buffer or parameters. No program is needed, because
    /// layouts with equal entries are interchangeable.
    ///
    /// # Errors
    ///
    /// If a buffer is too small, the device would misread it, or wgpu refuses a resource.
    pub fn create(
        &self,
        device: &wgpu::Device,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> Result<wgpu::BindGroup, Error> {
        self.check(device, entries)?;
        let label = alloc::format!("{} group {}", self.shader.label(), self.index);
        catch_group(device, self.shader.label(), self.index, || {
            let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(&label),
                entries: &self.layout_entries(),
            });
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(&label),
                layout: &layout,
                entries,
            })
        })
    }

    /// Returns a builder that holds the resources.
    ///
    /// # Errors
    ///
    /// If a buffer is too small, or the device would misread it.
    pub fn bindings<'p>(
        &self,
        program: &'p Program,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> Result<BindingsBuilder<'p>, Error> {
        self.check(program.device(), entries)?;
        Ok(program.bindings().group(self.index, entries))
    }

    fn declared(&self) -> impl Iterator<Item = &'static GroupEntry<'static>> {
        let entries = self.shader.group(self.index).iter();
        entries.filter(|entry| entry.role() == Role::Declared)
    }

    /// Checks what the types of the buffers cannot.
    fn check(
        &self,
        device: &wgpu::Device,
        resources: &[wgpu::BindGroupEntry<'_>],
    ) -> Result<(), Error> {
        if let Some(name) = self.misread_on_gl
            && device.adapter_info().backend == wgpu::Backend::Gl
        {
            refuse!(
                Unsupported(self.shader.label()),
                "OpenGL would read the uniform `{name}` from the wrong offsets, because its type has a \
                 matrix with two rows, or a gap that only `@size` or `@align` makes. Use vectors for the \
                 columns and members for the gaps."
            );
        }
        for (entry, given) in self.declared().zip(resources) {
            if let (Resource::Buffer { min_size, .. }, wgpu::BindingResource::Buffer(given)) =
                (entry.resource(), &given.resource)
                && let size = given.size.map_or(0, u64::from)
                && size < min_size
            {
                refuse!(
                    Resource(self.shader.label()),
                    "the buffer for `{}` has {size} bytes, and the shader needs {min_size}. If the struct ends \
                     in a runtime-sized array, create the buffer with `Storage::with_tail`.",
                    entry.name()
                );
            }
        }
        Ok(())
    }
}

/// A storage binding, cut to one value of `size` bytes. Bound to its end, a wrapped buffer would
/// leave a dynamic offset no room to move.
#[must_use]
pub fn window(mut binding: wgpu::BufferBinding<'_>, size: u64) -> wgpu::BufferBinding<'_> {
    // A storage binding is whole words.
    let one = wgpu::BufferSize::new(size.next_multiple_of(4));
    binding.size = binding.size.min(one);
    binding
}

/// Sets a bind group on a pass or a bundle.
pub fn set_group<'a, Kind>(
    pass: &mut (impl Encoder<'a, Kind> + ?Sized),
    index: u32,
    group: &'a wgpu::BindGroup,
    offsets: &[u32],
) {
    pass.record_group(index, group, offsets);
}
