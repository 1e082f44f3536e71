//! What two stages of one pipeline must agree on.
//!
//! The template builder compares the stages of one shader. The glue compares those of two, when a
//! program takes its fragment stage from another shader.

use core::fmt;

use crate::reflect::contents::Contents;
use crate::reflect::{GroupEntry, Role, Stages};
use crate::shader::Shader;
use crate::text::same_name;

/// A vertex, mesh or fragment entry point, as the other stage of its pipeline sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interface<'a> {
    /// The name of the entry point.
    pub name: &'a str,
    /// Its stage.
    pub stage: Stages,
    /// The inputs of a fragment stage, or the outputs of another.
    pub varyings: &'a [Varying<'a>],
    /// One more than the highest location that a fragment stage writes.
    pub targets: u32,
    /// What it reads from the immediates.
    pub immediates: Contents<'a>,
    /// Whether it is a fragment stage that reads `primitive_index`.
    pub reads_primitive_index: bool,
}

/// A value that one stage passes to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Varying<'a> {
    /// Empty for a function's bare result.
    pub name: &'a str,
    /// The number in `@location`.
    pub location: u32,
    /// Its type, as WGSL spells it.
    pub ty: &'a str,
    /// Words such as `flat` or `linear centroid`. A default sampling is left out.
    pub interpolation: &'a str,
}

/// Something that two stages would understand differently. It displays the cause.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch<'a> {
    earlier: &'a str,
    fragment: &'a str,
    cause: Cause<'a>,
}

/// Where a cause has two things, the fragment stage's comes first.
#[derive(Clone, Copy, Debug)]
enum Cause<'a> {
    Unwritten(&'a Varying<'a>),
    /// The input, the output that feeds it, and the output of the input's name.
    Crossed(&'a Varying<'a>, &'a Varying<'a>, &'a Varying<'a>),
    Type(&'a Varying<'a>, &'a str),
    /// The input, and the interpolation of the output.
    Interpolation(&'a Varying<'a>, &'a str),
    Immediates((&'a str, &'a str)),
    PrimitiveIndex,
    CrossedBindings(&'a GroupEntry<'a>, &'a str),
    Buffer(&'a GroupEntry<'a>, (&'a str, &'a str)),
    Override(&'a str, (&'a str, &'a str)),
}

impl<'a> Interface<'a> {
    /// Why this fragment stage cannot follow `earlier`, whose instances may be merged.
    pub fn mismatches(
        &self,
        earlier: &Self,
        is_merged: bool,
    ) -> impl Iterator<Item = Mismatch<'a>> + use<'a> {
        let outputs = earlier.varyings;
        let inputs = self.varyings.iter();
        let varyings = inputs.filter_map(move |input| input.unfed_by(outputs));
        let immediates = self.immediates.conflict(earlier.immediates);
        let is_miscounted = is_merged && self.reads_primitive_index;
        let earlier = earlier.name;
        let fragment = self.name;
        varyings
            .chain(immediates.map(Cause::Immediates))
            .chain(is_miscounted.then_some(Cause::PrimitiveIndex))
            .map(move |cause| Mismatch {
                earlier,
                fragment,
                cause,
            })
    }
}

impl<'a> Varying<'a> {
    fn unfed_by(&'a self, outputs: &'a [Self]) -> Option<Cause<'a>> {
        let Some(output) = outputs.iter().find(|it| it.location == self.location) else {
            return Some(Cause::Unwritten(self));
        };
        let is_namesake = |output: &&Self| same_name(output.name, self.name);
        if !is_namesake(&output)
            && let Some(namesake) = outputs.iter().find(is_namesake)
        {
            Some(Cause::Crossed(self, output, namesake))
        } else if self.interpolation == "per_vertex" {
            // Such an input is an array of the three corners' outputs.
            None
        } else if self.ty != output.ty {
            Some(Cause::Type(self, output.ty))
        } else {
            (self.interpolation != output.interpolation)
                .then_some(Cause::Interpolation(self, output.interpolation))
        }
    }
}

/// Each fragment entry point of `shader`, and how many colour targets it needs.
pub fn fragment_outputs<'a>(shader: &Shader<'a>) -> impl Iterator<Item = (&'a str, u32)> {
    let all = shader.outline.interfaces.iter();
    all.filter_map(|it| (it.stage == Stages::FRAGMENT).then_some((it.name, it.targets)))
}

/// Whether `shader` has any mesh entry point.
#[must_use]
pub fn has_mesh_stage(shader: &Shader<'_>) -> bool {
    shader
        .outline
        .interfaces
        .iter()
        .any(|it| it.stage == Stages::MESH)
}

/// Why the fragment stage of `fragment` cannot follow the vertex or mesh stage of `earlier`.
///
/// Where a shader has several entry points for the stage, one pair must fit. `is_set` says whether
/// the program gives a value for the key of an override.
pub fn mismatch_between<'a>(
    earlier: &Shader<'a>,
    fragment: &Shader<'a>,
    is_set: impl Fn(&str) -> bool,
) -> Option<Mismatch<'a>> {
    let stages = |shader: &Shader<'a>, is_fragment: bool| {
        let all = shader.outline.interfaces.iter();
        all.filter(move |it| (it.stage == Stages::FRAGMENT) == is_fragment)
    };
    let is_merged = earlier.has_merged_instances() || earlier.triangles_per_cluster().is_some();
    let mut pairs = stages(earlier, false).flat_map(|first| {
        stages(fragment, true).map(move |last| last.mismatches(first, is_merged).next())
    });
    if pairs.clone().all(|mismatch| mismatch.is_some()) {
        return pairs.next().flatten();
    }
    let overrides = fragment.overrides().iter().find_map(|own| {
        let other = earlier
            .overrides()
            .iter()
            .find(|it| it.key() == own.key())?;
        let differ = is_set(own.key()) && !same_name(own.name(), other.name());
        differ.then_some(Cause::Override(own.key(), (own.name(), other.name())))
    });
    let cause = binding_conflict(earlier, fragment).or(overrides)?;
    Some(Mismatch {
        earlier: earlier.label(),
        fragment: fragment.label(),
        cause,
    })
}

