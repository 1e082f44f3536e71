//! The macros' output means the same whatever names are in scope.

use vertex_pull::Format::{Float32, Float32x2, Unorm8x4};

use crate::derive::assert_layout;

pub(crate) use vertex_pull as engine;

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod shadowed {
    macro_rules! shadow {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    shadow!(Option Some None Result Ok Err Format Layout Shader StepMode VertexLayout VertexField);
    shadow!(Unorm8x4 bool str u8 u32 usize size_of core std vertex_pull flat faults layout text);

    macro_rules! panic {
        () => {};
    }
    macro_rules! include_bytes {
        () => {};
    }
    macro_rules! compile_error {
        () => {};
    }

    #[repr(C)]
    #[derive(::vertex_pull::VertexLayout)]
    #[vertex(step = instance, divisor = 2, location = 1)]
    pub(super) struct Vertex {
        position: [f32; 2],
        #[vertex(format = Unorm8x4, through = blue_alpha, location = 4)]
        red_green: u16,
        blue_alpha: u16,
    }

    #[derive(::vertex_pull::VertexLayout)]
    #[vertex(remote = Vertex, crate = super::engine)]
    pub(super) struct Mirror<T> {
        position: T,
    }

    shadow!(Pack Packed Default Probe Lacks packer unpacker);

    #[derive(::vertex_pull::Pack)]
    #[vertex(stride = 12, crate = super::engine)]
    pub(super) struct Small {
        #[vertex(bits = [3, 5], range = 0..=1)]
        uv: [f32; 2],
        #[vertex(format = Frame32, through = tangent)]
        normal: [f32; 3],
        tangent: [f32; 4],
        plain: u16,
        #[vertex(skip)]
        host: u16,
    }

    use self::Vertex as Moved;
    pub(super) const FROM_FILE: ::vertex_pull::Shader<'static> =
        ::vertex_pull::pull_shader!("point.wgsl", buffers = [crate::pull::Point]);
    pub(super) const SHADER: ::vertex_pull::Shader<'static> = super::engine::pull_shader!(
        source = "
            override scale = 1.0;
            @group(0) @binding(0) var map: texture_2d<f32>;
            struct Moved { @location(1) position: vec2f }
            @vertex fn vs(v: Moved) -> @builtin(position) vec4f {
                return textureLoad(map, vec2u(v.position * scale), textureNumLevels(map));
            }
        ",
        first_index,
        texture_builtins,
    );
}

#[test]
fn the_derive_needs_no_prelude() {
    assert_layout::<shadowed::Vertex>(12, &[(1, Float32x2, 0), (4, Unorm8x4, 8)]);
    assert_layout::<shadowed::Mirror<[f32; 2]>>(12, &[(0, Float32x2, 0)]);
    assert_eq!(size_of::<vertex_pull::Packed<shadowed::Small>>(), 12);
}

#[test]
fn pull_shader_needs_no_prelude() {
    assert_eq!(shadowed::SHADER.buffers()[0].stride(), 12);
    assert_eq!(shadowed::FROM_FILE.buffers()[0].stride(), 8);
}

#[test]
#[deny(deprecated)]
fn the_derive_does_not_warn_of_deprecated_items() {
    #[deprecated]
    #[derive(vertex_pull::VertexLayout)]
    struct Old(f32);

    #[derive(vertex_pull::VertexLayout)]
    struct WithOldField {
        #[deprecated]
        value: f32,
    }

    #[derive(vertex_pull::VertexLayout)]
    struct WithOldType(#[expect(deprecated)] Old);

    #[derive(vertex_pull::VertexLayout)]
    #[vertex(remote = WithOldField)]
    struct Mirror {
        value: f32,
    }

    #[expect(deprecated)]
    assert_layout::<Old>(4, &[(0, Float32, 0)]);
    assert_layout::<WithOldField>(4, &[(0, Float32, 0)]);
    assert_layout::<WithOldType>(4, &[(0, Float32, 0)]);
    assert_layout::<Mirror>(4, &[(0, Float32, 0)]);
}

#[test]
#[forbid(deprecated)]
fn the_derive_compiles_where_deprecated_items_are_forbidden() {
    #[derive(vertex_pull::VertexLayout)]
    struct Current {
        value: f32,
    }

    assert_layout::<Current>(4, &[(0, Float32, 0)]);
}
