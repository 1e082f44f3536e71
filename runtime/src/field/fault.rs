//! What can be wrong with a derived struct, and how to say it.

use super::conversion::Mistake;
use super::description::{Field, Place, Reading, Struct};
use super::field_format::vector;
use crate::format::Format;
use crate::layout::attribute::Attribute;
use crate::layout::limits::{MAX_ATTRIBUTES, MAX_LOCATIONS};
use crate::text::help::HELP;
use crate::text::{Text, Writer, put};

pub(super) enum Fault<'a> {
    ZeroDivisor,
    TooLarge {
        size: u64,
    },
    /// Two fields under one `through` do not touch.
    Apart {
        previous: &'a Place,
        next: &'a Place,
    },
    /// The written formats are not as large as the field.
    FormatSize {
        expected: usize,
        actual: usize,
    },
    /// The type stands for another size than the field has.
    TypeSize {
        expected: usize,
        actual: usize,
    },
    /// `columns` arrays of `len` numbers, too many for a vector.
    Unsplit {
        scalar: Format,
        len: u32,
        columns: u32,
    },
    NestedStep,
    /// An attribute of a type ends after the type.
    Outside {
        end: u64,
        size: usize,
    },
    TooMany {
        count: usize,
    },
    /// An attribute's location is past the limit.
    Location(Attribute),
    /// An earlier attribute and a later one have the same location.
    Taken(Attribute, Attribute),
    /// The numbers of a field cannot be stored as its options say.
    Conversion(Mistake),
    /// What follows the field's name.
    Unstorable(&'static str),
    /// A packed field ends after the `stride`.
    PastStride {
        end_bit: u64,
        stride: u32,
    },
    /// A field of a `Pack` struct holds bytes that are packed within some mesh's bounds already.
    NestedMeshRange,
}

/// The faults of one struct, as the message of a compile error.
#[derive(Debug)]
pub struct Faults {
    /// No larger than the attributes whose place it takes in a `Result`.
    message: Text<3000>,
    field: Option<usize>,
}

impl Faults {
    pub(super) const fn new() -> Self {
        Self {
            message: Text::new(""),
            field: None,
        }
    }

    /// Each fault, with its `help:` line.
    #[must_use]
    pub const fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The index of the field that the first fault is about, unless it is about the struct.
    #[must_use]
    pub const fn field(&self) -> Option<usize> {
        self.field
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.message().is_empty()
    }

    pub(super) const fn add(&mut self, item: &Struct<'_>, field: Option<usize>, fault: &Fault<'_>) {
        let mut line = Text::<1024>::new("\n");
        if self.is_empty() {
            self.field = field;
            line = Text::new("");
        }
        let field = match field {
            Some(index) => Some(&item.fields[index]),
            None => None,
        };
        fault.write(&Subject { item, field }, &mut line.writer());
        // A fault that does not fit is dropped whole, and shows once the others are mended.
        self.message.writer().push(line.as_str());
    }
}

/// What a fault is about.
struct Subject<'a> {
    item: &'a Struct<'a>,
    field: Option<&'a Field<'a>>,
}

impl Subject<'_> {
    const fn write(&self, out: &mut Writer<'_>) {
        put!(out: "`" (self.item.name));
        if let Some(field) = self.field {
            put!(out: "::" (field.first.name));
            if let [.., last] = field.covered {
                put!(out: "` through `" (last.name));
            }
        }
        put!(out: "`");
    }
}

struct Bytes(usize);

impl Bytes {
    const fn write(&self, out: &mut Writer<'_>) {
        put!(out: [self.0] (if self.0 == 1 { " byte" } else { " bytes" }));
    }
}

