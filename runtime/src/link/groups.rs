//! The option `groups`: bind groups that take their layout from another shader.

use super::report::Report;
use crate::link::template::Template;
use crate::reflect::group_entry::{GroupEntry, Resource, Role, SampleKind, SamplerKind};
use crate::reflect::serving::{Shortfall, shortfall};
use crate::reflect::stages::Stages;
use crate::shader::Shader;
use crate::text::help::HELP;
use crate::text::{Writer, put};

/// A bind group whose layout is that of the same group in another shader.
#[derive(Clone, Copy, Debug)]
pub struct SharedGroup<'a> {
    /// The number of the group.
    pub index: u32,
    /// The other shader's label.
    pub owner: &'a str,
    /// The other shader's entries in that group. Its pulled buffers and parameters are left out.
    pub entries: &'a [GroupEntry<'a>],
}

impl<'a> SharedGroup<'a> {
    /// The group `index` of `owner`.
    #[must_use]
    pub const fn of(owner: &Shader<'a>, index: u32) -> Self {
        Self {
            index,
            owner: owner.label(),
            entries: owner.group(index),
        }
    }
}

/// The most entries that `groups` add to a shader's own.
#[must_use]
pub const fn shared_entries(mut groups: &[SharedGroup<'_>]) -> usize {
    let mut count = 0;
    while let [group, rest @ ..] = groups {
        count += group.entries.len();
        groups = rest;
    }
    count
}

/// Puts the entries of `groups` in place of the shader's own, which are the first `len` of
/// `entries`. Returns the new length.
pub(super) const fn share<'a>(
    template: &Template<'_>,
    mut groups: &[SharedGroup<'a>],
    entries: &mut [GroupEntry<'a>],
    mut len: usize,
    report: &mut Report,
) -> usize {
    while let [group, rest @ ..] = groups {
        let mut index = 0;
        while index < len {
            if entries[index].group == group.index {
                check(template, group, &entries[index], report);
            }
            index += 1;
        }
        let mut given = group.entries;
        while let [entry, later @ ..] = given {
            if matches!(entry.role, Role::Declared) {
                len = put_in_order(entry, entries, len);
            }
            given = later;
        }
        groups = rest;
    }
    if report.is_empty() {
        check_samplings(template, entries.split_at(len).0, report);
    }
    len
}

/// Replaces the entry at the same place, or else inserts `new`. Returns the new length.
const fn put_in_order<'a>(
    new: &GroupEntry<'a>,
    entries: &mut [GroupEntry<'a>],
    mut len: usize,
) -> usize {
    let mut at = 0;
    while at < len && order(&entries[at]) < order(new) {
        at += 1;
    }
    if at == len || order(&entries[at]) != order(new) {
        let mut index = len;
        while index > at {
            entries[index] = entries[index - 1];
            index -= 1;
        }
        len += 1;
    }
    entries[at] = *new;
    len
}

const fn order(entry: &GroupEntry<'_>) -> u64 {
    (entry.group as u64) << 32 | entry.binding as u64
}

const fn find<'e>(
    mut entries: &'e [GroupEntry<'e>],
    (group, binding): (u32, u32),
) -> Option<&'e GroupEntry<'e>> {
    while let [entry, rest @ ..] = entries {
        if entry.group == group && entry.binding == binding && matches!(entry.role, Role::Declared)
        {
            return Some(entry);
        }
        entries = rest;
    }
    None
}

/// Checks that `group` serves one entry of this shader.
const fn check(
    template: &Template<'_>,
    group: &SharedGroup<'_>,
    own: &GroupEntry<'_>,
    report: &mut Report,
) {
    let given = find(group.entries, (own.group, own.binding));
    let fault = match (own.role, given) {
        (Role::Declared, None) => Fault::Missing,
        (Role::Declared, Some(given)) => match Fault::of(given, own, group) {
            Some(fault) => fault,
            None => return,
        },
        (_, Some(_)) => Fault::Taken,
        (_, None) => return,
    };
    let out = &mut report.fault(template.outline.label);
    put!(out: "`" (own.name) "` is at group " [own.group] ", binding " [own.binding]
        ", and that group has the layout of " (group.owner) ", which " {fault});
}

