//! The limits on what a shader's code uses: workgroups, stage outputs and immediates.

use vertex_pull_runtime::__private::{Need, Quantity};

use super::abilities::{Fit, Limit, limit};
use super::version;
use crate::error::{Count, Error};

/// The limits of the fragment stage are held against `fragment`, and all others against `needs`.
pub(super) fn check(fit: &Fit<'_>, needs: &[Need<'_>], fragment: &[Need<'_>]) -> Result<(), Error> {
    let is_fragments = |need: &&Need<'_>| {
        matches!(
            need,
            Need::Amount(Quantity::FragmentInputs | Quantity::ColorAttachments, _)
        )
    };
    let of_fragment = fragment.iter().filter(is_fragments);
    let checks_workgroup_bytes = version::CHECKS_WORKGROUP_BYTES || fit.is_browser();
    for need in needs
        .iter()
        .filter(|it| !is_fragments(it))
        .chain(of_fragment)
    {
        if let Need::Amount(quantity, amount) = *need
            && (quantity != Quantity::WorkgroupBytes || checks_workgroup_bytes)
        {
            let (noun, place) = words(quantity);
            let remedy = if is_fragments(&need) {
                &fit.plan.fragment_remedy("Use fewer")
            } else {
                "Use fewer"
            };
            fit.within(Count(amount, noun), place, limit_on(fit, quantity), remedy)?;
        }
    }
    let need = Count(fit.plan.immediate_size.into(), "immediate byte");
    fit.within(
        need,
        "",
        limit!(fit.max_immediate_size),
        "Use a uniform buffer",
    )
}

fn limit_on(fit: &Fit<'_>, quantity: Quantity) -> Limit {
    match quantity {
        Quantity::VertexOutputs | Quantity::FragmentInputs => {
            limit!(fit.max_inter_stage_shader_variables)
        }
        Quantity::ColorAttachments => limit!(fit.max_color_attachments),
        Quantity::WorkgroupBytes => limit!(fit.max_compute_workgroup_storage_size),
        Quantity::ComputeInvocations => limit!(fit.max_compute_invocations_per_workgroup),
        Quantity::ComputeWidth => limit!(fit.max_compute_workgroup_size_x),
        Quantity::ComputeHeight => limit!(fit.max_compute_workgroup_size_y),
        Quantity::ComputeDepth => limit!(fit.max_compute_workgroup_size_z),
        Quantity::TaskInvocations => limit!(fit.max_task_invocations_per_workgroup),
        Quantity::TaskLongestSide => limit!(fit.max_task_invocations_per_dimension),
        Quantity::TaskPayloadBytes => limit!(fit.max_task_payload_size),
        Quantity::MeshInvocations => limit!(fit.max_mesh_invocations_per_workgroup),
        Quantity::MeshLongestSide => limit!(fit.max_mesh_invocations_per_dimension),
        Quantity::MeshVertices => limit!(fit.max_mesh_output_vertices),
        Quantity::MeshPrimitives => limit!(fit.max_mesh_output_primitives),
    }
}

/// The noun that a message counts, and the words after it.
fn words(quantity: Quantity) -> (&'static str, &'static str) {
    match quantity {
        Quantity::VertexOutputs | Quantity::FragmentInputs => ("inter-stage variable", ""),
        Quantity::ColorAttachments => ("colour attachment", ""),
        Quantity::WorkgroupBytes => ("byte", " of workgroup variables"),
        Quantity::TaskPayloadBytes => ("byte", " of task payload"),
        Quantity::MeshVertices => ("vertex output", " in a mesh workgroup"),
        Quantity::MeshPrimitives => ("primitive", " in a mesh workgroup"),
        Quantity::ComputeInvocations | Quantity::TaskInvocations | Quantity::MeshInvocations => {
            ("invocation", " in a workgroup")
        }
        _ => ("invocation", " along one side of a workgroup"),
    }
}
