//! The same frame from vertex buffers of floats, with a draw for each tree and each tile. Nothing is
//! packed, pooled, streamed or culled.

use vertex_pull::pull_shader;
use vertex_pull::wgpu_31::{Indices, Pipeline, Vertices};

use super::models::Species;
use super::{Camera, Result, Stage, Tree, Vertex, forest, land, trees};

pull_shader!(mod native = "forest.wgsl",
    groups(0 = forest::tree, 1 = forest::tree),
    fetch = native,
    pipelines(
        ground(entry = "vs_ground", fragment = "fs"),
        ground_shadow(entry = "vs_ground", fragment = none),
        tree(entry = "vs_tree", fragment = "fs"),
        tree_shadow(entry = "vs_tree", fragment = none),
    ),
);

pub(crate) fn draw(stage: &mut Stage, camera: &Camera, target: &wgpu::TextureView) -> Result {
    let queue = &stage.queue.clone();
    let ground = stage.program(&native::ground::SHADER)?;
    let tree = stage.program(&native::tree::SHADER)?;
    let lit = [
        stage.lit(tree.pipeline(queue))?,
        stage.lit(ground.pipeline(queue))?,
    ];
    let shadow = |shader| Stage::shadow(stage.program(shader)?.pipeline(queue));
    let shadow = [
        shadow(&native::tree_shadow::SHADER)?,
        shadow(&native::ground_shadow::SHADER)?,
    ];

    let tiles = land::tiles_for(camera.eye);
    let planted = trees::plant(tiles.iter().flat_map(|&it| land::trees(it)), camera.eye);
    let instances = Vertices::new(
        &tree,
        queue,
        &planted.iter().map(|it| it.tree).collect::<Vec<_>>(),
    )?;
    let mut models = Vec::new();
    for (near, far) in Species::ALL.map(Species::model) {
        let vertices = Vertices::new(&tree, queue, &near.vertices)?;
        let levels = [
            Indices::new(&tree, queue, &near.indices)?,
            Indices::new(&tree, queue, &far)?,
        ];
        models.push((
            tree.bind([vertices.slice(..), instances.slice(..)])?,
            levels,
        ));
    }
    let mut grounds = Vec::new();
    for shape in tiles.into_iter().map(land::ground) {
        let vertices = ground.bind([Vertices::new(&ground, queue, &shape.vertices)?.slice(..)])?;
        grounds.push((vertices, Indices::new(&ground, queue, &shape.indices)?));
    }

    let record = |pass: &mut wgpu::RenderPass<'_>, [tree, ground]: &[Pipeline; 2]| -> Result {
        let mut recorder = tree.begin(pass, ());
        for (number, it) in (0..).zip(&planted) {
            let (vertices, levels) = &models[it.species as usize];
            recorder.draw_indexed(vertices, &levels[it.level], .., 0, number..=number)?;
        }
        drop(recorder);
        let mut recorder = ground.begin(pass, ());
        for (vertices, indices) in &grounds {
            recorder.draw_indexed(vertices, indices, .., 0, ..)?;
        }
        Ok(())
    };
    let mut encoder = stage.begin(camera);
    let mut pass = stage.shadow_pass(&mut encoder);
    stage.sun.set(&mut pass)?;
    record(&mut pass, &shadow)?;
    drop(pass);
    stage.lit_pass(encoder, target, |stage, pass| {
        stage.camera.set(pass)?;
        stage.shadows.set(pass)?;
        record(pass, &lit)
    })
}
