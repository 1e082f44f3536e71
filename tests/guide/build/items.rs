//! Cuts Rust and WGSL into the items that a snippet of the guide adds or replaces.

/// One or more top-level declarations with no blank line between them.
#[derive(Clone)]
pub struct Item {
    /// Such as `fn draw` or `impl Meshes`.
    pub name: String,
    pub text: String,
}

/// An item starts at a line that follows a blank one and is not indented.
pub fn split(text: &str) -> Vec<Item> {
    let mut texts: Vec<String> = Vec::new();
    for paragraph in text.trim().split("\n\n") {
        match texts.last_mut() {
            Some(item) if paragraph.starts_with(' ') => *item += &format!("\n\n{paragraph}"),
            Some(item) if [item.as_str(), paragraph].map(name) == ["use"; 2] => {
                *item += &format!("\n\n{paragraph}");
            }
            _ => texts.push(paragraph.to_owned()),
        }
    }
    let item = |text: String| Item {
        name: name(&text),
        text,
    };
    texts.into_iter().map(item).collect()
}

/// The first keyword that declares something, and the word after it. All `use` lines are one item.
fn name(text: &str) -> String {
    const KEYWORDS: [&str; 8] = ["const", "fn", "impl", "mod", "struct", "type", "use", "var"];
    let code = text.lines().filter(|line| !line.starts_with("//"));
    let mut words = code
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !["", "uniform"].contains(word))
        .skip_while(|word| !KEYWORDS.contains(word));
    match (words.next(), words.next()) {
        (Some("use"), _) => "use".to_owned(),
        (Some(keyword), Some(name)) => format!("{keyword} {name}"),
        _ => String::new(),
    }
}
