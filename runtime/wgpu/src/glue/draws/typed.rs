//! What rustc checks of a pipeline from a generated module: its pass, its groups and its immediates.
//!
//! The module declares a marker type for each pipeline, and implements the traits here for it.

use super::super::binding::module_group::CreatedGroup;
use super::super::encoder::{Compute, Render};

/// The marker of a pipeline that no module describes. Such a pipeline takes any group and any
/// immediates.
#[derive(Debug)]
pub enum Untyped {}

/// A number as a type.
#[derive(Debug)]
pub enum Number<const N: usize> {}

/// The pipeline is recorded on an encoder of this kind.
#[diagnostic::on_unimplemented(
    message = "this pipeline cannot be used in this kind of pass",
    note = "a compute pipeline needs a `wgpu::ComputePass`, and any other a `wgpu::RenderPass` or a `wgpu::RenderBundleEncoder`"
)]
pub trait RunsIn<Kind> {}

/// `begin` takes groups with this tuple of [`Number`]s.
pub trait BeginsWith<Numbers> {}

/// The pipeline has the group `G` at this [`Number`].
#[diagnostic::on_unimplemented(
    message = "`{G}` is not a group of this pipeline",
    note = "create the group from the pipeline's own module, or share the group with the option `groups`",
    note = "a function that serves several pipelines can take the recorder of `pipeline.untyped()`"
)]
pub trait Takes<N, G> {}

/// The pipeline's immediates are a `T`.
#[diagnostic::on_unimplemented(
    message = "the immediates of this pipeline are not a `{T}`",
    note = "give a value of the type that the shader declares with `var<immediate>`, from the pipeline's own module"
)]
pub trait TakesImmediates<T> {}

impl RunsIn<Render> for Untyped {}
impl RunsIn<Compute> for Untyped {}
impl<Numbers> BeginsWith<Numbers> for Untyped {}
impl<N, G> Takes<N, G> for Untyped {}
impl<T> TakesImmediates<T> for Untyped {}

/// A generated `BindGroupN`.
pub trait TypedGroup {
    /// Its index.
    type Index;
    /// How many of its bindings have a dynamic offset.
    type Offsets;

    /// What it holds.
    fn created(&self) -> &CreatedGroup;
}

/// A generated bind group with a value picked for each of its dynamic offsets: what `group.at(..)`
/// returns.
#[derive(Debug)]
#[must_use = "give this to `begin` or `set`"]
pub struct GroupAt<'a, G, const N: usize>(&'a G, [usize; N]);

/// What `BindGroupN::at` calls.
pub fn group_at<G, const N: usize>(group: &G, elements: [usize; N]) -> GroupAt<'_, G, N> {
    GroupAt(group, elements)
}

/// A bind group of a generated module: `&group`, or `group.at(..)` if it has dynamic offsets.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bind group that is ready to set",
    note = "give `&group`, where `group` comes from `GroupN {{ .. }}.create(&device)?`",
    note = "if the group has dynamic offsets, give `group.at(..)`"
)]
pub trait Group<'a> {
    #[doc(hidden)]
    type Typed: TypedGroup;

    #[doc(hidden)]
    fn parts(&self) -> (&'a CreatedGroup, &[usize]);
}

/// The `Offsets` of a group that needs no `at`.
pub trait NoOffsets {}

impl NoOffsets for Number<0> {}

#[diagnostic::do_not_recommend]
impl<'a, G: TypedGroup<Offsets: NoOffsets>> Group<'a> for &'a G {
    type Typed = G;

    fn parts(&self) -> (&'a CreatedGroup, &[usize]) {
        (G::created(self), &[])
    }
}

#[diagnostic::do_not_recommend]
impl<'a, G: TypedGroup, const N: usize> Group<'a> for GroupAt<'a, G, N> {
    type Typed = G;

    fn parts(&self) -> (&'a CreatedGroup, &[usize]) {
        (self.0.created(), &self.1)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, G: TypedGroup, const N: usize> Group<'a> for &GroupAt<'a, G, N> {
    type Typed = G;

    fn parts(&self) -> (&'a CreatedGroup, &[usize]) {
        GroupAt::parts(self)
    }
}

pub(crate) type IndexOf<'a, G> = <<G as Group<'a>>::Typed as TypedGroup>::Index;

/// All the groups of the pipeline `M`: `()`, one [`Group`], or a tuple in the order of their numbers.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the bind groups of this pipeline",
    note = "give each group of the pipeline's own module, in the order of their numbers: `&group0`, `(&group0, &group1)`, or `()` if there is none",
    note = "a group with dynamic offsets is given as `group.at(..)`, and one that holds pulled buffers comes with the `Bindings`"
)]
pub trait Groups<'a, M> {
    #[doc(hidden)]
    fn each(&self, set: &mut dyn FnMut(&'a CreatedGroup, &[usize]));
}

#[diagnostic::do_not_recommend]
impl<'a, M, A: Group<'a>> Groups<'a, M> for A
where
    M: BeginsWith<(IndexOf<'a, A>,)> + Takes<IndexOf<'a, A>, A::Typed>,
{
    fn each(&self, set: &mut dyn FnMut(&'a CreatedGroup, &[usize])) {
        let (group, elements) = self.parts();
        set(group, elements);
    }
}

macro_rules! tuples {
    ($(($($G:ident $field:tt),*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, M, $($G: Group<'a>),*> Groups<'a, M> for ($($G,)*)
        where
            M: BeginsWith<($(IndexOf<'a, $G>,)*)> $(+ Takes<IndexOf<'a, $G>, $G::Typed>)*,
        {
            #[allow(unused_variables, reason = "`()` sets nothing")]
            fn each(&self, set: &mut dyn FnMut(&'a CreatedGroup, &[usize])) {
                $(
                    let (group, elements) = self.$field.parts();
                    set(group, elements);
                )*
            }
        }
    )*};
}

// wgpu has at most eight groups.
tuples! {
    ()
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
