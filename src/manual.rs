//! The manual. Start with the [guide], and look words up in the [glossary].
//!
//! | subject | pages |
//! |---|---|
//! | Describing vertices | [Vertex structs and formats](vertices), [Packing vertices](packing) |
//! | Compiling shaders | [Shader options](options), [Typed modules](modules), [WESL](wesl), [Build scripts and hot reload](build_scripts) |
//! | Drawing | [Drawing with wgpu](wgpu), [Indices, bases and offsets](indexing), [Accessors](accessors) |
//! | Many meshes | [Pools](pools), [Placements](placements), [Baking meshes](baking) |
//! | Looking things up | [Troubleshooting](troubleshooting), [Moving from other tools](moving), [Platforms and limits](platforms), [Performance](performance) |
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
    glossary = "glossary.md",
    // Its snippets are parts of one program, which `tests/guide` puts together.
    #[cfg(not(doctest))]
    guide = "guide.md",
    indexing = "indexing.md",
    modules = "modules.md",
    moving = "moving.md",
    options = "options.md",
    packing = "packing.md",
    performance = "performance.md",
    placements = "placements.md",
    platforms = "platforms.md",
    pools = "pools.md",
    testing = "testing.md",
    troubleshooting = "troubleshooting.md",
    vertices = "vertices.md",
    wesl = "wesl.md",
    wgpu = "wgpu.md",
}
