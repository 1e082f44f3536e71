//! What the manual says about the bits of a packed struct. Nothing here calls the library.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    reason = "codes are small"
)]

use gpu_tests::oracle::{Channel, Class, Expected, Scalar, Spec};
use vertex_pull::Format;

use super::plan::{Field, Kind, Plan};
use crate::noise::Noise;

/// Who rounded a value to its code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounder {
    Cpu,
    Device,
}

/// A field, and where it starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<'a> {
    pub(super) field: &'a Field,
    pub(super) first_bit: u32,
}

/// The fields of `plan`, and its stride.
pub(super) fn place(plan: &Plan) -> (Vec<Placed<'_>>, usize) {
    let mut end = 0;
    let placed = plan.fields.iter().map(|field| {
        let first_bit = end + field.pad;
        end = first_bit + field.bits();
        Placed { field, first_bit }
    });
    (
        placed.collect(),
        plan.stride.unwrap_or(end.div_ceil(32) * 4) as usize,
    )
}

pub(super) fn format_named(name: &str) -> Format {
    *Format::ALL
        .iter()
        .find(|format| format!("{format:?}") == name)
        .unwrap()
}

impl Placed<'_> {
    pub(super) fn scalar(self) -> Scalar {
        match self.field.scalar.as_bytes()[0] {
            b'f' => Scalar::F32,
            b'i' => Scalar::I32,
            _ => Scalar::U32,
        }
    }

    /// The field's own channels. A tangent's are the turn and the handedness.
    pub(super) fn spec(self) -> Spec {
        let consecutive = |class, widths: &[u32], octahedral| {
            let channel = |at: usize| Channel {
                class,
                start: widths[..at].iter().sum(),
                bits: widths[at],
            };
            Spec {
                channels: (0..widths.len()).map(channel).collect(),
                octahedral,
            }
        };
        let mut spec = match &self.field.kind {
            Kind::Integers(widths) if self.scalar() == Scalar::I32 => {
                consecutive(Class::Sint, widths, false)
            }
            Kind::Integers(widths) | Kind::Range { widths, .. } => {
                consecutive(Class::Uint, widths, false)
            }
            Kind::Format { name, .. } => Spec::of(format_named(name)),
            Kind::Normal => consecutive(Class::Snorm, &[11, 11], true),
            Kind::Tangent => {
                let mut spec = consecutive(Class::Sint, &[22, 9, 1], false);
                spec.channels.remove(0);
                spec
            }
        };
        for channel in &mut spec.channels {
            channel.start += self.first_bit;
        }
        spec
    }

    /// What an input of `width` components may read from `element`.
    pub(super) fn read(self, element: &[u8], width: usize) -> Vec<Expected> {
        let spec = self.spec();
        let mut values = [(0.0, 0.0), (0.0, 0.0), (0.0, 0.0), (1.0, 0.0)];
        match self.field.kind {
            Kind::Range {
                ends, inclusive, ..
            } => {
                let [start, end] = ends.map(f64::from);
                for (value, &channel) in values.iter_mut().zip(&spec.channels) {
                    let code = code(channel, element) as f64;
                    let steps = steps(channel, inclusive);
                    let rounding = 4.0
                        * f64::from(f32::EPSILON)
                        * (end - start).max(start.abs()).max(end.abs());
                    *value = match code {
                        0.0 => (start, 0.0),
                        _ if code >= steps => (end, 0.0),
                        _ => (start + code * (end - start) / steps, rounding),
                    };
                }
            }
            Kind::Tangent => {
                let [x, y, z, w] = tangent(self.frame(element));
                values = [(x, 4e-6), (y, 4e-6), (z, 4e-6), (w, 0.0)];
            }
            _ => {
                // `Spec::read` cannot take 64 bits that start inside a byte.
                let mut bytes = vec![0; 8 * spec.channels.len()];
                let mut aligned = spec.clone();
                for (to, &from) in aligned.channels.iter_mut().zip(&spec.channels) {
                    to.start -= self.first_bit;
                    to.set(&mut bytes, code(from, element));
                }
                return aligned.read(&bytes, self.scalar().x(width));
            }
        }
        let expect =
            |&(value, tolerance): &(f64, f64)| Expected::new(Scalar::F32, value, tolerance);
        values[..width].iter().map(expect).collect()
    }

    /// Whether the manual's limit on the bits of a stored range allows the field.
    pub(super) fn is_storable(self) -> bool {
        let Kind::Range { widths, ends, .. } = &self.field.kind else {
            return true;
        };
        widths.iter().all(|&width| is_storable(width, *ends))
    }

    /// Whether `element` holds the codes that are nearest to `value`.
    pub(super) fn holds(self, element: &[u8], value: &[f64], rounder: Rounder) -> bool {
        let spec = self.spec();
        let is_device = f64::from(rounder == Rounder::Device);
        if let Kind::Tangent = self.field.kind {
            let word = self.frame(element);
            let miss = (ideal_turn(word, value) - f64::from(word >> 22 & 511)).rem_euclid(512.0);
            return miss.min(512.0 - miss) <= 0.5 + 1e-6 + 0.02 * is_device
                && (word >> 31 == 1) == (value[3] < 0.0);
        }
        spec.stored(value).into_iter().all(|(channel, wanted)| {
            let (ideal, slack) = match self.field.kind {
                Kind::Range {
                    ends, inclusive, ..
                } => {
                    let [start, end] = ends.map(f64::from);
                    let steps = steps(channel, inclusive);
                    let slack =
                        2.0 * f64::from(f32::EPSILON) * steps * (1.0 + start.abs() / (end - start));
                    (
                        channel.ideal_rank((wanted - start) / (end - start) * steps),
                        slack,
                    )
                }
                _ if channel.bits == 64 => return code(channel, element) == wanted.to_bits(),
                _ => (channel.ideal_rank(wanted), 0.02),
            };
            (channel.rank(code(channel, element)) as f64 - ideal).abs()
                <= 0.5 + 1e-5 + slack * is_device
        })
    }

    /// A value of the field's Rust type: mostly one that fits, and sometimes one that does not.
    pub(super) fn any_value(self, noise: &mut Noise) -> Vec<f64> {
        let spec = self.spec();
        let component = |index: usize| {
            let channel = spec.channels[index.min(spec.channels.len() - 1)];
            let beyond = noise.below(6) == 0;
            let value = match self.field.kind {
                Kind::Range {
                    ends: [start, end], ..
                } => {
                    let fraction = if beyond {
                        noise.pick(&[-0.5, 0.0, 1.0, 1e6])
                    } else {
                        noise.fraction()
                    };
                    f64::from(start) * (1.0 - fraction) + f64::from(end) * fraction
                }
                Kind::Normal | Kind::Tangent => noise.fraction() - 0.5,
                _ => {
                    channel.value(noise.code(channel))
                        * if beyond {
                            3.7
                        } else {
                            1.0 + noise.fraction() / 99.0
                        }
                }
            };
            let clamped = |lowest: f64, highest: f64| value.trunc().clamp(lowest, highest);
            match (self.field.scalar, self.field.scalar[1..].parse::<i32>()) {
                ("bool", _) => clamped(0.0, 1.0),
                ("f32" | "f64", _) if (value as f32).is_normal() => (value as f32).into(),
                ("f32" | "f64", _) => 0.0,
                ("u8" | "u16" | "u32", Ok(bits)) => clamped(0.0, 2_f64.powi(bits) - 1.0),
                (_, bits) => {
                    let half = 2_f64.powi(bits.unwrap() - 1);
                    clamped(-half, half - 1.0)
                }
            }
        };
        (0..self.field.count).map(component).collect()
    }

    fn frame(self, element: &[u8]) -> u32 {
        code(
            Channel {
                class: Class::Uint,
                start: self.first_bit,
                bits: 32,
            },
            element,
        ) as u32
    }
}

