//! The links, anchors and code blocks of a Markdown page.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A Markdown file.
#[derive(Debug, Default)]
pub struct Page {
    /// The path from the repository's root.
    pub path: String,
    /// The anchor of each heading, as GitHub spells it.
    pub anchors: Vec<String>,
    /// The links and the images.
    pub links: Vec<Link>,
    /// The code blocks.
    pub blocks: Vec<Block>,
}

/// A link or an image.
#[derive(Debug)]
pub struct Link {
    /// The page and the line, for messages.
    pub place: String,
    /// The address, as it is written.
    pub target: String,
}

/// A code block.
#[derive(Debug)]
pub struct Block {
    /// The page and the line, for messages.
    pub place: String,
    /// The text after the opening fence, such as `rust,no_run`.
    pub info: String,
    /// The code.
    pub text: String,
}

/// The repository's root.
#[must_use]
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Page {
    /// The README, and every page in `docs`.
    ///
    /// # Panics
    ///
    /// If a page cannot be read.
    #[must_use]
    pub fn all() -> Vec<Self> {
        let mut paths = vec!["README.md".to_owned()];
        for entry in fs::read_dir(root().join("docs")).unwrap() {
            let name = PathBuf::from(entry.unwrap().file_name());
            if name.extension().is_some_and(|it| it == "md") {
                paths.push(format!("docs/{}", name.display()));
            }
        }
        paths.sort();
        paths
            .iter()
            .map(|path| Self::parse(path, &fs::read_to_string(root().join(path)).unwrap()))
            .collect()
    }

    /// The pages whose code blocks stand alone. The blocks of the README and of the guide are parts
    /// of programs, which `tests/outside` and `tests/guide` build.
    pub fn standalone() -> impl Iterator<Item = Self> {
        let is_assembled = |path: &str| matches!(path, "README.md" | "docs/guide.md");
        Self::all()
            .into_iter()
            .filter(move |page| !is_assembled(&page.path))
    }

    /// Parses the `markdown` of the file at `path`.
    #[must_use]
    pub fn parse(path: &str, markdown: &str) -> Self {
        let mut page = Self {
            path: path.to_owned(),
            ..Self::default()
        };
        // The text of the heading or the code block that is open.
        let mut text = String::new();
        for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            let place = || format!("{path}:{}", markdown[..range.start].split('\n').count());
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(Link {
                        place: place(),
                        target: dest_url.into_string(),
                    });
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    page.blocks.push(Block {
                        place: place(),
                        info: match kind {
                            CodeBlockKind::Fenced(info) => info.into_string(),
                            CodeBlockKind::Indented => String::new(),
                        },
                        text: String::new(),
                    });
                }
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => {
                    if let Some(block) = page.blocks.last_mut() {
                        block.text.clone_from(&text);
                    }
                }
                _ => {}
            }
        }
        page
    }
}

fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(' ', "-")
        .replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
