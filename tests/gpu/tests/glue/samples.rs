//! One shader for each of naga's capabilities and each kind of binding, on every kind of device.

use vertex_pull::__private::{Need, needs};
use vertex_pull::{Compiled, Fetch, Format, Layout, Options};

use crate::differential::{Tally, vulkan_devices};
use crate::rig::*;

/// A capability, the module's declarations, the fragment stage's parameters, and its statements.
#[rustfmt::skip]
pub(crate) const CAPABILITIES: &[[&str; 4]] = &[
    ["IMMEDIATES", "var<immediate> r: vec4f;", "", "_ = r.x;"],
    ["FLOAT64", "enable wgpu_f64;", "", "_ = f64(p.x);"],
    ["PRIMITIVE_INDEX", "enable primitive_index;", "@builtin(primitive_index) i: u32", ""],
    ["TEXTURE_AND_SAMPLER_BINDING_ARRAY", "ARRAYS AT var r: binding_array<texture_2d<f32>, 2>;", "", "_ = textureDimensions(r[0]);"],
    ["BUFFER_BINDING_ARRAY", "ARRAYS AT var<uniform> r: binding_array<Cell, 2>;", "", "_ = r[0].x;"],
    ["STORAGE_TEXTURE_BINDING_ARRAY", "ARRAYS AT var r: binding_array<texture_storage_2d<r32float, write>, 2>;", "", "textureStore(r[0], vec2(0), p);"],
    ["STORAGE_BUFFER_BINDING_ARRAY", "ARRAYS AT var<storage> r: binding_array<Cell, 2>;", "", "_ = r[0].x;"],
    ["CLIP_DISTANCES", "enable clip_distances;", "", ""],
    ["STORAGE_TEXTURE_16BIT_NORM_FORMATS", "AT var r: texture_storage_2d<r16unorm, write>;", "", "textureStore(r, vec2(0), p);"],
    ["MULTIVIEW", "@fragment fn other(@builtin(view_index) i: u32) {}", "", ""],
    ["EARLY_DEPTH_TEST", "@fragment @early_depth_test(force) fn other() {}", "", ""],
    ["MULTISAMPLED_SHADING", "", "@builtin(sample_index) i: u32", ""],
    ["RAY_QUERY", "enable wgpu_ray_query; AT var r: acceleration_structure;", "", "var q: ray_query; rayQueryInitialize(&q, r, RayDesc());"],
    ["DUAL_SOURCE_BLENDING", "enable dual_source_blending;", "", ""],
    ["CUBE_ARRAY_TEXTURES", "AT var r: texture_cube_array<f32>;", "", "_ = textureDimensions(r);"],
    ["SHADER_INT64", "", "", "_ = u64(p.x);"],
    ["SUBGROUP", "", "", "_ = subgroupAdd(p.x);"],
    ["SUBGROUP_BARRIER", "@compute @workgroup_size(1) fn other() { subgroupBarrier(); }", "", ""],
    ["SUBGROUP_VERTEX_STAGE", "@vertex fn other() -> @builtin(position) vec4f { return subgroupAdd(vec4f()); }", "", ""],
    ["SHADER_INT64_ATOMIC_MIN_MAX", "AT var<storage, read_write> r: atomic<u64>;", "", "atomicMax(&r, 1lu);"],
    ["SHADER_INT64_ATOMIC_ALL_OPS", "AT var<storage, read_write> r: atomic<u64>;", "", "atomicAdd(&r, 1lu);"],
    ["SHADER_FLOAT32_ATOMIC", "AT var<storage, read_write> r: atomic<f32>;", "", "atomicAdd(&r, 1.0);"],
    ["TEXTURE_ATOMIC", "AT var r: texture_storage_2d<r32uint, atomic>;", "", "textureAtomicMax(r, vec2(0), 1u);"],
    ["TEXTURE_INT64_ATOMIC", "AT var r: texture_storage_2d<r64uint, atomic>;", "", "textureAtomicMax(r, vec2(0), 1lu);"],
    ["RAY_HIT_VERTEX_POSITION", "enable wgpu_ray_query, wgpu_ray_query_vertex_return;", "", "var q: ray_query<vertex_return>;"],
    ["SHADER_FLOAT16", "enable f16;", "", "_ = f16(p.x);"],
    ["TEXTURE_EXTERNAL", "AT var r: texture_external;", "", "_ = textureDimensions(r);"],
    ["SHADER_BARYCENTRICS", "", "@builtin(barycentric) b: vec3f", ""],
    ["MESH_SHADER", "enable wgpu_mesh_shader;", "", ""],
    ["MESH_SHADER_POINT_TOPOLOGY", POINTS, "", ""],
    ["TEXTURE_AND_SAMPLER_BINDING_ARRAY_NON_UNIFORM_INDEXING", "ARRAYS AT var r: binding_array<texture_2d<f32>, 2>;", "", "_ = textureDimensions(r[u32(p.x)]);"],
    ["BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING", "ARRAYS AT var<uniform> r: binding_array<Cell, 2>;", "", "_ = r[u32(p.x)].x;"],
    ["STORAGE_TEXTURE_BINDING_ARRAY_NON_UNIFORM_INDEXING", "ARRAYS AT var r: binding_array<texture_storage_2d<r32float, write>, 2>;", "", "textureStore(r[u32(p.x)], vec2(0), p);"],
    ["STORAGE_BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING", "ARRAYS AT var<storage> r: binding_array<Cell, 2>;", "", "_ = r[u32(p.x)].x;"],
    ["COOPERATIVE_MATRIX", "enable wgpu_cooperative_matrix;", "", ""],
    ["PER_VERTEX", "enable wgpu_per_vertex; @fragment fn other(@location(0) @interpolate(per_vertex) v: array<f32, 3>) {}", "", ""],
    ["RAY_TRACING_PIPELINE", "enable wgpu_ray_tracing_pipeline;", "", ""],
    ["DRAW_INDEX", "enable draw_index;", "", ""],
    ["ACCELERATION_STRUCTURE_BINDING_ARRAY", "enable wgpu_ray_query; ARRAYS AT var r: binding_array<acceleration_structure, 2>;", "", "var q: ray_query; rayQueryInitialize(&q, r[0], RayDesc());"],
    ["MEMORY_DECORATION_COHERENT", "AT @coherent var<storage, read_write> r: Cell;", "", "r.x = p;"],
    ["MEMORY_DECORATION_VOLATILE", "AT @volatile var<storage, read_write> r: Cell;", "", "r.x = p;"],
    ["SHADER_INT16", "enable wgpu_int16;", "", "_ = u16(p.x);"],
    ["LINEAR_INTERPOLATION", "@fragment fn other(@location(0) @interpolate(linear) v: f32) {}", "", ""],
    ["DEBUG_PRINTF", "enable wgpu_debug_printf;", "", ""],
    ["RAY_TRACING_INVOCATION_REORDER", "enable wgpu_ray_tracing_pipeline, wgpu_ray_tracing_invocation_reorder;", "", ""],
];

