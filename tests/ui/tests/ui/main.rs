//! The macros, as a user meets them. Their output must pass these lints.

#![forbid(unsafe_code)]

mod derive;
mod fallback;
mod hygiene;
mod lints;
mod mesh_data;
mod pack;
mod pull;
mod run_time;
mod types;
mod valid;

/// Each file in `errors/` is one mistake, beside the message that it gets.
/// `TRYBUILD=overwrite cargo test -p ui-tests` rewrites the messages.
#[test]
fn mistakes_get_their_messages() {
    trybuild::TestCases::new().compile_fail("errors/*/*.rs");
}
