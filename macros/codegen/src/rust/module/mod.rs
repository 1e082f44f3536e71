//! The typed module: the item form of the macro, and what build scripts write.
//!
//! Generated code uses absolute paths, and the shader's types are always in upper camel case. So no
//! name from the shader or from the caller can hide anything that generated code uses.

mod buffers;
mod caller_types;
mod constants;
mod docs;
mod groups;
pub(crate) mod head;
mod inputs;
mod items;
mod omitted;
mod overrides;
mod own_structs;
mod per_wgpu;
mod pipeline;
mod recipe;
mod record;
mod structs;
mod types;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::literal::Quote as _;
use super::names::identifier;
use super::target::{Output, RustResolved, Target};
use super::{layout_spec, shader};
use crate::error::{Error, Subject, gather};
use crate::help::Help as _;
use caller_types::CallerTypes;
use head::Head;
use items::Items;
use per_wgpu::PerWgpu;
use recipe::Recipe;
use structs::Structs;

/// A module with the shader and its typed bindings, and `impl`s beside it.
pub fn module(target: &Target<'_>, head: &Head) -> Result<Output, Error> {
    target.resolve(|pipelines| {
        omitted::check(pipelines[0].pipeline, &pipelines[0].templates[0])?;
        let callers = CallerTypes::new(target.krate);
        Module::new(target, head, &callers, pipelines)?.write()
    })
}

struct Module<'a> {
    target: &'a Target<'a>,
    head: &'a Head,
    callers: &'a CallerTypes<'a>,
    pipelines: &'a [RustResolved<'a, 'a>],
    /// The name of each pipeline's submodule. Without `pipelines` there is no submodule.
    submodules: Vec<Option<Ident>>,
    /// For each analysis.
    structs: Vec<Structs<'a>>,
    /// The structs, and `Overrides`.
    types: Items,
    constants: Items,
}

impl<'a> Module<'a> {
    fn new(
        target: &'a Target<'a>,
        head: &'a Head,
        callers: &'a CallerTypes<'a>,
        pipelines: &'a [RustResolved<'a, 'a>],
    ) -> Result<Self, Error> {
        let options = target.types;
        let analyses = pipelines[0].pipeline.analyses;
        let mut structs = Vec::new();
        let mut types = Vec::new();
        for (index, analysis) in analyses.iter().enumerate() {
            let own: Vec<_> = pipelines
                .iter()
                .filter(|it| analysis_of(it) == index)
                .collect();
            let found = Structs::new(target, callers, &own)?;
            let overrides = overrides::write(
                analysis,
                own[0].templates[0].outline.overrides,
                options.demangle,
            );
            types.push(overrides.into_iter().chain(found.items()).collect());
            structs.push(found);
        }
        own_structs::check_names(options, &structs)?;
        Ok(Self {
            target,
            head,
            callers,
            pipelines,
            submodules: submodules(pipelines)?,
            structs,
            types: Items::new(types),
            constants: Items::new(
                analyses
                    .iter()
                    .map(|it| constants::declared(it, options.demangle))
                    .collect(),
            ),
        })
    }

