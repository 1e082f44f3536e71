//! Reading the name of a format.

use core::fmt;
use core::str::FromStr;

use super::Format;

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut formats = Self::ALL.iter().copied();
        formats
            .find(|format| format.info().name == name)
            .ok_or(ParseFormatError(()))
    }
}

/// A string that names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFormatError(());

impl fmt::Display for ParseFormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "unknown vertex format: use WebGPU's spelling, such as `float32x3` or `unorm10-10-10-2`",
        )
    }
}

impl core::error::Error for ParseFormatError {}
