//! A template while the transforms work on it.

use bumpalo::Bump;

use crate::analysis::Analysis;
use crate::error::Faults;
use crate::pipeline::Pipeline;
use crate::request::Settings;
use crate::text::edits::Edits;
use crate::text::tokens::{Kind, Tokens};

/// The edits and declarations so far. Whatever the template keeps is allocated in `arena`.
pub(crate) struct Draft<'a, 'p> {
    pub(crate) arena: &'a Bump,
    pub(crate) pipeline: &'p Pipeline<'p>,
    pub(crate) analysis: &'p Analysis<'p>,
    pub(crate) settings: &'p Settings,
    /// The prefix of every generated name that the user's code could see or hide.
    pub(crate) prefix: &'a str,
    pub(crate) edits: Edits<'p>,
    /// Declarations to append. Each starts with an empty line.
    pub(crate) appendix: String,
    pub(crate) faults: Faults,
}

impl<'a, 'p> Draft<'a, 'p> {
    pub(crate) fn new(arena: &'a Bump, pipeline: &'p Pipeline<'p>) -> Self {
        let analysis = pipeline.analysis;
        Self {
            arena,
            pipeline,
            analysis,
            settings: pipeline.settings,
            prefix: arena.alloc_str(&free_prefix(&analysis.tokens)),
            edits: Edits::new(&analysis.tokens),
            appendix: String::new(),
            faults: Faults::default(),
        }
    }

    pub(crate) fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }
}

/// The first of `vp_`, `vp1_`, `vp2_`, … that no word of the shader starts with.
fn free_prefix(tokens: &Tokens<'_>) -> String {
    let words = tokens.all().iter().filter(|token| token.kind == Kind::Word);
    let taken: std::collections::HashSet<_> = words
        .filter_map(|word| tokens.source()[word.start..word.end].strip_prefix("vp"))
        .filter_map(|rest| Some(rest.split_once('_')?.0))
        .collect();
    let mut number = 0;
    let mut infix = String::new();
    while taken.contains(infix.as_str()) {
        number += 1;
        infix = format!("{number}");
    }
    format!("vp{infix}_")
}
