//! What both benchmarks share: the command line, interleaved samples, and Markdown tables.

mod arguments;
mod samples;
mod table;

pub use arguments::Arguments;
pub use samples::{Samples, interleave, timed};
pub use table::Table;
