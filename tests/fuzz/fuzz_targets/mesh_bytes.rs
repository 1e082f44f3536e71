//! `MeshData::from_bytes` on any bytes: it does not panic, and what it accepts can be used and is
//! written back unchanged.
//!
//! ```sh
//! cd tests/fuzz && mkdir -p corpus/mesh_bytes
//! cargo +nightly fuzz run --fuzz-dir . -s none mesh_bytes corpus/mesh_bytes ../../runtime/tests/meshes -- -malloc_limit_mb=1
//! ```

#![no_main]

use libfuzzer_sys::fuzz_target;
use vertex_pull::MeshData;

fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    // Almost no mutation passes the checksums, so also try the bytes with a right header.
    if let Some(body) = bytes.get(24..) {
        let mut file = b"\x89VPMESH\n\x01\0\0\0".to_vec();
        file.extend(u32::try_from(body.len()).unwrap().to_le_bytes());
        file.extend(crc32fast::hash(body).to_le_bytes());
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file.extend(body);
        check(&file);
    }
});

fn check(bytes: &[u8]) {
    let Ok(data) = MeshData::from_bytes(bytes) else {
        return;
    };
    assert_eq!(data.to_bytes(), bytes);
    assert!(data.indices().all(|index| index < data.vertex_count()));
    for vertex in (0..data.vertex_count() as usize).rev().take(2) {
        for attribute in 0..data.layout().len() {
            std::hint::black_box(data.value(vertex, attribute));
        }
    }
}
