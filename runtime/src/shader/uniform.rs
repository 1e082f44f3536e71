//! The uniform buffer that holds the parameters: its names, its offsets and its declaration.
//!
//! ```wgsl
//! struct vp_Parameters { first_vertex: u32, first_instance: u32, offset0: u32, padding3: u32 }
//! @group(1) @binding(1) var<uniform> vp_parameters: vp_Parameters;
//! ```

use crate::reflect::group_entry::GroupEntry;
use crate::reflect::parameters::{Meaning, Parameter};
use crate::text::{Text, Writer, put};

/// The name of the variable, after the prefix.
pub const UNIFORM_NAME: &str = "parameters";

/// The member at `index`. The link finds out whether the shader reads it.
#[must_use]
pub const fn parameter(index: u32, meaning: Meaning, texture: Option<&str>) -> Parameter<'_> {
    Parameter {
        meaning,
        texture,
        offset: 4 * index,
        read: false,
    }
}

/// The size in bytes of a uniform with this many members. WebGL2 needs a multiple of 16.
#[must_use]
pub const fn uniform_size(members: usize) -> u64 {
    4 * members.next_multiple_of(4) as u64
}

/// An expression that reads one parameter, such as `vp_parameters.first_vertex`.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct ParameterPath<'a> {
    pub prefix: &'a str,
    pub meaning: Meaning,
}

impl ParameterPath<'_> {
    pub(crate) const fn write(self, out: &mut Writer<'_>) {
        put!(out: (self.prefix) UNIFORM_NAME ".");
        write_member(self.meaning, out);
    }
}

impl core::fmt::Display for ParameterPath<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        // Room for the longest member, which has two numbers of ten digits.
        let mut path = Text::<64>::new("");
        Self {
            prefix: "",
            ..*self
        }
        .write(&mut path.writer());
        write!(f, "{}{}", self.prefix, path.as_str())
    }
}

const fn write_member(meaning: Meaning, out: &mut Writer<'_>) {
    match meaning {
        Meaning::FirstVertex => put!(out: "first_vertex"),
        Meaning::FirstInstance => put!(out: "first_instance"),
        Meaning::BaseOffset(slot) => put!(out: "offset" [slot]),
        Meaning::Levels { group, binding } => put!(out: "levels_" [group] "_" [binding]),
        Meaning::Samples { group, binding } => put!(out: "samples_" [group] "_" [binding]),
    }
}

/// Declares the struct and the variable.
pub(crate) const fn declare(
    prefix: &str,
    members: &[Parameter<'_>],
    entry: &GroupEntry<'_>,
    out: &mut Writer<'_>,
) {
    put!(out: "\nstruct " prefix "Parameters {\n");
    let mut index = 0;
    while 4 * (index as u64) < uniform_size(members.len()) {
        put!(out: "    ");
        if index < members.len() {
            write_member(members[index].meaning, out);
        } else {
            // naga's GLSL writer ignores `@size`, so the padding is spelt out.
            put!(out: "padding" [index]);
        }
        put!(out: ": u32,\n");
        index += 1;
    }
    put!(out: "}\n\n@group(" [entry.group] ") @binding(" [entry.binding] ") var<uniform> "
        prefix UNIFORM_NAME ": " prefix "Parameters;\n");
}
