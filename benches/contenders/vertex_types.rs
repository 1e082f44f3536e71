#[repr(C)]
#[derive(Clone, Copy, vertex_pull::VertexLayout)]
#[cfg_attr(feature = "wgpu", derive(bytemuck::Pod, bytemuck::Zeroable))]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub tangent: [f32; 4],
    pub uv: [f32; 2],
    pub joints: [u16; 4],
    #[vertex(format = Unorm8x4)]
    pub weights: [u8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, vertex_pull::VertexLayout)]
#[cfg_attr(feature = "wgpu", derive(bytemuck::Pod, bytemuck::Zeroable))]
#[vertex(step = instance, location = 6)]
pub struct Instance {
    pub model: [[f32; 4]; 4],
}
