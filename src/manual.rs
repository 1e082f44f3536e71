//! Runs the snippets of the manual as doctests.

macro_rules! pages {
    ($($page:ident = $path:literal,)*) => {
        $(#[doc = include_str!($path)] mod $page {})*
    };
}

pages! {
    accessors = "../docs/accessors.md",
    architecture = "../docs/architecture.md",
    build_scripts = "../docs/build-scripts.md",
    derive = "../docs/derive.md",
    fallbacks = "../docs/fallbacks.md",
    formats = "../docs/formats.md",
    indexing = "../docs/indexing.md",
    limits = "../docs/limits.md",
    modules = "../docs/modules.md",
    moving = "../docs/moving.md",
    packing = "../docs/packing.md",
    parameters = "../docs/parameters.md",
    pipelines = "../docs/pipelines.md",
    platforms = "../docs/platforms.md",
    pools = "../docs/pools.md",
    wesl = "../docs/wesl.md",
    wgpu = "../docs/wgpu.md",
}
