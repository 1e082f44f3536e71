//! How far two pictures of a mesh on a transparent background are apart.

use std::collections::BTreeMap;
use std::fmt;

use crate::studio::Picture;

#[derive(Default)]
pub(crate) struct Errors {
    /// The pixels that the reference covers along with their four neighbours.
    pub(crate) inside: Histogram,
    /// All others that either picture covers. One that only one of them covers is off by 255.
    pub(crate) outline: Histogram,
}

/// Pixels, counted by their largest difference in a channel.
#[derive(Default)]
pub(crate) struct Histogram(BTreeMap<u8, usize>);

impl Errors {
    pub(crate) fn new(picture: &Picture, reference: &Picture) -> Self {
        let row = reference.width as usize;
        let covered = |at: usize| reference.pixels.get(at).is_some_and(|it| it[3] > 0);
        let mut errors = Self::default();
        for (at, (&a, &b)) in picture.pixels.iter().zip(&reference.pixels).enumerate() {
            if a[3] == 0 && b[3] == 0 {
                continue;
            }
            let cross = [
                at,
                at.wrapping_sub(1),
                at + 1,
                at.wrapping_sub(row),
                at + row,
            ];
            let Histogram(counts) = if cross.into_iter().all(covered) {
                &mut errors.inside
            } else {
                &mut errors.outline
            };
            *counts.entry(distance(a, b)).or_default() += 1;
        }
        errors
    }
}

impl Histogram {
    pub(crate) fn pixels(&self) -> usize {
        self.0.values().sum()
    }

    pub(crate) fn beyond(&self, tolerance: u8) -> usize {
        self.0.range(tolerance + 1..).map(|(_, count)| count).sum()
    }
}

impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pixels", self.pixels())?;
        let mut different = self.0.range(1..);
        different.try_for_each(|(by, count)| write!(f, ", {count} off by {by}"))
    }
}

/// The largest difference between two pixels in any channel.
fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).fold(0, |most, at| most.max(a[at].abs_diff(b[at])))
}
