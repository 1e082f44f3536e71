//! `Pool`: what its meshes read as, what it refuses, and what becomes of its bindings.

use bytemuck::{Pod, Zeroable};
use gpu_tests::Gpu;
use vertex_pull::{
    Attribute, Fetch, Format, Layout, MeshData, MeshRange, Options, Pack, Packed, StepMode,
    VertexLayout,
};

use crate::glue::{Bindings, ErrorKind, Mesh, Pool, Program, Vertices};
use crate::rig::{self, draws, limited, options, refused, reporter};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Plain {
    position: [f32; 3],
    weight: f32,
}

#[derive(Clone, Copy, Pack)]
struct Rock {
    #[vertex(bits = 4, range = mesh)]
    position: [f32; 3],
    #[vertex(bits = 4, range = 0.0..16.0)]
    weight: f32,
}

/// It has no weight, and no type.
const BYTES: Layout = Layout::single(Format::Uscaled8x3);
const POOL: Layout = Layout::pool(&[Plain::LAYOUT, Packed::<Rock>::LAYOUT, BYTES]);
const TAGS: Layout = Layout::single(Format::Uint32).at_location(2).per_mesh();

/// Reports x, y, the weight and the mesh's tag.
fn program(gpu: &Gpu, pool: Layout, options: Options) -> Program {
    let wgsl = reporter(
        "fn index(i: u32) -> u32 { return 0; }",
        "@location(0) position: vec3f, @location(1) weight: f32, @location(2) tag: u32",
        "vec2u(position.xy), u32(weight), tag",
    );
    rig::program(gpu, &wgsl, &[pool, TAGS], &options.defaults("weight", 9))
}

fn pulled(test: impl Fn(&Gpu, Fetch)) {
    rig::everywhere(|gpu, fetch| {
        if fetch != Fetch::Native {
            test(gpu, fetch);
        }
    });
}

/// The tag of a mesh is 100 more than its id.
fn bind(gpu: &Gpu, program: &Program, pool: &Pool) -> Bindings {
    let tags = Vertices::for_slot(program, &gpu.queue, 1, &rig::words(100, 16)).unwrap();
    program.bind([pool.slice(), tags.slice(..)]).unwrap()
}

/// What the vertex of each mesh's last index reports.
fn seen(gpu: &Gpu, program: &Program, pool: &Pool, meshes: &[Mesh]) -> Vec<[u32; 4]> {
    let bindings = bind(gpu, program, pool);
    let count = meshes.len().try_into().unwrap();
    draws(gpu, program, count, |pass, at| {
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        pass.draw_indexed(pool.indices(meshes[at]).unwrap(), 0, 0..1);
    })
}

/// Vertex `i` is at (`i`, `y`, -1).
fn plain(count: u16, y: f32) -> Vec<Plain> {
    let vertex = |x: u16| Plain {
        position: [x.into(), y, -1.0],
        weight: 2.0,
    };
    (0..count).map(vertex).collect()
}

fn encoded(layout: Layout, bytes: &[u8], ranges: &[MeshRange], indices: &[u32]) -> MeshData {
    MeshData::from_encoded(&layout, bytes, ranges, indices).unwrap()
}

/// A flat mesh whose x has steps of 2.
fn rock(y: f32) -> [Rock; 3] {
    [10.0, 40.0, 16.0].map(|x| Rock {
        position: [x, y, 0.0],
        weight: 3.0,
    })
}

