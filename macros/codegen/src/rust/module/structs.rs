//! Which structs the module has, and where their members lie.

use std::collections::{BTreeMap, BTreeSet};

use naga::{AddressSpace, ArraySize, Binding, Handle, ScalarKind, StructMember, Type, TypeInner};
use proc_macro2::{Ident, TokenStream};
use vertex_pull_runtime::{Attribute, Fetch, Format};

use super::caller_types::CallerTypes;
use super::docs;
use super::inputs::{self, InputStruct};
use super::items::Item;
use super::record::{Record, RecordField, Tail};
use super::types::{Position, StructType, Types};
use crate::analysis::{Analysis, name};
use crate::error::{Error, gather};
use crate::reflect::host_types::host_shared;
use crate::reflect::std140;
use crate::rust::names::{Case, Scope};
use crate::rust::target::{RustResolved, Target};
use crate::rust::type_options::TypeOptions;
use crate::text::declarations;

/// Names that a shader's struct cannot have, because the module generates them.
const RESERVED: &[&str] = &["Overrides"];

pub(super) struct Structs<'a> {
    pub(super) analysis: &'a Analysis<'a>,
    pub(super) types: Types<'a>,
    pub(super) options: &'a TypeOptions,
    /// Whether fixed-function fetch may read the vertex inputs.
    is_native: bool,
    /// The structs that a buffer or the immediates hold.
    pub(super) shared: BTreeSet<Handle<Type>>,
    /// The vertex inputs that were asked for, by their name in the call.
    inputs: BTreeMap<String, InputStruct>,
    generated: Vec<Generated>,
}

struct Generated {
    /// As the shader or the call spells it.
    name: String,
    /// `None` for loose inputs.
    ty: Option<Handle<Type>>,
    ident: Ident,
}

