//! Passes and bundles: what commands are recorded on.

use alloc::boxed::Box;
use core::ops::Range;

use super::version::{self, Keeper};
use super::wgpu;

/// A render pass or a render bundle's encoder, which is any `wgpu::util::RenderEncoder`, or else a
/// compute pass.
///
/// rustc infers `Kind`, which only tells these two apart. Without it, `Encoder<'a>` is one that draws.
///
/// Before wgpu 31, code that is generic over `RenderEncoder` passes `encoder as &mut dyn RenderEncoder`.
/// A bundle's encoder also borrows what it is given there. So `Bindings` keep alive each buffer that a
/// bundle has used, even after the data has moved, until their next `rebind`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot record this call",
    note = "draws need a `wgpu::RenderPass` or a `wgpu::RenderBundleEncoder`, and dispatches a `wgpu::ComputePass`"
)]
pub trait Encoder<'a, Kind = Render>: Record<'a, Kind> {}

#[diagnostic::do_not_recommend]
impl<'a, Kind, T: Record<'a, Kind> + ?Sized> Encoder<'a, Kind> for T {}

/// The kind of an encoder that draws.
#[derive(Debug)]
pub enum Render {}

/// The kind of a compute pass.
#[derive(Debug)]
pub enum Compute {}

/// Seals [`Encoder`]. How long the references must live, `'a`, depends on the version of wgpu.
pub trait Record<'a, Kind = Render> {
    /// Does nothing if the command is for another kind of encoder.
    fn record(&mut self, keeper: &'a Keeper, command: Command<'_>);

    fn target(&self) -> Target;
}

/// An encoder, for the code that is not generic.
pub(crate) type Sink<'s, 'a> = dyn FnMut(&'a Keeper, Command<'_>) + 's;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    RenderPass,
    /// A bundle, or an encoder that hides what it is.
    RenderEncoder,
    ComputePass,
}

