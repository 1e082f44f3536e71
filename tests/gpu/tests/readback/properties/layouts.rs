//! Random layouts. Every value of these types makes a legal one, so that all of them shrink freely.

use gpu_tests::oracle::{Scalar, Spec, Type};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use vertex_pull::Format;

use crate::scene::Slot;

/// What a layout may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    /// Only what vertex buffers can.
    Native,
    /// Any format at any byte.
    Pulled,
    /// As `Pulled`, but with a stride of whole words and no overlaps.
    Stored,
}

#[derive(Clone, Debug)]
pub(super) struct AttributePlan<Use> {
    format: Index,
    gap: u32,
    /// Starts somewhere within the attributes before it.
    overlap: Option<Index>,
    width: usize,
    half: bool,
    /// What the shader does with it.
    pub(super) usage: Use,
}

#[derive(Clone, Debug)]
pub(super) struct LayoutPlan<Use> {
    pub(super) attributes: Vec<AttributePlan<Use>>,
    /// The offsets and the stride are multiples of this.
    alignment: u32,
    /// Bytes after the last attribute, or `None` for a stride of 0.
    padding: Option<u32>,
    /// Where the data starts in its buffer, in words.
    start: u32,
}

pub(super) fn any_layout<S: Strategy + Clone>(
    usage: S,
) -> impl Strategy<Value = LayoutPlan<S::Value>> {
    let gap = prop_oneof![3 => Just(0), 1 => 0..9_u32];
    let overlap = proptest::option::weighted(0.1, any::<Index>());
    let half = proptest::bool::weighted(0.2);
    let attribute = (any::<Index>(), gap, overlap, 1..=4_usize, half, usage).prop_map(
        |(format, gap, overlap, width, half, usage)| AttributePlan {
            format,
            gap,
            overlap,
            width,
            half,
            usage,
        },
    );
    let count = prop_oneof![60 => 1..=3_usize, 5 => 4..=8_usize, 1 => 17..=20_usize];
    let padding = prop_oneof![
        8 => Just(Some(0)),
        6 => (0..20_u32).prop_map(Some),
        1 => (0..3000_u32).prop_map(Some),
        1 => Just(None),
    ];
    // The last range straddles the end of a texture's first row.
    let start = prop_oneof![4 => Just(0), 4 => 0..300_u32, 1 => 8170..8200_u32];
    let alignment = select(&[1, 1, 2, 4, 4, 8, 16][..]);
    (count, vec(attribute, 20), alignment, padding, start).prop_map(
        |(count, mut attributes, alignment, padding, start)| {
            attributes.truncate(count);
            LayoutPlan {
                attributes,
                alignment,
                padding,
                start,
            }
        },
    )
}

impl<Use> AttributePlan<Use> {
    fn format(&self, rules: Rules) -> Format {
        let allowed = |format: &&Format| rules != Rules::Native || format.is_native();
        let formats = Format::ALL.iter().filter(allowed);
        **self.format.get(&formats.collect::<Vec<_>>())
    }

    /// The type of the input or the member that takes it.
    pub(super) fn ty(&self, format: Format, has_f16: bool) -> Type {
        match Spec::of(format).scalars() {
            [_, Scalar::F16] if self.half && has_f16 => Scalar::F16.x(self.width),
            scalars => scalars[0].x(self.width),
        }
    }
}

impl<Use> LayoutPlan<Use> {
    /// A slot with as many of the attributes as there are `locations`.
    pub(super) fn slot(&self, rules: Rules, locations: impl Iterator<Item = u32>) -> Slot {
        let mut end = 0_u32;
        let mut attributes = Vec::new();
        for (plan, location) in self.attributes.iter().zip(locations) {
            let format = plan.format(rules);
            let size = Spec::of(format).size();
            let least = if rules == Rules::Native {
                size.min(4)
            } else {
                1
            };
            let offset = match plan.overlap.filter(|_| rules != Rules::Stored) {
                Some(within) => within.index(end as usize + 1).try_into().unwrap(),
                None => end + plan.gap,
            };
            let offset = offset.next_multiple_of(self.alignment.max(least));
            end = end.max(offset + size);
            attributes.push((location, format, offset));
        }
        let stride = match (rules, self.padding) {
            (Rules::Native | Rules::Pulled, None) => 0,
            (Rules::Pulled, Some(padding)) => end + padding,
            (_, padding) => (end + padding.unwrap_or(0)).min(2048).next_multiple_of(4),
        };
        Slot::new(stride.next_multiple_of(self.alignment), attributes).at(0, 4 * self.start)
    }
}
