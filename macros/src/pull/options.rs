//! The options of `pull_shader!`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens as _;
use syn::ext::IdentExt as _;
use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Path, Token, Type, parenthesized, token};
use vertex_pull_codegen::__private::Help as _;
use vertex_pull_codegen::__private::{
    AccessedSpec, Accessors, Adjustment, Call, GroupSpec, LayoutSpec, OwnStruct, RustRequest,
    ShaderInput, Subject, TypeOptions, group_of_module,
};

use super::values::{
    assigned, buffers, default, each, fetch, fragment, glam, number, pair, stages, string,
};
use crate::suggest::unknown;

/// Each option, how it is written, and whether it may be given again.
const OPTIONS: &[(&str, &str, bool)] = &[
    ("buffers", "buffers = [Vertex, { LAYOUT }]", false),
    ("entry", "entry = \"vs\"", false),
    ("fragment", "fragment = \"fs\"` or `fragment = none", false),
    ("compute", "compute = \"cs\"", false),
    ("task", "task = \"ts\"", false),
    ("mesh", "mesh = \"ms\"", false),
    ("group", "group = 2", false),
    ("binding", "binding = 8", false),
    ("params", "params = (0, 9)", false),
    ("fetch", "fetch = storage", false),
    ("fallback", "fallback = native", false),
    ("exact_widths", "exact_widths", false),
    ("first_index", "first_index", false),
    ("base_offsets", "base_offsets", false),
    ("merge_instances", "merge_instances = 6", false),
    ("merge_placements", "merge_placements = 32", false),
    ("defaults", "defaults(color = [1, 1, 1, 1])", true),
    ("texture_builtins", "texture_builtins", false),
    ("all_bindings", "all_bindings", false),
    ("groups", "groups(0 = frame)", true),
    ("features", "features(SKINNED)", true),
    ("root", "root = \"shaders\"", false),
    (
        "pipelines",
        "pipelines(shadow(entry = \"vs_shadow\"), lit(entry = \"vs\"))",
        false,
    ),
    ("structs", "structs(Camera = crate::Camera)", true),
    ("types", "types = glam", false),
    ("derives", "derives(serde::Serialize)", true),
    ("demangle", "demangle", false),
    ("load", "load(load_vertex = Vertex)", true),
    ("store", "store(store_vertex = Vertex)", true),
    (
        "load_store",
        "load_store(load_vertex, store_vertex = Vertex)",
        true,
    ),
    ("dynamic_offset", "dynamic_offset(object)", true),
    ("filterable", "filterable(albedo)", true),
    ("unfilterable", "unfilterable(heights)", true),
    ("visibility", "visibility(camera = vertex | fragment)", true),
    ("array_length", "array_length(textures = 16)", true),
];

/// Where a list of options stands.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Expression,
    Module,
    /// Inside an entry of `pipelines`.
    Pipeline,
}

/// The options that shape a whole module.
const MODULE_OPTIONS: &[&str] = &["pipelines", "structs", "types", "derives", "demangle"];

/// Reads a list of options into a request, and keeps their spans for errors.
pub(super) struct OptionParser {
    krate: TokenStream,
    level: Level,
    request: RustRequest,
    pub(super) types: TypeOptions,
    /// The folder as it was written. It is looked for as the shader's files are.
    pub(super) root: Option<LitStr>,
    pipelines: Vec<RustRequest>,
    /// The options and the shader's names that the call mentions.
    spans: Vec<(Subject, Span)>,
    /// The same, inside `pipelines`.
    inner_spans: Vec<(Subject, Span)>,
}

impl OptionParser {
    /// Parses the rest of `input`: options, each after a comma.
    pub(super) fn parse(
        input: ParseStream<'_>,
        krate: &TokenStream,
        is_a_module: bool,
    ) -> syn::Result<Self> {
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        let level = if is_a_module {
            Level::Module
        } else {
            Level::Expression
        };
        Self::parse_list(input, krate, level)
    }

    /// The call with these options. `root` is where [`Self::root`] was found.
    pub(super) fn call(
        &self,
        inputs: Vec<ShaderInput>,
        root: Option<PathBuf>,
    ) -> Call<LayoutSpec, GroupSpec> {
        let mut outer = self.request.clone();
        outer.root = root;
        Call::new(inputs, outer, &self.pipelines)
    }

