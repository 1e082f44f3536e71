//! The crates of the corpus, and how each makes modules of its files.

use std::fs;

use crate::{registry, wesl};

enum Joining {
    /// Each file is a module.
    None,
    /// The files of each list are concatenated. They are under `src/shader`.
    Lists(&'static [&'static [&'static str]]),
    /// The files are WESL, and import those under `src/builtin`.
    Wesl,
}

const ICED: &[&[&str]] = &[
    &["vertex", "image"],
    &[
        "quad",
        "vertex",
        "quad/gradient",
        "color",
        "color/linear_rgb",
    ],
    &["color", "quad", "vertex", "quad/solid"],
    &["triangle", "triangle/gradient", "color", "color/linear_rgb"],
    &["triangle", "triangle/solid", "color"],
];

const CRATES: [(&str, &str, Joining); 10] = [
    ("egui-wgpu", "0.38.1", Joining::None),
    ("ggez", "0.10.0", Joining::None),
    ("glyphon", "0.12.0", Joining::None),
    ("iced_wgpu", "0.14.0", Joining::Lists(ICED)),
    ("kiss3d", "0.47.0", Joining::Wesl),
    ("pixels", "0.17.2", Joining::None),
    ("spottedcat", "2.0.0", Joining::None),
    ("sugarloaf", "0.5.29", Joining::None),
    ("wgpu_text", "30.0.1", Joining::None),
    ("wimrend", "0.1.1", Joining::None),
];

/// The name and the joined text of every file that has an entry point.
pub(crate) fn modules() -> Vec<(String, String)> {
    let mut modules = Vec::new();
    for (name, version, joining) in CRATES {
        let root = registry::sources(name, version);
        let files = registry::wgsl_files(&root);
        let read = |path: &str| {
            fs::read_to_string(root.join(path))
                .unwrap_or_else(|error| panic!("{name}/{path}: {error}"))
        };
        for path in &files {
            let text = read(path);
            let stages = ["@vertex", "@fragment", "@compute"];
            if !stages.iter().any(|stage| text.contains(stage)) {
                continue;
            }
            let joined = match joining {
                Joining::None => text,
                Joining::Lists(lists) => {
                    let full = |file: &&str| format!("src/shader/{file}.wgsl");
                    let list = lists.iter().find(|l| l.iter().any(|f| full(f) == *path));
                    list.map_or(text, |list| {
                        let texts: Vec<_> = list.iter().map(|file| read(&full(file))).collect();
                        texts.join("\n")
                    })
                }
                Joining::Wesl => wesl::link(&text, |module| {
                    let end = format!("/{module}.wgsl");
                    Some(read(files.iter().find(|file| file.ends_with(&end))?))
                }),
            };
            modules.push((format!("{name}/{path}"), joined));
        }
    }
    modules
}
