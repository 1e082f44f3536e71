//! The values that an entry point takes and gives, with its members in place of each struct.

use naga::{Binding, EntryPoint, Handle, Module, Type, TypeInner};

use super::name;

/// A parameter or a result, or one of its members. A bare result has no name.
pub(crate) type Value<'m> = (&'m str, Option<&'m Binding>, Handle<Type>);

pub(crate) fn inputs<'m>(module: &'m Module, entry_point: &'m EntryPoint) -> Vec<Value<'m>> {
    let arguments = entry_point.function.arguments.iter();
    let arguments = arguments.map(|it| (name(it.name.as_ref()), it.binding.as_ref(), it.ty));
    flattened(module, arguments)
}

pub(crate) fn outputs<'m>(module: &'m Module, entry_point: &'m EntryPoint) -> Vec<Value<'m>> {
    let result = entry_point.function.result.iter();
    let result = result.map(|it| ("", it.binding.as_ref(), it.ty));
    let mesh = entry_point.mesh_info.iter();
    let mesh = mesh.flat_map(|it| [it.vertex_output_type, it.primitive_output_type]);
    flattened(module, result.chain(mesh.map(|ty| ("", None, ty))))
}

/// One more than the highest `@location` of `values`.
pub(crate) fn locations(values: &[Value<'_>]) -> u64 {
    let ends = values.iter().filter_map(|it| match it.1? {
        Binding::Location { location, .. } => Some(u64::from(*location) + 1),
        Binding::BuiltIn(_) => None,
    });
    ends.max().unwrap_or(0)
}

fn flattened<'m>(module: &'m Module, values: impl Iterator<Item = Value<'m>>) -> Vec<Value<'m>> {
    let flat = values.flat_map(|value| match &module.types[value.2].inner {
        TypeInner::Struct { members, .. } => members
            .iter()
            .map(|it| (name(it.name.as_ref()), it.binding.as_ref(), it.ty))
            .collect(),
        _ => vec![value],
    });
    flat.collect()
}
