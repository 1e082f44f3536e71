//! `compile`, without a device. What the output computes is found by running it on [`machine`].

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "reinterpreting and rounding numbers is the job"
)]

mod machine;
#[allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    unfulfilled_lint_expectations
)]
#[path = "../../../../tests/gpu/src/oracle/mod.rs"]
mod oracle;
mod outcome;
mod shapes;

mod accessors;
mod addressing;
mod alignment;
mod defaults;
mod entry_point;
mod feeds;
mod files;
mod intent;
mod interfaces;
mod layouts;
mod limits;
mod loads;
mod long_text;
mod merging;
mod parameters;
mod placement;
mod placements;
mod pools;
mod queries;
mod reflection;
mod shadowing;
mod shared_groups;
mod slot_loads;
mod stages;
mod stores;
