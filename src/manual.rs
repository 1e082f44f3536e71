//! Runs the snippets of the manual as doctests.

macro_rules! pages {
    ($($page:ident = $path:literal,)*) => {
        $(#[doc = include_str!($path)] mod $page {})*
    };
}

pages! {
    accessors = "../docs/accessors.md",
    base_offsets = "../docs/base-offsets.md",
    build_scripts = "../docs/build-scripts.md",
    derive = "../docs/derive.md",
    first_index = "../docs/first-index.md",
    formats = "../docs/formats.md",
    indexing = "../docs/indexing.md",
    limits = "../docs/limits.md",
    modules = "../docs/modules.md",
    packing = "../docs/packing.md",
    parameters = "../docs/parameters.md",
    moving = "../docs/moving.md",
    pipelines = "../docs/pipelines.md",
    platforms = "../docs/platforms.md",
    pools = "../docs/pools.md",
    texture_builtins = "../docs/texture-builtins.md",
    texture_fetch = "../docs/texture-fetch.md",
    wesl = "../docs/wesl.md",
    wgpu = "../docs/wgpu.md",
    wgpu_versions = "../docs/wgpu-versions.md",
}
