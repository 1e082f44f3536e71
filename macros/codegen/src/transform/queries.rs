//! `texture_builtins`: `textureNumLevels` and `textureNumSamples` become reads of the parameters.
//!
//! A query of a global becomes a call to a function that reads its member of the uniform. A query of
//! a function's parameter becomes a new parameter, which each caller fills in the same way:
//!
//! ```wgsl
//! fn last(t: texture_2d<f32>, vp_levels_t: u32) -> u32 { return vp_levels_t - 1u; }
//! … last(albedo, vp_num_levels_albedo()) …
//! ```
//!
//! GLSL ES cannot translate a query even in dead code, so those that the pipeline cannot reach are
//! replaced too, by 1.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write as _;

use naga::{Expression, Handle, ImageQuery};
use vertex_pull_runtime::__private::ParameterPath;
use vertex_pull_runtime::reflect::{Meaning, Stages};

use super::draft::Draft;
use crate::analysis::calls::Caller;
use crate::analysis::name;
use crate::error::Subject;
use crate::help::Help as _;
use crate::reflect::declared::Declared;
use crate::text::declarations::Function;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Query {
    Levels,
    Samples,
}

/// The values that the parameters must hold.
#[derive(Default)]
pub(crate) struct Queried<'p> {
    /// The name of each texture, by its group and binding and the query: in the parameters' order.
    pub(crate) textures: BTreeMap<((u32, u32), Query), &'p str>,
    /// The stages that read them.
    pub(crate) visibility: Stages,
}

/// The parameters that a function gains, each as the index of a texture parameter and a query.
type Gained = BTreeSet<(usize, Query)>;

struct Transform<'t, 'a, 'p> {
    draft: &'t mut Draft<'a, 'p>,
    queried: Queried<'p>,
    /// By the name of the function.
    gained: HashMap<&'p str, Gained>,
    /// The generated functions that are called, by name.
    functions: BTreeMap<String, String>,
}

/// The function that is being rewritten.
struct Body<'p> {
    function: &'p naga::Function,
    stages: Stages,
    gained: Gained,
}

pub(crate) fn apply<'p>(draft: &mut Draft<'_, 'p>) -> Queried<'p> {
    if !draft.request.texture_builtins {
        return Queried::default();
    }
    let module = &draft.analysis.module;
    let reach = draft.pipeline.entry_points.reach(draft.analysis);
    let mut transform = Transform {
        draft,
        queried: Queried::default(),
        gained: HashMap::new(),
        functions: BTreeMap::new(),
    };
    for caller in Caller::all(module) {
        transform.rewrite(caller, reach(caller));
    }
    for (name, body) in &transform.functions {
        _ = write!(
            transform.draft.appendix,
            "\nfn {name}() -> u32 {{\n{body}}}\n"
        );
    }
    transform.queried
}

impl<'p> Transform<'_, '_, 'p> {
    /// Rewrites one function, whose callees are done.
    ///
    /// The tokens say where the calls are, and naga says what they pass. naga misses some calls,
    /// because it drops the right side of `false && …`.
    fn rewrite(&mut self, caller: Caller, stages: Stages) {
        let analysis = self.draft.analysis;
        let tokens = &self.draft.analysis.tokens;
        let function = caller.function(&analysis.module);
        let mut arguments = HashMap::new();
        if !stages.is_empty() {
            for call in analysis.calls().of(caller) {
                arguments.insert(self.token_at(call.span), &call.arguments[..]);
            }
            for (handle, expression) in function.expressions.iter() {
                if let Expression::ImageQuery {
                    image,
                    query: ImageQuery::NumLevels | ImageQuery::NumSamples,
                } = expression
                {
                    let token = self.token_at(function.expressions.get_span(handle));
                    arguments.insert(token, std::slice::from_ref(image));
                }
            }
        }

        let own_name = name(function.name.as_ref());
        let text = Function::at(tokens, analysis.token_of(own_name));
        let mut body = Body {
            function,
            stages,
            gained: Gained::new(),
        };
        for token in text.body().filter(|token| tokens.is(token + 1, b'(')) {
            let target = tokens.text(token);
            let argument = |index: usize| arguments.get(&token).map(|all| all[index]);
            if let Some(gained) = self.gained.get(target).cloned() {
                let values = gained
                    .into_iter()
                    .map(|(index, query)| self.value(&mut body, token, argument(index), query))
                    .collect();
                self.extend_list(tokens.closing(token + 1), values);
            } else if let Some(query) = Query::called(target)
                && analysis.declarations.get(target).is_none()
            {
                let value = self.value(&mut body, token, argument(0), query);
                self.draft
                    .edits
                    .replace(token..tokens.closing(token + 1) + 1, value);
            }
        }

        if !body.gained.is_empty() {
            let declare =
                |&(index, query): &(usize, Query)| self.parameter(function, index, query) + ": u32";
            self.extend_list(text.close, body.gained.iter().map(declare).collect());
            self.gained.insert(own_name, body.gained);
        }
    }

