//! The bind groups. They are written once, for whichever `wgpu` and `glue` they are put beside.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use vertex_pull_runtime::reflect::{GroupEntry, Resource, Role};

use super::docs;
use super::structs::Structs;
use crate::analysis::Analysis;
use crate::reflect::declared::Declared;
use crate::rust::literal::Quote as _;
use crate::rust::names::{Case, Scope};

pub(super) struct Group<'a> {
    analysis: &'a Analysis<'a>,
    pub(super) index: u32,
    /// The shader's own entries, each with its field.
    pub(super) fields: Vec<(&'a GroupEntry<'a>, Ident)>,
    /// Whether pulled buffers or the parameters are in it too.
    pub(super) is_shared: bool,
}

impl<'a> Group<'a> {
    /// `None` if the shader itself has nothing there.
    pub(super) fn new(structs: &'a Structs<'_>, entries: &'a [GroupEntry<'a>]) -> Option<Self> {
        let own = || {
            entries
                .iter()
                .filter(|entry| entry.role() == Role::Declared)
        };
        let idents = structs.field_scope().all(own().map(GroupEntry::name));
        Some(Self {
            analysis: structs.analysis,
            index: own().next()?.group(),
            is_shared: idents.len() < entries.len(),
            fields: own().zip(idents).collect(),
        })
    }

    pub(super) fn names(&self) -> Vec<Ident> {
        let made = (!self.is_shared).then(|| format_ident!("BindGroup{}", self.index));
        [format_ident!("Group{}", self.index)]
            .into_iter()
            .chain(made)
            .collect()
    }

    pub(super) fn write(&self) -> TokenStream {
        let name = format_ident!("Group{}", self.index);
        let index = self.index.quote();
        let count = self.fields.len().quote();
        let (fields, entries): (Vec<_>, Vec<_>) = self
            .fields
            .iter()
            .map(|(entry, ident)| self.field(entry, ident))
            .unzip();
        let (remark, (create, made)) = if self.is_shared {
            let remark = " The group also holds pulled buffers or parameters, so there is no `create`: use [`Self::bindings`].";
            (remark, Default::default())
        } else {
            ("", self.bind_group())
        };
        let docs = format!(" The resources of `@group({})`.{remark}", self.index);
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::fmt::Debug)]
            pub struct #name<'a> { #(#fields),* }

            impl<'a> #name<'a> {
                /// The number of the group.
                pub const INDEX: u32 = #index;

                /// The layout entry of each field. Pass them to `ProgramBuilder::group` to use this group with another shader.
                #[must_use]
                pub fn layout_entries() -> __Vec<wgpu::BindGroupLayoutEntry> {
                    glue::__private::declared_entries(&super::SHADER, Self::INDEX)
                }

                /// The bind group entry of each field.
                #[must_use]
                pub fn entries(&self) -> [wgpu::BindGroupEntry<'a>; #count] {
                    [#(#entries),*]
                }

                /// Returns a `BindingsBuilder` that has these resources. The finished `Bindings` create and set this group.
                pub fn bindings<'p>(&self, program: &'p glue::Program) -> glue::BindingsBuilder<'p> {
                    program.bindings().group(Self::INDEX, &self.entries())
                }

                #create
            }

            #made
        }
    }

    /// The declaration of a field, and the `BindGroupEntry` that it makes.
    pub(super) fn field(
        &self,
        entry: &GroupEntry<'_>,
        ident: &Ident,
    ) -> (TokenStream, TokenStream) {
        let module = &self.analysis.module;
        let name = entry.name();
        let binding = entry.binding().quote();
        let ty = Declared::all(module).find_map(|it| (it.name == name).then_some(it.variable.ty));
        let is_sized =
            ty.is_some_and(|ty| !module.types[ty].inner.is_dynamically_sized(&module.types));
        let spelling = ty.map(|ty| self.analysis.spelling(ty)).unwrap_or_default();

        let (one, variant) = match entry.resource() {
            Resource::Buffer { .. } => (quote!(wgpu::BufferBinding<'a>), "Buffer"),
            Resource::Sampler(_) => (quote!(&'a wgpu::Sampler), "Sampler"),
            Resource::ExternalTexture => (quote!(&'a wgpu::ExternalTexture), "ExternalTexture"),
            Resource::AccelerationStructure { .. } => {
                (quote!(&'a wgpu::Tlas), "AccelerationStructure")
            }
            _ => (quote!(&'a wgpu::TextureView), "TextureView"),
        };
        let (ty, variant) = match entry.count() {
            Some(_) => (quote!(&'a [#one]), format_ident!("{variant}Array")),
            None => (one, format_ident!("{variant}")),
        };
        let (value, remark) = match entry.resource() {
            Resource::Buffer {
                dynamic_offset: true,
                min_size,
                ..
            } if is_sized => {
                let size = min_size.quote();
                let remark =
                    " The binding has a dynamic offset. Without a `size`, one value is bound.";
                (quote!(glue::__private::window(&self.#ident, #size)), remark)
            }
            Resource::Buffer { dynamic_offset, .. } if entry.count().is_none() => {
                let remark = " The binding has a dynamic offset, so it needs a `size`.";
                let value = quote!(::core::clone::Clone::clone(&self.#ident));
                (value, if dynamic_offset { remark } else { "" })
            }
            _ => (quote!(self.#ident), ""),
        };
        let ours = format!(
            "`@binding({}) {name}: {spelling}`.{remark}",
            entry.binding()
        );
        let docs = docs::of_declaration(self.analysis, name, &ours);
        let resource = quote!(wgpu::BindingResource::#variant(#value));
        (
            quote!(#docs pub #ident: #ty),
            quote!(wgpu::BindGroupEntry { binding: #binding, resource: #resource }),
        )
    }

    /// The method that makes the bind group, and the type that it returns.
    fn bind_group(&self) -> (TokenStream, TokenStream) {
        let name = format_ident!("BindGroup{}", self.index);
        let index = self.index.quote();
        let dynamic: Vec<_> = self
            .fields
            .iter()
            .filter(|(entry, _)| {
                matches!(
                    entry.resource(),
                    Resource::Buffer {
                        dynamic_offset: true,
                        ..
                    }
                )
            })
            .map(|(entry, _)| format!("{}_offset", entry.name()))
            .collect();
        let offsets = Scope::new(Case::Field, &[]).all(dynamic.iter().map(String::as_str));
        let docs = format!(" A bind group for `@group({})`.", self.index);
        let create = quote! {
            /// Creates the bind group, for any pipeline whose layout has [`Self::layout_entries`] for this group.
            #[must_use]
            pub fn create(&self, device: &wgpu::Device) -> #name {
                #name(glue::__private::create_group(device, &super::SHADER, Self::INDEX, &self.entries()))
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