/// Why an entry of a shared group does not serve this shader.
#[derive(Clone, Copy)]
enum Fault<'a> {
    Missing,
    /// A pulled buffer or the parameters would go there.
    Taken,
    /// The other shader has `there` in this place, and this entry's name at the binding `moved`.
    Crossed {
        there: &'a str,
        moved: u32,
    },
    OtherKind,
    /// The first member that differs. `given` is empty if the other shader's buffer has ended.
    OtherMember {
        given: &'a str,
        needed: &'a str,
    },
    Smaller {
        given: u64,
        needed: u64,
    },
    NotDynamic,
    Hidden(Stages),
}

impl<'a> Fault<'a> {
    const fn of(
        given: &GroupEntry<'a>,
        own: &GroupEntry<'a>,
        group: &SharedGroup<'_>,
    ) -> Option<Self> {
        if let Some(moved) = own.crossing(given, group.entries) {
            let there = given.name;
            return Some(Self::Crossed { there, moved });
        }
        let shortfall = shortfall(given, own);
        if matches!(shortfall, Some(Shortfall::Kind | Shortfall::Count)) {
            return Some(Self::OtherKind);
        }
        if let Some((needed, given)) = own.contents.first_missing_in(given.contents) {
            return Some(Self::OtherMember { given, needed });
        }
        match shortfall {
            Some(Shortfall::Size { given, needed }) => Some(Self::Smaller { given, needed }),
            Some(Shortfall::Hidden(stages)) => Some(Self::Hidden(stages)),
            _ if is_dynamic(own) && !is_dynamic(given) => Some(Self::NotDynamic),
            // `check_samplings` decides about filtering.
            _ => None,
        }
    }

    const fn write(self, out: &mut Writer<'_>) {
        match self {
            Self::Missing => put!(out: "has no entry there"
                HELP "declare the binding in that shader, and add the option `all_bindings` to it"),
            Self::Taken => put!(out: "has a binding of its own there"
                HELP "move the added bindings with the option `group`, `binding` or `params`"),
            Self::Crossed { there, moved } => {
                put!(out: "has `" there "` there, and this name at binding " [moved]
                HELP "give each resource the same `@binding` in both shaders");
            }
            Self::OtherMember { given, needed } => {
                put!(out: "has " (if given.is_empty() { "no member" } else { given })
                    " where this shader has " needed
                    HELP "declare the binding with the same type in both shaders");
            }
            Self::OtherKind => put!(out: "has another kind of resource there"
                HELP "declare the binding with the same type in both shaders"),
            Self::Smaller { given, needed } => {
                put!(out: "binds " [given] " bytes there, where this shader reads " [needed]
                    HELP "declare the binding with the same type in both shaders");
            }
            Self::NotDynamic => put!(out: "has no dynamic offset there"
                HELP "move the option `dynamic_offset` to that shader"),
            Self::Hidden(stages) => put!(out: "hides it from the " (stages.first_name()) " stage"
                HELP "add the option `all_bindings` or `visibility` to that shader"),
        }
    }
}

const fn is_dynamic(entry: &GroupEntry<'_>) -> bool {
    matches!(
        entry.resource,
        Resource::Buffer {
            dynamic_offset: true,
            ..
        }
    )
}

/// Checks that no sampler filters a texture that cannot be filtered.
const fn check_samplings(template: &Template<'_>, entries: &[GroupEntry<'_>], report: &mut Report) {
    let mut samplings = template.samplings;
    while let [sampling, rest @ ..] = samplings {
        if let (Some(texture), Some(sampler)) = (
            find(entries, sampling.texture),
            find(entries, sampling.sampler),
        ) && matches!(sampler.resource, Resource::Sampler(SamplerKind::Filtering))
            && let Resource::Texture { sample, .. } = texture.resource
            && !matches!(sample, SampleKind::Float)
        {
            let out = &mut report.fault(template.outline.label);
            put!(out: "`" (texture.name) "` is sampled with `" (sampler.name)
                "`, but in the shared groups the sampler filters and the texture is not \
                filterable"
                HELP "in the shaders that own those groups, write ");
            if matches!(sample, SampleKind::UnfilterableFloat) {
                put!(out: "`filterable(" (texture.name) ")`, `all_bindings` or ");
            }
            put!(out: "`unfilterable(" (sampler.name) ")`");
        }
        samplings = rest;
    }
}
