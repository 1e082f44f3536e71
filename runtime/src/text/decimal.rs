//! Writing an `f32` in a `const fn`.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "there are at most ten digits, and no sign"
)]

use crate::text::{Writer, put};

/// A number as a literal of both Rust and WGSL, with the fewest digits that give the same `f32`.
#[derive(Clone, Copy)]
pub(crate) struct Decimal(pub(crate) f32);

impl Decimal {
    pub(crate) const fn write(self, out: &mut Writer<'_>) {
        if self.0 < 0.0 {
            put!(out: "-");
        }
        let magnitude = self.0.abs();
        if !magnitude.is_finite() {
            return put!(out: (if magnitude.is_nan() { "NaN" } else { "inf" }));
        }
        if magnitude == 0.0 {
            return put!(out: "0.0");
        }
        let (digits, exponent) = shortest(magnitude);
        if magnitude < 1e-5 || magnitude >= 1e9 {
            put!(out: [digits] (if exponent < 0 { "e-" } else { "e" }) [exponent.unsigned_abs()]);
        } else if exponent >= 0 {
            put!(out: [digits * 10_u64.pow(exponent as u32)] ".0");
        } else {
            let mut unit = 10_u64.pow(exponent.unsigned_abs());
            put!(out: [digits / unit] ".");
            while unit > 1 {
                unit /= 10;
                put!(out: [digits / unit % 10]);
            }
        }
    }
}

/// Adds a number to the text before it: ` + 1.5`, ` - 8.0`, or nothing for 0.
#[derive(Clone, Copy)]
pub(crate) struct Plus(pub(crate) f32);

impl Plus {
    pub(crate) const fn write(self, out: &mut Writer<'_>) {
        if self.0 != 0.0 {
            put!(out: (if self.0 < 0.0 { " - " } else { " + " }) {Decimal(self.0.abs())});
        }
    }
}

/// The digits of a positive number, and the power of ten that they are multiplied by.
const fn shortest(number: f32) -> (u64, i32) {
    let exact = number as f64;
    // 0.3 is nearly log₁₀ 2, so this starts above the first digit.
    let mut exponent = ((exact.to_bits() >> 52) as i32 - 1023) * 3 / 10 + 1;
    loop {
        let digits = (scaled(exact, -exponent) + 0.5) as u64;
        let read = scaled(digits as f64, exponent);
        // WGSL refuses a literal above the largest `f32`, even one that would round to it.
        if (read as f32).to_bits() == number.to_bits() && read <= f32::MAX as f64 {
            return (digits, exponent);
        }
        exponent -= 1;
    }
}

/// `number` times ten to the power of `exponent`.
const fn scaled(number: f64, exponent: i32) -> f64 {
    let mut power = 1.0;
    let mut left = exponent.unsigned_abs();
    while left > 0 {
        power *= 10.0;
        left -= 1;
    }
    if exponent < 0 {
        number / power
    } else {
        number * power
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Text;

    fn written(number: f32) -> Text<32> {
        let mut text = Text::new("");
        Decimal(number).write(&mut text.writer());
        text
    }

    #[test]
    fn numbers_are_written_as_people_write_them() {
        let numbers = [0.0, 1.0, -8.0, 0.1, 0.031_25, 1200.0, -12.5, 1e-7, 2.5e20];
        let texts = "0.0 1.0 -8.0 0.1 0.03125 1200.0 -12.5 1e-7 25e19".split(' ');
        for (number, text) in numbers.into_iter().zip(texts) {
            assert_eq!(written(number).as_str(), text);
        }
    }

    #[test]
    fn every_number_is_read_back_the_same() {
        let largest = f32::MAX.to_bits();
        for bits in (1..largest).step_by(40_009).chain([largest]) {
            let number = -f32::from_bits(bits);
            let read = written(number).as_str().parse::<f64>().unwrap();
            assert_eq!((read as f32).to_bits(), number.to_bits(), "{number}");
        }
    }
}
