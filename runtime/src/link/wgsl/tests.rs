//! Components that no format of the table has yet: unequal widths, and wide normalised ones.

use super::routines::Routines;
use super::shape::Shape;
use super::{decode, encode};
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
    encode::insert(&feed, routines, &mut text.writer());
    text
}

#[test]
fn unequal_widths_are_at_the_same_bits_on_the_cpu_and_in_the_shader() {
    let components = Components::consecutive(Encoding::Uint, &[5, 6, 5]);
    let mut bytes = [0; 2];
    components.encode([0.0, 0.0, 31.0, 0.0], &mut bytes);
    assert_eq!(u16::from_le_bytes(bytes), 31 << 11);

    let text = load_and_store(components, Scalar::U32);
    let text = text.as_str();
    assert!(
        text.contains("v = vec3(w0 & 31u, (w0 >> 5u) & 63u, (w0 >> 11u) & 31u);"),
        "{text}"
    );
    assert!(
        text.contains("insertBits(w0, min(v.z, 31u), 11u, 5u)"),
        "{text}"
    );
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
        text.contains("min(u32(round(clamp(v.y, 0.0, 1.0) * 4294967295.0)), 4294967295u)"),
        "{text}"
    );
}
