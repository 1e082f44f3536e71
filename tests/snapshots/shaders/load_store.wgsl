struct Joint { turn: mat2x2f, parent: u32 }
struct Particle { position: vec3f, normal: vec3f, color: vec3f }

fn load_joint(i: u32) -> Joint { return Joint(); }
fn load_particle(i: u32) -> Particle {
    return Particle();
}
fn store_particle(i: u32, particle: Particle) {}

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    var particle = load_particle(id.x);
    particle.position.x += load_joint(id.y).turn[1].x;
    store_particle(id.x, particle);
}

@compute @workgroup_size(1) fn idle() {}
