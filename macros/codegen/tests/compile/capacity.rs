//! The link has no heap, so the template says beforehand how long the text can get.

use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode};

use crate::outcome::accepted;

#[test]
fn sweep_the_longest_text_fits_the_room_that_is_made_for_it() {
    let name = "n".repeat(3000);
    let long_prefix = (1..1000)
        .map(|i| format!("const vp{i}_ = 0;"))
        .collect::<Vec<_>>()
        .concat();
    for (count, name, prelude) in [
        (1, "a", ""),
        (1, &name, ""),
        (32, "a", &format!("const vp_ = 0;{long_prefix}")),
    ] {
        let members: Vec<_> = (0..count)
            .map(|at| format!("@location({at}) {name}{at}: vec4h"))
            .collect();
        let wgsl = format!(
            "enable f16; {prelude} struct V {{ {} }} fn put(i: u32, v: V) {{}} fn load(i: u32) -> V {{ return V(); }}
            @vertex fn vs({name}: V) -> @builtin(position) vec4f {{ let all = array({name}); return vec4f(); }}",
            members.join(", ")
        );
        let attributes: Vec<_> = (0..count)
            .map(|at| Attribute::new(at, Format::Float64x4, 4_000_000_001 + 64 * at))
            .collect();
        let of = |stride, attributes| {
            Layout::new(stride, StepMode::Instance, attributes).with_divisor(u32::MAX)
        };
        let buffers: Vec<_> = attributes
            .chunks(1)
            .take(30)
            .map(|one| of(u32::MAX, one))
            .collect();
        let buffers = if count == 1 {
            buffers
        } else {
            vec![of(u32::MAX, &attributes)]
        };
        let options = Options::new()
            .fetch(Fetch::Texture)
            .first_index(true)
            .base_offsets(true);
        accepted(&wgsl, &buffers, &options);
        accepted(
            &wgsl,
            &buffers,
            &options.clone().store("put", of(u32::MAX - 3, &attributes)),
        );
        accepted(
            &wgsl,
            &buffers,
            &options.load("load", of(u32::MAX, &attributes)),
        );
    }
}
