//! Which file a path leads to.

use super::{Folder, assert_refused, squeezed};

const MAIN: (&str, &str) = ("art/passes/up.wesl", "const c = package::materials::tint;");
const TINTS: [(&str, &str); 4] = [
    ("art/passes/materials.wesl", "const tint = 1;"),
    ("art/materials.wesl", "const tint = 2;"),
    ("shaders/materials.wesl", "const tint = 3;"),
    ("größe 位置/materials.wesl", "const tint = 4;"),
];

/// Which `tint` the main file gets beside `others`.
fn tint(others: &[(&str, &str)], root: Option<&str>) -> Result<String, String> {
    let folder = Folder::with(&[&[MAIN], &TINTS[..], others].concat());
    let source = folder.link_from(root, &[MAIN.0], &[])?;
    Ok(squeezed(&source).replace(" const c = tint;", ""))
}

#[test]
fn the_root_is_the_option_or_else_the_nearest_manifests_or_else_the_main_files_folder() {
    let art = (
        "wesl.toml",
        "[package]\nedition = \"2026_pre\"\nroot = \"./art\"",
    );
    let saved = "\u{feff}# Größe\r\n[package]\r\n\troot\t= 'größe 位置' # é\r\n";
    for (others, root, expected) in [
        (&[][..], None, 1),
        (&[art], None, 2),
        (&[art], Some("shaders"), 3),
        (&[], Some("art/passes/.."), 2),
        (&[("wesl.toml", "broken")], Some("art"), 2),
        (&[("wesl.toml", "[package]")], None, 3),
        (&[("wesl.toml", "root = 'art/'")], None, 2),
        (&[("wesl.toml", saved)], None, 4),
        (
            &[art, ("art/wesl.toml", "package.root = '../shaders'")],
            None,
            3,
        ),
        // Above the crate, a manifest counts only if its root holds the main file.
        (&[art, ("art/Cargo.toml", "")], None, 2),
        (&[("wesl.toml", ""), ("art/Cargo.toml", "")], None, 1),
        (&[("wesl.toml", ""), ("Cargo.toml", "")], None, 3),
    ] {
        let expected = format!("const tint = {expected};");
        assert_eq!(tint(others, root), Ok(expected), "{others:?}");
    }
}

#[test]
fn a_root_that_is_wrong_is_reported_where_it_is_written() {
    for (manifest, start) in [
        ("[package]\nroot = art", "shaders/wesl.toml:2:8: "),
        (
            "# é\r\nroot = 1",
            "shaders/wesl.toml:2:8: `root` is not a string",
        ),
        (
            "root = 'arts'",
            "shaders/wesl.toml: the root `arts` is no folder",
        ),
    ] {
        let message = tint(&[("wesl.toml", manifest)], None).unwrap_err();
        assert!(message.starts_with(start), "{message}");
    }
    let message = tint(&[], Some("arts")).unwrap_err();
    assert!(message.contains("`root` names no folder"), "{message}");
}

#[test]
fn the_manifest_is_watched_and_labels_start_where_the_main_files_does() {
    let folder = Folder::with(&[MAIN, TINTS[1], ("wesl.toml", "root = 'art'")]);
    let source = folder.link(&[MAIN.0], &[]).unwrap();
    let read = [TINTS[1].0, MAIN.0, "wesl.toml"].map(|name| folder.0.join(name));
    assert_eq!(source.files(), read);
    assert_eq!(source.parts()[0].label, "shaders/art/materials.wesl");
}

#[test]
fn a_path_cannot_leave_the_root() {
    let folder = Folder::with(&[
        ("passes/up.wesl", "const c = super::super::util::k;"),
        ("passes/util.wesl", "const k = 1;"),
        ("util.wesl", "const k = 2;"),
        ("other/lib.wesl", ""),
    ]);
    let link = |root| folder.link_from(root, &["passes/up.wesl"], &[]);
    for root in [None, Some("other")] {
        let message = link(root).unwrap_err();
        let start = "shaders/passes/up.wesl:1:11: this path leaves";
        assert!(message.starts_with(start), "{message}");
    }
    assert_eq!(
        squeezed(&link(Some(".")).unwrap()),
        "const k = 2; const c = k;"
    );
}

#[test]
#[cfg(unix)]
fn a_file_with_two_paths_is_one_file() {
    let main = "fn f() { package::linked::state::n = 1; _ = package::lib::state::n; }";
    let state = "var<private> n: i32;";
    let folder = Folder::with(&[("main.wesl", main), ("lib/state.wesl", state)]);
    std::os::unix::fs::symlink("lib", folder.0.join("linked")).unwrap();
    for listed in [&["main.wesl"][..], &["lib/state.wesl", "main.wesl"]] {
        let source = folder.link(listed, &[]).unwrap();
        assert_eq!(
            squeezed(&source),
            format!("{state} fn f() {{ n = 1; _ = n; }}")
        );
        assert!(source.files().contains(&folder.0.join("linked/state.wesl")));
    }
}

#[test]
fn a_module_has_one_file() {
    let files = [
        ("main.wesl", "const c = package::lib::k;"),
        ("lib.wesl", "const k = 1;"),
        ("lib.wgsl", "const k = 2;"),
    ];
    let words = "both shaders/lib.wesl and shaders/lib.wgsl";
    assert_refused(&files, &[], "main.wesl:1:20:", words);
}
