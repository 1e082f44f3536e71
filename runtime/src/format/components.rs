//! Where the bits of a value are, and what they stand for.
//!
//! The generated loads, the generated stores and the conversion on the CPU know nothing else about
//! a format, so they cannot disagree. This is `unorm8x4-bgra`:
//!
//! ```text
//! bit        0        8        16       24
//!            │ blue   │ green  │ red    │ alpha  │
//! component    2        1        0        3
//! ```

use super::range::Range;

/// Runs a statement for each index of a vector. Unlike a loop, this lets the compiler fold the
/// constants of each component into a large statement.
macro_rules! each_of_four {
    ($index:ident => $body:expr) => {
        each_of_four!($index in 0 1 2 3 => $body)
    };
    ($index:ident in $($value:literal)* => $body:expr) => {$({
        #[allow(non_upper_case_globals, reason = "it stands for the variable of a loop")]
        const $index: usize = $value;
        $body;
    })*};
}
pub(crate) use each_of_four;

/// How the bits of one component stand for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Uint,
    Sint,
    /// An unsigned integer over its largest value.
    Unorm,
    /// A signed integer over its largest value, and no less than −1.
    Snorm,
    /// An unsigned integer that reads as the same number in floating point.
    Uscaled,
    /// A signed integer that reads as the same number in floating point.
    Sscaled,
    /// IEEE 754 binary16, binary32 or binary64.
    Float,
    /// No sign, five bits of exponent as in binary16, and the rest fraction.
    Ufloat,
}

/// One stored number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Component {
    /// Counted from the lowest bit of the value's first byte.
    pub(crate) first_bit: u32,
    pub(crate) width: u32,
    pub(crate) encoding: Encoding,
}

/// Turns the decoded components into the value that the shader sees.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LastStep {
    /// Two coordinates on an unfolded octahedron become a unit vector.
    Octahedral,
    /// The coordinates of a normal, then a code for a direction around it, become a tangent and its
    /// handedness. See [`frame`](super::frame).
    Tangent,
    /// Each code becomes a number in this range.
    Range(Range),
    /// The same, in a range that each mesh has for the attribute at this location. [`Components`] do not
    /// know the mesh, so they take and give the codes, and a `MeshRange` does this step.
    MeshRange { location: u32 },
    /// Each code counts steps from an origin that each mesh has. A `MeshRange` does this step too.
    Grid { location: u32, step: f32 },
}

/// The stored components of one value, x first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Components {
    /// Only the first `count` are in use.
    pub(crate) each: [Component; 4],
    pub(crate) count: u32,
    pub(crate) last_step: Option<LastStep>,
}

impl Components {
    /// Components of these widths, one after the other from bit 0.
    #[inline]
    pub(crate) const fn consecutive(encoding: Encoding, widths: &[u32]) -> Self {
        let unused = Component {
            first_bit: 0,
            width: 0,
            encoding,
        };
        let mut components = Self {
            each: [unused; 4],
            count: 0,
            last_step: None,
        };
        let mut first_bit = 0;
        while (components.count as usize) < widths.len() {
            let component = &mut components.each[components.count as usize];
            component.first_bit = first_bit;
            component.width = widths[components.count as usize];
            first_bit += component.width;
            components.count += 1;
        }
        components
    }

    /// How many components the shader sees.
    pub(crate) const fn decoded_count(&self) -> u32 {
        match self.last_step {
            Some(LastStep::Octahedral) => 3,
            Some(LastStep::Tangent) => 4,
            _ => self.count,
        }
    }

    /// The same components, `bits` later.
    #[inline]
    pub(crate) const fn shifted(mut self, bits: u32) -> Self {
        let mut index = 0;
        while index < self.count as usize {
            self.each[index].first_bit += bits;
            index += 1;
        }
        self
    }

    /// How many bytes must be read to decode the first `wanted` components that the shader sees.
    pub(crate) const fn bytes_for(&self, wanted: u32) -> u32 {
        let needs_all = matches!(
            self.last_step,
            Some(LastStep::Octahedral | LastStep::Tangent)
        );
        let mut index = if !needs_all && wanted < self.count {
            wanted as usize
        } else {
            self.count as usize
        };
        let mut end = 0;
        while index > 0 {
            index -= 1;
            let Component {
                first_bit, width, ..
            } = self.each[index];
            if first_bit + width > end {
                end = first_bit + width;
            }
        }
        end.div_ceil(8)
    }

    /// Whether both values have their components at the same bits, with no last step.
    pub(crate) const fn has_bits_of(&self, other: &Self) -> bool {
        let mut index = 0;
        while index < self.each.len()
            && self.each[index].first_bit == other.each[index].first_bit
            && self.each[index].width == other.each[index].width
        {
            index += 1;
        }
        index == self.each.len() && self.last_step.is_none() && other.last_step.is_none()
    }
}
