//! The values that fill a row of parameters.

use vertex_pull_runtime::reflect::Meaning;

use super::super::programs::draw_plan::DrawPlan;
use super::super::programs::row_layout::RowMember;
use super::rows::Rows;
use crate::error::Error;

/// One of the values in a row of parameters.
///
/// A value that the shader reads and a row lacks is an error. A value that the shader does not read
/// is ignored, so the same rows serve a shader and its fallbacks. If a row has a value twice, the
/// later one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// For `first_index`: added to `vertex_index`, in place of a draw's first or base vertex.
    FirstVertex(i32),
    /// For `first_index`: added to `instance_index`, in place of a draw's first instance.
    FirstInstance(u32),
    /// For `base_offsets`: where this row's data starts. Without it, that is where the slice does.
    ///
    /// Under `fetch = native` it moves the vertex buffer.
    BaseOffset {
        /// The slot of the buffer.
        slot: u32,
        /// The distance from the start of the slice that is bound, a multiple of 4.
        bytes: u64,
    },
    /// For `texture_builtins`: the mip levels in the view bound to the WGSL variable of this name.
    Levels(&'a str, u32),
    /// For `texture_builtins`: the samples in the texture bound to the WGSL variable of this name.
    Samples(&'a str, u32),
}

impl Value<'_> {
    /// The word to put in `member`, if this value is meant for that member.
    fn word_for(self, member: &RowMember) -> Option<u32> {
        match (member.meaning, self) {
            (Meaning::FirstVertex, Value::FirstVertex(base)) => Some(base.cast_unsigned()),
            (Meaning::FirstInstance, Value::FirstInstance(base)) => Some(base),
            (Meaning::Levels { .. }, Value::Levels(texture, count))
            | (Meaning::Samples { .. }, Value::Samples(texture, count)) => {
                (texture == member.texture).then_some(count)
            }
            _ => None,
        }
    }
}

/// Replaces the contents of `rows` with the given rows.
pub(crate) fn read_rows<'v>(
    rows: &mut Rows,
    plan: &DrawPlan,
    given: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
) -> Result<(), Error> {
    rows.clear();
    given.into_iter().try_for_each(|values| {
        rows.start_row(plan);
        for value in values {
            match value {
                Value::BaseOffset { slot, bytes } => rows.shift(plan, slot as usize, bytes)?,
                _ => rows.fill(plan, &|member| value.word_for(member)),
            }
        }
        rows.finish_row(plan)
    })
}
