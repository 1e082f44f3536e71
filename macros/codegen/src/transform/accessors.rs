//! Accessors: the body of a placeholder becomes a call to a generated load or store.
//!
//! ```wgsl
//! fn load_vertex(i: u32) -> Vertex { return vp_load0(i); }
//! fn store_vertex(i: u32, v: Vertex) { vp_store1(i, v); }
//! ```

use naga::{Binding, Handle, Scalar, Type, TypeInner};
use vertex_pull_runtime::__private::{
    Accessor, IndexSource, Input, Key, Loaded, MAX_LOCATIONS, SlotAccess, SlotUse,
};
use vertex_pull_runtime::reflect::Stages;

use super::defaults;
use super::draft::Draft;
use super::inputs::Fed;
use crate::analysis::calls::Caller;
use crate::analysis::name;
use crate::error::{Error, Subject, suggestion};
use crate::help::Help as _;
use crate::pipeline::Pipeline;
use crate::text::declarations::{self, Function};

/// The accessors, and what the pipeline needs of each slot.
pub(crate) struct Accessed<'a> {
    pub(crate) accessors: Vec<Accessor<'a>>,
    pub(crate) slots: Vec<SlotNeeds>,
}

/// How one slot is used, and by which stages.
pub(crate) struct SlotNeeds {
    pub(crate) used: SlotUse,
    pub(crate) visibility: Stages,
    /// The stages that read the indices of the slot's pool, if an accessor does.
    pub(crate) index_readers: Option<Stages>,
}

/// A function that an option names.
struct Placeholder<'n> {
    name: &'n str,
    slot: usize,
    stores: bool,
    loaded: Loaded,
    /// What tells its generated function from the others of its kind.
    suffix: String,
}

pub(crate) fn apply<'a>(draft: &mut Draft<'a, '_>) -> Accessed<'a> {
    let pipeline = draft.pipeline;
    let slots = pipeline
        .slots(draft.fetch)
        .into_iter()
        .map(|used| SlotNeeds {
            used,
            visibility: match (used.index, pipeline.entry_points.vertex) {
                (IndexSource::Draw, Some(_)) => Stages::VERTEX,
                _ => Stages::NONE,
            },
            index_readers: None,
        });
    let mut accessed = Accessed {
        accessors: Vec::new(),
        slots: slots.collect(),
    };
    let placeholders = placeholders(pipeline);
    if placeholders.is_empty() {
        return accessed;
    }
    let reach = pipeline.entry_points.reach(draft.analysis);
    let mut seen = Vec::new();
    for placeholder in placeholders {
        let name = placeholder.name;
        let found = placeholder
            .find(draft, &seen)
            .and_then(|(function, element)| {
                let stages = reach(Caller::Function(function)) | draft.request.added_stages(name);
                placeholder.check_slot(draft, &accessed.slots, stages)?;
                let needs = &mut accessed.slots[placeholder.slot];
                if placeholder.loaded == Loaded::Indices {
                    *needs.index_readers.get_or_insert(stages) |= stages;
                } else {
                    needs.visibility |= stages;
                }
                needs.used.has_accessor = true;
                placeholder.replace(draft, function, element)
            });
        accessed.accessors.extend(draft.faults.take(found));
        seen.push(name);
    }
    accessed
}

fn placeholders<'p>(pipeline: &Pipeline<'p>) -> Vec<Placeholder<'p>> {
    let mut placeholders = Vec::new();
    for (slot, shared) in (pipeline.vertex_buffers..).zip(&pipeline.accessors) {
        for (name, stores) in [(&shared.load, false), (&shared.store, true)] {
            placeholders.extend(name.as_deref().map(|name| Placeholder {
                name,
                slot,
                stores,
                loaded: Loaded::Element,
                suffix: slot.to_string(),
            }));
        }
    }
    for (number, &(name, load)) in pipeline.slot_loads.iter().enumerate() {
        let slot = load.slot as usize;
        placeholders.push(Placeholder {
            name,
            slot,
            stores: false,
            loaded: load.loaded,
            suffix: format!("{slot}_{number}"),
        });
    }
    placeholders
}

impl Placeholder<'_> {
    /// Checks that `stages` can use the buffer in this accessor's slot.
    fn check_slot(
        &self,
        draft: &Draft<'_, '_>,
        slots: &[SlotNeeds],
        stages: Stages,
    ) -> Result<(), Error> {
        let slot = self.slot;
        let source = self.loaded.keyword();
        let problem = match slots.get(slot).map(|needs| needs.used.access) {
            None if slots.is_empty() => {
                format!("loads from `{source}({slot})`, but this pipeline has no buffers")
                    .help("add the option `buffers`, or give the accessor a layout of its own")
            }
            None => format!(
                "loads from `{source}({slot})`, but the last slot is {}",
                slots.len() - 1
            )
            .help("count the slots from 0: first `buffers`, then the accessors that have a layout"),
            Some(SlotAccess::Native) => format!(
                "loads from `{source}({slot})`, but under `fetch = native` that is a vertex \
                 buffer, which no shader can index"
            )
            .help(
                "use `fetch = storage` or `fetch = texture`, or give the accessor a layout of \
                 its own and bind the buffer twice",
            ),
            Some(SlotAccess::WritableStorage) if stages.contains(Stages::VERTEX) => {
                "is called from the vertex stage, which cannot use a writable buffer".help(
                    "store from a compute or fragment stage, and give the vertex stage a `load` \
                     of its own",
                )
            }
            Some(_) => return Ok(()),
        };
        Err(self.fault(draft, &problem))
    }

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
                [] => format!("declare it as `{}`", self.model()),
                _ => suggestion(wanted, &names),
            };
            let label = draft.analysis.source.label();
            let message =
                format!("{label}: the shader has no function `{wanted}` to use as an accessor")
                    .help(remedy);
            return Err(Error::new(Subject::Name(wanted.to_owned()), message));
        };
        if seen.contains(&wanted) {
            let problem =
                "is named as an accessor twice".help("give each buffer a function of its own");
            return Err(self.fault(draft, &problem));
        }
        let function = &module.functions[handle];
        let is_index = |ty: Handle<Type>| module.types[ty].inner == TypeInner::Scalar(Scalar::U32);
        match (self.stores, &function.arguments[..], &function.result) {
            (false, [index], Some(result))
                if is_index(index.ty)
                    && (self.loaded == Loaded::Element || is_index(result.ty)) =>
            {
                Ok((handle, result.ty))
            }
            (true, [index, value], None) if is_index(index.ty) => Ok((handle, value.ty)),
            _ => {
                let kind = self.kind();
                let model = self.model();
                let problem = format!("does not have the signature of a {kind}")
                    .help(format!("declare it as `{model}`"));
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
        let mut members = members(draft, token, element);
        defaults::apply(draft, &mut members);
        if members.len() > MAX_LOCATIONS {
            let problem = format!("has more than {MAX_LOCATIONS} members")
                .help("split the struct between several accessors");
            return Err(self.fault(draft, &problem));
        }

        let generated = format!("{prefix}{}{}", self.kind(), self.suffix);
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
            loaded: self.loaded,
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
        } else if self.loaded != Loaded::Element {
            format!("fn {}(i: u32) -> u32 {{ return 0; }}", self.name)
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
