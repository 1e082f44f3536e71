//! Random scenes: layouts, bytes, draws, the shape of the entry point, and options.

use gpu_tests::{Driver, Gpu};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use vertex_pull::{Fetch, StepMode};

use super::layouts::{LayoutPlan, Rules, any_layout};
use super::shape::{Site, Text, Usage, any_usage};
use crate::noise::Noise;
use crate::scene::{Draw, Mode, Row, Scene, Slot, View};

#[derive(Clone, Debug)]
struct BufferPlan {
    /// An attribute without a usage feeds no input.
    layout: LayoutPlan<Option<Usage>>,
    /// Per instance, with this divisor.
    divisor: Option<u32>,
    shares_memory: bool,
}

#[derive(Clone, Debug)]
struct AccessorPlan {
    /// Whether each attribute is matched by name, and not by location.
    layout: LayoutPlan<bool>,
    element: u32,
    site: Site,
}

#[derive(Clone, Debug)]
struct QueryPlan {
    levels: u32,
    /// How many helpers the texture passes through.
    depth: usize,
    site: Site,
}

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    /// Keeps to what vertex buffers can do, so that native fetch has a say.
    native: bool,
    /// Has only a compute entry point, if there is an accessor for it to call.
    compute: bool,
    /// `None` is an empty slot.
    buffers: Vec<Option<BufferPlan>>,
    builtins: [Option<Usage>; 2],
    accessors: Vec<AccessorPlan>,
    queries: Vec<QueryPlan>,
    draws: Vec<Draw>,
    mode: Mode,
    /// Decides the bytes, the locations and the order of the parameters.
    seed: u64,
}

prop_compose! {
    fn any_buffer()(
        layout in any_layout(option::weighted(0.85, any_usage())),
        divisor in option::weighted(0.4, select(&[1, 1, 2, 3, 4, 7][..])),
        shares_memory in weighted(0.3),
    ) -> BufferPlan {
        BufferPlan { layout, divisor, shares_memory }
    }
}

fn any_site() -> impl Strategy<Value = Site> {
    prop_oneof![3 => Just(Site::Main), 2 => Just(Site::Fragment), 1 => Just(Site::Unreached)]
}

prop_compose! {
    fn any_accessor()(
        layout in any_layout(any::<bool>()),
        element in 0..12_u32,
        site in any_site(),
    ) -> AccessorPlan {
        AccessorPlan { layout, element, site }
    }
}

prop_compose! {
    fn any_query()(levels in 1..=7_u32, depth in 0..3_usize, site in any_site()) -> QueryPlan {
        QueryPlan { levels, depth, site }
    }
}

prop_compose! {
    fn any_draw()(
        vertices in vec(0..12_u32, 1..=3),
        index_format in option::of(select(&[wgpu::IndexFormat::Uint16, wgpu::IndexFormat::Uint32][..])),
        instances in 1..=3_u32,
        base_vertex in prop_oneof![Just(0), -9..9],
        first_instance in prop_oneof![Just(0), 0..9_u32],
        indirect in weighted(0.2),
    ) -> Draw {
        let count = u32::try_from(vertices.len()).unwrap();
        let draw = match index_format {
            Some(_) => Draw::indexed(&vertices, instances),
            None => Draw::new(count, instances),
        };
        Draw { index_format, indirect, ..draw }.bases(base_vertex, first_instance)
    }
}

prop_compose! {
    fn any_mode()(
        fetch in prop_oneof![6 => Just(Fetch::Storage), 3 => Just(Fetch::Texture), 1 => Just(Fetch::Native)],
        [first_index, base_offsets, texture_builtins] in any::<[bool; 3]>(),
        place in option::weighted(0.3, (0..4_u32, 2..20_u32)),
        params in option::weighted(0.2, (0..4_u32, 40..50_u32)),
    ) -> Mode {
        Mode { fetch, first_index, base_offsets, texture_builtins, place, params }
    }
}

prop_compose! {
    pub(super) fn any_recipe()(
        native in weighted(0.4),
        compute in weighted(0.2),
        buffers in prop_oneof![
            20 => vec(option::weighted(0.9, any_buffer()), 1..=3),
            1 => vec(option::weighted(0.9, any_buffer()), 0..=8),
        ],
        builtins in [option::weighted(0.4, any_usage()), option::weighted(0.4, any_usage())],
        accessors in prop_oneof![3 => Just(Vec::new()), 1 => vec(any_accessor(), 1..=2)],
        queries in prop_oneof![6 => Just(Vec::new()), 1 => vec(any_query(), 1..=2)],
        draws in vec(any_draw(), 1..=2),
        mode in any_mode(),
        seed in any::<u64>().no_shrink(),
    ) -> Recipe {
        Recipe { native, compute, buffers, builtins, accessors, queries, draws, mode, seed }
    }
}