    fn write(&self) -> Result<TokenStream, Error> {
        let recipe = Recipe::new(self.target, self.pipelines)?;
        let per_wgpu = self.per_wgpu();
        let indices = 0..self.pipelines.len();
        let pipelines = indices
            .clone()
            .map(|index| self.pipeline(index, &per_wgpu, &recipe));
        let of_recipe = recipe.of_module();
        let reexports = self.submodules[0].is_some().then(|| per_wgpu.of_module());

        // Linking `alloc` asks for an allocator, which a module without a `Vec` has no use for.
        let has_overrides = self
            .pipelines
            .iter()
            .any(|it| !it.templates[0].outline.overrides.is_empty());
        let alloc = (has_overrides || self.structs.iter().any(Structs::has_a_tail)).then(|| {
            quote!(
                extern crate alloc;
                use alloc::vec::Vec as __Vec;
            )
        });
        let constants = constants::module(&self.constants.shared());
        let types = self.types.shared();
        let module = self.head.around(&quote! {
            #alloc
            #constants
            #types
            #(#pipelines)*
            #reexports
            #of_recipe

            pub(super) struct __Outer;
        });

        // The caller's own documentation stands in for the generated one.
        let is_documented = self.head.attributes_named("doc").next().is_some();
        let docs = (!is_documented).then(|| docs::of_module(self.pipelines[0].pipeline.analysis));
        let lints = head::lints();
        let mut beside = gather(indices.map(|index| self.outer(index)))?;
        for (resolved, submodule) in self.pipelines.iter().zip(&self.submodules) {
            let path = [&self.head.name].into_iter().chain(submodule);
            let marker = quote!(#(#path::)* __Pipeline);
            beside.extend(pipeline::owners(self.target.krate, resolved, &marker));
        }
        for structs in &self.structs {
            beside.extend(own_structs::checks(structs, &self.head.name));
        }
        beside.extend(self.callers.impls(&self.head.name));
        let attributes = self.head.attributes_beside();
        Ok(quote!(#docs #lints #module #(#attributes #beside)*))
    }

    fn per_wgpu(&self) -> PerWgpu<'_> {
        let items = self.pipelines.iter().map(|resolved| {
            let structs = &self.structs[analysis_of(resolved)];
            let mut items = groups::items(resolved, structs);
            items.extend(buffers::item(resolved, structs));
            items.push(pipeline::item(resolved, structs));
            items
        });
        PerWgpu {
            krate: self.target.krate,
            pipelines: self.submodules.iter().cloned().zip(items).collect(),
            analyses: self.pipelines.iter().map(analysis_of).collect(),
            structs: &self.types,
        }
    }

    /// The items of one pipeline, in its submodule if it has one.
    fn pipeline(&self, index: usize, per_wgpu: &PerWgpu<'_>, recipe: &Recipe<'_>) -> TokenStream {
        let krate = self.target.krate;
        let resolved = &self.pipelines[index];
        let number = index.quote();
        let outer = quote!(<__Outer as #krate::__private::Outer<#number>>);
        let mut layouts = quote!(#outer::LAYOUTS);
        // Waiting for the pipeline before, a link does not repeat a fault that both would find.
        if let Some(before) = index.checked_sub(1).map(|before| &self.submodules[before]) {
            layouts = quote!(#krate::__private::after(&super::#before::SHADER, #layouts));
        }
        let groups = shader::groups(resolved).map(|_| quote!(#outer::GROUPS));
        let shader = shader::link(self.target, &resolved.templates, &layouts, groups.as_ref());
        let entry_points = constants::entry_points(resolved.pipeline, &resolved.templates[0]);
        let per_wgpu = per_wgpu.of_pipeline(index);
        let reload = recipe.of_pipeline(index);
        let items = quote! {
            #entry_points
            #per_wgpu
            #reload

            #[doc(hidden)]
            #[derive(::core::fmt::Debug)]
            pub enum __Pipeline {}

            /// The transformed WGSL, with its entry points, bindings and vertex layouts.
            pub const SHADER: #krate::Shader<'static> = #shader;
        };
        let Some(name) = &self.submodules[index] else {
            return items;
        };
        let docs = format!(" The pipeline `{name}`.");
        let constants = constants::module(&self.constants.own(analysis_of(resolved)));
        // Pipelines with the same features have the same types, which stand in the first of them.
        let analysis = analysis_of(resolved);
        let types = match self.pipelines[..index]
            .iter()
            .position(|it| analysis_of(it) == analysis)
        {
            None => self.types.own(analysis),
            Some(home) => {
                let home = &self.submodules[home];
                self.types
                    .own_names(analysis)
                    .map(|name| quote!(pub use super::#home::#name;))
                    .collect()
            }
        };
        quote! {
            #[doc = #docs]
            pub mod #name {
                #[allow(clippy::wildcard_imports)]
                use super::*;

                #constants
                #types
                #items
            }
        }
    }

    /// The `impl` beside the module that carries the caller's names in, for one pipeline.
    fn outer(&self, index: usize) -> Result<TokenStream, Error> {
        let krate = self.target.krate;
        let module = &self.head.name;
        let resolved = &self.pipelines[index];
        let layouts = layout_spec::slice(krate, &resolved.layouts, |input| {
            let name = self.structs[analysis_of(resolved)].written(input);
            let is_own = name.is_some_and(|name| self.types.differs(name));
            let submodule = self.submodules[index].iter().filter(|_| is_own);
            Ok(quote!(#module:: #(#submodule::)* #name))
        })?;
        let groups = shader::groups(resolved)
            .map(|groups| quote!(const GROUPS: &'static [#krate::__private::SharedGroup<'static>] = #groups;));
        let number = index.quote();
        Ok(quote! {
            impl #krate::__private::Outer<#number> for #module::__Outer {
                const LAYOUTS: &'static [#krate::Layout<'static>] = #layouts;
                #groups
            }
        })
    }
}

/// The position of a pipeline's analysis among those of its call.
fn analysis_of(resolved: &RustResolved<'_, '_>) -> usize {
    let pipeline = resolved.pipeline;
    let mut analyses = pipeline.analyses.iter();
    analyses
        .position(|it| std::ptr::eq(it, pipeline.analysis))
        .unwrap_or(0)
}

fn submodules(pipelines: &[RustResolved<'_, '_>]) -> Result<Vec<Option<Ident>>, Error> {
    let names: Vec<_> = pipelines.iter().map(|it| it.pipeline.name).collect();
    gather(names.iter().enumerate().map(|(index, &name)| {
        let Some(name) = name else { return Ok(None) };
        let is_ours = ["alloc", "constants"].contains(&name)
            || name
                .strip_prefix("wgpu_")
                .is_some_and(|version| version.parse::<u32>().is_ok());
        let problem = match identifier(name) {
            _ if names[..index].contains(&Some(name)) => "is given twice",
            _ if is_ours => "is the name of another item of the module",
            None => "cannot be the name of a module",
            ident => return Ok(ident),
        };
        let message = format!("the pipeline `{name}` {problem}").help("rename the pipeline");
        Err(Error::new(Subject::Pipeline(name.to_owned()), message))
    }))
}
