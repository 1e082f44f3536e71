//! Which of a file's entry points make up the pipeline.

use naga::ShaderStage;
use vertex_pull_runtime::reflect::Stages;

use crate::analysis::Analysis;
use crate::analysis::calls::Caller;
use crate::error::{Error, Faults, Subject, listed, suggestion};
use crate::help::Help as _;
use crate::request::Request;
use crate::request::values::Fragment;

/// A vertex or mesh stage with its fragment stage, or one compute entry point. Each is an index
/// into naga's entry points.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntryPoints {
    pub(crate) vertex: Option<usize>,
    pub(crate) tasks: Vec<usize>,
    pub(crate) meshes: Vec<usize>,
    pub(crate) fragments: Vec<usize>,
    pub(crate) compute: Option<usize>,
}

/// Each stage, and the option that names its entry point.
const STAGES: [(ShaderStage, &str); 5] = [
    (ShaderStage::Vertex, "entry"),
    (ShaderStage::Task, "task"),
    (ShaderStage::Mesh, "mesh"),
    (ShaderStage::Fragment, "fragment"),
    (ShaderStage::Compute, "compute"),
];

impl EntryPoints {
    /// Picks the entry points that `request` names or implies.
    ///
    /// An entry of `pipelines` keeps all fragment stages, for `interfaces` to report.
    pub(crate) fn new(analysis: &Analysis<'_>, request: &Request) -> Result<Self, Error> {
        refuse_mixed_kinds(analysis, request)?;
        let [vertices, tasks, meshes, fragments, computes] = STAGES.map(|(stage, option)| {
            let entry_points = &analysis.module.entry_points;
            let of_stage = (0..entry_points.len()).filter(|&i| entry_points[i].stage == stage);
            let indices = of_stage.collect();
            Candidates {
                analysis,
                stage,
                option,
                indices,
            }
        });
        let mut chosen = Self::default();
        let is_listed = request.name.is_some();

        let names_a_mesh = request.mesh.is_some() || request.task.is_some();
        let renders = names_a_mesh
            || request.entry.is_some()
            || matches!(request.fragment, Fragment::Named(_))
            || !(vertices.indices.is_empty() && fragments.indices.is_empty())
            || (computes.indices.is_empty() && !meshes.indices.is_empty());
        if request.compute.is_some() || !renders {
            chosen.compute = computes.pick(request.compute.as_deref())?;
            return chosen
                .compute
                .map_or_else(|| refuse_ray_stages(analysis), |_| Ok(()))
                .map(|()| chosen);
        }

        let mut faults = Faults::default();
        if names_a_mesh || (request.entry.is_none() && vertices.indices.is_empty()) {
            chosen.meshes = faults
                .take(meshes.pick_all(request.mesh.as_deref()))
                .unwrap_or_default();
            chosen.tasks = faults
                .take(tasks.pick_all(request.task.as_deref()))
                .unwrap_or_default();
            if request.task.is_none() {
                let payload = |index: usize| analysis.module.entry_points[index].task_payload;
                let feeds = |task, mesh| payload(task).is_some() && payload(task) == payload(mesh);
                chosen
                    .tasks
                    .retain(|&task| chosen.meshes.iter().any(|&mesh| feeds(task, mesh)));
            }
        } else {
            chosen.vertex = faults
                .take(vertices.pick(request.entry.as_deref()))
                .flatten();
        }
        let fragment = match &request.fragment {
            Fragment::None => Ok(Vec::new()),
            Fragment::All if is_listed || names_a_mesh || vertices.indices.len() <= 1 => {
                fragments.pick_all(None)
            }
            Fragment::All => fragments.pick(None).map(Vec::from_iter),
            Fragment::Named(name) => fragments.pick_all(Some(name)),
        };
        chosen.fragments = faults.take(fragment).unwrap_or_default();
        faults.finish().map(|()| chosen)
    }

    /// The structs with locations that the vertex entry point takes: the default for `buffers`.
    #[cfg(feature = "rust")]
    pub(crate) fn input_structs<'a>(
        &self,
        analysis: &'a Analysis<'_>,
    ) -> Result<Vec<&'a str>, Error> {
        use crate::analysis::name;
        use naga::{Binding, TypeInner};

        let module = &analysis.module;
        let Some(entry_point) = self.vertex.map(|index| &module.entry_points[index]) else {
            return Ok(Vec::new());
        };
        let is_location =
            |binding: &Option<Binding>| matches!(binding, Some(Binding::Location { .. }));
        let mut structs = Vec::new();
        for parameter in &entry_point.function.arguments {
            if is_location(&parameter.binding) {
                return Err(Error::in_source(
                    format!(
                        "{}: input `{}` of `{}` is not in a struct, so there is no struct name \
                         to look for in Rust",
                        analysis.place_of(&entry_point.name),
                        name(parameter.name.as_ref()),
                        entry_point.name
                    )
                    .help("name the types of the vertex buffers, as in `buffers = [Vertex]`"),
                ));
            }
            let ty = &module.types[parameter.ty];
            if let TypeInner::Struct { members, .. } = &ty.inner
                && members.iter().any(|member| is_location(&member.binding))
            {
                structs.push(name(ty.name.as_ref()));
            }
        }
        Ok(structs)
    }

    /// Each entry point, with its stage.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Stages)> {
        let vertex = self.vertex.map(|index| (index, Stages::VERTEX));
        let fragments = self.fragments.iter().map(|&i| (i, Stages::FRAGMENT));
        let compute = self.compute.map(|index| (index, Stages::COMPUTE));
        let tasks = self.tasks.iter().map(|&i| (i, Stages::TASK));
        let meshes = self.meshes.iter().map(|&i| (i, Stages::MESH));
        vertex
            .into_iter()
            .chain(tasks)
            .chain(meshes)
            .chain(fragments)
            .chain(compute)
    }

    /// Finds the stages in which each function runs.
    pub(crate) fn reach(&self, analysis: &Analysis<'_>) -> impl Fn(Caller) -> Stages + use<> {
        let module = &analysis.module;
        let calls = analysis.calls();
        let mut entry_points = vec![Stages::NONE; module.entry_points.len()];
        let mut functions = vec![Stages::NONE; module.functions.len()];
        for (index, stage) in self.iter() {
            entry_points[index] = stage;
            for call in calls.of(Caller::EntryPoint(index)) {
                functions[call.callee.index()] |= stage;
            }
        }
        for (handle, _) in module.functions.iter().rev() {
            let stages = functions[handle.index()];
            for call in calls.of(Caller::Function(handle)) {
                functions[call.callee.index()] |= stages;
            }
        }
        move |caller| match caller {
            Caller::Function(handle) => functions[handle.index()],
            Caller::EntryPoint(index) => entry_points[index],
        }
    }
}

