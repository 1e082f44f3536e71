//! A shader that a build script has composed from WESL imports. See build.rs.
//!
//! ```text
//! cargo run --manifest-path examples/wesl/Cargo.toml
//! ```

use vertex_pull::VertexLayout;
use vertex_pull::packed::Unorm8x4;

#[repr(C)]
#[derive(VertexLayout)]
struct Vertex {
    position: [f32; 3],
    color: Unorm8x4,
}

// `Vertex` is looked up here, and checked against the shader as this crate compiles.
include!(concat!(env!("OUT_DIR"), "/mesh.rs"));

fn main() {
    println!("{}", mesh::SHADER.source());
    for entry in mesh::SHADER.entries() {
        let (group, binding) = (entry.group(), entry.binding());
        println!("group {group}, binding {binding}: {}", entry.name());
    }
    let camera = mesh::Camera {
        eye: [0.0, 1.0, 5.0],
        ..Default::default()
    };
    println!("the camera takes {} bytes", camera.as_bytes().len());
    println!("{:?}", mesh::Instance::new([1.0, 0.0, 0.0]));
}
