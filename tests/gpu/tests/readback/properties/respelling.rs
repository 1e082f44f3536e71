//! However a shader is spelt, it reads the same.
//!
//! A driver takes far longer to compile a shader than naga does. So each scene is read back once,
//! and a respelling passes if it comes out as the same [`Program`]. Any other is read back too.

use std::cell::Cell;

use gpu_tests::{Driver, Gpu};
use proptest::collection::vec;

use super::program::Program;
use super::recipe::any_recipe;
use super::spelling::{Original, Respelt, any_spelling};
use super::{cases, for_all};
use crate::scene::{Mode, Scene};

const SPELLINGS_PER_SCENE: u32 = 25;

#[derive(Clone, Copy)]
enum Outcome {
    SameProgram,
    ReadBack,
    /// The shader hides a predeclared name, and the error says which.
    Refused,
}

fn judge(
    scene: &mut Scene,
    mode: Mode,
    original: &Program,
    respelt: Respelt,
) -> Result<Outcome, String> {
    (scene.wgsl, scene.renamed) = (respelt.wgsl, respelt.renamed);
    let compiled = match scene.compile(mode) {
        Ok(compiled) => compiled,
        Err(error) => {
            let error = error.to_string();
            let named = respelt
                .shadowed
                .is_some_and(|name| error.contains(&format!("`{name}`")));
            // An error of naga's could quote the name too, but then the shader would be at fault.
            return if named && naga::front::wgsl::parse_str(&scene.wgsl).is_ok() {
                Ok(Outcome::Refused)
            } else {
                Err(format!("{error}\n{mode:?}\n{}", scene.wgsl))
            };
        }
    };
    let shader = compiled.shader();
    let program = Program::of(shader).map_err(|error| format!("{error}\n{}", shader.source()))?;
    if program == *original {
        return Ok(Outcome::SameProgram);
    }
    scene
        .verify(Gpu::vulkan(), &[mode])
        .map(|()| Outcome::ReadBack)
}

#[test]
fn respelt_shaders_read_the_same() {
    let counts: [Cell<u32>; 3] = Default::default();
    let spellings = vec(any_spelling(), SPELLINGS_PER_SCENE as usize);
    let scenes = cases(500).div_ceil(SPELLINGS_PER_SCENE);
    // The spellings come first, so that they shrink first.
    for_all(
        Driver::Vulkan,
        scenes,
        &(spellings, any_recipe()),
        |(spellings, recipe)| {
            let (scene, mode) = recipe.build(Gpu::vulkan());
            scene.verify(Gpu::vulkan(), &[mode])?;
            let compiled = scene.compile(mode).unwrap();
            let program = Program::of(compiled.shader())?;
            let original = Original::new(&scene.wgsl, compiled.shader().source());
            let mut copy = scene.clone();
            for spelling in &spellings {
                let outcome = judge(&mut copy, mode, &program, original.respell(spelling))?;
                counts[outcome as usize].update(|count| count + 1);
            }
            Ok(())
        },
    );
    let [same, read_back, refused] = counts.map(Cell::into_inner);
    let total = same + read_back + refused;
    println!(
        "{total} cases passed: {same} the same program, {read_back} read back, {refused} refused"
    );
    assert!(
        refused <= total / 4 + SPELLINGS_PER_SCENE,
        "too many were refused"
    );
}
