import package::camera::camera;

fn fogged(color: vec3f, position: vec3f) -> vec3f {
    return mix(vec3f(0.6), color, exp(-0.1 * distance(position, camera.eye)));
}
