//! A forest on a tiled terrain. `examples/forest` draws it to a file, and `examples/window` in a
//! window and in a browser.
//!
//! This file has the pipelines and the frame. `terrain.rs` streams the tiles, and `trees.rs` places
//! and culls the trees. The other files are not about pulling.

mod camera;
pub(crate) mod land;
pub(crate) mod models;
pub(crate) mod reference;
mod stage;
pub(crate) mod terrain;
pub(crate) mod trees;

pub(crate) use camera::Camera;
use glam::Vec3;
pub(crate) use stage::Stage;
use terrain::{Ground, Terrain};
use trees::{Needles, Stone, Trees};
use vertex_pull::wgpu_31::Bindings;
use vertex_pull::{Packed, VertexLayout, pull_shader};

pub(crate) type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Every mesh starts in this form, and the maple keeps it.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
pub(crate) struct Vertex {
    position: Vec3,
    color: Vec3,
}

impl Vertex {
    /// Rounds to what the packed layouts hold, so that the reference has the very same triangles.
    fn rounded(position: Vec3, step: f32, color: Vec3) -> Self {
        Self {
            position: (position / step).round() * step,
            color: (color * 255.0).round() / 255.0,
        }
    }
}

/// One placement of a tree, or of a boulder.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, VertexLayout)]
#[vertex(step = instance, location = 2)]
pub(crate) struct Tree {
    root: Vec3,
    size: f32,
    tint: Vec3,
    turn: f32,
}

pull_shader!(mod forest = "forest.wgsl",
    types = glam,
    fallback = texture,
    pipelines(
        sky(entry = "vs_sky", fragment = "fs_sky"),
        ground(entry = "vs_ground", fragment = "fs", buffers = [pool(Packed<Ground>)]),
        ground_shadow(entry = "vs_ground", fragment = none, buffers = [pool(Packed<Ground>)]),
        tree(entry = "vs_tree", fragment = "fs",
            buffers = [pool(Packed<Needles>, Vertex, Stone), placed(Tree)],
            defaults(color = [1, 1, 1]),
            merge_placements = 32),
        tree_shadow(entry = "vs_tree", fragment = none,
            buffers = [pool(Packed<Needles>, Vertex, Stone), placed(Tree)],
            defaults(color = [1, 1, 1]),
            merge_placements = 32),
    ),
);

pub(crate) struct Forest {
    pub(crate) fetch: vertex_pull::Fetch,
    pub(crate) terrain: Terrain,
    pub(crate) trees: Trees,
    ground: forest::ground::wgpu_31::Pipeline,
    ground_shadow: forest::ground_shadow::wgpu_31::Pipeline,
    tree: forest::tree::wgpu_31::Pipeline,
    tree_shadow: forest::tree_shadow::wgpu_31::Pipeline,
    // These follow the pools and the lists through every change.
    tiles: Bindings,
    seen: Bindings,
    casting: Bindings,
    /// Whether tiles have come or gone since the last frame.
    has_changed: bool,
}

impl Forest {
    pub(crate) fn new(stage: &Stage) -> Result<Self> {
        let queue = &stage.queue;
        let ground = stage.program(&forest::ground::SHADER)?;
        let ground_shadow = stage.program(&forest::ground_shadow::SHADER)?;
        let tree = stage.program(&forest::tree::SHADER)?;
        let tree_shadow = stage.program(&forest::tree_shadow::SHADER)?;
        let terrain = Terrain::new(&ground)?;
        let trees = Trees::new(&stage.device, queue, &tree)?;
        let pool = &trees.pool;
        let placed = |list| forest::tree::wgpu_31::Buffers { pool, tree: list }.bind(&tree);
        Ok(Self {
            fetch: tree.fetch(),
            ground: stage.lit(forest::ground::wgpu_31::pipeline(&ground, queue))?,
            ground_shadow: Stage::shadow(forest::ground_shadow::wgpu_31::pipeline(
                &ground_shadow,
                queue,
            ))?,
            tree: stage.lit(forest::tree::wgpu_31::pipeline(&tree, queue))?,
            tree_shadow: Stage::shadow(forest::tree_shadow::wgpu_31::pipeline(
                &tree_shadow,
                queue,
            ))?,
            tiles: ground.bind([terrain.pool.slice()])?,
            seen: placed(&trees.seen)?,
            casting: placed(&trees.casting)?,
            terrain,
            trees,
            has_changed: true,
        })
    }

    /// Streams tiles, without waiting for any. Returns whether all that the camera needs are there.
    pub(crate) fn stream(&mut self, stage: &Stage, camera: &Camera) -> Result<bool> {
        self.has_changed |= self.terrain.stream(&stage.queue, camera.eye)?;
        Ok(self.terrain.is_complete())
    }

    pub(crate) fn draw(
        &mut self,
        stage: &mut Stage,
        camera: &Camera,
        target: &wgpu::TextureView,
    ) -> Result {
        let mut encoder = stage.begin(camera);
        // Levels of detail and shadows change only with the tiles.
        if std::mem::take(&mut self.has_changed) {
            let list = trees::plant(self.terrain.trees(), camera.eye);
            self.trees.replace(&stage.queue, list, camera)?;
            let pass = &mut stage.shadow_pass(&mut encoder);
            self.tree_shadow
                .begin(pass, &stage.sun)
                .draw_pool(&self.casting)?;
            self.ground_shadow
                .begin(pass, &stage.sun)
                .draw_pool(&self.tiles)?;
        }
        self.trees
            .cull(&stage.device, &stage.queue, &mut encoder, camera)?;
        stage.lit_pass(encoder, target, |stage, pass| {
            let groups = (&stage.camera, &stage.shadows);
            self.tree.begin(pass, groups).draw_pool(&self.seen)?;
            self.ground.begin(pass, groups).draw_pool(&self.tiles)?;
            Ok(())
        })
    }
}
