//! The option `fallback`: a second template from the same analysis.

use bumpalo::Bump;
use vertex_pull_runtime::__private::Template;

use crate::error::Subject;
use crate::{Analysis, Error, Pipeline, Settings};

/// The template of the fallback, if `settings` ask for one.
pub(crate) fn template<'a>(
    arena: &'a Bump,
    analysis: &Analysis<'_>,
    settings: &Settings,
    vertex_buffers: usize,
) -> Result<Option<Template<'a>>, Error> {
    let Some(fetch) = settings.fallback else {
        return Ok(None);
    };
    if fetch == settings.fetch {
        let message = "`fallback` is the same as `fetch`, which is `storage` unless it is given, so \
                       no device would take it. Name another fetch, or remove the option.";
        return Err(Error::new(Subject::Option("fallback"), message.to_owned()));
    }
    let settings = Settings {
        fetch,
        ..settings.clone()
    };
    let pipeline = Pipeline::new(analysis, &settings)?;
    crate::template::template(arena, &pipeline, vertex_buffers).map(Some)
}
