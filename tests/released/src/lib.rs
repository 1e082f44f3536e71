//! Runs the snippets of a released manual as doctests, once `run` has unpacked that manual.

#![allow(unexpected_cfgs, reason = "`run` sets `released`")]

#[rustfmt::skip]
#[cfg(all(doctest, released))]
#[path = "../../../target/released/src/manual.rs"]
mod released_manual;
