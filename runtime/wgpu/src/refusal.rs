//! Writing error messages.

use alloc::string::String;
use core::fmt;

/// A message and its kind. Every version's `Error` is made from this.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    Unsupported(String),
    Layout(String),
    Buffer(String),
    Resource(String),
    Value(String),
    Draw(String),
    OutOfMemory(String),
    DeviceLost(String),
}

/// Stands in for `From`, of which a second impl on `Error` would break users' type inference.
pub(crate) trait FromRefusal {
    fn new(refusal: Refusal) -> Self;
}

impl FromRefusal for Refusal {
    fn new(refusal: Self) -> Self {
        refusal
    }
}

/// `refuse!(Kind(label), "message")` returns a [`Refusal`] or an `Error` about that shader.
macro_rules! refuse {
    ($kind:ident($label:expr), $($message:tt)+) => {{
        let message = alloc::format!("{}: {}", $label, format_args!($($message)+));
        return Err($crate::refusal::FromRefusal::new($crate::refusal::Refusal::$kind(message)));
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
