//! The features and downlevel flags that a shader's entries and its code need.

use core::fmt::Display;

use super::super::compatible::buffer_type;
use super::super::group::PlannedEntry;
use super::abilities::Fit;
use super::capabilities::{Grant, grant};
use super::wgpu::BufferBindingType::{Storage, Uniform};
use super::wgpu::{self, BindingType, DownlevelFlags, Features, ShaderStages};
use crate::error::{Error, refuse};

/// Checks one of naga's capabilities. A flag that this wgpu does not know is left to wgpu.
pub(super) fn check_capability(fit: &Fit<'_>, capability: &str) -> Result<(), Error> {
    let lacks = |name: &&str| Features::from_name(name).is_some_and(|it| !has(fit, it));
    let missing = match grant(capability) {
        Grant::Both(names) => names.into_iter().find(lacks),
        Grant::Either(names) => names.iter().all(lacks).then_some(names[0]),
        Grant::Downlevel(name) => {
            let flag = DownlevelFlags::from_name(name).unwrap_or(DownlevelFlags::empty());
            return require_flag(fit, &"the shader", flag);
        }
    };
    let feature = missing.and_then(Features::from_name);
    require(fit, &"the shader", feature.unwrap_or(Features::empty()))
}

pub(super) fn check_entries(fit: &Fit<'_>) -> Result<(), Error> {
    fit.plan
        .entries()
        .try_for_each(|entry| check_entry(fit, entry))
}

fn check_entry(fit: &Fit<'_>, entry: &PlannedEntry) -> Result<(), Error> {
    let wgpu::BindGroupLayoutEntry {
        ty,
        visibility,
        count,
        ..
    } = entry.layout;
    if count.is_some() {
        require(fit, entry, array_features(ty))?;
    }
    let is_writable = match ty {
        BindingType::StorageTexture { access, .. } => {
            access != wgpu::StorageTextureAccess::ReadOnly
        }
        _ => buffer_type(ty) == Some(Storage { read_only: false }),
    };
    if is_writable && visibility.contains(ShaderStages::VERTEX) {
        require(fit, entry, Features::VERTEX_WRITABLE_STORAGE)?;
    }
    if is_writable && visibility.contains(ShaderStages::FRAGMENT) {
        require_flag(fit, entry, DownlevelFlags::FRAGMENT_WRITABLE_STORAGE)?;
    }
    if visibility.intersects(ShaderStages::TASK | ShaderStages::MESH) {
        require(fit, entry, Features::EXPERIMENTAL_MESH_SHADER)?;
    }
    match ty {
        BindingType::ExternalTexture => require(fit, entry, Features::EXTERNAL_TEXTURE),
        BindingType::StorageTexture { format, access, .. } => {
            if access == wgpu::StorageTextureAccess::Atomic {
                require(fit, entry, Features::TEXTURE_ATOMIC)?;
            }
            // Natively, the adapter may offer this without the feature.
            if format == wgpu::TextureFormat::Bgra8Unorm && fit.device.is_browser() {
                require(fit, entry, Features::BGRA8UNORM_STORAGE)?;
            }
            require(fit, entry, format.required_features())
        }
        _ => Ok(()),
    }
}

fn array_features(ty: BindingType) -> Features {
    let storage = Features::STORAGE_RESOURCE_BINDING_ARRAY;
    match ty {
        _ if buffer_type(ty) == Some(Uniform) => Features::BUFFER_BINDING_ARRAY,
        BindingType::Buffer { .. } => Features::BUFFER_BINDING_ARRAY | storage,
        BindingType::StorageTexture { .. } => Features::TEXTURE_BINDING_ARRAY | storage,
        BindingType::AccelerationStructure { .. } => Features::ACCELERATION_STRUCTURE_BINDING_ARRAY,
        _ => Features::TEXTURE_BINDING_ARRAY,
    }
}

fn has(fit: &Fit<'_>, feature: Features) -> bool {
    // External textures are part of WebGPU itself.
    let is_built_in = fit.device.is_browser() && feature == Features::EXTERNAL_TEXTURE;
    is_built_in || fit.device.features.contains(feature)
}

fn require(fit: &Fit<'_>, user: &dyn Display, features: Features) -> Result<(), Error> {
    if let Some((name, _)) = features.iter_names().find(|&(_, it)| !has(fit, it)) {
        refuse!(
            Unsupported(fit.plan.label),
            "{user} needs `wgpu::Features::{name}`, which the device lacks. Request the feature, \
             or add a fallback shader that does not need it."
        );
    }
    Ok(())
}

fn require_flag(fit: &Fit<'_>, user: &dyn Display, flag: DownlevelFlags) -> Result<(), Error> {
    if let Some((name, _)) = (flag - fit.device.downlevel).iter_names().next() {
        refuse!(
            Unsupported(fit.plan.label),
            "{user} needs `wgpu::DownlevelFlags::{name}`, which the adapter lacks. Add a \
             fallback shader that does not need the flag."
        );
    }
    Ok(())
}
