//! Whether bindings that one program made serve another.

use super::super::programs::group::{Content, PlannedEntry, PlannedGroup};
use super::super::{error::Error, programs::program::Program};
use super::groups::Bindings;
use crate::draws::serving::{REMEDY, check_draws};
use crate::refusal::{FromRefusal as _, refuse};

impl Program {
    /// Checks that bindings which another program made draw correctly with this one.
    ///
    /// A pass does not tell which pipeline it has, so setting the wrong bindings is no error, and
    /// may draw a wrong picture. Call this once for each pair of programs that shares bindings.
    ///
    /// ```
    /// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Program};
    /// # fn load(color: &Program, depth: &Program, vertices: &wgpu::Buffer) -> Result<Bindings, Error> {
    /// let mesh = color.bind(&[vertices.slice(..)])?;
    /// depth.check_bindings(&mesh)?;
    /// # Ok(mesh)
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Layout`](super::super::ErrorKind::Layout), naming the first slot, parameter or bind group
    /// entry that differs.
    pub fn check_bindings(&self, bindings: &Bindings) -> Result<(), Error> {
        let [plan, maker] = [self, &bindings.program].map(Self::plan);
        let made_by = &maker.label;
        if self.device() != bindings.program.device() {
            refuse!(
                Layout(plan.label),
                "the bindings of {made_by} are on another device. {REMEDY}"
            );
        }
        check_draws(&plan.draw, &maker.draw).map_err(Error::new)?;
        for (index, group) in &plan.groups {
            let held = maker
                .groups
                .get(index)
                .filter(|_| bindings.groups.contains_key(index));
            let Some(held) = held else {
                let Some(entry) = group.entries.values().find(|it| !it.belongs_to_user()) else {
                    continue;
                };
                refuse!(
                    Layout(plan.label),
                    "group {index} holds {entry}, and the bindings of {made_by} do not set that \
                     group. Give both shaders the same `group` option, or make bindings with this \
                     program."
                );
            };
            if group.opaque != held.opaque {
                refuse!(
                    Layout(plan.label),
                    "group {index} has another `group_layout` here than in {made_by}, which made \
                     the bindings. {REMEDY}"
                );
            }
            if let Some(entry) = first_difference(group, held) {
                refuse!(
                    Layout(plan.label),
                    "group {index} differs from that of {made_by}, which made the bindings, in \
                     {entry}. Give both programs the same entries with `ProgramBuilder::group`, or \
                     make bindings with this program."
                );
            }
        }
        Ok(())
    }
}

/// An entry that one group has and the other lacks, or has in another form.
fn first_difference<'a>(
    ours: &'a PlannedGroup,
    held: &'a PlannedGroup,
) -> Option<&'a PlannedEntry> {
    // With one finished layout, the shaders may each use other entries of it.
    let is_opaque = ours.opaque.is_some();
    let is_in = |group: &PlannedGroup, entry: &PlannedEntry| {
        let Some(other) = group.entries.get(&entry.layout.binding) else {
            return is_opaque && entry.belongs_to_user();
        };
        let same_content = match (&entry.content, &other.content) {
            (Content::User(_), Content::User(_)) => true,
            (a, b) => a == b,
        };
        same_content && (is_opaque || entry.layout == other.layout)
    };
    let missing = ours.entries.values().find(|entry| !is_in(held, entry));
    missing.or_else(|| {
        held.entries
            .values()
            .find(|it| !is_opaque && !is_in(ours, it))
    })
}