#[test]
fn meshes_of_every_layout_are_inserted_and_overwritten() {
    pulled(|gpu, fetch| {
        let queue = &gpu.queue;
        let program = program(gpu, POOL, options(fetch));
        let mut pool = Pool::new(&program, 0).unwrap();
        let unit = [MeshRange::Span {
            start: [0.0; 4],
            end: [15.0, 30.0, 0.0, 0.0],
        }];
        let meshes = [
            pool.insert(queue, &plain(200, 5.0), &[0, 199]),
            pool.insert_packed(queue, &rock(6.0), &[0, 1, 2]),
            pool.insert_data(queue, &encoded(BYTES, &[1, 2, 3, 4, 5, 6], &[], &[1])),
            pool.insert_data(
                queue,
                &encoded(Packed::<Rock>::LAYOUT, &[0x21, 0x70, 0, 0], &unit, &[0]),
            ),
        ]
        .map(Result::unwrap);
        let expected = [
            [199, 5, 2, 100],
            [16, 6, 3, 101],
            [4, 5, 9, 102],
            [1, 4, 7, 103],
        ];
        assert_eq!(seen(gpu, &program, &pool, &meshes), expected);
        assert_eq!(
            pool.bounds(meshes[0]).unwrap(),
            [[0.0, 5.0, -1.0], [199.0, 5.0, -1.0]]
        );
        assert_eq!(
            pool.bounds(meshes[1]).unwrap(),
            [[10.0, 6.0, 0.0], [40.0, 6.0, 0.0]]
        );

        let [first, second, third, _] = meshes;
        pool.write(queue, first, &plain(200, 15.0)).unwrap();
        pool.write_packed(queue, second, &rock(16.0)).unwrap();
        pool.replace(
            queue,
            third,
            &encoded(BYTES, &[0, 0, 0, 7, 8, 0], &[], &[1]),
        )
        .unwrap();
        let expected = [
            [199, 15, 2, 100],
            [16, 16, 3, 101],
            [7, 8, 9, 102],
            [1, 4, 7, 103],
        ];
        assert_eq!(seen(gpu, &program, &pool, &meshes), expected);
        assert_eq!(
            pool.bounds(meshes[1]).unwrap(),
            [[10.0, 16.0, 0.0], [40.0, 16.0, 0.0]]
        );
    });
}

#[test]
fn a_mesh_draws_without_a_recorder() {
    let gpu = &limited(|_| {});
    let program = program(gpu, POOL, options(Fetch::Storage));
    let mut pool = Pool::new(&program, 0).unwrap();
    pool.reserve(&gpu.queue, 3, 16 * 200, 3).unwrap();
    // The bindings alone send the meshes that are inserted after they were made.
    let bindings = bind(gpu, &program, &pool);
    let empty = pool.insert::<Plain>(&gpu.queue, &[], &[]).unwrap();
    assert_eq!(pool.indices(empty), Ok(0..0));
    assert_eq!(pool.bounds(empty), Ok([[0.0; 3]; 2]));
    pool.insert(&gpu.queue, &plain(100, 1.0), &[0]).unwrap();
    let mesh = pool.insert(&gpu.queue, &plain(100, 2.0), &[0, 70]).unwrap();

    let own = gpu.buffer(bytemuck::bytes_of(&[0_u16, 99]), wgpu::BufferUsages::INDEX);
    let seen = rig::seen_after(gpu, &program, |pass| {
        bindings.set(pass).unwrap();
    });
    assert_eq!(seen, [3, 1, 2, 101]);
    let arguments = gpu.buffer(
        pool.indirect_args(mesh, 0..1).unwrap().as_bytes(),
        wgpu::BufferUsages::INDIRECT,
    );
    let seen = draws(gpu, &program, 2, |pass, draw| {
        bindings.set(pass).unwrap();
        if draw == 0 {
            pass.set_index_buffer(own.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..2, pool.base_vertex(mesh).unwrap(), 0..1);
        } else {
            pool.set_indices(pass);
            pass.draw_indexed_indirect(&arguments, 0);
        }
    });
    assert_eq!(seen, [[99, 2, 2, 102], [70, 2, 2, 102]]);
}

