//! Tests that draw on a device.
