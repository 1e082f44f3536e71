//! Writes random structs that derive `Pack`, for `tests/readback/properties/packing`.
//!
//! `VERTEX_PULL_STRUCTS` sets how many there are.

#[path = "tests/readback/properties/packing/plan.rs"]
mod plan;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use plan::{Field, Kind, Plan};

fn main() {
    println!("cargo::rerun-if-env-changed=VERTEX_PULL_STRUCTS");
    let count = env::var("VERTEX_PULL_STRUCTS").map_or(40, |count| {
        count
            .parse()
            .expect("VERTEX_PULL_STRUCTS is a whole number")
    });
    let structs: String = (0..count).map(derived).collect();
    let folder = env::var_os("OUT_DIR").expect("this is a build script");
    fs::write(
        Path::new(&folder).join("structs.rs"),
        format!("[{structs}]"),
    )
    .expect("`OUT_DIR` can be written to");
}

/// A call of the tests' `derived!`.
fn derived(seed: u64) -> String {
    let plan = Plan::random(seed);
    let mut text = format!("derived!({seed}, ");
    if let Some(stride) = plan.stride {
        _ = write!(text, "#[vertex(stride = {stride})] ");
    }
    text.push('{');
    for (index, field) in plan.fields.iter().enumerate() {
        let options = options(field, index);
        if !options.is_empty() {
            _ = write!(text, "#[vertex({options})] ");
        }
        _ = write!(text, "f{index}: [{}; {}], ", field.scalar, field.count);
    }
    text + "}),\n"
}

fn options(field: &Field, index: usize) -> String {
    let pad = (field.pad > 0).then(|| format!("pad = {}", field.pad));
    let bits = |widths: &[u32]| match widths {
        [first, ..] if widths.iter().all(|width| width == first) => format!("bits = {first}"),
        _ => format!("bits = {widths:?}"),
    };
    let storage = match &field.kind {
        Kind::Integers(widths) => Some(bits(widths)),
        Kind::Range {
            widths,
            ends: [start, end],
            inclusive,
        } => {
            let dots = if *inclusive { "..=" } else { ".." };
            Some(format!(
                "{}, range = {start:?}f32{dots}{end:?}f32",
                bits(widths)
            ))
        }
        Kind::Format { name, is_plain, .. } => (!is_plain).then(|| format!("format = {name}")),
        Kind::Normal => Some(format!("format = Frame32, through = f{}", index + 1)),
        Kind::Tangent => None,
    };
    pad.into_iter()
        .chain(storage)
        .collect::<Vec<_>>()
        .join(", ")
}
