//! Random packed structs against an oracle: their bytes, their loads and their stores.
//!
//! The build script writes the structs that derive `Pack`. Further plans become layouts by hand, so
//! that `VERTEX_PULL_CASES` can run any number of them.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "each number is one that its type holds"
)]

mod device;
mod exact;
mod frames;
mod grid;
mod oracle;
mod plan;
mod pools;

use std::array;

use gpu_tests::oracle::Scalar;
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Attribute, BitField, Fetch, Layout, Pack, Packed, StepMode, VertexLayout};

use super::{cases, setting};
use crate::noise::Noise;
use oracle::{Placed, Rounder};
use plan::{Kind, Plan};

/// How many elements each case has.
const ELEMENTS: u32 = 48;

/// The numbers of each field.
type Values = Vec<Vec<f64>>;

/// A struct that derives `Pack`.
struct Derived {
    /// Of its plan.
    seed: u64,
    layout: Layout<'static>,
    pack: fn(&Values) -> Vec<u8>,
    unpack: fn(&[u8]) -> Values,
}

trait FromNumber {
    fn from_number(number: f64) -> Self;
}

macro_rules! from_number {
    ($($type:ty)*) => {$(
        impl FromNumber for $type {
            fn from_number(number: f64) -> Self {
                number as Self
            }
        }
    )*};
}
from_number!(u8 i8 u16 i16 u32 i32 f32 f64);

impl FromNumber for bool {
    fn from_number(number: f64) -> Self {
        number != 0.0
    }
}

fn field<T: FromNumber, const N: usize>(numbers: Option<&Vec<f64>>) -> [T; N] {
    array::from_fn(|at| T::from_number(numbers.unwrap()[at]))
}

