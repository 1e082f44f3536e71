//! From vertices to a [`MeshData`].

use core::array;
use std::vec;
use std::vec::Vec;

use super::checks::{check_layout, check_size, check_writable};
use super::indices::StoredIndices;
use super::mesh_data::MeshData;
use super::mesh_error::{MeshError, Named, refuse};
use super::mesh_range::MeshRange;
use super::ranges::{self, NO_BOUNDS, TEXEL, ranged};
use crate::field::numbers::Sink;
use crate::format::Format;
use crate::format::components::LastStep;
use crate::format::scale::Scale;
use crate::layout::attribute::Attribute;
use crate::layout::{Layout, VertexLayout};
use crate::module::storable::{Storable, write_all};
use crate::pack::Pack;
use crate::pack::measurer::Measurer;
use crate::pack::out_of_range::Problem;
use crate::pack::packer::Packer;
use crate::pack::stop::Stop;

impl MeshData {
    /// A mesh whose vertices are stored as they are. `indices` count from its first vertex, and are
    /// empty if the mesh has none.
    ///
    /// # Errors
    ///
    /// If an index is past the last vertex, if `T` does not step by vertex, is not as large as its
    /// stride, or has `range = mesh` or `grid`.
    pub fn new<T: VertexLayout + Storable>(
        vertices: &[T],
        indices: &[u32],
    ) -> Result<Self, MeshError> {
        let name = core::any::type_name::<T>();
        if ranged(&T::LAYOUT).next().is_some() {
            refuse!(
                Layout,
                "`{name}` has `range = mesh` or `grid`, so its bytes mean nothing without the mesh's \
                 bounds. Give the unpacked vertices to `MeshData::pack` or `insert_packed`."
            );
        }
        let size = size_of::<T::Stored>();
        if size != T::LAYOUT.stride as usize {
            refuse!(
                Layout,
                "`{name}` has {size} bytes, but its layout has a stride of {}. If it is a `remote` \
                 mirror, give the bytes of the original type to `MeshData::from_encoded`.",
                T::LAYOUT.stride
            );
        }
        if let Some(stored) = T::as_stored(vertices) {
            return Self::from_encoded(&T::LAYOUT, bytemuck::cast_slice(stored), &[], indices);
        }
        let mut bytes = vec![0; vertices.len() * size];
        write_all(vertices, &mut bytes);
        Self::from_encoded(&T::LAYOUT, &bytes, &[], indices)
    }

    /// A mesh that is stored as `Packed<T>`. Fields with `range = mesh` or `grid` are packed within
    /// their bounds in `vertices`, and other fields as [`Packed::try_new`] packs them.
    ///
    /// # Errors
    ///
    /// If an index is past the last vertex, if `T` does not step by vertex, if a number does not
    /// fit its field, or if the mesh spans more steps of a `grid` than the field's bits count.
    ///
    /// [`Packed::try_new`]: crate::Packed::try_new
    pub fn pack<T: Pack>(vertices: &[T], indices: &[u32]) -> Result<Self, MeshError> {
        pack::<T, true>(vertices, indices)
    }

