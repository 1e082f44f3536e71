//! The runtime's rule for when one layout entry can stand in for another, in wgpu's terms.

use alloc::format;
use alloc::string::String;

use vertex_pull_runtime::__private::{self as runtime, Shortfall};

use super::super::wgpu::{BindGroupLayoutEntry, BindingType, BufferBindingType};
use super::layout_entries::{STAGES, binding_type, group_entry, resource};

/// One entry that can replace both `a` and `b`, if there is such an entry.
pub(crate) fn union(
    a: &BindGroupLayoutEntry,
    b: &BindGroupLayoutEntry,
) -> Option<BindGroupLayoutEntry> {
    (a.count.is_some() == b.count.is_some()).then_some(BindGroupLayoutEntry {
        binding: a.binding,
        visibility: a.visibility | b.visibility,
        ty: binding_type(runtime::serving_both(resource(a.ty)?, resource(b.ty)?)?),
        count: a.count.max(b.count),
    })
}

/// Why the entry `given` cannot serve a shader that was reflected as `needed`, as the end of a
/// sentence that starts "its entry".
///
/// Reflection does not say which sampler meets which texture. Where `some_sampler_is_nearest`, an
/// unfilterable texture may be right, and is left to wgpu.
pub(crate) fn shortfall(
    given: &BindGroupLayoutEntry,
    needed: &BindGroupLayoutEntry,
    some_sampler_is_nearest: bool,
) -> Option<String> {
    let shortfall = match group_entry(given).zip(group_entry(needed)) {
        Some((given, needed)) => runtime::shortfall(&given, &needed)?,
        None => Shortfall::Kind,
    };
    let is_texture = matches!(given.ty, BindingType::Texture { .. });
    Some(match shortfall {
        Shortfall::Filtering if is_texture && some_sampler_is_nearest => return None,
        Shortfall::Filtering if is_texture => {
            "must have `filterable: true`. If the group comes from a generated module, add \
             `filterable` for the texture, or `all_bindings`, to that module"
                .into()
        }
        Shortfall::Kind | Shortfall::Filtering => {
            format!(
                "is {} and must be {}",
                describe(given.ty),
                describe(needed.ty)
            )
        }
        Shortfall::Count => match needed.count {
            Some(count) => format!("needs a `count` of at least {count}"),
            None => "is a binding array and must have `count: None`".into(),
        },
        Shortfall::Size { given, needed } => {
            format!("has a `min_binding_size` of {given} and needs at least {needed}")
        }
        Shortfall::Hidden(stages) => {
            let (.., stage) = STAGES.iter().find(|it| stages.contains(it.0))?;
            format!("must be visible to the {stage} stage")
        }
    })
}

pub(crate) fn buffer_type(ty: BindingType) -> Option<BufferBindingType> {
    match ty {
        BindingType::Buffer { ty, .. } => Some(ty),
        _ => None,
    }
}

/// What a message calls a type of binding.
pub(crate) fn describe(ty: BindingType) -> String {
    match ty {
        BindingType::Buffer { ty, .. } => match ty {
            BufferBindingType::Uniform => "a uniform buffer".into(),
            BufferBindingType::Storage { read_only: true } => "a read-only storage buffer".into(),
            BufferBindingType::Storage { read_only: false } => "a writable storage buffer".into(),
        },
        other => format!("`{other:?}`"),
    }
}
