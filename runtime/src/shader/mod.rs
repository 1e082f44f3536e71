//! The result: WGSL, and all that a pipeline needs to know about it.

pub(crate) mod cluster;
mod fetch;
pub(crate) mod interface;
pub(crate) mod needs;
pub(crate) mod pool;
pub(crate) mod slot;
pub(crate) mod uniform;

pub use fetch::Fetch;

use crate::layout::{Layout, StepMode};
use crate::reflect::{GroupEntry, Override, Parameter, Parameters, Resource, Role, Stages};
use crate::shader::interface::Interface;
use crate::shader::needs::Need;
use crate::shader::slot::{PerIndex, Slot, SlotUse};

/// What one pipeline needs: a vertex or mesh entry point with its fragment stage, or
/// a compute entry point.
///
/// It is plain data that names no version of wgpu. `pull_shader!` gives one as a constant, and
/// `compile` at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shader<'a> {
    pub(crate) outline: Outline<'a>,
    pub(crate) source: &'a str,
    /// The vertex buffers, then the accessors' buffers.
    pub(crate) layouts: &'a [Layout<'a>],
    pub(crate) entries: &'a [GroupEntry<'a>],
    pub(crate) parameters: &'a [Parameter<'a>],
    pub(crate) fallback: Option<&'a Self>,
}

/// The part of a [`Shader`] that does not depend on the layouts. `Shader`'s methods explain
/// the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub struct Outline<'a> {
    pub label: &'a str,
    pub vertex_entry: Option<&'a str>,
    pub fragment_entries: &'a [&'a str],
    pub compute_entry: Option<&'a str>,
    pub task_entries: &'a [&'a str],
    /// The vertex, mesh and fragment entry points.
    pub interfaces: &'a [Interface<'a>],
    pub workgroup_size: Option<[u32; 3]>,
    pub overrides: &'a [Override<'a>],
    pub immediate_size: u32,
    pub needs: &'a [Need<'a>],
    pub fetch: Fetch,
    pub slots: &'a [SlotUse],
    /// How many of the slots, from the first, are vertex buffers.
    pub vertex_buffers: usize,
    pub first_index: bool,
    pub base_offsets: bool,
    /// 0 without the option. An `Option` would make a `Shader` larger than the 256 bytes that clippy
    /// lets a program pass by value.
    pub merge_instances: u32,
    /// 0 without the option, and small for the same reason.
    pub merge_placements: u16,
    pub reads_index: PerIndex<bool>,
}

impl Outline<'_> {
    /// The vertices of one instance, if the shader computes both indices from the vertex index.
    pub(crate) const fn merged_vertices(&self) -> Option<u32> {
        match (self.fetch, self.merge_instances) {
            (Fetch::Native, _) | (_, 0) => None,
            (_, vertices) => Some(vertices),
        }
    }
}

