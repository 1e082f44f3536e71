//! What pulled inputs read, against the oracle.

use std::fmt::Write as _;

use fastrand::Rng;
use vertex_pull::reflect::Meaning;
use vertex_pull::{Attribute, Fetch, Format, Layout, Options, StepMode, compile};

use crate::machine::Machine;
use crate::oracle::{Scalar, Spec, Type};
use crate::outcome::POSITION;

/// A shader that copies the input at each location into its `seen` variable of that number.
fn reader(inputs: &[(Attribute, Type)]) -> String {
    let mut variables = String::new();
    let mut parameters = String::new();
    let mut body = String::new();
    for (attribute, ty) in inputs {
        let at = attribute.location();
        _ = writeln!(variables, "var<private> seen{at}: {ty};");
        _ = write!(parameters, "@location({at}) a{at}: {ty}, ");
        _ = write!(body, "seen{at} = a{at}; ");
    }
    format!(
        "enable f16;\n{variables}@vertex fn vs({parameters}) -> {POSITION} {{ {body}return vec4f(); }}"
    )
}

#[track_caller]
fn assert_read(machine: &Machine, (attribute, ty): (Attribute, Type), element: &[u8]) {
    let bytes = &element[attribute.offset() as usize..];
    let expected = Spec::of(attribute.format()).read(bytes, ty);
    let seen = machine.private(&format!("seen{}", attribute.location()));
    assert!(
        expected
            .iter()
            .zip(&seen)
            .all(|(expected, &bits)| expected.admits(bits)),
        "{attribute:?} as {ty}: {seen:x?}, not {expected:?}\n{}",
        machine.shader().source()
    );
}

#[test]
fn sweep_every_format_into_every_type_at_every_byte_of_a_word() {
    for &format in Format::ALL {
        let spec = Spec::of(format);
        let step = spec.size().next_multiple_of(4) + 5;
        let types = (spec.scalars().iter()).flat_map(|scalar| (1..=4).map(|width| scalar.x(width)));
        let places = types.flat_map(|ty| (0..4).map(move |byte| (byte * step, ty)));
        let inputs: Vec<_> = (places.zip(0..))
            .map(|((offset, ty), location)| (Attribute::new(location, format, offset), ty))
            .collect();
        let attributes: Vec<_> = inputs.iter().map(|input| input.0).collect();
        let layout = Layout::new(4 * step, StepMode::Vertex, &attributes);
        let mut machine =
            Machine::new(compile(&reader(&inputs), &[layout], &Options::new()).unwrap());

        // naga takes `a >> b & c`, but WGSL's grammar wants parentheses.
        for shifted in machine.shader().source().split(">> ").skip(1) {
            let after_count = shifted.trim_start_matches(char::is_alphanumeric);
            assert!(!after_count.starts_with(" &"), "{shifted}");
        }

        let extremes: Vec<_> = spec.channels.iter().map(|c| c.extremes()).collect();
        for round in 0..extremes[0].len() {
            let mut element = vec![0xA5; 4 * step as usize];
            for value in element.chunks_mut(step as usize) {
                for (turn, (channel, codes)) in spec.channels.iter().zip(&extremes).enumerate() {
                    channel.set(value, codes[(round + turn) % codes.len()]);
                }
            }
            machine.bind(0, &element);
            machine.run("vs", 0, 0);
            for &input in &inputs {
                assert_read(&machine, input, &element);
            }
        }
    }
}

/// A few attributes anywhere in an element, in no order.
fn random_inputs(rng: &mut Rng, first_location: u32) -> Vec<(Attribute, Type)> {
    let alignment = rng.choice([1, 1, 4, 8]).unwrap();
    let input = |(location, rng): (u32, &mut Rng)| {
        let format = *rng.choice(Format::ALL).unwrap();
        let ty = rng
            .choice(Spec::of(format).scalars())
            .unwrap()
            .x(rng.usize(1..=4));
        (
            Attribute::new(location, format, rng.u32(0..40) / alignment * alignment),
            ty,
        )
    };
    (first_location..first_location + rng.u32(1..=3))
        .map(|at| input((at, rng)))
        .collect()
}

