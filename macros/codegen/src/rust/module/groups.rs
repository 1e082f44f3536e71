//! The bind groups. They are written once, for whichever `wgpu` and `glue` they are put beside.

use naga::{ArraySize, Handle, Type, TypeInner};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use vertex_pull_runtime::reflect::{BufferKind, GroupEntry, Meaning, Parameter, Resource, Role};

use super::docs;
use super::per_wgpu::WgpuItem;
use super::structs::Structs;
use super::types::Position;
use crate::reflect::declared::Declared;
use crate::reflect::std140;
use crate::rust::literal::Quote as _;
use crate::rust::names::{Case, Scope};
use crate::rust::target::RustResolved;

/// The types of each group that has bindings of the shader's, unless another module owns the group.
pub(super) fn items<'a>(
    resolved: &RustResolved<'a, '_>,
    structs: &Structs<'_>,
) -> Vec<WgpuItem<'a>> {
    let template = &resolved.templates[0];
    let groups = template.entries.chunk_by(|a, b| a.group() == b.group());
    let own = groups.filter(|it| !resolved.pipeline.shared_groups.contains(&it[0].group()));
    let items = own.filter_map(|entries| {
        let is_shared = is_made_by_bindings(resolved, entries[0].group());
        let group = Group::new(structs, entries, template.parameters, is_shared)?;
        Some(WgpuItem {
            names: group.names(),
            entries: group.fields.iter().map(|field| field.entry).collect(),
            tokens: group.write(),
            is_own: false,
        })
    });
    items.collect()
}

/// Whether any fetch puts pulled buffers or parameters in a group. Only bindings can make that group.
pub(super) fn is_made_by_bindings(resolved: &RustResolved<'_, '_>, group: u32) -> bool {
    let mut entries = resolved.templates.iter().flat_map(|it| it.entries);
    entries.any(|it| it.group() == group && it.role() != Role::Declared)
}

struct Group<'s, 'a> {
    structs: &'s Structs<'s>,
    index: u32,
    /// The shader's own entries.
    fields: Vec<Field<'a>>,
    /// Whether pulled buffers or the parameters are in it too.
    is_shared: bool,
}

struct Field<'a> {
    ident: Ident,
    entry: GroupEntry<'a>,
    ty: Handle<Type>,
    /// Whether the parameters hold the levels or the samples of this texture.
    is_queried: bool,
}

