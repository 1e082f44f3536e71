//! From the value of a member to an element's words: rounded to nearest, and clamped.

use super::bits::{Bits, SWIZZLES};
use super::decode;
use super::routines::{OpenCall, Routine, Routines};
use super::shape::Shape;
use crate::format::components::{Encoding, LastStep};
use crate::link::feeds::Feed;
use crate::link::template::{Input, Scalar};
use crate::text::decimal::{Decimal, Plus};
use crate::text::{Writer, put};

/// Writes the statements that put every member into the words.
pub(super) const fn insert_all(
    feeds: &[Feed<'_>],
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    let mut rest = feeds;
    while let [feed, tail @ ..] = rest {
        if !matches!(feed.components.last_step, Some(LastStep::Tangent)) {
            insert(feed, routines, out);
        }
        rest = tail;
    }
    // A tangent is stored relative to its normal, so it comes after.
    let mut rest = feeds;
    while let [feed, tail @ ..] = rest {
        if matches!(feed.components.last_step, Some(LastStep::Tangent)) {
            insert_tangent(feed, routines, out);
        }
        rest = tail;
    }
}

const fn insert_tangent(feed: &Feed<'_>, routines: &mut Routines<'_>, out: &mut Writer<'_>) {
    let bits = Bits::of(feed, 2, Shape::WORDS);
    put!(out: "        { // " (feed.format) "\n        let turn = "
        {routines.call(Routine::ToTangent)});
    decode::tangent_axes(feed, Shape::WORDS, routines, out);
    put!(out: ", vec4<f32>(" (feed.input.path) "));\n");
    let number = Number {
        input: feed.input,
        index: 2,
        width: bits.width,
        last_step: None,
        fold: None,
    };
    let form = Form::Turn;
    Code { number, form, bits }.place(out);
    put!(out: "        }\n");
}

/// Writes the statements that put a feed's member into the words. If the member has fewer
/// components than the format, the other components keep their bits.
const fn insert(feed: &Feed<'_>, routines: &mut Routines<'_>, out: &mut Writer<'_>) {
    let input = feed.input;
    put!(out: "        // " (feed.format) "\n");
    let fold = match feed.components.last_step {
        Some(LastStep::Octahedral) => Some(routines.call(Routine::ToOctahedral)),
        _ => None,
    };
    let mut index = 0;
    while index < feed.components.count && index < input.ty.width {
        let component = feed.components.each[index as usize];
        let bits = Bits::of(feed, index, Shape::WORDS);
        let number = Number {
            input,
            index,
            width: bits.width,
            last_step: feed.components.last_step,
            fold,
        };
        let form = match (component.encoding, component.width) {
            (Encoding::Uint, _) => Form::Unsigned,
            (Encoding::Sint, _) => Form::Signed,
            (Encoding::Unorm, _) => Form::Normalised { signed: false },
            (Encoding::Snorm, _) => Form::Normalised { signed: true },
            (Encoding::Uscaled, _) => Form::Scaled { signed: false },
            (Encoding::Sscaled, _) => Form::Scaled { signed: true },
            (Encoding::Ufloat, _) => Form::Ufloat(routines.call(Routine::ToSmallFloat)),
            (Encoding::Float, 16) => Form::Float16(routines.call(Routine::ToSmallFloat)),
            (Encoding::Float, 32) => Form::Float32,
            (Encoding::Float, _) => Form::Float64(routines.call(Routine::ToFloat64), ".x"),
        };
        Code { number, form, bits }.place(out);
        if let Form::Float64(call, _) = form {
            let form = Form::Float64(call, ".y");
            let bits = bits.high();
            Code { number, form, bits }.place(out);
        }
        index += 1;
    }
}

/// One stored component of a member, as a 32-bit scalar.
#[derive(Clone, Copy)]
struct Number<'a> {
    input: &'a Input<'a>,
    index: u32,
    /// The bits that it is stored in.
    width: u32,
    last_step: Option<LastStep>,
    /// The call that turns the member into octahedral coordinates first.
    fold: Option<OpenCall<'a>>,
}

