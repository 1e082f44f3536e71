//! Random structs, as data. The build script reads this file too, and spells them in Rust.

use fastrand::Rng;

#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) fields: Vec<Field>,
    pub(crate) stride: Option<u32>,
}

/// An array of `count` of the Rust type `scalar`.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) scalar: &'static str,
    pub(crate) count: usize,
    pub(crate) pad: u32,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Integers(Vec<u32>),
    Range {
        widths: Vec<u32>,
        ends: [f32; 2],
        inclusive: bool,
    },
    /// A plain field has no options, and gets the format from its type.
    Format {
        name: &'static str,
        bits: u32,
        #[allow(dead_code, reason = "only the build script reads it")]
        is_plain: bool,
    },
    /// Always comes right before a `Tangent`.
    Normal,
    Tangent,
}

const INTEGERS: [(&str, u32); 9] = [
    ("bool", 1),
    ("u8", 8),
    ("i8", 8),
    ("u16", 16),
    ("i16", 16),
    ("u32", 32),
    ("i32", 32),
    ("u32", 32),
    ("i32", 32),
];

/// A format's name and bits, its decoded type, and whether that type has the format by itself.
const FORMATS: [(&str, u32, &str, usize, bool); 16] = [
    ("Float32x3", 96, "f32", 3, true),
    ("Float64", 64, "f64", 1, true),
    ("Uint8x3", 24, "u8", 3, true),
    ("Sint16", 16, "i16", 1, true),
    ("Uint32x2", 64, "u32", 2, true),
    ("Float32", 32, "f32", 1, false),
    ("Float16x3", 48, "f32", 3, false),
    ("Unorm8x4Bgra", 32, "f32", 4, false),
    ("Snorm10_10_10_2", 32, "f32", 4, false),
    ("Unorm16x2", 32, "f32", 2, false),
    ("Sscaled8x2", 16, "f32", 2, false),
    ("Ufloat11_11_10", 32, "f32", 3, false),
    ("Oct8", 16, "f32", 3, false),
    ("Oct16", 32, "f32", 3, false),
    ("Sint8x2", 16, "i32", 2, false),
    ("Uint16", 16, "u32", 1, false),
];

impl Plan {
    pub(crate) fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut fields = Vec::new();
        for _ in 0..rng.u32(1..8) {
            let field = Field::random(rng);
            let is_frame = matches!(field.kind, Kind::Normal);
            fields.push(field);
            fields.extend(is_frame.then_some(Field {
                scalar: "f32",
                count: 4,
                pad: 0,
                kind: Kind::Tangent,
            }));
        }
        let bits: u32 = fields.iter().map(|field| field.pad + field.bits()).sum();
        let stride = (rng.u32(0..3) == 0).then(|| bits.div_ceil(8) + rng.u32(0..3));
        Self { fields, stride }
    }
}

impl Field {
    fn random(rng: &mut Rng) -> Self {
        let count = rng.u8(1..=4).into();
        let widths = |rng: &mut Rng, most: u32| -> Vec<u32> {
            let mut width = || {
                if rng.u8(0..4) == 0 {
                    [1, most][usize::from(rng.bool())]
                } else {
                    rng.u32(1..=most)
                }
            };
            let each: Vec<u32> = (0..count).map(|_| width()).collect();
            if rng.bool() {
                each
            } else {
                vec![each[0]; count]
            }
        };
        let (scalar, count, kind) = match rng.u8(0..10) {
            0..3 => {
                let (scalar, most) = rng.choice(INTEGERS).unwrap();
                (scalar, count, Kind::Integers(widths(rng, most)))
            }
            3..6 => {
                let size = rng.choice([1.0, 32.0, 0.001, 1e12, 1e-12]).unwrap();
                let ends = match rng.u8(0..4) {
                    0 => [0.0, size],
                    1 => [-size, size],
                    _ => {
                        let start = size * (8.0 * rng.f32() - 4.0);
                        [start, start + size * (0.01 + rng.f32())]
                    }
                };
                (
                    "f32",
                    count,
                    Kind::Range {
                        widths: widths(rng, 32),
                        ends,
                        inclusive: rng.bool(),
                    },
                )
            }
            6..9 => {
                let (name, bits, scalar, count, is_plain) = rng.choice(FORMATS).unwrap();
                (
                    scalar,
                    count,
                    Kind::Format {
                        name,
                        bits,
                        is_plain,
                    },
                )
            }
            _ => ("f32", 3, Kind::Normal),
        };
        let pad = if rng.u8(0..4) == 0 { rng.u32(1..40) } else { 0 };
        Self {
            scalar,
            count,
            pad,
            kind,
        }
    }

    /// How far the next field starts after this one. A frame's bits are counted at its tangent.
    pub(crate) fn bits(&self) -> u32 {
        match &self.kind {
            Kind::Integers(widths) | Kind::Range { widths, .. } => widths.iter().sum(),
            Kind::Format { bits, .. } => *bits,
            Kind::Normal => 0,
            Kind::Tangent => 32,
        }
    }
}
