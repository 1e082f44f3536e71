//! What one row of parameters holds, and how values fill it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Count, refuse};
use super::group::Content;
use super::plan::Plan;
use super::slot::Route;
use super::{Error, wgpu};
use crate::Shader;
use crate::reflect::Meaning;

/// One of the values in a row of parameters.
///
/// A value that the shader reads and a row lacks is an error. One that the shader has no use for is
/// ignored, so the same rows serve a shader and its fallbacks. Of two with the same meaning, the
/// later counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// For `first_index`: added to `vertex_index`, in place of a draw's first or base vertex.
    FirstVertex(i32),
    /// For `first_index`: added to `instance_index`, in place of a draw's first instance.
    FirstInstance(u32),
    /// For `base_offsets`: where this row's data starts. Without it, that is where the slice does.
    ///
    /// Under `fetch = native` it moves the vertex buffer.
    BaseOffset {
        /// The slot of the buffer.
        slot: u32,
        /// The distance from the start of the slice that is bound, a multiple of 4.
        bytes: u64,
    },
    /// For `texture_builtins`: the mip levels in the view bound to the WGSL variable of this name.
    Levels(&'a str, u32),
    /// For `texture_builtins`: the samples in the texture bound to the WGSL variable of this name.
    Samples(&'a str, u32),
}

/// The place of every value in a row of the uniform buffer.
///
/// A row holds one uniform, or two if a fragment stage from another shader has its own.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct RowLayout {
    pub(super) members: Vec<Member>,
    /// The distance between rows, in bytes. 0 if there is no uniform.
    pub(super) size: u64,
    alignment: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Member {
    /// In bytes from the start of the row.
    pub(super) offset: u64,
    /// A base offset's slot is the plan's.
    pub(super) meaning: Meaning,
    texture: String,
    read: bool,
}

impl RowLayout {
    pub(super) fn new(limits: &wgpu::Limits) -> Self {
        Self {
            members: Vec::new(),
            size: 0,
            alignment: limits.min_uniform_buffer_offset_alignment.into(),
        }
    }

    /// Appends a shader's uniform, with the members that `applies` to the stages in use.
    pub(super) fn add(
        &mut self,
        shader: &Shader<'_>,
        applies: impl Fn(Meaning) -> bool,
        slot_of: impl Fn(u32) -> Option<usize>,
    ) -> Result<Content, Error> {
        let offset = self.size;
        let size = shader.parameters().map_or(0, |uniform| uniform.size());
        self.size += size.next_multiple_of(self.alignment);
        for parameter in shader.parameters.iter().filter(|it| applies(it.meaning)) {
            let meaning = match parameter.meaning {
                Meaning::BaseOffset(slot) => match slot_of(slot).map(u32::try_from) {
                    Some(Ok(slot)) => Meaning::BaseOffset(slot),
                    _ => continue,
                },
                other => other,
            };
            let member = Member {
                offset: offset + u64::from(parameter.offset()),
                meaning,
                texture: parameter.texture().unwrap_or_default().into(),
                read: parameter.read,
            };
            let mut others = self.members.iter();
            if others.any(|it| it.texture == member.texture && it.place() != member.place()) {
                refuse!(
                    Layout,
                    shader.label(),
                    "both stages query a texture named `{}`, at different bindings, so a `Value` \
                     could not tell them apart. Rename one.",
                    member.texture
                );
            }
            self.members.push(member);
        }
        Ok(Content::Parameters { offset, size })
    }
}

impl Member {
    /// The group and binding of the texture that it is about.
    fn place(&self) -> Option<(u32, u32)> {
        match self.meaning {
            Meaning::Levels { group, binding } | Meaning::Samples { group, binding } => {
                Some((group, binding))
            }
            _ => None,
        }
    }

    /// What `value` puts here, if it is meant for this member.
    fn take(&self, value: Value<'_>) -> Option<u32> {
        match (self.meaning, value) {
            (Meaning::FirstVertex, Value::FirstVertex(base)) => Some(base.cast_unsigned()),
            (Meaning::FirstInstance, Value::FirstInstance(base)) => Some(base),
            (Meaning::Levels { .. }, Value::Levels(texture, count))
            | (Meaning::Samples { .. }, Value::Samples(texture, count)) => {
                (texture == self.texture).then_some(count)
            }
            _ => None,
        }
    }

    /// What the shader reads here and the value that gives it, unless no row need give one.
    fn requirement(&self) -> Option<(String, String)> {
        let texture = &self.texture;
        Some(match self.meaning {
            _ if !self.read => return None,
            Meaning::BaseOffset(_) => return None,
            Meaning::FirstVertex => ("first_vertex".into(), "FirstVertex(..)".into()),
            Meaning::FirstInstance => ("first_instance".into(), "FirstInstance(..)".into()),
            Meaning::Levels { .. } => (
                format!("textureNumLevels({texture})"),
                format!("Levels(\"{texture}\", ..)"),
            ),
            Meaning::Samples { .. } => (
                format!("textureNumSamples({texture})"),
                format!("Samples(\"{texture}\", ..)"),
            ),
        })
    }
}

/// The values of every row, checked.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub(super) len: usize,
    /// For each row, a base offset for every slot.
    offsets: Vec<u64>,
    /// For each row, what was given for every member.
    words: Vec<Option<u32>>,
}

