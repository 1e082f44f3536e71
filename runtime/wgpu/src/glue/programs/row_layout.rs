//! Where each value is in a row of parameters.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use vertex_pull_runtime::Shader;
use vertex_pull_runtime::reflect::Meaning;

use crate::error::{Error, refuse};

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
    ) -> Result<Range<u64>, Error> {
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
            let member = RowMember {
                offset: offset + u64::from(parameter.offset()),
                meaning,
                texture: parameter.texture().unwrap_or_default().into(),
                read: parameter.is_read(),
            };
            let mut others = self.members.iter();
            if others.any(|it| it.texture == member.texture && it.place() != member.place()) {
                refuse!(
                    Layout(shader.label()),
                    "both stages query a texture named `{}`, at different bindings, so a `Value` \
                     could not tell them apart. Rename one of the textures.",
                    member.texture
                );
            }
            self.members.push(member);
        }
        Ok(offset..offset + size)
    }
}

impl RowMember {
    /// The group and binding of the texture that this member describes.
    fn place(&self) -> Option<(u32, u32)> {
        match self.meaning {
            Meaning::Levels { group, binding } | Meaning::Samples { group, binding } => {
                Some((group, binding))
            }
            _ => None,
        }
    }

    /// If every row must fill this member: its name in WGSL, and the `Value` that fills it.
    pub(crate) fn requirement(&self) -> Option<(String, String)> {
        let query = |what: &str| {
            let call = format!("textureNum{what}({})", self.texture);
            (call, format!("{what}(\"{}\", ..)", self.texture))
        };
        Some(match self.meaning {
            _ if !self.read => return None,
            Meaning::FirstVertex => ("first_vertex".into(), "FirstVertex(..)".into()),
            Meaning::FirstInstance => ("first_instance".into(), "FirstInstance(..)".into()),
            Meaning::Levels { .. } => query("Levels"),
            Meaning::Samples { .. } => query("Samples"),
            _ => return None,
        })
    }
}
