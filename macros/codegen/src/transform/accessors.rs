//! Accessors: the body of a placeholder becomes a call to a generated load or store.
//!
//! ```wgsl
//! fn load_vertex(i: u32) -> Vertex { return vp_load0(i); }
//! fn store_vertex(i: u32, v: Vertex) { vp_store1(i, v); }
//! ```

use naga::{Binding, Handle, Scalar, Type, TypeInner};
use vertex_pull_runtime::__private::{Accessor, Input, Key, MAX_LOCATIONS};
use vertex_pull_runtime::reflect::Stages;

use super::draft::Draft;
use super::inputs::Fed;
use crate::analysis::calls::Caller;
use crate::analysis::name;
use crate::error::{Error, Subject, suggestion};
use crate::text::declarations::{self, Function};

/// The accessors, and for each of their buffers the stages that call one.
#[derive(Default)]
pub(crate) struct Accessed<'a> {
    pub(crate) accessors: Vec<Accessor<'a>>,
    pub(crate) visibility: Vec<Stages>,
}

/// A function that an option names.
struct Placeholder<'n> {
    name: &'n str,
    slot: usize,
    stores: bool,
}

pub(crate) fn apply<'a>(draft: &mut Draft<'a, '_>) -> Accessed<'a> {
    let mut accessed = Accessed::default();
    if draft.pipeline.accessors.is_empty() {
        return accessed;
    }
    let reach = draft.pipeline.entry_points.reach(draft.analysis);
    let mut seen = Vec::new();
    for (slot, shared) in (draft.pipeline.vertex_buffers..).zip(&draft.pipeline.accessors) {
        let mut visibility = Stages::NONE;
        for (name, stores) in [(&shared.load, false), (&shared.store, true)] {
            let Some(name) = name.as_deref() else {
                continue;
            };
            let placeholder = Placeholder { name, slot, stores };
            let found = placeholder
                .find(draft, &seen)
                .and_then(|(function, element)| {
                    let stages =
                        reach(Caller::Function(function)) | draft.settings.added_stages(name);
                    if shared.store.is_some() && stages.contains(Stages::VERTEX) {
                        return Err(placeholder.fault(
                            draft,
                            "is called from the vertex stage, which cannot use a buffer that is \
                         stored to. Store from a compute or fragment stage, and give the vertex \
                         stage a `load` of its own.",
                        ));
                    }
                    visibility |= stages;
                    placeholder.replace(draft, function, element)
                });
            accessed.accessors.extend(draft.faults.take(found));
            seen.push(name);
        }
        accessed.visibility.push(visibility);
    }
    accessed
}

