//! A mesh's vertices, checked and in the form that the pool stores.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::{any, array};

use vertex_pull_runtime::__private::{
    MeshRange, check_mesh, mesh_attributes, mesh_ranges, pack_in_mesh, stored_bounds,
};
use vertex_pull_runtime::{Attribute, Layout, Pack, Packed, StepMode, Storable, VertexLayout};

use super::super::data::stored::stored_bytes;
use super::super::programs::draw_plan::TEXEL_SIZE;
use super::super::programs::pool_layout::PoolLayout;
use crate::error::{Count, Error, refuse};

#[derive(Debug)]
pub(crate) struct Contents {
    /// The position of the layout among the pool's.
    pub(crate) layout: usize,
    pub(crate) vertex_count: usize,
    /// The ranges and then the vertices, padded to whole texels.
    pub(crate) bytes: Vec<u8>,
    pub(crate) bounds: [[f32; 3]; 2],
}

/// The layouts that one pool takes.
#[derive(Debug)]
pub(crate) struct Accepted {
    /// What messages call the pool's shader.
    pub(crate) label: String,
    pub(crate) layouts: Vec<PoolLayout>,
}

impl PoolLayout {
    fn get(&self) -> Layout<'_> {
        Layout::new(self.stride, StepMode::Vertex, &self.attributes)
    }

    /// The bytes that a mesh's ranges take.
    pub(crate) fn ranges_size(&self) -> usize {
        mesh_attributes(&self.get()).count() * size_of::<[[f32; 4]; 2]>()
    }

    /// The attribute that is named `position`, or else the one at the lowest location.
    fn position(&self) -> Option<&Attribute> {
        let attributes = self.attributes.iter();
        attributes.min_by_key(|it| (it.name() != Some("position"), it.location()))
    }

    /// The box around the positions of `vertices`. Numbers that are not finite do not count.
    #[expect(clippy::cast_possible_truncation, reason = "a shader sees an `f32`")]
    fn bounds(&self, vertices: &[u8], ranges: &[MeshRange]) -> [[f32; 3]; 2] {
        let Some(position) = self.position() else {
            return Default::default();
        };
        let mut pairs = mesh_attributes(&self.get()).zip(ranges);
        let range = pairs.find(|(attribute, _)| attribute == position);
        let stored = stored_bounds(position, vertices, self.stride as usize);
        let corner = |end: usize| {
            let stored = stored.map(|ends| ends[end]);
            let numbers = range.map_or(stored, |(_, range)| range.decode(position, stored));
            let finite = |axis: usize| stored[axis].is_finite().then_some(numbers[axis] as f32);
            array::from_fn(|axis| finite(axis).unwrap_or(0.0))
        };
        [0, 1].map(corner)
    }
}

impl Accepted {
    /// Vertices that need no packing.
    pub(crate) fn typed<T: VertexLayout + Storable>(
        &self,
        vertices: &[T],
    ) -> Result<Contents, Error> {
        let name = any::type_name::<T>();
        let layout = self.find(&T::LAYOUT, name)?;
        if self.layouts[layout].ranges_size() > 0 {
            refuse!(
                Buffer(self.label),
                "`{name}` has `range = mesh`, so its bytes mean nothing without the mesh's bounds. \
                 Give the unpacked vertices to `insert_packed` or `write_packed`."
            );
        }
        self.assemble(layout, &stored_bytes(vertices), &[])
    }

