//! Turns the description of a struct into its attributes.

use super::conversion::Target;
use super::description::{Field, Placement, Reading, Struct};
use super::fault::{Fault, Faults};
use super::{FieldShape, saturate};
use crate::format::Format;
use crate::layout::attribute::{Attribute, Origin};
use crate::layout::limits::{self, MAX_ATTRIBUTES, MAX_LOCATIONS};
use crate::layout::{Layout, StepMode};

/// A layout that owns its attributes. An array's length cannot depend on a generic parameter, so
/// there is room for the most that a layout may have.
#[derive(Debug)]
pub struct Flat {
    stride: u32,
    step: StepMode,
    stepless: Option<&'static str>,
    divisor: u32,
    attributes: [Attribute; MAX_ATTRIBUTES],
    len: usize,
    /// The location of the next field that has none of its own.
    next: u32,
    /// Where the last field ends, in bits.
    end_bit: u64,
}

impl Struct<'_> {
    /// Gives each attribute its location and offset.
    ///
    /// # Errors
    ///
    /// With the first fault of each field that has one.
    #[expect(clippy::result_large_err, reason = "the success is as large")]
    pub const fn flatten(&self) -> Result<Flat, Faults> {
        let mut flat = Flat {
            stride: 0,
            step: or(self.step, StepMode::Vertex),
            stepless: match self.step {
                Some(_) => None,
                None => Some(self.name),
            },
            divisor: or(self.divisor, 1),
            attributes: [Attribute::new(0, Format::Uint8, 0); MAX_ATTRIBUTES],
            len: 0,
            next: or(self.location, 0),
            end_bit: 0,
        };
        let mut faults = Faults::new();
        if flat.divisor == 0 {
            faults.add(self, None, &Fault::ZeroDivisor);
        }
        // After a fault the count is off, and a clash that followed from it would mislead.
        let mut counting = true;
        let mut index = 0;
        while index < self.fields.len() {
            let field = &self.fields[index];
            let mut fault = self.check(field);
            if fault.is_none() && counting {
                fault = flat.add(self, field);
            }
            if let Some(fault) = fault {
                faults.add(self, Some(index), &fault);
                counting = false;
            }
            index += 1;
        }
        let size = match self.placement {
            Placement::Measured { size, .. } => size as u64,
            Placement::Packed {
                stride: Some(stride),
            } => stride as u64,
            Placement::Packed { stride: None } => flat.end_bit.div_ceil(32) * 4,
        };
        flat.stride = limits::saturate(size);
        if flat.stride as u64 != size {
            faults.add(self, None, &Fault::TooLarge { size });
        }
        if faults.is_empty() {
            Ok(flat)
        } else {
            Err(faults)
        }
    }

    /// What is wrong with `field`, whatever comes before it.
    const fn check<'a>(&self, field: &'a Field<'a>) -> Option<Fault<'a>> {
        let mut actual = field.first.size;
        let mut previous = &field.first;
        let mut rest = match self.placement {
            Placement::Measured { .. } => field.covered,
            Placement::Packed { .. } => &[],
        };
        while let [next, tail @ ..] = rest {
            if next.offset != previous.offset + previous.size {
                return Some(Fault::Apart { previous, next });
            }
            actual += next.size;
            (previous, rest) = (next, tail);
        }

        match field.reading {
            Reading::Converted(ref conversion) => {
                if let Some(mistake) = conversion.check() {
                    return Some(Fault::Conversion(mistake));
                }
            }
            Reading::Unstorable { problem } => return Some(Fault::Unstorable(problem)),
            Reading::Written { formats, repeat } => {
                let expected = total_size(formats).saturating_mul(repeat);
                if expected != actual {
                    return Some(Fault::FormatSize { expected, actual });
                }
            }
            Reading::Inferred { format, size } => {
                let expected = format.size(size);
                if expected != actual {
                    return Some(Fault::TypeSize { expected, actual });
                }
                match *format.innermost() {
                    FieldShape::Unsplit { scalar, len } => {
                        let columns = format.len();
                        return Some(Fault::Unsplit {
                            scalar,
                            len,
                            columns,
                        });
                    }
                    FieldShape::Struct(nested)
                        if matches!((nested.step, self.step), (StepMode::Instance, None)) =>
                    {
                        return Some(Fault::NestedStep);
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

impl Flat {
    /// The layout of the struct.
    #[must_use]
    pub const fn layout(&self) -> Layout<'_> {
        let attributes = self.attributes.split_at(self.len).0;
        let mut layout = Layout::new(self.stride, self.step, attributes).with_divisor(self.divisor);
        layout.stepless = self.stepless;
        layout
    }

    /// Appends the attributes of `field`.
    const fn add(&mut self, item: &Struct<'_>, field: &Field<'_>) -> Option<Fault<'static>> {
        let count = match field.reading {
            Reading::Inferred { format, .. } => format.len() as usize,
            Reading::Written { formats, repeat } => formats.len().saturating_mul(repeat),
            Reading::Converted(ref conversion) => conversion.len(),
            Reading::Unstorable { .. } => 0,
        };
        if count > MAX_ATTRIBUTES - self.len {
            let count = self.len.saturating_add(count);
            return Some(Fault::TooMany { count });
        }

        let is_packed = matches!(item.placement, Placement::Packed { .. });
        let first_bit = self.end_bit + field.pad as u64;
        let start = or(field.location, self.next);
        self.next = start;
        let mut index = 0;
        // How much of the field the attributes so far take, in bits.
        let mut taken = 0;
        while (index as usize) < count {
            let mut attribute = match field.attribute(index, &mut taken) {
                Ok(attribute) => attribute,
                Err(fault) => return Some(fault),
            };
            attribute.location = attribute.location.saturating_add(start);
            if !is_packed {
                attribute.offset = attribute
                    .offset
                    .saturating_add(saturate(field.first.offset));
            } else if attribute.has_mesh_range()
                && matches!(field.reading, Reading::Inferred { .. })
            {
                return Some(Fault::NestedMeshRange);
            } else {
                attribute = attribute.moved(first_bit);
            }
            if attribute.origin.field.is_empty() {
                attribute.origin = field.origin(item.name, index, count);
            }
            if let Some(fault) = self.push(&attribute) {
                return Some(fault);
            }
            index += 1;
        }

        if let Placement::Packed { stride } = item.placement {
            self.end_bit = match field.reading {
                Reading::Inferred { size, .. } => first_bit + 8 * size as u64,
                _ => first_bit + taken,
            };
            if let Some(stride) = stride
                && self.end_bit > 8 * stride as u64
            {
                let end_bit = self.end_bit;
                return Some(Fault::PastStride { end_bit, stride });
            }
        }
        None
    }

    const fn push(&mut self, attribute: &Attribute) -> Option<Fault<'static>> {
        let location = attribute.location;
        if location as usize >= MAX_LOCATIONS {
            return Some(Fault::Location(*attribute));
        }
        let mut rest = self.attributes.split_at(self.len).0;
        while let [earlier, tail @ ..] = rest {
            if earlier.location == location {
                return Some(Fault::Taken(*earlier, *attribute));
            }
            rest = tail;
        }
        self.attributes[self.len] = *attribute;
        self.len += 1;
        if location >= self.next {
            self.next = location + 1;
        }
        None
    }
}

impl Field<'_> {
    /// One attribute, with its location and its place counted from the field's.
    ///
    /// Formats and bit fields follow each other, from the bit `taken` on.
    #[expect(clippy::result_large_err, reason = "only constants call this")]
    const fn attribute(&self, index: u32, taken: &mut u64) -> Result<Attribute, Fault<'static>> {
        let attribute = match self.reading {
            Reading::Inferred { format, size } => {
                let attribute = format.attribute(index);
                // An `impl` by hand may put it anywhere.
                let end = attribute.end();
                let size = format.size(size);
                if end > size as u64 {
                    return Err(Fault::Outside { end, size });
                }
                return Ok(attribute);
            }
            Reading::Written { formats, .. } => {
                Attribute::new(index, formats[index as usize % formats.len()], 0).moved(*taken)
            }
            // Both attributes of a frame have the same bits.
            Reading::Converted(ref conversion) => {
                let attribute = Attribute::packed(index, conversion.bit_field(index as usize), 0);
                match conversion.target {
                    Target::Frame => attribute,
                    Target::Bits(..) => {
                        attribute.moved(*taken).inferred(saturate(conversion.len()))
                    }
                    Target::Formats { .. } => attribute.moved(*taken),
                }
            }
            Reading::Unstorable { .. } => unreachable!(),
        };
        *taken = attribute.end_bit();
        Ok(attribute)
    }

    /// The name of attribute `index` of `count`.
    const fn origin(&self, owner: &'static str, index: u32, count: usize) -> Origin {
        let is_frame = matches!(&self.reading, Reading::Converted(conversion)
            if matches!(conversion.target, Target::Frame));
        Origin {
            owner,
            field: match self.covered {
                [tangent] if is_frame && index == 1 => tangent.name,
                _ => self.first.name,
            },
            column: if count > 1 && !is_frame {
                Some(index)
            } else {
                None
            },
            pinned: self.location.is_some(),
        }
    }
}

const fn total_size(mut formats: &[Format]) -> usize {
    let mut size = 0;
    while let [format, tail @ ..] = formats {
        size += format.size() as usize;
        formats = tail;
    }
    size
}

/// `Option::unwrap_or`, which is not const.
const fn or<T: Copy>(value: Option<T>, default: T) -> T {
    match value {
        Some(value) => value,
        None => default,
    }
}
