//! What store accessors write, against the oracle.

use vertex_pull::{Attribute, BitField, Format, Layout, Options, StepMode, compile};

use crate::machine::Machine;
use crate::oracle::{Channel, Class, Scalar, Spec, Type};

/// Numbers inside, on the ends of and beyond every format's range, and ties.
const NUMBERS: [f64; 23] = [
    0.0, 1.0, -1.0, 0.3, -0.7, 0.999, 2.5, 3.5, -2.5, 127.0, 128.0, -128.0, -129.0, 300.0,
    32_768.0, -32_769.0, 65_519.0, 7e4, -3e9, 5e9, 1e-6, -3e-8, 1e-40,
];

/// The nearest value that `scalar` has: its bits as the machine takes them, and its number.
fn nearest(scalar: Scalar, number: f64) -> (u32, f64) {
    let float = match scalar {
        Scalar::U32 => return (number as u32, f64::from(number as u32)),
        Scalar::I32 => return (number as i32 as u32, f64::from(number as i32)),
        Scalar::F32 => number as f32,
        Scalar::F16 => half::f16::from_f64(number.clamp(-65_504.0, 65_504.0)).to_f32(),
    };
    (float.to_bits(), float.into())
}

fn holds(channel: Channel, code: u64, number: f64) -> bool {
    let rank = channel.rank(code) as f64;
    let ideal = channel.ideal_rank(number);
    match channel.class {
        Class::Float if channel.bits == 64 => code == number.to_bits(),
        // The scaling is done in `f32`, so near a tie either neighbour is right.
        Class::Unorm | Class::Snorm => (rank - ideal).abs() < 0.51,
        _ => rank as i64 == ideal.round_ties_even() as i64,
    }
}

/// Stores into element 1 of three, with a member for each byte of a word that a value may start at.
fn assert_stores(format: Format, ty: Type) {
    let spec = Spec::of(format);
    let step = spec.size().next_multiple_of(4) + 1;
    let attributes = [0, 1, 2, 3].map(|at| Attribute::new(at, format, at * step));
    let members = [0, 1, 2, 3].map(|at| format!("@location({at}) m{at}: {ty}"));
    let wgsl = format!(
        "enable f16; struct V {{ {} }} fn put(i: u32, v: V) {{}}
        @compute @workgroup_size(1) fn cs() {{ put(0u, V()); }}",
        members.join(", ")
    );
    let options = Options::new().store("put", Layout::new(4 * step, StepMode::Vertex, &attributes));
    let mut machine = Machine::new(compile(&wgsl, &[], &options).unwrap());

    let stride = 4 * step as usize;
    for round in 0..NUMBERS.len() {
        let pick = |turn| nearest(ty.scalar, NUMBERS[(round + 5 * turn) % NUMBERS.len()]);
        let (bits, numbers): (Vec<_>, Vec<_>) = (0..ty.width).map(pick).unzip();
        let before = vec![[0x00, 0xFF, 0xA5][round % 3]; 3 * stride];
        machine.bind(0, &before);
        machine.call("put", 1, &bits.repeat(4));

        let mut after = machine.bytes(0);
        for attribute in attributes {
            let at = stride + attribute.offset() as usize;
            for (channel, number) in spec.stored(&numbers) {
                let code = channel.get(&after[at..]);
                assert!(
                    holds(channel, code, number),
                    "{numbers:?} as {format} at {at}: {code:#x}"
                );
                channel.set(&mut after[at..], channel.get(&before[at..]));
            }
        }
        assert_eq!(after, before, "storing {ty} as {format} changed other bits");
    }
}

#[test]
fn sweep_every_format_is_rounded_and_clamped_and_keeps_its_neighbours() {
    for &format in Format::ALL {
        let spec = Spec::of(format);
        let scalars = spec.scalars();
        let whole = spec.components();
        let fewer = if spec.octahedral { 3 } else { whole.max(2) - 1 };
        assert_stores(format, scalars[0].x(whole));
        assert_stores(
            format,
            scalars[scalars.len() - 1].x(if whole == 2 && scalars.len() == 1 {
                4
            } else {
                fewer
            }),
        );
    }
}

#[test]
fn a_number_past_the_widest_range_gets_its_highest_code() {
    let wgsl = "fn put(i: u32, v: f32) {} @compute @workgroup_size(1) fn cs() { put(0u, 9.0); }";
    let attributes = [Attribute::packed(0, BitField::range(&[24], 0.0..1.0), 0)];
    let options = Options::new().store("put", Layout::new(4, StepMode::Vertex, &attributes));
    let mut machine = Machine::new(compile(wgsl, &[], &options).unwrap());
    machine.bind(0, &[0; 4]);
    machine.run("cs", 0, 0);
    assert_eq!(machine.bytes(0), 0xFF_FFFF_u32.to_le_bytes());
}

#[test]
fn the_zero_vector_is_the_middle_of_the_octahedron() {
    let wgsl =
        "fn put(i: u32, v: vec4f) {} @compute @workgroup_size(1) fn cs() { put(0u, vec4f()); }";
    let options = Options::new().store("put", Layout::single(Format::Oct16));
    let mut machine = Machine::new(compile(wgsl, &[], &options).unwrap());
    machine.bind(0, &[0xFF; 4]);
    machine.run("cs", 0, 0);
    assert_eq!(machine.bytes(0), [0; 4]);
}
