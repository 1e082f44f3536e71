//! A program's groups, slots and parameters, as plain data.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use vertex_pull_runtime::__private::{PerIndex, SlotAccess::Native, slots};
use vertex_pull_runtime::reflect::{GroupEntry, Meaning, Resource, Role, Stages};
use vertex_pull_runtime::{Fetch, Layout, Shader, StepMode};

use super::super::{verdict::is_browser, wgpu};
use super::draw_plan::{DrawPlan, PlannedSlot, SizeLimits};
use super::group::{Content, PlannedEntry, PlannedGroup};
use super::layout_entries::layout_entry;
use super::owned_layout::OwnedLayout;
use super::range_checks::RangeChecks;
use super::row_layout::RowMember;
use crate::error::{Error, refuse};

/// The layout that the user gave for a group.
#[derive(Clone, Debug)]
pub(crate) enum GivenLayout {
    Entries(Vec<wgpu::BindGroupLayoutEntry>),
    Finished(wgpu::BindGroupLayout),
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) label: String,
    pub(crate) fetch: Fetch,
    /// By index. Groups without entries are left out.
    pub(crate) groups: BTreeMap<u32, PlannedGroup>,
    pub(crate) draw: DrawPlan,
    pub(crate) immediate_size: u32,
    /// By group and binding, the bytes that the shader reads. A user's entry need not state them.
    pub(crate) min_sizes: BTreeMap<(u32, u32), u64>,
    pub(crate) is_browser: bool,
    /// Whether `fragment = none` would leave a pipeline.
    has_optional_fragment: bool,
}

impl Plan {
    pub(crate) fn new(
        shader: &Shader<'_>,
        fragment: Option<&Shader<'_>>,
        given: &BTreeMap<u32, GivenLayout>,
        device: &wgpu::Device,
        downlevel: Option<wgpu::DownlevelFlags>,
    ) -> Result<Self, Error> {
        let mut plan = Self {
            label: shader.label().into(),
            fetch: shader.fetch(),
            draw: DrawPlan {
                label: shader.label().into(),
                vertices_per_instance: shader.vertices_per_instance(),
                is_native: shader.fetch() == Fetch::Native,
                first_index: shader.has_first_index(),
                reads_index: PerIndex {
                    vertex: shader.reads_index(StepMode::Vertex),
                    instance: shader.reads_index(StepMode::Instance),
                },
                drawn_pool: shader
                    .buffers()
                    .iter()
                    .position(|it| it.pool_layouts().is_some()),
                placed: (shader.vertex_entry())
                    .and(shader.buffers().iter().position(Layout::is_placed)),
                cluster_corners: shader.triangles_per_cluster().map(|it| 3 * it),
                limits: SizeLimits::new(device, downlevel),
                ..DrawPlan::default()
            },
            is_browser: is_browser(device),
            has_optional_fragment: fragment.is_none()
                && shader.vertex_entry().or(shader.mesh_entry()).is_some(),
            ..Self::default()
        };
        match fragment {
            None => plan.add(shader, Stages::NONE)?,
            Some(fragment) => {
                require_stages(shader, fragment)?;
                plan.add(shader, Stages::VERTEX | Stages::TASK | Stages::MESH)?;
                plan.add(fragment, Stages::FRAGMENT)?;
            }
        }
        plan.take_given(given)?;
        plan.groups.retain(|_, it| *it != PlannedGroup::default());
        plan.draw.has_pool = plan.draw.slots.iter().any(|it| it.pool.is_some());
        if shader.vertex_entry().is_some() {
            plan.draw.range_checks = RangeChecks::new(&plan, &device.limits());
        }
        Ok(plan)
    }

