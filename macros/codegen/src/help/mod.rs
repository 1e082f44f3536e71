//! The shape of a compile error, which is rustc's. The derives use this too.
//!
//! ```text
//! mesh.wgsl: the shader has no vertex entry point `vs_mian`
//! help: did you mean `vs_main`?
//! ```

pub(crate) mod nearest;

use std::fmt::Display;

/// Joins a fault to its remedy. Both start in lower case, and end without a full stop.
pub trait Help: Display {
    /// This fault, and then `remedy` on a line of its own.
    fn help(&self, remedy: impl Display) -> String {
        format!("{self}\nhelp: {remedy}")
    }
}

impl<T: Display + ?Sized> Help for T {}
