//! The macro that users call. It is a `macro_rules!` only to tell the proc macro where this crate is.

/// Rewrites a WGSL shader to pull its vertices, and checks it against your vertex types.
///
/// It gives a constant [`Shader`](crate::Shader): the new text, and all that a pipeline layout needs.
///
/// ```
/// use vertex_pull::{Shader, VertexLayout, pull_shader};
///
/// #[repr(C)]
/// #[derive(VertexLayout)]
/// struct Vertex {
///     position: [f32; 3],
///     #[vertex(format = Unorm8x4)]
///     color: [u8; 4],
/// }
///
/// const MESH: Shader = pull_shader!(source = "
///     struct Vertex { @location(0) position: vec3f, @location(1) color: vec4f }
///     struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f }
///     @vertex fn vs(v: Vertex) -> Out { return Out(vec4f(v.position, 1), v.color); }
/// ");
///
/// assert_eq!(MESH.buffers(), [Vertex::LAYOUT]);
/// assert!(MESH.source().contains("var<storage>"));
/// ```
///
/// The manual has [every option](crate::manual::options). The form `pull_shader!(mod name = ..)`
/// generates a [typed module](crate::manual::modules), and [`sample`](crate::sample) shows one.
#[macro_export]
macro_rules! pull_shader {
    ($($input:tt)*) => {
        $crate::__private::pull_shader! { $crate $($input)* }
    };
}