impl Fault<'_> {
    const fn write(&self, subject: &Subject<'_>, out: &mut Writer<'_>) {
        let item = subject.item;
        match *self {
            Self::ZeroDivisor => put!(out: {subject} " has `divisor = 0`, but a divisor is how \
                many vertices or instances share an element"
                HELP "use 1 or more. To share one element among all, use `Layout::new` with a \
                stride of 0"),
            Self::TooLarge { size } => put!(out: {subject} " is " [size] " bytes, but a stride \
                is at most " [u32::MAX]
                HELP "move most of the data to another buffer"),
            Self::Apart { previous, next } => put!(out: {subject} " must be adjacent, but `"
                (previous.name) "` ends at byte " [previous.offset + previous.size] " and `"
                (next.name) "` starts at byte " [next.offset]
                HELP "use `#[repr(C)]` and leave no padding between them, or give each field its \
                own attribute"),
            Self::FormatSize { expected, actual } => format_size(subject, expected, actual, out),
            Self::TypeSize { expected, actual } if item.is_remote() => put!(out: {subject} " is "
                {Bytes(expected)} ", but the field that it mirrors is " [actual]
                HELP "give both fields the same type"),
            Self::TypeSize { expected, actual } => put!(out: {subject} " is " {Bytes(actual)}
                ", but the layout of its type describes " [expected]
                HELP "if that type is a `remote` mirror, use the original type and \
                `#[vertex(format = ...)]`. If its layout is written by hand, correct the stride"),
            Self::Unsplit {
                scalar,
                len,
                columns,
            } => unsplit(subject, scalar, len, columns, out),
            Self::NestedStep => put!(out: "the type of " {subject} " steps by instance, but a \
                buffer has one step mode and `" (item.name) "` does not say which"
                HELP "put `#[vertex(step = instance)]` or `#[vertex(step = vertex)]` on `"
                (item.name) "`"),
            Self::Outside { end, size } => put!(out: {subject} " is " {Bytes(size)}
                ", but its type has an attribute that ends at byte " [end]
                HELP "correct the type's `VertexField` or `VertexLayout` implementation"),
            Self::TooMany { count } => put!(out: {subject} " brings the struct to " [count]
                " attributes, but a layout has at most " [MAX_ATTRIBUTES]
                HELP "use wider formats, `#[vertex(skip)]`, or a second buffer"),
            Self::Location(attribute) => put!(out: {attribute} " is at location "
                [attribute.location] ", but the highest is " [MAX_LOCATIONS - 1]
                HELP "use a lower `location`"),
            Self::Taken(earlier, later) => put!(out: {earlier} " and " {later}
                " are both at location " [later.location]
                HELP "move one with `#[vertex(location = ...)]`. A field without that option \
                takes the next location"),
            Self::Conversion(ref mistake) => put!(out: {subject} {mistake}),
            Self::Unstorable(problem) => put!(out: {subject} problem),
            Self::PastStride { end_bit, stride } => put!(out: {subject} " ends at bit " [end_bit]
                ", but `stride = " [stride] "` has room for " [8 * stride as u64]
                HELP "raise the stride, which is in bytes, or use fewer bits"),
            Self::NestedMeshRange => put!(out: "the type of " {subject} " has `range = mesh` \
                or `grid`, but the bounds of a mesh are only found for the fields of the outermost \
                struct"
                HELP "move its fields into `" (item.name) "`"),
        }
    }
}

const fn format_size(subject: &Subject<'_>, expected: usize, actual: usize, out: &mut Writer<'_>) {
    put!(out: {subject} " is " {Bytes(actual)});
    if subject.item.is_remote() {
        put!(out: " in the type that is mirrored");
    }
    if let Some(field) = subject.field
        && let Reading::Written {
            formats: &[format],
            repeat: 1,
        } = field.reading
    {
        put!(out: ", but `" (format.info().variant) "` is " [expected]
            HELP "use a format of " {Bytes(actual)});
        if let Some(other) = resized(format, actual) {
            put!(out: ", such as `" (other.info().variant) "`");
        }
    } else {
        put!(out: ", but its formats add up to " [expected]
            HELP "make the formats add up to the size of the field");
    }
    put!(out: ", or change the type");
}

/// A format of `size` bytes that is encoded like `format`, with as many components if possible.
const fn resized(format: Format, size: usize) -> Option<Format> {
    let like = format.info();
    let mut found = None;
    let mut rest = Format::ALL;
    while let [other, tail @ ..] = rest {
        let info = other.info();
        if info.size as usize == size && info.encoding as u8 == like.encoding as u8 {
            if info.components.count == like.components.count {
                return Some(*other);
            }
            if found.is_none() {
                found = Some(*other);
            }
        }
        rest = tail;
    }
    found
}

const fn unsplit(
    subject: &Subject<'_>,
    scalar: Format,
    len: u32,
    columns: u32,
    out: &mut Writer<'_>,
) {
    put!(out: {subject} " has " [len] " numbers in a row, but an attribute holds at most 4"
        HELP "split them into several attributes");
    let mut width = 4;
    while !len.is_multiple_of(width) {
        width -= 1;
    }
    if let Some(format) = vector(scalar, width) {
        put!(out: ", as in `#[vertex(format = [" (format.info().variant) "; "
            [(len / width).saturating_mul(columns)] "])]`");
    }
    put!(out: ", or leave the field out with `#[vertex(skip)]`");
}