#[test]
fn bad_input_leaves_the_pool_as_it_was() {
    let gpu = &limited(|limits| {
        limits.max_storage_buffer_binding_size = 4096;
        limits.max_buffer_size = 1 << 16;
    });
    let queue = &gpu.queue;
    let program = program(gpu, POOL, options(Fetch::Storage));
    let [mut pool, mut other] = [(); 2].map(|()| Pool::new(&program, 0).unwrap());
    let foreign = other.insert(queue, &plain(3, 0.0), &[0]).unwrap();
    let removed = pool.insert(queue, &plain(3, 0.0), &[0]).unwrap();
    pool.remove(queue, removed).unwrap();
    let kept = pool.insert_packed(queue, &rock(6.0), &[2]).unwrap();
    let state = |pool: &Pool| (pool.all(), pool.used_bytes(), pool.free_bytes());
    let before = (state(&pool), pool.bounds(kept));

    let buffer = ErrorKind::Buffer;
    refused(Pool::new(&program, 1), buffer, &["slot 1", "has none"]);
    refused(
        pool.insert(queue, &plain(3, 0.0), &[0, 3]),
        buffer,
        &["position 1 is 3", "0..3"],
    );
    refused(
        pool.insert(queue, &[Stranger(0)], &[]),
        buffer,
        &["Stranger", "none of the pool's"],
    );
    refused(
        pool.insert(queue, &[Packed::<Rock>::default()], &[]),
        buffer,
        &["`insert_packed`"],
    );
    let unknown = encoded(Layout::single(Format::Uint16), &[0; 4], &[], &[]);
    let lacks = &["none of the pool's"];
    refused(pool.insert_data(queue, &unknown), buffer, lacks);
    refused(pool.replace(queue, kept, &unknown), buffer, lacks);
    refused(
        pool.add_part(queue, foreign, &[]),
        buffer,
        &["another pool"],
    );
    refused(pool.add_part(queue, removed, &[]), buffer, &["was removed"]);
    let byte = encoded(BYTES, &[0; 3], &[], &[]);
    refused(
        pool.replace(queue, removed, &byte),
        buffer,
        &["was removed"],
    );
    refused(pool.remove(queue, foreign), buffer, &["another pool"]);
    refused(
        pool.write(queue, foreign, &plain(3, 0.0)),
        buffer,
        &["another pool"],
    );
    refused(pool.remove(queue, removed), buffer, &["was removed"]);
    refused(
        pool.write(queue, kept, &plain(3, 0.0)),
        buffer,
        &["of layout 0"],
    );
    refused(
        pool.write_packed(queue, kept, &rock(1.0)[..2]),
        buffer,
        &["3 elements"],
    );
    refused(
        pool.insert(queue, &plain(256, 0.0), &[]),
        ErrorKind::Full,
        &["vertices", "at most 4096"],
    );
    refused(
        pool.insert(queue, &plain(1, 0.0), &vec![0; 1 << 14]),
        ErrorKind::Full,
        &["indices", "65520"],
    );
    refused(
        pool.reserve(queue, u32::MAX, u64::MAX, u64::MAX),
        ErrorKind::Full,
        &["at most 4096"],
    );

    let value = ErrorKind::Value;
    let mut heavy = rock(1.0);
    heavy[2].weight = f32::INFINITY;
    refused(
        pool.insert_packed(queue, &heavy, &[]),
        value,
        &["`weight` of vertex 2"],
    );
    refused(
        pool.write_packed(queue, kept, &rock(f32::NAN)),
        value,
        &["`position`"],
    );

    assert_eq!((state(&pool), pool.bounds(kept)), before);
    // This one leaves no byte of the binding free.
    let largest = pool.insert(queue, &plain(248, 7.0), &[247]).unwrap();
    let expected = [[16, 6, 3, 100], [247, 7, 2, 101]];
    assert_eq!(seen(gpu, &program, &pool, &[kept, largest]), expected);
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, VertexLayout)]
struct Stranger(u32);

