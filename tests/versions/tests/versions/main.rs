//! What differs in each older wgpu, and generated modules there, on Vulkan. Also the older glam.

#![allow(clippy::duplicate_mod, reason = "the same tests, against each wgpu")]

mod older_glam;
mod scene;

#[path = "."]
mod v29 {
    use {vertex_pull::wgpu_29 as glue, wgpu_29 as wgpu};

    use crate::scene::tinted::wgpu_29 as groups;

    mod device;
    mod draws;
}

#[path = "."]
mod v30 {
    use {vertex_pull::wgpu_30 as glue, wgpu_30 as wgpu};

    use crate::scene::tinted::wgpu_30 as groups;

    mod device;
    mod draws;
}
