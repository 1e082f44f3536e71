//! The wgpu glue on a device: everything that it offers, and every error that it gives.

mod accessors;
mod allocation;
mod binding;
mod caching;
mod choosing;
mod fragment;
mod groups;
mod pieces;
mod rig;
mod rows;
mod slices;
mod uploads;
