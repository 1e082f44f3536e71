//! The files and texts that a shader is made from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::analysis::prepare;
use crate::error::{Error, Subject};
use crate::text::source::Source;

/// One of the things that are joined into a shader. Messages call it by its `label`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Input {
    File { label: String, path: PathBuf },
    Text { label: String, text: String },
}

/// Reads and joins `inputs` for the analysis, with this WESL `root` and these `features` on.
pub(crate) fn load(
    inputs: &[Input],
    root: Option<&Path>,
    features: &BTreeSet<String>,
) -> Result<Source, Error> {
    let mut source = Source::default();
    for (index, input) in inputs.iter().enumerate() {
        let pushed = match input {
            Input::File { label, path } => source.push_file(label, path),
            Input::Text { label, text } => source.push(label, text),
        };
        pushed.map_err(|error| error.about(&Subject::Input(index)))?;
    }
    prepare(with_wesl(source, root, features)?)
}

#[cfg(feature = "wesl")]
use crate::wesl::link as with_wesl;

/// The analysis refuses WESL in the text.
#[cfg(not(feature = "wesl"))]
fn with_wesl(
    source: Source,
    root: Option<&Path>,
    features: &BTreeSet<String>,
) -> Result<Source, Error> {
    use crate::help::Help as _;

    let (option, purpose) = match root {
        _ if !features.is_empty() => ("features", "@if"),
        Some(_) => ("root", "import"),
        None => return Ok(source),
    };
    let remedy = crate::analysis::screening::TURN_ON_WESL;
    let message = format!("`{option}` is for WESL's `{purpose}`").help(remedy);
    Err(Error::new(Subject::Option(option), message))
}
