//! The structs of `tests/ui/errors/inputs`, each changed as its `help:` line says, read the values
//! that their authors meant.

use bytemuck::{Pod, Zeroable};
use gpu_tests::{Gpu, probe};
use vertex_pull::wgpu_31::Program;
use vertex_pull::{Fetch, Layout, Options, VertexLayout, compile};

/// What the second vertex of the third instance reports as `bits`, natively and pulled alike.
#[track_caller]
fn seen(inputs: &str, bits: &str, buffers: &[(Layout<'_>, &[u8])]) -> [u32; 4] {
    let wgsl = format!(
        "struct Seen {{ @builtin(position) at: vec4f, @location(0) @interpolate(flat) bits: vec4u }}
        @vertex fn vs({inputs}) -> Seen {{ return Seen(vec4f(0, 0, 0, 1), vec4u({bits})); }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4u {{ return seen.bits; }}"
    );
    let gpu = Gpu::vulkan();
    let layouts: Vec<_> = buffers.iter().map(|(layout, _)| *layout).collect();
    let [native, pulled] = [Fetch::Native, Fetch::Storage].map(|fetch| {
        let compiled = compile(&wgsl, &layouts, &Options::new().fetch(fetch)).unwrap();
        let program = Program::new(&gpu.device, &compiled.shader()).unwrap();
        let upload = |(_, bytes): &(_, &[u8])| gpu.buffer(bytes, program.buffer_usages());
        let buffers: Vec<_> = buffers.iter().map(upload).collect();
        let slices: Vec<_> = buffers.iter().map(|it| it.slice(..)).collect();
        let bindings = program.bind(&slices).unwrap();
        let layout = Some(program.pipeline_layout());
        let pipeline = probe::pipeline(gpu, layout, program.vertex_state(), Some("fs"));
        probe::capture(gpu, [1, 1], |pass| {
            pass.set_pipeline(&pipeline);
            bindings.set(pass).unwrap();
            pass.draw(0..2, 0..3);
        })[0]
    });
    assert_eq!(native, pulled);
    pulled
}

fn buffer<T: VertexLayout + Pod>(elements: &[T]) -> (Layout<'static>, &[u8]) {
    (T::LAYOUT, bytemuck::cast_slice(elements))
}

#[test]
fn a_named_format_reads_two_halves_as_one_word_or_fills_the_rest() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    struct Vertex {
        #[vertex(format = Uint32)]
        size: [u16; 2],
        #[vertex(format = Float32x2)]
        normal: [f32; 2],
    }
    let vertex = Vertex {
        size: [0x1234, 0x5678],
        normal: [7.0, 8.0],
    };
    let inputs = "@location(0) size: u32, @location(1) normal: vec3f";
    let seen = seen(inputs, "size, vec3u(normal)", &[buffer(&[vertex; 2])]);
    assert_eq!(seen, [0x5678_1234, 7, 8, 0]);
}

#[test]
fn a_column_feeds_an_input_of_its_own_width() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    struct Vertex {
        axes: [[f32; 3]; 2],
    }
    let axes = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]];
    let inputs = "@location(0) x: vec3<f32>, @location(1) y: vec3f";
    let seen = seen(inputs, "vec4(x, y.z)", &[buffer(&[Vertex { axes }; 2])]);
    assert_eq!(seen, [1, 2, 3, 6]);
}

#[test]
fn skipped_padding_leaves_its_location_to_the_next_field() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    struct Vertex {
        position: [f32; 3],
        #[vertex(skip)]
        _pad: f32,
        color: [f32; 4],
    }
    let vertex = Vertex {
        color: [1.0, 2.0, 3.0, 4.0],
        ..Vertex::zeroed()
    };
    let inputs = "@location(0) position: vec3f, @location(1) tint: vec4f";
    assert_eq!(seen(inputs, "tint", &[buffer(&[vertex; 2])]), [1, 2, 3, 4]);
}

#[test]
fn fields_in_the_order_of_the_inputs_feed_their_namesakes() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    struct Vertex {
        base_uv: [f32; 2],
        light_uv: [f32; 2],
    }
    let vertex = Vertex {
        base_uv: [1.0, 2.0],
        light_uv: [3.0, 4.0],
    };
    let inputs = "@location(0) baseUv: vec2f, @location(1) lightUv: vec2f";
    let seen = seen(inputs, "vec4(baseUv, lightUv)", &[buffer(&[vertex; 2])]);
    assert_eq!(seen, [1, 2, 3, 4]);
}

#[test]
fn a_stated_step_picks_the_element() {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    #[vertex(step = instance)]
    struct GlyphInstance(u32);

    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
    #[vertex(location = 1)]
    #[vertex(step = vertex)]
    struct Corner(u32);

    let glyphs = [10, 11, 12].map(GlyphInstance);
    let corners = [20, 21, 22].map(Corner);
    let inputs = "@location(0) glyph: u32, @location(1) corner: u32";
    let buffers = [buffer(&glyphs), buffer(&corners)];
    assert_eq!(
        seen(inputs, "glyph, corner, 0, 0", &buffers),
        [12, 21, 0, 0]
    );
}
