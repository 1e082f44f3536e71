//! Random nested structs are stored in the layout that the WGSL specification gives.
//!
//! The modules that a failure names are in the build script's `OUT_DIR`.

use std::any::type_name;

use vertex_pull::{Padded, bytemuck};

/// A struct whose numbers `$fill` has set is stored as `$expected`, and comes back the same.
macro_rules! check_bytes {
    ($struct:ty, $fill:expr, $expected:expr) => {{
        let fill: fn(&mut $struct) = $fill;
        let mut value = <$struct>::default();
        fill(&mut value);
        let stored = Padded::from(value);
        let is_same = stored.get() == value;
        check(
            type_name::<$struct>(),
            bytemuck::bytes_of(&stored),
            $expected,
            is_same,
        );
    }};
}

fn check(name: &str, stored: &[u8], expected: &[u8], comes_back: bool) {
    assert_eq!(stored, expected, "{name}");
    assert!(comes_back, "{name}");
}

/// Where the runtime-sized array starts, and the bytes of the struct with 0 and with 200 elements.
macro_rules! check_tail {
    ($struct:ty, $expected:expr) => {{
        let head = <$struct>::default();
        let empty = head.to_bytes(&[]).len();
        let filled = head.to_bytes(&[Default::default()].repeat(200)).len();
        let found = [<$struct>::TAIL_OFFSET, empty, filled];
        assert_eq!(found, $expected, "{}", type_name::<$struct>());
    }};
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));

#[test]
fn every_number_is_stored_where_the_specification_says() {
    check_all();
}
