//! The option `fallback` gives what a second call with another fetch would.

use vertex_pull::{Fetch, Format, Layout, Options, Shader, compile, pull_shader};

const POINTS: Layout = Layout::single(Format::Float32x3);
const WGSL: &str = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }";

macro_rules! points {
    ($($options:tt)*) => {
        pull_shader!(
            source = "@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }",
            buffers = [{ POINTS }],
            $($options)*
        )
    };
}

const BOTH: Shader = points!(group = 2, base_offsets, fallback = texture);

#[test]
fn it_is_the_shader_of_that_fetch() {
    const STORAGE: Shader = points!(group = 2, base_offsets);
    const TEXTURE: Shader = points!(group = 2, base_offsets, fetch = texture);
    assert_eq!(BOTH.source(), STORAGE.source());
    assert_eq!(BOTH.entries(), STORAGE.entries());
    assert_eq!(BOTH.fallback(), Some(&TEXTURE));
    assert_eq!(STORAGE.fallback(), None);
}

#[test]
fn compile_gives_the_same() {
    let options = Options::new().group(2).base_offsets(true);
    let compiled = compile(WGSL, &[POINTS], &options.fallback(Fetch::Texture)).unwrap();
    assert_eq!(compiled.shader(), BOTH);
}
