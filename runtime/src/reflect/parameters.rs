//! The uniform that carries what a shader cannot learn by itself.

/// The uniform buffer behind `first_index`, `base_offsets` and `texture_builtins`.
///
/// It is a row of `u32`s, bound with a dynamic offset so that one buffer can hold a row for each
/// draw. Its entry in the layouts has the role [`Role::Parameters`](super::Role::Parameters).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters<'a> {
    pub(crate) group: u32,
    pub(crate) binding: u32,
    pub(crate) size: u64,
    pub(crate) members: &'a [Parameter<'a>],
}

impl<'a> Parameters<'a> {
    /// The group that holds the uniform.
    #[must_use]
    pub const fn group(&self) -> u32 {
        self.group
    }

    /// Its binding there.
    #[must_use]
    pub const fn binding(&self) -> u32 {
        self.binding
    }

    /// The size of one row in bytes, a multiple of 16.
    #[must_use]
    pub const fn size(&self) -> u64 {
        self.size
    }

    /// The members, by offset, without the padding.
    #[must_use]
    pub const fn members(&self) -> &'a [Parameter<'a>] {
        self.members
    }
}

/// One `u32` of the [`Parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter<'a> {
    pub(crate) meaning: Meaning,
    pub(crate) texture: Option<&'a str>,
    pub(crate) offset: u32,
    pub(crate) read: bool,
}

impl<'a> Parameter<'a> {
    /// The value that belongs here.
    #[must_use]
    pub const fn meaning(&self) -> Meaning {
        self.meaning
    }

    /// The name of the texture, if this answers a query.
    #[must_use]
    pub const fn texture(&self) -> Option<&'a str> {
        self.texture
    }

    /// Where it is in a row, in bytes.
    #[must_use]
    pub const fn offset(&self) -> u32 {
        self.offset
    }

    /// Whether the shader reads it. If not, any value will do.
    #[must_use]
    pub const fn is_read(&self) -> bool {
        self.read
    }
}

/// What a [`Parameter`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// Added to `vertex_index`. A negative base is its two's complement.
    FirstVertex,
    /// Added to `instance_index`.
    FirstInstance,
    /// Where the data starts in the buffer of this slot, in bytes: a multiple of 4.
    BaseOffset(u32),
    /// `textureNumLevels` of a texture: the number of mip levels in the view that is bound.
    Levels {
        /// The texture's group.
        group: u32,
        /// The texture's binding.
        binding: u32,
    },
    /// `textureNumSamples` of a texture.
    Samples {
        /// The texture's group.
        group: u32,
        /// The texture's binding.
        binding: u32,
    },
}
