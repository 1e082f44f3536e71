//! Writes the JavaScript bindings of the example's `.wasm` file into `web/pkg`.
//!
//! It does what the `wasm-bindgen` command does, at the version that `Cargo.lock` has.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let wasm = std::env::args_os().nth(1);
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm.ok_or("give the path of forest.wasm")?)
        .web(true)?
        .omit_default_module_path(false)
        .generate(concat!(env!("CARGO_MANIFEST_DIR"), "/../web/pkg"))?;
    Ok(())
}
