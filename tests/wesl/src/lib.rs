//! The compile errors that need the Cargo feature `wesl`, which `tests/ui` has off.

/// Each file in `errors/` is one mistake, beside the message that it gets.
/// `TRYBUILD=overwrite cargo test -p wesl-tests` rewrites the messages.
#[test]
fn mistakes_get_their_messages() {
    trybuild::TestCases::new().compile_fail("errors/*.rs");
}
