use std::{error::Error, fs};

use wgsl_bindgen::{RustWgslTypeMap, WgslBindgenOptionBuilder, WgslTypeSerializeStrategy};

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = WgslBindgenOptionBuilder::default();
    for file in fs::read_dir("shaders")? {
        options.add_entry_point(file?.path().to_string_lossy());
    }
    options
        .workspace_root("shaders")
        .serialization_strategy(WgslTypeSerializeStrategy::Bytemuck)
        .type_map(RustWgslTypeMap)
        .output("src/bindings.rs")
        .build()?
        .generate()?;
    Ok(())
}
