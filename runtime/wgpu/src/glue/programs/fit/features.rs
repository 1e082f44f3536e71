//! The features and downlevel flags that a shader's entries and its code need.

use core::fmt::Display;

use super::super::compatible::buffer_type;
use super::abilities::Fit;
use super::capabilities::{Grant, grant};
use super::wgpu::BufferBindingType::Storage;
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
            return require_flag(fit, flag);
        }
    };
    let feature = missing.and_then(Features::from_name);
    require(fit, &"the shader", feature.unwrap_or(Features::empty()))
}

/// Checks what a browser may refuse in a layout, although the shader needs no capability.
pub(super) fn check_entries(fit: &Fit<'_>) -> Result<(), Error> {
    for entry in fit.plan.entries() {
        let is_writable = match entry.layout.ty {
            BindingType::StorageTexture { access, format, .. } => {
                // Natively, the adapter may offer this without the feature.
                if format == wgpu::TextureFormat::Bgra8Unorm && fit.is_browser() {
                    require(fit, entry, Features::BGRA8UNORM_STORAGE)?;
                }
                access != wgpu::StorageTextureAccess::ReadOnly
            }
            ty => buffer_type(ty) == Some(Storage { read_only: false }),
        };
        if is_writable && entry.layout.visibility.contains(ShaderStages::VERTEX) {
            require(fit, entry, Features::VERTEX_WRITABLE_STORAGE)?;
        }
    }
    Ok(())
}

fn has(fit: &Fit<'_>, feature: Features) -> bool {
    // External textures are part of WebGPU itself.
    let is_built_in = fit.is_browser() && feature == Features::EXTERNAL_TEXTURE;
    is_built_in || fit.features.contains(feature)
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

fn require_flag(fit: &Fit<'_>, flag: DownlevelFlags) -> Result<(), Error> {
    if let Some((name, _)) = (flag - fit.downlevel).iter_names().next() {
        refuse!(
            Unsupported(fit.plan.label),
            "the shader needs `wgpu::DownlevelFlags::{name}`, which the adapter lacks. Add a \
             fallback shader that does not need the flag."
        );
    }
    Ok(())
}
