//! The shaders that are compared.

use anyhow::Result;
use benches::tint_entry_point;
use vertex_pull::packed::{Float16x2, Snorm8x4, Snorm16x4, Unorm8x4, Unorm10_10_10_2, Unorm16x2};
use vertex_pull::{Layout, Options, Pack, Packed, VertexLayout, compile};

/// The files of `benches/shaders`, end to end, after the fragment stage that all contenders share.
macro_rules! wgsl {
    ($($name:literal)*) => {
        concat!(
            include_str!("../../../shaders/output.wgsl"),
            $(include_str!(concat!("../../../shaders/", $name, ".wgsl"))),*
        )
    };
}

/// `shading`, with an entry point that passes its vertex inputs to `shade`.
fn entered(shading: &str) -> String {
    format!("{shading}@vertex fn vs(v: Vertex) -> Out {{ return shade(v); }}")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Native,
    Tint,
    ByHand,
    Ours,
}

pub struct Contender {
    pub way: Way,
    pub source: String,
    pub vertex_buffers: Vec<Layout<'static>>,
}

pub struct Case {
    pub title: &'static str,
    pub contenders: Vec<Contender>,
}

#[repr(C)]
#[derive(VertexLayout)]
struct Plain([f32; 3], [f32; 3], [f32; 2]);

#[repr(C)]
#[derive(VertexLayout)]
struct Narrow(Snorm16x4, Unorm10_10_10_2, Unorm16x2);

#[derive(Pack)]
struct Rock(
    #[vertex(bits = 14, range = mesh)] [f32; 3],
    #[vertex(format = Frame32, through = 2)] [f32; 3],
    [f32; 4],
    #[vertex(bits = 11, range = mesh)] [f32; 2],
);

#[repr(C)]
#[derive(VertexLayout)]
struct Large([f32; 3], [f32; 3], [f32; 4], [f32; 2]);

#[repr(C)]
#[derive(VertexLayout)]
struct Medium([f32; 3], Snorm8x4, Snorm8x4, Float16x2);

#[repr(C)]
#[derive(VertexLayout)]
struct Small(Snorm16x4, Snorm8x4, Snorm8x4, Unorm16x2);

#[repr(C)]
#[derive(VertexLayout)]
#[vertex(step = instance)]
struct Quad([f32; 2], [f32; 2], Unorm8x4);

#[repr(C)]
#[derive(VertexLayout)]
#[vertex(step = instance, location = 3)]
struct Tree([f32; 4]);

impl Case {
    fn new(title: &'static str, by_hand: &[&str]) -> Self {
        let contenders = Vec::new();
        let add = |case: Self, source: &&str| case.with(Way::ByHand, (*source).into(), &[]);
        by_hand.iter().fold(Self { title, contenders }, add)
    }

    fn with(mut self, way: Way, source: String, vertex_buffers: &[Layout<'static>]) -> Self {
        let vertex_buffers = vertex_buffers.to_vec();
        self.contenders.push(Contender {
            way,
            source,
            vertex_buffers,
        });
        self
    }

    /// Adds native fetch and Tint's way, for a `shading` that has `Vertex` and `shade`.
    fn with_buffers(self, shading: &str, layouts: &[Layout<'static>]) -> Self {
        let tint = tint_entry_point(layouts, u32::MAX);
        self.with(Way::Native, entered(shading), layouts).with(
            Way::Tint,
            [shading, &tint].concat(),
            &[],
        )
    }

    fn with_ours(self, source: &str, layouts: &[Layout<'_>], options: &Options) -> Result<Self> {
        let compiled = compile(source, layouts, options)?;
        Ok(self.with(Way::Ours, compiled.shader().source().into(), &[]))
    }
}

pub fn all() -> Result<Vec<Case>> {
    let none = &Options::new();
    let plain = wgsl!("cost/plain");
    let packed = wgsl!("packed");
    let scene = &entered(wgsl!("scene"));
    let quads = wgsl!("quads");
    let placed = wgsl!("cost/placed");
    let three_layouts = [
        wgsl!("scene" "scene/switch"),
        wgsl!("scene" "scene/hoisted"),
        wgsl!("scene" "scene/shared"),
        wgsl!("scene" "cost/three_records"),
    ];
    Ok(vec![
        Case::new("32 bytes", &[wgsl!("cost/plain" "cost/plain_record")])
            .with_buffers(plain, &[Plain::LAYOUT])
            .with_ours(&entered(plain), &[Plain::LAYOUT], none)?,
        Case::new(
            "16 packed bytes",
            &[
                wgsl!("packed" "packed/unpack"),
                wgsl!("packed" "packed/multiply"),
            ],
        )
        .with_buffers(packed, &[Narrow::LAYOUT])
        .with_ours(&entered(packed), &[Narrow::LAYOUT], none)?,
        Case::new("pool, 32 bytes", &[wgsl!("cost/plain" "cost/plain_pool")]).with_ours(
            &entered(plain),
            &[Layout::pool(&[Plain::LAYOUT])],
            none,
        )?,
        Case::new(
            "pool, 12 bytes, `range = mesh`",
            &[wgsl!("scene" "scene/rocks")],
        )
        .with_ours(scene, &[Layout::pool(&[Packed::<Rock>::LAYOUT])], none)?,
        Case::new("pool of three layouts", &three_layouts).with_ours(
            scene,
            &[Layout::pool(&[
                Large::LAYOUT,
                Medium::LAYOUT,
                Small::LAYOUT,
            ])],
            none,
        )?,
        Case::new("merged quads", &[wgsl!("cost/quads_record")])
            .with(Way::Native, quads.into(), &[Quad::LAYOUT])
            .with(Way::Tint, wgsl!("cost/quads_tint").into(), &[])
            .with_ours(quads, &[Quad::LAYOUT], &Options::new().merge_instances(4))?,
        Case::new("merged placements", &[wgsl!("cost/placed" "cost/clusters")])
            .with_buffers(placed, &[Plain::LAYOUT, Tree::LAYOUT])
            .with_ours(
                &entered(placed),
                &[Layout::pool(&[Plain::LAYOUT]), Tree::LAYOUT.placed()],
                &Options::new().merge_placements(32),
            )?,
    ])
}
