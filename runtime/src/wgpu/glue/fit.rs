//! Whether a device can run a plan.
//!
//! This covers the limits that the choice of `fetch` and the options bear on, so that the program
//! builder can move on to its next shader. wgpu still validates the rest.

use alloc::format;

use super::error::{Count, refuse};
use super::group::{Content, Entry};
use super::layout_entries::STAGES;
use super::plan::Plan;
use super::vertex_layout::{declared, vertex_format};
use super::wgpu::{self, BindingType, BufferBindingType};
use super::{Error, version};
use crate::limits::TEXTURE_WIDTH;
use crate::{Fetch, Format, Layout, Shader};

/// What a device can do.
#[derive(Debug)]
pub(super) struct Abilities {
    pub(super) limits: wgpu::Limits,
    pub(super) features: wgpu::Features,
    pub(super) backend: wgpu::Backend,
    pub(super) downlevel: wgpu::DownlevelFlags,
}

pub(super) fn check(plan: &Plan, shader: &Shader<'_>, device: &Abilities) -> Result<(), Error> {
    if shader.compute_entry().is_some() && device.limits.max_compute_invocations_per_workgroup == 0
    {
        refuse!(
            Unsupported,
            plan.label,
            "the device runs no compute shaders. Request higher limits, or do this work on the CPU."
        );
    }
    let fit = Fit { plan, device };
    fit.groups()?;
    fit.features()?;
    fit.stages()?;
    fit.dynamic_offsets()?;
    if plan.fetch == Fetch::Native {
        fit.vertex_buffers(&declared(shader.buffers()))?;
    }
    let limit = device.limits.max_immediate_size;
    let need = plan.immediate_size.into();
    fit.within(need, "immediate byte", "", limit, "Use a uniform buffer")
}

struct Fit<'a> {
    plan: &'a Plan,
    device: &'a Abilities,
}

