//! From an element's words to the value of an input, as WebGPU specifies vertex fetch.

use super::bits::Bits;
use super::mesh_row::MeshRow;
use super::routines::{Routine, Routines};
use super::shape::Shape;
use crate::format::components::{Encoding, LastStep};
use crate::format::range::Range;
use crate::link::feeds::Feed;
use crate::link::template::Scalar;
use crate::text::decimal::{Decimal, Plus};
use crate::text::{Writer, put};

/// 1 + 2⁻²⁴. WGSL divides constants in `f64`, and the extra half ULP rounds the quotient up to an `f32`.
const ONE_AND_A_BIT: &str = "1.00000006";

/// Writes the statement that gives a feed's input its value.
pub(super) const fn assign(
    feed: &Feed<'_>,
    shape: Shape,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    let ty = feed.input.ty;
    put!(out: "        " (feed.input.path) " = ");
    let narrowed = matches!(ty.scalar, Scalar::F16);
    if narrowed {
        put!(out: {ty} "(");
    }
    match feed.components.last_step {
        Some(LastStep::Octahedral) => unit_vector(feed, shape, routines, out),
        Some(LastStep::Tangent) => tangent(feed, shape, routines, out),
        None if is_whole_words(feed) => whole_words(feed, shape, out),
        _ => vector(feed, ty.width, shape, routines, out),
    }
    put!(out: (if narrowed { "); // " } else { "; // " }) (feed.format) "\n");
}

/// Whether the input is a vector whose components are consecutive words that need no conversion.
const fn is_whole_words(feed: &Feed<'_>) -> bool {
    let width = feed.input.ty.width;
    if width == 1 || width > feed.components.count || !feed.offset.is_multiple_of(4) {
        return false;
    }
    let mut index = 0;
    while index < width {
        let component = &feed.components.each[index as usize];
        let is_plain = matches!(
            component.encoding,
            Encoding::Uint | Encoding::Sint | Encoding::Float
        );
        if !is_plain || component.width != 32 || component.first_bit != 32 * index {
            return false;
        }
        index += 1;
    }
    true
}

/// Writes a vector of whole words with one cast. This is the common case, and takes far less text.
const fn whole_words(feed: &Feed<'_>, shape: Shape, out: &mut Writer<'_>) {
    let first = Bits::of(feed, 0, shape).local(0);
    let width = feed.input.ty.width;
    let scalar = match feed.input.ty.scalar {
        Scalar::U32 => return first.write_vector(width, out),
        Scalar::I32 => "<i32>>(",
        Scalar::F32 | Scalar::F16 => "<f32>>(",
    };
    put!(out: "bitcast<vec" [width] scalar);
    first.write_vector(width, out);
    put!(out: ")");
}

/// Writes `width` components: the format's, then as many of (0, 0, 0, 1) as are missing.
const fn vector(
    feed: &Feed<'_>,
    width: u32,
    shape: Shape,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    if width > 1 {
        put!(out: "vec" [width] "(");
    }
    let mut component = 0;
    while component < width {
        if component > 0 {
            put!(out: ", ");
        }
        if component < feed.components.count {
            scalar(feed, component, shape, routines, out);
        } else {
            put!(out: [component / 3] (match feed.input.ty.scalar {
                Scalar::U32 => "u",
                Scalar::I32 => "i",
                Scalar::F32 | Scalar::F16 => ".0",
            }));
        }
        component += 1;
    }
    if width > 1 {
        put!(out: ")");
    }
}

const fn unit_vector(
    feed: &Feed<'_>,
    shape: Shape,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    let (before, after) = match feed.input.ty.width {
        1 => ("", ").x"),
        2 => ("", ").xy"),
        3 => ("", ")"),
        _ => ("vec4(", "), 1.0)"),
    };
    put!(out: before {routines.call(Routine::FromOctahedral)});
    vector(feed, 2, shape, routines, out);
    put!(out: after);
}

