//! The old side of each change that wgpu 31 made.

use alloc::boxed::Box;
use core::any::Any;

use once_cell::race::OnceBox;

use super::super::dependency::wgpu;
use super::super::glue::encoder::{Command, Record, Target, record_on_encoder, record_on_pass};

macro_rules! native_format {
    (Snorm10_10_10_2) => {
        None
    };
    ($variant:ident) => {
        Some(wgpu::VertexFormat::$variant)
    };
}
pub(crate) use native_format;

pub(crate) const SETS_EMPTY_SLICES: bool = false;

pub(crate) const CHECKS_WORKGROUP_BYTES: bool = false;

pub(crate) fn max_storage(limits: &wgpu::Limits, _: wgpu::ShaderStages) -> [u32; 2] {
    [
        limits.max_storage_buffers_per_shader_stage,
        limits.max_storage_textures_per_shader_stage,
    ]
}

macro_rules! texture_descriptor {
    ($($fields:tt)*) => { wgpu::TextureDescriptor { $($fields)* } };
}
pub(crate) use texture_descriptor;

/// A bundle's encoder borrows each object until it is finished, and bindings replace their objects
/// when the data moves. So the owner keeps a handle to each object that a bundle has seen.
#[derive(Debug, Default)]
pub struct Keeper(OnceBox<(Box<dyn Handle>, Self)>);

pub(crate) trait Handle: Any + core::fmt::Debug + wgpu::WasmNotSendSync {}

impl<T: Any + core::fmt::Debug + wgpu::WasmNotSendSync> Handle for T {}

impl Keeper {
    pub(crate) fn keep<T: Handle + Clone + PartialEq>(&self, handle: &T) -> &T {
        let mut rest = self;
        loop {
            let add = || Box::new((Box::new(handle.clone()) as _, Self::default()));
            let (kept, next) = rest.0.get_or_init(add);
            match (&**kept as &dyn Any).downcast_ref() {
                Some(kept) if kept == handle => return kept,
                _ => rest = next,
            }
        }
    }
}

impl Clone for Keeper {
    fn clone(&self) -> Self {
        Self::default()
    }
}

// `RenderEncoder<'e>` borrows for all of `'e`, which a pass's own methods do not. Through the trait
// nothing could be set on a `RenderPass<'static>`, so each encoder has its own impl.
impl Record<'_> for wgpu::RenderPass<'_> {
    #[inline]
    fn record(&mut self, _: &Keeper, command: Command<'_>) {
        record_on_pass(self, command);
    }

    fn target(&self) -> Target {
        Target::RenderPass
    }
}

macro_rules! record {
    ($($encoder:ty),*) => {$(
        impl<'a> Record<'a> for $encoder {
            fn record(&mut self, keeper: &'a Keeper, command: Command<'_>) {
                record_on_encoder(self, keeper, command);
            }

            fn target(&self) -> Target {
                Target::RenderEncoder
            }
        }
    )*};
}
record!(
    wgpu::RenderBundleEncoder<'a>,
    dyn wgpu::util::RenderEncoder<'a> + '_
);
