//! Choosing a shader, and fitting it into the caller's groups.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use vertex_pull_runtime::Shader;

use super::super::{error::Error, wgpu};
use super::fit::{self, DeviceAbilities};
use super::plan::{GivenGroup, Plan};
use super::program::Program;
use crate::refusal::FromRefusal as _;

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
    shader: Shader<'a>,
    fallbacks: Vec<Shader<'a>>,
    fragment: Option<Shader<'a>>,
    groups: BTreeMap<u32, GivenGroup>,
    downlevel: wgpu::DownlevelFlags,
}

impl Program {
    /// Makes the module and the layouts of a shader: the short form of [`Self::builder`].
    ///
    /// # Errors
    ///
    /// If the shader is beyond the device's limits, as with too few storage buffers or groups.
    pub fn new(device: &wgpu::Device, shader: &Shader<'_>) -> Result<Self, Error> {
        Self::builder(device, shader).build()
    }

    /// Starts a program that has fallbacks, groups of your own or another's fragment stage.
    pub fn builder<'a>(device: &'a wgpu::Device, shader: &Shader<'a>) -> ProgramBuilder<'a> {
        ProgramBuilder {
            device,
            shader: *shader,
            fallbacks: shader.fallback().into_iter().copied().collect(),
            fragment: None,
            groups: BTreeMap::new(),
            downlevel: wgpu::DownlevelFlags::all(),
        }
    }
}

impl<'a> ProgramBuilder<'a> {
    /// Adds a shader to use if no earlier shader fits the device.
    ///
    /// If only the fetch differs, the option `fallback` is shorter.
    pub fn fallback(mut self, shader: &Shader<'a>) -> Self {
        self.fallbacks.push(*shader);
        self.fallbacks.extend(shader.fallback());
        self
    }

    /// Takes the fragment stage from another shader.
    ///
    /// The layouts then hold what the first shader's vertex stage and this shader's fragment stage
    /// can see. The slots of this shader's accessors follow all slots of the first shader.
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
        let given = GivenGroup::Entries(entries.to_vec());
        self.groups.insert(index, given);
        self
    }

    /// Gives a group's finished layout, which must hold any pulled buffers and parameters too.
    ///
    /// wgpu cannot list a layout's entries, so only wgpu checks this one. The program assumes that
    /// the layout has the shader's entries for that group, with the same dynamic offsets.
    pub fn group_layout(mut self, index: u32, layout: &wgpu::BindGroupLayout) -> Self {
        self.groups
            .insert(index, GivenGroup::Layout(layout.clone()));
        self
    }

    /// Gives the adapter's `get_downlevel_capabilities().flags`, which a device does not tell.
    ///
    /// Some OpenGL ES 3.1 drivers have storage buffers in every stage but the vertex stage, and
    /// their limits do not show it.
    pub fn downlevel(mut self, flags: wgpu::DownlevelFlags) -> Self {
        self.downlevel = flags;
        self
    }

    /// Makes the program from the first shader that fits the device.
    ///
    /// # Errors
    ///
    /// [`Unsupported`](super::super::ErrorKind::Unsupported), with a line for each shader, if none fits.
    /// [`Layout`](super::super::ErrorKind::Layout) if a group or the fragment stage cannot serve one of
    /// the shaders, chosen or not: a fault in a fallback shows on every device.
    pub fn build(self) -> Result<Program, Error> {
        let abilities = DeviceAbilities {
            limits: self.device.limits(),
            features: self.device.features(),
            backend: self.device.adapter_info().backend,
            downlevel: self.downlevel,
        };
        let fragment = self.fragment.as_ref();
        let candidate = |shader| {
            let plan =
                Plan::new(shader, fragment, &self.groups, &abilities.limits).map_err(Error::new)?;
            let fits = fit::check(&plan, shader, &abilities).map_err(Error::new);
            Ok(fits.map(|()| (shader, plan)))
        };
        let mut chosen = candidate(&self.shader)?;
        for shader in &self.fallbacks {
            let next = candidate(shader)?;
            chosen = chosen.or_else(|first: Error| next.map_err(|next| first.and(&next)));
        }
        let (shader, plan) = chosen?;
        Ok(Program::create(self.device, shader, fragment, plan))
    }
}
