//! From what a call asks for to its list of variants, each with a template.
//!
//! Every front end comes through here, and the variants of a call share one analysis.

use bumpalo::Bump;
use vertex_pull_runtime::__private::Template;
use vertex_pull_runtime::Fetch;

use crate::analysis::Analysis;
use crate::entry_points::EntryPoints;
use crate::error::{Error, Subject};
use crate::pipeline::Pipeline;
use crate::request::{Request, Settings};
use crate::template::template;
use crate::warnings::forgotten_accessors;

/// A pipeline with one fetch, and its template.
pub(crate) struct Variant<'a, 'p> {
    pub(crate) pipeline: Pipeline<'p>,
    pub(crate) template: Template<'a>,
}

/// The variants of one request, and the layouts that they are all linked with.
pub(crate) struct Variants<'a, 'p, L> {
    /// In the order that a program tries them: each is the fallback of the one before.
    pub(crate) all: Vec<Variant<'a, 'p>>,
    /// One for each slot.
    pub(crate) layouts: Vec<L>,
    pub(crate) warnings: Vec<String>,
}

impl<'a, 'p, L: Clone> Variants<'a, 'p, L> {
    /// `default_buffers` gives the vertex buffers if the request names none.
    pub(crate) fn new(
        arena: &'a Bump,
        analysis: &'p Analysis<'p>,
        request: &'p Request<L>,
        default_buffers: impl FnOnce(&EntryPoints) -> Result<Vec<L>, Error>,
    ) -> Result<Self, Error> {
        let settings = &request.settings;
        let entry_points = EntryPoints::new(analysis, settings)?;
        let buffers = request.buffers.clone();
        let mut layouts = buffers.map_or_else(|| default_buffers(&entry_points), Ok)?;
        let vertex_buffers = layouts.len();
        layouts.extend(request.accessed.iter().map(|(_, layout)| layout.clone()));

        let variants = fetches(settings)?.map(|fetch| {
            let pipeline = Pipeline {
                analysis,
                settings,
                entry_points: entry_points.clone(),
                fetch,
                vertex_buffers,
                accessors: request.accessed.iter().map(|(names, _)| names).collect(),
            };
            let template = template(arena, &pipeline)?;
            Ok(Variant { pipeline, template })
        });
        let all: Vec<_> = variants.collect::<Result<_, Error>>()?;
        let warnings = forgotten_accessors(&all[0].pipeline);
        Ok(Self {
            all,
            layouts,
            warnings,
        })
    }
}

fn fetches(settings: &Settings) -> Result<impl Iterator<Item = Fetch>, Error> {
    if settings.fallback == Some(settings.fetch) {
        let message = "`fallback` is the same as `fetch`, which is `storage` unless it is given, so \
                       no device would take it. Name another fetch, or remove the option.";
        return Err(Error::new(Subject::Option("fallback"), message.to_owned()));
    }
    Ok([settings.fetch].into_iter().chain(settings.fallback))
}