impl Recipe {
    /// The scene and its options, less what `gpu` cannot do.
    pub(super) fn build(mut self, gpu: &Gpu) -> (Scene, Mode) {
        self.fit(gpu.driver);
        let has_f16 = gpu.has_f16();
        let mut noise = Noise(self.seed);
        let mut text = Text::default();
        let buffers = self.buffers(&mut text, &mut noise, has_f16);
        let accessors = self.accessors(&mut text, &mut noise, has_f16);
        let mut views = Vec::new();
        for (index, query) in self.queries.iter().enumerate() {
            text.query(index, query.depth, query.site);
            views.push(View::new("texture_2d<f32>", 7 - query.levels..7));
        }
        // Every case reads something.
        if text.is_blind() {
            self.builtins[0].get_or_insert_default().ignored = false;
        }
        for (row, usage) in [Row::VertexIndex, Row::InstanceIndex]
            .into_iter()
            .zip(self.builtins)
        {
            if let Some(usage) = usage {
                text.input(row, usage);
            }
        }
        let (wgsl, rows) = text.finish(self.compute, &mut noise);
        let scene = Scene {
            wgsl,
            rows,
            buffers,
            accessors,
            draws: self.draws,
            ..Scene::default()
        };
        let mut scene = scene.with_views(views);
        scene.fill(noise.bits());
        (scene, self.mode)
    }

    fn fit(&mut self, driver: Driver) {
        let mode = &mut self.mode;
        if driver == Driver::Gles30 {
            mode.fetch = Fetch::Texture;
            mode.texture_builtins |= !self.queries.is_empty();
            for draw in &mut self.draws {
                draw.indirect = false;
                mode.first_index |= draw.index_format.is_some() && draw.base_vertex != 0;
            }
        }

        if mode.fetch == Fetch::Native {
            self.native = true;
            mode.first_index = false;
        }
        let loads = self
            .accessors
            .iter()
            .any(|plan| plan.site != Site::Unreached);
        self.compute &= loads && driver != Driver::Gles30;
        if self.compute {
            self.buffers.clear();
            self.draws.clear();
            self.builtins = [None; 2];
            mode.first_index = false;
        }
    }

    fn buffers(&self, text: &mut Text, noise: &mut Noise, has_f16: bool) -> Vec<Slot> {
        let (rules, locations) = if self.native {
            (Rules::Native, 16)
        } else {
            (Rules::Pulled, noise.pick(&[40, 256]))
        };
        let mut locations = noise.shuffled(locations).into_iter();
        let slot = |(index, plan): (usize, &Option<BufferPlan>)| {
            let Some(plan) = plan else {
                return Slot::empty();
            };
            let mut slot = plan.layout.slot(rules, &mut locations);
            slot.memory = if plan.shares_memory { 0 } else { index };
            if let Some(divisor) = plan.divisor {
                slot.step = StepMode::Instance;
                slot.divisor = if self.native { 1 } else { divisor };
            }
            for (attribute, plan) in slot.attributes.iter().zip(&plan.layout.attributes) {
                if let Some(usage) = plan.usage {
                    let ty = plan.ty(attribute.format(), has_f16);
                    text.input(Row::Input(attribute.location(), ty), usage);
                }
            }
            slot
        };
        self.buffers.iter().enumerate().map(slot).collect()
    }

    fn accessors(&self, text: &mut Text, noise: &mut Noise, has_f16: bool) -> Vec<Slot> {
        let slot = |(accessor, plan): (usize, &AccessorPlan)| {
            let mut slot = plan
                .layout
                .slot(Rules::Pulled, noise.shuffled(8).into_iter());
            slot.memory = accessor;
            let mut members = Vec::new();
            for (attribute, member) in slot.attributes.iter_mut().zip(&plan.layout.attributes) {
                let location = attribute.location();
                let name = member
                    .usage
                    .then_some(super::shape::NAMES[location as usize]);
                *attribute = attribute.with_name(name.unwrap_or_default());
                let row = Row::Loaded {
                    accessor,
                    element: plan.element,
                    location,
                    ty: member.ty(attribute.format(), has_f16),
                };
                members.push((row, name));
            }
            text.accessor(accessor, plan.element, &members, plan.site);
            slot
        };
        self.accessors.iter().enumerate().map(slot).collect()
    }
}