impl Number<'_> {
    /// Writes the number, or in a range its code before rounding.
    const fn write(self, out: &mut Writer<'_>) {
        match self.last_step {
            Some(LastStep::Range(range)) => {
                put!(out: "(");
                self.write_member(out);
                put!(out: {Plus(-range.start())} ") * " {Decimal(range.codes_per_unit(self.width))});
            }
            _ => self.write_member(out),
        }
    }

    const fn write_member(self, out: &mut Writer<'_>) {
        let Input { path, ty, .. } = *self.input;
        let swizzle = match ty.width {
            1 => "",
            _ => SWIZZLES[self.index as usize],
        };
        match (self.fold, ty.scalar) {
            (Some(fold), _) => put!(out: {fold} "vec3<f32>(" path ".xyz))" swizzle),
            (None, Scalar::F16) => put!(out: "f32(" path swizzle ")"),
            (None, _) => put!(out: path swizzle),
        }
    }
}

/// How a number becomes bits.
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
    Ufloat(OpenCall<'a>),
    Float16(OpenCall<'a>),
    Float32,
    /// One half, picked by a swizzle.
    Float64(OpenCall<'a>, &'static str),
    /// The local `turn` holds them.
    Turn,
}

/// A `u32` whose low bits belong at `bits`. Its other bits may be anything.
#[derive(Clone, Copy)]
struct Code<'a> {
    number: Number<'a>,
    form: Form<'a>,
    bits: Bits,
}

impl Code<'_> {
    const fn place(self, out: &mut Writer<'_>) {
        let Bits { shift, width, .. } = self.bits;
        let low = self.bits.local(0);
        let high = self.bits.local(1);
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
        let Self { number, bits, .. } = self;
        match self.form {
            Form::Unsigned if bits.width == 32 => put!(out: {number}),
            Form::Unsigned => put!(out: "min(" {number} ", " [bits.largest(false)] "u)"),
            Form::Signed if bits.width < 32 => {
                let largest = bits.largest(true);
                put!(out: "bitcast<u32>(clamp(" {number} ", -" [largest + 1] "i, " [largest] "i))");
            }
            Form::Signed | Form::Float32 => put!(out: "bitcast<u32>(" {number} ")"),
            Form::Scaled { signed: false } => {
                put!(out: "u32(");
                self.write_rounded(false, out);
                put!(out: ")");
            }
            Form::Normalised { signed } | Form::Scaled { signed } => {
                put!(out: "bitcast<u32>(i32(");
                self.write_rounded(signed, out);
                put!(out: "))");
            }
            Form::Ufloat(call) => {
                put!(out: {call} "max(" {number} ", 0.0), " [bits.width - 5] "u)");
            }
            Form::Float16(call) => put!(out: {call} {number} ", 10u)"),
            Form::Float64(call, half) => put!(out: {call} {number} ")" half),
            Form::Turn => put!(out: "turn"),
        }
    }

    /// Writes the code of a normalised or scaled component, as an `f32`. The link refuses to store
    /// a code of more than 24 bits, so every code is an `f32`.
    const fn write_rounded(self, signed: bool, out: &mut Writer<'_>) {
        let largest = self.bits.largest(signed);
        put!(out: "round(clamp(" {self.number} ", ");
        match (self.form, signed) {
            (Form::Normalised { .. }, true) => put!(out: "-1.0, 1.0) * " [largest] ".0)"),
            (Form::Normalised { .. }, false) => put!(out: "0.0, 1.0) * " [largest] ".0)"),
            (_, true) => put!(out: "-" [largest + 1] ".0, " [largest] ".0))"),
            (_, false) => put!(out: "0.0, " [largest] ".0))"),
        }
    }
}