const POINTS: &str = "enable wgpu_mesh_shader;
    struct Corner { @builtin(position) p: vec4f }
    struct Point { @builtin(point_index) i: u32 }
    struct Points {
        @builtin(vertices) corners: array<Corner, 1>,
        @builtin(primitives) points: array<Point, 1>,
        @builtin(vertex_count) corner_count: u32,
        @builtin(primitive_count) point_count: u32,
    }
    var<workgroup> points: Points;
    @mesh(points) @workgroup_size(1) fn other() { points.point_count = 0u; }";

/// The rest of a binding's declaration, and a statement that uses it. `s` is a sampler.
#[rustfmt::skip]
const BINDINGS: &[[&str; 2]] = &[
    ["<uniform> r: vec4f", "_ = r.x;"],
    ["<uniform> r: f32", "_ = r + 1.0;"],
    ["<storage> r: array<vec4f>", "_ = r[0];"],
    ["<storage> r: array<f32>", "_ = r[0];"],
    ["<storage, read_write> r: vec4f", "r = p;"],
    [" r: texture_1d<f32>", "_ = textureLoad(r, 0, 0);"],
    [" r: texture_2d<f32>", "_ = textureSampleLevel(r, s, p.xy, 0.0);"],
    [" r: texture_2d<f32>", "_ = textureGather(0, r, s, p.xy);"],
    [" r: texture_2d<u32>", "_ = textureNumLevels(r);"],
    [" r: texture_2d_array<i32>", "_ = textureLoad(r, vec2(0), 0, 0);"],
    [" r: texture_3d<f32>", "_ = textureSampleLevel(r, s, p.xyz, 0.0);"],
    [" r: texture_cube<f32>", "_ = textureSampleLevel(r, s, p.xyz, 0.0);"],
    [" r: texture_multisampled_2d<f32>", "_ = textureLoad(r, vec2(0), 0);"],
    [" r: texture_depth_2d", "_ = textureSampleCompareLevel(r, c, p.xy, 0.0);"],
    [" r: texture_depth_2d", "_ = textureLoad(r, vec2(0), 0);"],
    [" r: texture_depth_multisampled_2d", "_ = textureLoad(r, vec2(0), 0);"],
    [" r: texture_external", "_ = textureLoad(r, vec2(0));"],
    [" r: texture_storage_2d<rgba8unorm, write>", "textureStore(r, vec2(0), p);"],
    [" r: texture_storage_2d<bgra8unorm, write>", "textureStore(r, vec2(0), p);"],
    [" r: texture_storage_2d<r8unorm, write>", "textureStore(r, vec2(0), p);"],
    [" r: texture_storage_3d<rgba8unorm, read>", "_ = textureLoad(r, vec3(0));"],
    [" r: texture_storage_2d<r32float, read_write>", "textureStore(r, vec2(0), p);"],
    [" r: texture_storage_2d<rgba16float, read_write>", "textureStore(r, vec2(0), p);"],
    [" r: binding_array<sampler, 2>", "_ = textureSampleLevel(t, r[0], p.xy, 0.0);"],
];