    /// [`Self::pack`] for a layout that no Rust type has.
    ///
    /// `value(vertex, attribute)` gives the numbers of one attribute, which counts in the layout's
    /// order. Components that the attribute lacks are ignored. It may be called twice for a value.
    ///
    /// ```
    /// # use vertex_pull_runtime::{Attribute, BitField, Layout, MeshData, StepMode};
    /// let attributes = [Attribute::packed(0, BitField::grid(&[10, 10], 0.25), 0)];
    /// let layout = Layout::new(4, StepMode::Vertex, &attributes);
    /// let corners = [[900.0, 0.0], [910.0, 0.0], [900.0, 5.0625]];
    ///
    /// let value = |vertex: usize, _| [corners[vertex][0], corners[vertex][1], 0.0, 1.0];
    /// let data = MeshData::from_values(&layout, corners.len(), value, &[0, 1, 2])?;
    /// assert_eq!(data.value(2, 0), [900.0, 5.0, 0.0, 1.0]);
    /// assert_eq!(data.worst_errors(), [0.0625]);
    /// # Ok::<(), vertex_pull_runtime::MeshError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::pack`], and if the layout is not valid or its attributes overlap.
    pub fn from_values(
        layout: &Layout<'_>,
        vertex_count: usize,
        value: impl Fn(usize, usize) -> [f64; 4],
        indices: &[u32],
    ) -> Result<Self, MeshError> {
        check_layout(layout)?;
        check_writable(layout)?;
        let stops = &Stop::all(layout)[..layout.len()];
        let measure = |vertex, measurer: &mut Measurer<'_>| {
            for (index, stop) in stops.iter().enumerate() {
                if stop.range.is_some() {
                    for &number in &value(vertex, index)[..stop.numbers] {
                        measurer.put(number, 0);
                    }
                }
            }
        };
        let write = |vertex, element: &mut [u8], scales: &[[Scale; 4]], errors: &mut [f64]| {
            for (index, stop) in stops.iter().enumerate() {
                let mut numbers = value(vertex, index);
                numbers[stop.numbers..].fill(0.0);
                if let Some(problem) = stop.check(&numbers, false) {
                    return Some((index, problem));
                }
                errors[index] =
                    errors[index].max(stop.write(&numbers, &[None; 4], scales, element));
            }
            None
        };
        Self::encode(layout, vertex_count, indices, measure, write)
    }

    /// A mesh whose `vertices` are finished bytes of `layout`. `ranges` has an item for each
    /// attribute with `range = mesh` or `grid`, so it is mostly empty.
    ///
    /// # Errors
    ///
    /// If an index is past the last vertex, if the layout is not valid, if `vertices` ends inside a
    /// vertex, or if `ranges` does not match the layout.
    pub fn from_encoded(
        layout: &Layout<'_>,
        vertices: &[u8],
        ranges: &[MeshRange],
        indices: &[u32],
    ) -> Result<Self, MeshError> {
        check_layout(layout)?;
        ranges::check(layout, ranges)?;
        let stride = layout.stride as usize;
        if !vertices.len().is_multiple_of(stride) {
            refuse!(
                Layout,
                "the mesh has {} bytes, and its layout has a stride of {stride}. Give whole \
                 vertices.",
                vertices.len()
            );
        }
        let count = check_size(layout.stride, vertices.len() / stride, indices.len())?;
        let indices = StoredIndices::new(indices, count)?;
        let heap = heap(ranges, vertices);
        let data = Self::assemble(layout, ranges.to_vec(), count, heap, indices);
        data.check_reach()?;
        Ok(data.with_bounds(&[]))
    }

    /// Passes over the vertices to `measure` their ranges, and again to `write` them.
    #[inline]
    fn encode(
        layout: &Layout<'_>,
        vertex_count: usize,
        indices: &[u32],
        measure: impl Fn(usize, &mut Measurer<'_>),
        write: impl Fn(usize, &mut [u8], &[[Scale; 4]], &mut [f64]) -> Option<(usize, Problem)>,
    ) -> Result<Self, MeshError> {
        check_layout(layout)?;
        let count = check_size(layout.stride, vertex_count, indices.len())?;
        let indices = StoredIndices::new(indices, count)?;

        let bounds = &mut vec![NO_BOUNDS; 4 * ranged(layout).count()][..];
        if !bounds.is_empty() {
            for vertex in 0..vertex_count {
                measure(vertex, &mut Measurer { bounds, next: 0 });
            }
        }
        let (ranges, scales) = ranges::fit(layout, bounds)?;
        let scales = &scales[..];

        let stride = layout.stride as usize;
        let mut elements = vec![0; vertex_count * stride];
        let errors = &mut vec![0.0; layout.len()][..];
        for (vertex, element) in elements.chunks_exact_mut(stride).enumerate() {
            if let Some((index, problem)) = write(vertex, element, scales, errors) {
                let name = Named(layout.attribute(index));
                let remedy = problem.remedy();
                refuse!(Value, "{name} of vertex {vertex} {problem}. {remedy}");
            }
        }

        let heap = heap(&ranges, &elements);
        let mut data = Self::assemble(layout, ranges, count, heap, indices);
        data.errors = layout.attributes().zip(errors).map(reported).collect();
        Ok(data.with_bounds(scales))
    }

    /// A mesh with no errors and no bounds yet.
    fn assemble(
        layout: &Layout<'_>,
        ranges: Vec<MeshRange>,
        vertex_count: u32,
        heap: Vec<u8>,
        indices: StoredIndices,
    ) -> Self {
        Self {
            stride: layout.stride,
            attributes: layout.attributes().collect(),
            names: layout
                .attributes()
                .map(|it| it.origin.field.into())
                .collect(),
            errors: vec![0.0; layout.len()],
            ranges,
            bounds: [[0.0; 3]; 2],
            vertex_count,
            heap,
            indices,
        }
    }

    /// Finds the box around the positions. Numbers that are not finite do not count. `scales` are
    /// those that the vertices were just packed with, if any.
    #[expect(clippy::cast_possible_truncation, reason = "a shader sees an `f32`")]
    fn with_bounds(mut self, scales: &[[Scale; 4]]) -> Self {
        let layout = self.layout();
        let rank = |&index: &usize| {
            let attribute = layout.attribute(index);
            (attribute.name() != Some("position"), attribute.location)
        };
        let position = (0..layout.len()).min_by_key(rank).unwrap_or_default();
        let stored = match self.range_of(position).and_then(|range| scales.get(range)) {
            Some(scales) => scales.map(|scale| [0.0, scale.highest_code()]),
            None => self.stored_bounds(layout.attribute(position)),
        };
        self.bounds = [0, 1].map(|end| {
            let corner = self.in_range(position, stored.map(|ends| ends[end]));
            let found = |axis: usize| stored[axis][end].is_finite().then(|| corner[axis] as f32);
            array::from_fn(|axis| found(axis).unwrap_or(0.0))
        });
        self
    }

    /// The lowest and the highest value of each component, before any range of the mesh applies.
    fn stored_bounds(&self, attribute: Attribute) -> [[f64; 2]; 4] {
        let components = attribute.components().shifted(8 * attribute.offset);
        let at = attribute.offset as usize;
        // Most positions are three plain floats, which need no decoding.
        let is_plain = attribute.format == Format::Float32x3 && attribute.bits.is_none();
        let mut bounds = [NO_BOUNDS; 4];
        for element in self.vertex_bytes().chunks_exact(self.stride as usize) {
            let [x, y, z, w] = if is_plain {
                let words: [u32; 3] = bytemuck::pod_read_unaligned(&element[at..at + 12]);
                let number = |axis: usize| f32::from_bits(u32::from_le(words[axis])).into();
                [number(0), number(1), number(2), 1.0]
            } else {
                components.decode(element)
            };
            let mut measurer = Measurer {
                bounds: &mut bounds,
                next: 0,
            };
            measurer.put(x, 0);
            measurer.put(y, 0);
            measurer.put(z, 0);
            measurer.put(w, 0);
        }
        bounds
    }

    /// Checks that no code of a grid takes a shader's sum with the origin past an `i32`.
    pub(super) fn check_reach(&self) -> Result<(), MeshError> {
        for (attribute, range) in ranged(&self.layout()).zip(&self.ranges) {
            let MeshRange::Grid { origin } = range else {
                continue;
            };
            let components = attribute.components();
            let passes = |highest: [[f64; 2]; 4]| {
                let mut axes = 0..components.count as usize;
                axes.any(|axis| f64::from(origin[axis]) + highest[axis][1] > i32::MAX.into())
            };
            let codes = components
                .each
                .map(|it| [0.0, f64::from(it.width).exp2() - 1.0]);
            // Only a mesh at the edge of the grid needs a pass over its vertices.
            if passes(codes) && passes(self.stored_bounds(attribute)) {
                refuse!(
                    Value,
                    "{} reaches 2³¹ steps or more from zero. Lower its origin, {origin:?}.",
                    Named(attribute)
                );
            }
        }
        Ok(())
    }
}

