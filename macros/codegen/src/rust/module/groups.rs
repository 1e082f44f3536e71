//! The bind groups. They are written once, for whichever `wgpu` and `glue` they are put beside.

use naga::{ArraySize, Handle, Type, TypeInner};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use vertex_pull_runtime::reflect::{BufferKind, GroupEntry, Resource, Role};

use super::docs;
use super::per_wgpu::WgpuItem;
use super::structs::Structs;
use super::types::Position;
use crate::pipeline::Pipeline;
use crate::reflect::declared::Declared;
use crate::reflect::std140;
use crate::rust::literal::Quote as _;
use crate::rust::names::{Case, Scope};

/// The types of each group that has bindings of the shader's, unless another module owns the group.
pub(super) fn items<'a>(
    pipeline: &Pipeline<'_>,
    structs: &Structs<'_>,
    entries: &[GroupEntry<'a>],
) -> Vec<WgpuItem<'a>> {
    let groups = entries.chunk_by(|a, b| a.group() == b.group());
    let own = groups.filter(|entries| !pipeline.shared_groups.contains(&entries[0].group()));
    let items = own.filter_map(|entries| {
        let group = Group::new(structs, entries)?;
        Some(WgpuItem {
            names: group.names(),
            entries: group.fields.iter().map(|field| field.entry).collect(),
            tokens: group.write(),
        })
    });
    items.collect()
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
}

impl<'s, 'a> Group<'s, 'a> {
    /// `None` if the shader itself has nothing there.
    fn new(structs: &'s Structs<'s>, entries: &[GroupEntry<'a>]) -> Option<Self> {
        let own = || entries.iter().filter(|it| it.role() == Role::Declared);
        let idents = structs.field_scope().all(own().map(GroupEntry::name));
        let fields = own().zip(idents).map(|(&entry, ident)| {
            let mut declared = Declared::all(&structs.analysis.module);
            let ty = declared.find(|it| it.name == entry.name())?.variable.ty;
            Some(Field { ident, entry, ty })
        });
        Some(Self {
            structs,
            index: own().next()?.group(),
            fields: fields.collect::<Option<_>>()?,
            is_shared: own().count() < entries.len(),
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
                    [#(#entries),*]
                }

                /// Returns a `BindingsBuilder` that has these resources. The finished `Bindings` create and set this group.
                ///
                /// # Errors
                ///
                /// If a buffer is too small, or if OpenGL would read a uniform from the wrong offsets.
                pub fn bindings<'p>(&self, program: &'p glue::Program) -> ::core::result::Result<glue::BindingsBuilder<'p>, glue::Error> {
                    Self::GROUP.bindings(program, &self.entries())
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

    /// The declaration of a field, and the `BindGroupEntry` that it makes.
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
        let (ty, value) = match entry.count() {
            Some(_) => (quote!(&'a [#one]), quote!(self.#ident)),
            None => self.buffer(field).unwrap_or((one, quote!(self.#ident))),
        };
        let variant = format_ident!("{variant}{}", entry.count().map_or("", |_| "Array"));
        let resource = quote!(wgpu::BindingResource::#variant(#value));

        let analysis = self.structs.analysis;
        let name = entry.name();
        let spelling = analysis.spelling(field.ty);
        let ours = format!("`@binding({}) {name}: {spelling}`.", entry.binding());
        let docs = docs::of_declaration(analysis, name, &ours);
        let binding = entry.binding().quote();
        (
            quote!(#docs pub #ident: #ty),
            quote!(wgpu::BindGroupEntry { binding: #binding, resource: #resource }),
        )
    }

    /// The type of a buffer's field, and its `BufferBinding`. `None` for another resource.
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
        let mut binding = quote!(self.#ident.binding());
        if kind == BufferKind::Uniform {
            return Some((quote!(&'a glue::Uniform<#contents>), binding));
        }
        if dynamic_offset && !inner.is_dynamically_sized(&types.module.types) {
            let size = min_size.quote();
            binding = quote!(glue::__private::window(#binding, #size));
        }
        Some((quote!(&'a glue::Storage<#contents>), binding))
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
                Self::GROUP.create(device, &self.entries()).map(#name)
            }
        };
        let made = quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::fmt::Debug)]
            pub struct #name(wgpu::BindGroup);

            impl #name {
                /// Sets the bind group on a render pass, a render bundle or a compute pass. Any dynamic offsets are in bytes.
                pub fn set<'a, __Kind>(
                    &'a self,
                    pass: &mut (impl glue::Encoder<'a, __Kind> + ?::core::marker::Sized),
                    #(#offsets: u32),*
                ) {
                    glue::__private::set_group(pass, #index, &self.0, &[#(#offsets),*]);
                }

                /// The underlying `wgpu::BindGroup`.
                #[must_use]
                pub const fn raw(&self) -> &wgpu::BindGroup {
                    &self.0
                }
            }
        };
        (create, made)
    }
}
