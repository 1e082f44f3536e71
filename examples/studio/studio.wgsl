// A camera on the z axis that frames the unit ball, and its lights.

const EYE = vec3(0.0, 0.0, 4.0);

fn project(position: vec3f) -> vec4f {
    let distance = EYE.z - position.z;
    return vec4(position.xy * vec2(0.75, 1.0) * 3.8, (distance - 2.0) * 1.5, distance);
}

fn shade(position: vec3f, normal: vec3f, albedo: vec3f) -> vec4f {
    let sun = normalize(vec3(-0.5, 0.7, 0.6));
    let halfway = normalize(sun + normalize(EYE - position));
    let sky = vec3(0.14, 0.17, 0.26) * (0.8 + 0.2 * normal.y);
    let diffuse = vec3(1.0, 0.93, 0.82) * max(dot(normal, sun), 0.0);
    let gloss = 0.2 * pow(max(dot(normal, halfway), 0.0), 32.0);
    return vec4(albedo * (sky + diffuse) + gloss, 1.0);
}

// Turns a vector about the x axis, so that the camera looks down on it.
fn tilt(v: vec3f, angle: f32) -> vec3f {
    return vec3(v.x, v.y * cos(angle) - v.z * sin(angle), v.y * sin(angle) + v.z * cos(angle));
}
