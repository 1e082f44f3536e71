//! From files to WGSL. The expected texts follow the WESL specification.

mod names;
mod oracle;
mod roots;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

use super::link;
use crate::analysis::{Analysis, prepare};
use crate::text::source::Source;

/// Files in a new folder, which messages call `shaders`.
struct Folder(PathBuf);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let folder = env::temp_dir().join(format!("vertex-pull-{}-{number}", process::id()));
        for (name, text) in files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// Valid WGSL, or the message.
    fn link(&self, listed: &[&str], features: &[&str]) -> Result<Source, String> {
        self.link_from(None, listed, features)
    }

    /// Like [`Self::link`], with the option `root`.
    fn link_from(
        &self,
        root: Option<&str>,
        listed: &[&str],
        features: &[&str],
    ) -> Result<Source, String> {
        let root = root.map(|root| self.0.join(root));
        let mut source = Source::default();
        for name in listed {
            let label = format!("shaders/{name}");
            source.push_file(&label, &self.0.join(name)).unwrap();
        }
        let features: BTreeSet<_> = features.iter().map(ToString::to_string).collect();
        let valid = link(source, root.as_deref(), &features)
            .and_then(prepare)
            .and_then(|source| {
                Analysis::new(&source)?;
                Ok(source)
            });
        valid.map_err(|error| error.to_string())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// The text with one space between its words.
fn squeezed(source: &Source) -> String {
    let words: Vec<_> = source.text().split_whitespace().collect();
    words.join(" ")
}

#[track_caller]
fn wgsl(files: &[(&str, &str)], features: &[&str]) -> String {
    squeezed(&Folder::with(files).link(&["main.wesl"], features).unwrap())
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], features: &[&str], place: &str, words: &str) {
    let linked = Folder::with(files).link(&["main.wesl"], features);
    let message = linked.map(|source| squeezed(&source)).unwrap_err();
    assert!(
        message.starts_with(&format!("shaders/{place}")),
        "{message}"
    );
    assert!(message.contains(words), "{message}");
}

const LIGHT: &str = "\
//! Lights.

/// Not used.
fn dim() {}

/// A light.
struct Light {
    /// Linear.
    color: vec3f,
    /// Only with shadows.
    @if(SHADOWS) bias: f32,
}
";

#[test]
fn every_line_and_comment_stays_where_it_was() {
    let main = "//! Main.\nimport package::light::Light;\n\nvar<private> sun: Light; // 0x10\n";
    let folder = Folder::with(&[("main.wesl", main), ("light.wesl", LIGHT)]);
    let source = folder.link(&["main.wesl"], &[]).unwrap();
    let light = "//! Lights.\n\n\n\n\n/// A light.\nstruct Light {\n    /// Linear.\n    color: vec3f,\n\n\n}\n";
    let main = "//! Main.\n\n\nvar<private> sun: Light; // 0x10\n";
    assert_eq!(source.text(), format!("{light}{main}"));
    assert_eq!(source.label(), "shaders/main.wesl");
    let read = ["light.wesl", "main.wesl"].map(|name| folder.0.join(name));
    assert_eq!(source.files(), read);
}

#[test]
fn plain_wgsl_is_not_touched() {
    let main = "enable draw_index;  \n@vertex fn vs(@builtin(draw_index) i: u32) \
                -> @builtin(position) vec4f { return vec4f(); }";
    let source = Folder::with(&[("main.wesl", main)]).link(&["main.wesl"], &[]);
    assert_eq!(source.unwrap().text(), main);
}

#[test]
fn nothing_of_a_listed_file_is_stripped() {
    let kept = "struct S { a: f32 } const C = - -0x1p-2; override o = 1.0; alias A = S; \
                const_assert C > 0; @group(0) @binding(0) var<uniform> u: S; \
                var<immediate> i: u32; fn load_a(i: u32) -> f32 { return f32(); } \
                @compute @workgroup_size(1) fn a() {} @compute @workgroup_size(1) fn b() {}";
    let main = format!("@if(A) const gone = 1; {kept}");
    assert_eq!(wgsl(&[("main.wesl", &main)], &[]), kept);
}