impl<'a> Structs<'a> {
    /// The structs of `pipelines`, which are not empty and have one analysis.
    pub(super) fn new(
        target: &Target<'a>,
        callers: &'a CallerTypes<'a>,
        pipelines: &[&'a RustResolved<'_, 'a>],
    ) -> Result<Self, Error> {
        let (krate, options) = (target.krate, target.types);
        let analysis = pipelines[0].pipeline.analysis;
        let module = &analysis.module;
        let shared = host_shared(module);
        let mut inputs = BTreeMap::new();
        gather(
            pipelines
                .iter()
                .map(|it| inputs::add(it.pipeline, &it.layouts, &mut inputs)),
        )?;

        let mut structs = BTreeMap::new();
        let mut wanted = Vec::new();
        let all = shared
            .iter()
            .copied()
            .chain(inputs.values().filter_map(|it| it.ty));
        for ty in all.collect::<BTreeSet<_>>() {
            let name = name(module.types[ty].name.as_ref());
            match options.structs.iter().find(|own| own.name == name) {
                Some(own) => _ = structs.insert(ty, StructType::Callers(own.ty.clone())),
                None => wanted.push((name, Some(ty))),
            }
        }
        wanted.extend(
            inputs
                .iter()
                .filter(|(_, it)| it.ty.is_none())
                .map(|(name, _)| (name.as_str(), None)),
        );
        let mut scope = Scope::new(Case::Type, RESERVED).demangling(options.demangle);
        let idents = scope.all(wanted.iter().map(|&(name, _)| name));
        let generated = wanted.into_iter().zip(idents).map(|((name, ty), ident)| {
            structs.extend(ty.map(|ty| (ty, StructType::Generated(ident.clone()))));
            Generated {
                name: name.to_owned(),
                ty,
                ident,
            }
        });
        let generated = generated.collect();
        Ok(Self {
            analysis,
            types: Types {
                krate,
                module,
                glam: options.glam.as_ref(),
                callers,
                structs,
                prefix: TokenStream::new(),
            },
            options,
            is_native: pipelines
                .iter()
                .any(|it| it.pipeline.request.may_fetch(Fetch::Native)),
            shared,
            generated,
            inputs,
        })
    }

    /// The Rust name of the struct that a slot asked for as `struct input`.
    pub(super) fn written(&self, input: &str) -> Option<&Ident> {
        self.generated
            .iter()
            .find_map(|it| (it.name == input).then_some(&it.ident))
    }

    pub(super) fn is_an_input(&self, name: &str) -> bool {
        self.inputs.contains_key(name)
    }

    pub(super) fn has_a_tail(&self) -> bool {
        let types = &self.types.module.types;
        self.shared
            .iter()
            .any(|&ty| types[ty].inner.is_dynamically_sized(types))
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        self.generated.iter().map(|generated| Item {
            name: generated.ident.clone(),
            tokens: self
                .record(generated)
                .write(&self.types, &self.options.derives),
        })
    }

    pub(super) fn field_scope(&self) -> Scope {
        Scope::new(Case::Field, &[]).demangling(self.options.demangle)
    }

    /// The names that the members of a struct have as fields.
    pub(super) fn field_names(&self, members: &[StructMember]) -> Vec<Ident> {
        let names = members.iter().map(|member| name(member.name.as_ref()));
        self.field_scope().all(names)
    }

    /// A struct that is only a vertex input is packed. Any other has WGSL's offsets, so that one
    /// buffer of it serves as storage and as vertices.
    fn record(&self, generated: &Generated) -> Record {
        let Self {
            analysis, types, ..
        } = self;
        let own_name = &generated.name;
        let input = self.inputs.get(own_name);
        let shared = generated.ty.filter(|ty| self.shared.contains(ty));
        let members = match (shared.map(|ty| &types.module.types[ty].inner), input) {
            (Some(TypeInner::Struct { members, .. }), _)
            | (_, Some(InputStruct { members, .. })) => members.as_slice(),
            _ => &[],
        };
        let declaration = generated
            .ty
            .and_then(|_| analysis.declarations.get(own_name));
        let items =
            declaration.map_or_else(Vec::new, |at| declarations::items(&analysis.tokens, at));
        let idents = self.field_names(members);

        let mut fields = Vec::new();
        let mut tail = None;
        let mut attributes = Vec::new();
        let mut end = 0_u32;
        let mut alignment = 1;
        for (index, (member, ident)) in members.iter().zip(idents).enumerate() {
            let location = match member.binding {
                Some(Binding::Location { location, .. }) => Some(location),
                _ if shared.is_some() => None,
                _ => continue,
            };
            let size = types.size(member.ty);
            let own_alignment = types.alignment_in_a_vertex(member.ty);
            let offset = match shared {
                Some(_) => member.offset,
                None => end.next_multiple_of(size.next_power_of_two().min(4).max(own_alignment)),
            };
            let spelling = analysis.spelling(member.ty);
            let ours = format!(
                "`{}: {spelling}`, at byte {offset}.",
                name(member.name.as_ref())
            );
            let tokens = items
                .get(index)
                .map_or(0..0, |item| item.tokens.start..item.name + 1);
            let docs = docs::of_tokens(analysis, tokens, &ours);
            if let TypeInner::Array {
                base,
                size: ArraySize::Dynamic,
                ..
            } = types.module.types[member.ty].inner
            {
                let element = types.in_a_buffer(base, Position::Element);
                let least = shared.map_or(0, |ty| types.size(ty));
                tail = Some(Tail {
                    ident,
                    docs,
                    element,
                    least,
                });
                end = offset;
                continue;
            }
            end = offset + size;
            alignment = alignment.max(own_alignment);
            if let Some((location, format)) = location.zip(self.format(member.ty)) {
                attributes.push(Attribute::new(location, format, offset));
                end = end.max(offset + format.size());
            }
            fields.push(RecordField {
                ident,
                docs,
                ty: member.ty,
                offset,
            });
        }
        let size = match (shared, &tail) {
            (_, Some(_)) => end,
            (Some(ty), None) => types.size(ty),
            (None, None) => end.next_multiple_of(alignment.max(4)),
        };
        let ours = self.summary(own_name, shared, tail.as_ref());
        Record {
            ident: generated.ident.clone(),
            docs: docs::of_declaration(analysis, generated.ty.map_or("", |_| own_name), &ours),
            fields,
            tail,
            size,
            input: input.map(|input| (input.step, attributes)),
        }
    }

    /// What the documentation of a struct says after the shader's own comments.
    fn summary(&self, name: &str, shared: Option<Handle<Type>>, tail: Option<&Tail>) -> String {
        match (shared, tail) {
            (_, Some(Tail { ident, .. })) => {
                format!("The members before `{ident}` in `struct {name}`. See [`Self::to_bytes`].")
            }
            (Some(ty), None) => format!(
                "`struct {name}`. `Padded` of it has WGSL's offsets.{}",
                self.remark_on_gl(ty)
            ),
            (None, None) => format!("The vertex input `{name}`."),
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
