//! For the build script: modules of random structs, and the measurements that a test takes of them.

use std::fmt::Write as _;
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

use random_structs::{Case, Struct, Type};
use vertex_pull::build::Module;

/// Writes the modules, and random.rs. That file includes them, and has a function `measure`, which
/// hands each size and offset to `check` beside the value that the WGSL specification gives.
pub(crate) fn write() {
    let mut includes = String::new();
    let mut checks = String::new();
    for (seed, count) in (0..48).zip((2..=5).cycle()) {
        let case = Case::new(count, seed);
        let name = format!("random_{seed}");
        Module::new(&name).source(case.wgsl()).build();
        _ = writeln!(
            includes,
            r#"include!(concat!(env!("OUT_DIR"), "/{name}.rs"));"#
        );
        for (expression, expected) in measurements(&name, &case.root) {
            _ = writeln!(checks, "check({expression:?}, {expression}, {expected});");
        }
    }
    let text = format!(
        "{includes}#[allow(clippy::too_many_lines)]\n\
         fn measure(mut check: impl FnMut(&str, usize, usize)) {{\n{checks}}}"
    );
    let folder = env::var_os("OUT_DIR").expect("this is a build script");
    fs::write(Path::new(&folder).join("random.rs"), text).expect("`OUT_DIR` can be written to");
}

/// Rust expressions about each struct in `ty`, and the value that each expression must have.
fn measurements(module: &str, ty: &Type) -> Vec<(String, u32)> {
    match ty {
        Type::Array(element, _) => measurements(module, element),
        Type::Struct(declaration) => of_struct(module, declaration),
        _ => Vec::new(),
    }
}

fn of_struct(module: &str, declaration: &Rc<Struct>) -> Vec<(String, u32)> {
    let path = format!("{module}::{}", declaration.name);
    let value = format!("{path}::default()");
    let ty = Type::Struct(Rc::clone(declaration));
    let mut all = Vec::new();
    if let Some((offset, stride)) = ty.tail() {
        let filled = (offset + 200 * stride).next_multiple_of(4).max(ty.size());
        all.extend([
            (format!("{path}::TAIL_OFFSET"), offset),
            (
                format!("{value}.to_bytes(&[]).len()"),
                ty.size().next_multiple_of(4),
            ),
            (
                format!("{value}.to_bytes(&[Zeroable::zeroed()].repeat(200)).len()"),
                filled,
            ),
        ]);
    } else {
        all.push((format!("size_of::<{path}>()"), ty.size()));
    }
    for (index, (offset, member)) in declaration.placed().enumerate() {
        if member.ty.tail().is_none() {
            all.push((format!("offset_of!({path}, m{index})"), offset));
            all.push((format!("size_of_val(&{value}.m{index})"), member.ty.size()));
        }
        all.extend(measurements(module, &member.ty));
    }
    all
}
