//! Property tests. A case is one generated shader with its layouts and options.
//!
//! `VERTEX_PULL_CASES` sets how many cases each test runs, and `VERTEX_PULL_SEED` which ones.
//!
//! `GALLIVM_PERF=nopt` about halves lavapipe's time, and for a long run it pays to optimise naga with
//! `--config profile.dev.package.naga.opt-level=2`. The tests of scenes, stores and spellings also run
//! on lavapipe 22 and `SwiftShader` (set `VK_DRIVER_FILES`), and fastest on GLES with softpipe
//! (`GALLIUM_DRIVER=softpipe DRAW_USE_LLVM=0`).

mod layouts;
mod packing;
mod program;
mod recipe;
mod respelling;
mod shape;
mod spelling;
mod stores;
mod structs;

use std::cell::Cell;
use std::env;
use std::str::FromStr;

use gpu_tests::Driver;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

fn setting<T: FromStr>(name: &str, default: T) -> T {
    env::var(name).map_or(default, |value| {
        let parsed = value.parse().ok();
        parsed.unwrap_or_else(|| panic!("{name} must be a whole number, not `{value}`"))
    })
}

fn cases(default: u32) -> u32 {
    setting("VERTEX_PULL_CASES", default)
}

/// Runs `test` on `cases` values, shrinks the first that fails, and says how many passed.
fn for_all<S: Strategy>(
    driver: Driver,
    cases: u32,
    strategy: &S,
    test: impl Fn(S::Value) -> Result<(), String>,
) -> u32 {
    let seed = setting("VERTEX_PULL_SEED", 0_u64);
    let mut runner = TestRunner::new(Config {
        cases,
        // Each driver gets cases of its own.
        rng_seed: RngSeed::Fixed(seed.wrapping_mul(3).wrapping_add(driver as u64)),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..Config::default()
    });
    let passed = Cell::new(0);
    let outcome = runner.run(strategy, |value| {
        test(value).map_err(TestCaseError::fail)?;
        passed.set(passed.get() + 1);
        Ok(())
    });
    match outcome {
        Ok(()) => passed.get(),
        Err(TestError::Fail(reason, _)) => {
            panic!("with VERTEX_PULL_SEED={seed}: {reason}")
        }
        Err(error) => panic!("{error}"),
    }
}

fn pulled_equals_native_and_the_specification(driver: Driver, default: u32) {
    driver.run(|gpu| {
        let native = Cell::new(0);
        let passed = for_all(driver, cases(default), &recipe::any_recipe(), |recipe| {
            let (scene, mode) = recipe.build(gpu);
            native.set(native.get() + u32::from(scene.has_native_form(gpu)));
            scene.verify(gpu, &[mode])
        });
        println!(
            "{passed} cases passed, {} against native fetch too",
            native.get()
        );
    });
}

#[test]
fn random_scenes_on_vulkan() {
    pulled_equals_native_and_the_specification(Driver::Vulkan, 200);
}

#[test]
fn random_scenes_on_gl() {
    pulled_equals_native_and_the_specification(Driver::Gl, 50);
}

#[test]
fn random_scenes_on_gles() {
    pulled_equals_native_and_the_specification(Driver::Gles30, 50);
}
