//! The shader's types whose bytes the host writes or reads.

use std::collections::{BTreeMap, BTreeSet};

use naga::{AddressSpace, Handle, Module, Type, TypeInner};

use crate::analysis::{Analysis, name};

/// The structs in any buffer that the file declares, whether this pipeline uses it or not.
pub(crate) fn host_shared(module: &Module) -> BTreeSet<Handle<Type>> {
    let variables = module.global_variables.iter().map(|(_, variable)| variable);
    let mut pending: Vec<_> = variables
        .filter(|variable| {
            use AddressSpace::{Immediate, Storage, Uniform};
            matches!(variable.space, Uniform | Storage { .. } | Immediate)
        })
        .map(|variable| variable.ty)
        .collect();
    let mut structs = BTreeSet::new();
    while let Some(ty) = pending.pop() {
        match &module.types[ty].inner {
            TypeInner::Array { base, .. } | TypeInner::BindingArray { base, .. } => {
                pending.push(*base);
            }
            TypeInner::Struct { members, .. } if structs.insert(ty) => {
                pending.extend(members.iter().map(|member| member.ty));
            }
            _ => {}
        }
    }
    structs
}

/// The layout of all that the host fills, as text to compare a reloaded shader with.
///
/// A line has a name, and then its parts, separated by tabs.
pub(crate) fn describe(analysis: &Analysis<'_>) -> String {
    let module = &analysis.module;
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for (_, variable) in module.global_variables.iter() {
        let what = match (variable.space, &variable.binding) {
            (AddressSpace::Immediate, _) => "the type of the immediates".to_owned(),
            (AddressSpace::Uniform | AddressSpace::Storage { .. }, Some(at)) => {
                format!("the buffer at group {}, binding {}", at.group, at.binding)
            }
            _ => continue,
        };
        lines
            .entry(what)
            .or_default()
            .push(format!("`{}`", analysis.spelling(variable.ty)));
    }
    for ty in host_shared(module) {
        if let TypeInner::Struct { members, span } = &module.types[ty].inner {
            let members = members.iter().map(|member| {
                let spelling = analysis.spelling(member.ty);
                format!(
                    "`{}: {spelling}` at byte {}",
                    name(member.name.as_ref()),
                    member.offset
                )
            });
            let parts = members.chain([format!("its end at byte {span}")]);
            lines.insert(format!("`{}`", analysis.spelling(ty)), parts.collect());
        }
    }
    let lines = lines
        .into_iter()
        .map(|(name, parts)| [name, parts.join("\t")].join("\t"));
    lines.collect::<Vec<_>>().join("\n")
}
