//! Writes the shader of a random scene.

use std::fmt::Write;

use proptest::bool::weighted;
use proptest::prelude::*;

use crate::noise::Noise;
use crate::scene::{Row, wgsl};

/// What accessors' members are called when they are matched by name, by location.
pub(super) const NAMES: [&str; 8] = [
    "named_a", "named_b", "named_c", "named_d", "named_e", "named_f", "named_g", "named_h",
];

/// How an entry point takes one input.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent choices")]
pub(super) struct Usage {
    /// The struct that it is a member of, or `None` for a loose parameter.
    holder: Option<usize>,
    pub(super) ignored: bool,
    aliased: bool,
    /// Its location is a constant expression, and it has an `@interpolate`.
    ornate: bool,
    /// It is read by a helper that takes its whole struct.
    handed_on: bool,
}

pub(super) fn any_usage() -> impl Strategy<Value = Usage> + Clone {
    let holder = proptest::option::of(0..3_usize);
    let flags = [0.1, 0.15, 0.25, 0.3].map(weighted);
    (holder, flags).prop_map(|(holder, [ignored, aliased, ornate, handed_on])| Usage {
        holder,
        ignored,
        aliased,
        ornate,
        handed_on,
    })
}

/// Where a value is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    /// The vertex or the compute stage.
    Main,
    Fragment,
    /// Another vertex entry point with the same inputs, or a function that nothing calls.
    Unreached,
}

/// A shader in the making.
#[derive(Default)]
pub(super) struct Text {
    rows: Vec<Row>,
    inputs: usize,
    declarations: Vec<String>,
    parameters: Vec<String>,
    members: [Vec<String>; 3],
    /// The statements of each [`Site`].
    bodies: [String; 3],
}

impl Text {
    pub(super) fn input(&mut self, row: Row, usage: Usage) {
        let n = self.inputs;
        self.inputs += 1;
        let mut attribute = row.attribute();
        let mut ty = row.ty().to_string();
        if usage.aliased {
            self.declare(format!("alias Type{n} = {ty};"));
            ty = format!("Type{n}");
        }
        if let (true, Row::Input(location, _)) = (usage.ornate, row) {
            self.declare(format!("const PLACE_{n} = {};", location + 2));
            attribute = format!("@location((PLACE_{n} - 2)) @interpolate(flat)");
        }
        let declaration = format!("{attribute} in_{n}: {ty}");
        match usage.holder {
            Some(holder) => self.members[holder].push(declaration),
            None => self.parameters.push(declaration),
        }
        let value = match usage.holder {
            _ if usage.ignored => return,
            Some(holder) if usage.handed_on => {
                let signature = format!("pick_{n}(whole: Holder{holder}) -> {ty}");
                self.declare(format!(
                    "fn {signature} {{ var own = whole; return own.in_{n}; }}"
                ));
                format!("pick_{n}(in_struct_{holder})")
            }
            Some(holder) => format!("in_struct_{holder}.in_{n}"),
            None => format!("in_{n}"),
        };
        self.see(Site::Main, row, &value);
    }

    /// Whether the shader looks at nothing so far.
    pub(super) fn is_blind(&self) -> bool {
        self.rows.is_empty()
    }

    /// Loads `element` and looks at `members`. Those without a name are matched by location.
    pub(super) fn accessor(
        &mut self,
        n: usize,
        element: u32,
        members: &[(Row, Option<&str>)],
        site: Site,
    ) {
        let body = &mut self.bodies[site as usize];
        writeln!(body, "    let loaded_{n} = load_{n}(probe.y + {element});").unwrap();
        let mut declarations = Vec::new();
        for (index, &(row, name)) in members.iter().enumerate() {
            let (attribute, name) = match name {
                Some(name) => (String::new(), name.to_owned()),
                None => (row.attribute(), format!("member_{index}")),
            };
            declarations.push(format!("{attribute} {name}: {}", row.ty()));
            self.see(site, row, &format!("loaded_{n}.{name}"));
        }
        self.declare(format!(
            "struct Element{n} {{ {} }}",
            declarations.join(", ")
        ));
        self.declare(format!(
            "fn load_{n}(index: u32) -> Element{n} {{ return Element{n}(); }}"
        ));
    }

    /// Asks for the levels of view `n` through `depth` helpers, which all views share.
    pub(super) fn query(&mut self, n: usize, depth: usize, site: Site) {
        let call = |depth: usize, image: &str| match depth {
            0 => format!("textureNumLevels({image})"),
            _ => format!("levels_{depth}(probe.y, {image})"),
        };
        for depth in 1..=depth {
            let signature = format!("levels_{depth}(bias: u32, image: texture_2d<f32>) -> u32");
            let inner = call(depth - 1, "image");
            self.declare(format!("fn {signature} {{ return bias + {inner}; }}"));
        }
        self.see(site, Row::Levels(n), &call(depth, &format!("image_{n}")));
    }

    /// The whole shader, with its declarations and parameters in any order, and its rows.
    pub(super) fn finish(mut self, compute: bool, noise: &mut Noise) -> (String, Vec<Row>) {
        for (holder, members) in std::mem::take(&mut self.members).iter().enumerate() {
            if !members.is_empty() {
                self.declare(format!(
                    "struct Holder{holder} {{ {} }}",
                    shuffle(members, ", ", noise)
                ));
                self.parameters
                    .push(format!("in_struct_{holder}: Holder{holder}"));
            }
        }
        let [main, fragment, unreached] = std::mem::take(&mut self.bodies);
        if !unreached.is_empty() {
            let (attribute, parameters) = if compute || noise.below(2) == 0 {
                ("", String::new())
            } else {
                ("@vertex", self.parameters.join(", "))
            };
            let signature = format!("{attribute} fn other({parameters})");
            let (result, last) = if attribute.is_empty() {
                ("", "")
            } else {
                ("-> Seen", "return report();")
            };
            self.declare(format!("{signature} {result} {{\n{unreached}{last}}}"));
        }
        if compute {
            self.declare(
                "@group(0) @binding(1) var<storage, read_write> results: array<vec4<u32>>;".into(),
            );
            self.declare(format!(
                "@compute @workgroup_size(1) fn cs() {{\n{main}{fragment}    results[probe.x] = kept;\n}}"
            ));
        } else {
            let parameters = shuffle(&self.parameters, ", ", noise);
            self.declare(format!(
                "@vertex fn vs({parameters}) -> Seen {{\n{main}    return report();\n}}"
            ));
            if !fragment.is_empty() {
                let signature = "fs(seen: Seen) -> @location(0) vec4<u32>";
                self.declare(format!(
                    "@fragment fn {signature} {{\n{fragment}    return seen.bits + kept;\n}}"
                ));
            }
        }
        (
            wgsl::complete(&shuffle(&self.declarations, "\n", noise)),
            self.rows,
        )
    }

    fn declare(&mut self, declaration: String) {
        if !self.declarations.contains(&declaration) {
            self.declarations.push(declaration);
        }
    }

    fn see(&mut self, site: Site, row: Row, value: &str) {
        let see = wgsl::see(row.ty());
        let index = self.rows.len();
        writeln!(self.bodies[site as usize], "    {see}({index}, {value});").unwrap();
        self.rows.extend((site != Site::Unreached).then_some(row));
    }
}

fn shuffle(items: &[String], separator: &str, noise: &mut Noise) -> String {
    let order = noise.shuffled(items.len().try_into().unwrap());
    order
        .iter()
        .map(|&index| &*items[index as usize])
        .collect::<Vec<_>>()
        .join(separator)
}
