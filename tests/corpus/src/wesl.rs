//! As much of WESL as kiss3d's shaders need, with every feature turned on.
//!
//! The `wesl` crate would reprint them, and the tests want the text as its authors laid it out.

/// `root` followed by the modules that it imports, as WGSL.
pub(crate) fn link(root: &str, read: impl Fn(&str) -> Option<String>) -> String {
    let mut linked = String::new();
    let mut imported = Vec::new();
    let mut pending = vec![root.to_owned()];
    while let Some(text) = pending.pop() {
        for line in choose(&text).split_inclusive('\n') {
            let Some(path) = line.strip_prefix("import package::") else {
                linked += line;
                continue;
            };
            let module = path.split(':').next().unwrap_or_default().to_owned();
            if !imported.contains(&module) {
                pending.extend(read(&module));
                imported.push(module);
            }
        }
    }
    linked
}

/// Keeps what stands after each `@if(feature)`, and drops what stands after each `@if(!feature)`.
fn choose(mut text: &str) -> String {
    let mut chosen = String::new();
    while let Some((before, after)) = text.split_once("@if(") {
        chosen += before;
        let line = chosen.rsplit('\n').next().unwrap_or_default();
        if line.contains("//") {
            chosen += "@if(";
            text = after;
            continue;
        }
        let (condition, item) = after.split_once(')').expect("a closed condition");
        let skipped = if condition.starts_with('!') {
            length_of_item(item)
        } else {
            0
        };
        text = &item[skipped..];
    }
    chosen + text
}

/// The length of the declaration, member or statement that `text` starts with.
fn length_of_item(text: &str) -> usize {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        match byte {
            b'(' | b'{' => depth += 1,
            b')' | b'}' => depth -= 1,
            _ => {}
        }
        depth == 0 && matches!(byte, b';' | b',' | b'}')
    });
    end.map_or(text.len(), |end| end + 1)
}
