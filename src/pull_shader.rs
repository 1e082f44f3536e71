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
///
/// # Files
///
/// The macro looks for a file beside the Rust file that contains the path, and at the package root.
/// Finding two different files is an error. A path inside a `macro_rules!` starts beside that macro's
/// definition, so pass the path as an argument. Editing the file rebuilds the crate.
///
/// Files are UTF-8, with any line ends, and may have a byte order mark. Any file of a list may start
/// with `enable`, `requires` or `diagnostic`. A preprocessor's line, such as `#import`, is an error: use
/// [WESL](crate::manual::wesl), or a [build script](crate::manual::build_scripts).
///
/// # What changes in your WGSL
///
/// Every comment and line number is kept, so a driver's error points at your line. The generated code
/// is appended, and only these parts of your text change:
///
/// | change | reason |
/// |---|---|
/// | The entry point's parameters, and the line of its opening brace | Inputs become `let`s. |
/// | The bodies of accessors, and the calls that `texture_builtins` replaces | They call generated code. |
/// | A member may get an `@align`, if its struct type has one inside. | naga would lay the struct out differently from browsers. |
/// | A declaration such as `const max` becomes `vp_own_max`, but keeps its name in Rust. | It would hide a builtin that generated code needs. |
/// | The directives of later files move to the first line. | WGSL requires directives first. |
///
/// # Limits
///
/// These hold for `compile` and build scripts too.
///
/// | | limit |
/// |---|---|
/// | Size, all files together | 8 MiB |
/// | Brackets of one kind that are open at once | As in naga: 198, and 127 for braces |
/// | One expression or `else if` chain | 32,768, where an operator character counts 1 and an `else if` 6 |
/// | Declarations at module scope, and constants in functions | 50,000 |
/// | Arrays and structs nested through their names | 255 |
/// | Parts of one constant or type, with its names expanded | 4,000,000 more than the shader has tokens |
/// | Group and binding numbers | 2³¹ − 1 |
///
/// naga recurses for each operator, so it runs on a thread whose stack fits the shader, and reserves up
/// to 700 MiB of address space. The calling thread needs 512 KiB. On wasm, naga uses the caller's stack.
/// naga's time is quadratic in the statements of a function, the cases of a `switch` and the number of
/// declarations: unoptimised, a function of 5,000 statements takes about 2 seconds.
#[macro_export]
macro_rules! pull_shader {
    ($($input:tt)*) => {
        $crate::__private::pull_shader! { $crate $($input)* }
    };
}
