//! A mesh as bytes. The manual's page on baking specifies them, and version 1 never changes.

#![expect(
    clippy::cast_possible_truncation,
    reason = "`checks` bounds every count and size"
)]

use core::array;
use std::string::String;
use std::vec::Vec;

use bytemuck::Pod;

use super::checks::{check_layout, check_size};
use super::encoding::heap;
use super::indices::StoredIndices;
use super::mesh_data::MeshData;
use super::mesh_error::{MeshError, MeshErrorKind, refuse};
use super::mesh_range::MeshRange;
use super::ranges::{self, ranged};
use crate::format::Format;
use crate::format::components::LastStep;
use crate::format::range::Range;
use crate::layout::attribute::Attribute;
use crate::layout::bit_field::{BitField, Coding};
use crate::layout::limits::MAX_ATTRIBUTES;
use crate::layout::{Layout, StepMode};

/// The first byte is not ASCII, and a transfer as text changes the last.
const MAGIC: &[u8; 8] = b"\x89VPMESH\n";
const VERSION: u32 = 1;
/// The magic number, the version, the body's size and checksum, and the checksum of those.
const HEADER: usize = 24;

impl MeshData {
    /// The mesh as a file, which every later release of this library opens, on any platform.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = std::vec![0; HEADER];
        let counts = [self.vertex_count, self.index_count()];
        put(&mut out, &counts);
        put(&mut out, &[self.stride, self.attributes.len() as u32]);
        put(&mut out, &self.bounds);
        for (index, attribute) in self.attributes.iter().enumerate() {
            put_attribute(&mut out, attribute);
            put(&mut out, &self.errors[index]);
            put_text(&mut out, &self.names[index]);
        }
        for range in &self.ranges {
            match *range {
                MeshRange::Span { start, end } => put(&mut out, &[start, end]),
                MeshRange::Grid { origin } => put(&mut out, &origin),
            }
        }
        let index_bytes = self.index_count() as usize * StoredIndices::width(self.vertex_count);
        out.reserve_exact(self.vertex_bytes().len() + index_bytes);
        out.extend_from_slice(self.vertex_bytes());
        self.indices.write(&mut out);

        let body = &out[HEADER..];
        let mut header = MAGIC.to_vec();
        put(
            &mut header,
            &[VERSION, body.len() as u32, crc32fast::hash(body)],
        );
        let checksum = crc32fast::hash(&header);
        put(&mut header, &checksum);
        out[..HEADER].copy_from_slice(&header);
        out
    }

    /// Reads what [`Self::to_bytes`] wrote. Any bytes are safe to give: time and memory are in
    /// proportion to their length, whatever they claim.
    ///
    /// # Errors
    ///
    /// If the bytes are not a mesh, are cut or damaged, go on after the mesh, or need a later
    /// release. [`MeshError::kind`] says which.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, MeshError> {
        read_body(Reader(body(bytes)?)).map_err(|error| match error.kind {
            MeshErrorKind::Newer => error,
            _ => MeshError {
                kind: MeshErrorKind::Damaged,
                message: std::format!(
                    "the stored mesh is damaged, or was written wrongly. Bake it again. Its \
                     checksum is right, but {error}"
                ),
            },
        })
    }
}

