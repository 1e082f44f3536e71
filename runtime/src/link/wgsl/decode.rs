//! From an element's words to the value of an input, as WebGPU specifies vertex fetch.

use super::bits::Bits;
use super::library::{Function, Library};
use super::shape::Shape;
use crate::format::table::{Arrangement, Encoding};
use crate::link::feeds::Feed;
use crate::template::Scalar;
use crate::text::{Writer, put};

/// Writes the statement that gives a feed's input its value.
pub(super) const fn assign(
    feed: &Feed<'_>,
    shape: Shape,
    library: &mut Library<'_>,
    out: &mut Writer<'_>,
) {
    let ty = feed.input.ty;
    put!(out: "        " (feed.input.path) " = ");
    let narrowed = matches!(ty.scalar, Scalar::F16);
    if narrowed {
        put!(out: {ty} "(");
    }
    match feed.format.arrangement {
        Arrangement::Octahedral => unit_vector(feed, shape, library, out),
        _ if is_whole_words(feed) => whole_words(feed, shape, out),
        Arrangement::Plain | Arrangement::Bgra => vector(feed, ty.width, shape, library, out),
    }
    put!(out: (if narrowed { "); // " } else { "; // " }) (feed.format.name) "\n");
}

/// Whether the input is a vector, and each of its components is one word of the element.
const fn is_whole_words(feed: &Feed<'_>) -> bool {
    let (format, width) = (feed.format, feed.input.ty.width);
    format.widths[0] == 32 && feed.offset.is_multiple_of(4) && 1 < width && width <= format.stored
}

/// Writes such a vector with one cast, which is the common case, and far less text.
const fn whole_words(feed: &Feed<'_>, shape: Shape, out: &mut Writer<'_>) {
    let (first, width) = (Bits::of(feed, 0, shape).local(0), feed.input.ty.width);
    let scalar = match feed.format.encoding {
        Encoding::Uint => return first.write_vector(width, out),
        Encoding::Sint => "<i32>>(",
        _ => "<f32>>(",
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
    library: &mut Library<'_>,
    out: &mut Writer<'_>,
) {
    let encoding = feed.format.encoding;
    if width > 1 {
        put!(out: "vec" [width] "(");
    }
    let mut component = 0;
    while component < width {
        if component > 0 {
            put!(out: ", ");
        }
        if component < feed.format.stored {
            scalar(feed, Bits::of(feed, component, shape), library, out);
        } else {
            put!(out: [component / 3] (match encoding {
                Encoding::Uint => "u",
                Encoding::Sint => "i",
                _ => ".0",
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
    library: &mut Library<'_>,
    out: &mut Writer<'_>,
) {
    let (before, after) = match feed.input.ty.width {
        1 => ("", ").x"),
        2 => ("", ").xy"),
        3 => ("", ")"),
        _ => ("vec4(", "), 1.0)"),
    };
    put!(out: before {library.call(Function::FromOctahedral)});
    vector(feed, 2, shape, library, out);
    put!(out: after);
}

const fn scalar(feed: &Feed<'_>, bits: Bits, library: &mut Library<'_>, out: &mut Writer<'_>) {
    match feed.format.encoding {
        Encoding::Uint => bits.write(out),
        Encoding::Sint => bits.write_signed(out),
        Encoding::Uscaled => put!(out: "f32(" {bits} ")"),
        Encoding::Sscaled => {
            put!(out: "f32(");
            bits.write_signed(out);
            put!(out: ")");
        }
        // Some drivers really divide. For every width, the largest code still gives exactly 1.
        Encoding::Unorm => put!(out: "f32(" {bits} ") * (1.0 / " [bits.largest(false)] ".0)"),
        // There is one more negative code than positive ones, and it too reads as −1.
        Encoding::Snorm => {
            put!(out: "max(f32(");
            bits.write_signed(out);
            put!(out: ") * (1.0 / " [bits.largest(true)] ".0), -1.0)");
        }
        Encoding::Float => match (feed.format.widths[0], bits.shift) {
            (32, _) => put!(out: "bitcast<f32>(" {bits} ")"),
            (64, _) => {
                put!(out: {library.call(Function::FromFloat64)} {bits} ", " {bits.high()} ")");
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
