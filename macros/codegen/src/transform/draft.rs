//! A template while the transforms work on it.

use bumpalo::Bump;
use vertex_pull_runtime::Fetch;

use super::renaming::Renaming;
use crate::analysis::Analysis;
use crate::error::Faults;
use crate::pipeline::Pipeline;
use crate::request::Request;
use crate::text::edits::Edits;

/// The edits and declarations so far. Whatever the template keeps is allocated in `arena`.
pub(crate) struct Draft<'a, 'p> {
    pub(crate) arena: &'a Bump,
    pub(crate) pipeline: &'p Pipeline<'p>,
    pub(crate) analysis: &'p Analysis<'p>,
    pub(crate) request: &'p Request,
    /// That of the request, or of its fallback.
    pub(crate) fetch: Fetch,
    /// The prefix of every generated name that the user's code could see or hide.
    pub(crate) prefix: &'a str,
    pub(crate) renaming: Renaming<'p>,
    pub(crate) edits: Edits<'p>,
    /// Declarations to append. Each starts with an empty line.
    pub(crate) appendix: String,
    pub(crate) faults: Faults,
}

impl<'a, 'p> Draft<'a, 'p> {
    pub(crate) fn new(arena: &'a Bump, pipeline: &'p Pipeline<'p>, fetch: Fetch) -> Self {
        let analysis = pipeline.analysis;
        let prefix = arena.alloc_str(&analysis.tokens.free_prefix());
        Self {
            arena,
            pipeline,
            analysis,
            request: pipeline.request,
            fetch,
            renaming: Renaming::new(analysis, prefix),
            prefix,
            edits: Edits::new(&analysis.tokens),
            appendix: String::new(),
            faults: Faults::default(),
        }
    }

    pub(crate) fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }
}
