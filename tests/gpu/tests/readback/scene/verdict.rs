//! Judges what a scene read back.
//!
//! Pulled shaders are held to the specification everywhere. Native fetch departs from it twice: lavapipe
//! may read the lowest snorm code as less than −1, and on GLES 3.0 a stride of 0 does not repeat the
//! first element.

use gpu_tests::oracle::{Class, Expected, Spec};
use gpu_tests::{Driver, Gpu};
use vertex_pull::{Attribute, Fetch, Format};

use super::draw::Invocation;
use super::run::Image;
use super::{Draw, Mode, Row, Scene, Slot};

/// One component of one texel of the image.
struct Component {
    row: Row,
    at: Invocation,
    index: usize,
    format: Option<Format>,
    expected: Expected,
}

impl Scene {
    /// Fails unless the scene reads the same natively, by the oracle and in each of `modes`.
    #[track_caller]
    pub(crate) fn check(&self, gpu: &Gpu, modes: &[Mode]) {
        assert!(
            self.has_native_form(gpu),
            "native fetch cannot run {self:?}"
        );
        self.check_pulled(gpu, modes);
    }

    /// As [`Self::check`], for a scene that may be beyond native fetch.
    #[track_caller]
    pub(crate) fn check_pulled(&self, gpu: &Gpu, modes: &[Mode]) {
        if let Err(fault) = self.verify(gpu, modes) {
            panic!("{fault}");
        }
    }

    pub(crate) fn verify(&self, gpu: &Gpu, modes: &[Mode]) -> Result<(), String> {
        let mut native = None;
        for &mode in modes {
            let fault = |what: &str, text: &str| {
                let driver = gpu.driver;
                let slots = self.slots().map(describe);
                let slots = slots.collect::<Vec<_>>().join("\n");
                format!(
                    "{what}\non {driver:?}, {mode:?}\n{slots}\n{:?}\n{text}",
                    self.draws
                )
            };
            let compiled = self.compile(mode);
            let compiled = compiled.map_err(|error| fault(&error.to_string(), &self.wgsl))?;
            let shader = compiled.shader();
            let components = self.components();
            if native.is_none() && self.has_native_form(gpu) {
                let image = caught(gpu, || self.run_untouched(gpu, shader));
                let image = image.map_err(|what| fault(&what, &self.wgsl))?;
                judge_native(&components, &image).map_err(|what| fault(&what, &self.wgsl))?;
                native = Some(image);
            }
            caught(gpu, || self.run(gpu, shader, mode))
                .and_then(|image| judge(&components, mode, &image, native.as_ref()))
                .map_err(|what| fault(&what, shader.source()))?;
        }
        Ok(())
    }

    /// What the transformed shader reads, row by row.
    pub(crate) fn read(&self, gpu: &Gpu, mode: Mode) -> Image {
        self.run(gpu, self.compile(mode).unwrap().shader(), mode)
    }

    /// Whether the untouched shader can run on this device.
    pub(crate) fn has_native_form(&self, gpu: &Gpu) -> bool {
        let legal = |slot: &Slot| slot.native_attributes().is_some();
        let base_vertex = |draw: &Draw| draw.index_format.is_some() && draw.base_vertex != 0;
        // GLES 3.0 takes a stride of 0 to mean tightly packed.
        let constant = |slot: &Slot| slot.stride == 0 && !slot.attributes.is_empty();
        let beyond_gles = !self.views.is_empty()
            || self.draws.iter().any(base_vertex)
            || self.buffers.iter().any(constant);
        !self.draws.is_empty()
            && self.buffers.len() <= 8
            && self.buffers.iter().all(legal)
            && !(gpu.driver == Driver::Gles30 && beyond_gles)
    }

