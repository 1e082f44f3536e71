//! The faults of one link, as text.

use crate::link::template::{Input, Key};
use crate::text::{Text, Writer, put, same};

/// Every fault that a link found. Each has a line with its place and cause, and a `help:` line.
#[derive(Debug)]
pub struct Report {
    text: Text<{ Self::SHOWN + 4096 }>,
    count: usize,
    /// Whether further faults are only counted.
    is_closed: bool,
}

impl Report {
    /// Once the text is this long, no fault is added. That takes about sixty of them.
    const SHOWN: usize = 12 * 1024;

    /// A report with no fault.
    #[must_use]
    #[expect(clippy::new_without_default, reason = "only constants make one")]
    pub const fn new() -> Self {
        Self {
            text: Text::new(""),
            count: 0,
            is_closed: false,
        }
    }

    /// A report that only counts.
    pub(super) const fn silent() -> Self {
        let mut report = Self::new();
        report.is_closed = true;
        report
    }

    pub(super) const fn count(&self) -> usize {
        self.count
    }

    /// Whether there is no fault.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The faults.
    #[must_use]
    pub const fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// Whether `message` is the last fault.
    pub(super) const fn ends_with(&self, message: &str) -> bool {
        let text = self.as_str().as_bytes();
        let start = text.len().saturating_sub(message.len());
        same(text.split_at(start).1, message.as_bytes())
    }

    /// Starts a fault at `place`, and returns the writer for the rest of it.
    pub(crate) const fn fault(&mut self, place: &str) -> Writer<'_> {
        let mut writer = self.line();
        let out = &mut writer;
        put!(out: place ": ");
        writer
    }

    /// Starts a fault that is about `input`: ``mesh.wgsl:7: input `uv: vec2<f32>` at location 3``.
    pub(super) const fn about(&mut self, input: &Input<'_>) -> Writer<'_> {
        let mut writer = self.fault(input.place);
        let out = &mut writer;
        let name = input.name;
        let ty = input.ty;
        match input.key {
            Key::Location(at) => put!(out: "input `" name ": " {ty} "` at location " [at]),
            Key::Name => put!(out: "member `" name ": " {ty} "`"),
            Key::Column(column) => put!(out: "column `" name "[" [column] "]: " {ty} "`"),
            Key::Only => put!(out: "the accessor's `" {ty} "`"),
        }
        writer
    }

    /// Starts a line.
    pub(super) const fn line(&mut self) -> Writer<'_> {
        let written = self.text.as_str().len();
        let mut writer = self.text.writer();
        let out = &mut writer;
        self.count += 1;
        if written >= Self::SHOWN && !self.is_closed {
            put!(out: "\nthere are more faults, which will show once these are fixed");
            self.is_closed = true;
        }
        if self.is_closed {
            writer.close();
        } else if written > 0 {
            put!(out: "\n");
        }
        writer
    }
}
