//! What the harness spells for wgpu 31 only. `tests/versions` has the same for older versions.

/// A `wgpu::TextureDescriptor`, from the fields that every version has.
#[macro_export]
macro_rules! texture_descriptor {
    ($($fields:tt)*) => {
        wgpu::TextureDescriptor { texture_binding_view_dimension: None, $($fields)* }
    };
}

pub(crate) fn mapped_bytes(buffer: &wgpu::Buffer) -> Vec<u8> {
    let bytes = buffer.get_mapped_range(..).expect("the buffer is mapped");
    bytes.to_vec()
}
