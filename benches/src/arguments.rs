//! The command line: `[--rounds N] [PART]...`.

use anyhow::{Result, anyhow, ensure};
use std::num::NonZeroUsize;

/// Which parts of a benchmark to run, and how often.
pub struct Arguments {
    rounds: Option<NonZeroUsize>,
    parts: Vec<String>,
}

impl Arguments {
    /// Reads the command line of a benchmark that has these parts.
    ///
    /// # Errors
    ///
    /// With the usage, if it has anything else.
    pub fn parse(known: &[&str]) -> Result<Self> {
        let usage = format!("usage: [--rounds N] [{}]...", known.join(" | "));
        let mut arguments = pico_args::Arguments::from_env();
        let rounds = (arguments.opt_value_from_str("--rounds"))
            .map_err(|error| anyhow!("--rounds: {error}\n{usage}"))?;
        let mut parts = Vec::new();
        while let Some(part) = arguments.opt_free_from_str::<String>()? {
            ensure!(known.contains(&&*part), "`{part}` is no part\n{usage}");
            parts.push(part);
        }
        Ok(Self { rounds, parts })
    }

    /// Whether to run `part`. If none was named, all run.
    #[must_use]
    pub fn wants(&self, part: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|named| named == part)
    }

    /// How many samples to take of each contender.
    #[must_use]
    pub fn rounds(&self, default: usize) -> usize {
        self.rounds.map_or(default, NonZeroUsize::get)
    }
}
