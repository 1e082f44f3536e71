//! What serves a renderer that makes its own layouts and bind groups.

use std::num::NonZeroU64;

use gpu_tests::probe;
use vertex_pull::{Fetch, Layout, VertexLayout};

use crate::glue::{ErrorKind, buffer_layout, layout_entries};
use crate::groups::bind_group;
use crate::rig::*;

#[test]
fn layout_entries_are_the_shaders_own_and_the_added_ones() {
    use wgpu::BufferBindingType::{Storage, Uniform};

    let source = wgsl(&uniform("camera", 1, 2), "camera.x, 0u");
    let options = options(Fetch::Storage).group(1).first_index(true);
    let shader = compiled(&source, &BOTH, &options);
    let pulled = Storage { read_only: true };
    let expected = [
        (2, Uniform, 16),
        (3, pulled, 4),
        (4, pulled, 4),
        (5, Uniform, 16),
    ];
    let expected = expected.map(|(binding, ty, size)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX,
        ty: wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: binding == 5,
            min_binding_size: NonZeroU64::new(size),
        },
        count: None,
    });
    assert_eq!(layout_entries(&shader.shader(), 1), expected);
    assert_eq!(layout_entries(&shader.shader(), 0), []);
}

#[test]
fn bind_group_entries_go_into_the_callers_own_bind_group() {
    let gpu = limited(|_| {});
    let source = wgsl(&uniform("camera", 0, 0), "camera.x, 0u");
    let make = |options| program(&gpu, &source, &BOTH, &options);
    let program = make(options(Fetch::Storage).group(0));
    let [v, i, camera] = [1000, 2000, 7].map(|first| buffer(&gpu, first, 128));
    let mut entries = program
        .bind_group_entries(&[v.slice(256..), i.slice(..)])
        .unwrap();
    entries.push(entry(0, &camera));
    let group = bind_group(&gpu, program.bind_group_layout(0).unwrap(), &entries);
    let vertex = wgpu::VertexState {
        buffers: &[],
        ..program.vertex_state()
    };
    let pipeline = probe::pipeline(&gpu, Some(program.pipeline_layout()), vertex, Some("fs"));
    let seen = probe::capture(&gpu, [1, 1], |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..4, 0..3);
    });
    assert_eq!(seen, [[1070, 2002, 7, 0]]);

    let slices = [v.slice(4..), i.slice(..)];
    let result = program.bind_group_entries(&slices);
    refused(result, ErrorKind::Buffer, &["multiple of 256"]);
    let result = make(options(Fetch::Storage).base_offsets(true)).bind_group_entries(&slices);
    refused(result, ErrorKind::Buffer, &["byte 4", "`Program::bind`"]);
    assert!(
        make(options(Fetch::Native))
            .bind_group_entries(&slices)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn buffer_layout_is_a_constant_even_of_a_generic() {
    #[repr(C)]
    #[derive(VertexLayout)]
    #[vertex(step = instance, location = 3)]
    struct Sprite {
        corner: [f32; 2],
        #[vertex(format = Unorm8x4)]
        color: u32,
    }

    const fn of<T: VertexLayout>() -> wgpu::VertexBufferLayout<'static> {
        buffer_layout!(T::LAYOUT)
    }

    const SPRITE: wgpu::VertexBufferLayout = buffer_layout!(Sprite::LAYOUT);
    let by_hand = wgpu::VertexBufferLayout {
        array_stride: 12,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![3 => Float32x2, 4 => Unorm8x4],
    };
    assert_eq!(SPRITE, by_hand);
    assert_eq!(of::<Sprite>(), by_hand);
    assert_eq!(buffer_layout!(Layout::EMPTY).attributes, []);
}