    /// `remedy` for a fault in the fragment stage, and the way to do without that stage.
    pub(crate) fn fragment_remedy(&self, remedy: &str) -> String {
        let depth_only = if self.has_optional_fragment {
            "If this is a depth pass, give the option `fragment = none`. "
        } else {
            ""
        };
        alloc::format!("{depth_only}{remedy}")
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &PlannedEntry> {
        self.groups.values().flat_map(|it| it.entries.values())
    }

    /// The first slot whose elements are laid out as `layout` says.
    pub(crate) fn slot_with(&self, layout: &Layout<'_>) -> Option<usize> {
        let layout = OwnedLayout::new(layout);
        self.draw.slots.iter().position(|it| it.layout == layout)
    }

    /// The parameters that answer a query of one of this program's textures. The others are only there
    /// for other pipelines of the module.
    #[inline]
    pub(crate) fn queries(&self) -> impl Iterator<Item = &RowMember> {
        self.draw.row.members.iter().filter(|it| match it.meaning {
            Meaning::Levels { group, binding } | Meaning::Samples { group, binding } => {
                it.read
                    && self
                        .groups
                        .get(&group)
                        .is_some_and(|it| it.entries.contains_key(&binding))
            }
            _ => false,
        })
    }

    /// The bindings that share a limit with the vertex buffers. Browsers have no such limit.
    pub(crate) fn buffers_in_vertex_stage(&self) -> u64 {
        use wgpu::BindingType::{AccelerationStructure, Buffer, ExternalTexture};

        let counted = self.entries().map(|entry| entry.layout).filter(|it| {
            matches!(
                it.ty,
                Buffer { .. } | AccelerationStructure { .. } | ExternalTexture
            ) && it.count.is_none()
                && it.visibility.contains(wgpu::ShaderStages::VERTEX)
        });
        counted.count() as u64
    }

    /// How many groups the pipeline layout has, empty ones included.
    pub(crate) fn group_count(&self) -> u64 {
        let last = self.groups.keys().next_back();
        last.map_or(0, |last| u64::from(*last) + 1)
    }

    /// Adds what is visible to any of `stages`: everything, for [`Stages::NONE`].
    fn add(&mut self, shader: &Shader<'_>, stages: Stages) -> Result<(), Error> {
        let kept = || {
            let entries = shader.entries().iter();
            entries.filter(|it| stages.is_empty() || it.visibility().bits() & stages.bits() != 0)
        };
        // A separate fragment shader brings its accessors' slots, but no vertex buffers.
        let is_fragment = stages == Stages::FRAGMENT;
        let skipped = usize::from(is_fragment) * shader.buffers().len();
        let first_slot = self.draw.slots.len();
        let slot_of = |slot: u32| Some(first_slot + (slot as usize).checked_sub(skipped)?);
        for slot in slots(shader).skip(skipped) {
            let is_its = |role| matches!(role, Role::Buffer(n) | Role::PoolIndices(n) if n as usize == slot.number);
            let is_used = slot.access == Native || kept().any(|it| is_its(it.role()));
            let planned = PlannedSlot::new(shader, slot, is_used);
            self.draw.slots.push(planned);
        }

        for entry in kept() {
            let content = match entry.role() {
                Role::Buffer(slot) => slot_of(slot).map(Content::Slot),
                Role::PoolIndices(slot) => slot_of(slot).map(Content::PoolIndices),
                Role::Clusters(slot) => slot_of(slot).map(Content::Clusters),
                Role::Parameters => {
                    let applies = |meaning: Meaning| match meaning {
                        Meaning::FirstVertex | Meaning::FirstInstance => !is_fragment,
                        Meaning::Levels { group, binding }
                        | Meaning::Samples { group, binding } => {
                            let place = |it: &GroupEntry<'_>| (it.group(), it.binding());
                            stages.is_empty() || kept().any(|it| place(it) == (group, binding))
                        }
                        _ => true,
                    };
                    let alignment = self.draw.limits.uniform_alignment;
                    let bytes = self.draw.row.add(shader, alignment, applies, slot_of);
                    Some(Content::Parameters(bytes))
                }
                _ => Some(Content::User(Some(entry.name().into()))),
            };
            let Some(content) = content else { continue };
            let layout = layout_entry(entry);
            if let Resource::Buffer { min_size: size, .. } = entry.resource() {
                let known = self.min_sizes.entry((entry.group(), entry.binding()));
                known.and_modify(|it| *it = size.max(*it)).or_insert(size);
            }
            let group = self.groups.entry(entry.group()).or_default();
            group.add(&self.label, entry.group(), PlannedEntry { layout, content })?;
        }
        self.immediate_size = self.immediate_size.max(shader.immediate_size());
        Ok(())
    }

    fn take_given(&mut self, given: &BTreeMap<u32, GivenLayout>) -> Result<(), Error> {
        let is_nearest = |entry: &wgpu::BindGroupLayoutEntry| {
            entry.ty == wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)
        };
        let some_sampler_is_nearest = self.entries().any(|entry| is_nearest(&entry.layout))
            || given.values().any(|group| match group {
                GivenLayout::Entries(entries) => entries.iter().any(is_nearest),
                GivenLayout::Finished(_) => true,
            });
        for (&index, given) in given {
            let group = self.groups.entry(index).or_default();
            match given {
                GivenLayout::Entries(entries) => {
                    group.replace(&self.label, index, entries, some_sampler_is_nearest)?;
                }
                GivenLayout::Finished(layout) => group.opaque = Some(layout.clone()),
            }
        }
        Ok(())
    }
}

fn require_stages(vertex: &Shader<'_>, fragment: &Shader<'_>) -> Result<(), Error> {
    if vertex.vertex_entry().is_none() && vertex.mesh_entry().is_none() {
        refuse!(
            Layout(vertex.label()),
            "the shader has no vertex entry point, and not exactly one mesh entry point, to go \
             with the fragment stage of {}. Give `Program::builder` a shader that has one.",
            fragment.label()
        );
    }
    if fragment.fragment_entries().is_empty() {
        refuse!(
            Layout(fragment.label()),
            "the shader has no fragment entry point. Give `ProgramBuilder::fragment` a shader \
             that has one."
        );
    }
    Ok(())
}
