//! Measures `compile` on the corpus's largest shader, and on one ten times its size.
//!
//! The larger one is ten copies with their own names and bindings. Each size runs in a process of
//! its own, which reads its time and its peak memory from `/proc`, so this needs Linux.

use std::collections::HashSet;
use std::process::Command;
use std::{env, fs};

use corpus::cpu_seconds;
use vertex_pull_codegen::compile;

const RUNS: usize = 3;

/// `wgsl` with `copy` after each module-scope name, and with bindings that no other copy has.
fn renamed(wgsl: &str, copy: usize) -> String {
    let module = naga::front::wgsl::parse_str(wgsl).expect("the corpus is valid");
    let names: HashSet<_> = (module.types.iter().map(|(_, ty)| &ty.name))
        .chain(module.constants.iter().map(|(_, constant)| &constant.name))
        .chain(
            module
                .global_variables
                .iter()
                .map(|(_, global)| &global.name),
        )
        .chain(module.functions.iter().map(|(_, function)| &function.name))
        .chain(module.entry_points.iter().map(|entry| &entry.function.name))
        .flatten()
        .map(String::as_str)
        .collect();
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(is_gap);
        if names.contains(word) {
            format!("{word}_{copy}{}", &piece[word.len()..])
        } else {
            piece.to_owned()
        }
    };
    let text: String = wgsl.split_inclusive(is_gap).map(rename).collect();
    text.replace("@binding(", &format!("@binding({copy}00 + "))
}

fn kibibytes(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("Linux's /proc");
    let line = status.lines().find_map(|line| line.strip_prefix(field));
    line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok())
        .expect("a size")
}

/// Compiles the file at `path` in this process, which has done nothing else.
fn measure(path: &str, buffers: &[vertex_pull_runtime::Layout<'_>], entries: [&str; 2]) {
    let wgsl = fs::read_to_string(path).expect("the parent saved it");
    let options = vertex_pull_codegen::Options::new()
        .entry(entries[0])
        .fragment(entries[1]);
    let options = options
        .group(0)
        .first_index(true)
        .base_offsets(true)
        .texture_builtins(true);
    let memory = kibibytes("VmRSS:");
    let start = cpu_seconds();
    compile(&wgsl, buffers, &options).expect("the shader compiles");
    let peak = kibibytes("VmHWM:") - memory;
    for _ in 1..RUNS {
        compile(&wgsl, buffers, &options).expect("the shader compiles");
    }
    println!(
        "{} bytes: {:.2} s for {RUNS} runs, {peak} KiB at the peak",
        wgsl.len(),
        cpu_seconds() - start
    );
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    if let [path, vertex, fragment, attributes @ ..] = &arguments[..] {
        let buffers = attributes.iter().map(|attribute| {
            let (location, format) = attribute.split_once('=').expect("location=format");
            let layout = vertex_pull_runtime::Layout::single(format.parse().expect("a format"));
            layout.at_location(location.parse().expect("a location"))
        });
        return measure(path, &buffers.collect::<Vec<_>>(), [vertex, fragment]);
    }

    let shader = corpus::shaders()
        .iter()
        .max_by_key(|shader| shader.wgsl.len())
        .expect("a corpus");
    let entry = &shader.vertex_entries[0];
    let attributes = entry
        .layouts()
        .into_iter()
        .flat_map(|layout| layout.attributes());
    let attributes: Vec<_> = attributes
        .map(|a| format!("{}={}", a.location(), a.format()))
        .collect();
    let path = env::temp_dir().join(format!("vertex-pull-scaling-{}.wgsl", std::process::id()));
    for copies in [1, 10] {
        let others = (1..copies).map(|copy| renamed(&shader.wgsl, copy));
        fs::write(&path, shader.wgsl.clone() + &others.collect::<String>())
            .expect("a temporary file");
        let mut child = Command::new(env::current_exe().expect("this program's path"));
        child
            .arg(&path)
            .args([&entry.name, &shader.fragment_entries[0]])
            .args(&attributes);
        assert!(child.status().expect("it starts again").success());
    }
    _ = fs::remove_file(path);
}
