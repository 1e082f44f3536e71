//! The WGSL through which a scene's shader reports.
//!
//! An entry point calls `see_vec2_f32(row, value)`, or its like for another type, once for each
//! row, and returns `report()`. The uniform `probe` says which row a draw keeps.

use std::fmt::Write;

use gpu_tests::oracle::{Scalar, Type};

use super::Row;

/// `probe` holds the row to keep, a zero that no compiler can foresee, and the number of columns.
const SEE: &str = "
@group(0) @binding(0) var<uniform> probe: vec4<u32>;
var<private> kept: vec4<u32>;
fn see(row: u32, bits: vec4<u32>) { kept += bits * u32(row == probe.x); }
";

const REPORT: &str = "
struct Seen {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) bits: vec4<u32>,
}
fn report() -> Seen { return Seen(vec4<f32>(0, 0, 0, 1), kept); }
";

const REPORT_AT: &str = "
fn report_at(column: u32) -> Seen {
    return Seen(vec4<f32>(f32(2 * column + 1) / f32(probe.z) - 1, 0, 0, 1), kept);
}
";

const FRAGMENT: &str =
    "@fragment fn fs(seen: Seen) -> @location(0) vec4<u32> { return seen.bits; }\n";

impl Row {
    pub(crate) fn ty(self) -> Type {
        match self {
            Self::Input(_, ty) | Self::Loaded { ty, .. } => ty,
            _ => Scalar::U32.x(1),
        }
    }

    /// The attribute that declares it.
    pub(crate) fn attribute(self) -> String {
        match self {
            Self::Input(location, _) | Self::Loaded { location, .. } => {
                format!("@location({location})")
            }
            Self::VertexIndex => "@builtin(vertex_index)".into(),
            Self::InstanceIndex => "@builtin(instance_index)".into(),
            Self::Levels(_) | Self::Samples(_) => panic!("{self:?} is no input"),
        }
    }
}

/// The name of the function that reports a value of `ty`.
pub(crate) fn see(ty: Type) -> String {
    match ty.width {
        1 => format!("see_{}", ty.scalar),
        width => format!("see_vec{width}_{}", ty.scalar),
    }
}

/// An expression for the bits of `value`, as a `vec4<u32>` that ends in zeros.
pub(crate) fn bits(ty: Type, value: &str) -> String {
    let wide = match ty.scalar {
        Scalar::F16 => Scalar::F32,
        scalar => scalar,
    };
    let zeros = ", 0".repeat(4 - ty.width);
    let widened = wide.x(ty.width);
    format!("bitcast<vec4<u32>>(vec4<{wide}>({widened}({value}){zeros}))")
}

/// An entry point that takes `rows` as loose parameters.
pub(super) fn loose(rows: &[Row], sweep: bool) -> String {
    let mut parameters = String::new();
    let mut body = String::new();
    for (index, row) in rows.iter().enumerate() {
        let ty = row.ty();
        writeln!(parameters, "    {} in_{index}: {ty},", row.attribute()).unwrap();
        writeln!(body, "    {}({index}, in_{index});", see(ty)).unwrap();
    }
    let (column, report) = if sweep {
        ("@builtin(vertex_index) column: u32", "report_at(column)")
    } else {
        ("", "report()")
    };
    format!("@vertex fn vs(\n{parameters}{column}) -> Seen {{\n{body}    return {report};\n}}\n")
}

/// `text`, with all that it uses and does not declare.
pub(crate) fn complete(text: &str) -> String {
    let mut wgsl = format!("{}{text}{SEE}", enables(text));
    for scalar in [Scalar::F32, Scalar::F16, Scalar::I32, Scalar::U32] {
        for ty in (1..=4).map(|width| scalar.x(width)) {
            let name = see(ty);
            if text.contains(&name) {
                let bits = bits(ty, "value");
                writeln!(
                    wgsl,
                    "fn {name}(row: u32, value: {ty}) {{ see(row, {bits}); }}"
                )
                .unwrap();
            }
        }
    }
    if text.contains("@vertex") {
        wgsl += REPORT;
        if !text.contains("@fragment") {
            wgsl += FRAGMENT;
        }
    }
    if text.contains("report_at") {
        wgsl += REPORT_AT;
    }
    wgsl
}

/// The directives that `text` needs.
pub(crate) fn enables(text: &str) -> &'static str {
    if text.contains("f16") {
        "enable f16;\n"
    } else {
        ""
    }
}
