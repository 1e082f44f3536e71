//! Names and comments that Rust would stumble on. See https://example.com, [here] and <b>.
//!
//!     panic!("an indented block must not become a doctest");

/// ```
/// compile_error!("nor must a fenced one");
/// ```
/// - An item
/// that runs on. A vec3<f32> in [0, 1], [`Nowhere`], and */ /* "quotes" \ too.
struct Option {
    /** The way in.
     *	It has a tab. */
    in: f32,
    gen: f32,
    Type: f32,
    SELF: f32,
    viewProj: f32,
    view_proj: f32,
    _padding0: f32,
    位置: vec3f,
    _1: f32,
    foo: f32,
    bytemuck: f32,
}

struct Overrides { a: u32 }
struct point_light { a: u32 }
struct PointLight { a: vec2u }
struct self_ { a: u32 }
struct Clone { a: u32 }
struct SHADER { a: u32 }
struct Group0 { a: u32 }
struct Plain { a: u32 }
struct wgpu_31 { a: u32, huge: array<f32, 100000> }
struct u8 { a: Overrides, b: point_light, c: PointLight, d: self_, e: Clone, f: SHADER, g: Group0, h: Plain }

/// Never read.
@group(0) @binding(9) var<storage> unused: wgpu_31;
@group(0) @binding(0) var<uniform> dyn: Option;
@group(0) @binding(1) var<storage> Pass: u8;
@group(0) @binding(2) var<storage, read_write> results: array<f32, 6>;

/// How many lights there may be.
const maxLights: u32 = 8;
const PI: f32 = 3.14159265;
const LOWEST = i32(-2147483648);
const SAME: u32 = maxLights;
const NOTHING = f32();

/// Scales everything.
override gain: f32 = 2;
@id(7) override bias: i32;
override box: bool = false;
override stepCount: u32 = 3;

@compute @workgroup_size(1)
fn mainPass() {
    results = array(gain, f32(bias), f32(box), f32(stepCount), dyn.in, f32(Pass.a.a));
}
