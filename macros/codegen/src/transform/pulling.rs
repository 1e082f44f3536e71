//! Pulling, `first_index` and merging: parameters of the vertex entry point become `let`s.
//!
//! ```wgsl
//! @vertex fn vs(v: Vertex, @builtin(instance_index) i: u32) -> Out {
//! ```
//!
//! becomes, on the same line,
//!
//! ```wgsl
//! @vertex fn vs(@builtin(vertex_index) vp_vertex_index: u32, @builtin(instance_index) i: u32) -> Out {
//!     let vp_inputs = vp_fetch(vp_vertex_index, 0u); let v = vp_inputs.v;
//! ```
//!
//! The values are put together in `vp_fetch`, at module scope, where no parameter can hide a type.

use std::fmt::Write as _;

use naga::common::wgsl::TryToWgsl as _;
use naga::{Binding, BuiltIn, Handle, Type, TypeInner};
use vertex_pull_runtime::__private::{Input, Key, PerIndex};
use vertex_pull_runtime::{Fetch, StepMode};

use super::defaults;
use super::draft::Draft;
use super::inputs::Fed;
use crate::analysis::{Analysis, name, usage};
use crate::error::Subject;
use crate::help::Help as _;
use crate::text::declarations::{self, Function, Item};

/// What the link needs to know of the vertex entry point.
#[derive(Default)]
pub(crate) struct Pulled<'a> {
    pub(crate) inputs: Vec<Input<'a>>,
    /// Whether the shader's own code reads each index builtin.
    pub(crate) reads_index: PerIndex<bool>,
    /// Present if the edits have two holes.
    pub(crate) rewritten: Option<Rewritten<'a>>,
}

/// A `Rewrite` without its pieces of text, which are only known once all edits are applied.
pub(crate) struct Rewritten<'a> {
    pub(crate) has_parameters: bool,
    pub(crate) indices: PerIndex<Option<&'a str>>,
    pub(crate) head: &'a str,
}

struct Argument<'m> {
    name: &'m str,
    ty: Handle<Type>,
    item: Item,
    values: Vec<InputValue<'m>>,
}

/// A loose parameter, or a member of a struct parameter.
struct InputValue<'m> {
    name: &'m str,
    token: usize,
    /// How the entry point's body refers to it.
    path: String,
    ty: Handle<Type>,
    supplier: Supplier,
    used: bool,
}

#[derive(Clone, Copy)]
enum Supplier {
    Location(u32),
    /// `vertex_index` or `instance_index`.
    Index(StepMode),
    OtherBuiltIn(BuiltIn),
}

pub(crate) fn apply<'a>(draft: &mut Draft<'a, '_>) -> Pulled<'a> {
    let mut pulled = Pulled::default();
    let Some(entry_point) = draft.pipeline.entry_points.vertex else {
        return pulled;
    };
    let analysis = draft.analysis;
    let request = draft.request;
    let parameters = parameters(analysis, entry_point);
    for value in parameters.iter().flat_map(|parameter| &parameter.values) {
        match value.supplier {
            Supplier::Location(location) => pulled.inputs.extend(draft.input(&Fed {
                token: value.token,
                name: value.name,
                path: &format!("inputs.{}", value.path),
                key: Key::Location(location),
                ty: &analysis.module.types[value.ty].inner,
                used: value.used,
            })),
            Supplier::Index(step) => pulled.reads_index.set(step, value.used),
            Supplier::OtherBuiltIn(_) => {}
        }
    }
    defaults::apply(draft, &mut pulled.inputs);

    let native = draft.fetch == Fetch::Native;
    if let Some(Input { place, name, .. }) = pulled
        .inputs
        .first()
        .filter(|_| native && request.first_index)
    {
        let message = format!(
            "{place}: `first_index` shifts the index builtins, but `fetch = native` would still \
             fetch `{name}` at the unshifted index"
        )
        .help(
            "use `fetch = storage` or `fetch = texture`, or remove `first_index` and pass the \
             first vertex and instance to the draw call",
        );
        draft.faults.add(Subject::Option("first_index"), message);
    }

    let is_merged = request.merges_with(draft.fetch);
    let is_shifted = draft.pipeline.has_first_index(draft.fetch);
    let is_computed = |value: &InputValue<'_>| match value.supplier {
        Supplier::Location(_) => !native,
        Supplier::Index(_) => (is_shifted || is_merged) && value.used,
        Supplier::OtherBuiltIn(_) => false,
    };
    let (computed, kept): (Vec<_>, Vec<_>) = parameters
        .iter()
        .partition(|parameter| parameter.values.iter().any(is_computed));
    if !computed.is_empty() {
        let name = analysis.token_of(&analysis.module.entry_points[entry_point].name);
        let function = Function::at(&analysis.tokens, name);
        pulled.rewritten = Some(rewrite(draft, &function, &computed, &kept));
    }
    pulled
}

