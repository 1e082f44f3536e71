//! Reading a pool: the row of the vertex's page, then one arm of a `switch` for each layout.
//!
//! ```wgsl
//! let row = vp_pool0(vp_vertex >> 6u);
//! switch row.y {
//! case 52817u: { // Buffer 0, stride 32
//!     let at = (vp_vertex - row.w) * 2u + row.x;
//!     let w0 = vp_buffer0[at];
//!     …
//! ```
//!
//! A pool is an array of texels, in a buffer as in a texture. So a row, a range, and 16 bytes of a
//! vertex are one load each, even where wgpu clamps every index.
//!
//! [`crate::shader::pool`] draws the bytes.

use super::index;
use super::routines::{Routine, Routines};
use crate::link::template::Template;
use crate::shader::pool::{INDEX_BLOCK, layout_tag};
use crate::shader::slot::{Slot, SlotAccess};
use crate::text::{Writer, put};

/// The start of a call to the function that loads one texel of a pool, such as `vp_pool0(`.
#[derive(Clone, Copy)]
pub(super) struct LoadTexel<'a> {
    prefix: &'a str,
    slot: usize,
}

impl LoadTexel<'_> {
    pub(super) const fn write(self, out: &mut Writer<'_>) {
        put!(out: (self.prefix) "pool" [self.slot] "(");
    }
}

pub(super) const fn load_texel<'a>(template: &Template<'a>, slot: &Slot<'_>) -> LoadTexel<'a> {
    LoadTexel {
        prefix: template.prefix,
        slot: slot.number,
    }
}

/// The code that one function has for the layout `number` of a pool.
#[derive(Clone, Copy)]
pub(in crate::link) struct Arm<'a> {
    pub(in crate::link) pool: Slot<'a>,
    pub(in crate::link) number: usize,
}

impl Arm<'_> {
    /// Whether a vertex's first 16 bytes are loaded before the `switch`. They are if several layouts
    /// straddle texels, because each arm would otherwise repeat the same two loads.
    pub(super) const fn shares_start(&self) -> bool {
        let mut layouts = self.pool.layouts();
        let mut straddling = 0;
        while let [layout, rest @ ..] = layouts {
            if !layout.stride.is_multiple_of(4) {
                return false;
            }
            straddling += !layout.stride.is_multiple_of(16) as usize;
            layouts = rest;
        }
        straddling > 1
    }

    /// Declares `at` in words, the texels `r0` and `r1`, and the vertex's first words `w0`.
    const fn load_start(
        &self,
        template: &Template<'_>,
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        let [others @ .., last] = self.pool.layouts() else {
            return;
        };
        put!(out: "    var stride = " [last.stride / 4] "u;\n");
        let mut number = 0;
        while number < others.len() {
            let stride = others[number].stride;
            if stride != last.stride {
                let tag = layout_tag(others, number);
                put!(out: "    if row.y == " [tag] "u { stride = " [stride / 4] "u; }\n");
            }
            number += 1;
        }
        let load = load_texel(template, &self.pool);
        put!(out: "    let at = ");
        index::write_element(template, &self.pool.in_pool(0), out);
        put!(out: " * stride + row.x * 4u;\n    let r0 = " {load} "at >> 2u);\n    let r1 = " {load}
            "(at + min(stride - 1u, 4u)) >> 2u);\n    let w0 = " {routines.call(Routine::Skip)}
            "r0, r1, at & 3u);\n");
    }

    /// Writes what comes before the arm's block.
    pub(super) const fn open(
        &self,
        template: &Template<'_>,
        routines: &mut Routines<'_>,
        out: &mut Writer<'_>,
    ) {
        if self.number == 0 {
            load_row(template, &self.pool, out);
            if self.shares_start() {
                self.load_start(template, routines, out);
            }
            if self.pool.layouts().len() > 1 {
                put!(out: "    switch row.y {\n");
            }
        }
        match self.pool.layouts().len() {
            1 => put!(out: "    "),
            count if self.number + 1 == count => put!(out: "    default: "),
            _ => put!(out: "    case " [layout_tag(self.pool.layouts(), self.number)] "u: "),
        }
    }

    /// Ends the arm's block. Returns whether that was the last.
    pub(super) const fn close(&self, out: &mut Writer<'_>) -> bool {
        let is_last = self.number + 1 == self.pool.layouts().len();
        put!(out: "    }\n" (if is_last && self.number > 0 { "    }\n" } else { "" }));
        is_last
    }
}

/// Declares `row`, for the vertex that the generated function reads.
pub(super) const fn load_row(template: &Template<'_>, pool: &Slot<'_>, out: &mut Writer<'_>) {
    put!(out: "    let row = " {load_texel(template, pool)});
    index::write_page(template, pool, out);
    put!(out: ");\n");
}

/// Sets `value` to one of the pool's indices, of either width. `name` is their variable.
pub(super) const fn load_index(
    template: &Template<'_>,
    pool: &Slot<'_>,
    name: &str,
    routines: &mut Routines<'_>,
    out: &mut Writer<'_>,
) {
    /// Declares `local` as the word at `address`.
    macro_rules! word {
        ($local:literal, $address:literal) => {
            put!(out: "    let " $local " = ");
            match pool.access {
                SlotAccess::Texture => {
                    put!(out: {routines.call(Routine::Word)} name ", " $address ");\n");
                }
                _ => put!(out: name "[" $address "];\n"),
            }
        };
    }
    put!(out: "    let at = " (template.prefix) "index;\n    let words = ");
    if let SlotAccess::Texture = pool.access {
        put!(out: "4u * textureDimensions(" name ").x * textureDimensions(" name ").y;\n");
    } else {
        put!(out: "arrayLength(&" name ");\n");
    }
    word!("windows", "words - 1u");
    word!("low", "at >> min(windows, 1u)");
    put!(out: "    if windows == 0u { return low; }\n    let block = at / " [INDEX_BLOCK] "u;\n");
    word!("high", "windows + (block >> 1u)");
    put!(out: "    value = ((high >> ((block & 1u) << 4u)) << 16u) | \
        ((low >> ((at & 1u) << 4u)) & 65535u);\n");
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
        put!(out: "    return " name "[texel];\n}\n");
    }
}
