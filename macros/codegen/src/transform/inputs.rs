//! Describing the values that attributes feed, for the link.

use naga::TypeInner;
use vertex_pull_runtime::__private::{Input, InputType, Key, MAX_LOCATIONS, Scalar};

use super::draft::Draft;
use crate::error::Subject;
use crate::help::Help as _;

/// A parameter, a member or a column that an attribute feeds.
pub(super) struct Fed<'t> {
    /// The token whose line messages give.
    pub(super) token: usize,
    pub(super) name: &'t str,
    pub(super) path: &'t str,
    pub(super) key: Key,
    pub(super) ty: &'t TypeInner,
    pub(super) used: bool,
}

impl<'a> Draft<'a, '_> {
    /// The link's description of `fed`, or `None` after a fault.
    pub(super) fn input(&mut self, fed: &Fed<'_>) -> Option<Input<'a>> {
        let place = self.analysis.place(fed.token);
        let what = match fed.name {
            "" => "the accessor's value".to_owned(),
            name => format!("`{name}`"),
        };
        let problem = match (input_type(fed.ty), fed.key) {
            (_, Key::Location(location)) if location as usize >= MAX_LOCATIONS => format!(
                "is at location {location}, but the highest location is {}",
                MAX_LOCATIONS - 1
            )
            .help("use a lower location"),
            (None, _) => "has a type that no vertex format can feed"
                .help("use `f32`, `f16`, `i32`, `u32` or a vector of them"),
            (Some(ty), key) => {
                return Some(Input {
                    place: self.keep(&place),
                    name: self.keep(fed.name),
                    path: self.keep(fed.path),
                    key,
                    ty,
                    used: fed.used,
                    default: None,
                });
            }
        };
        self.faults
            .add(Subject::Source, format!("{place}: {what} {problem}"));
        None
    }
}

fn input_type(ty: &TypeInner) -> Option<InputType> {
    let (size, scalar) = ty.vector_size_and_scalar()?;
    let scalar = match scalar {
        naga::Scalar::F32 => Scalar::F32,
        naga::Scalar::F16 => Scalar::F16,
        naga::Scalar::I32 => Scalar::I32,
        naga::Scalar::U32 => Scalar::U32,
        _ => return None,
    };
    let width = size.map_or(1, u32::from);
    Some(InputType { scalar, width })
}
