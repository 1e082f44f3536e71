//! What a fault is about.

/// The part of a call that a fault is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The WGSL.
    Source,
    /// The file or text at this position in the call's list.
    Input(usize),
    /// The entry of `pipelines` that has this name.
    Pipeline(String),
    /// The option of this name.
    Option(&'static str),
    /// A name from the shader, where an option mentions it.
    Name(String),
}
