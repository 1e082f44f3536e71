//! A mesh's vertices, checked and in the form that the pool stores.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use vertex_pull_runtime::__private::ranges_size;
use vertex_pull_runtime::{
    Layout, MeshData, MeshError, MeshErrorKind, MeshRange, Pack, StepMode, Storable, VertexLayout,
};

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
        ranges_size(&self.get())
    }
}

impl Accepted {
    pub(crate) fn typed<T: VertexLayout + Storable>(
        &self,
        vertices: &[T],
    ) -> Result<Contents, Error> {
        self.accept(MeshData::new(vertices, &[]))
    }

    pub(crate) fn packed<T: Pack>(&self, vertices: &[T]) -> Result<Contents, Error> {
        self.accept(MeshData::pack(vertices, &[]))
    }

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
        let ranges = bounds.iter().map(|it| MeshRange::Span {
            start: *it.start(),
            end: *it.end(),
        });
        let ranges: Vec<_> = ranges.collect();
        self.accept(MeshData::from_encoded(&known.get(), vertices, &ranges, &[]))
    }

    fn accept(&self, data: Result<MeshData, MeshError>) -> Result<Contents, Error> {
        let data = match data {
            Ok(data) => data,
            Err(error) if error.kind() == MeshErrorKind::Value => {
                refuse!(Value(self.label), "{error}")
            }
            Err(error) => refuse!(Buffer(self.label), "{error}"),
        };
        let Some(layout) = data.position_among(self.layouts.iter().map(PoolLayout::get)) else {
            refuse!(
                Buffer(self.label),
                "the mesh, of stride {}, has none of the pool's layouts. Add its type to `pool(..)`.",
                data.layout().stride()
            );
        };
        Ok(Contents {
            layout,
            vertex_count: data.vertex_count() as usize,
            bytes: data.heap().to_vec(),
            bounds: data.bounds(),
        })
    }
}
