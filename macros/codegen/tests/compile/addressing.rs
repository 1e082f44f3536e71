//! Which element is read: steps, divisors, `first_index` and `base_offsets`.

use vertex_pull::reflect::Meaning;
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode, compile};

use crate::machine::Machine;
use crate::outcome::POSITION;

const WORDS: Layout<'_> = Layout::single(Format::Uint32);

/// Word `i` is `i`.
pub(crate) fn counting() -> Vec<u8> {
    (0..64_u32).flat_map(u32::to_le_bytes).collect()
}

/// The word that vertex 5 of instance 7 reads, with first vertex −3, first instance 10 and an
/// offset of 8 bytes.
fn element(layout: Layout<'_>, options: &Options) -> u32 {
    let wgsl = format!(
        "var<private> seen: u32;
        @vertex fn vs(@location(0) a: u32) -> {POSITION} {{ seen = a; return vec4f(); }}"
    );
    let mut machine = Machine::new(compile(&wgsl, &[layout], options).unwrap());
    machine.bind(0, &counting());
    machine.parameters(|meaning| match meaning {
        Meaning::FirstVertex => -3_i32 as u32,
        Meaning::FirstInstance => 10,
        _ => 8,
    });
    machine.run("vs", 5, 7);
    machine.private("seen")[0]
}

#[test]
fn the_step_the_divisor_and_the_parameters_pick_the_element() {
    let instances = WORDS.with_step(StepMode::Instance);
    let only = [Attribute::new(0, Format::Uint32, 4)];
    let repeated = Layout::new(0, StepMode::Vertex, &only);
    for fetch in [Fetch::Storage, Fetch::Texture] {
        let plain = Options::new().fetch(fetch);
        let first = plain.clone().first_index(true);
        let based = plain.clone().base_offsets(true);
        let both = first.clone().base_offsets(true);
        let read = |layout| [&plain, &first, &based, &both].map(|options| element(layout, options));
        // `fetch = texture` implies `first_index`.
        let implied = |[a, b, c, d]: [u32; 4]| match fetch {
            Fetch::Texture => [b, b, d, d],
            _ => [a, b, c, d],
        };
        assert_eq!(read(WORDS), implied([5, 2, 7, 4]));
        assert_eq!(read(instances), implied([7, 17, 9, 19]));
        // The first instance is divided too.
        assert_eq!(read(instances.with_divisor(3)), implied([2, 5, 4, 7]));
        assert_eq!(read(WORDS.with_divisor(3)), implied([1, 0, 3, 2]));
        assert_eq!(read(repeated), implied([1, 1, 3, 3]));
    }
}

#[test]
fn the_largest_stride_and_offset_give_valid_text() {
    let wgsl = crate::outcome::vertex_shader(&["@location(0) a: vec4f"]);
    for (stride, offset) in [
        (u32::MAX, u32::MAX - 32),
        (u32::MAX - 15, u32::MAX - 47),
        (0, u32::MAX - 35),
    ] {
        let attributes = [Attribute::new(0, Format::Float64x4, offset)];
        let layout = Layout::new(stride, StepMode::Vertex, &attributes);
        crate::outcome::accepted(&wgsl, &[layout], &Options::new());
    }
}
