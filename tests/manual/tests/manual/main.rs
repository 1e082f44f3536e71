//! Checks the parts of the README and the manual that are not doctests.

mod blocks;
mod generated;
mod links;

/// Fails with every fault on a line of its own.
#[track_caller]
fn assert_no_faults(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// `text` with one space between words, so that a page may indent and wrap what it quotes.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
