//! Pipeline-overridable constants.

/// An `override` declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Override<'a> {
    name: &'a str,
    key: &'a str,
    ty: OverrideType,
    has_default: bool,
}

/// Makes an [`Override`].
#[must_use]
pub const fn overridable<'a>(
    name: &'a str,
    key: &'a str,
    ty: OverrideType,
    has_default: bool,
) -> Override<'a> {
    Override {
        name,
        key,
        ty,
        has_default,
    }
}

impl<'a> Override<'a> {
    /// Its name in the shader.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// What a pipeline's constants call it: its `@id` in decimal if it has one, else its name.
    #[must_use]
    pub const fn key(&self) -> &'a str {
        self.key
    }

    /// Its type.
    #[must_use]
    pub const fn ty(&self) -> OverrideType {
        self.ty
    }

    /// Whether the shader gives it a value, so that the pipeline need not.
    #[must_use]
    pub const fn has_default(&self) -> bool {
        self.has_default
    }
}

/// The type of an [`Override`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OverrideType {
    /// `bool`.
    Bool,
    /// `i16`.
    I16,
    /// `u16`.
    U16,
    /// `i32`.
    I32,
    /// `u32`.
    U32,
    /// `f16`.
    F16,
    /// `f32`.
    F32,
    /// `f64`.
    F64,
}
