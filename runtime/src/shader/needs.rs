//! What a shader's code asks of a device, beyond what its bind group layouts show.

/// One thing that a device must offer to run a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need<'a> {
    /// A flag of naga's `Capabilities`, by name.
    Capability(&'a str),
    /// At least this much of something that devices limit.
    Amount(Quantity, u64),
}

/// Something that an entry point uses, and that devices limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs)]
pub enum Quantity {
    VertexOutputs,
    FragmentInputs,
    ColorAttachments,
    WorkgroupBytes,
    ComputeInvocations,
    ComputeWidth,
    ComputeHeight,
    ComputeDepth,
    TaskInvocations,
    TaskLongestSide,
    TaskPayloadBytes,
    MeshInvocations,
    MeshLongestSide,
    MeshVertices,
    MeshPrimitives,
}
