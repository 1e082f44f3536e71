//! What a mesh holds, and asking for it.

use core::fmt;
use std::string::String;
use std::vec::Vec;

use super::indices::StoredIndices;
use super::mesh_range::MeshRange;
use super::ranges::{decode, ranges_size};
use crate::layout::attribute::Attribute;
use crate::layout::{Layout, StepMode};

/// A mesh as a pool stores it: its layout, vertices, ranges, bounds and indices. Making one needs no
/// device, so any thread or a build tool can do it.
///
/// ```
/// # use vertex_pull_runtime::{Format, Layout, MeshData, MeshErrorKind};
/// let corners = [[0.0_f32, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
/// let layout = Layout::single(Format::Float32x3);
/// let data = MeshData::from_encoded(&layout, bytemuck::cast_slice(&corners), &[], &[0, 1, 2])?;
/// let file = data.to_bytes();
///
/// assert_eq!(MeshData::from_bytes(&file)?.bounds(), [[0.0; 3], [2.0, 1.0, 0.0]]);
/// assert_eq!(MeshData::from_bytes(&file[..50]).unwrap_err().kind(), MeshErrorKind::Cut);
/// # Ok::<(), vertex_pull_runtime::MeshError>(())
/// ```
///
/// | the vertices are | constructor |
/// |---|---|
/// | Of a `VertexLayout` type | [`new`](Self::new) |
/// | Of a `Pack` type, not yet packed | [`pack`](Self::pack) |
/// | Numbers, for a layout that no Rust type has | [`from_values`](Self::from_values) |
/// | Finished bytes of such a layout | [`from_encoded`](Self::from_encoded) |
/// | In a file from [`to_bytes`](Self::to_bytes) | [`from_bytes`](Self::from_bytes) |
#[derive(Clone, PartialEq)]
pub struct MeshData {
    pub(super) stride: u32,
    pub(super) attributes: Vec<Attribute>,
    /// Of each attribute. An `Attribute` cannot borrow a name from a file.
    pub(super) names: Vec<String>,
    pub(super) errors: Vec<f32>,
    pub(super) ranges: Vec<MeshRange>,
    pub(super) bounds: [[f32; 3]; 2],
    pub(super) vertex_count: u32,
    pub(super) heap: Vec<u8>,
    pub(super) indices: StoredIndices,
}

impl MeshData {
    /// The layout of the vertices. After [`Self::from_bytes`], its attributes have no names.
    #[must_use]
    pub fn layout(&self) -> Layout<'_> {
        Layout::new(self.stride, StepMode::Vertex, &self.attributes)
    }

    /// The number of vertices.
    #[must_use]
    pub fn vertex_count(&self) -> u32 {
        self.vertex_count
    }

    /// The number of indices, which is 0 for a mesh without them.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "a mesh is under 4 GiB")]
    pub fn index_count(&self) -> u32 {
        match &self.indices {
            StoredIndices::Narrow(indices) => indices.len() as u32,
            StoredIndices::Wide(indices) => indices.len() as u32,
        }
    }

    /// The indices, which count from the mesh's first vertex.
    #[must_use]
    pub fn indices(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.index_count() as usize).map(|at| match &self.indices {
            StoredIndices::Narrow(indices) => indices[at].into(),
            StoredIndices::Wide(indices) => indices[at],
        })
    }

    /// The lowest and the highest corner of the box around the stored positions.
    ///
    /// The positions are the attribute named `position`, or else the one at the lowest location.
    /// Numbers that are not finite do not count, and an axis without numbers is 0.
    #[must_use]
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        self.bounds
    }

    /// How far packing moved each attribute at worst, in the layout's order.
    ///
    /// For an octahedral direction or a `Frame32` this is an angle in radians. Otherwise it is the
    /// largest change of one component. Bytes that were stored as they are have the error 0.
    #[must_use]
    pub fn worst_errors(&self) -> &[f32] {
        &self.errors
    }

    /// The numbers that a shader sees for one attribute of one vertex, as [`Attribute::decode`]
    /// gives them. `attribute` counts in the layout's order.
    ///
    /// # Panics
    ///
    /// If the mesh has no such vertex or no such attribute.
    #[must_use]
    #[track_caller]
    pub fn value(&self, vertex: usize, attribute: usize) -> [f64; 4] {
        let mut elements = self.vertex_bytes().chunks_exact(self.stride as usize);
        let element = elements.nth(vertex).expect("the mesh has no such vertex");
        let stored = &self.attributes[attribute];
        let numbers = stored
            .components()
            .decode(&element[stored.offset as usize..]);
        self.in_range(attribute, numbers)
    }

    /// The ranges and then the vertices, padded to whole texels. Empty if there are no vertices.
    #[doc(hidden)]
    #[must_use]
    pub fn heap(&self) -> &[u8] {
        &self.heap
    }

    #[doc(hidden)]
    #[must_use]
    pub fn stored_indices(&self) -> &StoredIndices {
        &self.indices
    }

    /// Which of `layouts` is the mesh's. Of layouts with the same bytes, the one with its names.
    #[doc(hidden)]
    pub fn position_among<'a>(&self, layouts: impl Iterator<Item = Layout<'a>>) -> Option<usize> {
        let equal = layouts.enumerate().filter(|(_, it)| *it == self.layout());
        let is_renamed = |(_, layout): &(usize, Layout<'_>)| {
            let names = layout.attributes().map(|it| it.origin.field);
            names.ne(self.names.iter().map(String::as_str))
        };
        equal.min_by_key(is_renamed).map(|(position, _)| position)
    }

    pub(super) fn vertex_bytes(&self) -> &[u8] {
        let rest = self.heap.get(ranges_size(&self.layout())..);
        &rest.unwrap_or_default()[..self.vertex_count as usize * self.stride as usize]
    }

    /// Which of the ranges belongs to an attribute, if one does.
    pub(super) fn range_of(&self, attribute: usize) -> Option<usize> {
        let earlier = self.attributes[..attribute].iter();
        let position = earlier.filter(|it| it.has_mesh_range()).count();
        self.attributes[attribute]
            .has_mesh_range()
            .then_some(position)
    }

    /// Applies the mesh's range of an attribute to its decoded `numbers`, if it has one.
    pub(super) fn in_range(&self, attribute: usize, numbers: [f64; 4]) -> [f64; 4] {
        self.range_of(attribute).map_or(numbers, |range| {
            decode(&self.attributes[attribute], &self.ranges[range], numbers)
        })
    }
}

impl fmt::Debug for MeshData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshData")
            .field("stride", &self.stride)
            .field("vertex_count", &self.vertex_count)
            .field("index_count", &self.index_count())
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
