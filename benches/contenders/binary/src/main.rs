use std::hint::black_box;

const COPY: vertex_pull::Shader = project::shader0::SHADER;

fn main() {
    black_box([project::shader(), project::shader0::SHADER]);
    print!("{}", black_box(COPY).source());
}
