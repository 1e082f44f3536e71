//! Reading a pool: the row of the vertex's page, then one arm of a `switch` for each layout.
//!
//! ```wgsl
//! let row = vp_pool0(vp_vertex >> 6u);
//! switch row.y {
//! case 0u: { // Buffer 0, stride 12
//!     let at = (vp_vertex & 63u) * 3u + row.x * 4u;
//!     let scale0 = bitcast<vec4<f32>>(vp_pool0(row.w + 0u));
//!     …
//! ```
//!
//! [`crate::pool`] draws the bytes.

use super::index;
use super::routines::{Routine, Routines};
use crate::format::components::LastStep;
use crate::link::feeds::Feed;
use crate::pack::mesh::ranges_before;
use crate::slot::{Slot, SlotAccess};
use crate::template::Template;
use crate::text::{NUMBER, Writer, put};

/// The start of a call to the function that loads one texel of a pool, such as `vp_pool0(`.
#[derive(Clone, Copy)]
struct LoadTexel<'a> {
    prefix: &'a str,
    slot: usize,
}

impl LoadTexel<'_> {
    const fn write(self, out: &mut Writer<'_>) {
        put!(out: (self.prefix) "pool" [self.slot] "(");
    }
}

const fn load_texel<'a>(template: &Template<'a>, slot: &Slot<'_>) -> LoadTexel<'a> {
    LoadTexel {
        prefix: template.prefix,
        slot: slot.number,
    }
}

/// Writes what comes before the block of the layout `number`.
pub(super) const fn open_arm(
    template: &Template<'_>,
    pool: &Slot<'_>,
    number: usize,
    out: &mut Writer<'_>,
) {
    let count = pool.layouts().len();
    if number == 0 {
        put!(out: "    let row = " {load_texel(template, pool)});
        index::write_page(template, pool, out);
        put!(out: ");\n" (if count > 1 { "    switch row.y {\n" } else { "" }));
    }
    match count {
        1 => put!(out: "    "),
        _ if number + 1 == count => put!(out: "    default: "),
        _ => put!(out: "    case " [number] "u: "),
    }
}

/// Ends the block of the layout `number`. Returns whether that was the last.
pub(super) const fn close_arm(pool: &Slot<'_>, number: usize, out: &mut Writer<'_>) -> bool {
    let is_last = number + 1 == pool.layouts().len();
    put!(out: "    }\n" (if is_last && number > 0 { "    }\n" } else { "" }));
    is_last
}

/// Declares the locals of [`mesh_row`](super::mesh_row) for `feeds`, which are of `slot`'s layout.
pub(super) const fn load_ranges(
    template: &Template<'_>,
    slot: &Slot<'_>,
    mut feeds: &[Feed<'_>],
    out: &mut Writer<'_>,
) {
    let load = load_texel(template, slot);
    // Two members of an accessor's struct may read one attribute. A layout has at most 64.
    let mut declared = 0_u64;
    while let [feed, rest @ ..] = feeds {
        feeds = rest;
        let Some(LastStep::MeshRange { location }) = feed.components.last_step else {
            continue;
        };
        let range = ranges_before(slot.layout, location);
        if declared & (1 << range) == 0 {
            declared |= 1 << range;
            put!(out: "        let scale" [location] " = bitcast<vec4<f32>>(" {load} "row.w + "
                [2 * range] "u));\n        let bias" [location] " = bitcast<vec4<f32>>(" {load}
                "row.w + " [2 * range + 1] "u));\n");
        }
    }
}

/// Declares the function that loads a texel of the pool, whose variable is `name`.
pub(super) const fn declare(
    template: &Template<'_>,
    slot: &Slot<'_>,
    name: &str,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    put!(out: "\nfn " {load_texel(template, slot)} "texel: u32) -> vec4<u32> {\n");
    if let SlotAccess::Texture = slot.access {
        put!(out: "    return " {routines.call(Routine::Texel)} name ", texel);\n}\n");
    } else {
        put!(out: "    let at = texel * 4u;\n    return vec4(" name "[at], " name "[at + 1u], " name
            "[at + 2u], " name "[at + 3u]);\n}\n");
    }
}

/// The most that [`open_arm`], [`close_arm`] and [`declare`] write together.
pub(super) const fn arm_capacity(prefix: &str) -> usize {
    8 * (prefix.len() + NUMBER) + 256
}

/// The most that [`load_ranges`] writes for one input.
pub(super) const fn range_capacity(prefix: &str) -> usize {
    2 * (prefix.len() + 3 * NUMBER + 64)
}
