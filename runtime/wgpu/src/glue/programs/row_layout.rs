//! Where each value is in a row of parameters.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::Meaning;

/// The place of every value in a row of the uniform buffer.
///
/// A row holds one uniform, or two if a fragment stage from another shader has its own.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct RowLayout {
    pub(crate) members: Vec<RowMember>,
    /// The distance between rows, in bytes. 0 if there is no uniform.
    pub(crate) size: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RowMember {
    /// In bytes from the start of the row.
    pub(crate) offset: u64,
    /// The slot of a base offset is numbered as in the plan, not as in the shader.
    pub(crate) meaning: Meaning,
    pub(crate) texture: String,
    pub(crate) read: bool,
}

impl RowLayout {
    /// Appends a shader's uniform, with the members that `applies` accepts. Returns its bytes.
    pub(crate) fn add(
        &mut self,
        shader: &Shader<'_>,
        alignment: u64,
        applies: impl Fn(Meaning) -> bool,
        slot_of: impl Fn(u32) -> Option<usize>,
    ) -> Range<u64> {
        let offset = self.size;
        let size = shader.parameters().map_or(0, |uniform| uniform.size());
        self.size += size.next_multiple_of(alignment);
        let parameters = shader.parameters().map_or(&[][..], |it| it.members());
        for parameter in parameters.iter().filter(|it| applies(it.meaning())) {
            let meaning = match parameter.meaning() {
                Meaning::BaseOffset(slot) => match slot_of(slot).map(u32::try_from) {
                    Some(Ok(slot)) => Meaning::BaseOffset(slot),
                    _ => continue,
                },
                other => other,
            };
            self.members.push(RowMember {
                offset: offset + u64::from(parameter.offset()),
                meaning,
                texture: parameter.texture().unwrap_or_default().into(),
                read: parameter.is_read(),
            });
        }
        offset..offset + size
    }
}

impl fmt::Display for RowMember {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.meaning {
            Meaning::FirstVertex => f.write_str("first_vertex"),
            Meaning::FirstInstance => f.write_str("first_instance"),
            Meaning::BaseOffset(slot) => write!(f, "offset{slot}"),
            Meaning::Samples { .. } => write!(f, "textureNumSamples({})", self.texture),
            _ => write!(f, "textureNumLevels({})", self.texture),
        }
    }
}
