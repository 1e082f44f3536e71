//! Choosing a shader, and fitting it into the caller's groups.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::mismatch_between;
use vertex_pull_runtime::Shader;

use super::super::verdict::catch;
use super::super::wgpu;
use super::overrides::declares;
use super::plan::{GivenLayout, Plan};
use super::program::{CreateModule, Program};
use super::{fit, trial};
use crate::error::{Error, refuse};

/// Makes a [`Program`]. [`Program::builder`] starts one.
///
/// ```
/// # use {vertex_pull_runtime::Shader, vertex_pull_wgpu::wgpu_31::{Error, Program, layout_entries}};
/// # fn make(device: &wgpu::Device, pulled: &Shader, native: &Shader, scene: &Shader)
/// # -> Result<Program, Error> {
/// let camera = layout_entries(scene, 0);
/// Program::builder(device, pulled).fallback(native).group(0, &camera).build()
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `build`"]
pub struct ProgramBuilder<'a> {
    device: &'a wgpu::Device,
    /// The first choice, then the fallbacks.
    shaders: Vec<Shader<'a>>,
    fragment: Option<Shader<'a>>,
    groups: BTreeMap<u32, GivenLayout>,
    overrides: Vec<(String, f64)>,
    downlevel: Option<wgpu::DownlevelFlags>,
}

impl Program {
    /// Makes the module and the layouts of a shader: the short form of [`Self::builder`].
    ///
    /// # Errors
    ///
    /// If neither the shader nor its fallback fits the device. The error names the feature, the
    /// limit or the binding.
    pub fn new(device: &wgpu::Device, shader: &Shader<'_>) -> Result<Self, Error> {
        Self::builder(device, shader).build()
    }

    /// Returns a [`ProgramBuilder`], for a program with fallbacks, overrides, your own bind group
    /// layouts or another shader's fragment stage.
    pub fn builder<'a>(device: &'a wgpu::Device, shader: &Shader<'a>) -> ProgramBuilder<'a> {
        ProgramBuilder {
            device,
            shaders: Vec::new(),
            fragment: None,
            groups: BTreeMap::new(),
            overrides: Vec::new(),
            downlevel: None,
        }
        .fallback(shader)
    }
}

impl<'a> ProgramBuilder<'a> {
    /// Adds a shader to use if no earlier shader fits the device.
    ///
    /// If only the fetch differs, the option `fallback` is shorter.
    pub fn fallback(mut self, shader: &Shader<'a>) -> Self {
        self.shaders.push(*shader);
        self.shaders.extend(shader.fallback());
        self
    }

    /// Takes the fragment stage from another shader.
    ///
    /// The layouts then hold what the first shader's vertex stage and this shader's fragment stage
    /// can see. The slots of this shader's accessors follow all slots of the first shader. If no
    /// choice fits the device, this shader's own `fallback` is tried.
    pub fn fragment(mut self, shader: &Shader<'a>) -> Self {
        self.fragment = Some(*shader);
        self
    }

    /// Gives a group's entries in place of the reflected ones, even for a group that the shader
    /// never mentions.
    ///
    /// The entries are checked against the shader, and count towards the device's limits. They may
    /// hold more than the shader uses. Leave out pulled buffers and parameters: the program adds
    /// those that the chosen shader needs.
    pub fn group(mut self, index: u32, entries: &[wgpu::BindGroupLayoutEntry]) -> Self {
        let given = GivenLayout::Entries(entries.to_vec());
        self.groups.insert(index, given);
        self
    }

    /// Gives a group's finished layout, which must hold any pulled buffers and parameters too.
    ///
    /// wgpu cannot list a layout's entries, so only wgpu checks this one. The program assumes that
    /// the layout has the shader's entries for that group, with the same dynamic offsets.
    pub fn group_layout(mut self, index: u32, layout: &wgpu::BindGroupLayout) -> Self {
        self.groups
            .insert(index, GivenLayout::Finished(layout.clone()));
        self
    }

