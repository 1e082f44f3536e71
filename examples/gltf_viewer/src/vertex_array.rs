//! The vertices that glTF primitives share, and the triangles of each primitive.

use gltf::Semantic;
use gltf::mesh::Mode;
use vertex_pull::Attribute;

use crate::stream::{self, Stream};
use crate::studio::Result;

/// The attributes that are drawn, in the order of their locations.
const SEMANTICS: [Semantic; 3] = [Semantic::Positions, Semantic::Normals, Semantic::Colors(0)];

pub(crate) struct VertexArray {
    pub(crate) positions: Stream,
    pub(crate) normals: Option<Stream>,
    pub(crate) colors: Option<Stream>,
}

impl VertexArray {
    /// The accessors of a primitive. Primitives with the same accessors have the same vertices.
    pub(crate) fn key(primitive: &gltf::Primitive) -> [Option<usize>; 3] {
        SEMANTICS.map(|semantic| Some(primitive.get(&semantic)?.index()))
    }

    /// The error says why the primitive cannot be drawn.
    pub(crate) fn new(primitive: &gltf::Primitive, buffers: &[Vec<u8>]) -> Result<Self> {
        let attribute = |semantic: Semantic| {
            let stream = primitive.get(&semantic).map(|accessor| {
                let place = format!("{} (accessor {})", semantic.to_string(), accessor.index());
                Stream::attribute(&accessor, buffers).map_err(|error| format!("{place}: {error}"))
            });
            stream.transpose()
        };
        let [positions, normals, colors] = SEMANTICS.map(attribute);
        let positions = positions?.ok_or("it has no POSITION")?;
        let normals = normals?;
        let colors = colors?;
        let vertices = positions.count();
        if normals
            .iter()
            .chain(&colors)
            .any(|it| it.count() < vertices)
        {
            return Err("it has fewer normals or colours than positions".into());
        }
        Ok(Self {
            positions,
            normals,
            colors,
        })
    }

    /// Three indices for each triangle of a primitive that has these vertices, all in range.
    pub(crate) fn triangles(
        &self,
        primitive: &gltf::Primitive,
        buffers: &[Vec<u8>],
    ) -> Result<Vec<u32>> {
        let vertices = self.positions.count();
        let order = match primitive.indices() {
            Some(accessor) => stream::indices(&accessor, buffers)
                .map_err(|error| format!("indices (accessor {}): {error}", accessor.index()))?,
            None => (0..u32::try_from(vertices)?).collect(),
        };
        if let Some(index) = order.iter().find(|&&index| index as usize >= vertices) {
            return Err(format!("it has the index {index}, and {vertices} vertices").into());
        }
        list(primitive.mode(), &order)
    }

    /// The stride and the attributes of [`Self::vertices`].
    pub(crate) fn layout(&self) -> (u32, Vec<Attribute>) {
        let mut stride = 0;
        let mut attributes = Vec::new();
        for (location, stream) in self.streams() {
            attributes.push(Attribute::new(location, stream.format, stride));
            stride += stream.format.size();
        }
        (stride, attributes)
    }

    /// The attributes, interleaved. A pool needs no padding or alignment.
    pub(crate) fn vertices(&self) -> Vec<u8> {
        let vertex = |index| self.streams().flat_map(move |(_, it)| it.element(index));
        (0..self.positions.count())
            .flat_map(vertex)
            .copied()
            .collect()
    }

    /// Each stream that is present, with its location in the shader.
    fn streams(&self) -> impl Iterator<Item = (u32, &Stream)> {
        let streams = [
            Some(&self.positions),
            self.normals.as_ref(),
            self.colors.as_ref(),
        ];
        (0..)
            .zip(streams)
            .filter_map(|(location, stream)| Some((location, stream?)))
    }
}

/// Both sides of a triangle are drawn, so its winding need not be kept.
fn list(mode: Mode, order: &[u32]) -> Result<Vec<u32>> {
    match mode {
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            Err(format!("its mode is {mode:?}, and this viewer draws only triangles").into())
        }
        _ if order.len() < 3 => Err("it has less than one triangle".into()),
        Mode::Triangles => Ok(order[..order.len() / 3 * 3].to_vec()),
        Mode::TriangleStrip => Ok(order.windows(3).flatten().copied().collect()),
        Mode::TriangleFan => Ok(order[1..]
            .windows(2)
            .flat_map(|it| [order[0], it[0], it[1]])
            .collect()),
    }
}