/// Compute shaders at and past the default limits.
const WORKGROUPS: &[&str] = &[
    "@compute @workgroup_size(256) fn cs() {}",
    "@compute @workgroup_size(257) fn cs() {}",
    "@compute @workgroup_size(16, 17) fn cs() {}",
    "@compute @workgroup_size(1, 1, 65) fn cs() {}",
    "override N = 8u; @compute @workgroup_size(N, 2) fn cs() {}",
    "override N = 8u; var<workgroup> w: array<u32, N>; @compute @workgroup_size(1) fn cs() { w[0] = 1u; }",
    "var<workgroup> w: array<u32, 4096>; @compute @workgroup_size(1) fn cs() { w[0] = 1u; }",
    "var<workgroup> w: array<u32, 4097>; @compute @workgroup_size(1) fn cs() { w[0] = 1u; }",
    "@group(5) @binding(0) var<uniform> unused: vec4f; @compute @workgroup_size(1) fn cs() {}",
];

fn expand(declarations: &str) -> String {
    let declarations = declarations.replace("ARRAYS", "enable wgpu_binding_array;");
    declarations.replace("AT ", "@group(0) @binding(0) ")
        + "struct Cell { x: vec4f }
        @group(0) @binding(1) var s: sampler;
        @group(0) @binding(2) var c: sampler_comparison;
        @group(0) @binding(3) var t: texture_2d<f32>;"
}

