//! A store rounds to nearest, clamps, and changes no other bit.

use std::fmt::Write;

use gpu_tests::oracle::{Channel, Class, Scalar, Spec, Type};
use gpu_tests::{Driver, Gpu, probe};
use proptest::prelude::*;
use vertex_pull::reflect::{Meaning, Role};
use vertex_pull::{Attribute, Fetch, Format, Options};
use wgpu::BufferUsages;

use super::layouts::{Rules, any_layout};
use super::shape::NAMES;
use super::{cases, for_all};
use crate::noise::Noise;
use crate::rig::{Bound, Rig};
use crate::scene::{Slot, wgsl};

/// Invocation `i` stores element `i + 1`, so that the first and the last stay as they are.
const INVOCATIONS: u32 = 64;

/// What `f32` arithmetic may add to the half step that rounding to nearest allows.
const SLACK: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
struct Setting {
    fragment: bool,
    /// Loads each element again after storing it, through the same buffer.
    reload: bool,
    base_offsets: bool,
    /// Must make no difference: what is stored to is always a storage buffer.
    fetch: Fetch,
    seed: u64,
}

#[derive(Debug)]
struct Case {
    slot: Slot,
    /// The members of the stored struct. Those whose attribute has a name are matched by it.
    members: Vec<(Attribute, Type)>,
    setting: Setting,
}

prop_compose! {
    fn any_case(has_f16: bool)(
        layout in any_layout(proptest::option::weighted(0.8, any::<bool>())),
        [fragment, reload, base_offsets] in any::<[bool; 3]>(),
        fetch in proptest::sample::select(&[Fetch::Storage, Fetch::Texture, Fetch::Native][..]),
        seed in any::<u64>().no_shrink(),
    ) -> Case {
        let mut slot = layout.slot(Rules::Stored, Noise(seed).shuffled(8).into_iter());
        let mut members = Vec::new();
        for (attribute, plan) in slot.attributes.iter_mut().zip(&layout.attributes) {
            if plan.usage == Some(true) {
                *attribute = attribute.with_name(NAMES[attribute.location() as usize]);
            }
            if plan.usage.is_some() || members.is_empty() {
                let mut ty = plan.ty(attribute.format(), has_f16);
                if Spec::of(attribute.format()).octahedral {
                    ty.width = ty.width.max(3);
                }
                members.push((*attribute, ty));
            }
        }
        if !base_offsets {
            slot.offset = 0;
        }
        Case { slot, members, setting: Setting { fragment, reload, base_offsets, fetch, seed } }
    }
}

