//! `groups`: both shaders mean the same thing by each binding.

use vertex_pull::{Options, compile};

use crate::outcome::{accepted, assert_says};

/// Compiles a shader that uses `a` of the declarations `own`, with the group 0 of `owner`.
fn share(owner: &str, own: &str) -> Result<(), String> {
    let owner = accepted(owner, &[], &Options::new().all_bindings(true));
    let options = Options::new().shared_group(0, &owner.shader());
    let wgsl = format!("{own} @fragment fn fs() {{ _ = a; }}");
    let compiled = compile(&wgsl, &[], &options);
    compiled.map(drop).map_err(|error| error.to_string())
}

fn buffer(members: &str, light: &str) -> String {
    format!(
        "struct Light {{ {light} }} struct Frame {{ {members} }}
        @group(0) @binding(0) var<storage> a: Frame;"
    )
}

const FRAME: &str = "time: f32, scale: f32, lights: array<Light, 2>";
const LIGHT: &str = "range: f32, power: f32";

#[test]
fn a_member_of_another_name_type_or_offset_is_refused() {
    for (members, light, words) in [
        (
            "scale: f32, time: f32",
            LIGHT,
            "has `time: f32` at byte 0 where this shader has `scale: f32` at byte 0",
        ),
        (
            "time: f32, scale: u32",
            LIGHT,
            "this shader has `scale: u32` at byte 4",
        ),
        (
            "time: f32, @align(8) scale: f32",
            LIGHT,
            "this shader has `scale: f32` at byte 8",
        ),
        (
            &format!("{FRAME}, fog: f32"),
            LIGHT,
            "has no member where this shader has `fog: f32`",
        ),
        (
            FRAME,
            "power: f32, range: f32",
            "{ power: f32 at byte 0, range",
        ),
        (FRAME, "range: f32, @size(8) power: f32", "end at byte 12"),
    ] {
        let message = share(&buffer(FRAME, LIGHT), &buffer(members, light)).unwrap_err();
        assert_says(&message, &["`a` is at group 0, binding 0", words]);
    }
}

#[test]
fn declarations_that_read_the_same_bytes_are_accepted() {
    let owner = buffer(FRAME, LIGHT);
    let renamed = owner.replace("Light", "Lamp").replace("Frame", "Globals");
    assert_eq!(share(&owner, &renamed), Ok(()));
    assert_eq!(share(&owner, &buffer("time: f32", LIGHT)), Ok(()));
    let unread = buffer("_time: f32, scale: f32", LIGHT);
    assert_eq!(share(&owner, &unread), Ok(()));
    let padded = buffer("n: u32, _pad: u32, at: vec2f", LIGHT);
    assert_eq!(
        share(&padded, &buffer("n: u32, at: vec2<f32>", LIGHT)),
        Ok(())
    );
}

#[test]
fn two_bindings_that_have_changed_places_are_refused() {
    for (space, ty) in [
        ("", "texture_2d<f32>"),
        ("", "sampler"),
        ("<uniform>", "f32"),
    ] {
        let pair = |first: &str, second: &str| {
            format!(
                "@group(0) @binding(0) var{space} {first}: {ty};
                @group(0) @binding(1) var{space} {second}: {ty};"
            )
        };
        let message = share(&pair("b", "a"), &pair("a", "b")).unwrap_err();
        assert_says(&message, &["has `b` there, and this name at binding 1"]);
        assert_eq!(share(&pair("a", "b"), &pair("a", "b")), Ok(()));
        assert_eq!(share(&pair("c", "d"), &pair("a", "b")), Ok(()));
    }
}
