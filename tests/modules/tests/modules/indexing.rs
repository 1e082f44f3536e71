//! `merge_instances`, `slot(n)` and `defaults` among several pipelines.

use modules_tests::built;
use modules_tests::expanded::faces::{clear, measure, outline, plain};
use vertex_pull::reflect::Stages;

#[test]
fn the_macro_a_build_script_and_a_reload_agree() {
    for (expanded, built, reloaded) in [
        (plain::SHADER, built::faces::plain::SHADER, plain::reload()),
        (
            outline::SHADER,
            built::faces::outline::SHADER,
            outline::reload(),
        ),
        (
            measure::SHADER,
            built::faces::measure::SHADER,
            measure::reload(),
        ),
        (clear::SHADER, built::faces::clear::SHADER, clear::reload()),
    ] {
        assert_eq!(expanded, built);
        assert_eq!(expanded, reloaded.unwrap().shader());
    }
}

#[test]
fn inner_options_override_the_outer_ones() {
    let shaders = [plain::SHADER, outline::SHADER, measure::SHADER];
    assert_eq!(
        shaders.map(|it| it.vertices_per_instance()),
        [Some(6), Some(3), None]
    );
    assert!(
        outline::SHADER
            .source()
            .contains("inputs.v.tint = vec2(0.1f, -2.0f)")
    );
    assert!(
        measure::SHADER
            .source()
            .contains("value.tint = vec2(1.0f, -1.0f)")
    );
}

#[test]
fn every_pipeline_that_reads_the_buffer_has_the_same_entry() {
    let [buffer] = plain::SHADER.group(1) else {
        panic!("one entry")
    };
    assert_eq!(buffer.visibility(), Stages::VERTEX | Stages::COMPUTE);
    assert_eq!(outline::SHADER.group(1), [*buffer]);
    assert_eq!(measure::SHADER.group(1), [*buffer]);
    assert_eq!(clear::SHADER.group(1), []);
}