impl<'s, 'a> Group<'s, 'a> {
    /// `None` if the shader itself has nothing there.
    fn new(
        structs: &'s Structs<'s>,
        entries: &[GroupEntry<'a>],
        parameters: &[Parameter<'_>],
        is_shared: bool,
    ) -> Option<Self> {
        let own = || entries.iter().filter(|it| it.role() == Role::Declared);
        let idents = structs.field_scope().all(own().map(GroupEntry::name));
        let fields = own().zip(idents).map(|(&entry, ident)| {
            let mut declared = Declared::all(&structs.analysis.module);
            let ty = declared.find(|it| it.name == entry.name())?.variable.ty;
            let is_queried = parameters.iter().any(|it| match it.meaning() {
                Meaning::Levels { group, binding } | Meaning::Samples { group, binding } => {
                    (group, binding) == (entry.group(), entry.binding())
                }
                _ => false,
            });
            Some(Field {
                ident,
                entry,
                ty,
                is_queried,
            })
        });
        Some(Self {
            structs,
            index: own().next()?.group(),
            fields: fields.collect::<Option<_>>()?,
            is_shared,
        })
    }

    fn names(&self) -> Vec<Ident> {
        let made = (!self.is_shared).then(|| format_ident!("BindGroup{}", self.index));
        [format_ident!("Group{}", self.index)]
            .into_iter()
            .chain(made)
            .collect()
    }

    fn write(&self) -> TokenStream {
        let name = format_ident!("Group{}", self.index);
        let index = self.index.quote();
        let count = self.fields.len().quote();
        let (fields, entries): (Vec<_>, Vec<_>) =
            self.fields.iter().map(|it| self.field(it)).unzip();
        let misread = self.fields.iter().find(|it| self.is_misread_on_gl(it));
        let misread = misread.map(|it| it.entry.name());
        let misread = misread.map_or(quote!(None), |name| quote!(Some(#name)));
        let (remark, (create, made)) = if self.is_shared {
            let remark = " The group also holds pulled buffers or parameters, so there is no `create`: use [`Self::bindings`].";
            (remark, Default::default())
        } else {
            ("", self.bind_group())
        };
        let docs = format!(" The resources of `@group({})`.{remark}", self.index);
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            pub struct #name<'a> { #(#fields),* }

            impl<'a> #name<'a> {
                /// The number of the group.
                pub const INDEX: u32 = #index;

                const GROUP: glue::__private::ModuleGroup = glue::__private::ModuleGroup {
                    shader: &super::SHADER,
                    index: #index,
                    misread_on_gl: ::core::option::Option::#misread,
                };

                /// The layout entry of each field. Pass them to `ProgramBuilder::group` to use this group with another shader.
                #[must_use]
                pub fn layout_entries() -> __Vec<wgpu::BindGroupLayoutEntry> {
                    Self::GROUP.layout_entries()
                }

                /// The bind group entry of each field.
                #[must_use]
                pub fn entries(&self) -> [wgpu::BindGroupEntry<'a>; #count] {
                    Self::GROUP.entries(self.given())
                }

                fn given(&self) -> [glue::__private::Given<'a>; #count] {
                    [#(#entries),*]
                }

                /// Returns a `BindingsBuilder` that has these resources. The finished `Bindings` create and set this group.
                ///
                /// # Errors
                ///
                /// If a buffer is too small, or if OpenGL would read a uniform from the wrong offsets.
                pub fn bindings<'p>(&self, program: &'p glue::Program) -> ::core::result::Result<glue::BindingsBuilder<'p>, glue::Error> {
                    Self::GROUP.bindings(program, &self.given())
                }

                #create
            }

            #made
        }
    }

    fn is_misread_on_gl(&self, field: &Field<'_>) -> bool {
        let resource = field.entry.resource();
        matches!(resource, Resource::Buffer { kind, .. } if kind == BufferKind::Uniform)
            && field.entry.count().is_none()
            && !std140::agrees(&self.structs.analysis.module, field.ty)
    }

    /// The declaration of a field, and the `Given` that it makes.
    fn field(&self, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let Field { ident, entry, .. } = field;
        let (one, variant) = match entry.resource() {
            Resource::Buffer { .. } => (quote!(wgpu::BufferBinding<'a>), "Buffer"),
            Resource::Sampler(_) => (quote!(&'a wgpu::Sampler), "Sampler"),
            Resource::ExternalTexture => (quote!(&'a wgpu::ExternalTexture), "ExternalTexture"),
            Resource::AccelerationStructure { .. } => {
                (quote!(&'a wgpu::Tlas), "AccelerationStructure")
            }
            _ => (quote!(&'a wgpu::TextureView), "TextureView"),
        };
        let variant = format_ident!("{variant}{}", entry.count().map_or("", |_| "Array"));
        let plain = quote!(new(wgpu::BindingResource::#variant(self.#ident)));
        let (ty, given) = match entry.count() {
            Some(_) => (quote!(&'a [#one]), plain),
            None if field.is_queried => {
                (quote!(&'a glue::CountedView), quote!(counted(self.#ident)))
            }
            None => self.buffer(field).unwrap_or((one, plain)),
        };

        let analysis = self.structs.analysis;
        let name = entry.name();
        let spelling = analysis.spelling(field.ty);
        let ours = format!("`@binding({}) {name}: {spelling}`.", entry.binding());
        let docs = docs::of_declaration(analysis, name, &ours);
        (
            quote!(#docs pub #ident: #ty),
            quote!(glue::__private::Given::#given),
        )
    }

    /// The type of a buffer's field, and the call that makes its `Given`. `None` for another resource.
    fn buffer(&self, field: &Field<'_>) -> Option<(TokenStream, TokenStream)> {
        let Resource::Buffer {
            kind,
            dynamic_offset,
            min_size,
        } = field.entry.resource()
        else {
            return None;
        };
        let types = self.structs.types.with_prefix(quote!(super::));
        let inner = &types.module.types[field.ty].inner;
        let contents = match *inner {
            TypeInner::Array {
                base,
                size: ArraySize::Dynamic,
                ..
            } => {
                let element = types.in_a_buffer(base, Position::Element);
                quote!([#element])
            }
            _ => types.in_a_buffer(field.ty, Position::Alone),
        };
        let ident = &field.ident;
        if kind == BufferKind::Uniform {
            return Some((
                quote!(&'a glue::Uniform<#contents>),
                quote!(uniform(self.#ident)),
            ));
        }
        let mut given = quote!(storage(self.#ident));
        if dynamic_offset && !inner.is_dynamically_sized(&types.module.types) {
            let size = min_size.quote();
            given.extend(quote!(.window(#size)));
        }
        Some((quote!(&'a glue::Storage<#contents>), given))
    }

    /// The method that makes the bind group, and the type that it returns.
    fn bind_group(&self) -> (TokenStream, TokenStream) {
        let name = format_ident!("BindGroup{}", self.index);
        let index = self.index.quote();
        let dynamic: Vec<_> = self
            .fields
            .iter()
            .map(|field| &field.entry)
            .filter(|entry| {
                matches!(
                    entry.resource(),
                    Resource::Buffer {
                        dynamic_offset: true,
                        ..
                    }
                )
            })
            .map(|entry| format!("{}_offset", entry.name()))
            .collect();
        let offsets = Scope::new(Case::Field, &[]).all(dynamic.iter().map(String::as_str));
        let docs = format!(" A bind group for `@group({})`.", self.index);
        let create = quote! {
            /// Creates the bind group, for any pipeline whose layout has [`Self::layout_entries`] for this group.
            ///
            /// # Errors
            ///
            /// If a resource does not fit its binding, or if OpenGL would read a uniform from the wrong offsets.
            pub fn create(&self, device: &wgpu::Device) -> ::core::result::Result<#name, glue::Error> {
                Self::GROUP.create(device, &self.given()).map(#name)
            }
        };
        let count = offsets.len().quote();
        let at = (!offsets.is_empty()).then(|| quote! {
            /// The group for `begin` or `set`, with a value picked from each buffer that has a dynamic offset: one number, or an array in the order of the bindings.
            pub fn at(&self, elements: impl glue::__private::Numbers<::core::primitive::usize, #count>) -> glue::GroupAt<'_, Self, #count> {
                glue::__private::group_at(self, elements.array())
            }
        });
        let made = quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::fmt::Debug)]
            pub struct #name(glue::__private::CreatedGroup);

            impl glue::__private::TypedGroup for #name {
                type Index = glue::__private::Number<#index>;
                type Offsets = glue::__private::Number<#count>;

                fn created(&self) -> &glue::__private::CreatedGroup {
                    &self.0
                }
            }

            impl #name {
                #at

                /// Sets the bind group without a recorder. Any dynamic offsets are in bytes, as from `Uniform::offset`.
                ///
                /// # Errors
                ///
                /// If an offset is not aligned, or the group holds the `storage()` of `Vertices` that have grown since.
                pub fn set<'a, __Kind>(
                    &'a self,
                    pass: &mut (impl glue::Encoder<'a, __Kind> + ?::core::marker::Sized),
                    #(#offsets: u32),*
                ) -> ::core::result::Result<(), glue::Error> {
                    self.0.set(pass, &[#(#offsets),*])
                }

                /// The underlying `wgpu::BindGroup`.
                #[must_use]
                pub const fn raw(&self) -> &wgpu::BindGroup {
                    self.0.raw()
                }
            }
        };
        (create, made)
    }
}
