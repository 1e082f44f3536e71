//! The members of a buffer, as the text of a `Contents`.
//!
//! The text leaves out what two shaders may spell differently and still read the same bytes: the
//! names of structs, members that start with `_`, and whether a number is atomic.

use naga::common::wgsl::TypeContext as _;
use naga::proc::TypeResolution;
use naga::{
    AddressSpace, ArraySize, GlobalVariable, Handle, Module, StructMember, Type, TypeInner,
};

use crate::analysis::name;

/// Empty unless the host fills `variable` with bytes.
pub(super) fn of(module: &Module, variable: &GlobalVariable) -> String {
    use AddressSpace::{Immediate, Storage, Uniform};
    if !matches!(variable.space, Uniform | Storage { .. } | Immediate) {
        return String::new();
    }
    let ty = match module.types[variable.ty].inner {
        TypeInner::BindingArray { base, .. } => base,
        _ => variable.ty,
    };
    let mut speller = Speller {
        module,
        structs: Vec::new(),
    };
    let lines = match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => speller.members(members, "`"),
        _ => vec![format!("`{}` at byte 0", speller.ty(ty))],
    };
    lines.into_iter().map(|line| line + "\n").collect()
}

/// How WGSL spells a type that has no struct in it, whatever alias the shader uses.
pub(super) fn spelling(module: &Module, ty: Handle<Type>) -> String {
    let inner = match module.types[ty].inner {
        TypeInner::Atomic(scalar) => TypeInner::Scalar(scalar),
        ref other => other.clone(),
    };
    module
        .to_ctx()
        .type_resolution_to_string(&TypeResolution::Value(inner))
}

struct Speller<'m> {
    module: &'m Module,
    /// Those that have been spelt out. Doing so each time would double the text at each level.
    structs: Vec<Handle<Type>>,
}

impl Speller<'_> {
    fn members(&mut self, members: &[StructMember], quote: &str) -> Vec<String> {
        let named = members.iter().map(|it| (name(it.name.as_ref()), it));
        named
            .filter(|(name, _)| !name.starts_with('_'))
            .map(|(name, it)| {
                format!(
                    "{quote}{name}: {}{quote} at byte {}",
                    self.ty(it.ty),
                    it.offset
                )
            })
            .collect()
    }

    fn ty(&mut self, ty: Handle<Type>) -> String {
        let module = self.module;
        match module.types[ty].inner {
            TypeInner::Struct { ref members, span } => {
                if let Some(number) = self.structs.iter().position(|&it| it == ty) {
                    return format!("struct #{number}");
                }
                let number = self.structs.len();
                self.structs.push(ty);
                let members = self.members(members, "").join(", ");
                format!("struct #{number} {{ {members}, end at byte {span} }}")
            }
            TypeInner::Array {
                base,
                size: ArraySize::Constant(length),
                ..
            } => {
                format!("array<{}, {length}>", self.ty(base))
            }
            TypeInner::Array { base, .. } => format!("array<{}>", self.ty(base)),
            _ => spelling(module, ty),
        }
    }
}
