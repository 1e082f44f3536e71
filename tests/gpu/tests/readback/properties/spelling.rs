//! Other ways to write the same shader.

use std::collections::BTreeMap;

use proptest::bool::weighted;
use proptest::prelude::*;

use crate::noise::Noise;

const GAPS: &[&str] = &[
    "\n",
    "\r\n",
    "\t",
    "   ",
    "\u{85}",
    "\u{200E}",
    "\u{2028}",
    "/**/",
    "/* ) { , > */",
    "/* é\n // 字 */",
    "/* /* @vertex fn vs(@location(0) a: f32) { */ textureNumLevels(b) } */",
    "/*/ */",
    "// @vertex fn vs() { /*\n",
    "// ) \" '\r\n",
    "//\u{2029}",
];

const UNICODE: &[&str] = &[
    "é",
    "Δέλτα",
    "頂点",
    "вершина",
    "_ß1",
    "𐰓𐰏",
    "e\u{301}",
    "गुलाबी",
];

/// Predeclared names that code for decoding might want, whether or not today's does.
const PREDECLARED: &[&str] = &[
    "abs",
    "array",
    "bitcast",
    "clamp",
    "f32",
    "i32",
    "max",
    "min",
    "normalize",
    "read",
    "select",
    "storage",
    "textureLoad",
    "texture_2d",
    "u32",
    "uniform",
    "unpack2x16float",
    "unpack4x8unorm",
    "vec2",
    "vec2f",
    "vec3",
    "vec3f",
    "vec4",
    "vec4f",
    "vec4u",
];

const KEYWORDS: &[&str] = &[
    "alias",
    "break",
    "case",
    "const",
    "const_assert",
    "continue",
    "continuing",
    "default",
    "diagnostic",
    "discard",
    "else",
    "enable",
    "false",
    "fn",
    "for",
    "if",
    "let",
    "loop",
    "override",
    "requires",
    "return",
    "struct",
    "switch",
    "true",
    "var",
    "while",
    "_",
];

/// One respelling. With every field at its least, only the spaces change.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "independent choices")]
pub(super) struct Spelling {
    /// In how many of 16 gaps between tokens there is a comment or an odd blank.
    clutter: usize,
    trailing_commas: bool,
    attribute_order: bool,
    /// `vec3f` for `vec3<f32>`.
    short_types: bool,
    /// How many declarations get a Unicode name, or one that the generated code has.
    renames: usize,
    /// How many of the entry point's parameters, or their members, take a predeclared name.
    local_shadows: usize,
    /// Whether any other declaration does.
    shadow: bool,
    seed: u64,
}

prop_compose! {
    pub(super) fn any_spelling()(
        clutter in prop_oneof![0..3_usize, 0..=16_usize],
        [trailing_commas, attribute_order, short_types] in any::<[bool; 3]>(),
        renames in 0..12_usize,
        local_shadows in 0..3_usize,
        shadow in weighted(0.25),
        seed in any::<u64>().no_shrink(),
    ) -> Spelling {
        Spelling {
            clutter, trailing_commas, attribute_order, short_types, renames, local_shadows, shadow, seed,
        }
    }
}

pub(super) struct Respelt {
    pub(super) wgsl: String,
    pub(super) renamed: BTreeMap<String, String>,
    /// The predeclared name that a declaration outside the entry point now hides.
    pub(super) shadowed: Option<String>,
}

/// A shader as tokens, and the words that transforming it adds.
pub(super) struct Original<'a> {
    tokens: Vec<&'a str>,
    generated: Vec<&'a str>,
    predeclared: Vec<&'a str>,
}

impl<'a> Original<'a> {
    pub(super) fn new(wgsl: &'a str, transformed: &'a str) -> Self {
        let tokens = tokenize(wgsl);
        let output = tokenize(transformed);
        let mut generated = declared(&output);
        let mut predeclared = PREDECLARED.to_vec();
        // What the output calls or instantiates without declaring it.
        let called = output
            .windows(3)
            .filter(|w| w[0] != "@" && matches!(w[2], "(" | "<"));
        predeclared.extend(
            called
                .map(|w| w[1])
                .filter(|word| is_name(word) && !generated.contains(word)),
        );
        predeclared.sort_unstable();
        predeclared.dedup();
        generated.retain(|name| !tokens.contains(name));
        Self {
            tokens,
            generated,
            predeclared,
        }
    }

    pub(super) fn respell(&self, spelling: &Spelling) -> Respelt {
        let noise = &mut Noise(spelling.seed);
        let mut tokens = self.tokens.clone();
        if spelling.short_types {
            shorten_types(&mut tokens, noise);
        }
        if spelling.attribute_order {
            swap_attributes(&mut tokens, noise);
        }
        if spelling.trailing_commas {
            add_commas(&mut tokens, noise);
        }

        let body = [body(&tokens, "vs"), body(&tokens, "other")].concat();
        let mut names = declared(&tokens);
        // These must stay the names of their attributes.
        names.retain(|name| !name.starts_with("named_"));
        let locals = names
            .iter()
            .copied()
            .filter(|name| name.starts_with("in_"))
            .collect::<Vec<_>>();
        let mut renamed = BTreeMap::new();
        let mut rename = |names: &[&'a str], choices: &[&'a str], taken: &[&str]| {
            let free = choices
                .iter()
                .copied()
                .filter(|name| !taken.contains(name))
                .collect::<Vec<_>>();
            if names.is_empty() || free.is_empty() {
                return None;
            }
            let old = noise.pick(names);
            let new = noise.pick(&free);
            let fresh = !renamed.contains_key(old) && !renamed.values().any(|&name| name == new);
            fresh.then(|| *renamed.entry(old).or_insert(new))
        };
        let shadowed = spelling
            .shadow
            .then(|| rename(&names, &self.predeclared, &tokens));
        for _ in 0..spelling.local_shadows {
            rename(&locals, &self.predeclared, &body);
        }
        for turn in 0..spelling.renames {
            rename(&names, [&self.generated, UNICODE][turn % 2], &tokens);
        }
        for token in &mut tokens {
            *token = renamed.get(token).unwrap_or(token);
        }
        Respelt {
            wgsl: join(&tokens, spelling.clutter, noise),
            renamed: renamed
                .iter()
                .map(|(&old, &new)| (old.into(), new.into()))
                .collect(),
            shadowed: shadowed.flatten().map(String::from),
        }
    }
}

