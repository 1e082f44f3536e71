//! What a shader asks of a device: naga's capabilities, and amounts that devices limit.
//!
//! naga has no list of the capabilities that a module uses. It only refuses a module that uses one
//! which was not allowed. So the list is found by validating with fewer and fewer capabilities. A
//! shader that needs none is validated once.

use std::collections::{BTreeMap, BTreeSet};

use naga::front::wgsl::{EnableExtension, ImplementedEnableExtension};
use naga::valid::{
    Capabilities, FunctionInfo, ModuleInfo, ValidationError, ValidationFlags, Validator,
};
use naga::{
    AddressSpace, ArraySize, Binding, BuiltIn, EntryPoint, Module, ShaderStage, TypeInner, WithSpan,
};
use vertex_pull_runtime::__private::{Need, Quantity};

use super::signature::{inputs, locations, outputs};
use crate::text::tokens::Tokens;

/// The capabilities that plain WebGPU has. Most shaders that need any need only these.
const WEBGPU: Capabilities = Capabilities::CUBE_ARRAY_TEXTURES
    .union(Capabilities::LINEAR_INTERPOLATION)
    .union(Capabilities::MULTISAMPLED_SHADING);

/// Validates `module`, and finds the fewest capabilities with which wgpu accepts its text.
pub(super) fn validate(
    module: &Module,
    tokens: &Tokens<'_>,
) -> Result<(ModuleInfo, Capabilities), Box<WithSpan<ValidationError>>> {
    let with = |allowed| Validator::new(ValidationFlags::all(), allowed).validate(module);
    // An extension that any of several capabilities enables, as binding arrays are, comes last.
    let (single, several): (Vec<_>, Vec<_>) =
        enabled(tokens).partition(|it| it.iter().count() == 1);
    let mut needed: Capabilities = single.into_iter().collect();
    let info = with(needed).or_else(|_| {
        let (info, allowed) = match with(needed | WEBGPU) {
            Ok(info) => (info, WEBGPU),
            Err(_) => (with(Capabilities::all())?, Capabilities::all()),
        };
        needed |= fewest(allowed - needed, |more| with(needed | more).is_ok());
        Ok::<_, Box<_>>(info)
    })?;
    for any in several {
        if !needed.intersects(any) {
            needed.extend(any.iter().next());
        }
    }
    Ok((info, needed))
}

/// The capabilities of each extension in an `enable` directive. naga's parser asks for those.
fn enabled(tokens: &Tokens<'_>) -> impl Iterator<Item = Capabilities> {
    let mut words = BTreeSet::new();
    let mut directive = "";
    for text in (0..tokens.all().len()).map(|index| tokens.text(index)) {
        match (directive, text) {
            (_, ";") => directive = "",
            ("", "enable" | "requires" | "diagnostic") => directive = text,
            ("", _) => break,
            ("enable", word) => _ = words.insert(word),
            _ => {}
        }
    }
    let extensions = ImplementedEnableExtension::all().iter();
    extensions
        .filter(move |&&it| words.contains(EnableExtension::Implemented(it).to_ident()))
        .map(|extension| extension.capability())
}

/// The fewest of `allowed` that are enough. `allowed` is enough, and the empty set is not.
///
/// The shortest run of flags that is enough ends with a flag that is needed. Of two flags that
/// would each do, this keeps the earlier, which in naga's order is the weaker.
fn fewest(allowed: Capabilities, is_enough: impl Fn(Capabilities) -> bool) -> Capabilities {
    let mut needed = Capabilities::empty();
    let mut rest: Vec<_> = allowed.iter().collect();
    loop {
        let lengths: Vec<_> = (1..rest.len()).collect();
        let with_first = |length: usize| needed | rest[..length].iter().copied().collect();
        let last = lengths.partition_point(|&length| !is_enough(with_first(length)));
        needed |= rest[last];
        rest.truncate(last);
        if rest.is_empty() || is_enough(needed) {
            return needed;
        }
    }
}

