//! Calls that are unusual, and valid.

use vertex_pull::{Attribute, Fetch, Format, Layout, Shader, StepMode, VertexLayout, pull_shader};

#[test]
fn a_layout_in_braces_may_borrow_its_attributes() {
    const SHADER: Shader = pull_shader!(
        source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
        buffers = [{
            Layout::new(
                8,
                StepMode::Vertex,
                &[Attribute::new(0, Format::Float32x2, 0)],
            )
        }],
    );
    assert_eq!(SHADER.buffers()[0].stride(), 8);
}

#[test]
fn a_later_file_may_start_with_directives() {
    const SHADER: Shader = pull_shader!(["valid/shared.wgsl", "valid/main.wgsl"]);
    let lines: Vec<_> = SHADER.source().lines().map(str::trim).collect();
    assert_eq!(
        lines,
        [
            "enable f16; diagnostic(off, derivative_uniformity); const SHARED = 1;",
            "// The main file.",
            "",
            "// Why.",
            "const MAIN = 1h;",
        ]
    );
}

#[test]
fn a_generated_struct_serves_a_vertex_buffer_an_accessor_and_a_native_fallback() {
    pull_shader!(mod halves = source = "
        enable f16;
        struct V { @location(0) normal: vec3h }
        fn at(i: u32) -> V { return V(); }
        @vertex fn vs(v: V) -> @builtin(position) vec4f { return vec4f(vec3f(v.normal + at(0).normal), 1); }
    ", buffers = [struct V], load(at = struct V), fallback = native);

    assert_eq!(halves::V::LAYOUT.attribute(0).format(), Format::Float16x4);
    assert_eq!(halves::SHADER.accessor_buffers(), [halves::V::LAYOUT]);
    assert_eq!(
        halves::SHADER.fallback().map(Shader::fetch),
        Some(Fetch::Native)
    );
}

#[test]
#[deny(deprecated)]
fn a_deprecated_module_warns_only_its_users() {
    pull_shader!(#[deprecated] mod old = source = "const unused = 1;");
    #[expect(deprecated)]
    let shader = old::SHADER;
    assert_eq!(shader.entries(), []);
}

macro_rules! shaders {
    ($path:literal) => {
        vertex_pull::pull_shader!(pub(super) mod outer = $path);
    };
    () => {
        pub(super) const BOTH: vertex_pull::Shader = vertex_pull::pull_shader!("point.wgsl", buffers = [{
            vertex_pull::Layout::single(vertex_pull::Format::Float32x4)
        }]);
    };
}

#[path = "valid/sky/mod.rs"]
mod sky;
#[path = "valid/water/mod.rs"]
mod water;

#[test]
fn a_path_that_goes_through_a_macro_starts_where_it_is_written() {
    assert!(sky::outer::SHADER.source().contains("SKY"));
    assert!(water::outer::SHADER.source().contains("WATER"));
    assert!(!sky::BOTH.source().contains("SKY"));
}

/// Forty arms take several times the room that the link starts with.
#[test]
fn a_text_that_is_longer_than_the_link_expects_is_whole() {
    struct Pooled;
    impl VertexLayout for Pooled {
        const LAYOUT: Layout<'static> = Layout::pool(&[Layout::single(Format::Snorm16x4); 40]);
    }
    const SHADER: Shader = pull_shader!(
        source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
        buffers = [Pooled],
    );
    let wgsl = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";
    let compiled = vertex_pull::compile(wgsl, &[Pooled::LAYOUT], &vertex_pull::Options::new());

    assert!(SHADER.source().len() > 16_000);
    assert_eq!(SHADER.source().matches("// snorm16x4").count(), 40);
    assert_eq!(SHADER.source(), compiled.unwrap().shader().source());
}
