//! Loads and stores of a packed layout on a device.

use std::fmt::Write;

use gpu_tests::oracle::Scalar;
use gpu_tests::{Gpu, probe};
use vertex_pull::reflect::Role;
use vertex_pull::{Fetch, Layout, Options, compile};
use wgpu::BufferUsages;

use super::oracle::{Placed, Rounder};
use super::{ELEMENTS, bits, only_fields_differ};
use crate::noise::Noise;
use crate::rig::{Bound, Rig};
use crate::scene::wgsl;

/// Draws a point for each field of each element of random bytes.
pub(super) fn load(
    gpu: &Gpu,
    fetch: Fetch,
    layout: Layout<'_>,
    fields: &[Placed<'_>],
    noise: &mut Noise,
) -> Result<(), String> {
    let count = u32::try_from(fields.len()).unwrap();
    // Only a layout by hand, whose attributes have no names, may feed inputs of any width.
    let is_by_hand = layout.attribute(0).name().is_none();
    let width = |it: &Placed<'_>| {
        if noise.below(3) == 0 && is_by_hand {
            1 + noise.below(4)
        } else {
            it.field.count
        }
    };
    let widths: Vec<usize> = fields.iter().map(width).collect();
    let mut inputs = String::new();
    let mut rows = String::new();
    for (at, (field, &width)) in fields.iter().zip(&widths).enumerate() {
        let ty = field.scalar().x(width);
        write!(inputs, "@location({at}) f{at}: {ty}, ").unwrap();
        write!(
            rows,
            "if row == {at} {{ bits = {}; }} ",
            wgsl::bits(ty, &format!("f{at}"))
        )
        .unwrap();
    }
    let source = format!(
        "struct Seen {{ @builtin(position) at: vec4f, @location(0) @interpolate(flat) bits: vec4u }}
        @vertex fn vs({inputs}@builtin(vertex_index) element: u32, @builtin(instance_index) row: u32) -> Seen {{
            var bits: vec4u;
            {rows}
            let at = vec2(f32(2 * row + 1) / {count} - 1, 1 - f32(2 * element + 1) / {ELEMENTS});
            return Seen(vec4(at, 0, 1), bits);
        }}
        @fragment fn fs(seen: Seen) -> @location(0) vec4u {{ return seen.bits; }}"
    );
    let compiled =
        compile(&source, &[layout], &Options::new().fetch(fetch)).map_err(|it| it.to_string())?;
    let shader = compiled.shader();

    // The first two elements hold the lowest and the highest codes.
    let stride = layout.stride() as usize;
    let mut bytes = noise.bytes(ELEMENTS as usize * stride);
    bytes[..stride].fill(0);
    bytes[stride..2 * stride].fill(0xFF);
    let rig = Rig::new(gpu, shader, shader.source(), |entry| {
        Some(match fetch {
            _ if entry.role() == Role::Parameters => {
                Bound::parameters(gpu, shader, &[()], |(), _| 0)
            }
            Fetch::Texture => Bound::texels(gpu, &bytes),
            _ => Bound::Buffer(gpu.buffer(&bytes, BufferUsages::STORAGE)),
        })
    });
    let pipeline = rig.points(&[]);
    let seen = probe::capture(gpu, [count, ELEMENTS], |pass| {
        pass.set_pipeline(&pipeline);
        rig.set(pass, 0, 0);
        pass.draw(0..ELEMENTS, 0..count);
    });
    for (element, seen) in bytes.chunks(stride).zip(seen.chunks(fields.len())) {
        for ((field, &width), seen) in fields.iter().zip(&widths).zip(seen) {
            let expected = field.read(element, width);
            if seen[0] == probe::UNSEEN
                || !expected.iter().zip(seen).all(|(it, &bits)| it.admits(bits))
            {
                return Err(format!(
                    "{field:?} of {element:x?} read {seen:x?}, not {expected:?}\n{}",
                    shader.source()
                ));
            }
        }
    }
    Ok(())
}

/// Stores random values over random bytes. The members are in any order.
pub(super) fn store(
    gpu: &Gpu,
    layout: Layout<'_>,
    fields: &[Placed<'_>],
    noise: &mut Noise,
) -> Result<(), String> {
    // Ranges with too many bits get no member, so their bits must stay.
    let storable = fields.iter().enumerate().filter(|(_, it)| it.is_storable());
    let (locations, fields): (Vec<usize>, Vec<Placed<'_>>) = storable.unzip();
    let fields = fields.as_slice();
    let count = fields.len();
    if count == 0 {
        return Ok(());
    }
    let mut members = String::new();
    let mut arguments = String::new();
    for at in noise.shuffled(count.try_into().unwrap()) {
        let field = fields[at as usize];
        let location = locations[at as usize];
        let scalar: Scalar = field.scalar();
        let swizzle = &"xyzw"[..field.field.count];
        write!(
            members,
            "@location({location}) f{location}: {}, ",
            scalar.x(swizzle.len())
        )
        .unwrap();
        write!(
            arguments,
            "bitcast<vec4<{scalar}>>(values[i * {count} + {at}]).{swizzle}, "
        )
        .unwrap();
    }
    let source = format!(
        "struct Element {{ {members} }}
        @group(0) @binding(0) var<storage> values: array<vec4u>;
        fn store(i: u32, element: Element) {{}}
        @compute @workgroup_size({ELEMENTS}) fn cs(@builtin(local_invocation_index) i: u32) {{
            store(i, Element({arguments}));
        }}"
    );
    // No two elements that are stored to may share a word.
    let stride = layout.stride().next_multiple_of(4);
    let options = Options::new().store("store", layout.with_stride(stride));
    let compiled = compile(&source, &[], &options).map_err(|it| it.to_string())?;
    let shader = compiled.shader();

    let all = || (0..ELEMENTS).flat_map(|_| fields);
    let values: Vec<_> = all().map(|field| field.any_value(noise)).collect();
    let words: Vec<_> = all()
        .zip(&values)
        .map(|(field, value)| bits(field, value))
        .collect();
    let before = noise.bytes((ELEMENTS * stride) as usize);
    let memory = gpu.buffer(&before, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let rig = Rig::new(gpu, shader, shader.source(), |entry| {
        Some(Bound::Buffer(match entry.role() {
            Role::Declared => gpu.buffer(bytemuck::cast_slice(&words), BufferUsages::STORAGE),
            _ => memory.clone(),
        }))
    });
    rig.dispatch(1);
    let after = gpu.read_buffer(&memory);

    let elements = before
        .chunks(stride as usize)
        .zip(after.chunks(stride as usize));
    for ((before, after), values) in elements.zip(values.chunks(count)) {
        for (field, value) in fields.iter().zip(values) {
            if !field.holds(after, value, Rounder::Device) {
                return Err(format!(
                    "{value:?} into {field:?} gave {after:x?}\n{}",
                    shader.source()
                ));
            }
        }
        only_fields_differ(fields, before, after)?;
    }
    Ok(())
}
