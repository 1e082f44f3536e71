use vertex_pull::{Shader, pull_shader};

const SHADER: Shader = pull_shader!(
    source = "
        const a = array(1, 1, 1, 1, 1, 1, 1, 1);
        const b = array(a, a, a, a, a, a, a, a);
        const c = array(b, b, b, b, b, b, b, b);
        const d = array(c, c, c, c, c, c, c, c);
        const e = array(d, d, d, d, d, d, d, d);
        const f = array(e, e, e, e, e, e, e, e);
        const g = array(f, f, f, f, f, f, f, f);
        const h = array(g, g, g, g, g, g, g, g);
    ",
);

fn main() {}
