//! Draws and dispatches whose arguments are in a buffer.

use vertex_pull_runtime::StepMode;

use super::super::binding::reach::builtin;
use super::super::data::indices::{IndexBuffer, Indices};
use super::super::encoder::{Arguments, Command, IndirectCalls, Target};
use super::super::programs::program::Stage;
use super::super::version::Keeper;
use super::super::wgpu;
use super::step::{Shift, Step};
use crate::error::{Error, refuse};

/// Where the arguments of indirect draws or dispatches are.
///
/// A call returns an error if a buffer lacks the usage `INDIRECT`, if the arguments start inside a word
/// or reach past the end, or if the device cannot do what is asked.
///
/// ```
/// # use vertex_pull_wgpu::wgpu_31::{Bindings, Error, Indirect, Pipeline};
/// # fn draw(pipeline: &Pipeline, pass: &mut wgpu::RenderPass, meshes: &Bindings, arguments: &wgpu::Buffer) -> Result<(), Error> {
/// pipeline.begin(pass, ()).draw_indirect(meshes, Indirect::new(arguments, 0).count(100))
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "give this to a draw"]
pub struct Indirect<'a> {
    pub(crate) calls: IndirectCalls<'a>,
    base_vertex: i32,
    first_instance: u32,
}

impl<'a> Indirect<'a> {
    /// One call, whose arguments are at the byte `offset`.
    pub fn new(buffer: &'a wgpu::Buffer, offset: u64) -> Self {
        Self {
            calls: IndirectCalls {
                buffer,
                offset,
                count: 1,
                counter: None,
            },
            base_vertex: 0,
            first_instance: 0,
        }
    }

    /// So many calls, whose arguments follow each other: a multi-draw.
    pub fn count(mut self, count: u32) -> Self {
        self.calls.count = count;
        self
    }

    /// Stops after as many draws as the `u32` at the byte `offset` says, if that is below the
    /// [count](Self::count). This needs a render pass and `Features::MULTI_DRAW_INDIRECT_COUNT`.
    pub fn count_from(mut self, buffer: &'a wgpu::Buffer, offset: u64) -> Self {
        self.calls.counter = Some((buffer, offset));
        self
    }

    /// Adds these bases to those in the buffer, with no feature of the device. A pulled shader needs the
    /// option `first_index`.
    pub fn bases(mut self, base_vertex: i32, first_instance: u32) -> Self {
        self.base_vertex = base_vertex;
        self.first_instance = first_instance;
        self
    }
}

impl<'s, 'p: 'a, 'a: 's> Step<'s, 'p, 'a> {
    pub(super) fn indexed_indirect(
        &mut self,
        indices: &'a Indices,
        indirect: Indirect<'a>,
    ) -> Result<(), Error> {
        let merged = self.plan.merged().map(|_| self.merged_indices(indices));
        let merged = merged.transpose()?;
        let buffer = merged.as_ref().unwrap_or(&indices.buffer);
        self.indirect(Some((&indices.keeper, buffer)), indirect)
    }

    /// `indices` has the keeper of the buffer's owner.
    pub(crate) fn indirect(
        &mut self,
        indices: Option<(&'a Keeper, &IndexBuffer)>,
        indirect: Indirect<'_>,
    ) -> Result<(), Error> {
        let arguments = match (self.core.program.stage(), indices) {
            (_, Some((_, buffer))) => self
                .check_strip(buffer.format)
                .map(|()| Arguments::DrawIndexed)?,
            (Some(Stage::Vertex), None) => Arguments::Draw,
            _ => Arguments::Workgroups,
        };
        self.check_calls(arguments, &indirect.calls)?;
        let mut shift = Shift::default();
        let bases = [
            (StepMode::Vertex, indirect.base_vertex),
            (StepMode::Instance, indirect.first_instance.cast_signed()),
        ];
        for (step, base) in bases {
            let base = base.wrapping_add_unsigned(self.reach.bases.get(step));
            if !self.shift(&mut shift, step, base) {
                refuse!(
                    Draw(self.plan.label),
                    "the indirect draw must add {base} to `{}`, and its arguments are out of reach. \
                     Pull with the option `first_index`, or put the base in the arguments.",
                    builtin(step)
                );
            }
        }
        self.bind(shift)?;
        if let Some((keeper, buffer)) = indices {
            self.set_index_buffer(keeper, buffer);
        }
        self.record(Command::Indirect(arguments, indirect.calls));
        Ok(())
    }

    fn check_calls(&self, arguments: Arguments, calls: &IndirectCalls<'_>) -> Result<(), Error> {
        let label = &self.plan.label;
        if !self.plan.limits.has_indirect {
            refuse!(
                Unsupported(label),
                "the device has no indirect draws. Read the counts on the CPU, and draw directly."
            );
        }
        let features = || self.core.program.device().features();
        if calls.counter.is_some()
            && (self.target() != Target::RenderPass
                || !features().contains(wgpu::Features::MULTI_DRAW_INDIRECT_COUNT))
        {
            refuse!(
                Unsupported(label),
                "`Indirect::count_from` needs a render pass, and `Features::MULTI_DRAW_INDIRECT_COUNT`. \
                 Request that feature, or draw all the arguments and set the unused ones to 0."
            );
        }
        let size = u64::from(calls.count) * arguments.size();
        let counter = calls.counter.map(|(buffer, offset)| (buffer, offset, 4));
        for (buffer, offset, size) in [(calls.buffer, calls.offset, size)]
            .into_iter()
            .chain(counter)
        {
            let end = offset.saturating_add(size);
            if !buffer.usage().contains(wgpu::BufferUsages::INDIRECT) {
                refuse!(
                    Buffer(label),
                    "the buffer of an indirect call lacks the usage `INDIRECT`. Create it with that usage."
                );
            }
            if !offset.is_multiple_of(4) || end > buffer.size() {
                refuse!(
                    Buffer(label),
                    "an indirect call reads bytes {offset}..{end} of a buffer of {}. Start at a \
                     multiple of 4, and stay within the buffer.",
                    buffer.size()
                );
            }
        }
        Ok(())
    }
}
