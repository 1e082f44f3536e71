//! Reads back what transformed shaders see on a device, and holds it against native fetch and
//! against the specifications.

// What the tests are made of.
mod noise;
mod rig;
mod scene;

mod accessors;
mod conformance;
mod formats;
mod meshes;
mod normalised;
mod oracle;
mod parameters;
mod properties;
mod reflection;
mod remedies;
mod reported;
mod shapes;
mod texture_queries;
