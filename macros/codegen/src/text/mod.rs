//! The shader as text: its files, what naga has no spans for, and how the text is changed.

pub(crate) mod declarations;
pub(crate) mod edits;
pub(crate) mod source;
pub(crate) mod tokens;
pub(crate) mod wesl;
