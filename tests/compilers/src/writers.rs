//! naga's back ends, called as wgpu calls them.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, glsl, hlsl, msl, spv};
use naga::proc::BoundsCheckPolicies;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

/// A back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// SPIR-V.
    Spirv,
    /// Metal 2.4.
    Msl,
    /// Shader model 6.2, the first with `f16`.
    Hlsl,
    /// GLSL ES of this version, such as 300.
    Essl(u16),
}

/// A valid module.
#[derive(Debug)]
pub struct Translator {
    module: Module,
    info: ModuleInfo,
}

impl Translator {
    /// Parses and validates `wgsl`.
    #[must_use]
    pub fn new(wgsl: &str) -> Self {
        let module = naga::front::wgsl::parse_str(wgsl)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::all())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
        Self { module, info }
    }

    /// Translates one entry point. The text is empty for SPIR-V.
    ///
    /// # Errors
    ///
    /// What the back end has against it.
    pub fn write(&self, writer: Writer, stage: ShaderStage, name: &str) -> Result<String, String> {
        self.try_write(writer, stage, name)
            .map_err(|error| error.to_string())
    }

    fn try_write(
        &self,
        writer: Writer,
        shader_stage: ShaderStage,
        name: &str,
    ) -> Result<String, Box<dyn std::error::Error>> {
        let defaults = PipelineConstants::default();
        let (module, info) = process_overrides(
            &self.module,
            &self.info,
            Some((shader_stage, name)),
            &defaults,
        )?;
        let entry_point = name.to_owned();
        let mut text = String::new();
        match writer {
            Writer::Spirv => {
                let pipeline = spv::PipelineOptions {
                    shader_stage,
                    entry_point,
                };
                spv::write_vec(&module, &info, &spv::Options::default(), Some(&pipeline))?;
            }
            Writer::Msl => {
                let options = msl::Options {
                    lang_version: (2, 4),
                    ..Default::default()
                };
                let pipeline = msl::PipelineOptions {
                    entry_point: Some((shader_stage, entry_point)),
                    ..Default::default()
                };
                let (written, translated) = msl::write_string(&module, &info, &options, &pipeline)?;
                for name in translated.entry_point_names {
                    name?;
                }
                text = written;
            }
            Writer::Hlsl => {
                let options = hlsl::Options {
                    shader_model: hlsl::ShaderModel::V6_2,
                    ..Default::default()
                };
                let pipeline = hlsl::PipelineOptions {
                    entry_point: Some((shader_stage, entry_point)),
                    ..Default::default()
                };
                let mut writer = hlsl::Writer::new(&mut text, &options, &pipeline);
                for name in writer.write(&module, &info, None)?.entry_point_names {
                    name?;
                }
            }
            Writer::Essl(version) => {
                let options = glsl::Options {
                    version: glsl::Version::new_gles(version),
                    ..Default::default()
                };
                let pipeline = glsl::PipelineOptions {
                    shader_stage,
                    entry_point,
                    multiview: None,
                };
                let policies = BoundsCheckPolicies::default();
                glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, policies)?
                    .write()?;
            }
        }
        Ok(text)
    }
}
