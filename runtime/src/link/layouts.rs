//! The checks that each layout must pass by itself, whatever it feeds.

use super::pool_checks::{check_merged, check_per_mesh, check_placed, check_pool};
use super::report::Report;
use crate::layout::attribute::Attribute;
use crate::layout::bit_field::Coding;
use crate::layout::limits::{MAX_ATTRIBUTES, MAX_LOCATIONS};
use crate::layout::{Layout, StepMode};
use crate::link::template::{Input, Template};
use crate::shader::Fetch;
use crate::shader::slot::{IndexSource, Slot, SlotAccess};
use crate::text::help::{HELP, with_help};
use crate::text::{Writer, put};

// WebGPU's default limits, which every device has.
const NATIVE_BUFFERS: usize = 8;
const NATIVE_ATTRIBUTES: u32 = 16;
const NATIVE_STRIDE: u32 = 2048;

const PULL: &str = "or use `fetch = storage`";

/// Checks all layouts. Returns whether they are within the limits that the other steps rely on.
pub(super) const fn check(
    template: &Template<'_>,
    layouts: &[Layout<'_>],
    report: &mut Report,
) -> bool {
    let outline = &template.outline;
    let mut within_limits = true;
    let mut slot = 0;
    while slot < layouts.len() {
        let checked = CheckedSlot {
            template,
            slot: Slot::new(slot, outline.slots, layouts),
        };
        if layouts[slot].per_mesh {
            check_per_mesh(template, layouts, &checked.slot, report);
        }
        if layouts[slot].placed {
            check_placed(template, layouts, &checked.slot, report);
        }
        if layouts[slot].pool.is_some() {
            within_limits &= checked.check_as_pool(layouts, report);
        } else if !layouts[slot].is_empty() {
            checked.check_step(layouts, report);
            within_limits &= checked.check(report);
        }
        slot += 1;
    }
    check_merged(template, layouts, report);
    if matches!(outline.fetch, Fetch::Native) && outline.vertex_buffers > NATIVE_BUFFERS {
        let out = &mut report.fault(template.place);
        put!(out: "there are " [outline.vertex_buffers] " buffers, but `fetch = native` supports "
            [NATIVE_BUFFERS]
            HELP "interleave some of the buffers, or use `fetch = storage`");
    }
    within_limits
}

/// Why the struct `name`, as the vertex buffer `slot`, must have a `step`. `None` if it need not.
#[must_use]
pub const fn why_step_is_needed(slot: usize, name: &str) -> Option<&'static str> {
    let mut rest = name.as_bytes();
    while let [_, tail @ ..] = rest {
        if let [b'I', b'n', b's', b't', b'a', b'n', b'c', b'e', ..] = rest {
            return Some("its name suggests one for each instance");
        }
        rest = tail;
    }
    if slot > 0 {
        Some("a buffer after the first often has one for each instance")
    } else {
        None
    }
}

/// A slot whose layout has attributes.
struct CheckedSlot<'a> {
    template: &'a Template<'a>,
    slot: Slot<'a>,
}