#[test]
fn random_layouts_are_read_up_to_a_short_last_element() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let inputs = [0, 4].map(|first| random_inputs(rng, first));
        let attributes = (inputs.each_ref()).map(|all| all.iter().map(|i| i.0).collect::<Vec<_>>());
        let layouts = attributes.each_ref().map(|attributes| {
            let extent = Layout::new(0, StepMode::Vertex, attributes).extent() as u32;
            let strides = [
                0,
                extent,
                extent + 1,
                extent.next_multiple_of(4),
                extent.next_multiple_of(16),
            ];
            let step = rng.choice([StepMode::Vertex, StepMode::Instance]).unwrap();
            Layout::new(rng.choice(strides).unwrap(), step, attributes)
        });
        let has_offsets = rng.u8(0..4) == 0;
        let bases = [0, 1].map(|_| if has_offsets { 4 * rng.u32(0..9) } else { 0 });
        let fetch = rng
            .choice([Fetch::Storage, Fetch::Storage, Fetch::Texture])
            .unwrap();
        let options = Options::new().fetch(fetch).base_offsets(has_offsets);
        let mut all = inputs.concat();
        rng.shuffle(&mut all);
        let mut machine = Machine::new(compile(&reader(&all), &layouts, &options).unwrap());
        machine.parameters(|meaning| match meaning {
            Meaning::BaseOffset(slot) => bases[slot as usize],
            Meaning::FirstVertex | Meaning::FirstInstance if fetch == Fetch::Texture => 0,
            _ => panic!("nothing asks for {meaning:?}"),
        });

        for indices in [[0, 3], [1, 2], [2, 1], [3, 0]] {
            let elements = [0, 1].map(|slot| {
                let layout = layouts[slot];
                let index = indices[usize::from(layout.step() == StepMode::Instance)];
                let start = (bases[slot] + index * layout.stride()) as usize;
                let mut bytes = vec![0; start + layout.extent() as usize];
                rng.fill(&mut bytes);
                machine.bind(slot as u32, &bytes);
                bytes.split_off(start)
            });
            machine.run("vs", indices[0], indices[1]);
            for (inputs, element) in inputs.iter().zip(&elements) {
                for &input in inputs {
                    assert_read(&machine, input, element);
                }
            }
        }
    }
}

#[test]
fn whole_words_are_read_from_any_part_of_a_wide_load() {
    use Format::{Float32x3, Sint32x4, Uint32x2};
    let mut bytes = [0; 96];
    Rng::with_seed(3).fill(&mut bytes);
    for (format, offset) in [Uint32x2, Float32x3, Sint32x4]
        .into_iter()
        .flat_map(|f| [0, 4, 8, 12].map(|at| (f, at)))
    {
        // The last attribute makes the stride whole loads of four words, two and one.
        for stride in [32, 40, 28] {
            let attributes = [
                Attribute::new(0, format, offset),
                Attribute::new(1, Format::Uint32, stride - 4),
            ];
            let inputs = attributes.map(|a| {
                (
                    a,
                    Spec::of(a.format()).scalars()[0].x(a.format().components() as usize),
                )
            });
            let layout = Layout::new(stride, StepMode::Vertex, &attributes);
            let mut machine =
                Machine::new(compile(&reader(&inputs), &[layout], &Options::new()).unwrap());
            machine.bind(0, &bytes[..2 * stride as usize]);
            machine.run("vs", 1, 0);
            for input in inputs {
                assert_read(&machine, input, &bytes[stride as usize..]);
            }
        }
    }
}

#[test]
fn the_last_byte_of_an_unaligned_element_need_not_be_its_last_attributes() {
    let attributes = [
        Attribute::new(0, Format::Uint32, 0),
        Attribute::new(1, Format::Uint8, 2),
    ];
    let inputs = attributes.map(|attribute| (attribute, Scalar::U32.x(1)));
    let layout = Layout::new(5, StepMode::Vertex, &attributes);
    let mut machine = Machine::new(compile(&reader(&inputs), &[layout], &Options::new()).unwrap());
    machine.bind(0, &[0, 1, 2, 3, 4, 5, 6, 7, 8]);
    machine.run("vs", 1, 0);
    assert_eq!(machine.private("seen0"), [0x0807_0605]);
}

#[test]
fn an_unaligned_element_loads_each_word_that_its_inputs_take_once() {
    let loads = |stride, attribute: Attribute, width| {
        let attributes = [attribute];
        let ty = Scalar::F32.x(width);
        let layout = Layout::new(stride, StepMode::Vertex, &attributes);
        let compiled = compile(&reader(&[(attribute, ty)]), &[layout], &Options::new());
        let mut machine = Machine::new(compiled.unwrap());
        machine.bind(0, &[0; 256]);
        machine.run("vs", 1, 0);
        machine.loads(0)
    };
    // Bytes 18 to 33, and 29 to 36.
    assert_eq!(
        loads(18, Attribute::new(0, Format::Float32x4, 0), 4),
        [4, 5, 6, 7, 8]
    );
    assert_eq!(
        loads(25, Attribute::new(0, Format::Float32x4, 4), 2),
        [7, 8, 9]
    );
}

#[test]
fn a_texture_is_read_a_texel_at_a_time_where_elements_are_whole_texels() {
    let inputs = [(Attribute::new(0, Format::Uint32x3, 0), Scalar::U32.x(3))];
    let attributes = [inputs[0].0];
    for (stride, texture_loads) in [(16, 1), (12, 3)] {
        let layout = Layout::new(stride, StepMode::Vertex, &attributes);
        let options = Options::new().fetch(Fetch::Texture);
        let mut machine = Machine::new(compile(&reader(&inputs), &[layout], &options).unwrap());
        let source = machine.shader().source();
        assert_eq!(
            source.matches("(vp_buffer0, ").count(),
            texture_loads,
            "{source}"
        );

        // Across the end of the first row, and into the third.
        let mut bytes = vec![0; 70_000];
        Rng::with_seed(2).fill(&mut bytes);
        machine.bind(0, &bytes);
        machine.parameters(|_| 0);
        for vertex in [32_767 / stride, 32_768 / stride + 1, 69_000 / stride] {
            machine.run("vs", vertex, 0);
            assert_read(&machine, inputs[0], &bytes[(vertex * stride) as usize..]);
        }
    }
}
