//! The tiles near the eye, which stream into a pool as the eye moves.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use glam::{IVec2, Vec3};
use vertex_pull::wgpu_31::{ErrorKind, Mesh, Pool, Program};
use vertex_pull::{MeshData, MeshError, Pack};

use super::models::{Shape, Species};
use super::{Result, Tree, land};

/// The most bytes that the tiles may take: room for those in reach, and for a few rows that frames
/// in flight still draw.
pub(crate) const BUDGET: u64 = 320 << 10;

/// 8 bytes. All tiles share the grid, so a position on an edge has the same bits in both tiles.
#[derive(Pack)]
pub(crate) struct Ground {
    #[vertex(bits = [12, 16, 12], grid = 1.0 / 64.0)]
    position: Vec3,
    #[vertex(bits = 8, range = 0.0..=1.0)]
    color: Vec3,
}

/// A tile as a file. A game bakes these with its other assets, and reads them from disk.
fn bake(at: IVec2) -> Result<Vec<u8>, MeshError> {
    let Shape { vertices, indices } = land::ground(at);
    let vertices = vertices.iter().map(|it| Ground {
        position: it.position,
        color: it.color,
    });
    Ok(MeshData::pack(&vertices.collect::<Vec<_>>(), &indices)?.to_bytes())
}

/// The worker's job, which needs no device.
fn load(at: IVec2) -> Result<Tile<MeshData>, MeshError> {
    Ok(Tile {
        at,
        ground: MeshData::from_bytes(&bake(at)?)?,
        trees: land::trees(at),
    })
}

struct Tile<G> {
    at: IVec2,
    ground: G,
    trees: Vec<(Species, Tree)>,
}

pub(crate) struct Terrain {
    pub(crate) pool: Pool,
    tiles: Vec<Tile<Mesh>>,
    /// Loaded, and not yet in the pool.
    waiting: Vec<Tile<MeshData>>,
    /// Asked for, and not yet loaded.
    asked: HashSet<IVec2>,
    /// `None` in a browser, where this example has no threads.
    worker: Option<Worker>,
}

struct Worker {
    requests: Sender<IVec2>,
    loaded: Receiver<Result<Tile<MeshData>, MeshError>>,
}

impl Worker {
    fn spawn() -> Self {
        let (requests, jobs) = mpsc::channel();
        let (results, loaded) = mpsc::channel();
        thread::spawn(move || jobs.iter().try_for_each(|at| results.send(load(at)).ok()));
        Self { requests, loaded }
    }
}

impl Terrain {
    pub(crate) fn new(program: &Program) -> Result<Self> {
        let pool = Pool::builder(program).index_format(wgpu::IndexFormat::Uint16);
        Ok(Self {
            pool: pool.budget(BUDGET).build()?,
            tiles: Vec::new(),
            waiting: Vec::new(),
            asked: HashSet::new(),
            worker: (!cfg!(target_family = "wasm")).then(Worker::spawn),
        })
    }

    /// Drops the tiles out of reach, asks for the missing ones, and takes those that have arrived.
    /// Returns whether the pool has changed.
    pub(crate) fn stream(&mut self, queue: &wgpu::Queue, eye: Vec3) -> Result<bool> {
        let wanted = land::tiles_for(eye);
        let mut has_changed = false;
        for tile in self.tiles.extract_if(.., |it| !wanted.contains(&it.at)) {
            self.pool.remove(queue, tile.ground)?;
            has_changed = true;
        }

        for &at in &wanted {
            let mut known = self
                .tiles
                .iter()
                .map(|it| it.at)
                .chain(self.waiting.iter().map(|it| it.at));
            match &self.worker {
                _ if known.any(|it| it == at) => {}
                Some(worker) if self.asked.insert(at) => worker.requests.send(at)?,
                Some(_) => {}
                None => self.waiting.push(load(at)?),
            }
        }
        for tile in self.worker.iter().flat_map(|it| it.loaded.try_iter()) {
            let tile = tile?;
            self.asked.remove(&tile.at);
            self.waiting.push(tile);
        }

        self.waiting.retain(|it| wanted.contains(&it.at));
        while let Some(tile) = self.waiting.first() {
            let ground = match self.pool.insert_data(queue, &tile.ground) {
                // The room of a removed tile is free once the frames that drew it are done.
                Err(error) if error.kind() == ErrorKind::Full => break,
                inserted => inserted?,
            };
            let Tile { at, trees, .. } = self.waiting.remove(0);
            self.tiles.push(Tile { at, ground, trees });
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Whether every tile that was wanted is in the pool.
    pub(crate) fn is_complete(&self) -> bool {
        self.asked.is_empty() && self.waiting.is_empty()
    }

    pub(crate) fn trees(&self) -> impl Iterator<Item = (Species, Tree)> {
        self.tiles
            .iter()
            .flat_map(|tile| tile.trees.iter().copied())
    }
}
