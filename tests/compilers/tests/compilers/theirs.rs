//! Every vertex entry point of the corpus: pulled plainly, and with all that WebGL2 needs.

use std::sync::LazyLock;

use vertex_pull::Fetch;

use crate::case::Case;

pub(crate) static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for shader in corpus::shaders() {
        for entry in &shader.vertex_entries {
            let plain = shader.options(entry, entry.fragments.first().map(|name| &**name));
            let webgl = plain
                .clone()
                .fetch(Fetch::Texture)
                .first_index(true)
                .base_offsets(true)
                .texture_builtins(true);
            for (options, essl, variant) in [(plain, 310, "storage"), (webgl, 300, "texture")] {
                let name = format!("{} of {}, {variant}", entry.name, shader.name);
                let mut case =
                    Case::new(name, &shader.wgsl, &entry.layouts(), &options, Some(essl));
                case.is_ours = false;
                cases.push(case);
            }
        }
    }
    cases
});

#[test]
fn the_corpus_is_whole() {
    assert_eq!(CASES.len(), 2 * 93);
    assert_eq!(corpus::left_out().len(), 2, "{:#?}", corpus::left_out());
}