/// One call of wgpu's.
#[expect(missing_debug_implementations, reason = "no user can name it")]
pub enum Command<'c> {
    RenderPipeline(&'c wgpu::RenderPipeline),
    ComputePipeline(&'c wgpu::ComputePipeline),
    Group(u32, &'c wgpu::BindGroup, &'c [u32]),
    Immediates(&'c [u8]),
    VertexBuffer(u32, &'c wgpu::Buffer, Range<u64>),
    IndexBuffer(&'c wgpu::Buffer, Range<u64>, wgpu::IndexFormat),
    Draw(Range<u32>, Range<u32>),
    DrawIndexed(Range<u32>, i32, Range<u32>),
    /// A draw of mesh tasks, or a dispatch.
    Workgroups([u32; 3]),
    Indirect(Arguments, IndirectCalls<'c>),
    /// Drops the value once the pass's work is done or dropped. Only a pass can tell when that is.
    Hold(Box<dyn Send>),
}

/// The struct that an indirect buffer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    Draw,
    DrawIndexed,
    Workgroups,
}

impl Arguments {
    pub(crate) fn size(self) -> u64 {
        match self {
            Self::Draw => 16,
            Self::DrawIndexed => 20,
            Self::Workgroups => 12,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct IndirectCalls<'c> {
    pub(crate) buffer: &'c wgpu::Buffer,
    pub(crate) offset: u64,
    pub(crate) count: u32,
    /// Where the device finds a lower count.
    pub(crate) counter: Option<(&'c wgpu::Buffer, u64)>,
}

impl IndirectCalls<'_> {
    fn offsets(&self, arguments: Arguments) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |call| self.offset + u64::from(call) * arguments.size())
    }
}

#[inline]
pub(crate) fn record_on_pass(pass: &mut wgpu::RenderPass<'_>, command: Command<'_>) {
    match command {
        Command::RenderPipeline(pipeline) => pass.set_pipeline(pipeline),
        Command::ComputePipeline(_) => {}
        Command::Group(index, group, offsets) => pass.set_bind_group(index, group, offsets),
        Command::Immediates(bytes) => pass.set_immediates(0, bytes),
        Command::VertexBuffer(slot, buffer, bytes) => {
            pass.set_vertex_buffer(slot, buffer.slice(bytes));
        }
        Command::IndexBuffer(buffer, bytes, format) => {
            pass.set_index_buffer(buffer.slice(bytes), format);
        }
        Command::Draw(vertices, instances) => pass.draw(vertices, instances),
        Command::DrawIndexed(indices, base, instances) => {
            pass.draw_indexed(indices, base, instances);
        }
        Command::Workgroups([x, y, z]) => pass.draw_mesh_tasks(x, y, z),
        Command::Indirect(arguments, calls) => record_multi_draw(pass, arguments, calls),
        Command::Hold(value) => pass.on_submitted_work_done(move || drop(value)),
    }
}

fn record_multi_draw(pass: &mut wgpu::RenderPass<'_>, kind: Arguments, calls: IndirectCalls<'_>) {
    let IndirectCalls {
        buffer,
        offset,
        count,
        counter,
    } = calls;
    match (kind, counter) {
        (Arguments::Draw, None) => pass.multi_draw_indirect(buffer, offset, count),
        (Arguments::DrawIndexed, None) => pass.multi_draw_indexed_indirect(buffer, offset, count),
        (Arguments::Workgroups, None) => pass.multi_draw_mesh_tasks_indirect(buffer, offset, count),
        (Arguments::Draw, Some((counter, at))) => {
            pass.multi_draw_indirect_count(buffer, offset, counter, at, count);
        }
        (Arguments::DrawIndexed, Some((counter, at))) => {
            pass.multi_draw_indexed_indirect_count(buffer, offset, counter, at, count);
        }
        (Arguments::Workgroups, Some((counter, at))) => {
            pass.multi_draw_mesh_tasks_indirect_count(buffer, offset, counter, at, count);
        }
    }
}

pub(crate) fn record_on_encoder<'e>(
    encoder: &mut (impl wgpu::util::RenderEncoder<'e> + ?Sized),
    keeper: &'e Keeper,
    command: Command<'_>,
) {
    match command {
        Command::RenderPipeline(pipeline) => encoder.set_pipeline(keeper.keep(pipeline)),
        Command::Group(index, group, offsets) => {
            encoder.set_bind_group(index, Some(keeper.keep(group)), offsets);
        }
        Command::Immediates(bytes) => encoder.set_immediates(0, bytes),
        Command::VertexBuffer(slot, buffer, bytes) => {
            let slice = keeper.keep(buffer).slice(bytes);
            encoder.set_vertex_buffer(slot, version::vertex_buffer(slice));
        }
        Command::IndexBuffer(buffer, bytes, format) => {
            encoder.set_index_buffer(keeper.keep(buffer).slice(bytes), format);
        }
        Command::Draw(vertices, instances) => encoder.draw(vertices, instances),
        Command::DrawIndexed(indices, base, instances) => {
            encoder.draw_indexed(indices, base, instances);
        }
        Command::Indirect(arguments, calls) => {
            let buffer = keeper.keep(calls.buffer);
            for offset in calls.offsets(arguments) {
                match arguments {
                    Arguments::DrawIndexed => encoder.draw_indexed_indirect(buffer, offset),
                    _ => encoder.draw_indirect(buffer, offset),
                }
            }
        }
        Command::ComputePipeline(_) | Command::Workgroups(_) | Command::Hold(_) => {}
    }
}

impl Record<'_, Compute> for wgpu::ComputePass<'_> {
    fn record(&mut self, _: &Keeper, command: Command<'_>) {
        match command {
            Command::ComputePipeline(pipeline) => self.set_pipeline(pipeline),
            Command::Group(index, group, offsets) => self.set_bind_group(index, group, offsets),
            Command::Immediates(bytes) => self.set_immediates(0, bytes),
            Command::Workgroups([x, y, z]) => self.dispatch_workgroups(x, y, z),
            Command::Indirect(arguments, calls) => {
                for offset in calls.offsets(arguments) {
                    self.dispatch_workgroups_indirect(calls.buffer, offset);
                }
            }
            Command::Hold(value) => self.on_submitted_work_done(move || drop(value)),
            _ => {}
        }
    }

    fn target(&self) -> Target {
        Target::ComputePass
    }
}