/// What a pipeline of these entry points needs.
///
/// wgpu validates the whole module, so the capabilities count for every pipeline. A pipeline uses
/// only one of a stage's entry points, so of each amount the least counts.
pub(crate) fn needs(
    module: &Module,
    info: &ModuleInfo,
    capabilities: Capabilities,
    entry_points: impl Iterator<Item = usize>,
) -> Vec<Need<'static>> {
    let mut least = BTreeMap::new();
    for index in entry_points {
        let entry = &module.entry_points[index];
        let amounts = match entry.stage {
            ShaderStage::Vertex => vec![(Quantity::VertexOutputs, vertex(module, entry))],
            ShaderStage::Fragment => fragment(module, entry).to_vec(),
            _ => workgroup(module, entry, info.get_entry_point(index)),
        };
        for (quantity, amount) in amounts {
            let known = least.entry((entry.stage as u8, quantity)).or_insert(amount);
            *known = amount.min(*known);
        }
    }
    // Every device that has the stage at all has one of each.
    let amounts = least.into_iter().filter(|&(_, amount)| amount > 1);
    let amounts = amounts.map(|((_, quantity), amount)| Need::Amount(quantity, amount));
    let names = capabilities.iter_names();
    let names = names.map(|(name, _)| Need::Capability(name));
    names.chain(amounts).collect()
}

/// The inter-stage variables of a vertex stage, counted as WebGPU does.
fn vertex(module: &Module, entry: &EntryPoint) -> u64 {
    let outputs = outputs(module, entry);
    // Clip distances are the only output that is an array. Four of them take one variable.
    let clip_distances = outputs.iter().map(|it| match module.types[it.2].inner {
        TypeInner::Array {
            size: ArraySize::Constant(length),
            ..
        } => length.get().div_ceil(4),
        _ => 0,
    });
    locations(&outputs) + u64::from(clip_distances.sum::<u32>())
}

/// The inter-stage variables and the colour attachments of a fragment stage.
fn fragment(module: &Module, entry: &EntryPoint) -> [(Quantity, u64); 2] {
    let inputs = inputs(module, entry);
    let variables = inputs.iter().map(|it| match it.1 {
        Some(Binding::BuiltIn(BuiltIn::Position { .. })) => 0,
        Some(Binding::BuiltIn(BuiltIn::Barycentric { .. })) => 3,
        _ => 1,
    });
    let variables = locations(&inputs).max(variables.sum());
    let attachments = locations(&outputs(module, entry));
    [
        (Quantity::FragmentInputs, variables),
        (Quantity::ColorAttachments, attachments),
    ]
}

/// What one workgroup of a compute, task or mesh stage takes. What an override decides is left out.
fn workgroup(module: &Module, entry: &EntryPoint, uses: &FunctionInfo) -> Vec<(Quantity, u64)> {
    let bytes_in = |space, alignment| {
        let variables = module.global_variables.iter();
        let reached =
            variables.filter(|&(handle, it)| it.space == space && !uses[handle].is_empty());
        let sizes =
            reached.filter_map(|(_, it)| module.types[it.ty].inner.try_size(module.to_ctx()));
        sizes
            .map(|size| u64::from(size).next_multiple_of(alignment))
            .sum()
    };
    let mut amounts = vec![
        (
            Quantity::WorkgroupBytes,
            bytes_in(AddressSpace::WorkGroup, 16),
        ),
        (
            Quantity::TaskPayloadBytes,
            bytes_in(AddressSpace::TaskPayload, 1),
        ),
    ];
    // naga gives 1 for a side that an override decides.
    let [x, y, z] = entry.workgroup_size.map(u64::from);
    let invocations = x.saturating_mul(y).saturating_mul(z);
    let longest = x.max(y).max(z);
    amounts.extend(match entry.stage {
        ShaderStage::Task => vec![
            (Quantity::TaskInvocations, invocations),
            (Quantity::TaskLongestSide, longest),
        ],
        ShaderStage::Mesh => vec![
            (Quantity::MeshInvocations, invocations),
            (Quantity::MeshLongestSide, longest),
        ],
        _ => vec![
            (Quantity::ComputeInvocations, invocations),
            (Quantity::ComputeWidth, x),
            (Quantity::ComputeHeight, y),
            (Quantity::ComputeDepth, z),
        ],
    });
    if let Some(mesh) = &entry.mesh_info {
        amounts.push((Quantity::MeshVertices, mesh.max_vertices.into()));
        amounts.push((Quantity::MeshPrimitives, mesh.max_primitives.into()));
    }
    amounts
}
