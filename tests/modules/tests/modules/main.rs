//! Generated modules, from the macro and from a build script.

#![forbid(unsafe_code)]

mod agreement;
mod borrowing;
mod files;
mod indexing;
mod names;
#[path = "../../options.rs"]
mod options;
mod pipelines;
mod random;
mod rare;
mod recording;
mod reloading;
mod remedies;
mod scene;
mod shapes;
mod sharing;
mod typed;
mod wesl;
