//! What a name refers to, and what is renamed. Each refusal comes with what its `help:` asks for.

use super::{Folder, assert_refused, squeezed, wgsl};

#[test]
fn a_name_is_imported_or_declared_once() {
    let linked = |main| {
        [
            ("main.wesl", main),
            ("a.wesl", "fn shade() {}"),
            ("b.wesl", "fn shade() { return; }"),
        ]
    };
    for main in [
        "import package::a::shade;\nfn shade() {}",
        "@if(!A) import package::a::shade;\nfn shade() {}",
        "@if(!A) import package::a::shade;\n@if(!B) import package::b::shade;",
        "import package::a::shade;\nimport package::b as shade;",
    ] {
        let words = "shaders/main.wesl:1 already imports or declares `shade`";
        assert_refused(&linked(main), &[], "main.wesl:2:", words);
    }
    for main in [
        "@if(A) import package::a::shade; @if(!A) import package::b::shade; fn f() { shade(); }",
        "@if(!A) import package::b::shade; @if(!B) import package::b::shade; fn f() { shade(); }",
    ] {
        let expected = "fn shade() { return; } fn f() { shade(); }";
        assert_eq!(wgsl(&linked(main), &[]), expected);
    }
}

#[test]
fn a_path_to_the_own_file_reaches_its_declaration() {
    let a = "fn max(a: u32, b: u32) -> u32 { return 7u; } const k = 1u; \
             fn f() -> u32 { return package::a::max(super::a::k, 2u); }";
    let main = "fn g() { _ = max(package::a::f(), 1u); }";
    assert_eq!(
        wgsl(&[("main.wesl", main), ("a.wesl", a)], &[]),
        "fn a_max(a: u32, b: u32) -> u32 { return 7u; } const k = 1u; \
         fn f() -> u32 { return a_max( k, 2u); } fn g() { _ = max( f(), 1u); }"
    );
}

#[test]
fn an_imported_file_does_not_see_the_main_file() {
    let main = "const scale = 2u; fn g() { package::a::f(); }";
    for a in [
        "fn f() {\nlet scale = scale * 2u; }",
        "fn f() { { let scale = 1u; }\n_ = scale; }",
        "fn f() { for (var scale = 0; ; ) { break; }\n_ = scale; }",
        "fn f() {\n_ = scale; let scale = 1u; }",
    ] {
        let files = [("main.wesl", main), ("a.wesl", a)];
        assert_refused(&files, &[], "a.wesl:2:", "`scale`");
    }
}

#[test]
fn a_local_is_in_scope_from_the_end_of_its_declaration_to_the_end_of_its_block() {
    // `#` is the module's `k`, which is renamed.
    for function in [
        "fn f() { let k = # + 1u; _ = k; }",
        "fn f() { var<function> k: array<u32, #>; _ = k; }",
        "fn f() { { const k = #; _ = k; } _ = #; }",
        "fn f() { for (var k = #; k < 2u; k++) { _ = k; } _ = #; }",
        "fn f() { loop { let k = #; continuing { break if k > 0u; } } _ = #; }",
        "fn f() { switch # { case #: { let k = 1; } default: { _ = #; } } }",
        "fn f() { if true { let k = 1; } else if # > 0u { _ = #; } }",
        "fn h(k: u32, b: array<u32, #>) -> array<u32, #> { _ = k; return b; } \
         fn f() { _ = h(#, array(#)); }",
        "struct S { @size(# * 4) k: array<u32, #> } fn f() { _ = S().k; }",
    ] {
        let a = format!("const k = 1u; {}", function.replace('#', "k"));
        let files = [
            ("main.wesl", "const k = 0; fn g() { package::a::f(); }"),
            ("a.wesl", &a),
        ];
        let function = function.replace('#', "a_k");
        let expected = format!("const a_k = 1u; {function} const k = 0; fn g() {{ f(); }}");
        assert_eq!(wgsl(&files, &[]), expected);
    }
}

#[test]
fn a_member_or_a_parameter_does_not_hide_its_own_type() {
    let main = "alias i32 = f32; const c = package::a::S(); fn g() { package::a::f(1); }";
    let a = "struct S { i32: i32 } fn f(i32: i32) {}";
    assert_eq!(
        wgsl(&[("main.wesl", main), ("a.wesl", a)], &[]),
        format!("{a} alias main_i32 = f32; const c = S(); fn g() {{ f(1); }}")
    );
}

#[test]
fn an_override_and_an_entry_point_keep_their_names() {
    let a = "override gain = 1.0; fn cs() -> f32 { return gain; } const edge = step(0.0, 1.0);";
    let files = |main| [("main.wesl", main), ("a.wesl", a)];
    assert_eq!(
        wgsl(
            &files("const gain = 2; @compute @workgroup_size(gain) fn cs() { package::a::cs(); }"),
            &[]
        ),
        "override gain = 1.0; fn a_cs() -> f32 { return gain; } \
         const main_gain = 2; @compute @workgroup_size(main_gain) fn cs() { a_cs(); }"
    );
    for (main, place, words, mended) in [
        (
            "override gain = 2.0; fn f() { _ = package::a::gain; }",
            "a.wesl:1:10:",
            "shaders/main.wesl:1 declares `gain` too",
            "override volume = 2.0; fn f() { _ = package::a::gain; }",
        ),
        (
            "fn f(gain: f32) { _ = package::a::gain; }",
            "main.wesl:1:35:",
            "a local `gain` hides",
            "fn f(volume: f32) { _ = package::a::gain; }",
        ),
        (
            "fn f() { _ = package::a::cs() + gain; }",
            "main.wesl:1:33:",
            "does not import the `gain` of shaders/a.wesl:1",
            "import package::a::gain; fn f() { _ = package::a::cs() + gain; }",
        ),
        (
            "@compute @workgroup_size(1) fn step() { _ = package::a::edge; }",
            "a.wesl:1:67:",
            "WGSL's own `step`, rename",
            "@compute @workgroup_size(1) fn advance() { _ = package::a::edge; }",
        ),
    ] {
        assert_refused(&files(main), &[], place, words);
        wgsl(&files(mended), &[]);
    }
}

