//! The options of `pull_shader!`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt as _;
use syn::parse::{Parse as _, ParseStream};
use syn::{LitInt, LitStr, Token, bracketed, parenthesized};
use vertex_pull_codegen::__private::{
    Accessors, Adjustment, Fetch, Fragment, LayoutSpec, Request, Stages, Subject,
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
    ("texture_builtins", "texture_builtins", false),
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

#[derive(Default)]
pub(super) struct MacroOptions {
    pub(super) request: Request<LayoutSpec>,
    /// The options and the shader's names that the call mentions.
    spans: Vec<(Subject, Span)>,
}

impl MacroOptions {
    /// Parses the rest of `input`: options, each after a comma.
    pub(super) fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut options = Self::default();
        let mut errors: Option<syn::Error> = None;
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if input.is_empty() {
                break;
            }
            if let Err(error) = options.parse_one(input) {
                match &mut errors {
                    Some(errors) => errors.combine(error),
                    None => errors = Some(error),
                }
                while !input.is_empty() && !input.peek(Token![,]) {
                    input.parse::<TokenTree>()?;
                }
            }
        }
        errors.map_or(Ok(options), Err)
    }

    pub(super) fn span_of(&self, subject: &Subject) -> Option<Span> {
        let mention = self
            .spans
            .iter()
            .rfind(|(mentioned, _)| mentioned == subject);
        mention.map(|&(_, span)| span)
    }

    fn parse_one(&mut self, input: ParseStream<'_>) -> syn::Result<()> {
        let key = Ident::parse_any(input).map_err(|error| {
            let message = "expected an option, such as `buffers = [Vertex]`. Several files go in \
                           one list: `[\"a.wgsl\", \"b.wgsl\"]`.";
            syn::Error::new(error.span(), message)
        })?;
        if key == "source" {
            let message = "`source` stands in place of the path. Give one of them, first.";
            return Err(syn::Error::new(key.span(), message));
        }
        let Some(&(name, usage, repeats)) = OPTIONS.iter().find(|(name, ..)| key == name) else {
            let names: Vec<_> = OPTIONS.iter().map(|&(name, ..)| name).collect();
            return Err(unknown("option", &key, &names));
        };
        let subject = Subject::Option(name);
        if !repeats && self.span_of(&subject).is_some() {
            let message = format!("`{name}` is given twice. Remove one.");
            return Err(syn::Error::new(key.span(), message));
        }
        self.spans.push((subject, key.span()));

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
            let separator = if problem.ends_with('?') { "" } else { "." };
            syn::Error::new(
                span,
                format!("{problem}{separator} The option is written `{usage}`."),
            )
        })
    }

    fn parse_value(&mut self, name: &str, input: ParseStream<'_>) -> syn::Result<()> {
        let settings = &mut self.request.settings;
        match name {
            "exact_widths" => settings.exact_widths = true,
            "first_index" => settings.first_index = true,
            "base_offsets" => settings.base_offsets = true,
            "texture_builtins" => settings.texture_builtins = true,
            "entry" => settings.entry = Some(assigned(input, string)?),
            "compute" => settings.compute = Some(assigned(input, string)?),
            "task" => settings.task = Some(assigned(input, string)?),
            "mesh" => settings.mesh = Some(assigned(input, string)?),
            "fragment" => settings.fragment = assigned(input, fragment)?,
            "group" => settings.group = Some(assigned(input, number)?),
            "binding" => settings.binding = Some(assigned(input, number)?),
            "params" => settings.params = Some(assigned(input, pair)?),
            "fetch" => settings.fetch = assigned(input, fetch)?,
            "fallback" => settings.fallback = Some(assigned(input, fetch)?),
            "buffers" => {
                self.request.buffers = Some(assigned(input, buffers)?);
            }
            _ => {
                let list;
                parenthesized!(list in input);
                each(&list, |item| self.parse_item(name, item))?;
            }
        }
        Ok(())
    }

    /// Parses one item of an option that lists names of the shader's.
    fn parse_item(&mut self, option: &str, input: ParseStream<'_>) -> syn::Result<()> {
        let name = self.name(input)?;
        let adjustment = match option {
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
                let layout = assigned(input, LayoutSpec::parse)?;
                self.request
                    .accessed
                    .push((Accessors { load, store }, layout));
                return Ok(());
            }
        };
        self.request.settings.adjustments.push((name, adjustment));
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

