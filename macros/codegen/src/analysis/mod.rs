//! A shader that has been parsed and validated.

pub(crate) mod calls;
mod depth;
mod diagnostic;
mod growth;
pub(crate) mod screening;
pub(crate) mod usage;

use std::cell::OnceCell;
use std::mem::take;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use naga::common::wgsl::TypeContext as _;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Handle, Module, Statement, Type};

use crate::error::Error;
use crate::source::Source;
use crate::text::declarations::Declarations;
use crate::text::tokens::Tokens;
use calls::CallGraph;

/// Valid WGSL, as naga sees it and as tokens.
#[derive(Debug)]
pub(crate) struct Analysis<'s> {
    pub(crate) source: &'s Source,
    pub(crate) tokens: Tokens<'s>,
    pub(crate) declarations: Declarations<'s>,
    pub(crate) module: Module,
    pub(crate) info: ModuleInfo,
    calls: OnceCell<CallGraph>,
}

impl<'s> Analysis<'s> {
    /// Parses and validates `source`. Every extension is allowed: what a device lacks is for it to say.
    pub(crate) fn new(source: &'s Source) -> Result<Self, Error> {
        let tokens = Tokens::new(source.text());
        screening::check(source, &tokens)?;
        let stack = depth::stack_for(source, &tokens)?;
        growth::check(source, &tokens)?;
        let (module, info) = run_naga(source, &tokens, stack)?;
        let analysis = Self {
            source,
            declarations: Declarations::new(&tokens),
            tokens,
            module,
            info,
            calls: OnceCell::new(),
        };
        screening::check_end(source, &analysis.tokens)?;
        Ok(analysis)
    }

    pub(crate) fn calls(&self) -> &CallGraph {
        self.calls.get_or_init(|| CallGraph::new(&self.module))
    }

    /// The token that names the module-scope declaration `name`, which naga has reported.
    pub(crate) fn token_of(&self, name: &str) -> usize {
        self.declarations
            .get(name)
            .expect("the lexer finds each declaration that naga does")
    }

    /// The file and line of a token.
    pub(crate) fn place(&self, token: usize) -> String {
        self.source.place(self.tokens.start(token))
    }

    /// The file and line of the module-scope declaration `name`.
    pub(crate) fn place_of(&self, name: &str) -> String {
        self.place(self.token_of(name))
    }

    /// How WGSL spells a type.
    pub(crate) fn spelling(&self, ty: Handle<Type>) -> String {
        self.module.to_ctx().type_to_string(ty)
    }
}

/// Each `else if` is one block deeper, and the caller's stack may be too small to drop a long chain.
impl Drop for Analysis<'_> {
    fn drop(&mut self) {
        let functions = self
            .module
            .functions
            .iter_mut()
            .map(|(_, function)| function);
        let entry_points = self.module.entry_points.iter_mut().map(|e| &mut e.function);
        let mut blocks: Vec<_> = functions
            .chain(entry_points)
            .map(|f| take(&mut f.body))
            .collect();
        while let Some(mut block) = blocks.pop() {
            for statement in block.iter_mut() {
                match statement {
                    Statement::Block(inner) => blocks.push(take(inner)),
                    Statement::If { accept, reject, .. } => {
                        blocks.extend([accept, reject].map(take));
                    }
                    Statement::Loop {
                        body, continuing, ..
                    } => blocks.extend([body, continuing].map(take)),
                    Statement::Switch { cases, .. } => {
                        blocks.extend(cases.iter_mut().map(|case| take(&mut case.body)));
                    }
                    _ => {}
                }
            }
        }
    }
}

/// The name of something from WGSL, where everything has one.
pub(crate) fn name(name: Option<&String>) -> &str {
    name.map_or("", String::as_str)
}

/// Runs naga on a stack of this size, or on the caller's, and turns its panics into errors.
fn run_naga(
    source: &Source,
    tokens: &Tokens<'_>,
    stack: Option<usize>,
) -> Result<(Module, ModuleInfo), Error> {
    let run = || {
        let module = naga::front::wgsl::parse_str(source.text())
            .map_err(|error| diagnostic::of_parsing(source, &error))?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::all())
            .validate(&module)
            .map_err(|error| diagnostic::of_validation(source, tokens, &error))?;
        Ok((module, info))
    };
    let fault = |problem: String| Error::in_source(format!("{}: {problem}", source.label()));
    let outcome = match stack {
        // Where there are no threads, an overflow is no worse than in wgpu's own run of naga.
        Some(size) if cfg!(not(target_family = "wasm")) => thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(size);
            thread
                .spawn_scoped(scope, run)
                .map(thread::ScopedJoinHandle::join)
        })
        .map_err(|error| {
            fault(format!(
                "parsing it needs a thread with {} MiB of stack, and none could be started: \
                 {error}. Shorten its longest expressions and `else if` chains.",
                size >> 20
            ))
        })?,
        _ => panic::catch_unwind(AssertUnwindSafe(run)),
    };
    outcome.unwrap_or_else(|payload| {
        let cause = (payload.downcast_ref::<String>().map(String::as_str))
            .or(payload.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        Err(fault(format!(
            "naga, the WGSL compiler, crashed on this shader ({cause}). wgpu would too: respell \
             what you last changed, and report it to naga."
        )))
    })
}
