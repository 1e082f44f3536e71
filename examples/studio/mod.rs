//! What the examples share: a device without a window, a canvas, its pictures, and shapes to draw.
//! `studio.wgsl` has a camera and lights.
//!
//! Nothing here is about vertex pulling. An example takes it in with
//! `#[path = "../studio/mod.rs"] mod studio;`.

#![allow(dead_code, unused_imports, reason = "each example uses a part")]

mod canvas;
mod gpu;
mod picture;
mod shapes;

pub(crate) use canvas::{COLOR, Canvas, DEPTH, depth_state};
pub(crate) use gpu::Gpu;
pub(crate) use picture::Picture;
pub(crate) use shapes::{Point, Surface, count, hue};

use std::process::ExitCode;

/// What an example's steps return.
pub(crate) type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Runs an example on a device, and prints its error if it fails.
///
/// A machine without a driver is told which to install. That is no fault of the example.
pub(crate) fn run(example: impl FnOnce(&Gpu) -> Result) -> ExitCode {
    let outcome = match Gpu::open() {
        Ok(Some(gpu)) => example(&gpu),
        Ok(None) => {
            eprintln!("{}", gpu::NO_ADAPTER);
            Ok(())
        }
        Err(error) => Err(error),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
