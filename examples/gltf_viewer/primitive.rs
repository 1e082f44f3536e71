//! A glTF primitive as three attributes and a list of triangles.

use gltf::Semantic;
use gltf::mesh::Mode;
use vertex_pull::Format;
use wgpu::IndexFormat;

use crate::offscreen::Result;
use crate::stream::Stream;

pub(crate) struct Primitive {
    /// The positions, the normals and the colours.
    pub(crate) attributes: [Stream; 3],
    /// Three for each triangle, all in range.
    pub(crate) indices: Vec<u32>,
    pub(crate) triangles: Triangles,
}

/// Where the device gets the indices.
#[derive(Clone, Copy)]
pub(crate) enum Triangles {
    InFile(Stream, IndexFormat),
    /// From [`Primitive::indices`]: the file has a strip, a fan, no indices, or 8-bit ones, which
    /// WebGPU lacks.
    Listed,
}

impl Primitive {
    pub(crate) fn new(primitive: &gltf::Primitive, buffers: &mut Vec<Vec<u8>>) -> Result<Self> {
        let mut attribute = |semantic: Semantic, default: [f32; 3]| match primitive.get(&semantic) {
            None => Ok(Stream::constant(default, buffers)),
            Some(accessor) => Stream::attribute(&accessor, buffers).map_err(|error| {
                format!(
                    "{} (accessor {}): {error}",
                    semantic.to_string(),
                    accessor.index()
                )
            }),
        };
        // Validation has made sure of the positions.
        let attributes = [
            attribute(Semantic::Positions, [0.0; 3])?,
            attribute(Semantic::Normals, [0.0; 3])?,
            attribute(Semantic::Colors(0), [1.0; 3])?,
        ];
        let vertices = attributes[0].count;
        if attributes.iter().any(|it| it.count < vertices) {
            return Err("it has fewer normals or colours than positions".into());
        }

        let stream = primitive.indices().map(|accessor| {
            Stream::indices(&accessor, buffers)
                .map_err(|error| format!("indices (accessor {}): {error}", accessor.index()))
        });
        let stream = stream.transpose()?;
        let order: Vec<_> = match stream {
            Some(stream) => (0..stream.count)
                .map(|at| stream.index(buffers, at))
                .collect(),
            None => (0..u32::try_from(vertices)?).collect(),
        };
        if let Some(index) = order.iter().find(|&&index| index as usize >= vertices) {
            return Err(format!("it has the index {index}, and {vertices} vertices").into());
        }

        let mode = primitive.mode();
        let triangles = match stream
            .filter(|it| mode == Mode::Triangles && it.stride == it.format.size())
        {
            Some(it) if it.format == Format::Uint16 => Triangles::InFile(it, IndexFormat::Uint16),
            Some(it) if it.format == Format::Uint32 => Triangles::InFile(it, IndexFormat::Uint32),
            _ => Triangles::Listed,
        };
        Ok(Self {
            attributes,
            indices: list(mode, order)?,
            triangles,
        })
    }
}

/// Both sides of a triangle are drawn, so its winding need not be kept.
fn list(mode: Mode, order: Vec<u32>) -> Result<Vec<u32>> {
    match mode {
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            Err(format!("its mode is {mode:?}, and this viewer draws only triangles").into())
        }
        _ if order.len() < 3 => Err("it has less than one triangle".into()),
        Mode::Triangles => Ok(order),
        Mode::TriangleStrip => Ok(order.windows(3).flatten().copied().collect()),
        Mode::TriangleFan => Ok(order[1..]
            .windows(2)
            .flat_map(|it| [order[0], it[0], it[1]])
            .collect()),
    }
}
