//! Reads the README and the pages of the manual.

pub mod page;
