//! Resources and types that not every device has, and so are checked without one.

use vertex_pull::bytemuck;

vertex_pull::pull_shader!(mod rare = source = "
    enable wgpu_binding_array, wgpu_ray_query, wgpu_f64, f16;

    struct Wide { a: u32, b: f64, c: vec3<i64>, d: atomic<u64>, e: mat2x3<f64> }
    struct Pushed { a: f32, b: vec2f }
    struct Element { a: u32 }

    var<immediate> pushed: Pushed;
    @group(0) @binding(0) var<storage, read_write> wide: Wide;
    @group(0) @binding(1) var video: texture_external;
    @group(0) @binding(2) var world: acceleration_structure;
    @group(0) @binding(3) var canvas: texture_storage_2d<rgba8unorm, write>;
    @group(1) @binding(0) var<storage> elements: binding_array<Element, 2>;
    @group(1) @binding(4) var samplers: binding_array<sampler, 2>;

    override half: f16 = 1;
    override double: f64 = 2;
", visibility(wide = compute, video = compute, world = compute, canvas = compute),
    visibility(elements = compute, samplers = compute));

#[test]
fn wide_numbers_and_immediates_have_wgsls_offsets() {
    use rare::{Pushed, Wide};

    let wide = Wide {
        a: 1,
        b: f64::from_bits(2),
        c: [3, 4, 5],
        d: 6,
        e: [[7, 8, 9], [10, 11, 12]].map(|column| column.map(f64::from_bits)),
    };
    let expected = [1_u64, 2, 0, 0, 3, 4, 5, 6, 7, 8, 9, 0, 10, 11, 12, 0];
    assert_eq!(wide.to_bytes(), bytemuck::bytes_of(&expected));
    let pushed = Pushed {
        a: 1.0,
        b: [2.0, 3.0],
    };
    assert_eq!(
        pushed.to_bytes(),
        bytemuck::bytes_of(&[1.0_f32, 0.0, 2.0, 3.0])
    );
}

#[test]
fn overrides_that_are_left_alone_are_left_out() {
    assert_eq!(rare::Overrides::default().constants(), []);
    let half = Some(0.5_f32);
    let double = Some(0.1_f64);
    assert_eq!(
        rare::Overrides { half, double }.constants(),
        [("half", 0.5), ("double", 0.1)]
    );
}

#[test]
fn binding_arrays_are_slices() {
    use wgpu::BindingResource::{BufferArray, SamplerArray};

    let elements = &[];
    let samplers = &[];
    let [first, second] = rare::wgpu_31::Group1 { elements, samplers }.entries();
    assert!(matches!(
        (first.binding, first.resource),
        (0, BufferArray(_))
    ));
    assert!(matches!(
        (second.binding, second.resource),
        (4, SamplerArray(_))
    ));
}