#[test]
fn bindings_follow_the_pool_and_count_its_changes() {
    pulled(|gpu, fetch| {
        let queue = &gpu.queue;
        let program = program(gpu, POOL, options(fetch));
        let mut pool = Pool::new(&program, 0).unwrap();
        let bindings = bind(gpu, &program, &pool);
        let mut generation = bindings.generation();
        let mut has_changed =
            || std::mem::replace(&mut generation, bindings.generation()) != generation;
        let first = pool.insert(queue, &plain(4, 1.0), &[3]).unwrap();
        assert!(has_changed() && !has_changed());
        // Only the vertices outgrow their room, then only the indices, and then only the parts.
        let large = pool.insert(queue, &plain(5000, 2.0), &[4999]).unwrap();
        assert!(has_changed());
        pool.insert(queue, &plain(1, 3.0), &vec![0; 5000]).unwrap();
        let part = pool.add_part(queue, large, &vec![7; 5000]).unwrap();
        assert!(has_changed());
        pool.write(queue, first, &plain(4, 6.0)).unwrap();
        assert!(!has_changed());
        let seen = draws(gpu, &program, 2, |pass, at| {
            bindings.set(pass).unwrap();
            pool.set_indices(pass);
            pass.draw_indexed(pool.indices([first.into(), part][at]).unwrap(), 0, 0..1);
        });
        assert_eq!(seen, [[3, 6, 2, 100], [7, 2, 2, 101]]);
        pool.remove_part(queue, part).unwrap();
        assert!(has_changed());
        pool.remove(queue, large).unwrap();
        assert!(has_changed());
    });
}

#[test]
fn a_pool_fills_its_binding_in_few_growths() {
    let gpu = &limited(|limits| limits.max_storage_buffer_binding_size = 1 << 20);
    let program = program(gpu, POOL, options(Fetch::Storage));
    let mut pool = Pool::new(&program, 0).unwrap();
    let tags = Vertices::for_slot(&program, &gpu.queue, 1, &rig::words(100, 2000)).unwrap();
    let mut bindings = program.bind([pool.slice(), tags.slice(..)]).unwrap();
    let mut meshes = Vec::new();
    let mut growths = 0;
    while let Ok(mesh) = pool.insert(&gpu.queue, &plain(48, 1.0), &[47; 36]) {
        meshes.push(mesh);
        growths += u32::from(bindings.rebind([pool.slice(), tags.slice(..)]).unwrap());
    }
    // A mesh takes 768 bytes, and 16 for its row.
    assert_eq!(meshes.len(), (1 << 20) / 784);
    assert!(growths <= 24, "{growths}");
    let seen = draws(gpu, &program, 1337, |pass, at| {
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        pass.draw_indexed(pool.indices(meshes[at]).unwrap(), 0, 0..1);
    });
    assert!(seen.into_iter().eq((100..1437).map(|tag| [47, 1, 2, tag])));
}

#[test]
fn reserving_is_refused_only_where_inserting_would_be() {
    const WIDE: Layout = Layout::new(
        48,
        StepMode::Vertex,
        &[Attribute::new(0, Format::Uint32, 0)],
    );
    let gpu = &limited(|_| {});
    let queue = &gpu.queue;
    let layouts = [Layout::single(Format::Uint32), WIDE];
    let wgsl = reporter("", "@location(0) a: u32", "a");
    let program = rig::program(
        gpu,
        &wgsl,
        &[Layout::pool(&layouts)],
        &options(Fetch::Storage),
    );
    let mut pool = Pool::new(&program, 0).unwrap();

    refused(
        pool.reserve(queue, 262_145, 0, 0),
        ErrorKind::Full,
        &["16777216 vertex indices"],
    );
    // With a stride of 48, the 128 MiB of a binding hold 43,464 pages of 3,072 bytes and their rows.
    refused(
        pool.reserve(queue, 1, 43_465 * 3072, 0),
        ErrorKind::Full,
        &["at most 134217728"],
    );
    pool.reserve(queue, 262_144, 0, 0).unwrap();
    pool.reserve(queue, 1, 132_120_576, 0).unwrap();
    pool.reserve(queue, 1, 43_464 * 3072, 0).unwrap();
}