    /// Sets overrides for every stage: the `constants()` of a generated `Overrides`, or pairs of a
    /// key and a value. Of two values for one key, the later counts.
    ///
    /// ```
    /// # use {vertex_pull_runtime::Shader, vertex_pull_wgpu::wgpu_31::{Error, Program}};
    /// # fn make(device: &wgpu::Device, shader: &Shader) -> Result<Program, Error> {
    /// Program::builder(device, shader).overrides([("exposure", 1.5)]).build()
    /// # }
    /// ```
    pub fn overrides<'k>(mut self, values: impl IntoIterator<Item = (&'k str, f64)>) -> Self {
        for (key, value) in values {
            self.overrides.retain(|(earlier, _)| earlier != key);
            self.overrides.push((key.into(), value));
        }
        self
    }

    /// Gives the adapter's `get_downlevel_capabilities().flags`, which cannot be read from a
    /// device.
    ///
    /// A shader that needs a missing flag is then refused with a remedy, and `FULL_DRAW_INDEX_UINT32`
    /// lets pools and merged instances use indices from 2²⁴ on. If you do not call this, the program
    /// assumes that only WebGL2 and OpenGL ES before 3.2 lack a base vertex.
    pub fn downlevel(mut self, flags: wgpu::DownlevelFlags) -> Self {
        self.downlevel = Some(flags);
        self
    }

    /// Makes the program from the first shader that fits the device.
    ///
    /// The fragment stage is checked too. For a depth pass, the option `fragment = none` leaves it out.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](super::super::ErrorKind::Unsupported), with a line for each shader, if none fits.
    /// [`Layout`](super::super::ErrorKind::Layout) if a group or the fragment stage cannot serve one of
    /// the shaders, chosen or not: a fault in a fallback shows on every device.
    pub fn build(self) -> Result<Program, Error> {
        let device = self.device;
        self.build_with(|descriptor| device.create_shader_module(descriptor))
    }

    /// [`Self::build`], with your own call that makes each shader module.
    ///
    /// `create_module` gets the label and the WGSL of the chosen shader, and then those of a
    /// separate fragment shader. If wgpu refuses the result, it gets the next fallback.
    ///
    /// ```
    /// # use {vertex_pull_runtime::Shader, vertex_pull_wgpu::wgpu_31::{Error, Program}};
    /// # fn make(device: &wgpu::Device, shader: &Shader) -> Result<Program, Error> {
    /// Program::builder(device, shader).build_with(|descriptor| {
    ///     let checks = wgpu::ShaderRuntimeChecks::unchecked();
    ///     // SAFETY: no draw indexes past its buffers, and every loop of the shader ends.
    ///     unsafe { device.create_shader_module_trusted(descriptor, checks) }
    /// })
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::build`].
    pub fn build_with(
        self,
        mut create_module: impl FnMut(wgpu::ShaderModuleDescriptor<'_>) -> wgpu::ShaderModule,
    ) -> Result<Program, Error> {
        self.choose(&mut create_module)
    }

    fn choose(&self, create_module: &mut CreateModule<'_>) -> Result<Program, Error> {
        let is_declared = |key| {
            self.shaders
                .iter()
                .chain(&self.fragment)
                .any(|it| declares(it, key))
        };
        if let Some((key, _)) = self.overrides.iter().find(|(key, _)| !is_declared(key)) {
            refuse!(
                Value(self.shaders[0].label()),
                "the shader has no override `{key}`. Check the name. The key of an override with \
                 an `@id` is that number."
            );
        }
        let is_set = |key: &str| self.overrides.iter().any(|(given, _)| given == key);
        for shader in &self.shaders {
            if let Some(mismatch) = self
                .fragment
                .and_then(|it| mismatch_between(shader, &it, is_set))
            {
                refuse!(
                    Layout(shader.label()),
                    "{mismatch}. To fix that, {}.",
                    mismatch.remedy()
                );
            }
        }
        // The fragment shader's fallback is only tried once every other choice has failed.
        let last_resort = self.fragment.and_then(|it| it.fallback()).map(Some);
        let mut candidates = Vec::new();
        for fragment in [self.fragment.as_ref()].into_iter().chain(last_resort) {
            for shader in &self.shaders {
                let plan = Plan::new(shader, fragment, &self.groups, self.device, self.downlevel)?;
                candidates.push((shader, fragment, plan));
            }
        }
        let mut refusals: Option<Error> = None;
        for (shader, fragment, plan) in candidates {
            match self.attempt(shader, fragment, plan, create_module) {
                Ok(program) => return Ok(program),
                Err(error) => refusals
                    .get_or_insert_with(|| error.clone())
                    .add_line(&error),
            }
        }
        Err(refusals.expect("the builder starts with a shader"))
    }

    fn attempt(
        &self,
        shader: &Shader<'_>,
        fragment: Option<&Shader<'_>>,
        plan: Plan,
        create_module: &mut CreateModule<'_>,
    ) -> Result<Program, Error> {
        let shading = fragment.unwrap_or(shader);
        fit::check(&plan, shader, shading, self.device, self.downlevel)?;
        let create = || {
            Program::create(
                self.device,
                shader,
                fragment,
                plan,
                &self.overrides,
                create_module,
            )
        };
        let validation = wgpu::ErrorFilter::Validation;
        let program = match catch(self.device, validation, create) {
            Ok(program) => program,
            Err(cause) => refuse!(
                Unsupported(shader.label()),
                "wgpu refuses the shader on this device: {cause}. Request the missing feature or \
                 limit, change what wgpu names, or add a fallback shader."
            ),
        };
        if self.device.adapter_info().backend == wgpu::Backend::Gl {
            program.keep(trial::check(&program, shader, shading)?);
        }
        Ok(program)
    }
}
