//! What is wrong with a shader or its options.

mod names;
mod subject;

use std::collections::HashSet;
use std::fmt;

pub(crate) use names::{listed, suggestion};
pub use subject::Subject;

/// Why a shader could not be compiled.
///
/// It displays the same text that `pull_shader!` gives as a compile error. Each fault has a line with
/// its place and its cause, and then a `help:` line with the remedy or an excerpt of the WGSL.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    faults: Vec<Fault>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What the macro should point at.
    pub subject: Subject,
    /// The place, the cause and the remedy.
    pub message: String,
}

/// The faults of an error. A function, so that it is no part of `Error`'s public API.
#[must_use]
pub fn faults(error: &Error) -> &[Fault] {
    &error.faults
}

impl Error {
    pub(crate) fn new(subject: Subject, message: String) -> Self {
        let faults = vec![Fault { subject, message }];
        Self { faults }
    }

    /// Makes every fault point at `subject`.
    pub(crate) fn about(mut self, subject: &Subject) -> Self {
        for fault in &mut self.faults {
            fault.subject = subject.clone();
        }
        self
    }

    pub(crate) fn in_source(message: String) -> Self {
        Self::new(Subject::Source, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for fault in &self.faults {
            write!(f, "{separator}{}", fault.message)?;
            separator = "\n";
        }
        Ok(())
    }
}

// `unwrap` and a `main` that returns `Result` print this, and should show the excerpt unescaped.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Gathers faults, so that one error can report them all.
#[derive(Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn add(&mut self, subject: Subject, message: String) {
        self.0.push(Fault { subject, message });
    }

    /// Returns the value of `result`, or keeps its faults and returns `None`.
    pub(crate) fn take<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.0.extend(error.faults)).ok()
    }

    /// Several pipelines may have found the same fault, which is reported once.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        let mut seen = HashSet::new();
        self.0.retain(|fault| seen.insert(fault.message.clone()));
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(Error { faults: self.0 })
        }
    }
}

/// All the values, or else the faults of every result.
pub(crate) fn gather<T>(results: impl Iterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let mut faults = Faults::default();
    let values = results.filter_map(|result| faults.take(result)).collect();
    faults.finish().map(|()| values)
}
