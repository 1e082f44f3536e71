//! Calls `compile`, and holds the result to what is promised of every one.

use std::fmt::Write as _;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use vertex_pull::{Compiled, Layout, Options, compile};

/// The result type of a vertex entry point.
pub(crate) const POSITION: &str = "@builtin(position) vec4f";

/// A shader whose vertex entry point takes `inputs`, one to a line from line 2, and reads them all.
pub(crate) fn vertex_shader(inputs: &[&str]) -> String {
    let mut body = String::new();
    for input in inputs {
        let before_type = input.split(':').next().unwrap();
        _ = write!(
            body,
            "_ = array({}); ",
            before_type.rsplit(' ').next().unwrap()
        );
    }
    let inputs = inputs.join(",\n");
    format!("@vertex fn vs(\n{inputs}\n) -> {POSITION} {{ {body}return vec4f(); }}\n")
}

#[track_caller]
pub(crate) fn validated(wgsl: &str) -> naga::Module {
    let module = naga::front::wgsl::parse_str(wgsl)
        .unwrap_or_else(|error| panic!("{}\n{wgsl}", error.emit_to_string(wgsl)));
    if let Err(error) =
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)
    {
        panic!("{}\n{wgsl}", error.emit_to_string(wgsl));
    }
    module
}

/// The result, which is valid WGSL.
#[track_caller]
pub(crate) fn accepted(wgsl: &str, layouts: &[Layout<'_>], options: &Options) -> Compiled {
    let compiled = compile(wgsl, layouts, options).unwrap();
    validated(compiled.shader().source());
    compiled
}

/// The text of the error.
#[track_caller]
pub(crate) fn refusal(wgsl: &str, layouts: &[Layout<'_>], options: &Options) -> String {
    match compile(wgsl, layouts, options) {
        Ok(compiled) => panic!("accepted:\n{}", compiled.shader().source()),
        Err(error) => error.to_string(),
    }
}

/// Each fault of `message` with its remedy. Asserts that every fault has one, on a `help:` line.
#[track_caller]
pub(crate) fn faults(message: &str) -> Vec<(&str, &str)> {
    let mut faults = Vec::new();
    let mut lines = message.lines();
    while let Some(fault) = lines.next() {
        let help = lines.next().and_then(|line| line.strip_prefix("help: "));
        let Some(help) = help else {
            panic!("no `help:` line follows {fault:?} in: {message}");
        };
        assert!(!fault.ends_with('.') && !help.ends_with('.'), "{message}");
        faults.push((fault, help));
    }
    faults
}

/// Asserts that there is one fault, and that its text has all of `words`.
#[track_caller]
pub(crate) fn refused(wgsl: &str, layouts: &[Layout<'_>], options: &Options, words: &[&str]) {
    let message = refusal(wgsl, layouts, options);
    assert_eq!(faults(&message).len(), 1, "{message}");
    assert!(message.starts_with("<source>:"), "{message}");
    assert_says(&message, words);
}

#[track_caller]
pub(crate) fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}