macro_rules! derived {
    ($seed:literal, $(#[$outer:meta])* { $($(#[$options:meta])* $name:ident: $type:ty,)* }) => {{
        #[derive(Pack)]
        $(#[$outer])*
        struct Random { $($(#[$options])* $name: $type),* }

        Derived {
            seed: $seed,
            layout: Packed::<Random>::LAYOUT,
            pack: |values| {
                let mut values = values.iter();
                let value = Random { $($name: field(values.next())),* };
                bytemuck::bytes_of(&Packed::clamped(value)).to_vec()
            },
            unpack: |bytes| {
                let value = bytemuck::from_bytes::<Packed<Random>>(bytes).unpack();
                vec![$(value.$name.map(f64::from).to_vec()),*]
            },
        }
    }};
}

#[allow(clippy::unreadable_literal, reason = "the ranges are random")]
static DERIVED: &[Derived] = &include!(concat!(env!("OUT_DIR"), "/structs.rs"));

fn by_hand(fields: &[Placed<'_>]) -> Vec<Attribute> {
    let attribute = |(location, placed): (u32, &Placed<'_>)| {
        let bits = match placed.field.kind {
            Kind::Integers(ref widths) if placed.scalar() == Scalar::I32 => {
                BitField::signed(widths)
            }
            Kind::Integers(ref widths) => BitField::unsigned(widths),
            Kind::Range {
                ref widths,
                ends: [start, end],
                inclusive: true,
            } => BitField::range_inclusive(widths, start..=end),
            Kind::Range {
                ref widths,
                ends: [start, end],
                ..
            } => BitField::range(widths, start..end),
            Kind::Format { name, .. } => BitField::format(oracle::format_named(name)),
            Kind::Normal => BitField::FRAME32_NORMAL,
            Kind::Tangent => BitField::FRAME32_TANGENT,
        };
        Attribute::packed(location, bits, placed.first_bit)
    };
    (0..).zip(fields).map(attribute).collect()
}

/// `value` as a shader holds it.
fn bits(field: &Placed<'_>, value: &[f64]) -> [u32; 4] {
    array::from_fn(|at| match (value.get(at), field.scalar()) {
        (Some(&number), Scalar::F32) => (number as f32).to_bits(),
        (Some(&number), _) => number as i64 as u32,
        (None, _) => 0,
    })
}

fn only_fields_differ(fields: &[Placed<'_>], before: &[u8], after: &[u8]) -> Result<(), String> {
    let mut restored = after.to_vec();
    for channel in fields.iter().flat_map(|field| field.spec().channels) {
        channel.set(&mut restored, oracle::code(channel, before));
    }
    (restored == before)
        .then_some(())
        .ok_or_else(|| format!("unused bits changed from {before:x?} to {after:x?}"))
}

#[test]
fn derived_structs_have_the_documented_bytes() {
    assert!(!DERIVED.is_empty());
    for derived in DERIVED {
        let plan = Plan::random(derived.seed);
        let (fields, stride) = oracle::place(&plan);
        let attributes = by_hand(&fields);
        assert_eq!(
            derived.layout,
            Layout::new(stride as u32, StepMode::Vertex, &attributes),
            "{plan:?}"
        );

        let noise = &mut Noise(derived.seed ^ setting("VERTEX_PULL_SEED", 0_u64));
        for _ in 0..cases(100) {
            let values: Values = fields.iter().map(|field| field.any_value(noise)).collect();
            let bytes = (derived.pack)(&values);
            only_fields_differ(&fields, &vec![0; stride], &bytes).unwrap();

            let mut encoded = vec![0; stride];
            let back = (derived.unpack)(&bytes);
            for (((field, attribute), value), back) in
                fields.iter().zip(&attributes).zip(&values).zip(back)
            {
                assert!(
                    field.holds(&bytes, value, Rounder::Cpu),
                    "{value:?} into {field:?} gave {bytes:x?}"
                );
                let expected = field.read(&bytes, back.len());
                let is_right = expected
                    .iter()
                    .zip(bits(field, &back))
                    .all(|(it, bits)| it.admits(bits));
                assert!(is_right, "{field:?} unpacked to {back:?}, not {expected:?}");
                attribute.encode(
                    array::from_fn(|at| value.get(at).copied().unwrap_or(0.0)),
                    &mut encoded,
                );
            }
            assert_eq!(encoded, bytes, "{plan:?}");
        }
    }
}

/// Runs every `every`th derived struct, and then layouts by hand.
fn loads_and_stores(gpu: &Gpu, every: usize, default: u32) {
    let run = |seed: u64, derived: Option<Layout<'_>>| {
        let plan = Plan::random(seed);
        let (fields, stride) = oracle::place(&plan);
        let attributes = by_hand(&fields);
        let layout = derived.unwrap_or(Layout::new(stride as u32, StepMode::Vertex, &attributes));
        let noise = &mut Noise(seed);
        let outcome = if gpu.driver == Driver::Gles30 {
            device::load(gpu, Fetch::Texture, layout, &fields, noise)
        } else {
            let fetch = noise.pick(&[Fetch::Storage, Fetch::Storage, Fetch::Texture]);
            device::load(gpu, fetch, layout, &fields, noise)
                .and_then(|()| device::store(gpu, layout, &fields, noise))
        };
        outcome.unwrap_or_else(|fault| panic!("plan {seed} on {:?}: {fault}", gpu.driver));
    };
    for derived in DERIVED.iter().step_by(every) {
        run(derived.seed, Some(derived.layout));
    }
    let mut seeds = Noise(
        setting("VERTEX_PULL_SEED", 0_u64)
            .wrapping_mul(3)
            .wrapping_add(gpu.driver as u64),
    );
    for _ in 0..cases(default) {
        run(seeds.bits(), None);
    }
}

#[test]
fn packed_structs_on_vulkan() {
    Driver::Vulkan.run(|gpu| loads_and_stores(gpu, 1, 20));
}

#[test]
fn packed_structs_on_gl() {
    Driver::Gl.run(|gpu| loads_and_stores(gpu, 2, 10));
}

#[test]
fn packed_structs_on_gles() {
    Driver::Gles30.run(|gpu| loads_and_stores(gpu, 2, 10));
}
