//! When one layout entry can stand in for another.

use alloc::format;
use alloc::string::String;

use super::super::wgpu::{
    BindGroupLayoutEntry, BindingType, BufferBindingType, SamplerBindingType, StorageTextureAccess,
    TextureSampleType,
};
use super::layout_entries::STAGES;

/// One entry that can replace both `a` and `b`, if there is such an entry.
pub(crate) fn union(
    a: &BindGroupLayoutEntry,
    b: &BindGroupLayoutEntry,
) -> Option<BindGroupLayoutEntry> {
    (a.count.is_some() == b.count.is_some()).then_some(BindGroupLayoutEntry {
        binding: a.binding,
        visibility: a.visibility | b.visibility,
        ty: widen(a.ty, b.ty).or_else(|| widen(b.ty, a.ty))?,
        count: a.count.max(b.count),
    })
}

/// `wide`, changed as little as it takes to serve a shader that was reflected as `narrow`.
fn widen(mut wide: BindingType, narrow: BindingType) -> Option<BindingType> {
    match (&mut wide, narrow) {
        (
            BindingType::Buffer {
                ty,
                has_dynamic_offset,
                min_binding_size,
            },
            BindingType::Buffer {
                ty: other,
                has_dynamic_offset: dynamic,
                min_binding_size: size,
            },
        ) if *ty == other => {
            *has_dynamic_offset |= dynamic;
            *min_binding_size = size.max(*min_binding_size);
        }
        (
            BindingType::Sampler(SamplerBindingType::NonFiltering),
            BindingType::Sampler(SamplerBindingType::Filtering),
        ) => {}
        (wide, narrow) if [narrow, filterable(narrow), readable(narrow)].contains(wide) => {}
        _ => return None,
    }
    Some(wide)
}

fn filterable(mut ty: BindingType) -> BindingType {
    if let BindingType::Texture {
        sample_type: TextureSampleType::Float { filterable },
        ..
    } = &mut ty
    {
        *filterable = true;
    }
    ty
}

/// A read-write entry serves a shader that only writes the texture.
fn readable(mut ty: BindingType) -> BindingType {
    if let BindingType::StorageTexture { access, .. } = &mut ty
        && *access == StorageTextureAccess::WriteOnly
    {
        *access = StorageTextureAccess::ReadWrite;
    }
    ty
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
    let widest = some_sampler_is_nearest.then(|| filterable(given.ty));
    if widen(widest.unwrap_or(given.ty), needed.ty).is_none() {
        if widen(filterable(given.ty), needed.ty).is_some() {
            return Some(
                "must have `filterable: true`. If the group comes from a generated module, add \
                 `filterable` for the texture, or `all_bindings`, to that module"
                    .into(),
            );
        }
        let given = describe(given.ty);
        let needed = describe(needed.ty);
        return Some(format!("is {given} and must be {needed}"));
    }
    if let (Some(given), Some(needed)) = (min_size(given.ty), min_size(needed.ty))
        && given < needed
    {
        return Some(format!(
            "has a `min_binding_size` of {given} and needs at least {needed}"
        ));
    }
    match (given.count, needed.count) {
        (Some(_), None) => return Some("is a binding array and must have `count: None`".into()),
        (given, Some(needed)) if given < Some(needed) => {
            return Some(format!("needs a `count` of at least {needed}"));
        }
        _ => {}
    }
    let hidden = needed.visibility - given.visibility;
    let (.., stage) = STAGES.iter().find(|it| hidden.contains(it.1))?;
    Some(format!("must be visible to the {stage} stage"))
}

pub(crate) fn buffer_type(ty: BindingType) -> Option<BufferBindingType> {
    match ty {
        BindingType::Buffer { ty, .. } => Some(ty),
        _ => None,
    }
}

pub(crate) fn min_size(ty: BindingType) -> Option<u64> {
    match ty {
        BindingType::Buffer {
            min_binding_size, ..
        } => min_binding_size.map(u64::from),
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