fn binding_conflict<'a>(earlier: &Shader<'a>, fragment: &Shader<'a>) -> Option<Cause<'a>> {
    let seen_by = |shader: &Shader<'a>, stages: Stages| {
        let entries = shader.entries.iter();
        entries.filter(move |it| {
            it.role == Role::Declared && it.visibility.bits() & stages.bits() != 0
        })
    };
    seen_by(fragment, Stages::FRAGMENT).find_map(|own| {
        let other = seen_by(earlier, Stages::VERTEX | Stages::TASK | Stages::MESH)
            .find(|it| (it.group, it.binding) == (own.group, own.binding))?;
        if own.crossing(other, earlier.group(own.group)).is_some()
            || other.crossing(own, fragment.group(own.group)).is_some()
        {
            return Some(Cause::CrossedBindings(own, other.name));
        }
        Some(Cause::Buffer(own, own.contents.conflict(other.contents)?))
    })
}

impl<'a> Mismatch<'a> {
    /// The name of the input, if the earlier stage lacks an output for it.
    #[must_use]
    pub fn unwritten(&self) -> Option<&'a str> {
        match self.cause {
            Cause::Unwritten(input) => Some(input.name),
            _ => None,
        }
    }

    /// What to do about it.
    #[must_use]
    pub fn remedy(&self) -> &'static str {
        match self.cause {
            Cause::Unwritten(_) => "add that output",
            Cause::Crossed(..) => {
                "give the input the location of the output that has its name, or else rename the input"
            }
            Cause::Type(..) => "give both the same type",
            Cause::Interpolation(input, output)
                if [input.interpolation, output]
                    .iter()
                    .any(|it| it.ends_with("per_primitive")) =>
            {
                "give both the same `@interpolate`, and `@per_primitive` on both or neither"
            }
            Cause::Interpolation(..) => "give both the same `@interpolate`",
            Cause::Immediates(_) => {
                "declare one struct with the members that either stage needs, and use it in both"
            }
            Cause::PrimitiveIndex => {
                "remove that option, or pass the triangle's number from the vertex stage in a flat output"
            }
            Cause::CrossedBindings(..) => "give each resource the same `@binding` in both shaders",
            Cause::Buffer(..) => {
                "declare the binding with the same type in both shaders, or move one to another binding"
            }
            Cause::Override(..) => "give both the same name, or give one another `@id`",
        }
    }
}

impl fmt::Display for Mismatch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            earlier,
            fragment,
            cause,
        } = *self;
        write!(f, "`{fragment}` reads ")?;
        match cause {
            Cause::Unwritten(input) => write!(f, "{input}, but `{earlier}` writes nothing there"),
            Cause::Crossed(input, output, Varying { name, location, .. }) => write!(
                f,
                "{input}, but `{earlier}` writes `{}` there, and `{name}` at location {location}",
                output.name
            ),
            Cause::Type(input, ty) => write!(f, "{input}, but `{earlier}` writes a `{ty}` there"),
            Cause::Interpolation(input, _) => {
                write!(f, "{input}, but `{earlier}` interpolates it differently")
            }
            Cause::Immediates((own, other)) => write!(
                f,
                "{own} of the immediates, where `{earlier}` reads {other}"
            ),
            Cause::PrimitiveIndex => write!(
                f,
                "`primitive_index`, which would not start again at 0 for each instance, because \
                 `{earlier}` has `merge_instances` or `merge_placements`"
            ),
            Cause::CrossedBindings(
                GroupEntry {
                    name,
                    group,
                    binding,
                    ..
                },
                other,
            ) => write!(
                f,
                "`{name}` at group {group}, binding {binding}, where `{earlier}` has `{other}`, and \
                 one of those names is at another binding too"
            ),
            Cause::Buffer(GroupEntry { group, binding, .. }, (own, other)) => write!(
                f,
                "{own} of the buffer at group {group}, binding {binding}, where `{earlier}` reads {other}"
            ),
            Cause::Override(key, (own, other)) => write!(
                f,
                "the override with `@id({key})` as `{own}`, but `{earlier}` reads it as `{other}`"
            ),
        }
    }
}

impl fmt::Display for Varying<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "`{}: {}` at location {}",
            self.name, self.ty, self.location
        )
    }
}
