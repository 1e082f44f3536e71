//! The bytes of every format and of every packed type, and every format's number. People keep these
//! in files, so a row of the table never changes. A new format adds a row at the end.
//!
//! The bytes follow from the WebGPU specification, IEEE 754 and the documentation of `Format`. For example,
//! `Unorm16` stores 0.125 as the nearest integer to 0.125 × 65535, which is 0x2000, low byte first.

use std::any::type_name;

use bytemuck::{Pod, bytes_of, pod_read_unaligned};
use vertex_pull_runtime::{Format, packed};

// A format with fewer than four components takes the first ones.
const U8: [f64; 4] = [1.0, 128.0, 254.0, 77.0];
const I8: [f64; 4] = [-2.0, 127.0, -128.0, 77.0];
const U16: [f64; 4] = [258.0, 32_771.0, 65_534.0, 19_717.0];
const I16: [f64; 4] = [-2.0, 32_513.0, -32_768.0, 19_717.0];
const U32: [f64; 4] = [
    16_909_060.0,
    2_147_483_653.0,
    4_294_967_294.0,
    1_291_847_175.0,
];
const I32: [f64; 4] = [-2.0, 2_130_772_483.0, -2_147_483_648.0, 1_291_847_175.0];
const UNORM: [f64; 4] = [0.125, 0.25, 0.875, 0.625];
const SNORM: [f64; 4] = [-0.125, 0.25, 0.875, -0.625];
const FLOAT: [f64; 4] = [1.5, -0.375, 1000.5, -2.0];
const UFLOAT: [f64; 4] = [1.5, 0.375, 40.0, 0.0];
/// On the lower half of the octahedron. It unfolds to (−5/7, 6/7).
const DIRECTION: [f64; 4] = [-1.0, 2.0, -4.0, 0.0];

/// A row is the format's number, its name, a value, that value's bytes in hexadecimal, and `packed`
/// if there is a packed type of that name.
macro_rules! table {
    ($($number:literal $name:ident $value:ident $bytes:literal $($module:ident)?;)*) => {
        #[test]
        fn every_format_keeps_its_number() {
            let table = [$((Format::$name, $number)),*];
            for (format, number) in table {
                assert_eq!(format as usize, number, "{format}");
            }
            assert_eq!(Format::ALL, table.map(|(format, _)| format), "each format needs a row");
        }

        #[test]
        fn every_format_keeps_its_bytes() {
            $(assert_format(Format::$name, $value, $bytes);)*
        }

        #[test]
        fn every_packed_type_keeps_its_bytes() {
            $($(assert_packed($module::$name::new, $value, $bytes);)?)*
        }
    };
}