/// Checks the header and the checksums, and returns what follows the header.
fn body(bytes: &[u8]) -> Result<&[u8], MeshError> {
    let length = bytes.len();
    if bytes.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
        refuse!(
            NotAMesh,
            "the bytes do not start as a stored mesh does. Give bytes from `MeshData::to_bytes`."
        );
    }
    let Some((header, body)) = bytes.split_at_checked(HEADER) else {
        refuse!(
            Cut,
            "the stored mesh is cut: it has {length} bytes, and its header alone takes {HEADER}. \
             Give the whole file."
        );
    };
    let [version, size, of_body, of_header] = Reader(&header[MAGIC.len()..]).take::<[u32; 4]>()?;
    if crc32fast::hash(&header[..HEADER - 4]) != of_header || version == 0 {
        refuse!(
            Damaged,
            "the header of the stored mesh is damaged. Copy or bake the file again."
        );
    }
    if version > VERSION {
        refuse!(
            Newer,
            "the stored mesh is newer than this program: it has version {version}, and this \
             release reads up to {VERSION}. Upgrade vertex-pull, or bake the mesh with this release."
        );
    }
    let expected = HEADER as u64 + u64::from(size);
    if (length as u64) < expected {
        refuse!(
            Cut,
            "the stored mesh is cut: it has {length} of its {expected} bytes. Give the whole file."
        );
    }
    if length as u64 > expected {
        refuse!(
            Oversized,
            "the stored mesh ends after {expected} bytes, and {length} were given. Give the bytes \
             of one mesh, and no more."
        );
    }
    if crc32fast::hash(body) != of_body {
        refuse!(
            Damaged,
            "the stored mesh is damaged: its checksum is wrong. Copy or bake the file again."
        );
    }
    Ok(body)
}

fn read_body(mut reader: Reader<'_>) -> Result<MeshData, MeshError> {
    let [vertex_count, index_count, stride, attribute_count]: [u32; 4] = reader.take()?;
    let bounds @ [lowest, highest]: [[f32; 3]; 2] = reader.take()?;
    let is_finite = bounds.as_flattened().iter().all(|it| it.is_finite());
    if !is_finite || (0..3).any(|axis| lowest[axis] > highest[axis]) {
        refuse!(Damaged, "its bounds are {bounds:?}.");
    }
    if attribute_count as usize > MAX_ATTRIBUTES {
        refuse!(Damaged, "it claims {attribute_count} attributes.");
    }
    let mut attributes = Vec::new();
    let mut errors = Vec::new();
    let mut names = Vec::new();
    for _ in 0..attribute_count {
        attributes.push(reader.attribute()?);
        let error: f32 = reader.take()?;
        if error.is_nan() || error < 0.0 {
            refuse!(Damaged, "an attribute has the error {error}.");
        }
        errors.push(error);
        names.push(String::from(reader.text()?));
    }
    let layout = Layout::new(stride, StepMode::Vertex, &attributes);
    check_layout(&layout)?;
    let ranges = ranged(&layout).map(|attribute| reader.range(&attribute));
    let ranges: Vec<_> = ranges.collect::<Result<_, _>>()?;
    ranges::check(&layout, &ranges)?;

    check_size(stride, vertex_count as usize, index_count as usize)?;
    let vertices = reader.bytes(vertex_count as usize * stride as usize)?;
    let indices = reader.bytes(index_count as usize * StoredIndices::width(vertex_count))?;
    if !reader.0.is_empty() {
        refuse!(Damaged, "it goes on after its indices.");
    }
    let indices = StoredIndices::from_bytes(indices, vertex_count)?;
    let heap = heap(&ranges, vertices);
    let data = MeshData {
        stride,
        attributes,
        names,
        errors,
        ranges,
        bounds,
        vertex_count,
        heap,
        indices,
    };
    data.check_reach()?;
    Ok(data)
}

/// Appends a value that is made of 32-bit numbers.
fn put(out: &mut Vec<u8>, value: &impl Pod) {
    for word in bytemuck::bytes_of(value).as_chunks().0 {
        out.extend(u32::from_ne_bytes(*word).to_le_bytes());
    }
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    out.extend((text.len() as u16).to_le_bytes());
    out.extend(text.as_bytes());
}

