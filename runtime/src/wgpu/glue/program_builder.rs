//! Choosing a shader, and fitting it into the caller's groups.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::fit::{self, Abilities};
use super::plan::{GivenGroup, Plan};
use super::{Error, Program, wgpu};
use crate::Shader;

/// Makes a [`Program`]. [`Program::builder`] starts one.
///
/// ```
/// # use vertex_pull_runtime::{Shader, wgpu_31::{Error, Program, layout_entries}};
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

impl<'a> ProgramBuilder<'a> {
    pub(super) fn new(device: &'a wgpu::Device, shader: &Shader<'a>) -> Self {
        Self {
            device,
            shader: *shader,
            fallbacks: shader.fallback().into_iter().copied().collect(),
            fragment: None,
            groups: BTreeMap::new(),
            downlevel: wgpu::DownlevelFlags::all(),
        }
    }

    /// Adds a shader to use if none before it fits the device.
    ///
    /// For one that differs only in its fetch, the option `fallback` is shorter.
    pub fn fallback(mut self, shader: &Shader<'a>) -> Self {
        self.fallbacks.push(*shader);
        self.fallbacks.extend(shader.fallback());
        self
    }

    /// Takes the fragment stage from another shader.
    ///
    /// The layouts then hold what the vertex stage of the one and the fragment stage of the other
    /// can see. The slots of the other's accessors follow all slots of the first.
    pub fn fragment(mut self, shader: &Shader<'a>) -> Self {
        self.fragment = Some(*shader);
        self
    }

    /// Gives a group's entries in place of the reflected ones, even for a group that the shader
    /// never mentions.
    ///
    /// They are checked against the shader and count towards the device's limits. They may hold
    /// more than it uses. Where pulled buffers or parameters share the group, leave those out:
    /// they are added for the shader that is chosen.
    pub fn group(mut self, index: u32, entries: &[wgpu::BindGroupLayoutEntry]) -> Self {
        let given = GivenGroup::Entries(entries.to_vec());
        self.groups.insert(index, given);
        self
    }

    /// Gives a group's finished layout, which must hold any pulled buffers and parameters too.
    ///
    /// A layout cannot be read. So checking it is left to wgpu, and it is taken to hold what the
    /// shader has in that group, with the same dynamic offsets.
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
    /// [`Unsupported`](super::ErrorKind::Unsupported), with a line for each shader, if none fits.
    /// [`Layout`](super::ErrorKind::Layout) if a group or the fragment stage cannot serve one of
    /// the shaders, chosen or not: a fault in a fallback shows on every device.
    pub fn build(self) -> Result<Program, Error> {
        let abilities = Abilities {
            limits: self.device.limits(),
            features: self.device.features(),
            backend: self.device.adapter_info().backend,
            downlevel: self.downlevel,
        };
        let fragment = self.fragment.as_ref();
        let candidate = |shader| {
            let plan = Plan::new(shader, fragment, &self.groups, &abilities.limits)?;
            Ok(fit::check(&plan, shader, &abilities).map(|()| (shader, plan)))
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
