//! Groups and stages that come from more than one place.

use gpu_tests::Gpu;
use modules_tests::built::{lit, paint, shadow, tiles};
use vertex_pull::wgpu_31::{ErrorKind, Program, Uniform};
use vertex_pull::{Padded, bytemuck::cast_slice};
use wgpu::BufferUsages;

/// Group 0 holds the shader's own uniform, two pulled buffers of written structs, and the
/// parameters. The fragment stage and its group are another module's.
#[test]
fn pulled_buffers_join_a_group_and_the_fragment_stage_is_borrowed() {
    let gpu = Gpu::vulkan();
    let builder = Program::builder(&gpu.device, &tiles::SHADER);
    let program = builder.fragment(&paint::SHADER).build().unwrap();

    let corners = [
        [0.0, -1.0],
        [1.0, -1.0],
        [0.0, 1.0],
        [0.0, 1.0],
        [1.0, -1.0],
        [1.0, 1.0],
    ];
    let corners = corners.map(|position| Padded::from(tiles::Corner { position }));
    let tile = |level, color, left| Padded::from(tiles::Tile { level, color, left });
    let instances = [
        Padded::default(),
        tile(1, [1.0, 0.0, 0.0], -1.0),
        tile(3, [0.0, 1.0, 1.0], 0.0),
    ];
    let corners = gpu.buffer(cast_slice(&corners), BufferUsages::STORAGE);
    let instances = gpu.buffer(cast_slice(&instances), BufferUsages::STORAGE);
    let [width, alpha] = &[1.0, 0.4].map(|x| Uniform::new(&gpu.device, &x).unwrap());

    let mesh = (tiles::wgpu_31::Group0 { width }.bindings(&program).unwrap())
        .buffers([corners.slice(..), instances.slice(..)])
        .build()
        .unwrap();
    let paint = paint::wgpu_31::Group1 { alpha }
        .create(&gpu.device)
        .unwrap();

    let format = wgpu::TextureFormat::Rgba8Unorm;
    let pipeline = program
        .pipeline(&gpu.queue)
        .targets([format])
        .build()
        .unwrap();
    let pixels = gpu.render(format, [2, 1], wgpu::Color::BLACK, |pass| {
        pipeline.begin(pass, &paint).draw(&mesh, .., 1..).unwrap();
    });
    assert_eq!(pixels, [51, 0, 0, 102, 0, 153, 153, 102]);
}

#[test]
fn a_group_that_cannot_serve_a_shader_is_refused_by_name() {
    let cases = [
        (
            shadow::wgpu_31::Group0::layout_entries(),
            "must be visible to the fragment stage",
        ),
        (
            tiles::wgpu_31::Group0::layout_entries(),
            "of 4 and needs at least 144",
        ),
    ];
    for (entries, cause) in cases {
        let builder = Program::builder(&Gpu::vulkan().device, &lit::SHADER);
        let error = builder.group(0, &entries).build().unwrap_err();
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Layout);
        assert!(
            message.contains("`camera` at binding 0") && message.contains(cause),
            "{message}"
        );
    }
}