/// The code of a channel, one bit at a time.
pub(super) fn code(channel: Channel, bytes: &[u8]) -> u64 {
    let bit = |at: u32| u64::from(bytes[at as usize / 8] >> (at % 8) & 1);
    (0..channel.bits)
        .map(|at| bit(channel.start + at) << at)
        .sum()
}

/// The manual promises a store of 19 bits if no end of the range is larger than its length, and
/// one bit fewer for each doubling beyond that.
pub(super) fn is_storable(width: u32, ends: [f32; 2]) -> bool {
    let [start, end] = ends.map(f64::from);
    let doublings = (start.abs().max(end.abs()) / (end - start)).log2();
    f64::from(width) + doublings.max(0.0) <= 19.0
}

fn steps(channel: Channel, inclusive: bool) -> f64 {
    f64::from(channel.bits).exp2() - f64::from(inclusive)
}

/// The two axes around a frame's normal. The integer codes choose the half of the sphere.
fn axes(word: u32) -> [[f64; 3]; 2] {
    let [x, y] = [21, 10].map(|shift| ((word << shift).cast_signed() >> 21).max(-1023));
    let z = 1023 - x.abs() - y.abs();
    let across = |own: i32, other: i32| (1023 - other.abs()) * if own < 0 { -1 } else { 1 };
    let side = if z < 0 { -1.0 } else { 1.0 };
    let [x, y, z] = if z < 0 {
        [across(x, y), across(y, x), z]
    } else {
        [x, y, z]
    }
    .map(f64::from);
    let [x, y, z] = [x, y, z].map(|it| it / x.hypot(y).hypot(z));
    [
        [
            1.0 - side * x * x / (side + z),
            -side * x * y / (side + z),
            -side * x,
        ],
        [-x * y / (side + z), side - y * y / (side + z), -y],
    ]
}

/// The corners of the diamond, one quarter of a turn apart.
const CORNERS: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

fn tangent(word: u32) -> [f64; 4] {
    let quarter = (word >> 29 & 3) as usize;
    let along = f64::from(word >> 22 & 127) / 128.0;
    let [u, v] = [0, 1]
        .map(|at| CORNERS[quarter][at] * (1.0 - along) + CORNERS[(quarter + 1) % 4][at] * along);
    let [first, second] = axes(word);
    let part = |at: usize| (u * first[at] + v * second[at]) / u.hypot(v);
    [
        part(0),
        part(1),
        part(2),
        if word >> 31 == 1 { -1.0 } else { 1.0 },
    ]
}

/// The turn of `tangent` around the normal of `word`, before rounding.
fn ideal_turn(word: u32, tangent: &[f64]) -> f64 {
    let [u, v] = axes(word).map(|axis| (0..3).map(|at| axis[at] * tangent[at]).sum::<f64>());
    let quarters = v.atan2(u) / std::f64::consts::FRAC_PI_2;
    let (sine, cosine) = (quarters.rem_euclid(1.0) * std::f64::consts::FRAC_PI_2).sin_cos();
    128.0 * (quarters.floor() + sine / (sine + cosine))
}
