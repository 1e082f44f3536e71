//! Valid shaders that grow in one direction, each of which makes naga or a transform go deep or long.

/// Makes the shader of a size.
pub(crate) type Shape = fn(usize) -> String;

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn body(statements: &str) -> String {
    format!("fn f(x: i32, b: bool, v: vec4f) {{ var y = 0; var a: array<i32, 2>; {statements} }}")
}

fn nested(count: usize, open: &str, inner: &str, close: &str) -> String {
    format!("{}{inner}{}", open.repeat(count), close.repeat(count))
}

/// Each declaration uses the next, so that naga meets the deepest first.
fn chain(
    count: usize,
    link: impl Fn(usize, usize) -> String,
    last: impl Fn(usize) -> String,
) -> String {
    each(count, |i| link(i, i + 1)) + &last(count)
}

/// One expression or statement that gets longer.
pub(crate) const CHAINS: [(&str, Shape); 13] = [
    ("else if", |n| {
        body(&format!(
            "if b {{}}{}",
            " else if x == 1 { y = 1; }".repeat(n)
        ))
    }),
    ("else if, commented", |n| {
        body(&format!(
            "if b {{}}{}",
            " /**/ else if (b) { for (;b;) {} }".repeat(n)
        ))
    }),
    ("sum", |n| body(&format!("y = x{};", " + x".repeat(n)))),
    ("sum of calls", |n| {
        body(&format!("y = x{};", " + max(x, 1)".repeat(n)))
    }),
    ("sum of templates", |n| {
        body(&format!("y = x{};", " + array<i32, 1>(x)[0]".repeat(n / 2)))
    }),
    ("constant sum", |n| {
        format!("const C = 1{};", " + 1".repeat(n))
    }),
    ("override sum", |n| {
        format!("override o = 1; override p = o{};", " + o".repeat(n))
    }),
    ("and", |n| body(&format!("_ = b{};", " && b".repeat(n)))),
    ("or of comparisons", |n| {
        body(&format!("if b{} {{}}", " || x < 1".repeat(n)))
    }),
    ("not", |n| body(&format!("_ = {}b;", "!".repeat(n)))),
    ("negation", |n| body(&format!("y = {}x;", "- ".repeat(n)))),
    ("dereference", |n| {
        body(&format!("y = {}y;", "*&".repeat(n)))
    }),
    ("swizzle", |n| body(&format!("_ = v{};", ".yxwz".repeat(n)))),
];

/// Brackets within brackets.
pub(crate) const NESTS: [(&str, Shape); 9] = [
    ("parentheses", |n| {
        body(&format!("y = {};", nested(n, "(", "x", ")")))
    }),
    ("calls", |n| {
        body(&format!("y = {};", nested(n, "abs(", "x", ")")))
    }),
    ("constructors", |n| {
        body(&format!("_ = {};", nested(n, "vec4f(", "v", ")")))
    }),
    ("indices", |n| {
        body(&format!("y = {};", nested(n, "a[", "x", "]")))
    }),
    ("blocks", |n| body(&nested(n, "{", "", "}"))),
    ("ifs", |n| body(&nested(n, "if b {", "", "}"))),
    ("fors", |n| {
        body(&nested(n, "for (var i = 0; i < x; i++) {", "", "}"))
    }),
    ("switches", |n| {
        body(&nested(n / 2, "switch x { default {", "", "}}"))
    }),
    ("templates", |n| {
        format!("alias T = {};", nested(n, "array<", "i32", ", 1>"))
    }),
];

/// Declarations or statements of which each builds on another.
pub(crate) const SEQUENCES: [(&str, Shape); 11] = [
    ("functions", |n| {
        chain(
            n,
            |i, j| format!("fn f{i}() {{ f{j}(); }}\n"),
            |i| format!("fn f{i}() {{}}"),
        )
    }),
    ("constants", |n| {
        chain(
            n,
            |i, j| format!("const c{i} = c{j} + 1;\n"),
            |i| format!("const c{i} = 1;"),
        )
    }),
    ("overrides", |n| {
        chain(
            n,
            |i, j| format!("override c{i} = c{j} + 1;\n"),
            |i| format!("override c{i} = 1;"),
        ) + &body("y = c0;")
    }),
    ("aliases", |n| {
        chain(
            n,
            |i, j| format!("alias T{i} = T{j};\n"),
            |i| format!("alias T{i} = i32;"),
        )
    }),
    ("arrays", |n| {
        chain(
            n,
            |i, j| format!("alias T{i} = array<T{j}, 1>;\n"),
            |i| format!("alias T{i} = i32;"),
        ) + "const c = T0(); const d = c[0]; @group(0) @binding(0) var<storage> s: T0;"
    }),
    ("structs", |n| {
        chain(
            n,
            |i, j| format!("struct T{i} {{ m: T{j} }}\n"),
            |i| format!("alias T{i} = i32;"),
        ) + "const c = T0(); const d = c.m; @group(0) @binding(0) var<storage> s: T0;"
    }),
    ("wrapped constants", |n| {
        chain(
            n,
            |i, j| format!("const c{i} = array(c{j});\n"),
            |i| format!("const c{i} = 1;"),
        ) + &body("_ = c0[x];")
    }),
    ("lets", |n| {
        body(&format!(
            "let l0 = x; {} y = l{n};",
            each(n, |i| format!("let l{} = l{i} + 1;", i + 1))
        ))
    }),
    ("local constants", |n| {
        body(&format!(
            "const l0 = vec2(1); {} y = l{n}.x;",
            each(n, |i| format!("const l{} = vec2(l{i});", i + 1))
        ))
    }),
    ("pointers", |n| {
        body(&format!(
            "let l0 = &y; {} *l{n} = 1;",
            each(n, |i| format!("let l{} = &*l{i};", i + 1))
        ))
    }),
    ("wrapped lets", |n| {
        body(&format!(
            "let l0 = 1; {} _ = l{n}[x];",
            each(n, |i| format!("let l{} = array(l{i});", i + 1))
        ))
    }),
];
