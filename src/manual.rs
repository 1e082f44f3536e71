//! Runs the snippets of the manual as doctests.

macro_rules! pages {
    ($($page:ident = $path:literal,)*) => {
        $(#[doc = include_str!($path)] mod $page {})*
    };
}

pages! {
    derive = "../docs/derive.md",
    formats = "../docs/formats.md",
    platforms = "../docs/platforms.md",
    wgpu = "../docs/wgpu.md",
}
