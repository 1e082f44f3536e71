//! Checks docs/guide.md and docs/troubleshooting.md against a device.

mod steps;
mod troubleshooting;
