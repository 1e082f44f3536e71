// Bump mapping: the uv picks the colour and the slope, which the tangent and the normal orient.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
}

@vertex
fn vs(v: Vertex) -> Fragment {
    let position = tilt(v.position, -0.6);
    let tangent = vec4(tilt(v.tangent.xyz, -0.6), v.tangent.w);
    return Fragment(project(position), position, tilt(v.normal, -0.6), tangent, v.uv);
}

@fragment
fn fs(f: Fragment) -> @location(0) vec4f {
    let normal = normalize(f.normal);
    let tangent = normalize(f.tangent.xyz - normal * dot(normal, f.tangent.xyz));
    let bitangent = cross(normal, tangent) * f.tangent.w;

    let phase = f.uv * vec2(18.0, 8.0) * radians(360.0);
    let height = sin(phase.x) * sin(phase.y);
    let slope = 0.5 * cos(phase) * sin(phase.yx);
    let bumped = normalize(normal - slope.x * tangent - slope.y * bitangent);
    let albedo = mix(vec3(0.06, 0.3, 0.36), vec3(0.85, 0.42, 0.14), smoothstep(-0.3, 0.7, height));
    return shade(f.position, bumped, albedo);
}
