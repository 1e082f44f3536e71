//! Routines: the fixed WGSL functions that loads and stores call. Only called ones are declared.

use crate::layout::limits::TEXTURE_WIDTH;
use crate::text::{Writer, put};

#[derive(Clone, Copy)]
pub(super) enum Routine {
    Texel,
    Word,
    Skip,
    FromFloat64,
    FromOctahedral,
    ToFloat64,
    ToOctahedral,
    ToSmallFloat,
    TangentAxes,
    FromTangent,
    ToTangent,
    InMeshRange,
}

const _: () = assert!(TEXTURE_WIDTH == 1 << 11, "`texel` and `word` spell it out");

/// The name of each [`Routine`] without the prefix, and its text from the parameter list on.
static ROUTINES: [(&str, &str); 12] = [
    (
        "texel",
        "(data: texture_2d<u32>, index: u32) -> vec4<u32> {
    return textureLoad(data, vec2(index & 2047u, index >> 11u), 0);
}
",
    ),
    (
        "word",
        "(data: texture_2d<u32>, index: u32) -> u32 {
    return textureLoad(data, vec2((index >> 2u) & 2047u, index >> 13u), 0)[index & 3u];
}
",
    ),
    // The four words that follow the first `words` of two texels.
    (
        "skip",
        "(a: vec4<u32>, b: vec4<u32>, words: u32) -> vec4<u32> {
    let even = select(a, vec4(a.zw, b.xy), (words & 2u) != 0u);
    let next = select(b.x, b.z, (words & 2u) != 0u);
    return select(even, vec4(even.yzw, next), (words & 1u) != 0u);
}
",
    ),
    //     high   s eeeeeeeeeee ffffffffffffffffffff     low   32 more bits of fraction
    (
        "from_float64",
        "(low: u32, high: u32) -> f32 {
    let negative = high & 0x80000000u;
    let exponent = i32((high >> 20u) & 0x7ffu) - (1023 - 127);
    let fraction = ((high & 0xfffffu) << 10u) | (low >> 22u) | u32((low << 10u) != 0u);
    if exponent > 254 {
        let nan = exponent == 0x7ff - (1023 - 127) && fraction != 0u;
        return bitcast<f32>(negative | 0x7f800000u | (u32(nan) << 22u));
    }
    if exponent < -23 {
        return bitcast<f32>(negative);
    }
    // Round to nearest, ties to even. The leading 1, and any carry, add to the exponent.
    let digits = 0x40000000u | fraction;
    let excess = u32(7 + max(1 - exponent, 0));
    let rounded = (digits + (1u << (excess - 1u)) - 1u + ((digits >> excess) & 1u)) >> excess;
    return bitcast<f32>(negative | ((u32(max(exponent - 1, 0)) << 23u) + rounded));
}
",
    ),
    (
        "from_octahedral",
        "(point: vec2<f32>) -> vec3<f32> {
    let z = 1.0 - abs(point.x) - abs(point.y);
    let fold = max(-z, 0.0);
    return normalize(vec3(point + select(vec2(fold), vec2(-fold), point >= vec2(0.0)), z));
}
",
    ),
    (
        "to_float64",
        "(value: f32) -> vec2<u32> {
    let bits = bitcast<u32>(value);
    var exponent = ((bits >> 23u) & 0xffu) + (1023u - 127u);
    var fraction = bits & 0x7fffffu;
    if (bits & 0x7fffffffu) == 0u {
        exponent = 0u;
    } else if (bits & 0x7f800000u) == 0u {
        let zeros = 23u - firstLeadingBit(fraction);
        exponent -= zeros - 1u;
        fraction = (fraction << zeros) & 0x7fffffu;
    } else if (bits & 0x7f800000u) == 0x7f800000u {
        exponent = 0x7ffu;
    }
    return vec2(fraction << 29u, (bits & 0x80000000u) | (exponent << 20u) | (fraction >> 3u));
}
",
    ),
    (
        "to_octahedral",
        "(direction: vec3<f32>) -> vec2<f32> {
    let sum = abs(direction.x) + abs(direction.y) + abs(direction.z);
    let point = direction.xy / select(sum, 1.0, sum == 0.0);
    let folded = (1.0 - abs(point.yx)) * select(vec2(-1.0), vec2(1.0), point >= vec2(0.0));
    return select(point, folded, direction.z < 0.0);
}
",
    ),
    // `pack2x16float` may round towards zero, and says nothing about values out of range.
    (
        "to_small_float",
        "(value: f32, fraction_bits: u32) -> u32 {
    let bits = bitcast<u32>(value);
    let negative = (bits >> 31u) << (fraction_bits + 5u);
    if (bits & 0x7fffffffu) < 0x38800000u {
        return negative | u32(round(abs(value) * f32(1u << (14u + fraction_bits))));
    }
    // Round to nearest, ties to even, and stop at the largest finite value.
    let digits = (bits & 0x7fffffffu) - 0x38000000u;
    let excess = 23u - fraction_bits;
    let rounded = (digits + (1u << (excess - 1u)) - 1u + ((digits >> excess) & 1u)) >> excess;
    return negative | min(rounded, (31u << fraction_bits) - 1u);
}
",
    ),
    // The next three are explained in `format/frame.rs`.
    (
        "tangent_axes",
        "(n: vec3<f32>) -> mat2x3<f32> {
    let side = select(1.0, -1.0, n.z < -0.0005);
    let k = -1.0 / (side + n.z);
    let first = vec3(1.0 + side * n.x * n.x * k, side * n.x * n.y * k, -side * n.x);
    return mat2x3(first, vec3(n.x * n.y * k, side + n.y * n.y * k, -n.y));
}
",
    ),
    (
        "from_tangent",
        "(axes: mat2x3<f32>, code: u32) -> vec4<f32> {
    let quarters = f32(bitcast<i32>(code << 23u) >> 23u) * (1.0 / 128.0);
    let u = 1.0 - abs(quarters);
    let v = (1.0 - abs(u)) * sign(quarters);
    return vec4(axes * normalize(vec2(u, v)), select(1.0, -1.0, code > 511u));
}
",
    ),
    (
        "to_tangent",
        "(axes: mat2x3<f32>, tangent: vec4<f32>) -> u32 {
    let point = tangent.xyz * axes;
    let sum = abs(point.x) + abs(point.y);
    let quarters = select(1.0 - point.x / sum, 0.0, sum == 0.0);
    let turn = i32(round(128.0 * select(quarters, -quarters, point.y < 0.0)));
    return (bitcast<u32>(turn) & 511u) | (u32(tangent.w < 0.0) << 9u);
}
",
    ),
    // The sum is exact for the first code, but may miss the end for the last.
    (
        "in_range",
        "(code: u32, last: u32, start: f32, end: f32) -> f32 {
    return select(f32(code) * ((end - start) / f32(last)) + start, end, code == last);
}
",
    ),
];

/// Remembers which functions are called.
pub(super) struct Routines<'a> {
    prefix: &'a str,
    called: [bool; ROUTINES.len()],
}

/// The start of a call, such as `vp_texel(`.
#[derive(Clone, Copy)]
pub(super) struct OpenCall<'a> {
    prefix: &'a str,
    routine: Routine,
}

impl<'a> Routines<'a> {
    pub(super) const fn new(prefix: &'a str) -> Self {
        Self {
            prefix,
            called: [false; ROUTINES.len()],
        }
    }

    pub(super) const fn call(&mut self, routine: Routine) -> OpenCall<'a> {
        self.called[routine as usize] = true;
        OpenCall {
            prefix: self.prefix,
            routine,
        }
    }

    pub(super) const fn declare(&self, out: &mut Writer<'_>) {
        let mut index = 0;
        while index < self.called.len() {
            if self.called[index] {
                let (name, rest) = ROUTINES[index];
                put!(out: "\nfn " (self.prefix) name rest);
            }
            index += 1;
        }
    }
}

impl OpenCall<'_> {
    pub(super) const fn write(self, out: &mut Writer<'_>) {
        put!(out: (self.prefix) (ROUTINES[self.routine as usize].0) "(");
    }
}
