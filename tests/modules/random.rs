//! For the build script: modules of random structs, and the measurements that a test takes of them.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs};

use random_structs::{Case, Scalar, Type};
use vertex_pull::build::Module;

/// Writes the modules, and random.rs. That file includes them, and has a function `check_all`, which
/// compares each struct's sizes and bytes with those that the WGSL specification gives.
pub(crate) fn write() {
    let mut includes = String::new();
    let mut checks = BTreeSet::new();
    for (seed, count) in (0..48).zip((2..=5).cycle()) {
        let case = Case::new(count, seed);
        let name = format!("random_{seed}");
        Module::new(&name).source(case.wgsl()).build();
        _ = writeln!(
            includes,
            r#"include!(concat!(env!("OUT_DIR"), "/{name}.rs"));"#
        );
        add_checks(&name, &case.root, &mut checks);
    }
    let checks: String = checks.into_iter().collect();
    let text = format!("{includes}#[allow(clippy::too_many_lines)]\nfn check_all() {{\n{checks}}}");
    let folder = env::var_os("OUT_DIR").expect("this is a build script");
    fs::write(Path::new(&folder).join("random.rs"), text).expect("`OUT_DIR` can be written to");
}

/// Adds Rust statements about each struct in `ty`.
fn add_checks(module: &str, ty: &Type, checks: &mut BTreeSet<String>) {
    match ty {
        Type::Array(element, _) => add_checks(module, element, checks),
        Type::Struct(declaration) => {
            let path = format!("{module}::{}", declaration.name);
            checks.insert(of_bytes(&path, ty));
            checks.extend(of_tail(&path, ty));
            for member in &declaration.members {
                add_checks(module, &member.ty, checks);
            }
        }
        _ => {}
    }
}

/// Sets the numbers of a struct to 1, 2, 3, ..., and expects each at its offset, with zeroes between.
fn of_bytes(path: &str, ty: &Type) -> String {
    let size = ty.tail().map_or(ty.size(), |(offset, _)| offset);
    let mut expected = vec![0; size as usize];
    let mut statements = String::new();
    for (number, leaf) in (1_u16..).zip(ty.leaves("it", 0, 0)) {
        let (fraction, bytes) = match leaf.scalar {
            Scalar::F16 => (".0", half(number).to_le_bytes().to_vec()),
            Scalar::F32 => (".0", f32::from(number).to_le_bytes().to_vec()),
            Scalar::I32 | Scalar::U32 => ("", u32::from(number).to_le_bytes().to_vec()),
        };
        expected[leaf.offset as usize..][..bytes.len()].copy_from_slice(&bytes);
        _ = write!(statements, "{} = {number}{fraction}; ", leaf.path);
    }
    let it = if statements.is_empty() { "_" } else { "it" };
    let expected = expected.escape_ascii();
    format!("check_bytes!({path}, |{it}| {{ {statements}}}, b\"{expected}\");\n")
}

/// The bits of a whole number from 1 to 2047 as an `f16`.
fn half(number: u16) -> u16 {
    let exponent = u16::try_from(number.ilog2()).expect("a `u16` has 16 bits");
    (exponent + 15) << 10 | (number << (10 - exponent)) & 0x3ff
}

fn of_tail(path: &str, ty: &Type) -> Option<String> {
    let (offset, stride) = ty.tail()?;
    let empty = ty.size().next_multiple_of(4);
    let filled = (offset + 200 * stride).next_multiple_of(4).max(ty.size());
    Some(format!(
        "check_tail!({path}, [{offset}, {empty}, {filled}]);\n"
    ))
}