    /// The expression that answers `query` for `texture`, which is `None` where it is never run.
    fn value(
        &mut self,
        body: &mut Body<'p>,
        token: usize,
        texture: Option<Handle<Expression>>,
        query: Query,
    ) -> String {
        let analysis = self.draft.analysis;
        let prefix = self.draft.prefix;
        let Some(texture) = texture else {
            // Not the literal: with it, `n / (query - 1u)` would be an error at compile time.
            return self.call(format!("{prefix}unreached"), "    return 1u;\n".to_owned());
        };
        let declared = match body.function.expressions[texture] {
            Expression::FunctionArgument(index) => {
                body.gained.insert((index as usize, query));
                return self.parameter(body.function, index as usize, query);
            }
            Expression::GlobalVariable(handle) => Declared::new(&analysis.module, handle),
            _ => None,
        };
        let Some(Declared { name, at, .. }) = declared else {
            let message = format!(
                "{}: `{}` is called on an element of a binding array, but `texture_builtins` \
                 holds one value for each binding",
                analysis.place(token),
                query.builtin()
            )
            .help(
                "keep the elements' counts in a buffer of your own, or remove \
                 `texture_builtins`: every device with binding arrays has the builtin",
            );
            self.draft
                .faults
                .add(Subject::Option("texture_builtins"), message);
            return String::new();
        };
        self.queried.textures.entry((at, query)).or_insert(name);
        self.queried.visibility |= body.stages;
        // Mentioning the texture keeps it in an automatic layout.
        let meaning = query.meaning(at);
        let member = ParameterPath { prefix, meaning };
        let texture = self.draft.renaming.of(name);
        let read = format!("    _ = {texture};\n    return {member};\n");
        self.call(format!("{prefix}num_{}_{name}", query.word()), read)
    }

    fn call(&mut self, function: String, body: String) -> String {
        let call = format!("{function}()");
        self.functions.insert(function, body);
        call
    }

    fn parameter(&self, function: &naga::Function, index: usize, query: Query) -> String {
        let texture = name(function.arguments[index].name.as_ref());
        format!("{}{}_{texture}", self.draft.prefix, query.word())
    }

    /// Adds `items` to the list, not empty, that ends at the bracket `close`.
    fn extend_list(&mut self, close: usize, items: Vec<String>) {
        let has_comma = self.draft.analysis.tokens.is(close - 1, b',');
        let mut text = String::from(if has_comma { "" } else { "," });
        text.extend(items.into_iter().map(|item| format!(" {item},")));
        text.pop();
        self.draft.edits.insert_after(close - 1, text);
    }

    fn token_at(&self, span: naga::Span) -> usize {
        let start = span.to_range().map_or(0, |range| range.start);
        self.draft.analysis.tokens.at(start)
    }
}

impl Query {
    fn called(name: &str) -> Option<Self> {
        [Self::Levels, Self::Samples]
            .into_iter()
            .find(|query| query.builtin() == name)
    }

    fn builtin(self) -> &'static str {
        match self {
            Self::Levels => "textureNumLevels",
            Self::Samples => "textureNumSamples",
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Levels => "levels",
            Self::Samples => "samples",
        }
    }

    pub(super) fn meaning(self, (group, binding): (u32, u32)) -> Meaning {
        match self {
            Self::Levels => Meaning::Levels { group, binding },
            Self::Samples => Meaning::Samples { group, binding },
        }
    }
}