/// Refuses options that name the stages of different kinds of pipeline.
fn refuse_mixed_kinds(analysis: &Analysis<'_>, request: &Request) -> Result<(), Error> {
    let names_a_mesh = request.mesh.is_some() || request.task.is_some();
    let names_a_fragment = matches!(request.fragment, Fragment::Named(_));
    let (option, others) = match (&request.compute, &request.entry) {
        (Some(_), entry) if entry.is_some() || names_a_fragment => {
            ("compute", "`entry` or `fragment`")
        }
        (Some(_), _) if names_a_mesh => ("compute", "`mesh` or `task`"),
        (_, Some(_)) if names_a_mesh => ("entry", "`mesh` or `task`"),
        _ => return Ok(()),
    };
    let message = format!(
        "{}: `{option}` cannot go with {others}, because a `Shader` describes one pipeline",
        analysis.source.label()
    )
    .help("make a `Shader` for each pipeline, or list them in `pipelines(..)`");
    Err(Error::new(Subject::Option(option), message))
}

/// Refuses a shader whose only pipeline would be one for ray tracing.
fn refuse_ray_stages(analysis: &Analysis<'_>) -> Result<(), Error> {
    use ShaderStage::{AnyHit, ClosestHit, Miss, RayGeneration};
    let mut entry_points = analysis.module.entry_points.iter();
    let ray =
        entry_points.find(|it| matches!(it.stage, RayGeneration | AnyHit | ClosestHit | Miss));
    ray.map_or(Ok(()), |ray| {
        Err(Error::in_source(
            format!(
                "{}: `{}` is a stage of a ray tracing pipeline, which vertex-pull does not support",
                analysis.place_of(&ray.name),
                ray.name
            )
            .help("give this shader to wgpu directly, or use ray queries in another stage"),
        ))
    })
}

/// The entry points of one stage.
struct Candidates<'a> {
    analysis: &'a Analysis<'a>,
    stage: ShaderStage,
    option: &'static str,
    indices: Vec<usize>,
}

impl Candidates<'_> {
    /// The one called `wanted`, or else all of them.
    fn pick_all(&self, wanted: Option<&str>) -> Result<Vec<usize>, Error> {
        match wanted {
            Some(_) => self.pick(wanted).map(Vec::from_iter),
            None => Ok(self.indices.clone()),
        }
    }

    /// The one called `wanted`, or else the only one.
    fn pick(&self, wanted: Option<&str>) -> Result<Option<usize>, Error> {
        let word_for = |stage: ShaderStage| format!("{stage:?}").to_lowercase();
        let word = word_for(self.stage);
        let option = self.option;
        let label = self.analysis.source.label();
        let entry_points = &self.analysis.module.entry_points;
        let names: Vec<_> = self
            .indices
            .iter()
            .map(|&i| entry_points[i].name.as_str())
            .collect();
        let Some(wanted) = wanted else {
            return match names[..] {
                [] | [_] => Ok(self.indices.first().copied()),
                [first, ..] => Err(Error::in_source(
                    format!(
                        "{label}: there are several {word} entry points: {}",
                        listed(&names)
                    )
                    .help(format!(
                        "name one, as in `{option} = \"{first}\"`, or {}",
                        match self.stage {
                            ShaderStage::Fragment => "write `fragment = none`",
                            _ => "generate a module that lists each one in `pipelines(..)`",
                        }
                    )),
                )),
            };
        };
        if let Some(position) = names.iter().position(|&name| name == wanted) {
            return Ok(Some(self.indices[position]));
        }
        let message = if let Some(other) = entry_points.iter().find(|other| other.name == wanted) {
            format!(
                "{}: `{wanted}` is a {} entry point, but `{option}` takes a {word} entry point",
                self.analysis.place_of(wanted),
                word_for(other.stage)
            )
            .help(format!(
                "name one of the shader's {word} entry points: it has {}",
                listed(&names)
            ))
        } else {
            let remedy = suggestion(wanted, &names);
            format!("{label}: the shader has no {word} entry point `{wanted}`").help(remedy)
        };
        Err(Error::new(Subject::Option(option), message))
    }
}
