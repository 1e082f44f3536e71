//! Resolving `@if`, `@elif` and `@else`. Later stages see only the code that is on.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::code::{Code, Edits};
use super::nodes;
use crate::error::Error;
use crate::help::Help as _;
use crate::text::source::Source;
use crate::text::tokens::Kind;
use crate::text::wesl::{is_condition, is_word};

/// A file without its conditions.
pub(super) struct Resolved<'a> {
    pub(super) source: Source,
    /// The `{` of each block in a function that had a condition, as a token of `source`.
    pub(super) blocks: HashSet<usize>,
    /// The features of all conditions, also of those in removed code.
    pub(super) mentioned: BTreeSet<&'a str>,
}

pub(super) fn resolve<'a>(
    code: &Code<'a>,
    features: &BTreeSet<String>,
) -> Result<Resolved<'a>, Error> {
    let tokens = &code.tokens;
    let count = tokens.all().len();
    let mut conditions = Conditions {
        code,
        features,
        mentioned: BTreeSet::new(),
        chains: HashMap::new(),
    };
    let mut edits = Edits::default();
    let mut is_removed = vec![false; count];
    let mut blocks = HashSet::new();
    // Of the braces that stay.
    let mut depth = 0_usize;
    let mut start = 0;
    while start < count {
        if !tokens.is(start, b'@') {
            match tokens.all()[start].kind {
                Kind::Symbol(b'{') if !is_removed[start] => depth += 1,
                Kind::Symbol(b'}') if !is_removed[start] => depth = depth.saturating_sub(1),
                _ => {}
            }
            start += 1;
            continue;
        }
        let first = nodes::keyword(tokens, start);
        match conditions.of_node(start)?.filter(|_| !is_removed[start]) {
            Some(Verdict::Off { node }) => {
                is_removed[node.clone()].fill(true);
                edits.nodes.push(node);
            }
            Some(Verdict::On { attribute }) => {
                is_removed[attribute.clone()].fill(true);
                edits.tokens.push(attribute);
                if tokens.is(first, b'{') && depth == 0 {
                    is_removed[first] = true;
                    is_removed[tokens.closing(first)] = true;
                    edits.remove_braces(tokens, first);
                } else if tokens.is(first, b'{') {
                    blocks.insert(first);
                }
            }
            None => {}
        }
        start = first;
    }
    let kept = (0..count).filter(|&token| !is_removed[token]).enumerate();
    let blocks = kept.filter_map(|(new, old)| blocks.contains(&old).then_some(new));
    Ok(Resolved {
        source: code.edited(&edits),
        blocks: blocks.collect(),
        mentioned: conditions.mentioned,
    })
}

/// What a condition removes.
enum Verdict {
    On { attribute: Range<usize> },
    Off { node: Range<usize> },
}

struct Conditions<'c, 'a> {
    code: &'c Code<'a>,
    features: &'c BTreeSet<String>,
    mentioned: BTreeSet<&'a str>,
    /// For each token where an `@elif` or `@else` may start, whether a branch before it is on.
    chains: HashMap<usize, bool>,
}

impl Conditions<'_, '_> {
    /// The verdict on the node at `start`, if it has a condition.
    fn of_node(&mut self, start: usize) -> Result<Option<Verdict>, Error> {
        let code = self.code;
        let tokens = &code.tokens;
        let mut found =
            nodes::attributes(tokens, start).filter(|it| is_condition(tokens, it.start));
        let Some(attribute) = found.next() else {
            return Ok(None);
        };
        if let Some(second) = found.next() {
            let message = "this is the second condition in a row"
                .help("join the two, as in `@if(A && B)` or `@elif(B)`");
            return Err(code.fault(second.start, &message));
        }
        let word = tokens.text(attribute.start + 1);
        let first = nodes::keyword(tokens, start);
        let is_node = match start.checked_sub(1).map(|before| tokens.text(before)) {
            None | Some(";" | "{" | "}") => {
                !matches!(tokens.text(first), "" | "}" | ")" | "]" | "else")
            }
            Some("," | "(") => is_word(tokens, first) && nodes::is_colon(tokens, first + 1),
            Some(_) => false,
        };
        if !is_node {
            let message = format!("`@{word}` cannot stand here")
                .help("put it before a whole declaration, statement, member, parameter or `case`");
            return Err(code.fault(attribute.start, &message));
        }
        let is_taken = match self.chains.remove(&start) {
            _ if word == "if" => false,
            Some(is_taken) => is_taken,
            None => {
                let message = format!("`@{word}` does not follow an `@if` or an `@elif`")
                    .help("write `@if(..)` with a condition of its own");
                return Err(code.fault(attribute.start, &message));
            }
        };
        let holds = word == "else" || self.bracketed(&mut (attribute.start + 2))?;
        let end = nodes::end(code, start)?;
        if word != "else" {
            let next = (end..tokens.all().len()).find(|&next| !tokens.is(next, b';'));
            self.chains
                .extend(next.map(|next| (next, is_taken || holds)));
        }
        Ok(Some(if holds && !is_taken {
            Verdict::On { attribute }
        } else {
            Verdict::Off { node: start..end }
        }))
    }

    /// The value of the `(..)` at the token `at`, which moves past it. `&&` binds tighter than `||`.
    fn bracketed(&mut self, at: &mut usize) -> Result<bool, Error> {
        let tokens = &self.code.tokens;
        if !tokens.is(*at, b'(') {
            return Err(self.unexpected(*at));
        }
        *at += 1;
        let mut any = false;
        let mut all = true;
        loop {
            all &= self.operand(at)?;
            match (tokens.text(*at), tokens.text(*at + 1)) {
                ("&", "&") => {}
                ("|", "|") => any |= std::mem::replace(&mut all, true),
                (")", _) | (",", ")") => break,
                _ => return Err(self.unexpected(*at)),
            }
            *at += 2;
        }
        *at += 1 + usize::from(tokens.is(*at, b','));
        Ok(any || all)
    }

    fn operand(&mut self, at: &mut usize) -> Result<bool, Error> {
        let tokens = &self.code.tokens;
        let mut is_negated = false;
        while tokens.is(*at, b'!') {
            is_negated = !is_negated;
            *at += 1;
        }
        if tokens.all()[*at].kind != Kind::Word {
            return Ok(self.bracketed(at)? != is_negated);
        }
        let value = match tokens.text(*at) {
            "true" => true,
            "false" => false,
            feature => {
                self.mentioned.insert(feature);
                self.features.contains(feature)
            }
        };
        *at += 1;
        Ok(value != is_negated)
    }

    fn unexpected(&self, token: usize) -> Error {
        let message = "a condition stands in parentheses, and can only have features, `true`, \
                       `false`, `!`, `&&` and `||`"
            .help("write it like `@if(A && !B)`. To branch on a value, use `const` or `override`");
        self.code.fault(token, &message)
    }
}
