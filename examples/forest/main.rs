//! Flies up a valley whose tiles stream in from baked bytes, under a budget, and writes the last frame
//! to `forest.png`. A compute pass culls the trees, and one indirect draw shows them, in three layouts
//! and two levels of detail. Without compute shaders, the CPU culls.
//!
//! The renderer is in `scene/`. This file checks it: the frame must be that of native fetch, the
//! ground must have no crack, and the draw must shrink with the trees in view.

mod scene;
#[path = "../studio/mod.rs"]
mod studio;

use std::process::ExitCode;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use scene::terrain::BUDGET;
use scene::{Camera, Forest, Stage, reference, trees};
use studio::{Canvas, Gpu, Picture, Result};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SIZE: [u32; 2] = [1280, 640];

fn main() -> ExitCode {
    studio::run(|gpu| {
        let target = |[width, height]: [u32; 2]| {
            Canvas::plain(gpu, width, height).attachment(FORMAT, 1, wgpu::TextureUsages::COPY_SRC)
        };
        let small = target([128, 64]);
        let large = target(SIZE);
        let mut stage = Stage::new(&gpu.device, &gpu.queue, FORMAT, SIZE)?;
        let mut forest = Forest::new(&stage)?;

        // The second frame needs five new rows of tiles, which fit the budget only in place of old ones.
        let start = Camera::at(0.0, 2.0);
        wait_for_tiles(&mut forest, &stage, &start)?;
        forest.draw(&mut stage, &start, &small)?;
        let camera = Camera::at(17.0, 2.0);
        wait_for_tiles(&mut forest, &stage, &camera)?;
        forest.draw(&mut stage, &camera, &large)?;
        let picture = Picture::read(gpu, large.texture())?;
        picture.save("forest.png")?;

        let pool = &forest.terrain.pool;
        let held = pool.used_bytes() + pool.free_bytes();
        let cracks = picture.pixels.iter().filter(|it| it[3] < 255).count();
        let verdict = format!(
            "the tiles hold {held} of {BUDGET} bytes, and {cracks} pixels of sky show through"
        );
        if held > BUDGET || cracks > 0 {
            return Err(verdict.into());
        }
        println!("{verdict}");

        let mut last = u32::MAX;
        let mut counts = Vec::new();
        for field_of_view in [camera.field_of_view, 0.3, 0.1] {
            let zoomed = Camera {
                field_of_view,
                ..camera
            };
            forest.draw(&mut stage, &zoomed, &small)?;
            let count = check_count(gpu, &forest, &zoomed)?;
            if !(1..last).contains(&count) {
                return Err(format!("a narrower view draws {count} trees, after {last}").into());
            }
            counts.push(count);
            last = count;
        }
        let all = forest.terrain.trees().count();
        println!(
            "with Fetch::{:?}, ever narrower views draw {counts:?} of {all} trees",
            forest.fetch
        );

        reference::draw(&mut stage, &camera, &large)?;
        // The device computes a ranged colour in its own way, which may round differently.
        picture.compare(&Picture::read(gpu, large.texture())?, "native fetch", 1)
    })
}

fn wait_for_tiles(forest: &mut Forest, stage: &Stage, camera: &Camera) -> Result {
    let start = Instant::now();
    while !forest.stream(stage, camera)? {
        if start.elapsed() > Duration::from_secs(60) {
            return Err("the tiles in reach have not arrived, or do not fit the budget".into());
        }
        stage.device.poll(wgpu::PollType::wait_indefinitely())?;
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

/// The trees in view, if the last frame drew exactly those.
fn check_count(gpu: &Gpu, forest: &Forest, camera: &Camera) -> Result<u32> {
    let planes = camera.viewpoint().planes();
    let mut visible = trees::plant(forest.terrain.trees(), camera.eye);
    visible.retain(|it| it.tree.is_within(&planes));

    let (drawn, expected) = if forest.fetch == vertex_pull::Fetch::Storage {
        let arguments = forest
            .trees
            .seen
            .indirect_args()
            .ok_or("the draw was not indirect")?;
        let (sender, results) = mpsc::channel();
        arguments.read(&gpu.device, &gpu.queue, move |it| _ = sender.send(it))?;
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        let [vertices, ..] = results.recv()??;
        // Each cluster of up to 32 triangles takes 96 vertices.
        let sizes = scene::models::Species::ALL.map(|species| {
            let (near, far) = species.model();
            [near.indices, far].map(|it| studio::count(&it).next_multiple_of(96))
        });
        (
            vertices,
            visible
                .iter()
                .map(|it| sizes[it.species as usize][it.level])
                .sum(),
        )
    } else {
        (forest.trees.seen.len(), studio::count(&visible))
    };
    if drawn != expected {
        return Err(format!(
            "the draw has a count of {drawn}, and the trees in view need {expected}"
        )
        .into());
    }
    Ok(studio::count(&visible))
}
