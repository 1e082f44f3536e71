//! What the benchmarks share: the command line, interleaved samples, Markdown tables, and pulling
//! in Tint's way.

mod arguments;
mod samples;
mod table;
mod tint;

pub use arguments::Arguments;
pub use samples::{Samples, interleave, timed};
pub use table::Table;
pub use tint::tint_entry_point;
