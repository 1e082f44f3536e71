//! Makes a valid buffer type from a seed.

use std::rc::Rc;

use fastrand::Rng;

use crate::layout::{Member, Scalar, Space, Struct, Type};

/// No member holds more numbers than this, so that a driver compiles each shader quickly.
const MOST_LEAVES: usize = 24;

/// The type of one buffer.
#[derive(Clone, Debug)]
pub struct Case {
    /// Where the buffer is bound.
    pub space: Space,
    /// Every struct that `root` holds, and perhaps some that nothing uses.
    pub structs: Vec<Rc<Struct>>,
    /// The type of the buffer's variable.
    pub root: Type,
    pub(crate) seed: u64,
}

impl Case {
    /// A case with `count` structs, and at least one. Each struct may hold the ones before it.
    #[must_use]
    pub fn new(count: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let space = [Space::Storage, Space::Storage, Space::Uniform][rng.usize(..3)];
        let mut maker = Maker {
            rng,
            space,
            structs: Vec::new(),
        };
        for _ in 1..count {
            maker.declare(false);
        }
        let root = match (space, maker.rng.u8(..6)) {
            (Space::Storage, 0) => Type::Array(Box::new(maker.declare(false)), None),
            (Space::Storage, 1..=3) => maker.declare(true),
            _ => maker.declare(false),
        };
        Self {
            space,
            structs: maker.structs,
            root,
            seed,
        }
    }
}

struct Maker {
    rng: Rng,
    space: Space,
    structs: Vec<Rc<Struct>>,
}

impl Maker {
    fn declare(&mut self, has_tail: bool) -> Type {
        let mut declaration = Struct {
            name: format!("S{}", self.structs.len()),
            members: Vec::new(),
        };
        for _ in 0..self.rng.u8(u8::from(!has_tail)..=4) {
            let ty = self.small_type();
            // Any size is valid, even an odd one.
            let size = self.one_in(4).then(|| ty.size() + self.rng.u32(..=20));
            self.append(&mut declaration, ty, size);
        }
        if has_tail {
            let tail = Type::Array(Box::new(self.small_type()), None);
            self.append(&mut declaration, tail, None);
        }
        let declaration = Rc::new(declaration);
        self.structs.push(Rc::clone(&declaration));
        Type::Struct(declaration)
    }

    fn append(&mut self, declaration: &mut Struct, ty: Type, size: Option<u32>) {
        let required = ty.required_align(self.space);
        let align = self.one_in(3).then(|| required << self.rng.u32(..=3));
        let mut member = Member {
            ty,
            align: align.map(|align| align.min(256)),
            size,
        };
        // A uniform has stricter rules. Only a member that breaks one gets an attribute for it,
        // because an attribute would hide a wrong alignment of the member's type.
        let offset = declaration.end().next_multiple_of(member.alignment());
        if !offset.is_multiple_of(required) || offset < self.first_free_byte(declaration) {
            member.align = Some(required.max(16));
        }
        declaration.members.push(member);
    }

    /// In a uniform, a member of struct type takes up a multiple of 16 bytes.
    fn first_free_byte(&self, declaration: &Struct) -> u32 {
        match (self.space, declaration.placed().last()) {
            (Space::Uniform, Some((offset, last))) if matches!(last.ty, Type::Struct(_)) => {
                offset + last.ty.size().next_multiple_of(16)
            }
            _ => 0,
        }
    }

    fn small_type(&mut self) -> Type {
        loop {
            let ty = self.any_type();
            if ty.leaves("", 0, 0).len() <= MOST_LEAVES {
                return ty;
            }
        }
    }

    fn any_type(&mut self) -> Type {
        let scalars = [Scalar::F16, Scalar::F32, Scalar::I32, Scalar::U32];
        let scalar = scalars[self.rng.usize(..4)];
        let float = scalars[self.rng.usize(..2)];
        match self.rng.u8(..12) {
            0..=4 if !self.structs.is_empty() => {
                // The latest struct is the likeliest, which makes the nesting deep.
                let count = self.structs.len();
                let index = self.rng.usize(..=count).min(count - 1);
                Type::Struct(Rc::clone(&self.structs[index]))
            }
            5 | 6 => {
                let element = self.any_type();
                if self.space == Space::Uniform && !element.stride().is_multiple_of(16) {
                    return element;
                }
                Type::Array(Box::new(element), Some(self.rng.u32(1..=3)))
            }
            7 => Type::Matrix(float, self.rng.u32(2..=4), self.rng.u32(2..=4)),
            0 | 8 | 9 => Type::Vector(scalar, self.rng.u32(2..=4)),
            _ => Type::Scalar(scalar),
        }
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }
}