#[test]
fn a_pool_is_bound_only_where_it_fits() {
    let gpu = Gpu::vulkan();
    let texture = || options(Fetch::Texture);
    let maker = program(gpu, POOL, texture());
    let pool = Pool::new(&maker, 0).unwrap();
    let upload = Vertices::for_slot(&maker, &gpu.queue, 1, &[0_u32; 4]).unwrap();
    let buffer = ErrorKind::Buffer;
    refused(
        maker.bind([upload.slice(..); 2]),
        buffer,
        &["`Pool::slice`"],
    );
    refused(
        maker.bind([pool.slice(); 2]),
        buffer,
        &["buffer 1", "has none"],
    );

    let others = [BYTES, Plain::LAYOUT.with_stride(32)];
    let others = program(gpu, Layout::pool(&others), texture());
    let shared = others.check_bindings(&bind(gpu, &maker, &pool));
    refused(shared, ErrorKind::Layout, &["another pool"]);
    for (program, words) in [
        (others, "lacks a layout"),
        (program(gpu, POOL, options(Fetch::Storage)), "another fetch"),
        (
            program(gpu, POOL, texture().load_indices("index", 0)),
            "the pool's indices",
        ),
    ] {
        refused(
            program.bind([pool.slice(), upload.slice(..)]),
            buffer,
            &[words],
        );
    }

    // A shader needs more than the buffer to read 16-bit indices.
    let storage = program(gpu, POOL, options(Fetch::Storage));
    let narrow = Pool::builder(&storage)
        .index_format(wgpu::IndexFormat::Uint16)
        .build()
        .unwrap();
    let reader = program(gpu, POOL, options(Fetch::Storage).load_indices("index", 0));
    refused(
        reader.bind([narrow.slice(), upload.slice(..)]),
        buffer,
        &["the pool's indices"],
    );
}

#[test]
fn a_per_mesh_buffer_needs_an_element_for_the_highest_id() {
    pulled(|gpu, fetch| {
        let program = program(gpu, POOL, options(fetch));
        let mut pool = Pool::new(&program, 0).unwrap();
        let insert = |pool: &mut Pool| pool.insert(&gpu.queue, &plain(3, 0.0), &[0, 1, 2]).unwrap();
        let meshes = [(); 4].map(|()| insert(&mut pool));
        let tags = Vertices::for_slot(&program, &gpu.queue, 1, &rig::words(100, 4)).unwrap();
        let two = program.bind([pool.slice(), tags.slice(..2)]).unwrap();
        let set = || two.set(&mut rig::bundle_encoder(gpu));

        pool.remove(&gpu.queue, meshes[2]).unwrap();
        refused(
            set(),
            ErrorKind::Buffer,
            &["`per_mesh` buffer 1", "2 elements", "id 3"],
        );
        pool.remove(&gpu.queue, meshes[3]).unwrap();
        set().unwrap();
        refused(
            pool.remove(&gpu.queue, meshes[3]),
            ErrorKind::Buffer,
            &["was removed"],
        );
        assert_eq!(insert(&mut pool).id(), 2);
        refused(set(), ErrorKind::Buffer, &["id 2"]);
    });
}

#[test]
fn a_pool_stops_at_the_index_limit_until_that_is_raised() {
    let gpu = &limited(|_| {});
    let queue = &gpu.queue;
    let wgsl = reporter("", "@location(0) a: u32", "a");
    let layout = Layout::single(Format::Uint8);
    let program = rig::program(
        gpu,
        &wgsl,
        &[Layout::pool(&[layout])],
        &options(Fetch::Storage),
    );
    let mut pool = Pool::new(&program, 0).unwrap();
    // Each mesh takes two pages of 64 indices.
    let filler = encoded(layout, &[1; 65], &[], &[0]);
    for _ in 0..(1 << 24) / 128 {
        pool.insert_data(queue, &filler).unwrap();
    }
    let one_more = encoded(layout, &[9], &[], &[0]);
    refused(
        pool.insert_data(queue, &one_more),
        ErrorKind::Full,
        &["16777216", "`Pool::raise_index_limit`"],
    );

    pool.raise_index_limit(&gpu.adapter);
    let mesh = pool.insert_data(queue, &one_more).unwrap();
    assert_eq!(pool.base_vertex(mesh), Ok(1 << 24));
    let bindings = program.bind([pool.slice()]).unwrap();
    let seen = draws(gpu, &program, 1, |pass, _| {
        bindings.set(pass).unwrap();
        pool.set_indices(pass);
        pass.draw_indexed(pool.indices(mesh).unwrap(), 0, 0..1);
    });
    assert_eq!(seen, [[9; 4]]);
}
