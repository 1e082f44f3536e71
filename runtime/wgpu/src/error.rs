//! The one error type, for every version of wgpu, and writing its messages.

use alloc::string::String;
use core::fmt;

/// Why a call was refused. It displays the shader's label, the cause and the remedy.
///
/// A call that returns an error has changed nothing and recorded nothing.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The shader is beyond the device's limits or features. Another `fetch` may fit.
    Unsupported,
    /// Your layout entries, another shader's fragment stage or another program's bindings cannot
    /// serve the shader.
    Layout,
    /// The buffers: their number, usage, alignment or size, or two bindings that cannot share one.
    /// Also a mesh or a part that a pool cannot take, or does not have.
    Buffer,
    /// A pool is at its budget, or at a limit of the device. The message says whether `compact` would
    /// make room.
    Full,
    /// The caller's own resources for a group, their dynamic offsets or counts, or the immediates.
    Resource,
    /// An override, or a number that a pool cannot store.
    Value,
    /// The targets, the topology or another field of a pipeline's descriptor.
    Pipeline,
    /// The ranges, the indices or the bases of a draw, or the size of a dispatch.
    Draw,
    /// The device has no memory for a new or larger buffer. A browser's WebGPU tells this too late,
    /// and reports it as an uncaptured error.
    OutOfMemory,
    /// A buffer was needed, and the device is lost. In a browser's WebGPU the call succeeds.
    DeviceLost,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    /// Adds a line with another error's message, unless that line is there already.
    pub(crate) fn add_line(&mut self, other: &Self) {
        if !self.message.contains(&other.message) {
            self.message.push('\n');
            self.message.push_str(&other.message);
        }
    }

    /// What the error is about.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// `unwrap`, and `?` in `main`, print this.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (ErrorKind::{:?})", self.message, self.kind)
    }
}

impl core::error::Error for Error {}

/// `refuse!(Kind(label), "message")` returns an [`Error`] about that shader.
macro_rules! refuse {
    ($kind:ident($label:expr), $($message:tt)+) => {{
        let message = alloc::format!("{}: {}", $label, format_args!($($message)+));
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, message));
    }};
}
pub(crate) use refuse;

/// Displays a number with its noun: "1 buffer", "2 buffers".
#[derive(Clone, Copy)]
pub(crate) struct Count<N>(pub(crate) N, pub(crate) &'static str);

impl<N: fmt::Display + PartialEq + From<u8>> fmt::Display for Count<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(number, noun) = self;
        let plural = if *number == N::from(1) { "" } else { "s" };
        write!(f, "{number} {noun}{plural}")
    }
}
