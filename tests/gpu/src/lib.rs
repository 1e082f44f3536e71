//! What the tests that need a device share: the drivers, reading results back, and an oracle
//! that says what the specifications make of any bytes.

#![expect(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod driver;
pub mod oracle;
pub mod probe;
mod version;
mod work;

pub use driver::{Driver, Gpu};
