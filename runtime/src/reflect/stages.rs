//! Sets of shader stages.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

/// A set of shader stages.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stages(u32);

/// The set whose [`Stages::bits`] these are.
#[must_use]
pub const fn stages(bits: u32) -> Stages {
    Stages(bits)
}

impl Stages {
    /// No stage.
    pub const NONE: Self = Self(0);
    /// The vertex stage.
    pub const VERTEX: Self = Self(1);
    /// The fragment stage.
    pub const FRAGMENT: Self = Self(2);
    /// The compute stage.
    pub const COMPUTE: Self = Self(4);
    /// The task stage, which only native wgpu has.
    pub const TASK: Self = Self(8);
    /// The mesh stage, which only native wgpu has.
    pub const MESH: Self = Self(16);

    /// The stages of both sets: `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every stage of `other` is in this set.
    #[must_use]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The word for the first stage of a set that is not empty.
    pub(crate) const fn first_name(self) -> &'static str {
        NAMES[self.0.trailing_zeros() as usize].2
    }

    /// Whether the set holds no stage.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set as WebGPU's `GPUShaderStage` flags. The task and mesh stages are bits 3 and 4.
    #[must_use]
    pub const fn bits(self) -> u32 {
        self.0
    }
}

/// Each stage, its constant and its word in messages.
const NAMES: [(Stages, &str, &str); 5] = [
    (Stages::VERTEX, "VERTEX", "vertex"),
    (Stages::FRAGMENT, "FRAGMENT", "fragment"),
    (Stages::COMPUTE, "COMPUTE", "compute"),
    (Stages::TASK, "TASK", "task"),
    (Stages::MESH, "MESH", "mesh"),
];

impl BitOr for Stages {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Stages {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl fmt::Debug for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut present = NAMES.iter().filter(|(stage, ..)| self.contains(*stage));
        f.write_str(present.next().map_or("NONE", |(_, name, _)| name))?;
        present.try_for_each(|(_, name, _)| write!(f, " | {name}"))
    }
}
