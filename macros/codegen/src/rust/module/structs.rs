//! Which of the shader's structs the module has, and where their members lie.

use std::collections::{BTreeMap, BTreeSet};

use naga::{
    AddressSpace, ArraySize, Binding, Handle, Module, ScalarKind, StructMember, Type, TypeInner,
};
use proc_macro2::{Ident, TokenStream};
use vertex_pull_runtime::{Attribute, Fetch, Format, StepMode};

use super::docs;
use super::items::Item;
use super::record::{Record, RecordField, Tail};
use super::types::Types;
use crate::analysis::{Analysis, name};
use crate::error::{Error, Faults, Subject, gather, suggestion};
use crate::pipeline::Pipeline;
use crate::reflect::host_types::host_shared;
use crate::reflect::std140;
use crate::rust::layout_spec::LayoutSpec;
use crate::rust::names::{Case, Scope};
use crate::rust::target::RustVariants;
use crate::text::declarations;

/// Our own struct, and one that bytemuck's derive declares where it names the shader's.
const RESERVED: &[&str] = &["Overrides", "TypeWithoutPadding"];

pub(super) struct Structs<'a> {
    analysis: &'a Analysis<'a>,
    /// Whether fixed-function fetch may read the vertex inputs.
    is_native: bool,
    types: Types<'a>,
    /// Those that a buffer or the immediates hold.
    shared: BTreeSet<Handle<Type>>,
    /// The vertex inputs that were asked for.
    inputs: BTreeMap<Handle<Type>, StepMode>,
}

impl<'a> Structs<'a> {
    /// The structs of `pipelines`, which are not empty and have one analysis.
    pub(super) fn new(
        krate: &'a TokenStream,
        pipelines: &[&'a RustVariants<'_, 'a>],
    ) -> Result<Self, Error> {
        let analysis = pipelines[0].all[0].pipeline.analysis;
        let module = &analysis.module;
        let shared = host_shared(module);
        let mut inputs = BTreeMap::new();
        gather(
            pipelines
                .iter()
                .map(|it| add_inputs(it.all[0].pipeline, &it.layouts, &mut inputs)),
        )?;
        let is_native = pipelines
            .iter()
            .any(|it| it.all[0].pipeline.settings.may_fetch(Fetch::Native));
        let all: BTreeSet<_> = shared.iter().chain(inputs.keys()).copied().collect();
        let names = all.iter().map(|&ty| name(module.types[ty].name.as_ref()));
        let idents = Scope::new(Case::Type, RESERVED).all(names);
        let names = all.into_iter().zip(idents).collect();
        Ok(Self {
            analysis,
            is_native,
            types: Types {
                krate,
                module,
                names,
            },
            shared,
            inputs,
        })
    }

    /// The Rust name of the input struct `input`, which one of the slots asked for.
    pub(super) fn written(&self, input: &str) -> Option<&Ident> {
        let is_it = |ty| name(self.types.module.types[ty].name.as_ref()) == input;
        let mut names = self.types.names.iter();
        names.find_map(|(&ty, ident)| is_it(ty).then_some(ident))
    }

    pub(super) fn has_a_tail(&self) -> bool {
        let types = &self.types.module.types;
        self.shared
            .iter()
            .any(|&ty| types[ty].inner.is_dynamically_sized(types))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.types.names.is_empty()
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        self.types.names.iter().map(|(&ty, ident)| Item {
            name: ident.clone(),
            tokens: self.record(ty, ident).write(self.types.krate),
        })
    }

    /// A struct that is only a vertex input is packed. Any other has WGSL's offsets, so that one
    /// buffer of it serves as storage and as vertices.
    fn record(&self, ty: Handle<Type>, ident: &Ident) -> Record {
        let analysis = self.analysis;
        let types = &self.types;
        let is_shared = self.shared.contains(&ty);
        let own_name = name(types.module.types[ty].name.as_ref());
        let members = self.members(ty);
        let items = analysis
            .declarations
            .get(own_name)
            .map_or_else(Vec::new, |at| declarations::items(&analysis.tokens, at));
        let mut scope = Scope::new(Case::Field, &[]);
        let idents = scope.all(members.iter().map(|member| name(member.name.as_ref())));

        let mut fields = Vec::new();
        let mut tail = None;
        let mut attributes = Vec::new();
        let mut end = 0_u32;
        let mut alignment = 1;
        for (index, (member, ident)) in members.iter().zip(idents).enumerate() {
            let location = match member.binding {
                Some(Binding::Location { location, .. }) => Some(location),
                _ if is_shared => None,
                _ => continue,
            };
            let size = types.size(member.ty);
            let offset = if is_shared {
                member.offset
            } else {
                end.next_multiple_of(size.next_power_of_two().min(4))
            };
            let spelling = analysis.spelling(member.ty);
            let member_name = name(member.name.as_ref());
            let ours = format!("`{member_name}: {spelling}`, at byte {offset}.");
            let tokens = items
                .get(index)
                .map_or(0..=0, |item| item.tokens.start..=item.name);
            let docs = docs::of_tokens(analysis, tokens, &ours);
            if let TypeInner::Array {
                base,
                size: ArraySize::Dynamic,
                stride,
            } = types.module.types[member.ty].inner
            {
                let element = types.element(base);
                let least = types.size(ty);
                tail = Some(Tail {
                    ident,
                    docs,
                    element,
                    offset,
                    stride,
                    least,
                });
                end = offset;
                continue;
            }
            end = offset + size;
            alignment = alignment.max(types.alignment(member.ty));
            if let Some((location, format)) = location.zip(self.format(member.ty)) {
                attributes.push(Attribute::new(location, format, offset));
                end = end.max(offset + format.size());
            }
            fields.push(RecordField {
                ident,
                docs,
                ty: types.of(member.ty),
                offset,
                size,
            });
        }
        let (size, ours) = match (is_shared, &tail) {
            (_, Some(Tail { ident, .. })) => (
                end.next_multiple_of(alignment),
                format!(
                    "What comes before `{ident}` in `struct {own_name}`. See [`Self::to_bytes`]."
                ),
            ),
            (true, None) => (
                types.size(ty),
                format!(
                    "`struct {own_name}`, with WGSL's padding.{}",
                    self.remark_on_gl(ty)
                ),
            ),
            (false, None) => (
                end.next_multiple_of(4),
                format!("The vertex input `{own_name}`."),
            ),
        };
        Record {
            ident: ident.clone(),
            docs: docs::of_declaration(analysis, own_name, &ours),
            scope,
            fields,
            tail,
            size,
            input: self.inputs.get(&ty).map(|&step| (step, attributes)),
        }
    }

    fn remark_on_gl(&self, ty: Handle<Type>) -> &'static str {
        let module = self.types.module;
        let mut variables = module.global_variables.iter();
        let is_uniform = variables.any(|(_, it)| it.ty == ty && it.space == AddressSpace::Uniform);
        if is_uniform && !std140::agrees(module, ty) {
            "\n\nOpenGL and WebGL2 read this uniform from other offsets, because it has a matrix with two\n\
             rows, or a gap that only `@size` or `@align` makes."
        } else {
            ""
        }
    }

