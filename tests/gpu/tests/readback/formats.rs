//! Every format, into every input type that it may feed, from every place in a word.

use gpu_tests::oracle::{Scalar, Spec, Type};
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Fetch, Format};

use crate::scene::{Mode, Row, Scene, Slot, native_format};

/// Enough for each of a channel's extremes to come four times, and for some random values.
const VERTICES: u32 = 160;

/// The input types that `format` may feed on this device.
fn types(gpu: &Gpu, format: Format) -> Vec<Type> {
    let scalars = Spec::of(format).scalars().iter();

    let scalars = scalars.filter(|&&scalar| scalar != Scalar::F16 || gpu.has_f16());
    let widths = |scalar: &Scalar| [1, 2, 3, 4].map(|width| scalar.x(width));
    scalars.flat_map(widths).collect()
}

/// One attribute of `format` for each type and each offset within a word, 16 to a scene, with
/// `extra` bytes added to a stride of whole words.
fn scenes(format: Format, types: &[Type], offsets: &[u32], extra: u32) -> Vec<Scene> {
    let room = (Spec::of(format).size() + 3).next_multiple_of(4);
    let pairs = offsets
        .iter()
        .flat_map(|&offset| types.iter().map(move |&ty| (offset, ty)));
    let scene = |pairs: &[(u32, Type)]| {
        let (rows, attributes): (Vec<_>, Vec<_>) = (0..)
            .zip(pairs)
            .map(|(n, &(offset, ty))| (Row::Input(n, ty), (n, format, n * room + offset)))
            .unzip();
        let stride = room * u32::try_from(pairs.len()).unwrap() + extra;
        Scene::sweep(rows, Slot::new(stride, attributes), VERTICES)
    };
    pairs.collect::<Vec<_>>().chunks(16).map(scene).collect()
}

/// The offsets within a word that WebGPU allows `format`, and the others.
fn offsets(format: Format) -> (Vec<u32>, Vec<u32>) {
    let alignment = native_format(format).map(|format| format.size().min(4));
    (0..4).partition(|&offset| alignment.is_some_and(|n| u64::from(offset).is_multiple_of(n)))
}

fn webgpu_formats(driver: Driver, fetch: Fetch) {
    driver.run(|gpu| {
        let formats = Format::ALL.iter().filter(|format| format.is_native());
        assert_eq!(formats.clone().count(), 42);
        for &format in formats {
            let scenes = scenes(format, &types(gpu, format), &offsets(format).0, 0);
            assert!(!scenes.is_empty(), "WebGPU has no {format}");
            for scene in scenes {
                scene.check(gpu, &[Mode::new(fetch)]);
            }
        }
    });
}

#[test]
fn webgpu_formats_read_as_native_fetch_on_vulkan() {
    webgpu_formats(Driver::Vulkan, Fetch::Storage);
}

#[test]
fn webgpu_formats_read_as_native_fetch_on_gl() {
    webgpu_formats(Driver::Gl, Fetch::Storage);
}

#[test]
fn webgpu_formats_read_as_native_fetch_from_textures_on_gles() {
    webgpu_formats(Driver::Gles30, Fetch::Texture);
}

#[test]
fn added_formats_feed_every_type() {
    let gpu = Gpu::vulkan();
    for &format in Format::ALL.iter().filter(|format| !format.is_native()) {
        for scene in scenes(format, &types(gpu, format), &[0], 0) {
            scene.check_pulled(gpu, &[Mode::new(Fetch::Storage)]);
        }
    }
}

/// With a stride of whole words the shifts are constants; with an odd one the shader finds them.
fn any_byte(driver: Driver, fetch: Fetch) {
    driver.run(|gpu| {
        for &format in Format::ALL {
            let widest = [Spec::of(format).scalars()[0].x(4)];
            let fixed = scenes(format, &widest, &offsets(format).1, 0);
            for scene in fixed.into_iter().chain(scenes(format, &widest, &[0], 1)) {
                scene.check_pulled(gpu, &[Mode::new(fetch)]);
            }
        }
    });
}

#[test]
fn every_format_reads_from_any_byte_on_vulkan() {
    any_byte(Driver::Vulkan, Fetch::Storage);
}

#[test]
fn every_format_reads_from_any_byte_of_a_texture_on_gles() {
    any_byte(Driver::Gles30, Fetch::Texture);
}

#[test]
fn every_code_of_up_to_16_bits_reads_right() {
    const ATTRIBUTES: u32 = 4;
    let gpu = Gpu::vulkan();
    for &format in Format::ALL {
        let spec = Spec::of(format);
        let channels = u32::try_from(spec.channels.len()).unwrap();
        let bits = spec.channels[0].bits;
        // Narrower vectors decode as the widest one does. Packed channels each need every code.
        let packed = spec.channels.iter().any(|channel| channel.bits != bits);
        let per_value = match channels {
            _ if packed => 1,
            4 if bits <= 16 => 4,
            _ => continue,
        };
        let rows = (0..ATTRIBUTES).map(|n| Row::Input(n, spec.scalars()[0].x(4)));
        let attributes = (0..ATTRIBUTES).map(|n| (n, format, n * spec.size()));
        let slot = Slot::new(ATTRIBUTES * spec.size(), attributes);
        let mut scene = Scene::sweep(rows.collect(), slot, (1 << bits) / per_value / ATTRIBUTES);
        for (n, value) in (0..).zip(scene.memories[0].chunks_mut(spec.size() as usize)) {
            for (index, channel) in (0..).zip(&spec.channels) {
                channel.set(value, (n * per_value + index).into());
            }
        }
        scene.check_pulled(gpu, &[Mode::new(Fetch::Storage)]);
    }
}
