//! Vertex pulling and `first_index`: parameters of the vertex entry point become `let`s.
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
use vertex_pull_runtime::__private::{Input, Key};
use vertex_pull_runtime::Fetch;

use super::Draft;
use super::inputs::Fed;
use crate::Analysis;
use crate::analysis::{name, usage};
use crate::error::Subject;
use crate::text::declarations::{self, Function, Item};

/// What the link needs to know of the vertex entry point.
#[derive(Default)]
pub(crate) struct Pulled<'a> {
    pub(crate) inputs: Vec<Input<'a>>,
    /// Whether the shader reads `vertex_index`, and whether `instance_index`.
    pub(crate) reads_indices: [bool; 2],
    /// Present if the edits have two holes.
    pub(crate) rewritten: Option<Rewritten<'a>>,
}

/// A `Rewrite` but for the pieces of text, which are known once all edits are applied.
pub(crate) struct Rewritten<'a> {
    pub(crate) has_parameters: bool,
    pub(crate) indices: [Option<&'a str>; 2],
    pub(crate) head: &'a str,
}

struct Parameter<'m> {
    name: &'m str,
    ty: Handle<Type>,
    item: Item,
    values: Vec<Value<'m>>,
}

/// A loose parameter, or a member of a struct parameter.
struct Value<'m> {
    name: &'m str,
    token: usize,
    /// How the entry point's body refers to it.
    path: String,
    ty: Handle<Type>,
    source: ValueSource,
    used: bool,
}

#[derive(Clone, Copy)]
enum ValueSource {
    Location(u32),
    /// 0 for `vertex_index`, 1 for `instance_index`.
    Index(usize),
    OtherBuiltIn(BuiltIn),
}

pub(crate) fn apply<'a>(draft: &mut Draft<'a, '_>) -> Pulled<'a> {
    let mut pulled = Pulled::default();
    let Some(entry_point) = draft.pipeline.vertex else {
        return pulled;
    };
    let (analysis, settings) = (draft.analysis, draft.settings);
    let parameters = parameters(analysis, entry_point);
    for value in parameters.iter().flat_map(|parameter| &parameter.values) {
        match value.source {
            ValueSource::Location(location) => pulled.inputs.extend(draft.input(&Fed {
                token: value.token,
                name: value.name,
                path: &format!("inputs.{}", value.path),
                key: Key::Location(location),
                ty: &analysis.module.types[value.ty].inner,
                used: value.used,
            })),
            ValueSource::Index(which) => pulled.reads_indices[which] = value.used,
            ValueSource::OtherBuiltIn(_) => {}
        }
    }

    let native = settings.fetch == Fetch::Native;
    if let Some(Input { place, name, .. }) = pulled
        .inputs
        .first()
        .filter(|_| native && settings.first_index)
    {
        let message = format!(
            "{place}: `first_index` shifts the index builtins, but `fetch = native` would still \
             fetch `{name}` at the unshifted index. Pull it with `fetch = storage` or \
             `fetch = texture`, or drop `first_index` and give the bases to the draw."
        );
        draft.faults.add(Subject::Option("first_index"), message);
    }

    let is_computed = |value: &Value<'_>| match value.source {
        ValueSource::Location(_) => !native,
        ValueSource::Index(_) => settings.first_index && value.used,
        ValueSource::OtherBuiltIn(_) => false,
    };
    let (computed, kept): (Vec<_>, Vec<_>) =
        (parameters.iter()).partition(|parameter| parameter.values.iter().any(is_computed));
    if !computed.is_empty() {
        let name = analysis.token_of(&analysis.module.entry_points[entry_point].name);
        let function = Function::at(&analysis.tokens, name);
        pulled.rewritten = Some(rewrite(draft, &function, &computed, &kept));
    }
    pulled
}

fn parameters<'m>(analysis: &'m Analysis<'_>, entry_point: usize) -> Vec<Parameter<'m>> {
    let items_of = |name: &str| declarations::items(&analysis.tokens, analysis.token_of(name));
    let source = |binding: Option<&Binding>| match *binding? {
        Binding::Location { location, .. } => Some(ValueSource::Location(location)),
        Binding::BuiltIn(BuiltIn::VertexIndex) => Some(ValueSource::Index(0)),
        Binding::BuiltIn(BuiltIn::InstanceIndex) => Some(ValueSource::Index(1)),
        Binding::BuiltIn(other) => Some(ValueSource::OtherBuiltIn(other)),
    };
    let declared = &analysis.module.entry_points[entry_point];
    let arguments = declared
        .function
        .arguments
        .iter()
        .zip(items_of(&declared.name));
    let parameters = arguments.enumerate().map(|(index, (argument, item))| {
        let used = usage::of_parameter(analysis, entry_point, index);
        let (parameter, ty) = (
            name(argument.name.as_ref()),
            &analysis.module.types[argument.ty],
        );
        let values = if let TypeInner::Struct { members, .. } = &ty.inner {
            let members = members
                .iter()
                .zip(items_of(name(ty.name.as_ref())))
                .zip(used);
            let values = members.filter_map(|((member, item), used)| {
                let name = name(member.name.as_ref());
                Some(Value {
                    name,
                    token: item.name,
                    path: format!("{parameter}.{name}"),
                    ty: member.ty,
                    source: source(member.binding.as_ref())?,
                    used,
                })
            });
            values.collect()
        } else {
            Vec::from_iter(source(argument.binding.as_ref()).map(|source| Value {
                name: parameter,
                token: item.name,
                path: parameter.to_owned(),
                ty: argument.ty,
                source,
                used: used[0],
            }))
        };
        Parameter {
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
    computed: &[&Parameter<'_>],
    kept: &[&Parameter<'_>],
) -> Rewritten<'a> {
    let (analysis, prefix) = (draft.analysis, draft.prefix);

    // Builtins inside computed parameters reach the fetch function as its arguments.
    let (mut redeclared, mut passed, mut received) = (Vec::new(), String::new(), String::new());
    let mut assignments = String::new();
    for value in computed
        .iter()
        .flat_map(|p| &p.values)
        .filter(|value| value.used)
    {
        let argument = match value.source {
            ValueSource::Location(_) => continue,
            ValueSource::Index(which) => ["vertex", "instance"][which],
            ValueSource::OtherBuiltIn(builtin) => {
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

    let (mut members, mut lets) = (String::new(), String::new());
    for Parameter { name, ty, item, .. } in computed {
        draft.edits.remove(item.tokens.clone());
        _ = writeln!(members, "    {name}: {},", analysis.spelling(*ty));
        _ = write!(lets, " let {name} = {prefix}inputs.{name};");
    }
    _ = write!(draft.appendix, "\nstruct {prefix}Inputs {{\n{members}}}\n");

    let edits = &mut draft.edits;
    let has_parameters = !redeclared.is_empty() || !kept.is_empty();
    edits.hole_after(function.open);
    if !redeclared.is_empty() {
        let separator = if kept.is_empty() { "" } else { ", " };
        edits.insert_after(function.open, redeclared.join(", ") + separator);
    }
    edits.insert_after(
        function.body_open,
        format!(" let {prefix}inputs = {prefix}fetch("),
    );
    edits.hole_after(function.body_open);
    edits.insert_after(function.body_open, format!("{passed});{lets}"));

    let mut indices = [None; 2];
    for value in kept.iter().flat_map(|parameter| &parameter.values) {
        if let ValueSource::Index(which) = value.source {
            indices[which] = Some(draft.keep(&value.path));
        }
    }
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
