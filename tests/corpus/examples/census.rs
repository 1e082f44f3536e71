//! Prints what the corpus has, and what it leaves out.

fn main() {
    let shaders = corpus::shaders();
    let entries = || shaders.iter().flat_map(|shader| &shader.vertex_entries);
    let fed = entries().filter(|entry| !entry.buffers.is_empty());
    println!("{} modules", shaders.len());
    println!(
        "{} vertex entry points, {} with inputs",
        entries().count(),
        fed.count()
    );
    if let Some(largest) = shaders.iter().max_by_key(|shader| shader.wgsl.len()) {
        println!("largest: {}, {} bytes", largest.name, largest.wgsl.len());
    }
    for file in corpus::left_out() {
        println!("left out: {}: {}", file.name, file.reason);
    }
}
