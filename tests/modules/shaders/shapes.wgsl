enable f16;

struct Vectors { a: f32, b: vec3f, c: f32, d: vec2i, e: vec3u, f: vec4f, g: u32 }
struct Matrices { a: f32, b: mat3x3f, c: mat2x3f, d: mat3x2f, e: mat2x4f, f: f32 }
struct Spaced { a: f32, @align(64) b: f32, @size(148) c: vec2f, d: f32, @size(12) e: f32 }
struct Halves { a: f16, b: vec3h, c: f16, d: mat3x3h, e: f16, f: f32, g: array<vec3h, 2>, h: f16 }
struct Small { a: vec3f }
struct Arrays {
    a: f32,
    b: array<vec3f, 2>,
    c: array<array<vec3i, 2>, 2>,
    d: array<mat2x3f, 2>,
    e: array<f32, 3>,
    f: array<Small, 2>,
    g: f32,
}
struct Nested { a: f32, b: Small, c: f32, d: Spaced, e: f32 }
struct Counters { a: atomic<u32>, b: array<atomic<i32>, 2> }
struct Tailed { a: f32, points: array<vec3f> }
// The array starts inside a 4-byte word.
struct Tight { a: f32, b: f16, bytes: array<f16> }
// One element falls short of the least size that may be bound.
struct Short { a: vec4f, rest: array<f32> }
struct Found { values: array<f32> }

@group(0) @binding(0) var<uniform> vectors: Vectors;
@group(0) @binding(1) var<storage> matrices: Matrices;
@group(0) @binding(2) var<storage> halves: Halves;
@group(0) @binding(3) var<storage> arrays: Arrays;
@group(0) @binding(4) var<storage> nested: Nested;
@group(0) @binding(5) var<storage, read_write> counters: Counters;
@group(0) @binding(6) var<storage> tailed: Tailed;
@group(0) @binding(7) var<storage> tight: Tight;
@group(0) @binding(8) var<storage> short: Short;
@group(2) @binding(0) var<storage, read_write> found: Found;

var<private> count: u32;

fn one(v: f32) { found.values[count] = v; count++; }
fn two(v: vec2f) { one(v.x); one(v.y); }
fn three(v: vec3f) { two(v.xy); one(v.z); }
fn four(v: vec4f) { two(v.xy); two(v.zw); }

@compute @workgroup_size(1)
fn read_all() {
    let v = vectors;
    one(v.a); three(v.b); one(v.c); two(vec2f(v.d)); three(vec3f(v.e)); four(v.f); one(f32(v.g));

    let m = &matrices;
    one(m.a); three(m.b[0]); three(m.b[1]); three(m.b[2]); three(m.c[0]); three(m.c[1]);
    two(m.d[0]); two(m.d[1]); two(m.d[2]); four(m.e[0]); four(m.e[1]); one(m.f);

    let h = &halves;
    one(f32(h.a)); three(vec3f(h.b)); one(f32(h.c));
    three(vec3f(h.d[0])); three(vec3f(h.d[1])); three(vec3f(h.d[2]));
    one(f32(h.e)); one(h.f); three(vec3f(h.g[0])); three(vec3f(h.g[1])); one(f32(h.h));

    let a = &arrays;
    one(a.a); three(a.b[0]); three(a.b[1]);
    for (var i = 0; i < 4; i++) { three(vec3f(a.c[i / 2][i % 2])); }
    for (var i = 0; i < 4; i++) { three(a.d[i / 2][i % 2]); }
    one(a.e[0]); one(a.e[1]); one(a.e[2]); three(a.f[0].a); three(a.f[1].a); one(a.g);

    let n = &nested;
    one(n.a); three(n.b.a); one(n.c);
    one(n.d.a); one(n.d.b); two(n.d.c); one(n.d.d); one(n.d.e); one(n.e);

    one(f32(atomicLoad(&counters.a)));
    one(f32(atomicLoad(&counters.b[0]))); one(f32(atomicLoad(&counters.b[1])));

    one(tailed.a);
    for (var i = 0u; i < arrayLength(&tailed.points); i++) { three(tailed.points[i]); }
    one(tight.a); one(f32(tight.b));
    for (var i = 0u; i < arrayLength(&tight.bytes); i++) { one(f32(tight.bytes[i])); }
    four(short.a); one(short.rest[0]);
}