table! {
     0 Uint8           U8        "01";
     1 Uint8x2         U8        "01 80";
     2 Uint8x4         U8        "01 80 fe 4d";
     3 Sint8           I8        "fe";
     4 Sint8x2         I8        "fe 7f";
     5 Sint8x4         I8        "fe 7f 80 4d";
     6 Unorm8          UNORM     "20" packed;
     7 Unorm8x2        UNORM     "20 40" packed;
     8 Unorm8x4        UNORM     "20 40 df 9f" packed;
     9 Snorm8          SNORM     "f0" packed;
    10 Snorm8x2        SNORM     "f0 20" packed;
    11 Snorm8x4        SNORM     "f0 20 6f b1" packed;
    12 Uint16          U16       "0201";
    13 Uint16x2        U16       "0201 0380";
    14 Uint16x4        U16       "0201 0380 feff 054d";
    15 Sint16          I16       "feff";
    16 Sint16x2        I16       "feff 017f";
    17 Sint16x4        I16       "feff 017f 0080 054d";
    18 Unorm16         UNORM     "0020" packed;
    19 Unorm16x2       UNORM     "0020 0040" packed;
    20 Unorm16x4       UNORM     "0020 0040 ffdf ff9f" packed;
    21 Snorm16         SNORM     "00f0" packed;
    22 Snorm16x2       SNORM     "00f0 0020" packed;
    23 Snorm16x4       SNORM     "00f0 0020 ff6f 01b0" packed;
    24 Float16         FLOAT     "003e" packed;
    25 Float16x2       FLOAT     "003e 00b6" packed;
    26 Float16x4       FLOAT     "003e 00b6 d163 00c0" packed;
    27 Float32         FLOAT     "0000c03f";
    28 Float32x2       FLOAT     "0000c03f 0000c0be";
    29 Float32x3       FLOAT     "0000c03f 0000c0be 00207a44";
    30 Float32x4       FLOAT     "0000c03f 0000c0be 00207a44 000000c0";
    31 Uint32          U32       "04030201";
    32 Uint32x2        U32       "04030201 05000080";
    33 Uint32x3        U32       "04030201 05000080 feffffff";
    34 Uint32x4        U32       "04030201 05000080 feffffff 0706004d";
    35 Sint32          I32       "feffffff";
    36 Sint32x2        I32       "feffffff 0302017f";
    37 Sint32x3        I32       "feffffff 0302017f 00000080";
    38 Sint32x4        I32       "feffffff 0302017f 00000080 0706004d";
    39 Unorm10_10_10_2 UNORM     "8000f4b7" packed;
    40 Snorm10_10_10_2 SNORM     "c003f2db" packed;
    41 Unorm8x4Bgra    UNORM     "df 40 20 9f" packed;
    42 Uint8x3         U8        "01 80 fe";
    43 Sint8x3         I8        "fe 7f 80";
    44 Unorm8x3        UNORM     "20 40 df" packed;
    45 Snorm8x3        SNORM     "f0 20 6f" packed;
    46 Uint16x3        U16       "0201 0380 feff";
    47 Sint16x3        I16       "feff 017f 0080";
    48 Unorm16x3       UNORM     "0020 0040 ffdf" packed;
    49 Snorm16x3       SNORM     "00f0 0020 ff6f" packed;
    50 Float16x3       FLOAT     "003e 00b6 d163" packed;
    51 Uscaled8        U8        "01" packed;
    52 Uscaled8x2      U8        "01 80" packed;
    53 Uscaled8x3      U8        "01 80 fe" packed;
    54 Uscaled8x4      U8        "01 80 fe 4d" packed;
    55 Sscaled8        I8        "fe" packed;
    56 Sscaled8x2      I8        "fe 7f" packed;
    57 Sscaled8x3      I8        "fe 7f 80" packed;
    58 Sscaled8x4      I8        "fe 7f 80 4d" packed;
    59 Uscaled16       U16       "0201" packed;
    60 Uscaled16x2     U16       "0201 0380" packed;
    61 Uscaled16x3     U16       "0201 0380 feff" packed;
    62 Uscaled16x4     U16       "0201 0380 feff 054d" packed;
    63 Sscaled16       I16       "feff" packed;
    64 Sscaled16x2     I16       "feff 017f" packed;
    65 Sscaled16x3     I16       "feff 017f 0080" packed;
    66 Sscaled16x4     I16       "feff 017f 0080 054d" packed;
    67 Float64         FLOAT     "000000000000f83f";
    68 Float64x2       FLOAT     "000000000000f83f 000000000000d8bf";
    69 Float64x3       FLOAT     "000000000000f83f 000000000000d8bf 0000000000448f40";
    70 Float64x4       FLOAT     "000000000000f83f 000000000000d8bf 0000000000448f40 00000000000000c0";
    71 Oct8            DIRECTION "a5 6d" packed;
    72 Oct16           DIRECTION "93a4 b66d" packed;
    73 Ufloat11_11_10  UFLOAT    "e0031ba2" packed;
}

fn parse(hex: &str) -> Vec<u8> {
    let digits = hex.replace(' ', "");
    let byte = |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn assert_format(format: Format, value: [f64; 4], hex: &str) {
    let expected = parse(hex);
    // Reading the bytes gives a value that is stored as those bytes again.
    for value in [value, format.decode(&expected)] {
        let mut bytes = vec![0xAA; format.size() as usize];
        format.encode(value, &mut bytes);
        assert_eq!(bytes, expected, "{value:?} as {format}");
    }
}

fn assert_packed<V: Pod, P: Pod + From<V> + Into<V>>(new: fn(V) -> P, value: [f64; 4], hex: &str) {
    #[expect(clippy::cast_possible_truncation, reason = "`f32` holds these values")]
    let components = value.map(|component| component as f32);
    let value: V = pod_read_unaligned(&bytes_of(&components)[..size_of::<V>()]);
    let expected = parse(hex);
    let read: V = pod_read_unaligned::<P>(&expected).into();
    let name = type_name::<P>();
    for packed in [new(value), P::from(value), P::from(read)] {
        assert_eq!(bytes_of(&packed), expected, "{name}");
    }
    assert_eq!(align_of::<P>(), 1, "{name}");
}
