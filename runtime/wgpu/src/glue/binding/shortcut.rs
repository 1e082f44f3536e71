//! A *shortcut* caches the result of checking some bindings for one program, and the commands that
//! set them. Later draws replay those commands and skip the checks.
//!
//! With thousands of bindings, most of a draw's time goes into cache misses. So a shortcut is stored
//! inside the bindings, and holds everything that such a draw reads.

use alloc::sync::Arc;
use core::ops::Range;

use smallvec::SmallVec;

use super::super::data::source::Source;
use super::super::encoder::Command;
use super::super::programs::program::Program;
use super::super::wgpu;
use super::reach::Reach;
use super::setting::record_whole;
use super::state::State;
use crate::serial::Serial;

/// The most shortcuts that one `Bindings` keeps. Further programs are checked at every draw.
const MOST: usize = 4;

/// The kind of pipeline that a shortcut is valid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct User {
    program: Serial,
    /// Whether the pipeline has the range checks.
    has_checks: bool,
}

impl User {
    fn new(program: &Program, has_checks: bool) -> Self {
        let program = program.serial();
        Self {
            program,
            has_checks,
        }
    }
}

/// Valid until the bindings, or the data that they follow, change.
#[derive(Debug)]
pub(crate) struct Shortcut {
    user: User,
    revisions: SmallVec<[(Arc<dyn Source>, usize); 1]>,
    pub(crate) reach: Reach,
    settings: SmallVec<[Setting; 2]>,
}

/// A [`Command`] that owns its arguments.
#[derive(Debug)]
enum Setting {
    /// The last field counts the dynamic offsets. Each of them selects the draw's row of parameters.
    Group(u32, wgpu::BindGroup, u8),
    VertexBuffer(u32, wgpu::Buffer, Range<u64>),
}

impl State {
    /// The position of the shortcut for `program`, if there is one and it still holds.
    #[inline]
    pub(crate) fn find_shortcut(&self, program: &Program, has_checks: bool) -> Option<usize> {
        let user = User::new(program, has_checks);
        let position = self.shortcuts.iter().position(|it| it.user == user)?;
        let mut revisions = self.shortcuts[position].revisions.iter();
        revisions
            .all(|(source, revision)| source.revision() == *revision)
            .then_some(position)
    }

    /// Adds a shortcut for `program`, which the caller has checked these bindings against, and returns
    /// its position. Returns `None` if there is no room, or if a group must be checked at every draw.
    pub(crate) fn add_shortcut(&mut self, program: &Program, has_checks: bool) -> Option<usize> {
        let user = User::new(program, has_checks);
        let known = self.shortcuts.iter().position(|it| it.user == user);
        let is_constant = self.groups.iter().all(|group| {
            group.notes.borrowed.is_empty() && group.windows.iter().all(Option::is_none)
        });
        if known.is_some() || !is_constant || self.shortcuts.len() == MOST {
            return known;
        }
        let slots = self.slots.iter().flatten();
        let revisions = slots.filter_map(|it| Some((it.source()?.clone(), it.held.revision)));
        let mut shortcut = Shortcut {
            user,
            revisions: revisions.collect(),
            reach: Reach::of(&program.plan().draw, &self.slots).ok()?,
            settings: SmallVec::new(),
        };
        let keep = |command: Command<'_>| shortcut.settings.extend(Setting::of(command));
        record_whole(program, self, has_checks, &[], keep).ok()?;
        self.shortcuts.push(shortcut);
        Some(self.shortcuts.len() - 1)
    }
}

impl Shortcut {
    /// Sets the whole buffers, and the row of parameters at this offset.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(&self, row_offset: u32, mut record: impl FnMut(Command<'_>)) {
        // Each of two stages may have parameters.
        let offsets = [row_offset; 2];
        for setting in &self.settings {
            match setting {
                Setting::Group(index, group, count) => {
                    record(Command::Group(*index, group, &offsets[..(*count).into()]));
                }
                Setting::VertexBuffer(slot, buffer, bytes) => {
                    record(Command::VertexBuffer(*slot, buffer, bytes.clone()));
                }
            }
        }
    }
}

impl Setting {
    fn of(command: Command<'_>) -> Option<Self> {
        Some(match command {
            Command::Group(index, group, offsets) => {
                Self::Group(index, group.clone(), offsets.len().try_into().ok()?)
            }
            Command::VertexBuffer(slot, buffer, bytes) => {
                Self::VertexBuffer(slot, buffer.clone(), bytes)
            }
            _ => return None,
        })
    }
}
