//! Who calls whom.

use naga::{Block, Expression, Function, Handle, Module, Span, Statement};

/// A call to a function of the user's.
#[derive(Debug)]
pub(crate) struct CallSite {
    pub(crate) callee: Handle<Function>,
    pub(crate) arguments: Vec<Handle<Expression>>,
    /// Starts at the callee's name.
    pub(crate) span: Span,
}

/// A function or an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Caller {
    Function(Handle<Function>),
    EntryPoint(usize),
}

/// The calls in each function. naga's arena has every function after all that it calls.
#[derive(Debug)]
pub(crate) struct CallGraph {
    functions: Vec<Vec<CallSite>>,
    entry_points: Vec<Vec<CallSite>>,
}

impl Caller {
    /// Every function and entry point of a module. A callee comes before its callers.
    pub(crate) fn all(module: &Module) -> impl Iterator<Item = Self> {
        let functions = module.functions.iter().map(|(handle, _)| handle);
        functions
            .map(Self::Function)
            .chain((0..module.entry_points.len()).map(Self::EntryPoint))
    }

    pub(crate) fn function(self, module: &Module) -> &Function {
        match self {
            Self::Function(handle) => &module.functions[handle],
            Self::EntryPoint(index) => &module.entry_points[index].function,
        }
    }
}

impl CallGraph {
    pub(super) fn new(module: &Module) -> Self {
        let functions = module.functions.iter();
        let entry_points = module.entry_points.iter();
        Self {
            functions: functions.map(|(_, f)| calls_in(&f.body)).collect(),
            entry_points: entry_points.map(|e| calls_in(&e.function.body)).collect(),
        }
    }

    pub(crate) fn of(&self, caller: Caller) -> &[CallSite] {
        match caller {
            Caller::Function(handle) => &self.functions[handle.index()],
            Caller::EntryPoint(index) => &self.entry_points[index],
        }
    }
}

/// Does not recurse, because each `else if` is one block deeper.
fn calls_in(body: &Block) -> Vec<CallSite> {
    let mut calls = Vec::new();
    let mut blocks = vec![body];
    while let Some(block) = blocks.pop() {
        for (statement, &span) in block.span_iter() {
            match statement {
                Statement::Block(inner) => blocks.push(inner),
                Statement::If { accept, reject, .. } => blocks.extend([accept, reject]),
                Statement::Switch { cases, .. } => blocks.extend(cases.iter().map(|c| &c.body)),
                Statement::Loop {
                    body, continuing, ..
                } => blocks.extend([body, continuing]),
                Statement::Call {
                    function,
                    arguments,
                    ..
                } => calls.push(CallSite {
                    callee: *function,
                    arguments: arguments.clone(),
                    span,
                }),
                _ => {}
            }
        }
    }
    calls
}
