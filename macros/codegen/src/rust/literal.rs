//! The parts of a template as Rust expressions, in a scope where `vp` is `vertex_pull::__private`.
//!
//! The user's text only ever goes in as string literals.

use proc_macro2::{Literal, Span};
use vertex_pull_runtime::__private::{
    Accessor, AttributeFields, Coding, Conflict, Contents, IndexSource, Input, InputType,
    Interface, Key, LayoutFields, Loaded, Need, Origin, Outline, PerIndex, Quantity, Range,
    Rewrite, Sampling, Scalar, Shadowed, SharedGroup, SlotAccess, SlotUse, Template, Varying,
    Width, Widths, contents,
};
use vertex_pull_runtime::reflect::{
    Access, BufferKind, GroupEntry, Meaning, Override, OverrideType, Parameter, Resource, Role,
    SampleKind, SamplerKind, Stages, TexelFormat, ViewDimension,
};
use vertex_pull_runtime::{Attribute, Fetch, Format, Layout, ScalarKind, StepMode};

use super::expression::{Expression, word};

/// A value that can be written as a constant expression.
pub(crate) trait Quote {
    fn quote(&self) -> Expression;
}

/// Implements [`Quote`] by an expression of `$value`.
macro_rules! quote_as {
    ($($ty:ty: |$value:ident| $tokens:expr;)*) => {$(
        impl Quote for $ty {
            fn quote(&self) -> Expression {
                let $value = self;
                $tokens
            }
        }
    )*};
}

/// `vp::Path`.
macro_rules! item {
    ($($path:ident)::+) => { Expression::path(&[$(stringify!($path)),+]) };
}

/// `vp::function(arguments)`.
macro_rules! call {
    ($($path:ident)::+ ($($argument:expr),*)) => {
        item!($($path)::+).call(vec![$($argument.quote()),*])
    };
}

/// `vp::Path { field: value }`, from variables that are named as the fields.
macro_rules! fields {
    ($($path:ident)::+ { $($field:ident),* }) => {
        item!($($path)::+).with_fields(vec![$($field.quote().named(stringify!($field))),*])
    };
}

/// Implements [`Quote`] for structs with public fields.
macro_rules! quote_structs {
    ($($name:ident $(<$lifetime:lifetime>)? { $($field:ident),* })*) => {
        quote_as! {$(
            $name $(<$lifetime>)?: |value| {
                let $name { $($field),* } = value;
                fields!($name { $($field),* })
            };
        )*}
    };
}

/// Implements [`Quote`] for enums without fields, whose `Debug` is the variant's name.
macro_rules! quote_variants {
    ($($name:ident)*) => {
        quote_as! {$(
            $name: |value| Expression::path(&[stringify!($name), &format!("{value:?}")]);
        )*}
    };
}

pub(super) use {call, fields, item, quote_as, quote_structs};

quote_structs! {
    Template<'_> {
        outline, prefix, rewrite, text, appendix, place, inputs, accessors, entries, parameters,
        conflicts, shadowed, samplings, is_shared, exact_widths
    }
    Outline<'_> {
        label, vertex_entry, fragment_entries, compute_entry, task_entries, interfaces,
        workgroup_size, overrides, immediate_size, needs, fetch, slots, vertex_buffers, first_index,
        base_offsets,
        merge_instances, merge_placements, reads_index
    }
    Interface<'_> { name, stage, varyings, targets, immediates, reads_primitive_index }
    Varying<'_> { name, location, ty, interpolation }
    Rewrite<'_> { before, between, after, has_parameters, indices, head }
    Accessor<'_> { place, slot, stores, loaded, head, members }
    InputType { scalar, width }
    SlotUse { access, index, has_accessor }
    Conflict<'_> { role, message }
    Shadowed<'_> { name, place }
    Sampling { texture, sampler }
    SharedGroup<'_> { index, owner, entries }
    LayoutFields<'_> {
        stride, step, stepless, divisor, attributes, moved, pool, per_mesh, placed
    }
    AttributeFields { location, format, offset, bits, origin, width }
    Widths { each, count }
    Origin { owner, field, column, pinned }
}

quote_variants! {
    Access Loaded BufferKind Fetch Format IndexSource OverrideType SampleKind SamplerKind Scalar ScalarKind SlotAccess
    Quantity StepMode TexelFormat ViewDimension Width
}

