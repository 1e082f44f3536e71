//! Runs WGSL on the CPU, from naga's IR: one invocation of code without loops.
//!
//! It is stricter than a device. An access out of bounds, a shift by 32 or more, and the use of a
//! binding that the shader's entries lack all fail the test.

mod frame;
mod math;
mod value;

use std::collections::HashMap;

use naga::{AddressSpace, Binding, BuiltIn, Handle, Module, TypeInner};
use vertex_pull::Compiled;
use vertex_pull::reflect::{Meaning, Role};

use crate::outcome::validated;
use frame::Frame;
pub(crate) use value::Value;

/// The texels in a row of a pulled texture, as the manual gives it.
const TEXTURE_WIDTH: usize = 2048;

pub(crate) struct Machine {
    compiled: Compiled,
    module: Module,
    memory: Memory,
}

/// What the queries of a texture answer.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub(crate) levels: u32,
    pub(crate) samples: u32,
}

#[derive(Default)]
struct Memory {
    /// The globals, then the locals of the running functions. What is not bound is an empty list.
    variables: Vec<Value>,
    counts: HashMap<usize, Counts>,
    /// Each load from an array: its variable and its index.
    loads: Vec<(usize, usize)>,
}

impl Machine {
    #[track_caller]
    pub(crate) fn new(compiled: Compiled) -> Self {
        let module = validated(compiled.shader().source());
        let mut memory = Memory::default();
        for (_, global) in module.global_variables.iter() {
            memory.variables.push(match global.space {
                AddressSpace::Private => Value::from_bits(&module, global.ty, 0, &mut || 0),
                _ => Value::List(Vec::new()),
            });
        }
        Self {
            compiled,
            module,
            memory,
        }
    }

