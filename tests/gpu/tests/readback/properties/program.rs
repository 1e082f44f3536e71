//! A shader without its spelling.

use naga::back::wgsl::{WriterFlags, write_string};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Function, Module, Span, TypeInner};
use vertex_pull::reflect::{Meaning, Resource, Role, Stages};
use vertex_pull::{Fetch, Format, Shader};

use crate::scene::{Draw, Mode, Scene, Slot};

/// All that a device gets of a shader. Two that are equal read the same.
#[derive(Debug, PartialEq)]
pub(super) struct Program {
    /// naga's IR, printed once every name is resolved and replaced by a number. They are sorted,
    /// because the order of the IR depends on the hashes of the names.
    declarations: Vec<String>,
    /// Which entry point each of the reported names finds.
    entry_points: [Option<usize>; 3],
    entries: Vec<(u32, u32, Stages, Resource, Role)>,
    parameters: Vec<(u32, Meaning, bool)>,
}

impl Program {
    pub(super) fn of(shader: Shader<'_>) -> Result<Self, String> {
        let source = shader.source();
        let mut module =
            naga::front::wgsl::parse_str(source).map_err(|e| e.emit_to_string(source))?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        let info = info.map_err(|error| error.emit_to_string(source))?;
        let names = [
            shader.vertex_entry(),
            shader.fragment_entry(),
            shader.compute_entry(),
        ];
        let place = |name| {
            module
                .entry_points
                .iter()
                .position(|entry| entry.name == name)
        };
        let entry_points = names.map(|name| name.and_then(place));

        anonymize(&mut module);
        let text = write_string(&module, &info, WriterFlags::empty()).map_err(|e| e.to_string())?;
        let entries = shader.entries().iter();
        let members = shader
            .parameters()
            .into_iter()
            .flat_map(|all| all.members());
        Ok(Self {
            declarations: sorted_declarations(&text),
            entry_points,
            entries: entries
                .map(|e| {
                    (
                        e.group(),
                        e.binding(),
                        e.visibility(),
                        e.resource(),
                        e.role(),
                    )
                })
                .collect(),
            parameters: members
                .map(|m| (m.offset(), m.meaning(), m.is_read()))
                .collect(),
        })
    }
}

/// Names each declaration after its place in the text, which no respelling changes.
fn anonymize(module: &mut Module) {
    let is_struct = |ty: &naga::Type| matches!(ty.inner, TypeInner::Struct { .. });
    let structs = module.types.iter().filter(|(_, ty)| is_struct(ty));
    let structs = structs
        .map(|(handle, _)| (handle, module.types.get_span(handle)))
        .collect::<Vec<_>>();
    let globals = &mut module.global_variables;
    let functions = &mut module.functions;
    let spans = (structs.iter().map(|&(_, span)| span))
        .chain(globals.iter().map(|(handle, _)| globals.get_span(handle)))
        .chain(
            functions
                .iter()
                .map(|(handle, _)| functions.get_span(handle)),
        );
    let start = |span: Span| span.to_range().map(|range| range.start);
    let starts = spans.map(start).collect::<Vec<_>>();
    let name = |span| {
        format!(
            "d{}x",
            starts.iter().filter(|&&other| other < start(span)).count()
        )
    };

    for (handle, span) in structs {
        let mut ty = module.types[handle].clone();
        ty.name = Some(name(span));
        if let TypeInner::Struct { members, .. } = &mut ty.inner {
            for (index, member) in members.iter_mut().enumerate() {
                member.name = Some(format!("m{index}x"));
            }
        }
        module.types.replace(handle, ty);
    }
    for (_, global, &span) in globals.iter_mut_span() {
        global.name = Some(name(span));
    }
    for (_, function, &span) in functions.iter_mut_span() {
        anonymize_function(function, &name(span));
    }
    for (index, entry) in module.entry_points.iter_mut().enumerate() {
        entry.name = format!("e{index}x");
        anonymize_function(&mut entry.function, &entry.name);
    }
}

fn anonymize_function(function: &mut Function, name: &str) {
    function.name = Some(name.into());
    let arguments = function
        .arguments
        .iter_mut()
        .map(|argument| &mut argument.name);
    let variables = function
        .local_variables
        .iter_mut()
        .map(|(_, variable)| &mut variable.name);
    let lets = function.named_expressions.values_mut();
    let locals = arguments
        .chain(variables)
        .map(Option::get_or_insert_default);
    for (index, local) in locals.chain(lets).enumerate() {
        *local = format!("{name}{index}x");
    }
}

fn sorted_declarations(wgsl: &str) -> Vec<String> {
    let lines = wgsl
        .lines()
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>();
    let ends = |line: &&str| !line.starts_with(' ') && line.ends_with([';', '}']);
    let mut declarations = lines
        .split_inclusive(ends)
        .map(|lines| lines.join("\n"))
        .collect::<Vec<_>>();
    declarations.sort_unstable();
    declarations
}

#[test]
fn programs_that_read_differently_are_not_the_same() {
    let program = |stride, format, offset| {
        let scene = Scene::of(
            vec![Slot::new(stride, [(0, format, offset)])],
            vec![Draw::new(1, 1)],
        );
        let compiled = scene.compile(Mode::new(Fetch::Storage)).unwrap();
        Program::of(compiled.shader()).unwrap().declarations
    };
    let original = program(8, Format::Unorm8x2, 0);
    assert_eq!(original, program(8, Format::Unorm8x2, 0));
    assert_ne!(original, program(12, Format::Unorm8x2, 0));
    assert_ne!(original, program(8, Format::Snorm8x2, 0));
    assert_ne!(original, program(8, Format::Unorm8x2, 2));
}

#[test]
fn a_captured_name_makes_another_program() {
    let program = |local: &str| {
        let wgsl = format!(
            "var<private> outer: u32;
            @compute @workgroup_size(1) fn cs() {{ var {local} = 1u; outer = 2u; }}"
        );
        let compiled = vertex_pull::compile(&wgsl, &[], &vertex_pull::Options::new()).unwrap();
        Program::of(compiled.shader()).unwrap()
    };
    assert_eq!(program("inner"), program("other"));
    assert_ne!(program("inner"), program("outer"));
}
