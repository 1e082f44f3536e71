//! The pulled buffers' entries, for a bind group that the user makes.

use alloc::vec::Vec;

use super::super::programs::group::Content;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::bound_slot::{bind_slots, buffer_resource};
use crate::error::{Error, refuse};

impl Program {
    /// The pulled buffers' entries, for a bind group that you make and set yourself.
    ///
    /// Takes one slice for each slot, and checks them as [`Self::bind`] does. There is no entry
    /// for the parameters, nor for a buffer that is fetched natively.
    ///
    /// Nothing sets the vertex buffers that let wgpu check the draws. So give the pipeline
    /// `wgpu::VertexState { buffers: &[], ..program.vertex_state() }`.
    ///
    /// # Errors
    ///
    /// As [`Self::bind`], and if a slice starts where only a base offset could reach.
    pub fn bind_group_entries<'a>(
        &self,
        buffers: &[wgpu::BufferSlice<'a>],
    ) -> Result<Vec<wgpu::BindGroupEntry<'a>>, Error> {
        let bound = bind_slots(&self.plan().draw, &buffers)?;
        let mut entries = Vec::new();
        for entry in self.plan().entries() {
            if let Content::Slot(index) = entry.content
                && let Some(range) = bound[index].as_ref().map(|it| it.range)
            {
                if range.lead > 0 {
                    refuse!(
                        Buffer(self.plan().label),
                        "the slice for buffer {index} starts at byte {}, which needs a base \
                         offset, and a bind group entry cannot hold one. Use `Program::bind`.",
                        range.start
                    );
                }
                entries.push(wgpu::BindGroupEntry {
                    binding: entry.layout.binding,
                    resource: buffer_resource(buffers[index].buffer(), range),
                });
            }
        }
        Ok(entries)
    }
}
