use vertex_pull::wgpu_31::{Indices, Program};

fn record(program: &Program, queue: &wgpu::Queue) {
    _ = Indices::new(program, queue, &[0, 1, 2]);
}

fn main() {}
