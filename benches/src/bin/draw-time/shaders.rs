//! The WGSL in `benches/shaders`. It is compiled in, so that the program runs on any machine.

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../shaders/", $name, ".wgsl")))),*]
    };
}

const FILES: &[(&str, &str)] = embed! {
    "output" "quads" "forest" "forest/clusters"
    "floats" "floats/record" "floats/vectors" "separate/record" "separate/vectors"
    "instanced" "instanced/record" "instanced/vectors"
    "packed" "packed/multiply" "packed/unpack"
    "position" "position/record" "position/vectors"
    "scene" "scene/rocks" "scene/switch" "scene/hoisted" "scene/shared"
};

/// The text of one file.
pub fn file(name: &str) -> &'static str {
    let found = FILES.iter().find(|(known, _)| *known == name);
    found.expect("every shader is in `FILES`").1
}

/// The name and the text of each file in `folder`.
pub fn in_folder(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let inside = move |path: &'static str| path.strip_prefix(folder)?.strip_prefix('/');
    FILES
        .iter()
        .filter_map(move |&(path, text)| Some((inside(path)?, text)))
}

/// A file, after the fragment stage that all contenders share.
pub fn shading(name: &str) -> String {
    [file("output"), file(name)].concat()
}

/// [`shading`] with the vertex entry point that a user of native fetch or of vertex-pull writes.
pub fn plain(name: &str) -> String {
    shading(name) + "@vertex fn vs(v: Vertex) -> Out { return shade(v); }\n"
}
