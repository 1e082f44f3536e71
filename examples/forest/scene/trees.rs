//! The trees: three meshes of three layouts, and a list of placements for each view.

use glam::{Vec3, Vec4};
use vertex_pull::packed::Float16x4;
use vertex_pull::wgpu_31::{Part, Placements, Pool, Program, Uniform};
use vertex_pull::{Fetch, MeshData, Pack, VertexLayout, pull_shader};

use super::models::{Shape, Species};
use super::{Camera, Result, Tree};

/// 8 bytes.
#[derive(Pack)]
pub(crate) struct Needles {
    #[vertex(bits = 10, range = -2.0..2.0)]
    position: Vec3,
    #[vertex(bits = 8, range = 0.0..=1.0)]
    color: Vec3,
}

/// 8 bytes, and no colour.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit, VertexLayout)]
pub(crate) struct Stone {
    position: Float16x4,
}

pull_shader!(mod cull = "cull.wgsl", types = glam, structs(Tree = Tree));

/// One placement, before it has a part.
#[derive(Clone, Copy)]
pub(crate) struct Planted {
    pub(crate) species: Species,
    /// 0 for the whole mesh, and 1 for its few indices.
    pub(crate) level: usize,
    pub(crate) tree: Tree,
}

/// Gives each tree its level of detail. The nearest come first, which saves shading those behind.
pub(crate) fn plant(trees: impl Iterator<Item = (Species, Tree)>, eye: Vec3) -> Vec<Planted> {
    let distance = |tree: &Tree| tree.root.distance(eye);
    let mut list: Vec<_> = trees
        .map(|(species, tree)| Planted {
            species,
            level: usize::from(distance(&tree) > 150.0),
            tree,
        })
        .collect();
    list.sort_by_cached_key(|it| distance(&it.tree).to_bits());
    list
}

impl Tree {
    /// What `cull.wgsl` asks, for a device without compute shaders.
    pub(crate) fn is_within(&self, planes: &[Vec4; 6]) -> bool {
        let center = (self.root + Vec3::Y * 0.45 * self.size).extend(1.0);
        planes
            .iter()
            .all(|plane| plane.dot(center) >= -0.8 * self.size)
    }
}

pub(crate) struct Trees {
    pub(crate) pool: Pool,
    /// By species and level.
    parts: Vec<[Part; 2]>,
    list: Vec<Planted>,
    pub(crate) seen: Placements<Tree>,
    pub(crate) casting: Placements<Tree>,
    /// `None` on WebGL2.
    cull: Option<cull::wgpu_31::Pipeline>,
}

impl Trees {
    pub(crate) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        program: &Program,
    ) -> Result<Self> {
        let mut pool = Pool::builder(program).build()?;
        let mut parts = Vec::new();
        for species in Species::ALL {
            let (shape, far) = species.model();
            let mesh = pool.insert_data(queue, &encode(species, &shape)?)?;
            parts.push([mesh.into(), pool.add_part(queue, mesh, &far)?]);
        }
        let cull = (program.fetch() == Fetch::Storage)
            .then(|| cull::wgpu_31::pipeline(&Program::new(device, &cull::SHADER)?, queue).build());
        Ok(Self {
            pool,
            parts,
            list: Vec::new(),
            seen: Placements::new(program)?,
            casting: Placements::new(program)?,
            cull: cull.transpose()?,
        })
    }

    pub(crate) fn replace(
        &mut self,
        queue: &wgpu::Queue,
        list: Vec<Planted>,
        camera: &Camera,
    ) -> Result {
        self.list = list;
        let planes = camera.sun_viewpoint().planes();
        let casting = self.list.iter().filter(|it| it.tree.is_within(&planes));
        self.casting
            .replace(queue, &self.pool, placed(&self.parts, casting))?;
        if self.cull.is_some() {
            self.seen
                .replace(queue, &self.pool, placed(&self.parts, self.list.iter()))?;
        }
        Ok(())
    }

    /// Leaves in `seen` what the camera sees. On the device, that takes no work here for each tree.
    pub(crate) fn cull(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
    ) -> Result {
        let planes = camera.viewpoint().planes();
        let Some(pipeline) = &self.cull else {
            let seen = self.list.iter().filter(|it| it.tree.is_within(&planes));
            return Ok(self
                .seen
                .replace(queue, &self.pool, placed(&self.parts, seen))?);
        };
        let Some(trees) = &self.seen.storage() else {
            return Ok(());
        };
        let group = cull::wgpu_31::Group0 {
            planes: &Uniform::new(device, &planes)?,
            trees,
            mask: &self.seen.mask()?,
        };
        let group = group.create(device)?;
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pipeline
            .begin(&mut pass, &group)
            .dispatch((), self.seen.len())?;
        drop(pass);
        Ok(self.seen.apply_mask(encoder)?)
    }
}

fn placed<'a>(
    parts: &[[Part; 2]],
    list: impl Iterator<Item = &'a Planted>,
) -> impl Iterator<Item = (Part, Tree)> {
    list.map(|it| (parts[it.species as usize][it.level], it.tree))
}

/// Each species has a layout of its own.
fn encode(species: Species, Shape { vertices, indices }: &Shape) -> Result<MeshData> {
    let needles = vertices.iter().map(|it| Needles {
        position: it.position,
        color: it.color,
    });
    let stones = vertices.iter().map(|it| Stone {
        position: it.position.extend(0.0).to_array().into(),
    });
    Ok(match species {
        Species::Pine => MeshData::pack(&needles.collect::<Vec<_>>(), indices)?,
        Species::Maple => MeshData::new(vertices, indices)?,
        Species::Boulder => MeshData::new(&stones.collect::<Vec<_>>(), indices)?,
    })
}
