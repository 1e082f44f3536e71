//! Structs have the layout of the WGSL specification, in the output as naga reads it.

use naga::TypeInner;
use vertex_pull::Options;
use vertex_pull::reflect::Resource;

use crate::outcome::{accepted, validated};

/// The offsets of the members of `Grid`, then its size.
fn layout_of_grid(structs: &str, space: &str) -> Vec<u32> {
    let wgsl = format!(
        "{structs}\n@group(0) @binding(0) var<{space}> grid: Grid;
        @compute @workgroup_size(1) fn cs() {{ _ = &grid; _ = grid.count; }}"
    );
    let compiled = accepted(&wgsl, &[], &Options::new());
    let shader = compiled.shader();
    assert_eq!(shader.source().lines().count(), wgsl.lines().count());
    let module = validated(shader.source());
    let grid = module
        .types
        .iter()
        .find(|(_, ty)| ty.name.as_deref() == Some("Grid"));
    let TypeInner::Struct { ref members, span } = grid.unwrap().1.inner else {
        panic!("`Grid` is a struct");
    };
    let resource = shader.entries()[0].resource();
    assert!(matches!(resource, Resource::Buffer { min_size, .. } if min_size == u64::from(span)));
    members
        .iter()
        .map(|member| member.offset)
        .chain([span])
        .collect()
}

#[test]
fn a_nested_struct_is_aligned_as_its_members_say() {
    let structs = "struct Cell { @align(16) id: u32 } struct Grid { count: u32, first: Cell }";
    assert_eq!(layout_of_grid(structs, "storage"), [0, 16, 32]);
    assert_eq!(layout_of_grid(structs, "uniform"), [0, 16, 32]);
}

#[test]
fn alignment_passes_through_constants_aliases_arrays_and_further_structs() {
    let structs =
        "struct Grid { count: u32, /* , */ @size(128) rows: Rows, last: u32, tail: array<Cell> }
        alias Rows = array<Row, 1>;
        struct Row { flag: u32, cell: Cell }
        struct Cell { @align(2 * HALF, ) id: u32, @align(WORD) more: u32 }
        const HALF = 16; const WORD = 4u;";
    assert_eq!(layout_of_grid(structs, "storage"), [0, 32, 160, 192, 224]);
}

#[test]
fn a_written_alignment_is_kept() {
    let structs =
        "struct Cell { @align(16) id: u32 } struct Grid { count: u32, @align(64) first: Cell }";
    assert_eq!(layout_of_grid(structs, "storage"), [0, 64, 128]);
}
