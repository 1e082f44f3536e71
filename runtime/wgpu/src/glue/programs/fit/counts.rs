//! The limits on bind groups and on the number of bindings.

use alloc::format;

use vertex_pull_runtime::__private::{SlotAccess, TEXTURE_WIDTH};

use super::super::compatible::buffer_type;
use super::super::group::{Content, PlannedEntry};
use super::super::layout_entries::STAGES;
use super::abilities::{Fit, limit};
use super::version;
use super::wgpu::{self, BindingType, BufferBindingType::Uniform, ShaderStages};
use crate::error::{Count, Error, refuse};

/// How many textures, and how many samplers, wgpu's GL back end has for a whole pipeline.
const GL_SLOTS: u64 = 16;

const LEAVE_TEXTURES: &str = "Use `fetch = storage` or `fetch = native`";

/// wgpu counts no bindings in the task and mesh stages.
const COUNTED_STAGES: ShaderStages = ShaderStages::VERTEX_FRAGMENT.union(ShaderStages::COMPUTE);

/// Something that limits count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Uniform,
    Storage,
    Texture,
    StorageTexture,
    Sampler,
    Structure,
    ArrayElement,
    SamplerElement,
    StructureElement,
}

impl Class {
    /// How many of this class an entry takes.
    fn taken_by(self, entry: &PlannedEntry) -> u64 {
        let ty = entry.layout.ty;
        let class = match ty {
            _ if buffer_type(ty) == Some(Uniform) => Self::Uniform,
            BindingType::Buffer { .. } => Self::Storage,
            BindingType::Texture { .. } | BindingType::ExternalTexture => Self::Texture,
            BindingType::StorageTexture { .. } => Self::StorageTexture,
            BindingType::Sampler(_) => Self::Sampler,
            BindingType::AccelerationStructure { .. } => Self::Structure,
        };
        match (entry.layout.count, self, class) {
            (Some(length), Self::ArrayElement, _)
            | (Some(length), Self::SamplerElement, Self::Sampler)
            | (Some(length), Self::StructureElement, Self::Structure) => length.get().into(),
            (Some(_), ..) => 0,
            (None, Self::Texture, _) if ty == BindingType::ExternalTexture => 4,
            (None, Self::Sampler | Self::Uniform, _) if ty == BindingType::ExternalTexture => 1,
            (None, ..) => (self == class).into(),
        }
    }

    fn count(self, fit: &Fit<'_>, counts: impl Fn(&PlannedEntry) -> bool) -> u64 {
        let entries = fit.plan.entries().filter(|entry| counts(entry));
        entries.map(|entry| self.taken_by(entry)).sum()
    }
}

pub(super) fn check_groups(fit: &Fit<'_>) -> Result<(), Error> {
    let last = fit.plan.groups.values().next_back();
    let first_of_last = last
        .filter(|group| !group.entries.values().any(PlannedEntry::belongs_to_user))
        .and_then(|group| group.entries.values().next());
    let remedy = match first_of_last.map(|entry| &entry.content) {
        Some(Content::Slot(_) | Content::PoolIndices(_)) => {
            "Move the pulled buffers into one of the shader's groups with the option `group`, \
             use `fetch = native`"
        }
        Some(_) => "Move the parameters into one of the shader's groups with the option `params`",
        None => "Move the last group's bindings to a lower group",
    };
    let need = Count(fit.plan.group_count(), "bind group");
    fit.within(need, "", limit!(fit.max_bind_groups), remedy)?;

    fit.plan.entries().try_for_each(|entry| {
        let need = Count(u64::from(entry.layout.binding) + 1, "binding");
        let remedy = format!("Give {entry} a lower number");
        fit.within(
            need,
            " in one group",
            limit!(fit.max_bindings_per_bind_group),
            &remedy,
        )
    })
}

pub(super) fn check_bindings(fit: &Fit<'_>, vertex_buffers: u64) -> Result<(), Error> {
    for (_, stage, name) in STAGES {
        if COUNTED_STAGES.contains(stage) {
            check_stage(fit, stage, name, vertex_buffers)?;
        }
    }
    let slots = &fit.plan.draw.slots;
    let pulls_textures = slots
        .iter()
        .any(|it| it.access == Some(SlotAccess::Texture));
    if pulls_textures {
        let need = Count(TEXTURE_WIDTH.into(), "texel");
        let limit = limit!(fit.max_texture_dimension_2d);
        fit.within(need, " across a texture", limit, LEAVE_TEXTURES)?;
    }
    for (class, noun) in [(Class::Texture, "textures"), (Class::Sampler, "samplers")] {
        let need = class.count(fit, |_| true);
        if fit.device.backend == wgpu::Backend::Gl && need > GL_SLOTS {
            let is_ours = pulls_textures && class == Class::Texture;
            refuse!(
                Unsupported(fit.plan.label),
                "the shader needs {need} {noun} in all stages together, and wgpu allows a \
                 pipeline {GL_SLOTS} on OpenGL and WebGL2. {}.",
                if is_ours {
                    LEAVE_TEXTURES
                } else {
                    "Bind fewer"
                }
            );
        }
    }
    check_dynamic_offsets(fit)?;
    check_arrays_stand_apart(fit)
}

