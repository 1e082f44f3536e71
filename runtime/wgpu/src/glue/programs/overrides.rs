//! The values of a shader's overrides, for every stage that uses its module.

use alloc::string::String;
use alloc::vec::Vec;

use vertex_pull_runtime::Shader;

use super::super::wgpu;

type Constants<'a> = Vec<(&'a str, f64)>;

self_cell::self_cell! {
    /// The `constants` of a stage, with the keys that they borrow.
    pub(crate) struct OverrideValues {
        owner: Vec<(String, f64)>,
        #[covariant]
        dependent: Constants,
    }
}

impl OverrideValues {
    /// Those of `given` that `shader` declares. wgpu refuses any other.
    pub(crate) fn of(shader: &Shader<'_>, given: &[(String, f64)]) -> Self {
        let declared = given.iter().filter(|(key, _)| declares(shader, key));
        Self::new(declared.cloned().collect(), |values| {
            values
                .iter()
                .map(|(key, value)| (key.as_str(), *value))
                .collect()
        })
    }

    pub(crate) fn options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions {
            constants: self.borrow_dependent(),
            ..Default::default()
        }
    }
}

pub(crate) fn declares(shader: &Shader<'_>, key: &str) -> bool {
    shader.overrides().iter().any(|it| it.key() == key)
}
