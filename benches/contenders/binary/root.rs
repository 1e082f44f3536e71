#[inline(never)]
pub fn shader() -> vertex_pull::Shader<'static> {
    shader0::SHADER
}