    pub(crate) fn shader(&self) -> vertex_pull::Shader<'_> {
        self.compiled.shader()
    }

    /// Binds `bytes`, padded to a word or to a texel, as the buffer in `slot`.
    pub(crate) fn bind(&mut self, slot: u32, bytes: &[u8]) {
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        self.fill(Role::Buffer(slot), &words.collect::<Vec<_>>());
    }

    /// Gives the parameters that the shader says it reads their values, and the others a wrong one.
    pub(crate) fn parameters(&mut self, value: impl Fn(Meaning) -> u32) {
        let Some(parameters) = self.shader().parameters() else {
            return;
        };
        let mut words = vec![0x0BAD_0000; parameters.size() as usize / 4];
        for member in parameters
            .members()
            .iter()
            .filter(|member| member.is_read())
        {
            words[member.offset() as usize / 4] = value(member.meaning());
        }
        self.fill(Role::Parameters, &words);
    }

    pub(crate) fn texture(&mut self, name: &str, counts: Counts) {
        self.memory.counts.insert(self.named(name), counts);
    }

    /// Runs an entry point with these index builtins. Every other builtin is 77.
    pub(crate) fn run(&mut self, entry: &str, vertex: u32, instance: u32) {
        let module = &self.module;
        let entries = &self.module.entry_points;
        let function = &entries.iter().find(|e| e.name == entry).unwrap().function;
        let builtin = |binding: &Option<Binding>| match binding {
            Some(Binding::BuiltIn(BuiltIn::VertexIndex)) => Value::U32(vertex),
            Some(Binding::BuiltIn(BuiltIn::InstanceIndex)) => Value::U32(instance),
            Some(Binding::BuiltIn(_)) => Value::U32(77),
            _ => Value::List(Vec::new()),
        };
        let arguments = function
            .arguments
            .iter()
            .map(|a| match &module.types[a.ty].inner {
                TypeInner::Struct { members, .. } => {
                    Value::List(members.iter().map(|m| builtin(&m.binding)).collect())
                }
                _ => builtin(&a.binding),
            });
        self.memory.loads.clear();
        Frame::run(module, &mut self.memory, function, arguments.collect());
    }

    /// Calls a function with an index and, if it takes one, the value that has these bits.
    pub(crate) fn call(&mut self, name: &str, index: u32, bits: &[u32]) -> Vec<u32> {
        let mut functions = self.module.functions.iter().map(|(_, function)| function);
        let function = functions.find(|f| f.name.as_deref() == Some(name)).unwrap();
        let mut bits = std::iter::once(&index).chain(bits);
        let arguments = function
            .arguments
            .iter()
            .map(|a| Value::from_bits(&self.module, a.ty, 0, &mut || *bits.next().unwrap()));
        let result = Frame::run(
            &self.module,
            &mut self.memory,
            function,
            arguments.collect(),
        );
        result.map_or(Vec::new(), |value| value.bits())
    }

    /// The bits of each scalar in a private variable.
    pub(crate) fn private(&self, name: &str) -> Vec<u32> {
        self.memory.variables[self.named(name)].bits()
    }

    /// The bytes of the buffer in `slot`.
    pub(crate) fn bytes(&self, slot: u32) -> Vec<u8> {
        let variable = self.variable(Role::Buffer(slot)).unwrap();
        let words = self.memory.variables[variable.index()].bits();
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// The indices that the last run loaded from the storage buffer in `slot`.
    pub(crate) fn loads(&self, slot: u32) -> Vec<usize> {
        let variable = self.variable(Role::Buffer(slot)).map(Handle::index);
        let loads = self
            .memory
            .loads
            .iter()
            .filter(|load| Some(load.0) == variable);
        loads.map(|load| load.1).collect()
    }

    fn named(&self, name: &str) -> usize {
        let globals = &self.module.global_variables;
        globals
            .fetch_if(|g| g.name.as_deref() == Some(name))
            .unwrap()
            .index()
    }

    /// The variable at the group and binding that the shader reports for `role`, if it declares one.
    fn variable(&self, role: Role) -> Option<Handle<naga::GlobalVariable>> {
        let entries = self.compiled.shader().entries();
        let entry = entries.iter().find(|entry| entry.role() == role).unwrap();
        let at = naga::ResourceBinding {
            group: entry.group(),
            binding: entry.binding(),
        };
        (self.module.global_variables).fetch_if(|global| global.binding == Some(at))
    }

    fn fill(&mut self, role: Role, words: &[u32]) {
        let Some(handle) = self.variable(role) else {
            return;
        };
        let global = &self.module.global_variables[handle];
        self.memory.variables[handle.index()] = if global.space == AddressSpace::Handle {
            let padded = words.iter().copied().chain([0; 3]).map(Value::U32);
            Value::List(padded.take(words.len().next_multiple_of(4)).collect())
        } else {
            let mut rest = words.iter();
            let mut next = || *rest.next().expect("the binding is as large as its type");
            Value::from_bits(&self.module, global.ty, words.len() as u32, &mut next)
        };
    }
}

impl Memory {
    fn at(&mut self, pointer: &Value) -> &mut Value {
        let Value::Pointer(variable, path) = pointer else {
            panic!("{pointer:?} is not a pointer");
        };
        path.iter().fold(
            &mut self.variables[*variable],
            |value, &index| match value {
                Value::List(items) => items.get_mut(index).expect("an access in bounds"),
                _ => panic!("{value:?} has no parts"),
            },
        )
    }

    fn load(&mut self, pointer: &Value) -> Value {
        if let Value::Pointer(variable, path) = pointer {
            self.loads
                .extend(path.first().map(|&index| (*variable, index)));
        }
        self.at(pointer).clone()
    }

    fn texel(&self, texture: &Value, coordinate: &[u32]) -> Value {
        let (&Value::Resource(variable), &[x, y]) = (texture, coordinate) else {
            panic!("{texture:?} is not a 2D texture");
        };
        assert!((x as usize) < TEXTURE_WIDTH, "column {x} is out of bounds");
        let first = 4 * (y as usize * TEXTURE_WIDTH + x as usize);
        Value::List(self.variables[variable].items()[first..first + 4].to_vec())
    }

    fn count(&self, texture: &Value) -> Counts {
        let Value::Resource(variable) = texture else {
            panic!("{texture:?} is not a texture");
        };
        self.counts[variable]
    }
}
