//! Pulling in the manner of Tint's transform: every buffer is an `array<u32>`, and every word of
//! every input has a load and an address of its own.

use std::fmt::Write as _;

use vertex_pull::{Attribute, Format, Layout, StepMode};

/// The buffers, and an entry point that passes the locations below `input_count` to `shade`.
#[must_use]
pub fn tint_entry_point(layouts: &[Layout<'_>], input_count: u32) -> String {
    let mut buffers = String::new();
    let mut bases = String::new();
    let mut inputs = String::new();
    for (slot, layout) in layouts.iter().enumerate() {
        let index = match layout.step() {
            StepMode::Vertex => "vertex",
            StepMode::Instance => "instance",
        };
        let words = layout.stride() / 4;
        _ = writeln!(
            buffers,
            "@group(0) @binding({slot}) var<storage> buffer{slot}: array<u32>;"
        );
        _ = writeln!(bases, "let base{slot} = {index} * {words}u;");
        for attribute in layout.attributes().filter(|a| a.location() < input_count) {
            _ = writeln!(inputs, "{},", load(slot, &attribute));
        }
    }
    format!(
        "{buffers}
        @vertex fn vs(
            @builtin(vertex_index) vertex: u32,
            @builtin(instance_index) instance: u32,
        ) -> Out {{
            {bases}
            return shade(Vertex({inputs}));
        }}"
    )
}

fn load(slot: usize, attribute: &Attribute) -> String {
    let format = attribute.format();
    let words = |convert: &str| {
        let first = attribute.offset() / 4;
        let word = |index| format!("{convert}(buffer{slot}[base{slot} + {index}u])");
        let words: Vec<_> = (first..first + format.size() / 4).map(word).collect();
        words.join(", ")
    };
    match format {
        Format::Float32x2 | Format::Float32x3 | Format::Float32x4 => {
            format!("vec{}({})", format.components(), words("bitcast<f32>"))
        }
        Format::Snorm16x4 => format!("vec4({})", words("unpack2x16snorm")),
        Format::Unorm16x2 => words("unpack2x16unorm"),
        Format::Unorm10_10_10_2 => format!(
            "vec4f(({} >> vec4u(0, 10, 20, 30)) & vec4u(1023, 1023, 1023, 3)) \
             / vec4f(1023, 1023, 1023, 3)",
            words("vec4u")
        ),
        _ => unreachable!("no mesh has {format}"),
    }
}