impl Fit<'_> {
    fn within(
        &self,
        need: u64,
        noun: &'static str,
        place: &str,
        limit: u32,
        remedy: &str,
    ) -> Result<(), Error> {
        if need > limit.into() {
            refuse!(
                Unsupported,
                self.plan.label,
                "it needs {}{place}, and the device allows {limit}. {remedy}, or request higher \
                 limits.",
                Count(need, noun)
            );
        }
        Ok(())
    }

    fn groups(&self) -> Result<(), Error> {
        let limits = &self.device.limits;
        let last = self.plan.groups.values().next_back();
        let first_of_last = last
            .filter(|group| !group.entries.values().any(Entry::is_own))
            .and_then(|group| group.entries.values().next());
        let remedy = match first_of_last.map(|entry| &entry.content) {
            Some(Content::Slot(_)) => {
                "Put the buffers in a group that the shader has with the option `group`, use \
                 `fetch = native`"
            }
            Some(_) => "Put the parameters in a group that the shader has with the option `params`",
            None => "Move the last group's bindings to a lower one",
        };
        let need = self.plan.group_count();
        self.within(need, "bind group", "", limits.max_bind_groups, remedy)?;

        self.plan.entries().try_for_each(|entry| {
            let need = u64::from(entry.layout.binding) + 1;
            let limit = limits.max_bindings_per_bind_group;
            let remedy = format!("Give {entry} a lower number");
            self.within(need, "binding", " in one group", limit, &remedy)
        })
    }

    fn features(&self) -> Result<(), Error> {
        use wgpu::Features;

        for entry in self.plan.entries() {
            let layout = &entry.layout;
            let is_writable = matches!(
                layout.ty,
                BindingType::Buffer {
                    ty: BufferBindingType::Storage { read_only: false },
                    ..
                }
            );
            let (feature, name) = match layout.ty {
                BindingType::Buffer { .. } if layout.count.is_some() => {
                    (Features::BUFFER_BINDING_ARRAY, "BUFFER_BINDING_ARRAY")
                }
                BindingType::AccelerationStructure { .. } => continue,
                _ if layout.count.is_some() => {
                    (Features::TEXTURE_BINDING_ARRAY, "TEXTURE_BINDING_ARRAY")
                }
                _ if is_writable && layout.visibility.contains(wgpu::ShaderStages::VERTEX) => {
                    (Features::VERTEX_WRITABLE_STORAGE, "VERTEX_WRITABLE_STORAGE")
                }
                _ => continue,
            };
            if !self.device.features.contains(feature) {
                refuse!(
                    Unsupported,
                    self.plan.label,
                    "{entry} needs `wgpu::Features::{name}`, which the device lacks. Request it, \
                     or add a fallback that does without."
                );
            }
        }
        Ok(())
    }

    fn stages(&self) -> Result<(), Error> {
        let limits = &self.device.limits;
        let storage_limits = version::max_storage_buffers(limits);
        for ((_, stage, name), mut max_storage) in STAGES.into_iter().zip(storage_limits) {
            let is_vertex = stage == wgpu::ShaderStages::VERTEX;
            let vertex_storage = wgpu::DownlevelFlags::VERTEX_STORAGE;
            if is_vertex && !self.device.downlevel.contains(vertex_storage) {
                max_storage = 0;
            }
            let entries = || {
                let entries = self.plan.entries();
                entries.filter(|entry| entry.layout.visibility.contains(stage))
            };
            let place = format!(" in the {name} stage");
            for (class, noun, limit) in [
                (Class::Storage, "storage buffer", max_storage),
                (
                    Class::Texture,
                    "texture",
                    limits.max_sampled_textures_per_shader_stage,
                ),
                (
                    Class::Uniform,
                    "uniform buffer",
                    limits.max_uniform_buffers_per_shader_stage,
                ),
                (
                    Class::Sampler,
                    "sampler",
                    limits.max_samplers_per_shader_stage,
                ),
                (
                    Class::StorageTexture,
                    "storage texture",
                    limits.max_storage_textures_per_shader_stage,
                ),
                (
                    Class::Array,
                    "binding array element",
                    limits.max_binding_array_elements_per_shader_stage,
                ),
            ] {
                let counted = || entries().filter(|entry| Class::of(&entry.layout) == Some(class));
                let length = |entry: &Entry| entry.layout.count.map_or(1, |it| it.get().into());
                let pulled = counted().any(|entry| matches!(entry.content, Content::Slot(_)));
                let remedy = match class {
                    Class::Storage if pulled && is_vertex && self.plan.fetch == Fetch::Storage => {
                        "Use `fetch = texture` or `fetch = native`"
                    }
                    Class::Texture if pulled && is_vertex => {
                        "Use `fetch = storage` or `fetch = native`"
                    }
                    _ => "Bind fewer",
                };
                self.within(counted().map(length).sum(), noun, &place, limit, remedy)?;
            }
        }
        if self.plan.fetch == Fetch::Texture {
            let limit = limits.max_texture_dimension_2d;
            let remedy = "Use `fetch = storage` or `fetch = native`";
            self.within(TEXTURE_WIDTH.into(), "texel", " in a row", limit, remedy)?;
        }
        Ok(())
    }

    fn dynamic_offsets(&self) -> Result<(), Error> {
        let limits = &self.device.limits;
        for (class, noun, limit) in [
            (
                Class::Uniform,
                "uniform buffer",
                limits.max_dynamic_uniform_buffers_per_pipeline_layout,
            ),
            (
                Class::Storage,
                "storage buffer",
                limits.max_dynamic_storage_buffers_per_pipeline_layout,
            ),
        ] {
            let layouts = self.plan.entries().map(|entry| &entry.layout);
            let need = layouts
                .filter(|it| it.ty.has_dynamic_offset() && Class::of(it) == Some(class))
                .count();
            let remedy = if class == Class::Uniform && self.plan.row.size > 0 {
                "The parameters take one: use fewer of your own"
            } else {
                "Use fewer"
            };
            self.within(need as u64, noun, " with a dynamic offset", limit, remedy)?;
        }
        Ok(())
    }

    fn vertex_buffers(&self, layouts: &[Layout<'_>]) -> Result<(), Error> {
        const PULL: &str = "Use `fetch = storage` or `fetch = texture`";
        let limits = &self.device.limits;
        let attributes = || layouts.iter().flat_map(Layout::attributes);
        let buffers = layouts.len() as u64;
        let locations = attributes().map(|it| u64::from(it.location) + 1).max();
        let stride = layouts.iter().map(|it| u64::from(it.stride)).max();
        for (need, noun, place, limit) in [
            (buffers, "vertex buffer", "", limits.max_vertex_buffers),
            (
                locations.unwrap_or(0),
                "vertex location",
                "",
                limits.max_vertex_attributes,
            ),
            (
                stride.unwrap_or(0),
                "byte",
                " of vertex stride",
                limits.max_vertex_buffer_array_stride,
            ),
            (
                buffers + self.plan.group_count(),
                "slot",
                " for vertex buffers and bind groups together",
                version::max_groups_plus_vertex_buffers(limits),
            ),
        ] {
            self.within(need, noun, place, limit, PULL)?;
        }

        let backend = self.device.backend;
        // Before compute shaders, GL had only `glVertexAttribPointer`, where 0 means tightly packed.
        let packs_stride_0 =
            backend == wgpu::Backend::Gl && limits.max_compute_invocations_per_workgroup == 0;
        let repeats = |layout: &Layout<'_>| layout.stride == 0 && !layout.is_empty();
        if let Some(slot) = layouts.iter().position(repeats).filter(|_| packs_stride_0) {
            refuse!(
                Unsupported,
                self.plan.label,
                "buffer {slot} has a stride of 0, which wgpu fetches wrongly on WebGL2 and OpenGL \
                 ES 3.0. Use `fetch = texture`, or repeat the element."
            );
        }
        let lacks_snorm_10 = matches!(backend, wgpu::Backend::Dx12 | wgpu::Backend::BrowserWebGpu);
        for format in attributes().map(|attribute| attribute.format) {
            if vertex_format(format).is_none()
                || (format == Format::Snorm10_10_10_2 && lacks_snorm_10)
            {
                refuse!(
                    Unsupported,
                    self.plan.label,
                    "wgpu cannot fetch {format} natively on the {backend} back end. {PULL}."
                );
            }
        }
        Ok(())
    }
}

