//! Random shaders, linked here and by the `wesl` crate. Each constant has a value of its own, so
//! the values that naga finds in a function show which declaration each name was resolved to.

use std::fmt::Write as _;

use fastrand::Rng;
use naga::{Expression, Literal};
use wesl::{Feature, Wesl};

use super::Folder;

const FILES: [&str; 3] = ["main", "x", "y"];
const NAMES: [&str; 3] = ["a", "b", "c"];
const FEATURES: [&str; 2] = ["P", "Q"];

struct Writer {
    rng: Rng,
    value: u32,
    file: usize,
}

impl Writer {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }

    fn value(&mut self) -> u32 {
        self.value += 1;
        self.value * self.value
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.rng.u32(..=depth * 2) {
            0 => self.pick(&["P", "Q", "!P", "!Q", "true"]).to_owned(),
            1 => format!("!({})", self.condition(depth - 1)),
            _ => {
                let operator = self.pick(&["&&", "||"]);
                let [a, b] = [(); 2].map(|()| self.condition(depth - 1));
                format!("({a}) {operator} ({b})")
            }
        }
    }

    /// A declaration of a later file, so that there is no cycle. Each file declares `own`.
    fn path(&mut self) -> Option<String> {
        let file = FILES.get(self.file + 1 + self.rng.usize(..2))?;
        let head = self.pick(&["package", "super"]);
        Some(format!("{head}::{file}::own"))
    }

    fn name(&mut self) -> String {
        let path = self.path().filter(|_| self.rng.u32(..4) == 0);
        path.unwrap_or_else(|| self.pick(&["a", "b", "c", "own"]).to_owned())
    }

    fn block(&mut self, depth: u32) -> String {
        let mut undeclared = vec!["a", "b", "c", "own"];
        self.rng.shuffle(&mut undeclared);
        let mut text = String::new();
        for _ in 0..5 {
            let [first, second, third] = [(); 3].map(|()| self.name());
            let [p, q] = [(); 2].map(|()| self.condition(2));
            let value = self.value();
            _ = match self.rng.u32(..=4 + depth.min(1) * 2) {
                0 | 1 => match undeclared.pop() {
                    Some(name) => writeln!(text, "@if({p}) const {name} = {first} + {value};"),
                    None => Ok(()),
                },
                2 => writeln!(text, "out = {first};"),
                3 => writeln!(
                    text,
                    "@if({p}) out = {first}; @elif({q}) out = {second}; @else out = {third};"
                ),
                4 => writeln!(
                    text,
                    "for (var a = {first}; a < {second}; a++) {{ out = a; }}"
                ),
                5 => writeln!(
                    text,
                    "@if({p}) if out > {first} {{ {} }}",
                    self.block(depth - 1)
                ),
                _ => writeln!(
                    text,
                    "switch out {{ case {first}: {{ {} }} default {{}} }}",
                    self.block(depth - 1)
                ),
            };
        }
        text
    }

    fn file(&mut self, file: usize) -> String {
        self.file = file;
        let mut imports = String::new();
        let mut rest = String::new();
        for name in NAMES {
            match self.path() {
                Some(path) => _ = writeln!(imports, "import {path} as {name};"),
                None => _ = writeln!(rest, "const {name} = {};", self.value()),
            }
        }
        let [on, off] = [(); 2].map(|()| self.value());
        let call = FILES
            .get(file + 1)
            .map(|next| format!("package::{next}::f();"));
        format!(
            "{imports}{rest}@if(P || Q) const own = {on}; @else const own = {off};\n\
             var<private> out: i32;\nfn f() {{ {} {} }}",
            call.unwrap_or_default(),
            self.block(2),
        )
    }
}

fn values(wgsl: &str) -> Vec<Vec<i32>> {
    let module = naga::front::wgsl::parse_str(wgsl);
    let module = module.unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    let functions = module.functions.iter().map(|(_, function)| {
        let values = function.expressions.iter().filter_map(|(_, it)| match it {
            Expression::Literal(Literal::I32(value)) => Some(*value),
            _ => None,
        });
        values.collect()
    });
    functions.collect()
}

#[test]
fn names_and_conditions_resolve_as_in_the_wesl_crate() {
    let mut compared = 0;
    for seed in 0..60 {
        let mut writer = Writer {
            rng: Rng::with_seed(seed),
            value: 0,
            file: 0,
        };
        let files = [0, 1, 2].map(|file| (format!("{}.wesl", FILES[file]), writer.file(file)));
        let folder = Folder::with(&files.each_ref().map(|(name, text)| (&**name, &**text)));
        let features: Vec<_> = FEATURES.into_iter().filter(|_| writer.rng.bool()).collect();

        let mut oracle = Wesl::new(&folder.0);
        oracle.use_stripping(false);
        oracle.set_features(features.iter().map(|&name| (name, Feature::Enable)));
        let expected = oracle.compile(&"package::main".parse().unwrap()).unwrap();
        let expected = values(&expected.to_string());
        let linked = folder.link(&["main.wesl"], &features).unwrap();
        assert_eq!(values(linked.text()), expected, "seed {seed}: {files:#?}");
        compared += expected.concat().len();
    }
    assert!(compared > 1000, "{compared}");
}