fn is_word(c: char) -> bool {
    c == '_' || c.is_ascii_alphanumeric() || !c.is_ascii()
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| is_word(c) && !c.is_ascii_digit()) && !KEYWORDS.contains(&token)
}

/// The tokens of a scene's shader, whose only long operators are these three, without comments.
fn tokenize(wgsl: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for line in wgsl.lines() {
        let mut rest = line.split("//").next().unwrap().trim_start();
        while !rest.is_empty() {
            let long = ["->", "==", "+="]
                .iter()
                .any(|operator| rest.starts_with(operator));
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let (token, tail) = rest.split_at(if long { 2 } else { word.max(1) });
            tokens.push(token);
            rest = tail.trim_start();
        }
    }
    tokens
}

fn declared<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let declares = |w: &&[&str]| {
        matches!(w[0], "fn" | "struct" | "alias" | "const" | "let" | "var") || w[2] == ":"
    };
    let mut names = tokens
        .windows(3)
        .filter(declares)
        .map(|w| w[1])
        .collect::<Vec<_>>();
    names.retain(|name| is_name(name));
    names.sort_unstable();
    names.dedup();
    names
}

/// The body of a function that has no inner blocks, if there is one of that name.
fn body<'t, 'a>(tokens: &'t [&'a str], name: &str) -> &'t [&'a str] {
    let after = |tokens: &'t [&'a str], mark| tokens.splitn(2, |&token| token == mark).nth(1);
    let body = after(tokens, name).and_then(|rest| after(rest, "{"));
    body.unwrap_or(&[])
        .split(|&token| token == "}")
        .next()
        .unwrap()
}

fn shorten_types(tokens: &mut Vec<&str>, noise: &mut Noise) {
    const SHORT: [(&str, [&str; 3]); 4] = [
        ("f32", ["vec2f", "vec3f", "vec4f"]),
        ("f16", ["vec2h", "vec3h", "vec4h"]),
        ("i32", ["vec2i", "vec3i", "vec4i"]),
        ("u32", ["vec2u", "vec3u", "vec4u"]),
    ];
    for at in (0..tokens.len()).rev() {
        if let [vector @ ("vec2" | "vec3" | "vec4"), "<", scalar, ">", ..] = tokens[at..]
            && let Some((_, short)) = SHORT.iter().find(|(name, _)| *name == scalar)
            && noise.below(2) == 0
        {
            let short = short.iter().find(|short| short.starts_with(vector));
            tokens.splice(at..at + 4, short.copied());
        }
    }
}

fn swap_attributes(tokens: &mut [&str], noise: &mut Noise) {
    let length = |tokens: &[&str]| match tokens {
        ["@", _, "(", arguments @ ..] => {
            let mut depth = 1;
            let close = arguments.iter().position(|&token| {
                depth += i32::from(token == "(") - i32::from(token == ")");
                depth == 0
            });
            Some(close? + 4)
        }
        ["@", ..] => Some(2),
        _ => None,
    };
    for at in 0..tokens.len() {
        if let Some(first) = length(&tokens[at..])
            && let Some(second) = length(&tokens[at + first..])
            && noise.below(2) == 0
        {
            tokens[at..at + first + second].rotate_left(first);
        }
    }
}

/// Ends lists of arguments, parameters, members and template arguments with a comma.
fn add_commas(tokens: &mut Vec<&str>, noise: &mut Noise) {
    let mut is_list = Vec::new();
    let mut output: Vec<&str> = Vec::new();
    for &token in &*tokens {
        match (token, &output[..]) {
            ("(", [.., before]) => is_list.push(is_name(before) || *before == ">"),
            ("<", _) => is_list.push(true),
            ("{", before) => is_list.push(matches!(before, [.., "struct", _])),
            (")" | ">" | "}", &[.., last]) => {
                let open = is_list.pop().unwrap() && !matches!(last, "(" | ",");
                output.extend((open && noise.below(2) == 0).then_some(","));
            }
            _ => {}
        }
        output.push(token);
    }
    *tokens = output;
}

fn join(tokens: &[&str], clutter: usize, noise: &mut Noise) -> String {
    let separates = |token: &str| "(){}[],;:@.".contains(token);
    let mut wgsl = String::new();
    for (&before, &token) in [";"].iter().chain(tokens).zip(tokens) {
        let cluttered = noise.below(16) < clutter;
        if before == "/" || !(cluttered || separates(before) || separates(token)) {
            wgsl.push(' ');
        }
        if cluttered {
            wgsl += noise.pick(GAPS);
        }
        wgsl += token;
    }
    wgsl + noise.pick(&["", "\n", "// the last line", "/* */"])
}
