//! Measures the linking of 100 and of 1,000 WESL files, and then the whole of `compile`.
//!
//! Each file has 11 functions. All of them are used, and each name clashes with one of every other
//! file. The time is read from `/proc`, so this needs Linux.

use std::fmt::Write as _;
use std::{env, fs, process};

use corpus::cpu_seconds;
use vertex_pull_codegen::{Options, compile};

const RUNS: u32 = 10;
const MAIN: &str = "@compute @workgroup_size(1) fn cs() { _ = package::m0::f10(1); }";

/// The file `index`, which imports from two later ones.
fn file(index: usize, count: usize) -> String {
    let mut text = String::new();
    let mut sum = "x".to_owned();
    for later in (2 * index + 1..count).take(2) {
        _ = writeln!(text, "import package::m{later}::f10 as g{later};");
        _ = write!(sum, " + g{later}(x)");
    }
    _ = writeln!(text, "fn f0(x: f32) -> f32 {{ return {sum}; }}");
    for previous in 0..10 {
        let next = previous + 1;
        _ = writeln!(
            text,
            "fn f{next}(x: f32) -> f32 {{ return f{previous}(x); }}"
        );
    }
    text
}

fn main() {
    let folder = env::temp_dir().join(format!("vertex-pull-linking-{}", process::id()));
    fs::create_dir_all(&folder).expect("a temporary folder");
    let options = Options::new().root(&folder);
    for count in [100, 1000] {
        for index in 0..count {
            let path = folder.join(format!("m{index}.wesl"));
            fs::write(path, file(index, count)).expect("a temporary file");
        }
        let start = cpu_seconds();
        for _ in 0..RUNS {
            // Directives are checked right after linking, so a wrong one ends the call there.
            let error = compile(&format!("enable nothing; {MAIN}"), &[], &options).unwrap_err();
            assert!(error.to_string().contains("`nothing`"), "{error}");
        }
        let linked = cpu_seconds();
        compile(MAIN, &[], &options).expect("the shader compiles");
        println!(
            "{count} files: {:.3} s to link, {:.2} s in all",
            (linked - start) / f64::from(RUNS),
            cpu_seconds() - linked,
        );
    }
    _ = fs::remove_dir_all(folder);
}
