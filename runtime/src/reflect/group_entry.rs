//! The entries of bind group layouts.

use super::contents::Contents;
use super::{Stages, TexelFormat};
use crate::text::same_name;

/// One entry of a bind group layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupEntry<'a> {
    pub(crate) name: &'a str,
    pub(crate) group: u32,
    pub(crate) binding: u32,
    pub(crate) visibility: Stages,
    pub(crate) resource: Resource,
    pub(crate) count: Option<u32>,
    pub(crate) role: Role,
    pub(crate) contents: Contents<'a>,
}

/// Makes a [`GroupEntry`].
#[must_use]
pub const fn entry(
    name: &str,
    (group, binding): (u32, u32),
    visibility: Stages,
    resource: Resource,
    count: Option<u32>,
    role: Role,
) -> GroupEntry<'_> {
    GroupEntry {
        name,
        group,
        binding,
        visibility,
        resource,
        count,
        role,
        contents: Contents::NONE,
    }
}

/// `entry`, for a buffer that has these members.
#[must_use]
pub const fn holding<'a>(entry: GroupEntry<'a>, contents: Contents<'a>) -> GroupEntry<'a> {
    GroupEntry { contents, ..entry }
}

/// The members of a buffer that the shader declares.
#[must_use]
pub const fn contents<'a>(entry: &GroupEntry<'a>) -> Contents<'a> {
    entry.contents
}

/// Fills the room that the link writes entries into.
pub const VACANT_ENTRY: GroupEntry<'static> = entry(
    "",
    (0, 0),
    Stages::NONE,
    Resource::ExternalTexture,
    None,
    Role::Declared,
);

impl<'a> GroupEntry<'a> {
    /// The name of the WGSL variable.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The number in `@group`.
    #[must_use]
    pub const fn group(&self) -> u32 {
        self.group
    }

    /// The number in `@binding`.
    #[must_use]
    pub const fn binding(&self) -> u32 {
        self.binding
    }

    /// The stages that use it, and any that the `visibility` option added.
    #[must_use]
    pub const fn visibility(&self) -> Stages {
        self.visibility
    }

    /// What is bound there.
    #[must_use]
    pub const fn resource(&self) -> Resource {
        self.resource
    }

    /// The number of elements, if it is a binding array.
    #[must_use]
    pub const fn count(&self) -> Option<u32> {
        self.count
    }

    /// Whether the shader declared it, or why it was added.
    #[must_use]
    pub const fn role(&self) -> Role {
        self.role
    }

    /// The binding at which another shader's `group` has this entry's name, unless `other`, which is
    /// in this entry's place there, has the name too.
    pub(crate) const fn crossing(
        &self,
        other: &GroupEntry<'_>,
        mut group: &[GroupEntry<'_>],
    ) -> Option<u32> {
        if same_name(self.name, other.name) {
            return None;
        }
        while let [entry, rest @ ..] = group {
            if same_name(self.name, entry.name) {
                return Some(entry.binding);
            }
            group = rest;
        }
        None
    }
}

/// Where an entry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The shader's own text declares it.
    Declared,
    /// The buffer in this slot. Accessors' buffers count on from the vertex buffers.
    Buffer(u32),
    /// The uniform buffer of [`Parameters`](super::Parameters).
    Parameters,
    /// The indices of the pool in this slot, which an accessor or `merge_placements` reads.
    PoolIndices(u32),
    /// The clusters that `merge_placements` draws, of the placements in this slot.
    Clusters(u32),
}

impl Role {
    /// `==`, which a `const fn` cannot write.
    pub(crate) const fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Buffer(a), Self::Buffer(b))
            | (Self::PoolIndices(a), Self::PoolIndices(b))
            | (Self::Clusters(a), Self::Clusters(b)) => a == b,
            (Self::Declared, Self::Declared) | (Self::Parameters, Self::Parameters) => true,
            _ => false,
        }
    }
}

/// What a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// A buffer.
    Buffer {
        /// Uniform or storage.
        kind: BufferKind,
        /// Whether an offset is given each time the group is set.
        dynamic_offset: bool,
        /// The fewest bytes that may be bound.
        min_size: u64,
    },
    /// A sampler.
    Sampler(SamplerKind),
    /// A texture that is sampled or loaded from.
    Texture {
        /// What a texel reads as.
        sample: SampleKind,
        /// The dimension of the view.
        dimension: ViewDimension,
        /// Whether it has several samples per texel.
        multisampled: bool,
    },
    /// A storage texture.
    StorageTexture {
        /// What the shader may do with it.
        access: Access,
        /// The format of its texels.
        format: TexelFormat,
        /// The dimension of the view.
        dimension: ViewDimension,
    },
    /// A `texture_external`.
    ExternalTexture,
    /// An `acceleration_structure`.
    AccelerationStructure {
        /// Whether hits can report their triangle's vertices.
        vertex_return: bool,
    },
}

/// The address space and access mode of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BufferKind {
    /// `var<uniform>`.
    Uniform,
    /// `var<storage, read>`.
    ReadOnlyStorage,
    /// `var<storage, read_write>`.
    Storage,
}

/// What a sampler may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SamplerKind {
    /// It may blend texels.
    Filtering,
    /// It takes the nearest texel.
    NonFiltering,
    /// It compares with a reference depth.
    Comparison,
}

/// What the texels of a texture read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SampleKind {
    /// Floats that a sampler may blend.
    Float,
    /// Floats that no sampler blends.
    UnfilterableFloat,
    /// Depths.
    Depth,
    /// Signed integers.
    Sint,
    /// Unsigned integers.
    Uint,
}

/// The dimension of a texture view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViewDimension {
    /// `1d`.
    D1,
    /// `2d`.
    D2,
    /// `2d-array`.
    D2Array,
    /// `cube`.
    Cube,
    /// `cube-array`.
    CubeArray,
    /// `3d`.
    D3,
}

/// The access mode of a storage texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// `read`.
    ReadOnly,
    /// `write`.
    WriteOnly,
    /// `read_write`.
    ReadWrite,
    /// `atomic`.
    Atomic,
}
