//! The one error type.

use alloc::string::String;
use core::fmt;

/// Returns an [`Error`] of a kind. Its message starts with the label of the shader.
macro_rules! refuse {
    ($kind:ident, $label:expr, $($message:tt)+) => {
        return Err(super::Error::new(super::ErrorKind::$kind, &$label, format_args!($($message)+)))
    };
}
pub(super) use refuse;

/// Why a call was refused. It displays the shader's label, the cause and the remedy.
///
/// A call that returns one has changed nothing and recorded nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The caller's layout entries, or the fragment stage's, cannot serve the shader.
    Layout,
    /// The buffers: their number, usage, alignment or size.
    Buffer,
    /// The caller's own resources for a group, or their dynamic offsets.
    Resource,
    /// A row of parameters, or a value in one.
    Value,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, label: &str, cause: fmt::Arguments<'_>) -> Self {
        let message = alloc::format!("{label}: {cause}");
        Self { kind, message }
    }

    /// Adds a line with another error's message.
    pub(super) fn and(mut self, other: &Self) -> Self {
        self.message.push('\n');
        self.message.push_str(&other.message);
        self
    }

    /// What it is about.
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

impl core::error::Error for Error {}

/// Displays a number with its noun: "1 buffer", "2 buffers".
pub(super) struct Count<N>(pub(super) N, pub(super) &'static str);

impl<N: fmt::Display + PartialEq + From<u8>> fmt::Display for Count<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(number, noun) = self;
        let plural = if *number == N::from(1) { "" } else { "s" };
        write!(f, "{number} {noun}{plural}")
    }
}