quote_as! {
    bool: |value| Expression::token(word(if *value { "true" } else { "false" }));
    u16: |value| Expression::token(Literal::u16_unsuffixed(*value));
    u32: |value| Expression::token(Literal::u32_unsuffixed(*value));
    u64: |value| Expression::token(Literal::u64_unsuffixed(*value));
    usize: |value| Expression::token(Literal::usize_unsuffixed(*value));
    &str: |value| Expression::token(Literal::string(value));
    Literal: |literal| Expression::token(literal.clone());

    Need<'_>: |need| match need {
        Need::Capability(name) => call!(Need::Capability(name)),
        Need::Amount(quantity, amount) => call!(Need::Amount(quantity, amount)),
    };
    Stages: |stages| call!(stages(stages.bits()));
    Override<'_>: |o| call!(overridable(o.name(), o.key(), o.ty(), o.has_default()));
    Parameter<'_>: |p| call!(parameter(p.offset() / 4, p.meaning(), p.texture()));
    GroupEntry<'_>: |e| {
        let at = (e.group(), e.binding());
        let entry = call!(entry(e.name(), at, e.visibility(), e.resource(), e.count(), e.role()));
        match contents(e) {
            Contents("") => entry,
            members => item!(holding).call(vec![entry, members.quote()]),
        }
    };
    Contents<'_>: |members| call!(Contents(members.0));
    Input<'_>: |input| {
        let Input { place, name, path, key, ty, used, default } = input;
        match default {
            None => call!(Input::new(place, name, path, key, ty.scalar, ty.width, used)),
            Some(_) => fields!(Input { place, name, path, key, ty, used, default }),
        }
    };
    // `new` is easier to read, but is only used where it gives every field its value.
    Attribute: |a| {
        let fields = AttributeFields::of(*a);
        if fields == AttributeFields::of(Attribute::new(a.location(), a.format(), a.offset())) {
            call!(Attribute::new(a.location(), a.format(), a.offset()))
        } else {
            call!(AttributeFields::build(fields))
        }
    };
    Layout<'_>: |l| {
        let fields = LayoutFields::of(*l);
        if fields == LayoutFields::of(Layout::new(l.stride(), l.step(), fields.attributes)) {
            call!(Layout::new(l.stride(), l.step(), fields.attributes))
        } else {
            call!(LayoutFields::build(fields))
        }
    };

    Range: |range| {
        let Range { start_bits, end_bits, inclusive } = range;
        // Clippy asks for separators in a long number.
        let [start_bits, end_bits] = [start_bits, end_bits].map(|bits| {
            let digits = format!("0x{:04x}_{:04x}", bits >> 16, bits & 0xffff);
            syn::LitInt::new(&digits, Span::call_site()).token()
        });
        fields!(Range { start_bits, end_bits, inclusive })
    };
    Coding: |coding| match coding {
        Coding::Format => item!(Coding::Format),
        Coding::Integers(widths) => call!(Coding::Integers(widths)),
        Coding::Range(widths, range) => call!(Coding::Range(widths, range)),
        Coding::MeshRange(widths) => call!(Coding::MeshRange(widths)),
        Coding::Grid(widths, step) => call!(Coding::Grid(widths, step)),
        Coding::Normal => item!(Coding::Normal),
        Coding::Tangent => item!(Coding::Tangent),
    };
    Key: |key| match key {
        Key::Location(location) => call!(Key::Location(location)),
        Key::Column(column) => call!(Key::Column(column)),
        Key::Name => item!(Key::Name),
        Key::Only => item!(Key::Only),
    };
    Role: |role| match role {
        Role::Declared => item!(Role::Declared),
        Role::Buffer(slot) => call!(Role::Buffer(slot)),
        Role::PoolIndices(slot) => call!(Role::PoolIndices(slot)),
        Role::Clusters(slot) => call!(Role::Clusters(slot)),
        Role::Parameters => item!(Role::Parameters),
        other => unreachable!("{other:?} is never in a template"),
    };
    Meaning: |meaning| match meaning {
        Meaning::FirstVertex => item!(Meaning::FirstVertex),
        Meaning::FirstInstance => item!(Meaning::FirstInstance),
        Meaning::BaseOffset(slot) => call!(Meaning::BaseOffset(slot)),
        Meaning::Levels { group, binding } => fields!(Meaning::Levels { group, binding }),
        Meaning::Samples { group, binding } => fields!(Meaning::Samples { group, binding }),
        other => unreachable!("{other:?} is never in a template"),
    };
    Resource: |resource| match resource {
        Resource::Buffer { kind, dynamic_offset, min_size } => {
            fields!(Resource::Buffer { kind, dynamic_offset, min_size })
        }
        Resource::Sampler(kind) => call!(Resource::Sampler(kind)),
        Resource::Texture { sample, dimension, multisampled } => {
            fields!(Resource::Texture { sample, dimension, multisampled })
        }
        Resource::StorageTexture { access, format, dimension } => {
            fields!(Resource::StorageTexture { access, format, dimension })
        }
        Resource::ExternalTexture => item!(Resource::ExternalTexture),
        Resource::AccelerationStructure { vertex_return } => {
            fields!(Resource::AccelerationStructure { vertex_return })
        }
        other => unreachable!("{other:?} is never in a template"),
    };
}

impl<A: Quote, B: Quote> Quote for (A, B) {
    fn quote(&self) -> Expression {
        Expression::tuple(vec![self.0.quote(), self.1.quote()])
    }
}

impl<T: Quote> Quote for Option<T> {
    fn quote(&self) -> Expression {
        match self {
            Some(value) => call!(Some(value)),
            None => item!(None),
        }
    }
}

impl<T: Quote> Quote for PerIndex<T> {
    fn quote(&self) -> Expression {
        let Self { vertex, instance } = self;
        fields!(PerIndex { vertex, instance })
    }
}

impl<T: Quote, const N: usize> Quote for [T; N] {
    fn quote(&self) -> Expression {
        Expression::array(self.iter().map(T::quote).collect())
    }
}

impl<T: Quote> Quote for &[T] {
    fn quote(&self) -> Expression {
        Expression::slice(self.iter().map(T::quote).collect())
    }
}
