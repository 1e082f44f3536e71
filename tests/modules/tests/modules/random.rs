//! The Rust types of random nested structs have the layout that the WGSL specification gives.

use std::mem::offset_of;

use vertex_pull::bytemuck::Zeroable;

include!(concat!(env!("OUT_DIR"), "/random.rs"));

#[test]
fn every_size_and_offset_is_the_specifications() {
    let mut faults = Vec::new();
    measure(|expression, actual, expected| {
        if actual != expected {
            faults.push(format!("{expression} is {actual}, not {expected}"));
        }
    });
    assert!(
        faults.is_empty(),
        "in the modules in {}:\n{}",
        env!("OUT_DIR"),
        faults.join("\n")
    );
}
