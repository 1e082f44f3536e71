//! What a device needs for each of naga's capabilities, as wgpu's `wgpu-naga-bridge` decides it.
//!
//! Flags are given by name, so that one table serves every version of wgpu.

/// What gives a device a capability.
#[derive(Clone, Copy)]
pub(crate) enum Grant<'a> {
    /// Both of these `wgpu::Features`, which may be the same one.
    Both([&'a str; 2]),
    /// Either of these `wgpu::Features`.
    Either([&'a str; 2]),
    /// This one of `wgpu::DownlevelFlags`.
    Downlevel(&'a str),
}

pub(crate) fn grant(capability: &str) -> Grant<'_> {
    const STORAGE_ARRAY: &str = "STORAGE_RESOURCE_BINDING_ARRAY";
    let feature = match capability {
        "CUBE_ARRAY_TEXTURES" | "LINEAR_INTERPOLATION" | "MULTISAMPLED_SHADING" => {
            return Grant::Downlevel(capability);
        }
        "STORAGE_TEXTURE_BINDING_ARRAY" => {
            return Grant::Both(["TEXTURE_BINDING_ARRAY", STORAGE_ARRAY]);
        }
        "STORAGE_BUFFER_BINDING_ARRAY" => {
            return Grant::Both(["BUFFER_BINDING_ARRAY", STORAGE_ARRAY]);
        }
        "SUBGROUP" => return Grant::Either([capability, "SUBGROUP_VERTEX"]),
        "SHADER_INT64_ATOMIC_MIN_MAX" => {
            return Grant::Either([capability, "SHADER_INT64_ATOMIC_ALL_OPS"]);
        }
        "TEXTURE_AND_SAMPLER_BINDING_ARRAY_NON_UNIFORM_INDEXING"
        | "STORAGE_BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING" => {
            "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING"
        }
        "STORAGE_TEXTURE_BINDING_ARRAY_NON_UNIFORM_INDEXING" => {
            "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"
        }
        "BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING" => "UNIFORM_BUFFER_BINDING_ARRAYS",
        "TEXTURE_AND_SAMPLER_BINDING_ARRAY" => "TEXTURE_BINDING_ARRAY",
        "STORAGE_TEXTURE_16BIT_NORM_FORMATS" => "TEXTURE_FORMAT_16BIT_NORM",
        "COOPERATIVE_MATRIX" => "EXPERIMENTAL_COOPERATIVE_MATRIX",
        "DRAW_INDEX" => "SHADER_DRAW_INDEX",
        "EARLY_DEPTH_TEST" => "SHADER_EARLY_DEPTH_TEST",
        "FLOAT64" => "SHADER_F64",
        "MESH_SHADER" => "EXPERIMENTAL_MESH_SHADER",
        "MESH_SHADER_POINT_TOPOLOGY" => "EXPERIMENTAL_MESH_SHADER_POINTS",
        "PER_VERTEX" => "SHADER_PER_VERTEX",
        "RAY_HIT_VERTEX_POSITION" => "EXPERIMENTAL_RAY_HIT_VERTEX_RETURN",
        "RAY_QUERY" => "EXPERIMENTAL_RAY_QUERY",
        "RAY_TRACING_INVOCATION_REORDER" => "EXPERIMENTAL_RAY_TRACING_INVOCATION_REORDER",
        "RAY_TRACING_PIPELINE" => "EXPERIMENTAL_RAY_TRACING_PIPELINES",
        "SHADER_FLOAT16" => "SHADER_F16",
        "SHADER_INT16" => "SHADER_I16",
        "SUBGROUP_VERTEX_STAGE" => "SUBGROUP_VERTEX",
        "TEXTURE_EXTERNAL" => "EXTERNAL_TEXTURE",
        same_name => same_name,
    };
    Grant::Both([feature; 2])
}

#[cfg(all(test, feature = "wgpu-31"))]
mod tests {
    use naga::valid::Capabilities;
    use wgpu::{DownlevelFlags, Features};
    use wgpu_naga_bridge::features_to_naga_capabilities;

    use super::*;

    #[test]
    fn every_capability_is_granted_as_wgpu_grants_it() {
        // WGSL cannot spell a cull distance, and no feature grants one.
        let spellable = Capabilities::all() - Capabilities::CULL_DISTANCE;
        for (name, capability) in spellable.iter_names() {
            let has = |features, flags| {
                features_to_naga_capabilities(features, flags).contains(capability)
            };
            let only = |features| has(features, DownlevelFlags::empty());
            let without = |features| has(Features::all() - features, DownlevelFlags::all());
            let feature = |name| Features::from_name(name).expect(name);
            let is_right = match grant(name) {
                Grant::Both(names) => {
                    let [a, b] = names.map(feature);
                    only(a | b) && !without(a) && !without(b)
                }
                Grant::Either(names) => {
                    let [a, b] = names.map(feature);
                    only(a) && only(b) && !without(a | b)
                }
                Grant::Downlevel(name) => {
                    let flag = DownlevelFlags::from_name(name).expect(name);
                    has(Features::empty(), flag)
                        && !has(Features::all(), DownlevelFlags::all() - flag)
                }
            };
            assert!(is_right, "{name}");
        }
    }
}