impl Case {
    /// Each invocation takes its members from `values`, and puts back there what it reloads.
    fn wgsl(&self) -> String {
        let (mut members, mut arguments, mut reloads) =
            (String::new(), String::new(), String::new());
        let count = self.members.len();
        for (n, (attribute, ty)) in self.members.iter().enumerate() {
            let name = NAMES[attribute.location() as usize];
            if attribute.name().is_none() {
                write!(members, "@location({}) ", attribute.location()).unwrap();
            }
            write!(members, "{name}: {ty}, ").unwrap();
            let value = format!("values[i * {count} + {n}]");
            let wide = Spec::of(attribute.format()).scalars()[0];
            let swizzle = &"xyzw"[..ty.width];
            write!(
                arguments,
                "{ty}(bitcast<vec4<{wide}>>({value}).{swizzle}), "
            )
            .unwrap();
            let bits = wgsl::bits(*ty, &format!("back.{name}"));
            writeln!(reloads, "    {value} = {bits};").unwrap();
        }
        let (load, reloads) = if self.setting.reload {
            let load = "fn load(i: u32) -> Element { return Element(); }";
            (load, format!("    let back = load(i + 1);\n{reloads}"))
        } else {
            ("", String::new())
        };
        let stages = if self.setting.fragment {
            format!(
                "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
    return vec4f(f32(2 * i + 1) / {INVOCATIONS} - 1, 0, 0, 1);
}}
@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4u {{
    work(u32(at.x));
    return vec4u();
}}"
            )
        } else {
            let signature = "cs(@builtin(local_invocation_index) i: u32)";
            format!("@compute @workgroup_size({INVOCATIONS}) fn {signature} {{ work(i); }}")
        };
        let enables = wgsl::enables(&members);
        format!(
            "{enables}struct Element {{ {members}}}
@group(0) @binding(0) var<storage, read_write> values: array<vec4u>;
fn store(i: u32, element: Element) {{}}
{load}
fn work(i: u32) {{
    store(i + 1, Element({arguments}));
{reloads}}}
{stages}
"
        )
    }

    fn verify(&self, gpu: &Gpu) -> Result<(), String> {
        let Self { slot, setting, .. } = self;
        let options = Options::new()
            .fetch(setting.fetch)
            .base_offsets(setting.base_offsets);
        let options = if setting.reload {
            options.load_store("load", "store", slot.layout())
        } else {
            options.store("store", slot.layout())
        };
        let wgsl = self.wgsl();
        let compiled = vertex_pull::compile(&wgsl, &[], &options);
        let compiled = compiled.map_err(|error| format!("{error}\n{self:?}\n{wgsl}"))?;
        let shader = compiled.shader();

        let mut noise = Noise(setting.seed);
        let before = noise.bytes((slot.offset + (INVOCATIONS + 2) * slot.stride) as usize);
        let members = (0..INVOCATIONS).flat_map(|_| &self.members);
        let values = members.map(|(attribute, ty)| any_value(attribute.format(), *ty, &mut noise));
        let values: Vec<[f64; 4]> = values.collect();
        let words = values.iter().zip(self.members.iter().cycle());
        let words = words
            .map(|(value, (_, ty))| value.map(|x| bits(x, ty.scalar)))
            .collect::<Vec<_>>();

        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let memory = gpu.buffer(&before, usage);
        let words = gpu.buffer(bytemuck::cast_slice(&words), usage);
        let rig = Rig::new(gpu, shader, shader.source(), |entry| {
            Some(match entry.role() {
                Role::Declared => Bound::Buffer(words.clone()),
                Role::Parameters => {
                    Bound::parameters(gpu, shader, &[()], |(), meaning| match meaning {
                        Meaning::BaseOffset(_) => slot.offset,
                        _ => 0,
                    })
                }
                _ => Bound::Buffer(memory.clone()),
            })
        });
        if setting.fragment {
            let pipeline = rig.points(&[]);
            probe::capture(gpu, [INVOCATIONS, 1], |pass| {
                pass.set_pipeline(&pipeline);
                rig.set(pass, 0, 0);
                pass.draw(0..INVOCATIONS, 0..1);
            });
        } else {
            rig.dispatch(1);
        }
        let reloaded = bytemuck::pod_collect_to_vec(&gpu.read_buffer(&words));
        self.judge(&values, &before, gpu.read_buffer(&memory), &reloaded)
            .map_err(|fault| {
                format!(
                    "{fault}\non {:?}, {self:?}\n{}",
                    gpu.driver,
                    shader.source()
                )
            })
    }

    fn judge(
        &self,
        values: &[[f64; 4]],
        before: &[u8],
        mut after: Vec<u8>,
        reloaded: &[[u32; 4]],
    ) -> Result<(), String> {
        let members = (1..=INVOCATIONS)
            .flat_map(|element| self.members.iter().map(move |member| (element, member)));
        for (((element, (attribute, ty)), value), reloaded) in members.zip(values).zip(reloaded) {
            let format = attribute.format();
            let at = self.slot.address(element, attribute);
            let spec = Spec::of(format);
            let expected = spec.read(&after[at..], *ty);
            if self.setting.reload
                && !expected
                    .iter()
                    .zip(reloaded)
                    .all(|(e, &bits)| e.admits(bits))
            {
                return Err(format!(
                    "{format} reloaded as {reloaded:x?}, not {expected:?}"
                ));
            }
            let mut encoded = [0; 32];
            format.encode(*value, &mut encoded);
            for (channel, wanted) in spec.stored(&value[..ty.width]) {
                let code = channel.get(&after[at..]);
                let encoded = channel.get(&encoded);
                if !is_nearest(channel, code, wanted)
                    || channel.rank(code).abs_diff(channel.rank(encoded)) > 1
                {
                    return Err(format!(
                        "{value:?} as {ty} into {format} gave the code {code:#x} in {channel:?}, \
                         where `encode` gives {encoded:#x} and the exact rank is {}",
                        channel.ideal_rank(wanted),
                    ));
                }
                channel.set(&mut after[at..], channel.get(&before[at..]));
            }
        }
        // With the stored channels put back, nothing may differ.
        match before
            .iter()
            .zip(&after)
            .position(|(before, after)| before != after)
        {
            Some(byte) => Err(format!("byte {byte} changed")),
            None => Ok(()),
        }
    }
}

