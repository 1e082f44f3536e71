//! The shape of a compile error, which is rustc's: the fault, and then a line with the remedy.
//!
//! Both start in lower case, and end without a full stop.

/// Joins two literals, a fault and its remedy, into one `&'static str`.
macro_rules! with_help {
    ($fault:literal, $remedy:literal $(,)?) => {
        concat!($fault, "\nhelp: ", $remedy)
    };
}
pub(crate) use with_help;

/// Stands between a fault and its remedy, in a message that is written piece by piece.
pub const HELP: &str = with_help!("", "");
