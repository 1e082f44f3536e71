//! Resolves the imports of shaders/mesh.wesl, and generates a module from the result.

use vertex_pull::Options;
use vertex_pull::build::Module;
use wesl::{ManglerKind, Wesl};

fn main() {
    let mut compiler = Wesl::new("shaders");
    // Imported items keep their names, and so the generated structs and fields do too.
    compiler.set_mangler(ManglerKind::None);
    let root = "package::mesh".parse().expect("this is a module path");
    let mut composed = match compiler.compile(&root) {
        Ok(composed) => composed,
        Err(error) => {
            eprintln!("{error}");
            std::process::exit(1);
        }
    };
    wesl::emit_rerun_if_changed(&composed.modules, compiler.resolver());
    // wesl joins the modules in an order that differs from run to run. WGSL does not mind the order.
    let declarations = &mut composed.syntax.global_declarations;
    declarations.sort_by_cached_key(ToString::to_string);

    Module::new("mesh")
        .source(composed.to_string())
        .buffers(["Vertex", "struct Instance(step = instance)"])
        .options(Options::new().label("mesh.wesl, composed"))
        .build();
}