/// [`MeshData::pack`]. Without `MEASURES_ERRORS` it is faster, and every error is reported as 0.
///
/// # Errors
///
/// As [`MeshData::pack`].
pub fn pack<T: Pack, const MEASURES_ERRORS: bool>(
    vertices: &[T],
    indices: &[u32],
) -> Result<MeshData, MeshError> {
    MeshData::encode(
        &T::PACKED_LAYOUT,
        vertices.len(),
        indices,
        |vertex, measurer| vertices[vertex].measure_fields(measurer),
        |vertex, element, scales, errors| {
            let element = &mut element[..size_of::<T::Bytes>()];
            let errors = if MEASURES_ERRORS { errors } else { &mut [] };
            Packer::checked(&vertices[vertex], element, scales, errors)
        },
    )
}

/// The ranges, the vertices, and zeros up to a whole texel. A mesh without vertices takes no room.
pub(super) fn heap(ranges: &[MeshRange], vertices: &[u8]) -> Vec<u8> {
    if vertices.is_empty() {
        return Vec::new();
    }
    let padding = vertices.len().next_multiple_of(TEXEL) - vertices.len();
    [&ranges::texels(ranges), vertices, &[0; TEXEL][..padding]].concat()
}

/// An attribute's error as [`MeshData::worst_errors`] gives it.
#[expect(clippy::cast_possible_truncation, reason = "an error needs few digits")]
fn reported((attribute, &mut error): (Attribute, &mut f64)) -> f32 {
    let Some(LastStep::Octahedral | LastStep::Tangent) = attribute.components().last_step else {
        return error as f32;
    };
    // The opposite of `octahedron::deviation`.
    let signed_square = (1.0 - error).max(-1.0);
    signed_square.abs().sqrt().copysign(signed_square).acos() as f32
}