/// Parses all of `list`, whose items are separated by commas.
fn each(
    list: ParseStream<'_>,
    mut item: impl FnMut(ParseStream<'_>) -> syn::Result<()>,
) -> syn::Result<()> {
    while !list.is_empty() {
        item(list)?;
        if !list.is_empty() {
            list.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

fn assigned<T>(
    input: ParseStream<'_>,
    value: impl FnOnce(ParseStream<'_>) -> syn::Result<T>,
) -> syn::Result<T> {
    if !input.peek(Token![=]) {
        // Unlike the token's own error, this one says when the input has ended.
        return Err(input.error("expected `=`"));
    }
    input.parse::<Token![=]>()?;
    value(input)
}

fn buffers(input: ParseStream<'_>) -> syn::Result<Vec<LayoutSpec>> {
    let list;
    bracketed!(list in input);
    let mut buffers = Vec::new();
    each(&list, |item| {
        item.parse().map(|buffer| buffers.push(buffer))
    })?;
    Ok(buffers)
}

fn string(input: ParseStream<'_>) -> syn::Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

fn number(input: ParseStream<'_>) -> syn::Result<u32> {
    if input.peek(syn::Ident) {
        return Err(input.error("expected a number: a macro cannot see the value of a constant"));
    }
    let literal = input.parse::<LitInt>()?;
    literal.base10_parse().map_err(|_| {
        let message = format!("expected a number from 0 to {}", u32::MAX);
        syn::Error::new(literal.span(), message)
    })
}

fn pair(input: ParseStream<'_>) -> syn::Result<(u32, u32)> {
    let inner;
    parenthesized!(inner in input);
    let group = number(&inner)?;
    inner.parse::<Token![,]>()?;
    let binding = number(&inner)?;
    let rest: TokenStream = inner.parse()?;
    if !rest.is_empty() {
        return Err(syn::Error::new_spanned(
            rest,
            "expected only a group and a binding",
        ));
    }
    Ok((group, binding))
}

fn fragment(input: ParseStream<'_>) -> syn::Result<Fragment> {
    syn::custom_keyword!(none);
    match input.parse::<Option<none>>()? {
        Some(_) => Ok(Fragment::None),
        None => string(input).map(Fragment::Named),
    }
}

fn fetch(input: ParseStream<'_>) -> syn::Result<Fetch> {
    let choices = [
        ("storage", Fetch::Storage),
        ("native", Fetch::Native),
        ("texture", Fetch::Texture),
    ];
    one_of(input, "fetch", choices)
}

fn stages(input: ParseStream<'_>) -> syn::Result<Stages> {
    let choices = [
        ("vertex", Stages::VERTEX),
        ("fragment", Stages::FRAGMENT),
        ("compute", Stages::COMPUTE),
        ("task", Stages::TASK),
        ("mesh", Stages::MESH),
    ];
    let mut stages = one_of(input, "stage", choices)?;
    while input.parse::<Option<Token![|]>>()?.is_some() {
        stages |= one_of(input, "stage", choices)?;
    }
    Ok(stages)
}

fn one_of<T: Copy, const N: usize>(
    input: ParseStream<'_>,
    what: &str,
    choices: [(&str, T); N],
) -> syn::Result<T> {
    let word = Ident::parse_any(input)?;
    let chosen = choices.iter().find(|(name, _)| word == name);
    chosen
        .map(|&(_, value)| value)
        .ok_or_else(|| unknown(what, &word, &choices.map(|(name, _)| name)))
}
