//! Where generated code finds the range of an attribute that has `range = mesh` or `grid`.
//!
//! The block that loads such an attribute first declares the attribute's
//! `MeshRange`. For location 3 that is `start3` and `end3`, or `origin3`. Each
//! of those is a texel, and a mesh has its texels in the order of its attributes.

use super::bits::SWIZZLES;
use super::pool::load_texel;
use crate::format::components::LastStep;
use crate::layout::Layout;
use crate::link::feeds::Feed;
use crate::link::template::Template;
use crate::shader::slot::Slot;
use crate::text::{Writer, put};

/// Declares the ranges of `feeds`, which are of `slot`'s layout.
pub(super) const fn load_ranges(
    template: &Template<'_>,
    slot: &Slot<'_>,
    mut feeds: &[Feed<'_>],
    out: &mut Writer<'_>,
) {
    let load = load_texel(template, slot);
    // Two members of an accessor's struct may read one attribute. A mesh has at most 128 texels.
    let mut declared = 0_u128;
    while let [feed, rest @ ..] = feeds {
        feeds = rest;
        let Some(step @ (LastStep::MeshRange { location } | LastStep::Grid { location, .. })) =
            feed.components.last_step
        else {
            continue;
        };
        let back = texels_back(slot.layout, location);
        if declared & (1 << (back - 1)) != 0 {
            continue;
        }
        declared |= 1 << (back - 1);
        if let LastStep::Grid { .. } = step {
            put!(out: "        let origin" [location] " = " {load} "row.x - " [back] "u);\n");
        } else {
            put!(out: "        let start" [location] " = bitcast<vec4<f32>>(" {load} "row.x - "
                [back] "u));\n        let end" [location] " = bitcast<vec4<f32>>(" {load}
                "row.x - " [back - 1] "u));\n");
        }
    }
}

/// How many texels before the vertices the range of the attribute at `location` starts.
const fn texels_back(layout: &Layout<'_>, location: u32) -> usize {
    let mut texels = 0;
    let mut index = layout.len();
    loop {
        index -= 1;
        let attribute = layout.attribute(index);
        texels += attribute.range_texels();
        if attribute.has_mesh_range() && attribute.location == location {
            return texels;
        }
    }
}

/// One component of the attribute at `location`.
#[derive(Clone, Copy)]
pub(super) struct MeshRow {
    pub(super) location: u32,
    pub(super) index: u32,
}

/// Such as `start3.y`.
pub(super) struct RowLocal(&'static str, MeshRow);

impl MeshRow {
    /// The component's part of the vector `name`.
    pub(super) const fn local(self, name: &'static str) -> RowLocal {
        RowLocal(name, self)
    }
}

impl RowLocal {
    pub(super) const fn write(&self, out: &mut Writer<'_>) {
        let Self(name, row) = *self;
        put!(out: name [row.location] (SWIZZLES[row.index as usize]));
    }
}
