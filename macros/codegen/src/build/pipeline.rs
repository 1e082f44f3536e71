//! The options of one pipeline, as a build script gives them.

use proc_macro2::TokenStream;
use quote::quote;

use crate::error::{Error, Faults};
use crate::help::Help as _;
use crate::request::Request;
use crate::request::options::Options;
use crate::request::values::Accessors;
use crate::rust::accessed::AccessedSpec;
use crate::rust::layout_spec::LayoutSpec;
use crate::rust::literal::Quote as _;
use crate::rust::target::{GroupSpec, RustRequest, group_of_module};

/// One entry of the macro's `pipelines`, for [`Module::pipeline`](super::Module::pipeline).
///
/// Each method is that of [`Module`](super::Module), for this pipeline alone.
///
/// ```no_run
/// # use vertex_pull_codegen::{Options, build::{Module, Pipeline}};
/// Module::new("scene")
///     .file("shaders/scene.wgsl")
///     .buffers(["crate::Vertex"])
///     .pipeline(Pipeline::new("shadow").options(Options::new().entry("vs_shadow").no_fragment()))
///     .pipeline(Pipeline::new("lit").options(Options::new().entry("vs")))
///     .build();
/// ```
#[derive(Clone, Debug)]
#[must_use = "give it to `Module::pipeline`"]
pub struct Pipeline {
    pub(super) name: String,
    pub(super) options: Options,
    /// The buffers and groups that only the including crate can name. Its other options are unused.
    named: Request<String, String>,
}

impl Pipeline {
    /// Starts the submodule `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            options: Options::new(),
            named: Request::default(),
        }
    }

    /// The vertex buffers, in place of the module's.
    pub fn buffers(mut self, buffers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.named.buffers = Some(buffers.into_iter().map(Into::into).collect());
        self
    }

    /// All other options. They override the module's.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Makes the placeholder `function` load from `buffer`.
    pub fn load(self, function: impl Into<String>, buffer: impl Into<String>) -> Self {
        self.access(Some(function.into()), None, buffer.into())
    }

    /// Makes the placeholder `function` store to `buffer`.
    pub fn store(self, function: impl Into<String>, buffer: impl Into<String>) -> Self {
        self.access(None, Some(function.into()), buffer.into())
    }

    /// Makes two placeholders load from and store to `buffer`.
    pub fn load_store(
        self,
        load: impl Into<String>,
        store: impl Into<String>,
        buffer: impl Into<String>,
    ) -> Self {
        self.access(Some(load.into()), Some(store.into()), buffer.into())
    }

    /// Gives the bind group `index` the layout that it has in another generated module.
    pub fn shared_group(mut self, index: u32, module: impl Into<String>) -> Self {
        self.named.groups.push((index, module.into()));
        self
    }

    fn access(mut self, load: Option<String>, store: Option<String>, buffer: String) -> Self {
        self.named
            .accessed
            .push((Accessors { load, store }, buffer));
        self
    }

    /// The request that the macro would make. `fault` makes an error from a problem.
    pub(super) fn request(
        &self,
        krate: &TokenStream,
        fault: impl Fn(&str) -> Error,
    ) -> Result<RustRequest, Error> {
        let arena = bumpalo::Bump::new();
        let mut request = self.options.request.map(
            |layout| LayoutSpec::known(krate, layout.copy_into(&arena)),
            |group| {
                let group = group.copy_into(&arena).quote();
                GroupSpec {
                    entries: quote!({
                        use #krate::__private as vp;
                        const GROUP: vp::SharedGroup<'static> = #group;
                        GROUP
                    }),
                    owner: None,
                }
            },
        );
        request.name = Some(self.name.clone());
        let mut faults = Faults::default();
        let mut parse =
            |text: &String| faults.take(parse_buffer(text).map_err(|problem| fault(&problem)));
        let Request {
            buffers,
            accessed,
            groups,
            ..
        } = &self.named;
        request.buffers = buffers
            .as_ref()
            .map(|all| all.iter().filter_map(&mut parse).collect());
        for (names, text) in accessed {
            let added =
                parse_accessed(text).and_then(|buffer| buffer.add_to(&mut request, names.clone()));
            faults.take(added.map_err(|problem| fault(&problem)));
        }
        for (index, text) in groups {
            let path = syn::parse_str(text).map_err(|_| {
                fault(
                    &format!("`{text}` is not a path")
                        .help("name a generated module, as in `crate::frame`"),
                )
            });
            request.groups.extend(
                faults
                    .take(path)
                    .map(|path| (*index, group_of_module(krate, *index, &path))),
            );
        }
        faults.finish().map(|()| request)
    }
}

fn parse_accessed(text: &str) -> Result<AccessedSpec, String> {
    match syn::parse_str(text) {
        Ok(AccessedSpec::Own(_)) | Err(_) => parse_buffer(text).map(AccessedSpec::Own),
        Ok(existing) => Ok(existing),
    }
}

fn parse_buffer(text: &str) -> Result<LayoutSpec, String> {
    // Only the macro leaves what is between the braces for rustc to parse.
    let checked = |buffer: LayoutSpec| match buffer {
        LayoutSpec::Constant(_) => syn::parse_str::<syn::Block>(text).map(|_| buffer),
        LayoutSpec::Pool(_) | LayoutSpec::Per(..) => {
            for part in buffer.parts() {
                if let LayoutSpec::Constant(inner) = part {
                    syn::parse2::<syn::Block>(quote!({ #inner }))?;
                }
            }
            Ok(buffer)
        }
        _ => Ok(buffer),
    };
    syn::parse_str(text).and_then(checked).map_err(|error| {
        format!("`{text}` is not a buffer: {error}")
            .help("give one type, as in `crate::Vertex`, a constant in braces, or `struct Vertex`")
    })
}
