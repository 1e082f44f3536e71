//! The text of a shader, from one file or several, and the places in it.

use std::io::{self, Read as _};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::help::Help as _;

/// The most WGSL that one call takes, in bytes.
const MAX_SIZE: usize = 8 << 20;

/// The parts of a shader, joined.
///
/// However they were saved, the text has no byte order mark and its lines end in `\n`.
#[derive(Clone, Debug, Default)]
pub struct Source {
    text: String,
    parts: Vec<Part>,
    files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// What messages call it. Never a path that only the build machine has.
    pub(crate) label: String,
    pub(crate) range: Range<usize>,
    /// The index of its path in [`Source::files`], if it was read from a file.
    file: Option<usize>,
    /// Where each line but the first starts in the joined text.
    lines: Vec<usize>,
}

impl Source {
    /// What messages call text that came from no file.
    pub const INLINE: &'static str = "<source>";

    /// Appends `text`, starting on a new line.
    pub fn push(&mut self, label: &str, text: &str) -> Result<(), Error> {
        self.push_part(label, text, None)
    }

    fn push_part(&mut self, label: &str, text: &str, file: Option<usize>) -> Result<(), Error> {
        if self.text.len() + text.len() > MAX_SIZE {
            return Err(too_large(label));
        }
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        let start = self.text.len();
        // Files that the caller has concatenated may each have brought a byte order mark.
        let text = &text.replace('\u{feff}', "");
        if text.contains('\r') {
            self.text += &text.replace("\r\n", "\n").replace('\r', "\n");
        } else {
            self.text += text;
        }
        self.end_part(label, start, file);
        Ok(())
    }

    /// Makes the text from `start` on a part.
    fn end_part(&mut self, label: &str, start: usize, file: Option<usize>) {
        let breaks = self.text[start..].match_indices('\n');
        self.parts.push(Part {
            label: label.to_owned(),
            range: start..self.text.len(),
            file,
            lines: breaks.map(|(at, _)| start + at + 1).collect(),
        });
    }

    /// A copy that starts with `preamble`, and has each range of bytes replaced. The ranges are in
    /// order and inside parts. New text has as many line breaks as the old.
    pub(crate) fn edited(&self, preamble: &str, edits: &[(Range<usize>, String)]) -> Self {
        let mut edited = Self {
            text: preamble.to_owned(),
            parts: Vec::new(),
            files: self.files.clone(),
        };
        let mut edits = edits.iter().peekable();
        let mut copied = 0;
        for part in &self.parts {
            edited.text += &self.text[copied..part.range.start];
            copied = part.range.start;
            let start = edited.text.len();
            while let Some((bytes, text)) = edits.next_if(|(bytes, _)| bytes.start < part.range.end)
            {
                edited.text.extend([&self.text[copied..bytes.start], text]);
                copied = bytes.end;
            }
            edited.text += &self.text[copied..part.range.end];
            copied = part.range.end;
            edited.end_part(&part.label, start, part.file);
        }
        edited
    }

    /// Appends the file at `path`.
    pub fn push_file(&mut self, label: &str, path: &Path) -> Result<(), Error> {
        let file = Some(self.files.len());
        self.files.push(path.to_owned());
        let fault = |problem: String| Error::in_source(format!("{label}: {problem}"));
        if path.is_dir() {
            return Err(fault(
                "this is a folder".help("name a WGSL file, or a list of them"),
            ));
        }
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes));
        match read {
            Ok(size) if size > MAX_SIZE => Err(too_large(label)),
            Ok(_) => self.push_part(label, decode(label, &bytes)?, file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(fault("there is no such file".help("check the path")))
            }
            Err(error) => Err(fault(
                format!("the file cannot be read: {error}")
                    .help("check its path and its permissions"),
            )),
        }
    }

    /// Each part as a source of its own.
    #[cfg(feature = "wesl")]
    pub(crate) fn split(&self) -> Vec<Self> {
        let alone = |part: &Part| {
            let mut source = Self {
                text: self.text[part.range.clone()].to_owned(),
                parts: Vec::new(),
                files: Vec::from_iter(part.file.map(|file| self.files[file].clone())),
            };
            source.end_part(&part.label, 0, part.file.map(|_| 0));
            source
        };
        self.parts.iter().map(alone).collect()
    }

    /// Adds `files`, which this text was made from.
    #[cfg(feature = "wesl")]
    pub(crate) fn depend_on(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.files.extend(files);
    }

    /// Every file that was read. A change to one of them changes the shader.
    #[must_use]
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// What to call the whole: its last part, since the shared ones come first.
    pub(crate) fn label(&self) -> &str {
        self.parts.last().map_or(Self::INLINE, |part| &part.label)
    }

    /// The index of the part that holds the byte at `offset`.
    pub(crate) fn part_at(&self, offset: usize) -> usize {
        let after = self
            .parts
            .partition_point(|part| part.range.start <= offset);
        after.saturating_sub(1)
    }

    /// `mesh.wgsl:7`.
    pub(crate) fn place(&self, offset: usize) -> String {
        let part = &self.parts[self.part_at(offset)];
        let line = part.lines.partition_point(|&start| start <= offset) + 1;
        format!("{}:{line}", part.label)
    }

    /// `mesh.wgsl:7:12`, the column in characters.
    pub(crate) fn place_and_column(&self, offset: usize) -> String {
        let start = self.parts[self.part_at(offset)].range.start;
        let before = self.text.get(start..offset).unwrap_or_default();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("{}:{column}", self.place(offset))
    }
}

fn too_large(label: &str) -> Error {
    let limit = MAX_SIZE >> 20;
    Error::in_source(
        format!("{label}: the shader is larger than the limit of {limit} MiB")
            .help("split the shader, or move its data into a buffer"),
    )
}

fn decode<'a>(label: &str, bytes: &'a [u8]) -> Result<&'a str, Error> {
    // Without a byte order mark, UTF-16 shows in the zero byte of its first, ASCII, character.
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..] = bytes {
        return Err(Error::in_source(
            format!("{label}: the file is UTF-16, but WGSL is UTF-8")
                .help("save the file as UTF-8"),
        ));
    }
    str::from_utf8(bytes).map_err(|error| {
        let (valid, invalid) = bytes.split_at(error.valid_up_to());
        let line = valid.split(|&byte| byte == b'\n').count();
        let byte = invalid[0];
        Error::in_source(
            format!("{label}:{line}: the byte {byte:#04x} is not UTF-8")
                .help("save the file as UTF-8"),
        )
    })
}
