//! A shader before and after the transform.

use std::sync::OnceLock;

use compilers_tests::{Translator, Writer};
use naga::ShaderStage;
use vertex_pull::{Compiled, Layout, Options, compile};

pub(crate) struct Case {
    pub(crate) name: String,
    /// Ours must be accepted afterwards, whether or not they were before.
    pub(crate) is_ours: bool,
    /// The version of GLSL ES that has all that the case needs, if any does.
    pub(crate) essl: Option<u16>,
    pub(crate) compiled: Compiled,
    original: String,
    translators: [OnceLock<Translator>; 2],
}

impl Case {
    pub(crate) fn new(
        name: String,
        wgsl: &str,
        layouts: &[Layout<'_>],
        options: &Options,
        essl: Option<u16>,
    ) -> Self {
        Self {
            compiled: compile(wgsl, layouts, options)
                .unwrap_or_else(|error| panic!("{name}: {error}")),
            name,
            is_ours: true,
            essl,
            original: wgsl.to_owned(),
            translators: Default::default(),
        }
    }

    pub(crate) fn text(&self, after: bool) -> &str {
        if after {
            self.compiled.shader().source()
        } else {
            &self.original
        }
    }

    /// Translates each entry point of the pipeline.
    pub(crate) fn write(
        &self,
        writer: Writer,
        after: bool,
    ) -> Result<Vec<(ShaderStage, String)>, String> {
        let translator =
            self.translators[usize::from(after)].get_or_init(|| Translator::new(self.text(after)));
        let shader = self.compiled.shader();
        let stages = [
            (ShaderStage::Vertex, shader.vertex_entry()),
            (ShaderStage::Fragment, shader.fragment_entry()),
            (ShaderStage::Compute, shader.compute_entry()),
        ];
        stages
            .into_iter()
            .filter_map(|(stage, name)| {
                Some(
                    translator
                        .write(writer, stage, name?)
                        .map(|text| (stage, text)),
                )
            })
            .collect()
    }
}
