//! The text for components that no device test reaches.

use super::routines::Routines;
use super::shape::Shape;
use super::{decode, encode};
use crate::bit_field::BitField;
use crate::format::components::{Components, Encoding};
use crate::link::feeds::Feed;
use crate::template::{Input, InputType, Key, Scalar};
use crate::text::Text;

/// The load and the store of a vector `v` that has these components.
fn load_and_store(components: Components, scalar: Scalar) -> Text<1024> {
    let width = components.count;
    let feed = Feed {
        input: &Input {
            place: "",
            name: "v",
            path: "v",
            key: Key::Only,
            ty: InputType { scalar, width },
            used: true,
            default: None,
        },
        components,
        format: "test",
        slot: 0,
        offset: 0,
        end: components.bytes_for(width),
    };
    let mut text = Text::new("");
    let routines = &mut Routines::new("vp_");
    decode::assign(&feed, Shape::WORDS, routines, &mut text.writer());
    encode::insert_all(&[feed], routines, &mut text.writer());
    text
}

#[test]
fn a_mesh_range_is_read_from_the_locals_of_its_location() {
    let text = load_and_store(BitField::mesh_range(&[5, 6]).components(3), Scalar::F32);
    let text = text.as_str();
    let load = "f32((w0 >> 5u) & 63u) * scale3.y + bias3.y";
    let store = "round(clamp((v.y - bias3.y) / max(scale3.y, ";
    assert!(text.contains(load) && text.contains(store), "{text}");
}

#[test]
fn normalised_words_are_converted_and_their_largest_code_does_not_wrap() {
    let text = load_and_store(
        Components::consecutive(Encoding::Unorm, &[32, 32]),
        Scalar::F32,
    );
    let text = text.as_str();
    assert!(
        text.contains("f32(w1)") && !text.contains("bitcast<vec2<f32>>"),
        "{text}"
    );
    assert!(
        text.contains("u32(min(round(clamp(v.y, 0.0, 1.0) * 4294967295.0), 4294967040.0))"),
        "{text}"
    );
}