const fn tangent(feed: &Feed<'_>, shape: Shape, routines: &mut Routines<'_>, out: &mut Writer<'_>) {
    put!(out: {routines.call(Routine::FromTangent)});
    tangent_axes(feed, shape, routines, out);
    let swizzle = [".x", ".xy", ".xyz", ""][feed.input.ty.width as usize - 1];
    put!(out: ", " {Bits::of(feed, 2, shape)} ")" swizzle);
}

/// Writes the two axes that a tangent is stored in. They follow from the normal's bits.
pub(super) const fn tangent_axes(
    feed: &Feed<'_>,
    shape: Shape,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    put!(out: {routines.call(Routine::TangentAxes)} {routines.call(Routine::FromOctahedral)});
    vector(feed, 2, shape, routines, out);
    put!(out: "))");
}

/// Writes the number that a code stands for in `range`.
const fn in_range(bits: Bits, range: Range, out: &mut Writer<'_>) {
    put!(out: (if range.inclusive { "min(f32(" } else { "f32(" }) {bits} ") * "
        {Decimal(range.step(bits.width))} {Plus(range.start())});
    if range.inclusive {
        put!(out: ", " {Decimal(range.end())} ")");
    }
}

const fn scalar(
    feed: &Feed<'_>,
    index: u32,
    shape: Shape,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    let component = &feed.components.each[index as usize];
    let bits = Bits::of(feed, index, shape);
    match component.encoding {
        Encoding::Uint => bits.write(out),
        Encoding::Sint => bits.write_signed(out),
        Encoding::Uscaled => match feed.components.last_step {
            Some(LastStep::Range(range)) => in_range(bits, range, out),
            Some(LastStep::MeshRange { location }) => {
                let row = MeshRow { location, index };
                put!(out: {routines.call(Routine::InMeshRange)} {bits} ", " [bits.largest(false)] "u, "
                    {row.local("start")} ", " {row.local("end")} ")");
            }
            // The sum is of integers, and the product only changes an exponent. So nothing that a
            // compiler may fuse or reorder depends on the origin.
            Some(LastStep::Grid { location, step }) => {
                let origin = MeshRow { location, index }.local("origin");
                put!(out: "f32(bitcast<i32>(" {origin} " + (" {bits} "))) * " {Decimal(step)});
            }
            _ => put!(out: "f32(" {bits} ")"),
        },
        Encoding::Sscaled => {
            put!(out: "f32(");
            bits.write_signed(out);
            put!(out: ")");
        }
        // Some drivers really divide, hence the product. The largest code gives at least 1, however
        // the product is rounded, and `min` or `clamp` cuts off the excess. Those also keep a
        // compiler from merging the product with the shader's own arithmetic.
        Encoding::Unorm => {
            put!(out: "min(f32(" {bits} ") * (" ONE_AND_A_BIT " / " [bits.largest(false)] ".0), 1.0)");
        }
        // There is one more negative code than positive ones, and it too reads as −1.
        Encoding::Snorm => {
            put!(out: "clamp(f32(");
            bits.write_signed(out);
            put!(out: ") * (" ONE_AND_A_BIT " / " [bits.largest(true)] ".0), -1.0, 1.0)");
        }
        Encoding::Float => match (component.width, bits.shift) {
            (32, _) => put!(out: "bitcast<f32>(" {bits} ")"),
            (64, _) => {
                put!(out: {routines.call(Routine::FromFloat64)} {bits} ", " {bits.high()} ")");
            }
            (_, 0) => put!(out: "unpack2x16float(" {bits.local(0)} ").x"),
            (_, 16) => put!(out: "unpack2x16float(" {bits.local(0)} ").y"),
            _ => put!(out: "unpack2x16float(" {bits} ").x"),
        },
        // It is a binary16 without its sign and the low bits of its fraction:
        //
        //     binary16   s eeeee ffffffffff
        //     11 bits      eeeee ffffff
        Encoding::Ufloat => put!(out: "unpack2x16float((" {bits} ") << " [15 - bits.width] "u).x"),
    }
}