    /// What the oracle expects, in the order of the image.
    fn components(&self) -> Vec<Component> {
        let mut columns: Vec<_> = self.draws.iter().flat_map(Draw::invocations).collect();
        if columns.is_empty() {
            columns.push(Invocation::default());
        }
        let mut components = Vec::new();
        for &row in &self.rows {
            let source = self.source(row);
            let format = source.map(|(_, attribute)| attribute.format());
            let spec = format.map(Spec::of);
            for &at in &columns {
                let read = |element: &dyn Fn(&Slot) -> u32| {
                    let (slot, attribute) = source.unwrap();
                    let address = slot.address(element(slot), attribute);
                    let bytes = &self.memories[slot.memory][address..];
                    spec.as_ref().unwrap().read(bytes, row.ty())
                };
                let mut expected = match row {
                    Row::Input(..) => read(&|slot| slot.element(at)),
                    Row::Loaded { element, .. } => read(&|_| element),
                    Row::Levels(view) => vec![Expected::Bits(self.views[view].levels())],
                    Row::Samples(view) => vec![Expected::Bits(self.views[view].samples())],
                    Row::VertexIndex => vec![Expected::Bits(at.vertex_index)],
                    Row::InstanceIndex => vec![Expected::Bits(at.instance_index())],
                };
                expected.resize(4, Expected::Bits(0));
                components.extend((0..).zip(expected).map(|(index, expected)| Component {
                    row,
                    at,
                    index,
                    format,
                    expected,
                }));
            }
        }
        components
    }

    fn source(&self, row: Row) -> Option<(&Slot, &Attribute)> {
        let (slots, location) = match row {
            Row::Input(location, _) => (&self.buffers[..], location),
            Row::Loaded {
                accessor, location, ..
            } => (&self.accessors[accessor..=accessor], location),
            _ => return None,
        };
        slots.iter().find_map(|slot| {
            let attribute = slot.attributes.iter().find(|a| a.location() == location)?;
            Some((slot, attribute))
        })
    }
}

/// The image, or what the device has against the shader: a fault to report with its text.
fn caught(gpu: &Gpu, run: impl FnOnce() -> Image) -> Result<Image, String> {
    let mut image = Image::new();
    let rejection = gpu.rejection(|| image = run());
    rejection.map_or(Ok(image), Err)
}

/// Native fetch must agree with the oracle too, which is what vouches for the oracle.
fn judge_native(components: &[Component], image: &Image) -> Result<(), String> {
    for (component, &bits) in components.iter().zip(image.as_flattened()) {
        if component.is_fetched() && !component.expected.admits(bits) && !component.departs(bits) {
            return Err(component.fault("the untouched shader", bits));
        }
    }
    Ok(())
}

fn judge(
    components: &[Component],
    mode: Mode,
    image: &Image,
    native: Option<&Image>,
) -> Result<(), String> {
    assert_eq!(components.len(), image.len() * 4);
    for (index, (component, &bits)) in components.iter().zip(image.as_flattened()).enumerate() {
        let by_driver = mode.fetch == Fetch::Native && component.is_fetched();
        if !(component.expected.admits(bits) || by_driver && component.departs(bits)) {
            return Err(component.fault("the transformed shader", bits));
        }
        if let Some(native) = native.map(|image| image.as_flattened()[index])
            && component.is_fetched()
            && !component.departs(native)
            && !component.expected.agree(native, bits)
        {
            let who = format!("native fetch gave {native:#010x}, but the transformed shader");
            return Err(component.fault(&who, bits));
        }
    }
    Ok(())
}

impl Component {
    /// Whether the untouched shader reads it too, in which accessors are placeholders.
    fn is_fetched(&self) -> bool {
        !matches!(self.row, Row::Loaded { .. })
    }

    /// Whether native fetch giving `bits` is a known departure of Mesa's from the specification:
    /// it does not clamp the lowest snorm code to −1.
    fn departs(&self, bits: u32) -> bool {
        let seen = f64::from(f32::from_bits(bits));
        let lowest = matches!(self.expected, Expected::Real { value: -1.0, .. });
        let Some(format) = self.format.filter(|_| lowest && seen < -1.0) else {
            return false;
        };
        let channel = Spec::of(format).channels[self.index];
        let half = f64::from(channel.bits - 1).exp2();
        channel.class == Class::Snorm && (seen + half / (half - 1.0)).abs() < 1e-3
    }

    fn fault(&self, who: &str, bits: u32) -> String {
        let Self {
            row,
            at,
            index,
            format,
            expected,
        } = self;
        let float = f32::from_bits(bits);
        format!(
            "{who} read {bits:#010x} ({float:e}) where the specification has {expected:?}\n\
             in component {index} of {row:?}, from {format:?}, at {at:?}"
        )
    }
}

fn describe(slot: &Slot) -> String {
    let attributes = slot.attributes.iter();
    let attributes = attributes.map(|a| (a.location(), a.format(), a.offset()));
    format!(
        "stride {}, {:?} / {}, from byte {} of memory {}: {:?}",
        slot.stride,
        slot.step,
        slot.divisor,
        slot.offset,
        slot.memory,
        attributes.collect::<Vec<_>>(),
    )
}