fn render(
    label: &str,
    declarations: &str,
    vertex: &str,
    parameters: &str,
    fragment: &str,
) -> Compiled {
    let source = format!(
        "{}
        @vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f {{ {vertex} return p; }}
        @fragment fn fs(@builtin(position) p: vec4f, {parameters}) {{ {fragment} }}",
        expand(declarations)
    );
    let options = options(Fetch::Native)
        .label(label)
        .entry("vs")
        .fragment("fs");
    compiled(&source, &[Layout::single(Format::Float32x4)], &options)
}

fn with_capability([name, declarations, parameters, statements]: [&str; 4]) -> Compiled {
    render(name, declarations, "", parameters, statements)
}

/// A vertex stage with `count` outputs, and a fragment stage that reads them and `front_facing`.
fn with_outputs(count: u32) -> Compiled {
    let members: Vec<_> = (0..count)
        .map(|it| format!("@location({it}) v{it}: f32,"))
        .collect();
    let source = format!(
        "struct Out {{ @builtin(position) p: vec4f, {} }}
        @vertex fn vs() -> Out {{ return Out(); }}
        @fragment fn fs(all: Out, @builtin(front_facing) front: bool) {{}}",
        members.concat()
    );
    compiled(
        &source,
        &[],
        &Options::new().label(format!("{count} outputs")),
    )
}

pub(crate) fn all() -> Vec<Compiled> {
    let mut shaders: Vec<_> = CAPABILITIES.iter().copied().map(with_capability).collect();
    for [rest, statement] in BINDINGS {
        let arrays = if rest.contains("binding_array") {
            "ARRAYS"
        } else {
            ""
        };
        let declaration = format!("{arrays} AT var{rest};");
        let label = |stage| format!("{rest} with {statement} in the {stage} stage");
        shaders.push(render(&label("vertex"), &declaration, statement, "", ""));
        shaders.push(render(&label("fragment"), &declaration, "", "", statement));
        let body =
            format!("@compute @workgroup_size(1) fn cs() {{ let p = vec4f(); {statement} }}");
        let options = Options::new().label(label("compute"));
        shaders.push(compiled(&(expand(&declaration) + &body), &[], &options));
    }
    shaders.extend(
        WORKGROUPS
            .iter()
            .map(|it| compiled(it, &[], &Options::new().label(*it))),
    );
    shaders.extend([14, 15, 16, 17].map(with_outputs));
    shaders
}

#[test]
fn each_shader_is_found_to_need_its_capability_and_a_plain_one_none() {
    let capabilities = |shader: &Compiled| {
        let names = needs(&shader.shader())
            .iter()
            .filter_map(|need| match need {
                Need::Capability(name) => Some((*name).to_owned()),
                Need::Amount(..) => None,
            });
        names.collect::<Vec<_>>()
    };
    for &sample in CAPABILITIES {
        let found = capabilities(&with_capability(sample));
        // naga 31 never asks for the capability to index an array of buffers non-uniformly.
        let name = sample[0].replace(
            "BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING",
            "BUFFER_BINDING_ARRAY",
        );
        // Some capabilities build on another one.
        assert!(
            found.contains(&name) && found.len() <= 2,
            "{name}: {found:?}"
        );
    }
    assert_eq!(capabilities(&render("plain", "", "", "", "")), [""; 0]);
}

#[test]
fn program_and_wgpu_agree_on_vulkan() {
    let shaders = all();
    for (device, gpu) in vulkan_devices() {
        let mut tally = Tally::default();
        for shader in &shaders {
            tally.compare(&gpu, &shader.shader());
        }
        tally.assert_agreement(device);
        if device == "default" && crate::VERSION == 31 {
            // A browser leaves only the glue's own checks, so those must find every missing feature.
            for [name, ..] in CAPABILITIES {
                let start = format!("{name}: wgpu refuses");
                assert!(
                    !tally.refused.iter().any(|it| it.starts_with(&start)),
                    "{name}"
                );
            }
        }
    }
}
