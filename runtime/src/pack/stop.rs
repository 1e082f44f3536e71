//! Checking and writing one attribute of a vertex.

use super::out_of_range::Problem;
use crate::format::components::{Components, Encoding, LastStep, each_of_four};
use crate::format::scale::Scale;
use crate::layout::Layout;
use crate::layout::limits::MAX_ATTRIBUTES;

/// What packing needs to know of one attribute. For a struct, rustc works this out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The attribute's components, with their bits counted from the start of the element.
    pub(crate) components: Components,
    /// How many numbers the attribute takes.
    pub(crate) numbers: usize,
    /// Which of the mesh's scales are the attribute's, if it has `range = mesh` or `grid`.
    pub(crate) range: Option<usize>,
    scales: [Scale; 4],
    /// The lowest and the highest number that fits each component.
    tolerances: [[f64; 2]; 4],
}

impl Stop {
    /// The stops of `layout`, then unused ones.
    #[expect(clippy::large_stack_arrays, reason = "it is a constant")]
    pub(crate) const fn all(layout: &Layout<'_>) -> [Self; MAX_ATTRIBUTES] {
        let unused = Self {
            components: Components::consecutive(Encoding::Uint, &[]),
            numbers: 0,
            range: None,
            scales: [Scale::UNUSED; 4],
            tolerances: [[0.0; 2]; 4],
        };
        let mut stops = [unused; MAX_ATTRIBUTES];
        let mut ranges = 0;
        let mut index = 0;
        while index < layout.len() {
            let attribute = layout.attribute(index);
            let stop = &mut stops[index];
            stop.components = attribute.components().shifted(8 * attribute.offset);
            stop.scales = stop.components.scales();
            stop.numbers = attribute.format.components() as usize;
            if attribute.has_mesh_range() {
                stop.range = Some(ranges);
                ranges += 1;
            }
            each_of_four!(at => if at < stop.components.count as usize {
                let component = stop.components.each[at];
                stop.tolerances[at] = match stop.components.last_step {
                    Some(LastStep::Range(range)) => range.tolerance(component.width),
                    Some(_) => [f32::MIN as f64, f32::MAX as f64],
                    None => {
                        let ([lowest, highest], [below, above]) = component.limits();
                        [(lowest - below).max(f64::MIN), (highest + above).min(f64::MAX)]
                    }
                };
            });
            index += 1;
        }
        stops
    }

    /// Why `numbers` do not fit. If their field `clamps`, only NaN does not fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check(&self, numbers: &[f64; 4], clamps: bool) -> Option<Problem> {
        let last_step = self.components.last_step;
        if let Some(LastStep::Octahedral | LastStep::Tangent) = last_step {
            let [x, y, z, w] = *numbers;
            let has_length = x != 0.0 || y != 0.0 || z != 0.0;
            // Only an infinity or NaN times 0 is not 0.
            let is_finite = x * 0.0 + y * 0.0 + z * 0.0 + w * 0.0 == 0.0;
            let fits = is_finite && (has_length || clamps);
            return if fits {
                None
            } else {
                Some(Problem::NoDirection)
            };
        }
        each_of_four!(index => if index < self.numbers {
            let number = numbers[index];
            let [lowest, highest] = self.tolerances[index];
            #[expect(clippy::cast_possible_truncation, clippy::cast_lossless, reason = "the ends were rounded so too")]
            let compared = match last_step {
                Some(LastStep::Range(_)) => number as f32 as f64,
                _ => number,
            };
            let fits = lowest <= compared && compared <= highest;
            if !fits && (!clamps || number.is_nan()) {
                return Some(match last_step {
                    Some(LastStep::Range(range)) => Problem::Range(number, range),
                    Some(_) => Problem::NotFinite(number),
                    None => Problem::Limits(number, self.components.each[index].limits().0),
                });
            }
        });
        None
    }

    /// Writes `numbers` and returns their error, as [`Components::encode_known`] does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write(
        &self,
        numbers: &[f64; 4],
        integers: &[Option<i64>; 4],
        mesh_scales: &[[Scale; 4]],
        element: &mut [u8],
    ) -> f64 {
        let scales = match self.range {
            Some(range) => &mesh_scales[range],
            None => &self.scales,
        };
        self.components
            .encode_known(numbers, integers, scales, element)
    }
}
