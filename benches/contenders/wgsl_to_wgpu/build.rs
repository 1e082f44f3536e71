use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=shaders");
    let out = env::var("OUT_DIR")?;
    for file in fs::read_dir("shaders")? {
        let path = file?.path().canonicalize()?;
        let options = wgsl_to_wgpu::WriteOptions {
            // Its structs can then go into buffers, and their layouts are checked, as ours are.
            derive_bytemuck_vertex: true,
            derive_bytemuck_host_shareable: true,
            validate: Some(Default::default()),
            ..Default::default()
        };
        let wgsl = fs::read_to_string(&path)?;
        let rust = wgsl_to_wgpu::create_shader_module(&wgsl, &path.to_string_lossy(), options)?;
        let name = path.with_extension("rs");
        fs::write(Path::new(&out).join(name.file_name().unwrap()), rust)?;
    }
    Ok(())
}
