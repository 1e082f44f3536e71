//! A forest as a [`Pool`] and its [`Placements`].

use std::cell::RefCell;

use anyhow::Result;
use vertex_pull::wgpu_31::{Bindings, Mesh, Pipeline, Placements, Pool};
use vertex_pull::{Layout, Options, VertexLayout as _};
use wgpu::{IndexFormat, RenderPass};

use super::TRIANGLES;
use super::trees::{Forest, Tree, Vertex, source};
use crate::gpu::Gpu;
use crate::scene::batch::Batch;

pub struct Placed {
    pipeline: Pipeline,
    pool: Pool,
    pub list: Vec<(Mesh, Tree)>,
    trees: RefCell<Placements<Tree>>,
    bindings: Bindings,
}

impl Placed {
    pub fn new(
        gpu: &Gpu,
        forest: &Forest,
        placements: &[(usize, Tree)],
        is_merged: bool,
    ) -> Result<Self> {
        let mut options = Options::new();
        if is_merged {
            options = options.merge_placements(TRIANGLES);
        }
        let layouts = [Layout::pool(&[Vertex::LAYOUT]), Tree::LAYOUT.placed()];
        let program = gpu.program(&source(), &layouts, &options)?;
        let builder = Pool::builder(&program).index_format(IndexFormat::Uint16);
        let mut pool = builder.build()?;
        let mut meshes = Vec::new();
        for (vertices, indices) in &forest.meshes {
            meshes.push(pool.insert(&gpu.queue, vertices, indices)?);
        }
        let trees = Placements::new(&program)?;
        let placed = Self {
            pipeline: gpu.checked_pipeline(&program)?,
            bindings: program.bind([pool.slice(), trees.slice()])?,
            list: placements
                .iter()
                .map(|&(mesh, tree)| (meshes[mesh], tree))
                .collect::<Vec<_>>(),
            trees: trees.into(),
            pool,
        };
        placed.fill(gpu).map(|()| placed)
    }

    pub fn fill(&self, gpu: &Gpu) -> Result<()> {
        let mut trees = self.trees.borrow_mut();
        Ok(trees.replace(&gpu.queue, &self.pool, self.list.iter().copied())?)
    }

    pub fn draw(&self, pass: &mut RenderPass<'_>) -> Result<()> {
        Ok(self.pipeline.begin(pass, ()).draw_pool(&self.bindings)?)
    }

    pub fn batch(self) -> Batch {
        Batch::new(0, move |pass| self.draw(pass))
    }
}
