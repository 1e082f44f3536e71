//! The manual. Start with the [guide], and look words up in the [glossary].
//!
//! | subject | pages |
//! |---|---|
//! | Describing vertices | [Vertex structs](mod@derive), [Formats](formats), [Packing vertices](packing) |
//! | Compiling shaders | [Shader options](options), [Typed modules](modules), [Several pipelines](pipelines), [WESL](wesl), [Build scripts and hot reload](build_scripts) |
//! | Drawing | [Drawing with wgpu](wgpu), [Per-draw parameters](parameters), [Fallbacks and WebGL2](fallbacks) |
//! | What only pulling can do | [Accessors](accessors), [Per-face data and merged instances](indexing), [Pools](pools), [Baking meshes](baking), [Placements](placements) |
//! | Looking things up | [Troubleshooting](troubleshooting), [Moving from other tools](moving), [Platforms and versions](platforms), [Limits](limits), [Performance](performance) |
//! | Contributing | [Architecture](architecture), [Testing](testing) |
//!
//! These modules exist only in the documentation. Their text is the folder `docs` of this package.

/// Makes a module of each page. The snippets of the pages thereby become doctests.
macro_rules! pages {
    ($($(#[$attribute:meta])* $page:ident = $file:literal,)*) => {$(
        $(#[$attribute])*
        #[doc = include_str!(concat!("../docs/", $file))]
        #[cfg_attr(not(doctest), doc = concat!("<script>", include_str!("manual/links.js"), "</script>"))]
        pub mod $page {}
    )*};
}

pages! {
    accessors = "accessors.md",
    architecture = "architecture.md",
    baking = "baking.md",
    build_scripts = "build-scripts.md",
    derive = "derive.md",
    fallbacks = "fallbacks.md",
    formats = "formats.md",
    glossary = "glossary.md",
    // Its snippets are parts of one program, which `tests/guide` puts together.
    #[cfg(not(doctest))]
    guide = "guide.md",
    indexing = "indexing.md",
    limits = "limits.md",
    modules = "modules.md",
    moving = "moving.md",
    options = "options.md",
    packing = "packing.md",
    parameters = "parameters.md",
    performance = "performance.md",
    pipelines = "pipelines.md",
    placements = "placements.md",
    platforms = "platforms.md",
    pools = "pools.md",
    testing = "testing.md",
    troubleshooting = "troubleshooting.md",
    wesl = "wesl.md",
    wgpu = "wgpu.md",
}