impl CheckedSlot<'_> {
    const fn is_native(&self) -> bool {
        matches!(self.slot.access, SlotAccess::Native)
    }

    const fn check_as_pool(&self, layouts: &[Layout<'_>], report: &mut Report) -> bool {
        let Self { template, slot } = *self;
        if !check_pool(template, layouts, &slot, self.place(), report) {
            return false;
        }
        let mut within_limits = true;
        let mut number = 0;
        while number < slot.layouts().len() {
            let slot = slot.in_pool(number);
            within_limits &= Self { template, slot }.check(report);
            number += 1;
        }
        within_limits
    }

    const fn check(&self, report: &mut Report) -> bool {
        let count = self.slot.layout.len();
        if count > MAX_ATTRIBUTES {
            let out = &mut self.fault(report);
            put!(out: " has " [count] " attributes, but the limit is " [MAX_ATTRIBUTES]
                HELP "split the layout into several buffers");
            return false;
        }
        self.check_divisor(report);
        self.check_stride(report);
        let mut within_limits = true;
        let mut index = 0;
        while index < count {
            let attribute = self.slot.layout.attribute(index);
            within_limits &= self.check_attribute(&attribute, report);
            if self.is_native() {
                self.check_native(&attribute, report);
            }
            index += 1;
        }
        within_limits
    }

    const fn check_step(&self, layouts: &[Layout<'_>], report: &mut Report) {
        let Self { template, slot } = *self;
        if let Some(name) = slot.layout.stepless
            && slot.number < template.outline.vertex_buffers
            && template.outline.vertex_entry.is_some()
            && let Some(reason) = why_step_is_needed(slot.number, name)
        {
            let out = &mut report.fault(template.place);
            put!(out: "`" name "` has no `step`, so it has an element for each vertex, but " reason
                HELP);
            if template.drawn_pool(layouts).is_some() {
                put!(out: "in `buffers`, write `per_mesh(" name ")` for an element for each mesh of \
                    the pool, or `placed(" name ")` to place each mesh many times. Otherwise ");
            } else if slot.number > 0
                && slot.layout.attribute(0).location == 0
                && matches!(layouts[0].step, StepMode::Instance)
            {
                put!(out: "if it holds the vertices, list `" name "` first in `buffers`. Otherwise ");
            }
            put!(out: "put `#[vertex(step = instance)]` or `#[vertex(step = vertex)]` on `" name "`");
        }
    }

    const fn check_divisor(&self, report: &mut Report) {
        let divisor = self.slot.layout.divisor;
        let problem = match divisor {
            1 => return,
            0 => with_help!(
                "",
                "use a divisor of 1 or more, or a stride of 0 to repeat one element"
            ),
            _ if self.is_native() => {
                with_help!(
                    ", which `fetch = native` does not support",
                    "repeat the elements in the buffer, or use `fetch = storage`"
                )
            }
            _ => return,
        };
        let out = &mut self.fault(report);
        put!(out: " has a divisor of " [divisor] problem);
    }

    const fn check_stride(&self, report: &mut Report) {
        let stride = self.slot.layout.stride;
        if self.is_native() && (!stride.is_multiple_of(4) || stride > NATIVE_STRIDE) {
            let out = &mut self.fault(report);
            put!(out: " has a stride of " [stride] " bytes, but `fetch = native` needs a \
                multiple of 4 up to " [NATIVE_STRIDE]
                HELP "change the size of the element, " PULL);
        }
        if (stride == 0 || !stride.is_multiple_of(4))
            && matches!(self.slot.access, SlotAccess::WritableStorage)
        {
            let out = &mut self.fault(report);
            put!(out: " has a stride of " [stride] " bytes, but a store needs a non-zero \
                multiple of 4, so that no two elements share a word"
                HELP "pad the element to " [(stride as u64 / 4 + 1) * 4] " bytes");
        }
    }

    const fn check_attribute(&self, attribute: &Attribute, report: &mut Report) -> bool {
        if attribute.location as usize >= MAX_LOCATIONS {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is past the last location, which is " [MAX_LOCATIONS - 1]
                HELP "use a lower location");
            return false;
        }
        if attribute.bits.is_some() && !self.check_bit_field(attribute, report) {
            return false;
        }
        let stride = self.slot.layout.stride;
        let end = attribute.end();
        let room = match stride {
            0 if self.is_native() => NATIVE_STRIDE,
            // Leaves room to round the end up to a whole word.
            0 => u32::MAX - 3,
            _ => stride,
        };
        if end > room as u64 {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is " {attribute.storage()} " at offset " [attribute.offset]
                ": its " [end - attribute.offset as u64] " bytes end at " [end]);
            if stride == 0 {
                put!(out: ", but an element must end by " [room] HELP "lower the offset");
            } else {
                put!(out: ", past the stride of " [stride]
                    HELP "raise the stride, or lower the offset");
            }
        }
        end <= u32::MAX as u64
    }

    /// Returns whether the bit field is valid.
    const fn check_bit_field(&self, attribute: &Attribute, report: &mut Report) -> bool {
        if let Some(field) = attribute.bit_field()
            && let Some(fault) = field.fault()
        {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is " {field} ", but " fault);
            return false;
        }
        if attribute.has_mesh_range() && !self.is_native() && !self.slot.is_in_pool {
            let out = &mut self.fault_of(attribute, report);
            let option = match attribute.bits {
                Some((Coding::Grid(..), _)) => "grid",
                _ => "range = mesh",
            };
            put!(out: " has `" option "`, but only a pool knows the bounds of each mesh"
                HELP "put the type in `pool(..)`, or give it a fixed range, as in `range = \
                -1.0..=1.0`");
        }
        true
    }

    const fn check_native(&self, attribute: &Attribute, report: &mut Report) {
        let format = attribute.format.info();
        let alignment = if format.size < 4 { format.size } else { 4 };
        if let Some(field) = attribute.bit_field() {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is " {field} ", but `fetch = native` reads only whole bytes in one of \
                WebGPU's formats"
                HELP "use a `wgpu::VertexFormat`, " PULL);
        } else if !format.native {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is " (format.name) ", a format that `fetch = native` cannot read"
                HELP "use a `wgpu::VertexFormat`, " PULL);
        } else if !attribute.offset.is_multiple_of(alignment) {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is at offset " [attribute.offset] ", but `fetch = native` needs "
                (format.name) " at a multiple of " [alignment]
                HELP "move the attribute, " PULL);
        }
        if attribute.location >= NATIVE_ATTRIBUTES {
            let out = &mut self.fault_of(attribute, report);
            put!(out: " is past the " [NATIVE_ATTRIBUTES] " attributes that `fetch = native` \
                supports, at locations 0 to " [NATIVE_ATTRIBUTES - 1]
                HELP "use a lower location, " PULL);
        }
    }

    /// Starts a fault of the whole buffer.
    const fn fault<'r>(&self, report: &'r mut Report) -> Writer<'r> {
        let mut writer = report.fault(self.place());
        let out = &mut writer;
        put!(out: "buffer " [self.slot.number] ", which starts with " {self.slot.layout.attribute(0)} ",");
        writer
    }

    /// Starts a fault of one attribute, at the input that it feeds if there is one.
    const fn fault_of<'r>(&self, attribute: &Attribute, report: &'r mut Report) -> Writer<'r> {
        if matches!(self.slot.index, IndexSource::Draw)
            && let Some(input) = Input::at(self.template.inputs, attribute.location)
        {
            let mut writer = report.about(input);
            let out = &mut writer;
            match attribute.name() {
                Some(_) => put!(out: " is fed by " {attribute}),
                None => put!(out: " is fed by an attribute"),
            }
            put!(out: " of buffer " [self.slot.number] ", which");
            return writer;
        }
        let mut writer = report.fault(self.place());
        let out = &mut writer;
        put!(out: {attribute} " of buffer " [self.slot.number]);
        writer
    }

    /// The line of the function that reads the buffer.
    const fn place(&self) -> &str {
        let mut accessors = self.template.accessors;
        while let [accessor, rest @ ..] = accessors {
            if accessor.slot == self.slot.number && matches!(self.slot.index, IndexSource::Argument)
            {
                return accessor.place;
            }
            accessors = rest;
        }
        self.template.place
    }
}
