//! Whether a device can run a plan.
//!
//! This covers the limits that the choice of `fetch` and the options bear on, so that the program
//! builder can move on to its next shader. wgpu still validates the rest.

use alloc::format;

use vertex_pull_runtime::__private::TEXTURE_WIDTH;
use vertex_pull_runtime::{Fetch, Format, Layout, Shader};

use super::super::version;
use super::super::wgpu::BufferBindingType::{self, Storage, Uniform};
use super::super::wgpu::{self, BindingType, Features};
use super::group::{Content, PlannedEntry};
use super::vertex_layout::{declared, vertex_format};
use super::{layout_entries::STAGES, plan::Plan};
use crate::refusal::{Count, Refusal, refuse};

/// What a device can do.
#[derive(Debug)]
pub(crate) struct DeviceAbilities {
    pub(crate) limits: wgpu::Limits,
    pub(crate) features: wgpu::Features,
    pub(crate) backend: wgpu::Backend,
    pub(crate) downlevel: wgpu::DownlevelFlags,
}

pub(crate) fn check(
    plan: &Plan,
    shader: &Shader<'_>,
    device: &DeviceAbilities,
) -> Result<(), Refusal> {
    if shader.compute_entry().is_some() && device.limits.max_compute_invocations_per_workgroup == 0
    {
        refuse!(
            Unsupported(plan.label),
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
    device: &'a DeviceAbilities,
}

impl Fit<'_> {
    fn within(
        &self,
        need: u64,
        noun: &'static str,
        place: &str,
        limit: u32,
        remedy: &str,
    ) -> Result<(), Refusal> {
        if need > limit.into() {
            refuse!(
                Unsupported(self.plan.label),
                "it needs {}{place}, and the device allows {limit}. {remedy}, or request higher \
                 limits.",
                Count(need, noun)
            );
        }
        Ok(())
    }

    fn groups(&self) -> Result<(), Refusal> {
        let limits = &self.device.limits;
        let last = self.plan.groups.values().next_back();
        let first_of_last = last
            .filter(|group| !group.entries.values().any(PlannedEntry::belongs_to_user))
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

    fn features(&self) -> Result<(), Refusal> {
        for entry in self.plan.entries() {
            let layout = &entry.layout;
            let is_writable = buffer_type(layout.ty) == Some(Storage { read_only: false });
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
                    Unsupported(self.plan.label),
                    "{entry} needs `wgpu::Features::{name}`, which the device lacks. Request it, \
                     or add a fallback that does without."
                );
            }
        }
        Ok(())
    }

    fn stages(&self) -> Result<(), Refusal> {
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
            for (class, noun) in Class::ALL {
                let limit = match class {
                    Class::Storage => max_storage,
                    Class::Texture => limits.max_sampled_textures_per_shader_stage,
                    Class::Uniform => limits.max_uniform_buffers_per_shader_stage,
                    Class::Sampler => limits.max_samplers_per_shader_stage,
                    Class::StorageTexture => limits.max_storage_textures_per_shader_stage,
                    Class::Array => limits.max_binding_array_elements_per_shader_stage,
                };
                let counted = || entries().filter(|entry| Class::of(&entry.layout) == Some(class));
                let length =
                    |entry: &PlannedEntry| entry.layout.count.map_or(1, |it| it.get().into());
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

    fn dynamic_offsets(&self) -> Result<(), Refusal> {
        let limits = &self.device.limits;
        let uniform = limits.max_dynamic_uniform_buffers_per_pipeline_layout;
        let storage = limits.max_dynamic_storage_buffers_per_pipeline_layout;
        for (class, noun, limit) in [
            (Class::Uniform, "uniform buffer", uniform),
            (Class::Storage, "storage buffer", storage),
        ] {
            let layouts = self.plan.entries().map(|entry| &entry.layout);
            let need = layouts
                .filter(|it| it.ty.has_dynamic_offset() && Class::of(it) == Some(class))
                .count();
            let remedy = if class == Class::Uniform && self.plan.draw.row.size > 0 {
                "The parameters take one: use fewer of your own"
            } else {
                "Use fewer"
            };
            self.within(need as u64, noun, " with a dynamic offset", limit, remedy)?;
        }
        Ok(())
    }

    fn vertex_buffers(&self, layouts: &[Layout<'_>]) -> Result<(), Refusal> {
        const PULL: &str = "Use `fetch = storage` or `fetch = texture`";
        let limits = &self.device.limits;
        let attributes = || layouts.iter().flat_map(Layout::attributes);
        let buffers = layouts.len() as u64;
        let locations = attributes().map(|it| u64::from(it.location()) + 1).max();
        let stride = layouts.iter().map(Layout::stride).max().unwrap_or(0).into();
        self.within(
            buffers,
            "vertex buffer",
            "",
            limits.max_vertex_buffers,
            PULL,
        )?;
        let limit = limits.max_vertex_attributes;
        self.within(locations.unwrap_or(0), "vertex location", "", limit, PULL)?;
        let limit = limits.max_vertex_buffer_array_stride;
        self.within(stride, "byte", " of vertex stride", limit, PULL)?;
        let limit = version::max_groups_plus_vertex_buffers(limits);
        let need = buffers + self.plan.group_count();
        let place = " for vertex buffers and bind groups together";
        self.within(need, "slot", place, limit, PULL)?;

        let backend = self.device.backend;
        // Before compute shaders, GL had only `glVertexAttribPointer`, where 0 means tightly packed.
        let packs_stride_0 =
            backend == wgpu::Backend::Gl && limits.max_compute_invocations_per_workgroup == 0;
        let repeats = |layout: &Layout<'_>| layout.stride() == 0 && !layout.is_empty();
        if let Some(slot) = layouts.iter().position(repeats).filter(|_| packs_stride_0) {
            refuse!(
                Unsupported(self.plan.label),
                "buffer {slot} has a stride of 0, which wgpu fetches wrongly on WebGL2 and OpenGL \
                 ES 3.0. Use `fetch = texture`, or repeat the element."
            );
        }
        let lacks_snorm_10 = matches!(backend, wgpu::Backend::Dx12 | wgpu::Backend::BrowserWebGpu);
        for format in attributes().map(|attribute| attribute.format()) {
            if vertex_format(format).is_none()
                || (format == Format::Snorm10_10_10_2 && lacks_snorm_10)
            {
                refuse!(
                    Unsupported(self.plan.label),
                    "wgpu cannot fetch {format} natively on the {backend} back end. {PULL}."
                );
            }
        }
        Ok(())
    }
}

fn buffer_type(ty: BindingType) -> Option<BufferBindingType> {
    match ty {
        BindingType::Buffer { ty, .. } => Some(ty),
        _ => None,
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
    const ALL: [(Self, &str); 6] = [
        (Self::Storage, "storage buffer"),
        (Self::Texture, "texture"),
        (Self::Uniform, "uniform buffer"),
        (Self::Sampler, "sampler"),
        (Self::StorageTexture, "storage texture"),
        (Self::Array, "binding array element"),
    ];

    fn of(entry: &wgpu::BindGroupLayoutEntry) -> Option<Self> {
        Some(match entry.ty {
            _ if entry.count.is_some() => Self::Array,
            ty if buffer_type(ty) == Some(Uniform) => Self::Uniform,
            BindingType::Buffer { .. } => Self::Storage,
            BindingType::Texture { .. } => Self::Texture,
            BindingType::StorageTexture { .. } => Self::StorageTexture,
            BindingType::Sampler(_) => Self::Sampler,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fetch(
        layout: Layout<'_>,
        backend: wgpu::Backend,
        limits: wgpu::Limits,
    ) -> Result<(), Refusal> {
        let device = &DeviceAbilities {
            limits,
            features: wgpu::Features::empty(),
            backend,
            downlevel: wgpu::DownlevelFlags::all(),
        };
        let plan = &Plan::default();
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
        assert!(format!("{error:?}").contains("buffer 0 has a stride of 0"));
    }

    // The device tests have neither back end.
    #[test]
    fn snorm_10_is_not_fetched_natively_on_dx12_or_in_a_browser() {
        let check =
            |format, backend| fetch(Layout::single(format), backend, wgpu::Limits::defaults());
        for backend in [wgpu::Backend::Dx12, wgpu::Backend::BrowserWebGpu] {
            assert_eq!(check(Format::Unorm10_10_10_2, backend), Ok(()));
            let error = check(Format::Snorm10_10_10_2, backend).unwrap_err();
            assert!(format!("{error:?}").contains("cannot fetch snorm10-10-10-2"));
        }
    }
}
