use std::{fs, io};

fn main() -> io::Result<()> {
    for file in fs::read_dir("shaders")? {
        let path = file?.path();
        let name = path.file_stem().unwrap().to_string_lossy();
        vertex_pull::build::Module::new(name).file(&path).build();
    }
    Ok(())
}