impl<'a> Shader<'a> {
    /// The WGSL to give to the device. Every line of the original keeps its number.
    #[must_use]
    pub const fn source(&self) -> &'a str {
        self.source
    }

    /// The name of the shader in messages and debug labels: the path of its file, or of the last of
    /// several.
    #[must_use]
    pub const fn label(&self) -> &'a str {
        self.outline.label
    }

    /// The name of the vertex entry point.
    #[must_use]
    pub const fn vertex_entry(&self) -> Option<&'a str> {
        self.outline.vertex_entry
    }

    /// The name of the fragment entry point, if the layouts serve exactly one.
    #[must_use]
    pub const fn fragment_entry(&self) -> Option<&'a str> {
        only(self.outline.fragment_entries)
    }

    /// The names of all the fragment entry points that the layouts serve.
    #[must_use]
    pub const fn fragment_entries(&self) -> &'a [&'a str] {
        self.outline.fragment_entries
    }

    /// The name of the task entry point, if the layouts serve exactly one.
    #[must_use]
    pub const fn task_entry(&self) -> Option<&'a str> {
        only(self.outline.task_entries)
    }

    /// The name of the mesh entry point, if the layouts serve exactly one.
    #[must_use]
    pub const fn mesh_entry(&self) -> Option<&'a str> {
        // The mesh entry points come before the fragment ones.
        let interfaces = self.outline.interfaces;
        match interfaces
            .split_at(interfaces.len() - self.outline.fragment_entries.len())
            .0
        {
            [only] if only.stage.contains(Stages::MESH) => Some(only.name),
            _ => None,
        }
    }

    /// The name of the compute entry point.
    #[must_use]
    pub const fn compute_entry(&self) -> Option<&'a str> {
        self.outline.compute_entry
    }

    /// The compute entry point's workgroup size, unless an override decides it.
    #[must_use]
    pub const fn workgroup_size(&self) -> Option<[u32; 3]> {
        self.outline.workgroup_size
    }

    /// Where the vertex inputs come from.
    #[must_use]
    pub const fn fetch(&self) -> Fetch {
        self.outline.fetch
    }

    /// The same shader with another fetch, if the option `fallback` asked for one. A program uses
    /// the fallback on a device that cannot run the first shader.
    #[must_use]
    pub const fn fallback(&self) -> Option<&'a Self> {
        self.fallback
    }

    /// The layouts of the vertex buffers, by slot.
    #[must_use]
    pub const fn buffers(&self) -> &'a [Layout<'a>] {
        self.layouts.split_at(self.outline.vertex_buffers).0
    }

    /// The layouts of the accessors' buffers. Their slots follow those of the vertex buffers.
    #[must_use]
    pub const fn accessor_buffers(&self) -> &'a [Layout<'a>] {
        self.layouts.split_at(self.outline.vertex_buffers).1
    }

    /// The bind group layout entries (not the entry points), sorted by group and binding.
    ///
    /// They cover the shader's own bindings and the added ones. A binding that this pipeline never
    /// uses has no entry, as in an automatic layout. Every pulled buffer gets an entry, even if this
    /// shader does not read it, so that a depth pass and a colour pass can share a bind group.
    #[must_use]
    pub const fn entries(&self) -> &'a [GroupEntry<'a>] {
        self.entries
    }

    /// The entries of one bind group, by binding.
    #[must_use]
    pub const fn group(&self, group: u32) -> &'a [GroupEntry<'a>] {
        let mut entries = self.entries;
        while let [first, rest @ ..] = entries
            && first.group != group
        {
            entries = rest;
        }
        while let [rest @ .., last] = entries
            && last.group != group
        {
            entries = rest;
        }
        entries
    }

    /// How many bind groups the pipeline layout has, empty ones below the last included.
    #[must_use]
    pub const fn group_count(&self) -> u32 {
        match self.entries {
            [] => 0,
            [.., last] => last.group.saturating_add(1),
        }
    }

    /// The uniform of parameters, if the shader reads any.
    #[must_use]
    pub const fn parameters(&self) -> Option<Parameters<'a>> {
        let mut entries = self.entries;
        while let [entry, rest @ ..] = entries {
            if let (Role::Parameters, Resource::Buffer { min_size, .. }) =
                (entry.role, entry.resource)
            {
                return Some(Parameters {
                    group: entry.group,
                    binding: entry.binding,
                    size: min_size,
                    members: self.parameters,
                });
            }
            entries = rest;
        }
        None
    }

    /// Whether the shader adds bases from the parameters to its indices. That is so with the option
    /// `first_index`, and if it pulls from textures.
    #[must_use]
    pub const fn has_first_index(&self) -> bool {
        self.outline.first_index
    }

    /// Whether the shader has the option `base_offsets`.
    #[must_use]
    pub const fn has_base_offsets(&self) -> bool {
        self.outline.base_offsets
    }

    /// The `n` of the option `merge_instances = n`, whatever the fetch.
    #[must_use]
    pub const fn vertices_per_instance(&self) -> Option<u32> {
        match self.outline.merge_instances {
            0 => None,
            vertices => Some(vertices),
        }
    }

    /// Whether `draw(0..n, a..b)` must be issued as `draw(n * a..n * b, 0..1)`. That is so under
    /// `merge_instances = n`, unless the fetch is native.
    #[must_use]
    pub const fn has_merged_instances(&self) -> bool {
        self.outline.merged_vertices().is_some()
    }

    /// The `n` of the option `merge_placements = n`.
    #[must_use]
    pub const fn triangles_per_cluster(&self) -> Option<u32> {
        match self.outline.merge_placements {
            0 => None,
            triangles => Some(triangles as u32),
        }
    }

    /// Whether the shader's own code reads `vertex_index` or `instance_index`, and so would notice
    /// a draw whose base stands in for a buffer offset.
    #[must_use]
    pub const fn reads_index(&self, step: StepMode) -> bool {
        self.outline.reads_index.get(step)
    }

    /// The `override` declarations, in the order of the text.
    #[must_use]
    pub const fn overrides(&self) -> &'a [Override<'a>] {
        self.outline.overrides
    }

    /// The size of the immediates that the pipeline uses, in bytes.
    #[must_use]
    pub const fn immediate_size(&self) -> u32 {
        self.outline.immediate_size
    }
}

const fn only<'a>(names: &[&'a str]) -> Option<&'a str> {
    match names {
        [only] => Some(only),
        _ => None,
    }
}

/// Every slot of `shader`, in order.
#[must_use]
pub fn slots<'a>(shader: &Shader<'a>) -> impl ExactSizeIterator<Item = Slot<'a>> + use<'a> {
    let Shader {
        outline, layouts, ..
    } = *shader;
    (0..layouts.len()).map(move |number| Slot::new(number, outline.slots, layouts))
}

/// What the code of `shader` asks of a device.
#[must_use]
pub const fn needs<'a>(shader: &Shader<'a>) -> &'a [Need<'a>] {
    shader.outline.needs
}

/// The layout of every slot, to link a fallback with.
#[must_use]
pub const fn layouts<'a>(shader: &Shader<'a>) -> &'a [Layout<'a>] {
    shader.layouts
}

/// `shader`, carrying `fallback`.
#[must_use]
pub const fn with_fallback<'a>(shader: Shader<'a>, fallback: &'a Shader<'a>) -> Shader<'a> {
    Shader {
        fallback: Some(fallback),
        ..shader
    }
}

#[cfg(test)]
mod tests {
    /// Past this size, clippy's `large_types_passed_by_value` warns in users' code.
    #[test]
    fn a_shader_may_be_passed_by_value() {
        assert!(size_of::<super::Shader<'_>>() <= 256);
    }
}