/// The per-stage limit that an entry counts against.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Uniform,
    Storage,
    Texture,
    StorageTexture,
    Sampler,
    Array,
}

impl Class {
    fn of(entry: &wgpu::BindGroupLayoutEntry) -> Option<Self> {
        Some(match entry.ty {
            _ if entry.count.is_some() => Self::Array,
            BindingType::Buffer {
                ty: BufferBindingType::Uniform,
                ..
            } => Self::Uniform,
            BindingType::Buffer { .. } => Self::Storage,
            BindingType::Texture { .. } => Self::Texture,
            BindingType::StorageTexture { .. } => Self::StorageTexture,
            BindingType::Sampler(_) => Self::Sampler,
            BindingType::AccelerationStructure { .. } | BindingType::ExternalTexture => {
                return None;
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::string::ToString as _;
    use alloc::vec::Vec;

    use super::super::row::RowLayout;
    use super::*;

    fn fetch(
        layout: Layout<'_>,
        backend: wgpu::Backend,
        limits: wgpu::Limits,
    ) -> Result<(), Error> {
        let plan = &Plan {
            label: "mesh.wgsl".into(),
            fetch: Fetch::Native,
            groups: BTreeMap::new(),
            slots: Vec::new(),
            row: RowLayout::new(&wgpu::Limits::defaults()),
            immediate_size: 0,
        };
        let device = &Abilities {
            limits,
            features: wgpu::Features::empty(),
            backend,
            downlevel: wgpu::DownlevelFlags::all(),
        };
        Fit { plan, device }.vertex_buffers(&[layout])
    }

    #[test]
    fn a_stride_of_0_is_not_fetched_natively_on_webgl2() {
        let (gl, webgl2) = (wgpu::Backend::Gl, wgpu::Limits::downlevel_webgl2_defaults);
        let plain = Layout::single(Format::Float32);
        let repeated = plain.with_stride(0);
        assert_eq!(fetch(plain, gl, webgl2()), Ok(()));
        assert_eq!(fetch(Layout::EMPTY, gl, webgl2()), Ok(()));
        assert_eq!(fetch(repeated, gl, wgpu::Limits::defaults()), Ok(()));
        assert_eq!(fetch(repeated, wgpu::Backend::Vulkan, webgl2()), Ok(()));
        let error = fetch(repeated, gl, webgl2()).unwrap_err();
        assert!(error.to_string().contains("buffer 0 has a stride of 0"));
    }

    // The device tests have neither back end.
    #[test]
    fn snorm_10_is_not_fetched_natively_on_dx12_or_in_a_browser() {
        let check =
            |format, backend| fetch(Layout::single(format), backend, wgpu::Limits::defaults());
        for backend in [wgpu::Backend::Dx12, wgpu::Backend::BrowserWebGpu] {
            assert_eq!(check(Format::Unorm10_10_10_2, backend), Ok(()));
            let error = check(Format::Snorm10_10_10_2, backend).unwrap_err();
            assert!(error.to_string().contains("cannot fetch snorm10-10-10-2"));
        }
    }
}