fn put_attribute(out: &mut Vec<u8>, attribute: &Attribute) {
    let coding = attribute.bits.map_or(Coding::Format, |(coding, _)| coding);
    let (kind, widths, parameters) = match coding {
        Coding::Format => (0, [0; 4], [0; 2]),
        Coding::Integers(widths) => (1, widths.each, [0; 2]),
        Coding::Range(widths, range) => {
            let kind = if range.inclusive { 2 } else { 3 };
            (kind, widths.each, [range.start_bits, range.end_bits])
        }
        Coding::MeshRange(widths) => (4, widths.each, [0; 2]),
        Coding::Grid(widths, step) => (5, widths.each, [step, 0]),
        Coding::Normal => (6, [0; 4], [0; 2]),
        Coding::Tangent => (7, [0; 4], [0; 2]),
    };
    put(
        out,
        &[attribute.location, attribute.first_bit() as u32, kind],
    );
    out.extend(widths.map(|width| width as u8));
    put(out, &parameters);
    put_text(out, attribute.format.info().name);
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], MeshError> {
        match self.0.split_off(..count) {
            Some(bytes) => Ok(bytes),
            None => refuse!(Damaged, "its counts claim more bytes than it has."),
        }
    }

    /// The opposite of [`put`].
    fn take<T: Pod>(&mut self) -> Result<T, MeshError> {
        let mut value: T = bytemuck::pod_read_unaligned(self.bytes(size_of::<T>())?);
        for word in bytemuck::bytes_of_mut(&mut value).as_chunks_mut().0 {
            *word = u32::from_le_bytes(*word).to_ne_bytes();
        }
        Ok(value)
    }

    fn text(&mut self) -> Result<&'a str, MeshError> {
        let length = self.bytes(2)?;
        let length = u16::from_le_bytes([length[0], length[1]]);
        match str::from_utf8(self.bytes(length.into())?) {
            Ok(text) => Ok(text),
            Err(_) => refuse!(Damaged, "a name is not UTF-8."),
        }
    }

    fn attribute(&mut self) -> Result<Attribute, MeshError> {
        let record = self.0;
        let [location, first_bit, kind]: [u32; 3] = self.take()?;
        let widths = self.bytes(4)?;
        let widths: [u32; 4] = array::from_fn(|index| widths[index].into());
        let widths = &widths[..widths.iter().take_while(|&&width| width > 0).count()];
        let [first, second]: [f32; 2] = self.take()?;
        let name = self.text()?;
        let field = match (kind, name.parse::<Format>()) {
            (0, Ok(format)) => BitField::format(format),
            (1, Ok(_)) if name.starts_with("sint") => BitField::signed(widths),
            (1, Ok(_)) => BitField::unsigned(widths),
            (2 | 3, Ok(_)) => BitField::spread(widths, Range::new(first, second, kind == 2)),
            (4, Ok(_)) => BitField::mesh_range(widths),
            (5, Ok(_)) => BitField::grid(widths, first),
            (6, Ok(_)) => BitField::FRAME32_NORMAL,
            (7, Ok(_)) => BitField::FRAME32_TANGENT,
            _ => refuse!(
                Newer,
                "the stored mesh is newer than this program: location {location} has the kind \
                 {kind} and the format `{:.32}`, which this release lacks. Upgrade vertex-pull, or \
                 bake the mesh with this release.",
                std::format!("{}", name.escape_debug())
            ),
        };
        let attribute = Attribute::packed(location, field, first_bit);
        // An attribute has one spelling, so no part of a record goes unread.
        let mut expected = Vec::with_capacity(64);
        put_attribute(&mut expected, &attribute);
        if !record.starts_with(&expected) {
            refuse!(
                Damaged,
                "the fields of the attribute at location {location} disagree."
            );
        }
        Ok(attribute)
    }

    fn range(&mut self, attribute: &Attribute) -> Result<MeshRange, MeshError> {
        if let Some(LastStep::Grid { .. }) = attribute.components().last_step {
            return self.take().map(|origin| MeshRange::Grid { origin });
        }
        self.take()
            .map(|[start, end]: [[f32; 4]; 2]| MeshRange::Span { start, end })
    }
}
