//! Turns the description of a struct into its attributes.

use super::description::{Field, Reading, Struct};
use super::fault::{Fault, Faults};
use super::{FieldShape, saturate};
use crate::attribute::{Attribute, Origin};
use crate::format::Format;
use crate::layout::{Layout, StepMode};
use crate::limits::{MAX_ATTRIBUTES, MAX_LOCATIONS};

/// A layout that owns its attributes. An array's length cannot depend on a generic parameter, so
/// there is room for the most that a layout may have.
#[derive(Debug)]
pub struct Flat {
    stride: u32,
    step: StepMode,
    divisor: u32,
    attributes: [Attribute; MAX_ATTRIBUTES],
    len: usize,
    /// The location of the next field that has none of its own.
    next: u32,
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
            stride: saturate(self.size),
            step: or(self.step, StepMode::Vertex),
            divisor: or(self.divisor, 1),
            attributes: [Attribute::new(0, Format::Uint8, 0); MAX_ATTRIBUTES],
            len: 0,
            next: or(self.location, 0),
        };
        let mut faults = Faults::new();
        if flat.divisor == 0 {
            faults.add(self, None, &Fault::ZeroDivisor);
        }
        if flat.stride as usize != self.size {
            faults.add(self, None, &Fault::TooLarge);
            return Err(faults);
        }
        // After a fault the count is off, and a clash that followed from it would mislead.
        let mut counting = true;
        let mut index = 0;
        while index < self.fields.len() {
            let field = &self.fields[index];
            let mut fault = self.check(field);
            if fault.is_none() && counting {
                fault = flat.add(self.name, field);
            }
            if let Some(fault) = fault {
                faults.add(self, Some(index), &fault);
                counting = false;
            }
            index += 1;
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
        let mut rest = field.covered;
        while let [next, tail @ ..] = rest {
            if next.offset != previous.offset + previous.size {
                return Some(Fault::Apart { previous, next });
            }
            actual += next.size;
            (previous, rest) = (next, tail);
        }

        match field.reading {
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
        Layout::new(self.stride, self.step, attributes).with_divisor(self.divisor)
    }

    /// Appends the attributes of `field`.
    const fn add(&mut self, owner: &'static str, field: &Field<'_>) -> Option<Fault<'static>> {
        let count = match field.reading {
            Reading::Inferred { format, .. } => format.len() as usize,
            Reading::Written { formats, repeat } => formats.len().saturating_mul(repeat),
        };
        if count > MAX_ATTRIBUTES - self.len {
            let count = self.len.saturating_add(count);
            return Some(Fault::TooMany { count });
        }

        let start = or(field.location, self.next);
        self.next = start;
        let mut index = 0;
        let mut offset = 0;
        while (index as usize) < count {
            let mut attribute = match field.reading {
                Reading::Inferred { format, size } => {
                    let attribute = format.attribute(index);
                    // An `impl` by hand may put it anywhere.
                    let end = attribute.end();
                    let size = format.size(size);
                    if end > size as u64 {
                        return Some(Fault::Outside { end, size });
                    }
                    attribute
                }
                Reading::Written { formats, .. } => {
                    let format = formats[index as usize % formats.len()];
                    offset += format.size();
                    Attribute::new(index, format, offset - format.size())
                }
            };
            attribute.location = attribute.location.saturating_add(start);
            attribute.offset += saturate(field.first.offset);
            if attribute.origin.field.is_empty() {
                attribute.origin = Origin {
                    owner,
                    field: field.first.name,
                    column: if count > 1 { Some(index) } else { None },
                    pinned: field.location.is_some(),
                };
            }
            if let Some(fault) = self.push(&attribute) {
                return Some(fault);
            }
            index += 1;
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