    /// Vertices that are packed within their own bounds.
    pub(crate) fn packed<T: Pack + 'static>(&self, vertices: &[T]) -> Result<Contents, Error> {
        let layout = self.find(&Packed::<T>::LAYOUT, any::type_name::<Packed<T>>())?;
        if let Err(vertex) = check_mesh(vertices) {
            refuse!(Value(self.label), "{vertex}");
        }
        let ranges: Vec<_> = mesh_ranges(vertices).collect();
        let mut pairs = mesh_attributes(&Packed::<T>::LAYOUT).zip(&ranges);
        if let Some((attribute, _)) = pairs.find(|(_, range)| !range.is_valid()) {
            refuse!(
                Value(self.label),
                "the lowest and the highest `{}` of the mesh are further apart than an `f32` holds. \
                 Scale the mesh down.",
                attribute.name().unwrap_or_default()
            );
        }
        let packed = vertices.iter().map(|vertex| pack_in_mesh(vertex, &ranges));
        let packed: Vec<_> = packed.collect();
        self.assemble(layout, bytemuck::cast_slice(&packed), &ranges)
    }

    /// Vertices of the layout at the position `layout`, with the bounds of each mesh range.
    pub(crate) fn untyped(
        &self,
        layout: usize,
        vertices: &[u8],
        bounds: &[RangeInclusive<[f32; 4]>],
    ) -> Result<Contents, Error> {
        let Some(known) = self.layouts.get(layout) else {
            refuse!(
                Buffer(self.label),
                "a mesh was given with layout {layout}, and the pool has {}. They count from 0.",
                Count(self.layouts.len(), "layout")
            );
        };
        let attributes: Vec<_> = mesh_attributes(&known.get()).collect();
        if attributes.len() != bounds.len() {
            refuse!(
                Value(self.label),
                "layout {layout} of the pool has {} with `range = mesh`, and the mesh has {}. Give \
                 one range for each.",
                Count(attributes.len(), "attribute"),
                Count(bounds.len(), "range")
            );
        }
        let mut ranges = Vec::new();
        for (attribute, bounds) in attributes.iter().zip(bounds) {
            let range = MeshRange {
                start: *bounds.start(),
                end: *bounds.end(),
            };
            if !range.is_valid() {
                refuse!(
                    Value(self.label),
                    "the range for location {} is {bounds:?}. Give finite numbers, the lower first.",
                    attribute.location()
                );
            }
            ranges.push(range);
        }
        self.assemble(layout, vertices, &ranges)
    }

    /// The position of `layout`. Of layouts with the same bytes, the one with its names is taken.
    fn find(&self, layout: &Layout<'_>, name: &str) -> Result<usize, Error> {
        let equal = self.layouts.iter().enumerate();
        let equal = equal.filter(|(_, known)| known.get() == *layout);
        let is_renamed = |known: &PoolLayout| {
            let names = known.attributes.iter().map(Attribute::name);
            names.ne(layout.attributes().map(|it| it.name()))
        };
        if let Some((position, _)) = equal.min_by_key(|(_, known)| is_renamed(known)) {
            return Ok(position);
        }
        let strides = self.layouts.iter().map(|it| format!("{}", it.stride));
        refuse!(
            Buffer(self.label),
            "`{name}`, of stride {}, has none of the pool's layouts, whose strides are {}. Add the \
             type to `pool(..)`.",
            layout.stride(),
            strides.collect::<Vec<_>>().join(", ")
        );
    }

    fn assemble(
        &self,
        layout: usize,
        vertices: &[u8],
        ranges: &[MeshRange],
    ) -> Result<Contents, Error> {
        let known = &self.layouts[layout];
        let stride = known.stride as usize;
        if !vertices.len().is_multiple_of(stride) {
            refuse!(
                Buffer(self.label),
                "the mesh has {}, and layout {layout} of the pool has a stride of {stride}. Give \
                 whole vertices.",
                Count(vertices.len(), "byte")
            );
        }
        let mut bytes = Vec::new();
        if !vertices.is_empty() {
            let size = (known.ranges_size() + vertices.len()).next_multiple_of(TEXEL_SIZE as usize);
            bytes.reserve_exact(size);
            for range in ranges {
                bytes.extend_from_slice(bytemuck::bytes_of(&[range.start, range.end]));
            }
            bytes.extend_from_slice(vertices);
            bytes.resize(size, 0);
        }
        Ok(Contents {
            layout,
            vertex_count: vertices.len() / stride,
            bytes,
            bounds: known.bounds(vertices, ranges),
        })
    }
}
