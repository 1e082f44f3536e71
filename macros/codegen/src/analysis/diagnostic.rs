//! naga's errors, placed in the files that the text was joined from.

use std::error::Error as _;

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFiles;
use codespan_reporting::term::{self, Chars, Config};
use naga::front::wgsl::ParseError;
use naga::valid::{EntryPointError, ValidationError, VaryingError};
use naga::{Module, Span, WithSpan};

use super::name;
use crate::error::Error;
use crate::help::Help as _;
use crate::text::declarations::Declarations;
use crate::text::source::Source;
use crate::text::tokens::Tokens;

/// The most places that an excerpt shows. A cycle has one for each declaration in it.
const MAX_LABELS: usize = 6;
/// The most characters in a line of a message. Generated WGSL may be all on one line.
const MAX_WIDTH: usize = 400;

pub(super) fn of_parsing(source: &Source, error: &ParseError) -> Error {
    let labels: Vec<_> = error.labels().collect();
    let notes = error.notes().map(|note| format!("note: {note}")).collect();
    render(source, error.message(), &labels, notes)
}

pub(super) fn of_validation(
    source: &Source,
    tokens: &Tokens<'_>,
    module: &Module,
    error: &WithSpan<ValidationError>,
) -> Error {
    if let Some(collision) = of_collision(source, module, error.as_inner()) {
        return collision;
    }
    // naga goes from the function inwards, and the innermost cause and span say the most.
    let inner = error.as_inner();
    let mut causes = vec![inner.to_string()];
    causes.extend(
        std::iter::successors(inner.source(), |&cause| cause.source()).map(ToString::to_string),
    );
    let message = causes.pop().unwrap_or_default();
    let notes = causes.iter().rev().map(|cause| format!("so: {cause}"));
    let mut labels: Vec<_> = error.spans().map(|(span, _)| (*span, "")).collect();
    labels.drain(..labels.len().saturating_sub(1));
    if labels.is_empty()
        && let ValidationError::EntryPoint { name, .. } = inner
        && let Some(token) = Declarations::new(tokens).get(name)
    {
        labels.push((Span::from(tokens.start(token)..tokens.end(token)), ""));
    }
    let notes = notes.chain(remedy(inner).map(|remedy| format!("help: {remedy}")));
    render(source, &message, &labels, notes.collect())
}

/// Two variables at one binding, of which naga gives only the number of one.
fn of_collision(source: &Source, module: &Module, error: &ValidationError) -> Option<Error> {
    let &ValidationError::EntryPoint {
        source: EntryPointError::BindingCollision(later),
        ..
    } = error
    else {
        return None;
    };
    let variables = &module.global_variables;
    let at = variables[later].binding?;
    let earlier = variables.fetch_if(|it| it.binding == Some(at))?;
    let place = source.place(variables.get_span(later).to_range()?.start);
    let [earlier, later] = [earlier, later].map(|it| name(variables[it].name.as_ref()));
    let message = format!(
        "{place}: `{earlier}` and `{later}` are both at group {}, binding {}",
        at.group, at.binding
    );
    Some(Error::in_source(
        message.help("move one of them to another binding"),
    ))
}

/// The remedy for a common mistake that naga names in its own terms.
fn remedy(error: &ValidationError) -> Option<&'static str> {
    let ValidationError::EntryPoint {
        source: EntryPointError::Argument(_, fault) | EntryPointError::Result(fault),
        ..
    } = error
    else {
        return None;
    };
    match fault {
        VaryingError::MissingBinding => Some("add `@location(..)` or `@builtin(..)`"),
        VaryingError::MemberMissingBinding(_) => Some(
            "give every member of an entry point's struct `@location(..)` or `@builtin(..)`; \
             naga counts members from 0",
        ),
        _ => None,
    }
}

/// `message`, with an excerpt that marks `bytes`.
#[cfg(feature = "wesl")]
pub(crate) fn at(source: &Source, bytes: std::ops::Range<usize>, message: &str) -> Error {
    let text = source.text();
    // A parser reports the end of the text, or half a character, as one byte.
    let boundary = |offset| (offset..text.len()).find(|&at| text.is_char_boundary(at));
    let within = |offset| boundary(offset).unwrap_or(text.len());
    let label = (Span::from(within(bytes.start)..within(bytes.end)), "");
    // The `help:` line goes below the excerpt.
    let (fault, help) = message.split_at(message.find('\n').unwrap_or(message.len()));
    let excerpt = render(source, fault, &[label], Vec::new());
    Error::in_source(format!("{excerpt}{help}"))
}

/// `file:line:column: message` for the first of `labels`, then an excerpt that shows them all.
fn render(source: &Source, message: &str, labels: &[(Span, &str)], notes: Vec<String>) -> Error {
    let mut files = SimpleFiles::new();
    for part in source.parts() {
        // A stray control character must not reach the terminal. Its stand-in has its length.
        let is_control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
        files.add(
            &part.label,
            source.text()[part.range.clone()].replace(is_control, "?"),
        );
    }
    let spans = labels
        .iter()
        .filter_map(|(span, text)| Some((span.to_range()?, *text)));
    let place = spans.clone().next().map_or_else(
        || source.label().to_owned(),
        |(span, _)| source.place_and_column(span.start),
    );
    let labels = spans.take(MAX_LABELS).map(|(span, text)| {
        let file = source.part_at(span.start);
        let part = &source.parts()[file].range;
        let within = |offset: usize| offset.clamp(part.start, part.end) - part.start;
        Label::primary(file, within(span.start)..within(span.end)).with_message(text)
    });
    let diagnostic = Diagnostic::error()
        .with_labels(labels.collect())
        .with_notes(notes);
    let config = Config {
        chars: Chars::ascii(),
        ..Config::default()
    };
    let rendered = term::emit_into_string(&config, &files, &diagnostic).unwrap_or_default();
    // Its first line is only "error: ", and the second gives the place again.
    let mut excerpt = rendered.lines().skip(1).peekable();
    excerpt.next_if(|line| line.trim_start().starts_with("-->"));
    let mut text = format!("{place}: {}", shortened(message));
    for line in excerpt {
        text.extend(["\n", &shortened(line)]);
    }
    Error::in_source(text.trim_end().to_owned())
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_WIDTH) {
        Some((end, _)) => format!("{}...", line[..end].trim_end()),
        None => line.to_owned(),
    }
}
