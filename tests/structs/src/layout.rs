//! WGSL's host-shareable types, and the rules of the specification's section "Memory Layout".

use std::rc::Rc;

/// The address space of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// `var<storage>`
    Storage,
    /// `var<uniform>`
    Uniform,
}

/// A type of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Scalar {
    F16,
    F32,
    I32,
    U32,
}

/// A type that a buffer can hold.
#[derive(Clone, Debug)]
pub enum Type {
    /// One number.
    Scalar(Scalar),
    /// A vector with this many components.
    Vector(Scalar, u32),
    /// A matrix with this many columns, and then this many rows.
    Matrix(Scalar, u32, u32),
    /// An array of this length. Without a length, the array is runtime-sized.
    Array(Box<Type>, Option<u32>),
    /// A struct.
    Struct(Rc<Struct>),
}

/// A struct declaration. Member `i` is called `m{i}`.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct Struct {
    pub name: String,
    pub members: Vec<Member>,
}

/// A member of a struct, with the values of its `@align` and `@size` attributes.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct Member {
    pub ty: Type,
    pub align: Option<u32>,
    pub size: Option<u32>,
}

/// One number inside a value.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// The WGSL expression that reads the number, such as `data.m1[2].m0`.
    pub path: String,
    /// The number's type.
    pub scalar: Scalar,
    /// The number's first byte in the buffer.
    pub offset: u32,
}

impl Type {
    /// `AlignOf`.
    #[must_use]
    pub fn align(&self) -> u32 {
        match self {
            Self::Scalar(_) => self.size(),
            Self::Vector(scalar, 2) => 2 * Self::Scalar(*scalar).size(),
            Self::Vector(scalar, _) => 4 * Self::Scalar(*scalar).size(),
            Self::Matrix(scalar, _, rows) => Self::Vector(*scalar, *rows).align(),
            Self::Array(element, _) => element.align(),
            Self::Struct(declaration) => {
                let alignments = declaration.members.iter().map(Member::alignment);
                alignments.fold(1, u32::max)
            }
        }
    }

    /// `SizeOf`. A runtime-sized array counts as one element, as in WebGPU's minimum binding size.
    #[must_use]
    pub fn size(&self) -> u32 {
        match self {
            Self::Scalar(Scalar::F16) => 2,
            Self::Scalar(_) => 4,
            Self::Vector(scalar, width) => width * Self::Scalar(*scalar).size(),
            Self::Matrix(scalar, columns, rows) => columns * Self::Vector(*scalar, *rows).stride(),
            Self::Array(element, length) => length.unwrap_or(1) * element.stride(),
            Self::Struct(declaration) => declaration.end().next_multiple_of(self.align()),
        }
    }

    /// The distance between two elements of this type in an array.
    #[must_use]
    pub fn stride(&self) -> u32 {
        self.size().next_multiple_of(self.align())
    }

    /// `RequiredAlignOf`.
    pub(crate) fn required_align(&self, space: Space) -> u32 {
        match (self, space) {
            (Self::Array(..) | Self::Struct(_), Space::Uniform) => {
                self.align().next_multiple_of(16)
            }
            _ => self.align(),
        }
    }

    /// The offset and the stride of the runtime-sized array that ends this type, if one does.
    #[must_use]
    pub fn tail(&self) -> Option<(u32, u32)> {
        match self {
            Self::Array(element, None) => Some((0, element.stride())),
            Self::Struct(declaration) => {
                let (offset, last) = declaration.placed().last()?;
                let (_, stride) = last.ty.tail()?;
                Some((offset, stride))
            }
            _ => None,
        }
    }

    /// Every number of the value `path`, which starts at `offset`. A runtime-sized array has
    /// `runtime_length` elements.
    #[must_use]
    pub fn leaves(&self, path: &str, offset: u32, runtime_length: u32) -> Vec<Leaf> {
        let elements = |element: &Self, count: u32| {
            let leaves = (0..count).flat_map(|index| {
                let offset = offset + index * element.stride();
                element.leaves(&format!("{path}[{index}]"), offset, runtime_length)
            });
            leaves.collect()
        };
        match self {
            Self::Scalar(scalar) => vec![Leaf {
                path: path.to_owned(),
                scalar: *scalar,
                offset,
            }],
            Self::Vector(scalar, width) => elements(&Self::Scalar(*scalar), *width),
            Self::Matrix(scalar, columns, rows) => {
                elements(&Self::Vector(*scalar, *rows), *columns)
            }
            Self::Array(element, length) => elements(element, length.unwrap_or(runtime_length)),
            Self::Struct(declaration) => {
                let members = declaration.placed().enumerate();
                let leaves = members.flat_map(|(index, (start, member))| {
                    let path = format!("{path}.m{index}");
                    member.ty.leaves(&path, offset + start, runtime_length)
                });
                leaves.collect()
            }
        }
    }
}

impl Struct {
    /// Each member, after its `OffsetOfMember`.
    pub fn placed(&self) -> impl Iterator<Item = (u32, &Member)> {
        self.members.iter().scan(0_u32, |end, member| {
            let offset = end.next_multiple_of(member.alignment());
            *end = offset + member.extent();
            Some((offset, member))
        })
    }

    /// The byte just past the last member.
    pub(crate) fn end(&self) -> u32 {
        let last = self.placed().last();
        last.map_or(0, |(offset, member)| offset + member.extent())
    }
}

impl Member {
    /// `AlignOfMember`.
    pub(crate) fn alignment(&self) -> u32 {
        self.align.unwrap_or_else(|| self.ty.align())
    }

    /// `SizeOfMember`.
    fn extent(&self) -> u32 {
        self.size.unwrap_or_else(|| self.ty.size())
    }
}