impl Rows {
    /// Takes `rows` in place of those that it has, and keeps its memory.
    pub(super) fn read<'v>(
        &mut self,
        plan: &Plan,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<(), Error> {
        self.len = 0;
        self.offsets.clear();
        self.words.clear();
        rows.into_iter().try_for_each(|row| self.push(plan, row))
    }

    fn push<'v>(
        &mut self,
        plan: &Plan,
        values: impl IntoIterator<Item = Value<'v>>,
    ) -> Result<(), Error> {
        let (row, members) = (self.len, &plan.row.members);
        let (first_offset, first_word) = (self.offsets.len(), self.words.len());
        self.offsets.resize(first_offset + plan.slots.len(), 0);
        self.words.resize(first_word + members.len(), None);
        let words = &mut self.words[first_word..];
        for value in values {
            if let Value::BaseOffset { slot, bytes } = value {
                check_base_offset(plan, row, slot as usize, bytes)?;
                self.offsets[first_offset + slot as usize] = bytes;
            }
            for (member, word) in members.iter().zip(&mut *words) {
                *word = member.take(value).or(*word);
            }
        }
        let mut missing = members.iter().zip(&*words).filter(|(_, it)| it.is_none());
        if let Some((what, value)) = missing.find_map(|(member, _)| member.requirement()) {
            refuse!(
                Value,
                plan.label,
                "it reads `{what}` from the parameters, and row {row} has no such value. Give \
                 `Value::{value}` in every row of `BindingsBuilder::rows` and \
                 `Bindings::write_rows`."
            );
        }
        self.len += 1;
        Ok(())
    }

    /// The base offset of every slot in a row, from the start of the slot's slice.
    pub(super) fn offsets(&self, plan: &Plan, row: usize) -> &[u64] {
        &self.offsets[row * plan.slots.len()..][..plan.slots.len()]
    }

    /// What was given for every member of a row.
    pub(super) fn words(&self, plan: &Plan, row: usize) -> &[Option<u32>] {
        &self.words[row * plan.row.members.len()..][..plan.row.members.len()]
    }
}

fn check_base_offset(plan: &Plan, row: usize, index: usize, bytes: u64) -> Result<(), Error> {
    let Some(slot) = plan.slots.get(index) else {
        refuse!(
            Value,
            plan.label,
            "row {row} has a base offset for slot {index}, and the shader has {}. Slots count \
             from 0.",
            Count(plan.slots.len(), "slot")
        );
    };
    if slot.route == Route::Unused {
        return Ok(());
    }
    // Ignoring this one would draw the wrong mesh.
    if bytes > 0 && !slot.starts_anywhere {
        refuse!(
            Value,
            plan.label,
            "row {row} moves buffer {index} by {bytes} bytes, which the shader cannot follow. Add \
             the option `base_offsets`."
        );
    }
    if !bytes.is_multiple_of(4) {
        refuse!(
            Value,
            plan.label,
            "row {row} moves buffer {index} by {bytes} bytes. Move it by a multiple of 4."
        );
    }
    Ok(())
}