    /// The names of the pipelines that can be names of modules.
    pub(super) fn submodules(&self) -> BTreeSet<Ident> {
        let raw = |it: &RustRequest| syn::parse_str(&format!("r#{}", it.name.as_ref()?)).ok();
        self.pipelines.iter().filter_map(raw).collect()
    }

    fn parse_list(input: ParseStream<'_>, krate: &TokenStream, level: Level) -> syn::Result<Self> {
        let mut options = Self {
            krate: krate.clone(),
            level,
            request: RustRequest::default(),
            types: TypeOptions::default(),
            root: None,
            pipelines: Vec::new(),
            spans: Vec::new(),
            inner_spans: Vec::new(),
        };
        let mut errors: Option<syn::Error> = None;
        while !input.is_empty() {
            if let Err(error) = options.parse_one(input) {
                match &mut errors {
                    Some(errors) => errors.combine(error),
                    None => errors = Some(error),
                }
                while !input.is_empty() && !input.peek(Token![,]) {
                    input.parse::<TokenTree>()?;
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        errors.map_or(Ok(options), Err)
    }

    pub(super) fn span_of(&self, subject: &Subject) -> Option<Span> {
        let mut mentions = self.inner_spans.iter().chain(&self.spans);
        let mention = mentions.rfind(|(mentioned, _)| mentioned == subject);
        mention.map(|&(_, span)| span)
    }

    fn parse_one(&mut self, input: ParseStream<'_>) -> syn::Result<()> {
        let key = Ident::parse_any(input).map_err(|error| {
            let message = "expected an option, such as `buffers = [Vertex]`"
                .help("to join several files, put them in one list: `[\"a.wgsl\", \"b.wgsl\"]`");
            syn::Error::new(error.span(), message)
        })?;
        if key == "source" {
            let message = "`source` replaces the path, and must come first"
                .help("give either a path or `source = \"...\"`, before the options");
            return Err(syn::Error::new(key.span(), message));
        }
        let Some(&(name, usage, repeats)) = OPTIONS.iter().find(|(name, ..)| key == name) else {
            let names: Vec<_> = OPTIONS.iter().map(|&(name, ..)| name).collect();
            return Err(unknown("option", &key, &names));
        };
        let subject = Subject::Option(name);
        if !repeats && self.spans.iter().any(|(given, _)| *given == subject) {
            let message = format!("`{name}` is given twice").help("remove one");
            return Err(syn::Error::new(key.span(), message));
        }
        self.spans.push((subject, key.span()));
        let is_misplaced = match self.level {
            Level::Module => false,
            Level::Expression => MODULE_OPTIONS.contains(&name),
            Level::Pipeline => MODULE_OPTIONS.contains(&name) || name == "root",
        };
        if is_misplaced {
            let remedy = match self.level {
                Level::Pipeline => "move the option out of `pipelines`",
                _ => "generate a module, as in `pull_shader!(mod scene = ...)`",
            };
            let message = format!("`{name}` is an option of a whole module").help(remedy);
            return Err(syn::Error::new(key.span(), message));
        }
        if name == "pipelines" && input.peek(token::Paren) {
            // The errors of the options inside are complete already.
            return self.parse_pipelines(input);
        }

        let parsed = self.parse_value(name, input).and_then(|()| {
            if input.is_empty() || input.peek(Token![,]) {
                Ok(())
            } else {
                let is_a_flag = usage == name && input.peek(Token![=]);
                Err(input.error(if is_a_flag {
                    "a flag takes no value"
                } else {
                    "expected `,`"
                }))
            }
        });
        parsed.map_err(|error| {
            // At the end of the input, syn would point into the facade's macro.
            let problem = error.to_string();
            let is_at_the_end = problem.starts_with("unexpected end of input");
            let span = if is_at_the_end {
                key.span()
            } else {
                error.span()
            };
            syn::Error::new(
                span,
                problem.help(format!("the option is written `{usage}`")),
            )
        })
    }

    fn parse_value(&mut self, name: &str, input: ParseStream<'_>) -> syn::Result<()> {
        let request = &mut self.request;
        match name {
            "exact_widths" => request.exact_widths = true,
            "first_index" => request.first_index = true,
            "base_offsets" => request.base_offsets = true,
            "texture_builtins" => request.texture_builtins = true,
            "all_bindings" => request.all_bindings = true,
            "demangle" => self.types.demangle = true,
            "types" => self.types.glam = Some(assigned(input, glam)?),
            "root" => self.root = Some(assigned(input, Parse::parse)?),
            "entry" => request.entry = Some(assigned(input, string)?),
            "compute" => request.compute = Some(assigned(input, string)?),
            "task" => request.task = Some(assigned(input, string)?),
            "mesh" => request.mesh = Some(assigned(input, string)?),
            "fragment" => request.fragment = assigned(input, fragment)?,
            "merge_instances" => request.merge_instances = Some(assigned(input, number)?),
            "merge_placements" => request.merge_placements = Some(assigned(input, number)?),
            "group" => request.group = Some(assigned(input, number)?),
            "binding" => request.binding = Some(assigned(input, number)?),
            "params" => request.params = Some(assigned(input, pair)?),
            "fetch" => request.fetch = Some(assigned(input, fetch)?),
            "fallback" => request.fallback = Some(assigned(input, fetch)?),
            "buffers" => request.buffers = Some(assigned(input, buffers)?),
            _ => {
                let list;
                parenthesized!(list in input);
                if name == "features" {
                    request.features.get_or_insert_default();
                }
                each(&list, |item| self.parse_item(name, item))?;
            }
        }
        Ok(())
    }

    /// Parses `(shadow(option, ..), lit(option, ..))`.
    fn parse_pipelines(&mut self, input: ParseStream<'_>) -> syn::Result<()> {
        let list;
        let parentheses = parenthesized!(list in input);
        if list.is_empty() {
            let message =
                "the list is empty".help("name a pipeline, as in `pipelines(lit(entry = \"vs\"))`");
            return Err(syn::Error::new(parentheses.span.join(), message));
        }
        each(&list, |item| {
            let ident = Ident::parse_any(item)?;
            let name = ident.unraw().to_string();
            let mut request = RustRequest::default();
            if item.peek(token::Paren) {
                let inner;
                parenthesized!(inner in item);
                let own = Self::parse_list(&inner, &self.krate, Level::Pipeline)?;
                self.inner_spans.extend(own.spans);
                request = own.request;
            }
            self.spans
                .push((Subject::Pipeline(name.clone()), ident.span()));
            request.name = Some(name);
            self.pipelines.push(request);
            Ok(())
        })
    }

    /// Parses one item of an option that lists names of the shader's.
    fn parse_item(&mut self, option: &str, input: ParseStream<'_>) -> syn::Result<()> {
        if option == "groups" {
            let index = number(input)?;
            let owner = assigned(input, Path::parse_mod_style)?;
            self.request
                .groups
                .push((index, group_of_module(&self.krate, index, &owner)));
            return Ok(());
        }
        if option == "derives" {
            self.types
                .derives
                .push(input.call(Path::parse_mod_style)?.into_token_stream());
            return Ok(());
        }
        let name = self.name(input)?;
        let adjustment = match option {
            "structs" => {
                let ty = assigned(input, Type::parse)?.into_token_stream();
                let span = ty
                    .clone()
                    .into_iter()
                    .last()
                    .map_or_else(Span::call_site, |last| last.span());
                self.types.structs.push(OwnStruct { name, ty, span });
                return Ok(());
            }
            "features" => {
                self.request.features.get_or_insert_default().insert(name);
                return Ok(());
            }
            "defaults" => {
                let value = assigned(input, default)?;
                self.request.defaults.push((name, value));
                return Ok(());
            }
            "dynamic_offset" => Adjustment::DynamicOffset,
            "filterable" => Adjustment::Filterable,
            "unfilterable" => Adjustment::Unfilterable,
            "visibility" => Adjustment::Visibility(assigned(input, stages)?),
            "array_length" => Adjustment::ArrayLength(assigned(input, number)?),
            _ => {
                let (load, store) = match option {
                    "load" => (Some(name), None),
                    "store" => (None, Some(name)),
                    _ => {
                        input.parse::<Token![,]>()?;
                        (Some(name), Some(self.name(input)?))
                    }
                };
                return assigned(input, |value| {
                    let span = value.span();
                    let added = AccessedSpec::parse(value)?
                        .add_to(&mut self.request, Accessors { load, store });
                    added.map_err(|problem| syn::Error::new(span, problem))
                });
            }
        };
        self.request.adjustments.push((name, adjustment));
        Ok(())
    }

    /// Parses a name of the shader's, which may be a keyword in Rust.
    fn name(&mut self, input: ParseStream<'_>) -> syn::Result<String> {
        let ident = Ident::parse_any(input)?;
        let name = ident.unraw().to_string();
        self.spans.push((Subject::Name(name.clone()), ident.span()));
        Ok(name)
    }
}