#[expect(
    clippy::cast_precision_loss,
    clippy::float_cmp,
    reason = "these numbers are exact"
)]
fn is_nearest(channel: Channel, code: u64, value: f64) -> bool {
    let rank = channel.rank(code) as f64;
    let ideal = channel.ideal_rank(value);
    match channel.class {
        Class::Float if channel.bits >= 32 => channel.value(code) == value,
        Class::Unorm | Class::Snorm => (rank - ideal).abs() <= 0.5 + SLACK,
        _ => rank == ideal.round_ties_even(),
    }
}

/// A value that `ty` holds exactly: on a code of `format`, between two, or out of its range.
#[expect(clippy::cast_possible_truncation)]
fn any_value(format: Format, ty: Type, noise: &mut Noise) -> [f64; 4] {
    let spec = Spec::of(format);
    if spec.octahedral && noise.below(4) == 0 {
        // The octahedron's corners and edges, where signs decide, and the zero vector.
        return [(); 4].map(|()| noise.pick(&[0.0, -0.0, 1.0, -1.0]));
    }
    let mut components = [0.0; 4];
    for (index, component) in components[..ty.width].iter_mut().enumerate() {
        let channel = spec.channels[index.min(spec.channels.len() - 1)];
        let code = match noise.below(3) {
            0 => noise.pick(&channel.extremes()),
            _ => noise.code(channel),
        };
        let near = channel.value(code);
        let next = channel.value(code ^ 1);
        let value = match noise.below(8) {
            0 => near * noise.pick(&[-1.0, 1.01, 300.0, -1e12]),
            1 | 2 => near.midpoint(next),
            3..6 => near + (next - near) * noise.fraction(),
            _ => near,
        };
        // WGSL promises nothing for infinities, NaN and subnormal numbers.
        let normal = |value: f32| if value.is_normal() { value.into() } else { 0.0 };
        *component = match ty.scalar {
            Scalar::U32 => value.round().clamp(0.0, u32::MAX.into()),
            Scalar::I32 => value.round().clamp(i32::MIN.into(), i32::MAX.into()),
            Scalar::F32 => normal(value as f32),
            Scalar::F16 => Some(half::f16::from_f64(value))
                .filter(|half| half.is_normal())
                .map_or(0.0, f64::from),
        };
    }
    components
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
fn bits(value: f64, scalar: Scalar) -> u32 {
    match scalar {
        Scalar::F32 | Scalar::F16 => (value as f32).to_bits(),
        Scalar::I32 | Scalar::U32 => value as i64 as u32,
    }
}

/// At each place in a word, and from members of each width.
#[test]
fn every_format_is_stored() {
    for &format in Format::ALL {
        let spec = Spec::of(format);
        let room = (spec.size() + 3).next_multiple_of(4);
        let slot = Slot::new(4 * room, (0..4).map(|n| (n, format, n * room + n)));
        let narrowest = if spec.octahedral { 3 } else { 1 };
        let types = [4, 3, 2, 1].map(|width| spec.scalars()[0].x(narrowest.max(width)));
        let case = Case {
            members: slot.attributes.iter().copied().zip(types).collect(),
            slot,
            setting: Setting::default(),
        };
        if let Err(fault) = case.verify(Gpu::vulkan()) {
            panic!("{fault}");
        }
    }
}

fn random_stores(driver: Driver, default: u32) {
    driver.run(|gpu| {
        let strategy = any_case(gpu.has_f16());
        let passed = for_all(driver, cases(default), &strategy, |case| case.verify(gpu));
        println!("{passed} cases passed");
    });
}

#[test]
fn random_stores_on_vulkan() {
    random_stores(Driver::Vulkan, 80);
}

#[test]
fn random_stores_on_gl() {
    random_stores(Driver::Gl, 20);
}
