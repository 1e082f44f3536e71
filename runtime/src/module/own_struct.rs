//! Checking a user's own struct against a struct of the shader, for the option `structs`.

use crate::field::{FieldFormat, VertexField};
use crate::format::components::Encoding;
use crate::format::{Format, ScalarKind};
use crate::link::report::Report;
use crate::module::padded::{Pad, Padded};
use crate::module::stored_form::StoredForm;
use crate::text::help::HELP;
use crate::text::{Writer, put};

/// Both structs, as far as the check needs them.
#[derive(Debug)]
#[expect(missing_docs)]
pub struct OwnStruct<'a> {
    pub place: &'a str,
    pub wgsl_name: &'a str,
    pub wgsl_size: usize,
    pub rust_name: &'a str,
    pub rust_size: usize,
    pub form: StoredForm,
    pub members: &'a [(Member<'a>, Found)],
}

/// A member of the shader's struct.
#[derive(Debug)]
pub struct Member<'a> {
    /// Its name and type, as in WGSL.
    pub declaration: &'a str,
    /// The name of the field that must match it.
    pub field: &'a str,
    /// In bytes.
    pub offset: usize,
    /// In bytes.
    pub size: usize,
    /// The kind and the size in bytes of its numbers. `None` if rustc compares the types instead.
    pub scalar: Option<(ScalarKind, u32)>,
}

/// What rustc measured of a field.
#[derive(Debug)]
pub struct Found {
    offset: usize,
    size: usize,
    format: Option<Format>,
}

/// A type whose numbers are known.
#[diagnostic::on_unimplemented(
    message = "`structs` cannot tell which numbers a `{Self}` holds",
    label = "a field of this type is a `{Self}`",
    note = "use `f32`, `i32`, `u32` or arrays of them, or implement `VertexField` for the field's type",
    note = "for the types of glam and half, turn on the feature `glam-0-34` or `half-2` of vertex-pull"
)]
pub trait Numbers {
    /// As [`VertexField::FORMAT`].
    const NUMBERS: FieldFormat;
}

#[diagnostic::do_not_recommend]
impl<T: VertexField> Numbers for T {
    const NUMBERS: FieldFormat = T::FORMAT;
}

/// `T`, or its padded form.
#[diagnostic::on_unimplemented(
    message = "a field under `structs` holds a `{Self}`, where the shader's member needs a `{T}`",
    note = "give the field that type, inside `Padded` if it is a generated struct",
    note = "to use your own type for an inner struct, list that type in `structs` too"
)]
pub trait Holds<T> {}

#[diagnostic::do_not_recommend]
impl<T> Holds<T> for T {}

#[diagnostic::do_not_recommend]
impl<T: Pad> Holds<T> for Padded<T> {}

/// `T` itself, once `OFFSET` is known. If the field is missing, only the offset reports that.
pub trait After<const OFFSET: usize> {
    /// `Self`.
    type Same;
}

impl<T, const OFFSET: usize> After<OFFSET> for T {
    type Same = T;
}

impl Found {
    /// The field that a closure points to, which holds `T`s. The second closure points to the first
    /// of them, inside any arrays.
    #[must_use]
    pub const fn exactly<S: After<OFFSET>, const OFFSET: usize, F, First: Holds<T>, T>(
        _: fn(&S::Same) -> *const F,
        _: fn(&S::Same) -> *const First,
    ) -> Self {
        Self {
            offset: OFFSET,
            size: size_of::<F>(),
            format: None,
        }
    }

    /// The field that a closure points to, with the format of its first numbers.
    #[must_use]
    pub const fn numbers<S: After<OFFSET>, const OFFSET: usize, F: Numbers>(
        _: fn(&S::Same) -> *const F,
    ) -> Self {
        let format = match F::NUMBERS.len() {
            0 => None,
            _ => Some(F::NUMBERS.attribute(0).format),
        };
        Self {
            offset: OFFSET,
            size: size_of::<F>(),
            format,
        }
    }

    /// The same field, as it is stored.
    const fn stored(&self, form: StoredForm, field: &str) -> Self {
        Self {
            offset: form.offset_of(field, self.offset),
            size: form.size_of(field, self.size),
            format: if form.is_half(field) {
                Some(Format::Float16)
            } else {
                self.format
            },
        }
    }

    /// Integers of any width may make up an integer, as four bytes do a packed colour.
    const fn holds(&self, (kind, size): (ScalarKind, u32)) -> bool {
        let Some(format) = self.format else {
            return false;
        };
        let info = format.info();
        let is_the_float =
            matches!(info.encoding, Encoding::Float) && info.size == size * info.components.count;
        format.kind() as u8 == kind as u8 && (is_the_float || !matches!(kind, ScalarKind::Float))
    }
}

impl OwnStruct<'_> {
    /// Compares the two structs.
    #[must_use]
    pub const fn check(&self) -> Report {
        let mut report = Report::new();
        let mut members = self.members;
        while let [(member, found), rest @ ..] = members {
            self.check_member(member, &found.stored(self.form, member.field), &mut report);
            members = rest;
        }
        let rust_size = self.form.size(self.rust_size);
        if report.is_empty() && rust_size != self.wgsl_size {
            let out = &mut report.fault(self.place);
            put!(out: "`" (self.wgsl_name) "` has " [self.wgsl_size] " bytes in the shader, but `"
                (self.rust_name) "` has " [rust_size]
                HELP (self.remedy("add or remove padding fields at the end of the Rust struct")));
        }
        report
    }

    const fn check_member(&self, member: &Member<'_>, found: &Found, report: &mut Report) {
        if found.offset != member.offset {
            let out = &mut self.fault(member, report);
            put!(out: "is at byte " [member.offset] ", but `" (self.rust_name) "::" (member.field)
                "` is at byte " [found.offset]
                HELP (self.remedy("use `#[repr(C)]` and the shader's order, and fill the gaps with padding \
                fields")));
        } else if found.size != member.size {
            let out = &mut self.fault(member, report);
            put!(out: "has " [member.size] " bytes, but `" (self.rust_name) "::" (member.field)
                "` has " [found.size]
                HELP (self.remedy("give the field a type of that size. For a `mat3x3` or an array of `vec3`, \
                `Padded` adds the gaps that WGSL leaves")));
        } else if let Some(scalar) = member.scalar
            && !found.holds(scalar)
        {
            let out = &mut self.fault(member, report);
            let letter = match scalar.0 {
                ScalarKind::Float => "f",
                ScalarKind::Signed => "i",
                ScalarKind::Unsigned => "u",
            };
            put!(out: "holds `" letter [8 * scalar.1] "`, but `" (self.rust_name) "::" (member.field) "` ");
            match found.format {
                Some(format) => put!(out: "holds " (format.info().name)),
                None => put!(out: "holds no numbers"),
            }
            put!(out: HELP "change the type of one of them");
        }
    }

    /// `own`, unless the struct is generated and so cannot be edited.
    const fn remedy(&self, own: &'static str) -> &'static str {
        if self.form.is_generated() {
            "declare the struct in the same way in both shaders"
        } else {
            own
        }
    }

    const fn fault<'r>(&self, member: &Member<'_>, report: &'r mut Report) -> Writer<'r> {
        let mut writer = report.fault(self.place);
        let out = &mut writer;
        put!(out: "`" (member.declaration) "` of `" (self.wgsl_name) "` ");
        writer
    }
}
