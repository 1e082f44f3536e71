//! The corpus keeps every line number, and every line outside the edits.

use crate::theirs::CASES;

#[test]
fn only_the_signature_and_texture_queries_change() {
    for case in CASES.iter() {
        let before = case.text(false).lines().collect::<Vec<_>>();
        let after = case.text(true).lines().collect::<Vec<_>>();
        let head = format!("fn {}(", case.compiled.shader().vertex_entry().unwrap());
        let first = before.iter().position(|line| line.contains(&head)).unwrap();
        let last = (first..before.len())
            .find(|&line| before[line].contains('{'))
            .unwrap();
        assert!(after.len() >= before.len(), "{}", case.name);
        for (number, (old, new)) in before.iter().zip(&after).enumerate() {
            let place = format!("{}, line {}", case.name, number + 1);
            if (first..=last).contains(&number) || old.contains("textureNum") {
                let comment = old.find("//").map_or("", |at| &old[at..]);
                assert!(new.ends_with(comment), "{place}: {new}");
            } else {
                assert_eq!(old, new, "{place}");
            }
        }
    }
}
