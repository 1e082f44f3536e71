//! What the bind group structs of generated modules do.

use alloc::vec::Vec;

use vertex_pull_runtime::{
    Shader,
    reflect::{Resource, Role},
};

use super::super::encoder::Encoder;
use super::super::programs::layout_entries::layout_entry;
use super::super::programs::program::Program;
use super::super::verdict::catch_group;
use super::super::wgpu;
use super::bindings_builder::BindingsBuilder;
use crate::error::{Error, refuse};

/// The layout entries of a group, less the pulled buffers and the parameters.
#[must_use]
pub fn declared_entries(shader: &Shader<'_>, group: u32) -> Vec<wgpu::BindGroupLayoutEntry> {
    let entries = shader.group(group).iter();
    let declared = entries.filter(|entry| entry.role() == Role::Declared);
    declared.map(layout_entry).collect()
}

/// Makes a bind group that holds no pulled buffer or parameters. No program is needed, because
/// layouts with equal entries are interchangeable.
#[must_use]
pub fn create_group(
    device: &wgpu::Device,
    shader: &Shader<'_>,
    group: u32,
    entries: &[wgpu::BindGroupEntry<'_>],
) -> wgpu::BindGroup {
    let label = alloc::format!("{} group {group}", shader.label());
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(&label),
        entries: &declared_entries(shader, group),
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(&label),
        layout: &layout,
        entries,
    })
}

/// `binding`, cut to `size` bytes if it has no size. Bound to its end, a buffer would leave a
/// dynamic offset no room to move.
#[must_use]
pub fn window<'a>(binding: &wgpu::BufferBinding<'a>, size: u64) -> wgpu::BufferBinding<'a> {
    // A storage binding is whole words. Only a uniform buffer of an odd size can lack the room.
    let buffer = binding.buffer;
    let has_room =
        buffer.size().is_multiple_of(4) || !buffer.usage().contains(wgpu::BufferUsages::UNIFORM);
    let size = if has_room {
        size.next_multiple_of(4)
    } else {
        size
    };
    wgpu::BufferBinding {
        size: binding.size.or(wgpu::BufferSize::new(size)),
        ..binding.clone()
    }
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

/// Checks the resources of a `TypedGroupN`, and creates its bind group.
///
/// # Errors
///
/// If a buffer is too small, the device would misread it, or wgpu refuses a resource.
pub fn create_typed_group(
    device: &wgpu::Device,
    shader: &Shader<'_>,
    group: u32,
    entries: &[wgpu::BindGroupEntry<'_>],
    misread_on_gl: &[&str],
) -> Result<wgpu::BindGroup, Error> {
    check_typed(device, shader, group, entries, misread_on_gl)?;
    let create = || create_group(device, shader, group, entries);
    catch_group(device, shader.label(), group, create)
}

/// Checks the resources of a `TypedGroupN`, and returns a builder that holds them.
///
/// # Errors
///
/// If a buffer is too small, or the device would misread it.
pub fn typed_bindings<'p>(
    program: &'p Program,
    shader: &Shader<'_>,
    group: u32,
    entries: &[wgpu::BindGroupEntry<'_>],
    misread_on_gl: &[&str],
) -> Result<BindingsBuilder<'p>, Error> {
    check_typed(program.device(), shader, group, entries, misread_on_gl)?;
    Ok(program.bindings().group(group, entries))
}

/// Checks what the types of a group's buffers cannot. `misread_on_gl` names the uniforms whose
/// members OpenGL looks for at other offsets than WGSL's.
fn check_typed(
    device: &wgpu::Device,
    shader: &Shader<'_>,
    group: u32,
    resources: &[wgpu::BindGroupEntry<'_>],
    misread_on_gl: &[&str],
) -> Result<(), Error> {
    if let [name, ..] = misread_on_gl
        && device.adapter_info().backend == wgpu::Backend::Gl
    {
        refuse!(
            Unsupported(shader.label()),
            "OpenGL would read the uniform `{name}` from the wrong offsets, because its type has a \
             matrix with two rows, or a gap that only `@size` or `@align` makes. Use vectors for the \
             columns and members for the gaps."
        );
    }
    let declared = shader
        .group(group)
        .iter()
        .filter(|entry| entry.role() == Role::Declared);
    for (entry, given) in declared.zip(resources) {
        if let (Resource::Buffer { min_size, .. }, wgpu::BindingResource::Buffer(given)) =
            (entry.resource(), &given.resource)
            && let size = given.size.map_or(0, u64::from)
            && size < min_size
        {
            refuse!(
                Resource(shader.label()),
                "the buffer for `{}` has {size} bytes, and the shader needs {min_size}. If the struct ends \
                 in a runtime-sized array, create the buffer with `Storage::with_tail`.",
                entry.name()
            );
        }
    }
    Ok(())
}
