// An ordinary instanced shader. Nothing in it knows of pools, layouts or clusters.

struct Viewpoint {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    shadow_from_world: mat4x4f,
    eye: vec3f,
    /// The distance at which the haze hides everything.
    reach: f32,
    /// Towards the sun.
    sun: vec3f,
}

@group(0) @binding(0) var<uniform> view: Viewpoint;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) color: vec3f,
}

struct Tree {
    @location(2) root: vec3f,
    @location(3) size: f32,
    @location(4) tint: vec3f,
    @location(5) turn: f32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec3f,
    @location(1) position: vec3f,
}

fn surface(position: vec3f, color: vec3f) -> Surface {
    // Colours are stored as their square roots, which suits 8 bits.
    return Surface(view.clip_from_world * vec4(position, 1), color * color, position);
}

@vertex
fn vs_ground(v: Vertex) -> Surface {
    return surface(v.position, v.color);
}

@vertex
fn vs_tree(v: Vertex, tree: Tree) -> Surface {
    let x = vec3(cos(tree.turn), 0, sin(tree.turn));
    let turned = mat3x3(x, vec3(0, 1, 0), vec3(-x.z, 0, x.x)) * v.position;
    return surface(tree.root + tree.size * turned, v.color * tree.tint);
}

fn sky(ray: vec3f) -> vec3f {
    let glow = pow(0.5 + 0.5 * dot(ray, view.sun), 4.0);
    let horizon = mix(vec3(0.6, 0.82, 1.1), vec3(2.6, 1.5, 0.6), glow);
    return mix(vec3(0.03, 0.22, 0.8), horizon, exp(-6.0 * max(ray.y, 0.0)));
}

fn develop(light: vec3f) -> vec4f {
    return vec4(sqrt(1.0 - exp(-1.4 * light)), 1);
}

@fragment
fn fs(s: Surface) -> @location(0) vec4f {
    let ray = normalize(s.position - view.eye);
    let face = normalize(cross(dpdx(s.position), dpdy(s.position)));
    let normal = faceForward(face, face, ray);

    // Looking from a little above the surface keeps it from shadowing itself.
    let seen = view.shadow_from_world * vec4(s.position + 0.35 * normal, 1);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, seen.xy * vec2(0.5, -0.5) + 0.5, seen.z);
    let sunlight = vec3(2.6, 1.9, 1.15) * lit * max(dot(normal, view.sun), 0.0);
    let skylight = vec3(0.3, 0.42, 0.62) * (0.7 + 0.3 * normal.y);
    var light = s.color * (sunlight + skylight);

    // The river is the ground at height 0, and mirrors the sky.
    let mirrored = 0.04 + 0.7 * pow(1.0 - abs(ray.y), 7.0);
    let is_water = (1.0 - smoothstep(0.0, 0.05, s.position.y)) * smoothstep(0.9, 1.0, normal.y);
    light += is_water * mirrored * sky(reflect(ray, vec3(0, 1, 0)));

    let far = distance(s.position, view.eye) / view.reach;
    let haze = mix(0.16 * far * far, 1.0, pow(smoothstep(0.7, 1.0, far), 2.0));
    return develop(mix(light, sky(ray), haze));
}

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// One triangle that covers the picture.
@vertex
fn vs_sky(@builtin(vertex_index) i: u32) -> Ray {
    let clip = vec4(vec2f(vec2(i & 1, i >> 1)) * 4.0 - 1.0, 0.99999, 1);
    let far = view.world_from_clip * clip;
    return Ray(clip, far.xyz / far.w - view.eye);
}

@fragment
fn fs_sky(ray: Ray) -> @location(0) vec4f {
    let direction = normalize(ray.direction);
    // Every ray that points further down must meet the ground. A crack there stays transparent.
    if direction.y * view.reach < -view.eye.y {
        discard;
    }
    return develop(sky(direction));
}
