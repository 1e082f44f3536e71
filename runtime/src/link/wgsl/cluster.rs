//! `merge_placements`: from the draw's vertex index to a vertex of the pool and a placement.
//!
//! [`crate::shader::cluster`] draws the bytes.

use super::routines::{Routine, Routines};
use crate::link::template::Template;
use crate::reflect::{GroupEntry, Role};
use crate::shader::Fetch;
use crate::text::{Writer, put};

/// Declares the list of the buffer `placed`, and the function that the entry point calls first.
/// `indices` is the variable that holds the pool's indices.
pub(super) const fn declare(
    template: &Template<'_>,
    placed: usize,
    indices: &str,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    #[expect(clippy::cast_possible_truncation, reason = "there are few slots")]
    let GroupEntry {
        name,
        group,
        binding,
        ..
    } = *template.entry(Role::Clusters(placed as u32));
    let corners = 3 * template.outline.merge_placements as u32;
    let is_texture = matches!(template.outline.fetch, Fetch::Texture);

    put!(out: "\nfn " (template.prefix) "find_corner(index: u32) -> vec2<u32> {\n    let cluster = ");
    if is_texture {
        put!(out: {routines.call(Routine::Texel)} name ", index / " [corners] "u);\n");
    } else {
        put!(out: name "[index / " [corners] "u];\n");
    }
    put!(out: "    let at = cluster.x + min(index % " [corners] "u, cluster.y);
    let narrow = cluster.w & 1u; // 1 if an index has 16 bits
    let word = ");
    if is_texture {
        put!(out: {routines.call(Routine::Word)} indices ", at >> narrow);\n");
    } else {
        put!(out: indices "[at >> narrow];\n");
    }
    put!(out: "    let vertex = (word >> ((at & narrow) << 4u)) & (0xffffffffu >> (narrow << 4u));
    return vec2(vertex + cluster.w - narrow, cluster.z);\n}\n");

    put!(out: "\n@group(" [group] ") @binding(" [binding] ") var");
    if is_texture {
        put!(out: " " name ": texture_2d<u32>;\n");
    } else {
        put!(out: "<storage> " name ": array<vec4<u32>>;\n");
    }
}
