//! The transforms, one to a file. Each adds its edits and its declarations to one [`Draft`](draft::Draft).

pub(crate) mod accessors;
pub(crate) mod defaults;
pub(crate) mod draft;
mod inputs;
pub(crate) mod parameters;
pub(crate) mod pulling;
pub(crate) mod queries;
mod renaming;
