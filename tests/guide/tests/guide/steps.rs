//! The steps of the guide draw what the guide says, and the last one is `examples/guide`.

#[path = "../../build/items.rs"]
mod items;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs, io};

include!(concat!(env!("OUT_DIR"), "/steps.rs"));

#[test]
fn the_generated_wgsl_is_what_the_macro_generates() {
    let shown = include_str!(concat!(env!("OUT_DIR"), "/generated.wgsl"));
    let source = step1::SHADER.source();
    let source = &source[source.find("fn vp_fetch").unwrap()..];
    if env::var_os("UPDATE").is_some() {
        let guide = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guide.md");
        fs::write(
            guide,
            fs::read_to_string(guide).unwrap().replace(shown, source),
        )
        .unwrap();
    } else {
        assert!(
            shown == source,
            "run with UPDATE=1, so that docs/guide.md shows:\n{source}"
        );
    }
}

#[test]
fn the_example_is_the_last_step() {
    // The example has a header, more modules, and a `main` that checks the picture.
    let may_differ = ["", "fn main", "mod gpu", "mod shapes"];
    let read = |folder: &str, file| -> BTreeSet<String> {
        let text = fs::read_to_string(Path::new(folder).join(file)).unwrap();
        let mut items = items::split(&text.replace("\r\n", "\n"));
        items.retain(|item| !may_differ.contains(&item.name.as_str()));
        // These are all that rustfmt adds or removes.
        let layout = |c: char| c.is_whitespace() || ",{}".contains(c);
        items
            .iter()
            .map(|item| item.text.replace(layout, ""))
            .collect()
    };
    for file in ["main.rs", "scene.wgsl"] {
        let guide = read(concat!(env!("OUT_DIR"), "/step6"), file);
        let example = read(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/guide"),
            file,
        );
        let different: Vec<_> = guide.symmetric_difference(&example).collect();
        assert!(
            !guide.is_empty() && different.is_empty(),
            "{file}: {different:#?}"
        );
    }
}

#[test]
fn a_packed_vertex_has_the_size_that_the_guide_gives() {
    assert_eq!((step4::STRIDE, step5::STRIDE), (32, 12));
}

/// All steps write the same file, so one test runs them in turn.
#[test]
fn each_step_draws_its_picture() {
    let pulled = [
        step1::run,
        step2::run,
        step3::run,
        step4::run,
        step5::run,
        step6::run,
    ];
    let pulled: Vec<_> = (1..)
        .zip(pulled)
        .map(|(step, run)| picture(run, &format!("step{step}")))
        .collect();
    let native = [native1::run, native2::run, native3::run, native4::run];
    for (pulled, run) in pulled.iter().zip(native) {
        assert_eq!(changed(pulled, &picture(run, "native"), 1), 0.0);
    }
    assert_eq!(
        changed(&pulled[5], &picture(merged6::run, "merged"), 1),
        0.0
    );

    let [triangle, camera, material, shadow, packed, placed] = &pulled[..] else {
        unreachable!()
    };
    let blank = vec![[0, 0, 0, 255]; triangle.len()];
    for pair in [&blank, triangle, camera, material, shadow, placed].windows(2) {
        assert!(
            changed(pair[0], pair[1], 16) > 0.02,
            "a step adds nothing to see"
        );
    }
    // Rounding moves the edges of shapes, tiles and shadows over a few pixel centres.
    assert!(changed(shadow, packed, 16) < 0.005);
    // Only the beads are new. `examples/guide` compares this step with native fetch.
    assert!(changed(shadow, placed, 16) < 0.1);
}

/// Runs a step, and keeps its picture in `target/tmp`.
fn picture(run: fn(), name: &str) -> Vec<[u8; 4]> {
    env::set_current_dir(env!("CARGO_TARGET_TMPDIR")).unwrap();
    run();
    let path = format!("guide-{name}.png");
    fs::rename("guide.png", &path).unwrap();
    let mut file = png::Decoder::new(io::Cursor::new(fs::read(path).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; file.output_buffer_size().unwrap()];
    file.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

/// The share of pixels that differ in a channel by more than `tolerance`.
fn changed(a: &[[u8; 4]], b: &[[u8; 4]], tolerance: u8) -> f64 {
    let differs =
        |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|at| a[at].abs_diff(b[at]) > tolerance);
    a.iter().zip(b).filter(differs).count() as f64 / a.len() as f64
}
