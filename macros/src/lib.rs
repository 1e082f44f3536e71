//! The procedural macros of [vertex-pull](https://docs.rs/vertex-pull). Depend on that crate.
