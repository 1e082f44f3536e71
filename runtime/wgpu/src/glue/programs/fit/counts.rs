//! The limits on bind groups and on the number of bindings.

use alloc::format;

use vertex_pull_runtime::__private::{SlotAccess, TEXTURE_WIDTH};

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
}

impl Class {
    /// How many of this class an entry takes.
    fn taken_by(self, entry: &PlannedEntry) -> u64 {
        match (self, entry.layout.ty) {
            // Binding arrays have limits of their own, which wgpu checks.
            _ if entry.layout.count.is_some() => 0,
            (Self::Uniform, BindingType::Buffer { ty, .. }) => (ty == Uniform).into(),
            (Self::Storage, BindingType::Buffer { ty, .. }) => (ty != Uniform).into(),
            (Self::Texture, BindingType::ExternalTexture) => 4,
            (Self::Sampler | Self::Uniform, BindingType::ExternalTexture)
            | (Self::Texture, BindingType::Texture { .. })
            | (Self::StorageTexture, BindingType::StorageTexture { .. })
            | (Self::Sampler, BindingType::Sampler(_)) => 1,
            _ => 0,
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
        Some(Content::Slot(_) | Content::PoolIndices(_) | Content::Clusters(_)) => {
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

pub(super) fn check_bindings(fit: &Fit<'_>, has_vertex_buffers: bool) -> Result<(), Error> {
    for (_, stage, name) in STAGES {
        if COUNTED_STAGES.contains(stage) {
            check_stage(fit, stage, name, has_vertex_buffers)?;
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
        if fit.backend == wgpu::Backend::Gl && need > GL_SLOTS {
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
    check_dynamic_offsets(fit)
}

fn check_stage(
    fit: &Fit<'_>,
    stage: ShaderStages,
    name: &str,
    has_vertex_buffers: bool,
) -> Result<(), Error> {
    let is_vertex = stage == ShaderStages::VERTEX;
    let [mut storage, storage_textures] = version::max_storage(&fit.limits, stage);
    if is_vertex && !fit.downlevel.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) {
        storage = 0;
    }
    let storage = ("max_storage_buffers_per_shader_stage", storage);
    let storage_textures = ("max_storage_textures_per_shader_stage", storage_textures);
    let textures = limit!(fit.max_sampled_textures_per_shader_stage);
    let uniforms = limit!(fit.max_uniform_buffers_per_shader_stage);
    let samplers = limit!(fit.max_samplers_per_shader_stage);

    let sees = |entry: &PlannedEntry| entry.layout.visibility.contains(stage);
    let is_pulled = |entry: &PlannedEntry| {
        is_vertex && sees(entry) && matches!(entry.content, Content::Slot(_))
    };
    let in_fragment = fit.plan.fragment_remedy("Bind fewer");
    let remedy = |class: Class| match class {
        _ if stage == ShaderStages::FRAGMENT => in_fragment.as_str(),
        _ if class.count(fit, is_pulled) == 0 => "Bind fewer",
        Class::Texture => LEAVE_TEXTURES,
        _ if has_vertex_buffers => "Add `fallback = texture`",
        _ => "Add `fallback = texture` or `fallback = native`",
    };
    let place = format!(" in the {name} stage");
    for (class, noun, limit) in [
        (Class::Storage, "storage buffer", storage),
        (Class::Texture, "texture", textures),
        (Class::Uniform, "uniform buffer", uniforms),
        (Class::Sampler, "sampler", samplers),
        (Class::StorageTexture, "storage texture", storage_textures),
    ] {
        fit.within(
            Count(class.count(fit, sees), noun),
            &place,
            limit,
            remedy(class),
        )?;
    }
    Ok(())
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