fn check_stage(
    fit: &Fit<'_>,
    stage: ShaderStages,
    name: &str,
    vertex_buffers: u64,
) -> Result<(), Error> {
    let device = fit.device;
    let is_vertex = stage == ShaderStages::VERTEX;
    let [mut storage, storage_textures] = version::max_storage(&device.limits, stage);
    if is_vertex
        && !device
            .downlevel
            .contains(wgpu::DownlevelFlags::VERTEX_STORAGE)
    {
        storage = 0;
    }
    let storage = ("max_storage_buffers_per_shader_stage", storage);
    let storage_textures = ("max_storage_textures_per_shader_stage", storage_textures);
    let textures = limit!(fit.max_sampled_textures_per_shader_stage);
    let uniforms = limit!(fit.max_uniform_buffers_per_shader_stage);
    let samplers = limit!(fit.max_samplers_per_shader_stage);
    let structures = limit!(fit.max_acceleration_structures_per_shader_stage);
    let elements = limit!(fit.max_binding_array_elements_per_shader_stage);
    let sampler_elements = limit!(fit.max_binding_array_sampler_elements_per_shader_stage);
    let tlas_elements =
        limit!(fit.max_binding_array_acceleration_structure_elements_per_shader_stage);

    let sees = |entry: &PlannedEntry| entry.layout.visibility.contains(stage);
    let is_pulled = |entry: &PlannedEntry| {
        is_vertex && sees(entry) && matches!(entry.content, Content::Slot(_))
    };
    let in_fragment = fit.plan.fragment_remedy("Bind fewer");
    let remedy = |class: Class| match class {
        _ if stage == ShaderStages::FRAGMENT => in_fragment.as_str(),
        _ if class.count(fit, is_pulled) == 0 => "Bind fewer",
        Class::Texture => LEAVE_TEXTURES,
        _ if vertex_buffers > 0 => "Add `fallback = texture`",
        _ => "Add `fallback = texture` or `fallback = native`",
    };
    let place = format!(" in the {name} stage");
    for (class, noun, limit) in [
        (Class::Storage, "storage buffer", storage),
        (Class::Texture, "texture", textures),
        (Class::Uniform, "uniform buffer", uniforms),
        (Class::Sampler, "sampler", samplers),
        (Class::StorageTexture, "storage texture", storage_textures),
        (Class::Structure, "acceleration structure", structures),
        (Class::ArrayElement, "binding array element", elements),
        (Class::SamplerElement, "arrayed sampler", sampler_elements),
        (Class::StructureElement, "arrayed structure", tlas_elements),
    ] {
        fit.within(
            Count(class.count(fit, sees), noun),
            &place,
            limit,
            remedy(class),
        )?;
    }
    // Browsers have no such limit, though wgpu reports its default for them.
    if device.is_browser() {
        return Ok(());
    }
    let buffers = [Class::Uniform, Class::Storage, Class::Structure].map(|it| it.count(fit, sees));
    let need = buffers.iter().sum::<u64>() + if is_vertex { vertex_buffers } else { 0 };
    let name = "max_buffers_and_acceleration_structures_per_shader_stage";
    let limit = (name, version::max_buffers_in_a_stage(&device.limits));
    let place = format!(" of all kinds{place}");
    fit.within(
        Count(need, "buffer"),
        &place,
        limit,
        "Bind fewer, use `fetch = texture`",
    )
}

fn check_dynamic_offsets(fit: &Fit<'_>) -> Result<(), Error> {
    let uniform = limit!(fit.max_dynamic_uniform_buffers_per_pipeline_layout);
    let storage = limit!(fit.max_dynamic_storage_buffers_per_pipeline_layout);
    for (class, noun, limit) in [
        (Class::Uniform, "uniform buffer", uniform),
        (Class::Storage, "storage buffer", storage),
    ] {
        let need = class.count(fit, |entry| entry.layout.ty.has_dynamic_offset());
        let remedy = if class == Class::Uniform && fit.plan.draw.row.size > 0 {
            "Use fewer of your own, since the parameters take one"
        } else {
            "Use fewer"
        };
        fit.within(Count(need, noun), " with a dynamic offset", limit, remedy)?;
    }
    Ok(())
}

/// A group with a binding array can hold no uniform buffer and no dynamic offset.
fn check_arrays_stand_apart(fit: &Fit<'_>) -> Result<(), Error> {
    for (index, group) in &fit.plan.groups {
        let entries = || group.entries.values();
        let is_uniform = |it: &PlannedEntry| {
            Class::Uniform.taken_by(it) > 0 && it.layout.visibility.intersects(COUNTED_STAGES)
        };
        let is_dynamic =
            |it: &PlannedEntry| it.layout.count.is_none() && it.layout.ty.has_dynamic_offset();
        if let Some(array) = entries().find(|it| it.layout.count.is_some())
            && let Some(other) = entries().find(|it| is_uniform(it) || is_dynamic(it))
        {
            let how = if other.belongs_to_user() {
                ""
            } else {
                " with the option `params`"
            };
            refuse!(
                Unsupported(fit.plan.label),
                "group {index} has the binding array {array} and {other}, but wgpu allows no \
                 uniform buffer and no dynamic offset beside a binding array. Move {other} to \
                 another group{how}."
            );
        }
    }
    Ok(())
}
