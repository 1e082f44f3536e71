//! Relative links lead to files and headings that exist.

use std::fs;

use manual_tests::page::{Page, root};

use crate::assert_no_faults;

fn broken_links(page: &Page) -> Vec<String> {
    page.links
        .iter()
        .filter(|link| !link.target.contains("://") && !resolves(page, &link.target))
        .map(|link| format!("{}: `{}` leads nowhere", link.place, link.target))
        .collect()
}

fn resolves(page: &Page, target: &str) -> bool {
    let path = |file| root().join(&page.path).with_file_name(file);
    let has_anchor = |page: &Page, anchor| page.anchors.iter().any(|it| it == anchor);
    match target.split_once('#') {
        None => path(target).exists(),
        Some(("", anchor)) => has_anchor(page, anchor),
        Some((file, anchor)) => fs::read_to_string(path(file))
            .is_ok_and(|markdown| has_anchor(&Page::parse(file, &markdown), anchor)),
    }
}

#[test]
fn every_link_resolves() {
    let faults: Vec<_> = Page::all().iter().flat_map(broken_links).collect();
    assert_no_faults(&faults);
}

#[test]
fn missing_files_and_headings_are_found() {
    let markdown = "# A `b_c`'s\n[1](#a-b_cs) [2](testing.md#testing) [3](../examples)\n\
                    [4](#a) [5](testing.md#absent) ![6](absent.png)";
    assert_eq!(
        broken_links(&Page::parse("docs/sample.md", markdown)),
        [
            "docs/sample.md:3: `#a` leads nowhere",
            "docs/sample.md:3: `testing.md#absent` leads nowhere",
            "docs/sample.md:3: `absent.png` leads nowhere",
        ]
    );
}