impl Placeholder<'_> {
    /// The function, and the type that it loads or stores.
    fn find(
        &self,
        draft: &Draft<'_, '_>,
        seen: &[&str],
    ) -> Result<(Handle<naga::Function>, Handle<Type>), Error> {
        let module = &draft.analysis.module;
        let wanted = self.name;
        let Some(handle) = module
            .functions
            .fetch_if(|f| name(f.name.as_ref()) == wanted)
        else {
            let names: Vec<_> = module
                .functions
                .iter()
                .map(|(_, f)| name(f.name.as_ref()))
                .collect();
            let remedy = match names[..] {
                [] => format!("Declare it as `{}`.", self.model()),
                _ => suggestion(wanted, &names),
            };
            let label = draft.analysis.source.label();
            let message = format!(
                "{label}: the shader has no function `{wanted}` to be an accessor. {remedy}"
            );
            return Err(Error::new(Subject::Name(wanted.to_owned()), message));
        };
        if seen.contains(&wanted) {
            let problem = "is named as an accessor twice. Give each buffer a function of its own.";
            return Err(self.fault(draft, problem));
        }
        let function = &module.functions[handle];
        let is_index = |ty: Handle<Type>| module.types[ty].inner == TypeInner::Scalar(Scalar::U32);
        match (self.stores, &function.arguments[..], &function.result) {
            (false, [index], Some(result)) if is_index(index.ty) => Ok((handle, result.ty)),
            (true, [index, value], None) if is_index(index.ty) => Ok((handle, value.ty)),
            _ => {
                let kind = self.kind();
                let model = self.model();
                let problem =
                    format!("does not have the signature of a {kind}. Declare it as `{model}`.");
                Err(self.fault(draft, &problem))
            }
        }
    }

    fn replace<'a>(
        &self,
        draft: &mut Draft<'a, '_>,
        function: Handle<naga::Function>,
        element: Handle<Type>,
    ) -> Result<Accessor<'a>, Error> {
        let analysis = draft.analysis;
        let prefix = draft.prefix;
        let token = analysis.token_of(self.name);
        let members = members(draft, token, element);
        if members.len() > MAX_LOCATIONS {
            let problem = format!("has more than {MAX_LOCATIONS} members to match. Split it.");
            return Err(self.fault(draft, &problem));
        }

        let generated = format!("{prefix}{}{}", self.kind(), self.slot);
        let arguments = analysis.module.functions[function].arguments.iter();
        let arguments = arguments
            .map(|a| draft.renaming.of(name(a.name.as_ref())))
            .collect::<Vec<_>>()
            .join(", ");
        let ty = draft.renaming.of_type(analysis, element);
        let (call, head) = if self.stores {
            (
                format!("{{ {generated}({arguments});"),
                format!("\nfn {generated}({prefix}index: u32, value: {ty}) {{\n"),
            )
        } else {
            (
                format!("{{ return {generated}({arguments});"),
                format!("\nfn {generated}({prefix}index: u32) -> {ty} {{\n    var value: {ty};\n"),
            )
        };
        let Function {
            body_open,
            body_close,
            ..
        } = Function::at(&analysis.tokens, token);
        // The brace is replaced too, so that any other edit to the body is strictly inside.
        draft.edits.replace(body_open..body_close + 1, call);
        draft.edits.insert_after(body_close, "}".to_owned());
        Ok(Accessor {
            place: draft.keep(&analysis.place(token)),
            slot: self.slot,
            stores: self.stores,
            head: draft.keep(&head),
            members: draft.arena.alloc_slice_copy(&members),
        })
    }

    fn kind(&self) -> &'static str {
        if self.stores { "store" } else { "load" }
    }

    /// How such a placeholder is written.
    fn model(&self) -> String {
        if self.stores {
            format!("fn {}(i: u32, v: Vertex) {{}}", self.name)
        } else {
            format!("fn {}(i: u32) -> Vertex {{ return Vertex(); }}", self.name)
        }
    }

    fn fault(&self, draft: &Draft<'_, '_>, problem: &str) -> Error {
        let place = draft.analysis.place_of(self.name);
        let name = self.name;
        Error::new(
            Subject::Name(name.to_owned()),
            format!("{place}: `{name}` {problem}"),
        )
    }
}

/// The parts of an element that attributes feed. A builtin is no part of the data, and stays zero.
fn members<'a>(
    draft: &mut Draft<'a, '_>,
    function: usize,
    element: Handle<Type>,
) -> Vec<Input<'a>> {
    let analysis = draft.analysis;
    let types = &draft.analysis.module.types;
    let bare = Fed {
        token: function,
        name: "",
        path: "value",
        key: Key::Only,
        ty: &types[element].inner,
        used: true,
    };
    let TypeInner::Struct { members, .. } = bare.ty else {
        return Vec::from_iter(draft.input(&bare));
    };
    let struct_name = analysis
        .declarations
        .get(name(types[element].name.as_ref()));
    // naga's own structs, such as `RayDesc`, are not in the text.
    let items = struct_name.map_or(Vec::new(), |name| {
        declarations::items(&analysis.tokens, name)
    });

    let mut inputs = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let name = name(member.name.as_ref());
        let path = &format!("value.{name}");
        let whole = Fed {
            token: items.get(index).map_or(function, |item| item.name),
            name,
            path,
            key: Key::Name,
            ty: &types[member.ty].inner,
            used: true,
        };
        match (&member.binding, whole.ty) {
            (Some(Binding::BuiltIn(_)), _) => {}
            (&Some(Binding::Location { location, .. }), _) => {
                inputs.extend(draft.input(&Fed {
                    key: Key::Location(location),
                    ..whole
                }));
            }
            (
                None,
                &TypeInner::Matrix {
                    columns,
                    rows,
                    scalar,
                },
            ) => {
                for column in 0..u32::from(columns) {
                    inputs.extend(draft.input(&Fed {
                        path: &format!("{path}[{column}]"),
                        key: Key::Column(column),
                        ty: &TypeInner::Vector { size: rows, scalar },
                        ..whole
                    }));
                }
            }
            (None, _) => inputs.extend(draft.input(&whole)),
        }
    }
    inputs
}
