//! A shader that has been parsed and validated.

mod alignment;
pub(crate) mod calls;
pub(crate) mod capabilities;
pub(crate) mod constants;
pub(crate) mod depth;
pub(crate) mod diagnostic;
mod directives;
mod growth;
mod guard;
mod isolate;
pub(crate) mod screening;
pub(crate) mod signature;
#[cfg(feature = "rust")]
pub(crate) mod untyped;
pub(crate) mod usage;

use std::cell::OnceCell;
use std::mem::take;

use naga::common::wgsl::TypeContext as _;
use naga::valid::{Capabilities, ModuleInfo};
use naga::{Handle, Module, Statement, Type};

use crate::error::Error;
use crate::text::declarations::Declarations;
use crate::text::source::Source;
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
    /// The fewest with which the text is valid.
    pub(crate) capabilities: Capabilities,
    calls: OnceCell<CallGraph>,
}

/// Rewrites `source` where naga would otherwise refuse it, or read it differently from a browser.
pub(crate) fn prepare(source: Source) -> Result<Source, Error> {
    directives::hoist(source).map(alignment::spell_out)
}

impl<'s> Analysis<'s> {
    /// Parses and validates `source`, which has been through [`prepare`]. Every extension is allowed,
    /// because only a device knows which it has.
    pub(crate) fn new(source: &'s Source) -> Result<Self, Error> {
        let tokens = Tokens::new(source.text());
        screening::check(source, &tokens)?;
        let (module, (info, capabilities)) = guard::parse(source, &tokens, |module| {
            let valid = capabilities::validate(&module, &tokens)
                .map_err(|error| diagnostic::of_validation(source, &tokens, &module, &error))?;
            Ok((module, valid))
        })?;
        let analysis = Self {
            source,
            declarations: Declarations::new(&tokens),
            tokens,
            module,
            info,
            capabilities,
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
