//! Whether a buffer has an element for each vertex or for each instance.

/// Which index picks a buffer's element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StepMode {
    /// The vertex index.
    #[default]
    Vertex,
    /// The instance index.
    Instance,
}