#[test]
fn a_condition_applies_to_each_kind_of_node() {
    for (wesl, off, on) in [
        (
            "@if(A) enable f16; const c = 1;",
            "const c = 1;",
            "enable f16; const c = 1;",
        ),
        (
            "@if(A && !B) const c = 1; @elif(B) const c = 2; @else const c = 3;",
            "const c = 3;",
            "const c = 1;",
        ),
        (
            "@if(A) { const c = 1; @if(!B) { struct S { a: f32 }; } } @else { const c = 2; }",
            "const c = 2;",
            "const c = 1; struct S { a: f32 };",
        ),
        (
            "fn f(p: ptr<function, i32>) { @if(A) (*p)++; @else (*p) = - -1; }",
            "fn f(p: ptr<function, i32>) { (*p) = - -1; }",
            "fn f(p: ptr<function, i32>) { (*p)++; }",
        ),
        (
            "struct S { @size(32) @if(A) a: array<f32, (1 << 2)>, b: f32, @if(A) c: array<f32, 2> }",
            "struct S { b: f32, }",
            "struct S { @size(32) a: array<f32, (1 << 2)>, b: f32, c: array<f32, 2> }",
        ),
        (
            "fn f( @if(A) a: array<f32, 2>, @else a: u32, @if(A) b: f32 ) {}",
            "fn f( a: u32, ) {}",
            "fn f( a: array<f32, 2>, b: f32 ) {}",
        ),
        (
            "fn f() { @if(A) if true {} else if false {} else { @if(B) return; } @else { return; } }",
            "fn f() { { return; } }",
            "fn f() { if true {} else if false {} else { } }",
        ),
        (
            "fn f() { switch 1 { @if(A) case 1, 2: {} @if(A) default: { return; } @else default {} } }",
            "fn f() { switch 1 { default {} } }",
            "fn f() { switch 1 { case 1, 2: {} default: { return; } } }",
        ),
        (
            "fn f() { loop { @if(!A) break; @if(A) continuing { @if(A) break if true; } } }",
            "fn f() { loop { break; } }",
            "fn f() { loop { continuing { break if true; } } }",
        ),
        (
            "fn f() { @if(A) for (var i = 0; i < 1; i++) {} @else while false {} }",
            "fn f() { while false {} }",
            "fn f() { for (var i = 0; i < 1; i++) {} }",
        ),
    ] {
        assert_eq!(wgsl(&[("main.wesl", wesl)], &[]), off);
        assert_eq!(wgsl(&[("main.wesl", wesl)], &["A"]), on);
    }
}

#[test]
fn each_form_of_import_is_followed() {
    let files = |main| {
        [
            ("main.wesl", main),
            ("a/b.wesl", "import super::c::one; const two = one + 1;"),
            ("a/c.wgsl", "const one = 1;"),
            ("package.wesl", "@publish import package::a::b::two;"),
        ]
    };
    for main in [
        "import package::a::b::two; const c = two;",
        "import package::a::{b::two, c::one}; const c = two;",
        "import package::a::b::two as zwei; const c = zwei;",
        "import super::a::b; const c = b::two;",
        "import package::two; const c = two;",
        "@if(A) import package::no::two; @else import package::two; const c = two;",
        "const c = package::a::b::two;",
    ] {
        let expected = "const two = one + 1; const one = 1; const c = two;";
        assert_eq!(wgsl(&files(main), &[]), expected, "{main}");
    }
}

#[test]
fn the_directives_of_an_imported_file_apply() {
    let files = [
        (
            "main.wesl",
            "import package::half::h; enable f16; const c = h;",
        ),
        ("half.wesl", "enable f16; const h = 1h;"),
    ];
    assert!(wgsl(&files, &[]).ends_with("const h = 1h; const c = h;"));
}

#[test]
fn only_names_that_clash_change() {
    let a = "const k = 1.0; fn step() -> f32 { return k; } fn position() -> f32 { return abs(k); }";
    for (main, expected) in [
        // With a declaration of the listed file, and with another import.
        (
            "const k = package::a::k;",
            "const a_k = 1.0; const k = a_k;",
        ),
        (
            "const a_k = package::a::k + package::b::k;",
            "const a_k_ = 1.0; const b_k = 2.0; const a_k = a_k_ + b_k;",
        ),
        // With a local name.
        (
            "fn f(k: f32) { _ = k + package::a::k; }",
            "const a_k = 1.0; fn f(k: f32) { _ = k + a_k; }",
        ),
        // With a builtin that another file uses.
        (
            "fn f() { let step = step(0.0, package::a::step()); }",
            "const k = 1.0; fn a_step() -> f32 { return k; } fn f() { let step = step(0.0, a_step()); }",
        ),
        (
            "fn abs() { package::a::position(); }",
            "const k = 1.0; fn position() -> f32 { return abs(k); } fn main_abs() { position(); }",
        ),
        // Members, attributes and the local names of other functions do not clash.
        (
            "struct S { @builtin(position) k: vec4f } fn f(k: S) { _ = k.k; } \
             fn g() { package::a::position(); }",
            "const k = 1.0; fn position() -> f32 { return abs(k); } \
             struct S { @builtin(position) k: vec4f } fn f(k: S) { _ = k.k; } fn g() { position(); }",
        ),
    ] {
        let files = [
            ("main.wesl", main),
            ("a.wesl", a),
            ("b.wesl", "const k = 2.0;"),
        ];
        assert_eq!(wgsl(&files, &[]), expected);
    }
}

