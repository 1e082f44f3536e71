//! The draw call of a shader that has `merge_instances`.

use alloc::vec::Vec;
use core::ops::Range;

use super::super::data::allocation::create_buffer;
use super::super::encoder::{DrawCall, Encoder, IndexBuffer};
use super::super::programs::program::Program;
use super::super::wgpu;
use super::merging::{DrawRanges, Merging};
use crate::error::{Error, refuse};

/// Draws the instances of a shader that has `merge_instances`, whichever fetch its program chose.
///
/// A pulled shader gets one draw of a single instance. Under `fetch = native` the draw stays
/// instanced. The pipeline's topology must be a list, because a strip would join merged instances.
/// Nothing can check that. The index pattern below gives the same triangles as a strip of 4 vertices.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Instances, Program};
/// # fn draw(pass: &mut wgpu::RenderPass, program: &Program, sprites: &Bindings) -> Result<(), Error> {
/// // Once, for a shader with `merge_instances = 4`.
/// let mut quads = Instances::indexed(program, &[0, 1, 2, 1, 3, 2], 100)?;
///
/// // Every frame.
/// quads.reserve(250)?;
/// sprites.set(pass);
/// quads.draw(pass, 0..250)?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Instances {
    program: Program,
    merging: Merging,
    /// The indices of one instance. It is empty if there is no index buffer.
    pattern: Vec<u32>,
    indices: Option<(wgpu::Buffer, wgpu::IndexFormat)>,
}

impl Instances {
    /// Draws each instance's vertices in order, as `draw(0..n, instances)` does.
    ///
    /// # Errors
    ///
    /// If the shader that `program` chose does not have `merge_instances`.
    pub fn new(program: &Program) -> Result<Self, Error> {
        Ok(Self {
            program: program.clone(),
            merging: Merging::new(&program.plan().draw)?,
            pattern: Vec::new(),
            indices: None,
        })
    }

    /// Draws each instance with the indices `pattern`, as `draw_indexed` does.
    ///
    /// This makes an index buffer for the instances `0..capacity`.
    ///
    /// # Errors
    ///
    /// As [`Self::new`]. Also if `pattern` is empty or has an index that is not below the `n` of
    /// `merge_instances = n`, and if the device has no buffer large enough for `capacity`.
    /// Merged instances have at most 2²⁴ vertices in all, unless
    /// [`ProgramBuilder::downlevel`](super::super::ProgramBuilder::downlevel) was given
    /// `FULL_DRAW_INDEX_UINT32`.
    pub fn indexed(program: &Program, pattern: &[u32], capacity: u32) -> Result<Self, Error> {
        let plan = &program.plan().draw;
        let (merging, indices) = Merging::indexed(plan, pattern, capacity)?;
        let label = alloc::format!("{} indices", plan.label);
        let usage = wgpu::BufferUsages::INDEX;
        let size = indices.bytes.len() as u64;
        let parts = [(0, indices.bytes.as_slice())];
        let buffer = create_buffer(program.device(), &label, usage, size, parts);
        let buffer = buffer?;
        let format = if indices.are_narrow {
            wgpu::IndexFormat::Uint16
        } else {
            wgpu::IndexFormat::Uint32
        };
        Ok(Self {
            program: program.clone(),
            merging,
            pattern: pattern.into(),
            indices: Some((buffer, format)),
        })
    }

    /// Makes sure that the instances `0..count` can be drawn.
    ///
    /// If the index buffer is too short, this creates a new one. The capacity at least doubles, up to
    /// the device's limit. Draws and bundles that are already recorded keep the old buffer.
    ///
    /// # Errors
    ///
    /// As [`Self::indexed`], or if a draw could not count that many vertices.
    pub fn reserve(&mut self, count: u32) -> Result<(), Error> {
        if count > self.capacity() && self.indices.is_some() {
            *self = Self::indexed(&self.program, &self.pattern, self.merging.grown(count))?;
        }
        self.merging.ranges(0..count).map(drop)
    }

    /// The number of instances that can be drawn: a range must end at or before this.
    #[must_use]
    pub fn capacity(&self) -> u32 {
        self.merging.capacity
    }

    /// Records one draw of `instances`. With a pattern, this replaces the pass's index buffer.
    ///
    /// # Errors
    ///
    /// If the range ends before its start, or past [`Self::capacity`].
    pub fn draw<'a>(
        &'a self,
        pass: &mut (impl Encoder<'a> + ?Sized),
        instances: Range<u32>,
    ) -> Result<(), Error> {
        let DrawRanges { counted, instances } = self.merging.ranges(instances)?;
        pass.record_draw(self.index_buffer(), DrawCall::Direct { counted, instances });
        Ok(())
    }

    /// The arguments that make [`Self::draw_indirect`] draw `instances`, to write to an indirect
    /// buffer. They are the fields of `wgpu::util::DrawIndirectArgs`, or of
    /// `DrawIndexedIndirectArgs` if there is an index pattern.
    ///
    /// # Errors
    ///
    /// As [`Self::draw`]. Also under `fetch = native` if the range does not start at 0, and the
    /// device lacks `Features::INDIRECT_FIRST_INSTANCE`.
    pub fn indirect_args(&self, instances: Range<u32>) -> Result<Vec<u32>, Error> {
        let DrawRanges { counted, instances } = self.merging.ranges(instances)?;
        let needed = wgpu::Features::INDIRECT_FIRST_INSTANCE;
        if instances.start > 0 && !self.program.device().features().contains(needed) {
            refuse!(
                Unsupported(self.merging.label),
                "under `fetch = native`, an indirect draw from instance {} needs \
                 `Features::INDIRECT_FIRST_INSTANCE`. Request that feature, or pull the buffers.",
                instances.start
            );
        }
        let length = |range: &Range<u32>| range.end - range.start;
        let mut words = Vec::from([length(&counted), length(&instances), counted.start]);
        let base_vertex = self.indices.as_ref().map(|_| 0);
        words.extend(base_vertex);
        words.push(instances.start);
        Ok(words)
    }

    /// Records one draw whose [arguments](Self::indirect_args) are at the byte `offset` of
    /// `buffer`. With a pattern, this replaces the pass's index buffer.
    pub fn draw_indirect<'a>(
        &'a self,
        pass: &mut (impl Encoder<'a> + ?Sized),
        buffer: &'a wgpu::Buffer,
        offset: u64,
    ) {
        pass.record_draw(self.index_buffer(), DrawCall::Indirect { buffer, offset });
    }

    fn index_buffer(&self) -> IndexBuffer<'_> {
        let (buffer, format) = self.indices.as_ref()?;
        Some((buffer.slice(..), *format))
    }
}
