//! The first pass over a mesh, which finds the bounds of its `range = mesh` and `grid` fields.

use crate::field::numbers::{Numbers, Sink};

/// Takes those fields of one vertex, in their order.
#[derive(Debug)]
pub struct Measurer<'a> {
    /// The lowest and the highest value so far of each number in those fields.
    pub(crate) bounds: &'a mut [[f64; 2]],
    pub(crate) next: usize,
}

impl Measurer<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn measure<T: Numbers>(field: &T, measurer: &mut Measurer<'_>) {
        field.each(measurer);
    }
}

impl Sink for Measurer<'_> {
    /// A number that is not a finite `f32` does not count.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, number: f64, _: u64) {
        let [lowest, highest] = &mut self.bounds[self.next];
        self.next += 1;
        if (number < *lowest || number > *highest) && number.abs() <= f32::MAX.into() {
            *lowest = lowest.min(number);
            *highest = highest.max(number);
        }
    }
}
