//! Reading a pool: the row of the vertex's page, then one arm of a `switch` for each layout.
//!
//! ```wgsl
//! let row = vp_pool0(vp_vertex >> 6u);
//! var stride = 4u;
//! if row.y == 52817u { stride = 3u; }
//! let at = (vp_vertex - row.w) * stride + row.x * 4u;
//! let w0 = vp_buffer0[at];
//! switch row.y {
//! case 52817u: { // Buffer 0, stride 12
//!     let start0 = bitcast<vec4<f32>>(vp_pool0(row.x - 2u));
//!     …
//! ```
//!
//! The words that every layout needs are loaded before the `switch`. Some drivers run all its arms
//! for every vertex, and then pay for those loads once. No vertex loads a word that it does not need.
//!
//! [`crate::shader::pool`] draws the bytes.

use super::routines::{Routine, Routines};
use super::shape::{Address, Parts};
use super::{index, of_slot};
use crate::link::feeds::Feed;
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

/// The words of a vertex that one function loads from every layout of a pool, one bit for each.
#[derive(Clone, Copy)]
pub(in crate::link) struct SharedWords(u64);

impl SharedWords {
    pub(super) const NONE: Self = Self(0);

    /// Every word, if the pool's layouts can share loads at all. They cannot if the pool is a texture
    /// or a stride is no multiple of 4, because each layout then needs its own way to load.
    const fn new(pool: &Slot<'_>) -> Self {
        let mut layouts = pool.layouts();
        let mut can_share = layouts.len() > 1 && matches!(pool.access, SlotAccess::Storage);
        while let [layout, rest @ ..] = layouts {
            can_share &= layout.stride.is_multiple_of(4);
            layouts = rest;
        }
        Self(if can_share { u64::MAX } else { 0 })
    }

    /// Keeps only the words that one more layout loads. `feeds` are those of all slots.
    pub(in crate::link) const fn narrow(&mut self, pool: &Slot<'_>, feeds: &[Feed<'_>]) {
        let mut words = Parts::new(of_slot(pool.number, feeds), 1);
        let mut loaded = 0;
        while let Some(word) = words.next() {
            loaded |= 1_u64.unbounded_shl(word);
        }
        self.0 &= loaded;
    }

    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) const fn has(self, word: u32) -> bool {
        self.0.unbounded_shr(word) & 1 == 1
    }
}

/// The code that one function has for the layout `number` of a pool.
#[derive(Clone, Copy)]
pub(in crate::link) struct Arm<'a> {
    pub(in crate::link) pool: Slot<'a>,
    pub(in crate::link) number: usize,
    pub(in crate::link) shared: SharedWords,
}

impl<'a> Arm<'a> {
    /// The arm of layout 0, before any layout has narrowed the shared words.
    pub(in crate::link) const fn first(pool: Slot<'a>) -> Self {
        Self {
            pool,
            number: 0,
            shared: SharedWords::new(&pool),
        }
    }

    /// Writes what comes before the arm's block.
    pub(super) const fn open(&self, out: &mut Writer<'_>) {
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

/// Writes what comes before the first arm. `name` is the pool's variable.
pub(super) const fn begin(
    template: &Template<'_>,
    arm: &Arm<'_>,
    name: &str,
    out: &mut Writer<'_>,
) {
    let pool = &arm.pool;
    load_row(template, pool, out);
    let [others @ .., last] = pool.layouts() else {
        return;
    };
    if !arm.shared.is_empty() {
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
        put!(out: "    let at = ");
        index::write_element(template, &pool.in_pool(0), out);
        put!(out: " * stride + row.x * 4u;\n");
        let mut words = arm.shared.0;
        while words != 0 {
            let word = words.trailing_zeros();
            put!(out: "    let w" [word] " = " name "[" {Address::Item(word)} "];\n");
            words &= words - 1;
        }
    }
    if !others.is_empty() {
        put!(out: "    switch row.y {\n");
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