#[test]
fn listed_files_share_one_scope_and_are_not_imported_again() {
    let folder = Folder::with(&[
        ("outside.wgsl", "const far = 9;"),
        ("in/lib/frame.wgsl", "const near = 1; const unused = 2;"),
        ("in/fog.wesl", "const fog = package::lib::frame::near;"),
        (
            "in/my-mesh.wesl",
            "const c = near + far + package::fog::fog;",
        ),
    ]);
    let listed = ["outside.wgsl", "in/lib/frame.wgsl", "in/my-mesh.wesl"];
    assert_eq!(
        squeezed(&folder.link(&listed, &[]).unwrap()),
        "const fog = near; const far = 9; const near = 1; const unused = 2; \
         const c = near + far + fog;"
    );
}

#[test]
fn line_ends_byte_order_marks_folders_and_runs_change_nothing() {
    let main = "import package::{light::Light, 位置::größe,\ta::a};\n\
                var<private> l: Light;\nconst x = größe;\nconst y = a;\n";
    let clean = [
        ("main.wesl", main),
        ("light.wesl", LIGHT),
        (
            "位置.wesl",
            "@if(ТЕНЬ)\tconst größe = 2;\n@else\tconst größe = 1;\n",
        ),
        ("a.wesl", "const a = 1;\n"),
    ];
    let text = |files: &[(&str, &str)]| {
        let source = Folder::with(files).link(&["main.wesl"], &["SHADOWS"]);
        source.unwrap().text().to_owned()
    };
    let expected = text(&clean);
    let saved = clean.map(|(name, text)| (name, format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    for _ in 0..8 {
        assert_eq!(
            text(&saved.each_ref().map(|(name, text)| (*name, text.as_str()))),
            expected
        );
    }
}

#[test]
fn a_feature_must_be_in_some_file() {
    let main =
        "@if(LIT) import package::light::Light; @if(LIT) var<private> l: Light; const c = 1;";
    let files = [("main.wesl", main), ("light.wesl", LIGHT)];
    assert_eq!(wgsl(&files, &["SHADOWS"]), "const c = 1;");
    assert_refused(
        &files,
        &["SHADOW"],
        "main.wesl: ",
        "\nhelp: did you mean `SHADOWS`?",
    );
    // The feature is not blamed for a fault in the only file that has it.
    let broken = [
        ("main.wesl", "const c = package::a::a;"),
        ("a.wesl", "@if(A) const a = 1;\nconst a = 2;"),
    ];
    assert_refused(&broken, &["A"], "a.wesl:2:", "already");
    let plain = [("main.wesl", "const c = 1;")];
    assert_refused(&plain, &["A"], "main.wesl: ", "the feature `A`");
}

#[test]
fn a_fault_in_an_imported_file_is_reported_there() {
    let main = "import package::lib::f;\nconst camera = 1;\nfn g() { f(); }";
    for (lib, place, words) in [
        ("fn f() {\n    let a = ;\n}", "2:13", "expected expression"),
        ("fn f() {\n", "1:8", "add its `}`"),
        ("fn f() {}\nconst a = (1;\nfn g() {}", "2:11", "add its `)`"),
        ("fn f() {}\n}", "2:1", "closes nothing"),
        (
            "fn f() {}\n{ const a = 1; }",
            "2:1",
            "a block needs an `@if`",
        ),
        ("import package::a::*;", "1:20", "unexpected `*`"),
        (
            "fn f() {\nimport package::light::dim;\n}",
            "2:1",
            "cannot stand here",
        ),
        (
            "fn f() {\n@if(A) @if(B) return;\n}",
            "2:8",
            "second condition",
        ),
        // What is removed must not take the next statement along.
        ("fn f() {\n@if(A) g()\nh();\n}", "2:10", "expected `;`"),
        ("fn f() {\n@if(A) i++\nh();\n}", "2:10", "expected `;`"),
        ("fn f() {\n@if(A) discard\nh();\n}", "2:8", "expected `;`"),
        ("fn f() {\n@if(A) if x return;\n{}\n}", "2:8", "has no body"),
        (
            "fn f() {}\nimport package::a::b;",
            "2:1",
            "help: move the `import` to the top",
        ),
        ("fn f() {}\n#ifdef A", "2", "preprocessor"),
        ("fn f() {}\n/* ", "2", "never closed"),
        (
            "fn f() {\n    @if(A == 1) return;\n}",
            "2:11",
            "can only have",
        ),
        ("fn f() {\n    @else return;\n}", "2:5", "does not follow"),
        ("\nfn f() @if(A) {}", "2", "cannot stand here"),
        (
            "fn f() {\n    _ = package::lihgt::x;\n}",
            "2:18",
            "\nhelp: did you mean `light`?",
        ),
        ("fn f() {\n    _ = bevy::x;\n}", "2:9", "another package"),
        (
            "\nimport package::light::Ligt;\nfn f() { _ = Ligt(); }",
            "2:24",
            "\nhelp: did you mean `Light`?",
        ),
        (
            "\nimport package::light::f;\nfn f() {}",
            "3",
            "already imports or declares `f`",
        ),
        ("\n@publish import package::lib::f;", "2:31", "form a cycle"),
        (
            "fn f() {}\nfn f() {}",
            "2",
            "already imports or declares `f`",
        ),
        // naga's, among them a name that only the importing file has.
        (
            "fn a() {}\nfn f() {\n    @if(!A) let x: u32 = 1.5;\n}",
            "3:17",
            "u32",
        ),
        ("fn f() {\n    _ = camera;\n}", "2:9", "`camera`"),
    ] {
        let files = [
            ("main.wesl", main),
            ("lib.wesl", lib),
            ("light.wesl", LIGHT),
        ];
        assert_refused(&files, &[], &format!("lib.wesl:{place}:"), words);
    }
}

#[test]
fn a_name_that_a_file_does_not_offer_is_reported_at_the_import() {
    let main = "\nimport package::lib::f;\nfn g() { f(); }";
    for (lib, words) in [
        ("@if(A) fn f() {}", "turns `f` off"),
        ("import package::other::f;", "@publish import"),
        ("", "shaders/lib.wesl declares no `f`"),
    ] {
        let files = [("main.wesl", main), ("lib.wesl", lib)];
        assert_refused(&files, &[], "main.wesl:2:22:", words);
    }
}

#[test]
fn the_first_of_several_faults_is_reported_every_time() {
    let main = "const a = package::a::a;\nconst b = package::b::b;\nconst c = package::c::c;";
    for _ in 0..8 {
        assert_refused(
            &[("main.wesl", main)],
            &[],
            "main.wesl:1:",
            "no file shaders/a.wesl",
        );
    }
}

#[test]
fn a_long_expression_is_linked_and_deep_nesting_is_refused() {
    let sum = format!(
        "@if({}A) const c = 1{};",
        "!".repeat(5001),
        " + 1".repeat(5000)
    );
    assert!(wgsl(&[("main.wesl", &sum)], &[]).ends_with("+ 1;"));
    let [open, close] = ["(", ")"].map(|bracket| bracket.repeat(100_000));
    let deep = format!("@if{open}A{close} const c = 1;");
    assert_refused(
        &[("main.wesl", &deep)],
        &[],
        "main.wesl:1:",
        "brackets are open",
    );
}

#[test]
fn a_condition_cannot_swallow_a_closing_bracket() {
    for (text, words) in [
        ("fn f() { @if(false) @ } const x = 1;", "has no name"),
        ("@if(true) { @if(false) @ } const x = 1;", "has no name"),
        ("fn f() { g(a, @if(false) ) : x }", "cannot stand here"),
        ("fn f() { a[; @if(false) ] ; }", "cannot stand here"),
    ] {
        let folder = Folder::with(&[("main.wesl", text)]);
        let message = folder.link(&["main.wesl"], &[]).expect_err(text);
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn a_declaration_may_be_called_like_a_visibility() {
    let text = "const private = 1; private fn f() {}";
    let linked = wgsl(&[("main.wesl", text)], &[]);
    assert!(linked.ends_with("= 1; fn f() {}"), "{linked}");
}

#[test]
fn damaged_text_is_linked_or_refused_without_a_panic() {
    let text = "@if ( A ) import package : : { light : : Light as L , main } ; @else { enable f16 ; } \
                @publish import super : : light ; struct S { @if ( ! A && ( B || A ) ) a : L , } \
                @if ( B ) public var < private > v : S ; fn f ( @if ( A ) p : i32 ) { \
                @if ( ! B ) { let x = main : : f ( ) . y ; } @elif ( A ) for ( ; ; ) { i ++ ; } \
                switch x { @if ( A ) case 1 : { } } }";
    let words: Vec<_> = text.split(' ').collect();
    let folder = Folder::with(&[("light.wesl", LIGHT)]);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..1500 {
        let mut damaged = words.clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..damaged.len());
            match rng.u32(..8) {
                0 => damaged.truncate(at + 1),
                1..4 => damaged[at] = "",
                _ => damaged.insert(at, words[rng.usize(..words.len())]),
            }
        }
        fs::write(folder.0.join("main.wesl"), damaged.join(" ")).unwrap();
        if let Err(message) = folder.link(&["main.wesl"], &["A"][..rng.usize(..2)]) {
            assert!(message.starts_with("shaders/"), "{message}");
            refused += 1;
        }
    }
    assert!(refused > 1000);
}