    fn members(&self, ty: Handle<Type>) -> &'a [StructMember] {
        members(self.types.module, ty)
    }

    /// The format that holds a value of this type exactly.
    fn format(&self, ty: Handle<Type>) -> Option<Format> {
        let (size, scalar) = self.types.module.types[ty].inner.vector_size_and_scalar()?;
        let kind = match scalar.kind {
            ScalarKind::Sint => "sint",
            ScalarKind::Uint => "uint",
            _ => "float",
        };
        let count = match size.map(u32::from) {
            None => String::new(),
            // Fixed-function fetch has no format of three 16-bit components.
            Some(3) if scalar.width == 2 && self.is_native => "x4".to_owned(),
            Some(count) => format!("x{count}"),
        };
        format!("{kind}{}{count}", scalar.width * 8).parse().ok()
    }
}

fn members(module: &Module, ty: Handle<Type>) -> &[StructMember] {
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => members,
        _ => &[],
    }
}

/// Adds the input structs that `slots` ask for.
fn add_inputs(
    pipeline: &Pipeline<'_>,
    slots: &[LayoutSpec],
    inputs: &mut BTreeMap<Handle<Type>, StepMode>,
) -> Result<(), Error> {
    let module = &pipeline.analysis.module;
    let has_a_location =
        |member: &StructMember| matches!(member.binding, Some(Binding::Location { .. }));
    let candidates: BTreeMap<_, _> = pipeline
        .entry_points
        .vertex
        .iter()
        .flat_map(|&index| &module.entry_points[index].function.arguments)
        .filter(|parameter| members(module, parameter.ty).iter().any(has_a_location))
        .map(|parameter| (name(module.types[parameter.ty].name.as_ref()), parameter.ty))
        .collect();
    let mut given = BTreeSet::new();
    let mut faults = Faults::default();
    for (number, slot) in slots.iter().enumerate() {
        let LayoutSpec::Written(input, step) = slot else {
            continue;
        };
        let problem = match candidates.get(input.as_str()) {
            // An accessor takes no notice of the step mode, so it can share a vertex buffer's struct.
            Some(ty) if number >= pipeline.vertex_buffers && inputs.contains_key(ty) => continue,
            Some(&ty) if !given.insert(ty) => {
                format!("`struct {input}` is given twice. Remove one.")
            }
            Some(&ty) if *inputs.entry(ty).or_insert(*step) == *step => continue,
            Some(_) => format!(
                "`struct {input}` steps differently in two pipelines. Give it one step mode."
            ),
            None => format!(
                "the vertex entry point takes no struct with locations called `{input}`. {}",
                suggestion(input, &candidates.keys().copied().collect::<Vec<_>>())
            ),
        };
        let message = format!("{}: {problem}", pipeline.analysis.source.label());
        faults.add(Subject::Option("buffers"), message);
    }
    faults.finish()
}
