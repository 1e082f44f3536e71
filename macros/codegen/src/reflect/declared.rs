//! The bindings that a shader declares.

use naga::{GlobalVariable, Handle, Module};

use crate::analysis::name;

/// A variable that has a group and a binding.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub(crate) handle: Handle<GlobalVariable>,
    pub(crate) variable: &'a GlobalVariable,
    pub(crate) name: &'a str,
    /// Its group and binding.
    pub(crate) at: (u32, u32),
}

impl<'a> Declared<'a> {
    pub(crate) fn new(module: &'a Module, handle: Handle<GlobalVariable>) -> Option<Self> {
        let variable = &module.global_variables[handle];
        let binding = variable.binding.as_ref()?;
        Some(Self {
            handle,
            variable,
            name: name(variable.name.as_ref()),
            at: (binding.group, binding.binding),
        })
    }

    /// Every binding of a module, whether the pipeline uses it or not.
    pub(crate) fn all(module: &'a Module) -> impl Iterator<Item = Self> {
        module
            .global_variables
            .iter()
            .filter_map(|(handle, _)| Self::new(module, handle))
    }
}
