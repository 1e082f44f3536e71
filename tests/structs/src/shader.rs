//! A compute shader that copies every number of a case's buffer to another buffer.

use std::fmt::Write as _;

use fastrand::Rng;

use crate::layout::{Leaf, Scalar, Space, Struct, Type};
use crate::random::Case;

impl Case {
    /// How many bytes to bind: enough for two elements of a runtime-sized array.
    #[must_use]
    pub fn binding_size(&self) -> u32 {
        let stride = self.root.tail().map_or(0, |(_, stride)| stride);
        (self.root.size() + stride).next_multiple_of(4)
    }

    /// What `arrayLength` gives for a binding of [`Self::binding_size`] bytes.
    #[must_use]
    pub fn runtime_length(&self) -> Option<u32> {
        let (offset, stride) = self.root.tail()?;
        Some((self.binding_size() - offset) / stride)
    }

    /// Every number of the buffer, up to the second element of a runtime-sized array.
    #[must_use]
    pub fn leaves(&self) -> Vec<Leaf> {
        self.root.leaves("data", 0, 2)
    }

    /// The shader. It reads binding 0, and writes binding 1: the bits of each of
    /// [`Self::leaves`], with an `f16` widened to an `f32`, and then any `arrayLength`.
    #[must_use]
    pub fn wgsl(&self) -> String {
        let mut rng = Rng::with_seed(self.seed);
        let mut declarations = vec!["const ONE = 1;".to_owned()];
        for declaration in &self.structs {
            declarations.push(declare(declaration, &mut rng));
            declarations.push(format!("alias Alias{0} = {0};", declaration.name));
        }
        rng.shuffle(&mut declarations);

        let bits = |leaf: &Leaf| match leaf.scalar {
            Scalar::F16 => format!("bitcast<u32>(f32({}))", leaf.path),
            _ => format!("bitcast<u32>({})", leaf.path),
        };
        let mut values: Vec<_> = self.leaves().iter().map(bits).collect();
        values.extend(self.root.tail().map(|_| match &self.root {
            Type::Struct(root) => format!("arrayLength(&data.m{})", root.members.len() - 1),
            _ => "arrayLength(&data)".to_owned(),
        }));
        let mut body = String::new();
        for (index, value) in values.iter().enumerate() {
            _ = writeln!(body, "    seen[{index}] = {value};");
        }

        let declarations = declarations.join("\n");
        let root = spell(&self.root, &mut rng);
        let space = match self.space {
            Space::Storage => "storage",
            Space::Uniform => "uniform",
        };
        format!(
            "enable f16;\n{declarations}\n\
             @group(0) @binding(0) var<{space}> data: {root};\n\
             @group(0) @binding(1) var<storage, read_write> seen: array<u32>;\n\
             @compute @workgroup_size(1) fn main() {{\n{body}}}\n"
        )
    }
}

fn declare(declaration: &Struct, rng: &mut Rng) -> String {
    let mut members = Vec::new();
    for (index, member) in declaration.members.iter().enumerate() {
        let mut attributes = [("align", member.align), ("size", member.size)]
            .map(|(name, value)| value.map_or_else(String::new, |it| attribute(name, it, rng)));
        rng.shuffle(&mut attributes);
        let ty = spell(&member.ty, rng);
        members.push(format!("{}m{index}: {ty}", attributes.concat()));
    }
    let separator = [", ", ",", ",\n    "][rng.usize(..3)];
    let members = members.join(separator);
    format!("struct {} {{ {members} }}", declaration.name)
}

/// The attribute in one of several spellings, because vertex-pull edits the text around it.
fn attribute(name: &str, value: u32, rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 => format!("@{name}({value:#x}u,) "),
        1 => format!("@{name}(({value}) * ONE)"),
        2 => format!("@ /* @align(1) */ {name} ( {value} )\n    "),
        _ => format!("@{name}({value}) "),
    }
}

fn spell(ty: &Type, rng: &mut Rng) -> String {
    let name = |scalar: &Scalar| format!("{scalar:?}").to_lowercase();
    match ty {
        Type::Scalar(scalar) => name(scalar),
        Type::Vector(scalar, width) => format!("vec{width}<{}>", name(scalar)),
        Type::Matrix(scalar, columns, rows) => format!("mat{columns}x{rows}<{}>", name(scalar)),
        Type::Array(element, Some(length)) => format!("array<{}, {length}>", spell(element, rng)),
        Type::Array(element, None) => format!("array<{}>", spell(element, rng)),
        Type::Struct(declaration) if rng.u8(..4) == 0 => format!("Alias{}", declaration.name),
        Type::Struct(declaration) => declaration.name.clone(),
    }
}
