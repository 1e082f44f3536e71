//! A whole format, worked out from its name.

use super::expected::ulp;
use super::{Channel, Class, Expected, Scalar, Type};

/// How far a component of an octahedral vector may be off. It is absolute, because `z` is a
/// difference of numbers near 1: 8 ULP of 1.
const OCTAHEDRAL_TOLERANCE: f64 = 8.0 * f32::EPSILON as f64;

/// What a format's name says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The stored components, in the order that a shader sees them.
    pub channels: Vec<Channel>,
    /// Whether the two channels are a point on an unfolded octahedron.
    pub octahedral: bool,
}

impl Spec {
    /// Reads a name such as `snorm16x2`, `unorm10-10-10-2`, `unorm8x4-bgra` or `oct8`.
    #[must_use]
    pub fn of(format: impl std::fmt::Display) -> Self {
        let name = format.to_string();
        let number = |digits: &str| -> u32 { digits.parse().expect("a number in the name") };
        let digits = name.find(|c: char| c.is_ascii_digit());
        let (family, shape) = name.split_at(digits.expect("a width in the name"));
        let class = match family {
            "uint" => Class::Uint,
            "sint" => Class::Sint,
            "unorm" => Class::Unorm,
            "snorm" | "oct" => Class::Snorm,
            "uscaled" => Class::Uscaled,
            "sscaled" => Class::Sscaled,
            "float" => Class::Float,
            "ufloat" => Class::Ufloat,
            _ => panic!("the oracle does not know `{name}`"),
        };
        let octahedral = family == "oct";
        let widths: Vec<u32> = match shape.trim_end_matches("-bgra").split_once('x') {
            Some((bits, count)) => vec![number(bits); number(count) as usize],
            None if octahedral => vec![number(shape); 2],
            None => shape.split('-').map(number).collect(),
        };
        let channel = |(index, &bits): (usize, &u32)| Channel {
            class,
            start: widths[..index].iter().sum(),
            bits,
        };
        let mut channels: Vec<_> = widths.iter().enumerate().map(channel).collect();
        if shape.ends_with("-bgra") {
            channels.swap(0, 2);
        }
        Self {
            channels,
            octahedral,
        }
    }

    /// The size of one value, in bytes.
    #[must_use]
    pub fn size(&self) -> u32 {
        let bits = self.channels.iter().map(|channel| channel.bits);
        bits.sum::<u32>() / 8
    }

    /// How many components a shader sees.
    #[must_use]
    pub fn components(&self) -> usize {
        self.channels.len() + usize::from(self.octahedral)
    }

    /// The component types of the inputs that it may feed, the 32-bit one first.
    #[must_use]
    pub fn scalars(&self) -> &'static [Scalar] {
        match self.channels[0].class {
            Class::Uint => &[Scalar::U32],
            Class::Sint => &[Scalar::I32],
            _ => &[Scalar::F32, Scalar::F16],
        }
    }

    /// What an input of type `ty` reads from the value that starts at `bytes[0]`.
    #[must_use]
    pub fn read(&self, bytes: &[u8], ty: Type) -> Vec<Expected> {
        let mut components = [(0.0, 0.0), (0.0, 0.0), (0.0, 0.0), (1.0, 0.0)];
        for (component, channel) in components.iter_mut().zip(&self.channels) {
            let code = channel.get(bytes);
            let value = channel.value(code);
            *component = match channel.class {
                // The lowest code is below −1 until it is clamped, which leaves no error.
                Class::Snorm if code == 1 << (channel.bits - 1) => (value, 0.0),
                Class::Unorm | Class::Snorm => (value, 3.0 * ulp(value, 23, -126)),
                Class::Float => (f64::from(value as f32), 0.0),
                _ => (value, 0.0),
            };
        }
        if self.octahedral {
            let vector = unfold(components[0].0, components[1].0);
            components[..3].copy_from_slice(&vector.map(|value| (value, OCTAHEDRAL_TOLERANCE)));
        }
        let expect = |&(value, tolerance): &(f64, f64)| Expected::new(ty.scalar, value, tolerance);
        components[..ty.width].iter().map(expect).collect()
    }

    /// What storing `components` puts in the channels, before clamping and rounding. Channels
    /// that get nothing are left out.
    #[must_use]
    pub fn stored(&self, components: &[f64]) -> Vec<(Channel, f64)> {
        let values = match *components {
            [x, y, z, ..] if self.octahedral => fold(x, y, z).to_vec(),
            _ => components.to_vec(),
        };
        self.channels.iter().copied().zip(values).collect()
    }
}

/// Mirrors a point of the square in the nearest edge of the diamond |x| + |y| = 1.
fn mirror(x: f64, y: f64) -> [f64; 2] {
    let sign = |value: f64| if value < 0.0 { -1.0 } else { 1.0 };
    [(1.0 - y.abs()) * sign(x), (1.0 - x.abs()) * sign(y)]
}

fn unfold(x: f64, y: f64) -> [f64; 3] {
    let z = 1.0 - x.abs() - y.abs();
    let [x, y] = if z < 0.0 { mirror(x, y) } else { [x, y] };
    [x, y, z].map(|component| component / x.hypot(y).hypot(z))
}

fn fold(x: f64, y: f64, z: f64) -> [f64; 2] {
    let length = x.abs() + y.abs() + z.abs();
    match (x / length, y / length) {
        _ if length == 0.0 => [0.0; 2],
        (x, y) if z < 0.0 => mirror(x, y),
        (x, y) => [x, y],
    }
}