#[test]
fn an_imported_entry_point_needs_its_file_listed() {
    let cs = "@compute @workgroup_size(1) fn cs() {}";
    let files = [("main.wesl", "import package::a::cs;"), ("a.wesl", cs)];
    let remedy = r#"help: list its file too, as in `["shaders/a.wesl", "shaders/main.wesl"]`"#;
    assert_refused(&files, &[], "main.wesl:1:20:", remedy);
    let listed = Folder::with(&files).link(&["a.wesl", "main.wesl"], &[]);
    assert_eq!(squeezed(&listed.unwrap()), cs);
}

#[test]
fn listed_files_cannot_declare_one_name_twice() {
    let folder = Folder::with(&[
        ("a.wgsl", "const k = 1;"),
        ("b.wesl", "@if(!A) const k = 2;"),
    ]);
    let message = folder.link(&["a.wgsl", "b.wesl"], &[]).unwrap_err();
    assert!(message.contains("a.wgsl:1 declares `k` too"), "{message}");
}

#[test]
fn only_private_declarations_and_plain_imports_are_hidden_from_other_files() {
    let a = "public import package::b::b; private const p = 1; public const q = package::a::p; \
             @must_use public fn f() -> i32 { return q; }";
    let files = |main| {
        [
            ("main.wesl", main),
            ("a.wesl", a),
            ("b.wesl", "const b = 2;"),
        ]
    };
    assert_eq!(
        wgsl(
            &files("import package::a::{b, f}; private var<private> v = b; fn g() { v = f(); }"),
            &[]
        ),
        "const p = 1; const q = p; @must_use fn f() -> i32 { return q; } const b = 2; \
         var<private> v = b; fn g() { v = f(); }"
    );
    let main = "const c = package::a::p;";
    assert_refused(&files(main), &[], "main.wesl:1:23:", "`p` is private");
    assert_eq!(wgsl(&files("public fn f() {}"), &[]), "fn f() {}");
}

#[test]
fn a_bare_import_names_another_package() {
    let files = |main| [("main.wesl", main), ("foo.wesl", "const k = 1;")];
    assert_eq!(
        wgsl(&files("import foo; const c = 1;"), &[]),
        "const c = 1;"
    );
    let main = "import foo; const c = foo::k;";
    assert_refused(&files(main), &[], "main.wesl:1:8:", "write `package::foo`");
    let mended = "import package::foo; const c = foo::k;";
    assert_eq!(wgsl(&files(mended), &[]), "const k = 1; const c = k;");
}

#[test]
fn a_block_with_a_condition_loses_its_braces_only_if_its_locals_are_used_after_it() {
    for (wesl, expected) in [
        (
            "fn f() { @if(A) { let x = 1; } @else { @if(!B) { let x = 2; } } _ = x; }",
            "fn f() { let x = 2; _ = x; }",
        ),
        (
            "fn f() { @if(!A) { let x = 1; } @if(!B) { let x = 2; } }",
            "fn f() { { let x = 1; } { let x = 2; } }",
        ),
        (
            "fn f(x: i32) { @if(!A) { let x = 1; let abs = 1; } _ = abs(x); }",
            "fn f(x: i32) { { let x = 1; let abs = 1; } _ = abs(x); }",
        ),
        (
            "const x = 1; fn f() { @if(!A) { let y = 2; } _ = x; }",
            "const x = 1; fn f() { { let y = 2; } _ = x; }",
        ),
    ] {
        assert_eq!(wgsl(&[("main.wesl", wesl)], &[]), expected);
    }
    for wesl in [
        "const x = 1; fn f() { @if(!A) { let x = 2; }\n_ = x; }",
        "fn f(x: i32) { if true { @if(!A) { let x = 2; }\n_ = x; } }",
    ] {
        assert_refused(&[("main.wesl", wesl)], &[], "main.wesl:2:5:", "disagree");
    }
}

#[test]
fn a_local_that_two_blocks_declare_is_refused_if_both_are_on() {
    let main = "fn f() {\n@if(A) { let x = 1; }\n@if(B) { let x = 2; }\n_ = x; }";
    let files = [("main.wesl", main)];
    assert_eq!(wgsl(&files, &["B"]), "fn f() { let x = 2; _ = x; }");
    let words = "shaders/main.wesl:2 and shaders/main.wesl:3 are both on";
    assert_refused(&files, &["A", "B"], "main.wesl:4:5:", words);

    let main = "fn f() {\n@if(A) { let x = 1;\n@if(B) { let x = 2; } }\n_ = x; }";
    assert_refused(&[("main.wesl", main)], &["A", "B"], "main.wesl:4:5:", words);

    let nested = "fn f() { @if(A) { let x = 1; } { @if(A) { let x = 2; } _ = x; } }";
    let expected = "fn f() { { let x = 1; } { let x = 2; _ = x; } }";
    assert_eq!(wgsl(&[("main.wesl", nested)], &["A"]), expected);
}
