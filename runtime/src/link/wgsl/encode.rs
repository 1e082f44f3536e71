//! From the value of a member to an element's words: rounded to nearest, and clamped.

use super::bits::{Bits, SWIZZLES};
use super::library::{Call, Function, Library};
use super::shape::Shape;
use crate::format::table::{Arrangement, Encoding};
use crate::link::feeds::Feed;
use crate::template::{Input, Scalar};
use crate::text::{Writer, put};

/// Writes the statements that put a feed's member into the words. Components that the member does
/// not have keep their bits.
pub(super) const fn insert(feed: &Feed<'_>, library: &mut Library<'_>, out: &mut Writer<'_>) {
    let (format, input) = (feed.format, feed.input);
    put!(out: "        // " (format.name) "\n");
    let folded = match format.arrangement {
        Arrangement::Octahedral => Some(library.call(Function::ToOctahedral)),
        Arrangement::Plain | Arrangement::Bgra => None,
    };
    let mut component = 0;
    while component < format.stored && component < input.ty.width {
        let bits = Bits::of(feed, component, Shape::WORDS);
        let value = Value {
            input,
            component,
            folded,
        };
        let form = match (format.encoding, format.widths[0]) {
            (Encoding::Uint, _) => Form::Unsigned,
            (Encoding::Sint, _) => Form::Signed,
            (Encoding::Unorm, _) => Form::Normalised { signed: false },
            (Encoding::Snorm, _) => Form::Normalised { signed: true },
            (Encoding::Uscaled, _) => Form::Scaled { signed: false },
            (Encoding::Sscaled, _) => Form::Scaled { signed: true },
            (Encoding::Ufloat, _) => Form::Ufloat(library.call(Function::ToSmallFloat)),
            (Encoding::Float, 16) => Form::Float16(library.call(Function::ToSmallFloat)),
            (Encoding::Float, 32) => Form::Float32,
            (Encoding::Float, _) => Form::Float64(library.call(Function::ToFloat64), ".x"),
        };
        Code { value, form, bits }.place(out);
        if let Form::Float64(call, _) = form {
            let (form, bits) = (Form::Float64(call, ".y"), bits.high());
            Code { value, form, bits }.place(out);
        }
        component += 1;
    }
}

/// One stored component of a member, as a 32-bit scalar.
#[derive(Clone, Copy)]
struct Value<'a> {
    input: &'a Input<'a>,
    component: u32,
    /// The call that turns the member into octahedral coordinates first.
    folded: Option<Call<'a>>,
}

impl Value<'_> {
    const fn write(self, out: &mut Writer<'_>) {
        let (path, ty) = (self.input.path, self.input.ty);
        let swizzle = match ty.width {
            1 => "",
            _ => SWIZZLES[self.component as usize],
        };
        match (self.folded, ty.scalar) {
            (Some(fold), _) => put!(out: {fold} "vec3<f32>(" path ".xyz))" swizzle),
            (None, Scalar::F16) => put!(out: "f32(" path swizzle ")"),
            (None, _) => put!(out: path swizzle),
        }
    }
}

/// How a value becomes bits.
#[derive(Clone, Copy)]
enum Form<'a> {
    Unsigned,
    Signed,
    Normalised {
        signed: bool,
    },
    Scaled {
        signed: bool,
    },
    Ufloat(Call<'a>),
    Float16(Call<'a>),
    Float32,
    /// One half, picked by a swizzle.
    Float64(Call<'a>, &'static str),
}

/// A `u32` whose low bits belong at `bits`. Its other bits may be anything.
#[derive(Clone, Copy)]
struct Code<'a> {
    value: Value<'a>,
    form: Form<'a>,
    bits: Bits,
}

impl Code<'_> {
    const fn place(self, out: &mut Writer<'_>) {
        let Bits { shift, width, .. } = self.bits;
        let (low, high) = (self.bits.local(0), self.bits.local(1));
        let fits = if shift + width > 32 {
            32 - shift
        } else {
            width
        };
        if fits == 32 {
            return put!(out: "        " {low} " = " {self} ";\n");
        }
        put!(out: "        " {low} " = insertBits(" {low} ", " {self} ", " [shift] "u, " [fits] "u);\n");
        if fits < width {
            put!(out: "        " {high} " = insertBits(" {high} ", " {self} " >> " [fits] "u, 0u, "
                [width - fits] "u);\n");
        }
    }

    const fn write(self, out: &mut Writer<'_>) {
        let Self { value, bits, .. } = self;
        match self.form {
            Form::Unsigned if bits.width == 32 => put!(out: {value}),
            Form::Unsigned => put!(out: "min(" {value} ", " [bits.largest(false)] "u)"),
            Form::Signed if bits.width < 32 => {
                let largest = bits.largest(true);
                put!(out: "bitcast<u32>(clamp(" {value} ", -" [largest + 1] "i, " [largest] "i))");
            }
            Form::Signed | Form::Float32 => put!(out: "bitcast<u32>(" {value} ")"),
            Form::Normalised { signed } => {
                put!(out: "bitcast<u32>(i32(round(clamp(" {value} (if signed { ", -1.0" } else { ", 0.0" })
                    ", 1.0) * " [bits.largest(signed)] ".0)))");
            }
            Form::Scaled { signed: false } => {
                put!(out: "u32(round(clamp(" {value} ", 0.0, " [bits.largest(false)] ".0)))");
            }
            Form::Scaled { signed: true } => {
                let largest = bits.largest(true);
                put!(out: "bitcast<u32>(i32(round(clamp(" {value} ", -" [largest + 1] ".0, "
                    [largest] ".0))))");
            }
            Form::Ufloat(call) => put!(out: {call} "max(" {value} ", 0.0), " [bits.width - 5] "u)"),
            Form::Float16(call) => put!(out: {call} {value} ", 10u)"),
            Form::Float64(call, half) => put!(out: {call} {value} ")" half),
        }
    }
}