fn parameters<'m>(analysis: &'m Analysis<'_>, entry_point: usize) -> Vec<Argument<'m>> {
    let items_of = |name: &str| declarations::items(&analysis.tokens, analysis.token_of(name));
    let supplier = |binding: Option<&Binding>| match *binding? {
        Binding::Location { location, .. } => Some(Supplier::Location(location)),
        Binding::BuiltIn(BuiltIn::VertexIndex) => Some(Supplier::Index(StepMode::Vertex)),
        Binding::BuiltIn(BuiltIn::InstanceIndex) => Some(Supplier::Index(StepMode::Instance)),
        Binding::BuiltIn(other) => Some(Supplier::OtherBuiltIn(other)),
    };
    let declared = &analysis.module.entry_points[entry_point];
    let arguments = declared
        .function
        .arguments
        .iter()
        .zip(items_of(&declared.name));
    let parameters = arguments.enumerate().map(|(index, (argument, item))| {
        let used = usage::of_parameter(analysis, entry_point, index);
        let parameter = name(argument.name.as_ref());
        let ty = &analysis.module.types[argument.ty];
        let values = if let TypeInner::Struct { members, .. } = &ty.inner {
            let members = members
                .iter()
                .zip(items_of(name(ty.name.as_ref())))
                .zip(used);
            let values = members.filter_map(|((member, item), used)| {
                let name = name(member.name.as_ref());
                Some(InputValue {
                    name,
                    token: item.name,
                    path: format!("{parameter}.{name}"),
                    ty: member.ty,
                    supplier: supplier(member.binding.as_ref())?,
                    used,
                })
            });
            values.collect()
        } else {
            Vec::from_iter(
                supplier(argument.binding.as_ref()).map(|supplier| InputValue {
                    name: parameter,
                    token: item.name,
                    path: parameter.to_owned(),
                    ty: argument.ty,
                    supplier,
                    used: used[0],
                }),
            )
        };
        Argument {
            name: parameter,
            ty: argument.ty,
            item,
            values,
        }
    });
    parameters.collect()
}

/// Replaces the `computed` parameters by `let`s, and starts the function that gives their values.
fn rewrite<'a>(
    draft: &mut Draft<'a, '_>,
    function: &Function,
    computed: &[&Argument<'_>],
    kept: &[&Argument<'_>],
) -> Rewritten<'a> {
    let analysis = draft.analysis;
    let prefix = draft.prefix;

    // Builtins inside computed parameters reach the fetch function as its arguments.
    let mut redeclared = Vec::new();
    let mut passed = String::new();
    let mut received = String::new();
    let mut assignments = String::new();
    for value in computed
        .iter()
        .flat_map(|p| &p.values)
        .filter(|value| value.used)
    {
        let argument = match value.supplier {
            Supplier::Location(_) => continue,
            Supplier::Index(StepMode::Vertex) => "vertex",
            Supplier::Index(StepMode::Instance) => "instance",
            Supplier::OtherBuiltIn(builtin) => {
                let builtin = builtin.try_to_wgsl().unwrap_or_default();
                let declaration = format!("{prefix}{builtin}: {}", analysis.spelling(value.ty));
                redeclared.push(format!("@builtin({builtin}) {declaration}"));
                _ = write!(passed, ", {prefix}{builtin}");
                _ = write!(received, ", {declaration}");
                builtin
            }
        };
        _ = writeln!(
            assignments,
            "    inputs.{} = {prefix}{argument};",
            value.path
        );
    }

    let mut members = String::new();
    let mut lets = String::new();
    for Argument { name, ty, item, .. } in computed {
        draft.edits.remove(item.tokens.clone());
        _ = writeln!(
            members,
            "    {name}: {},",
            draft.renaming.of_type(analysis, *ty)
        );
        let local = draft.renaming.of(name);
        _ = write!(lets, " let {local} = {prefix}inputs.{name};");
    }
    _ = write!(draft.appendix, "\nstruct {prefix}Inputs {{\n{members}}}\n");

    let indices = kept_indices(draft, kept);
    let edits = &mut draft.edits;
    let has_parameters = !redeclared.is_empty() || !kept.is_empty();
    edits.hole_after(function.open);
    if !redeclared.is_empty() {
        let separator = if kept.is_empty() { "" } else { ", " };
        edits.insert_after(function.open, redeclared.join(", ") + separator);
    }
    if draft.request.merge_placements.is_some() {
        let declared = format!("{prefix}vertex_index");
        let index = indices.vertex.unwrap_or(&declared);
        let corner = format!(" let {prefix}corner = {prefix}find_corner({index});");
        edits.insert_after(function.body_open, corner);
    }
    edits.insert_after(
        function.body_open,
        format!(" let {prefix}inputs = {prefix}fetch("),
    );
    edits.hole_after(function.body_open);
    edits.insert_after(function.body_open, format!("{passed});{lets}"));

    let head = draft.keep(&format!(
        "\nfn {prefix}fetch({prefix}vertex: u32, {prefix}instance: u32{received}) -> {prefix}Inputs \
         {{\n    var inputs: {prefix}Inputs;\n{assignments}"
    ));
    Rewritten {
        has_parameters,
        indices,
        head,
    }
}

/// The expression for each index builtin in the parameters that stay.
fn kept_indices<'a>(draft: &Draft<'a, '_>, kept: &[&Argument<'_>]) -> PerIndex<Option<&'a str>> {
    let mut indices = PerIndex::default();
    for parameter in kept {
        for value in &parameter.values {
            if let Supplier::Index(step) = value.supplier {
                let member = &value.path[parameter.name.len()..];
                let path = [draft.renaming.of(parameter.name), member].concat();
                indices.set(step, Some(draft.keep(&path)));
            }
        }
    }
    indices
}
