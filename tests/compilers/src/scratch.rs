//! Files for a tool to read.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

/// A temporary folder of numbered files, which is removed afterwards.
pub(crate) struct Scratch {
    pub(crate) folder: PathBuf,
    pub(crate) names: Vec<String>,
}

impl Scratch {
    /// Saves each text with its extension.
    pub(crate) fn new<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let folder = env::temp_dir().join(format!("vertex-pull-{}-{number}", process::id()));
        fs::create_dir_all(&folder).expect("a temporary folder");
        let save = |(index, (extension, text)): (usize, (&str, &str))| {
            let name = format!("{index}.{extension}");
            fs::write(folder.join(&name), text).expect("a temporary file");
            name
        };
        let names = files.enumerate().map(save).collect();
        Self { folder, names }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.folder);
    }
}
