//! Files as people save them.

use std::path::{Path, PathBuf};
use std::{fs, process};

use vertex_pull::{Error, Format, Layout, Options};
use vertex_pull_codegen::__private::Source;

use crate::outcome::{accepted, assert_says, refusal, refused};

const CLEAN: &str = "// Größe, 位置
@vertex
fn vs(
    @location(0) a: vec4f, // kept
) -> @builtin(position) vec4f {
    return a;
}
";
const BUFFERS: [Layout<'_>; 1] = [Layout::single(Format::Unorm8x4)];

fn output(wgsl: &str) -> String {
    accepted(wgsl, &BUFFERS, &Options::new())
        .shader()
        .source()
        .to_owned()
}

fn as_saved(text: &str) -> [String; 5] {
    let crlf = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{text}"),
        format!("\u{feff}{crlf}"),
        text.replace('\n', "\r"),
        text.replacen('\n', "\r\n", 3),
        crlf,
    ]
}

#[test]
fn line_ends_and_a_byte_order_mark_change_neither_the_output_nor_an_error() {
    let error = |wgsl: &str| refusal(wgsl, &[], &Options::new());
    for saved in as_saved(CLEAN).iter().chain([&CLEAN.trim_end().to_owned()]) {
        assert_eq!(output(saved), output(CLEAN));
        assert_eq!(error(saved), error(CLEAN));
    }
    let broken = CLEAN.replace("return a", "return /* é */ b");
    assert_says(&error(&broken), &["<source>:6:20: ", "return /* é */ b;"]);
    for saved in as_saved(&broken) {
        assert_eq!(error(&saved), error(&broken));
    }
}

#[test]
fn tabs_and_a_last_line_that_is_a_comment_are_kept() {
    let wgsl = CLEAN.replace("    ", "\t") + "// the end";
    let output = output(&wgsl);
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(lines[5..9], ["\treturn a;", "}", "// the end", ""]);
}

#[test]
fn files_that_were_concatenated_may_each_have_a_byte_order_mark() {
    let joined = format!("\u{feff}const C = 1;\n\u{feff}{CLEAN}");
    assert_eq!(output(&joined), output(&joined.replace('\u{feff}', "")));
}

#[test]
fn what_is_not_a_shader_gets_an_error_that_names_the_cause() {
    let options = &Options::new();
    for empty in ["", "\u{feff}", " \r\n", "// nothing\n/* yet */"] {
        refused(empty, &[], options, &["is empty"]);
    }
    for (line, word) in [
        ("#import bevy_pbr::mesh", "`#import`"),
        ("  #ifdef SKINNED", "`#ifdef`"),
    ] {
        refused(
            &format!("// # in a comment\n{line}\n{CLEAN}"),
            &[],
            options,
            &[":2:", word, "preprocessor"],
        );
    }
    for (line, place, character) in [
        ("const\u{a0}C = 1;", ":8:6:", "U+00A0"),
        ("const C = 1\u{a0}+ 2;", ":8:12:", "U+00A0"),
        ("const C =\u{200b}1.5;", ":8:10:", "U+200B"),
    ] {
        refused(&format!("{CLEAN}{line}"), &[], options, &[place, character]);
    }
    refused(&output(CLEAN), &[], options, &[":9:", "own output"]);
    refused(
        &output(CLEAN).replace('\n', "\r\n"),
        &[],
        options,
        &["own output"],
    );
}

#[test]
fn import_is_taken_for_wesl_only_before_a_path() {
    let message = refusal(&format!("const import = 1;\n{CLEAN}"), &[], &Options::new());
    assert_says(&message, &[":1:", "reserved"]);
}

/// naga accepts these, and what is appended would become part of them.
#[test]
fn a_file_that_was_cut_off_is_refused() {
    for (end, cause) in [
        (
            "@compute\n@workgroup_size(1) // fn",
            "no declaration follows",
        ),
        ("/**/ /* a /* b */\n", "never closed"),
        ("/*/", "never closed"),
    ] {
        refused(
            &format!("{CLEAN}{end}"),
            &BUFFERS,
            &Options::new(),
            &[":8: ", cause],
        );
    }
    output(&format!("{CLEAN}/* a /* b */ */ // /*"));
}

#[test]
fn invalid_wgsl_is_placed_once_even_where_naga_has_no_span() {
    let message = refusal("const C = 1;\n@vertex fn vs() {}", &[], &Options::new());
    assert!(message.starts_with("<source>:2:12: "), "{message}");
    assert_eq!(message.matches("<source>").count(), 1, "{message}");
}

/// A folder with spaces and accents in its name, which is removed afterwards.
struct Folder(PathBuf);

impl Folder {
    fn new(test: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("mes modèles {test} {}", process::id()));
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    /// Saves and joins the files.
    fn read(&self, files: &[(&str, &[u8])]) -> Result<Source, Error> {
        let mut source = Source::default();
        for (name, bytes) in files {
            fs::write(self.0.join(name), bytes).unwrap();
            source.push_file(name, &self.0.join(name))?;
        }
        Ok(source)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

#[test]
fn joined_files_have_the_text_and_the_lines_of_clean_ones() {
    let folder = Folder::new("joined");
    let joined = |shared: &str, mesh: &str| {
        let files = [
            ("à part.wgsl", shared.as_bytes()),
            ("my mesh.wgsl", mesh.as_bytes()),
        ];
        format!("{:?}", folder.read(&files).unwrap())
    };
    let shared = "const C = 1;\n// no line end";
    let clean = joined(shared, CLEAN);
    assert_says(&clean, &["// no line end\\n// Größe"]);
    for (shared, mesh) in as_saved(shared).iter().zip(&as_saved(CLEAN)) {
        assert_eq!(joined(shared, mesh), clean);
    }
}

#[test]
fn other_encodings_a_folder_and_a_missing_file_are_named() {
    let folder = Folder::new("refused");
    let error = |bytes: &[u8]| folder.read(&[("a.wgsl", bytes)]).unwrap_err().to_string();
    for text in [CLEAN.to_owned(), format!("\u{feff}{CLEAN}")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_says(
                &error(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()),
                &["a.wgsl: ", "UTF-16"],
            );
        }
    }
    assert_says(
        &error(b"// one\n// Gr\xf6\xdfe\n"),
        &["a.wgsl:2: ", "0xf6", "UTF-8"],
    );
    let open = |path: &Path| {
        Source::default()
            .push_file("x", path)
            .unwrap_err()
            .to_string()
    };
    assert_says(&open(&folder.0), &["x: this is a folder"]);
    // No file system has names this long, and no user may open one, not even root.
    assert_says(
        &open(&folder.0.join("n".repeat(5000))),
        &["x: the file cannot be read: ", "help: check its path"],
    );
    assert_says(
        &open(&folder.0.join("missing")),
        &["x: there is no such file"],
    );
}
