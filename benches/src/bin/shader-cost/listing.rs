//! Counting in what the driver prints for one pipeline.

use std::fmt;

/// The instructions and registers of a whole vertex shader. Every arm of a branch counts.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The loads that each vertex makes. Loading a binding's descriptor counts among `others`.
    loads: u32,
    others: u32,
    /// Vector registers, before they are rounded up to the hardware's blocks.
    registers: u32,
}

impl Cost {
    pub fn of(listing: &str) -> Option<Self> {
        let (_, vertex) = listing.split_once("\nVertex Shader")?;
        let mut cost = Self {
            loads: 0,
            others: 0,
            registers: 0,
        };
        for line in vertex.lines() {
            let code = line.split(';').next()?.trim();
            let name = code.split(' ').next()?;
            if name == "s_endpgm" {
                return (cost.loads > 0).then_some(cost);
            } else if name.starts_with("buffer_load") || name.starts_with("tbuffer_load") {
                cost.loads += 1;
            } else if line.contains(';') {
                cost.others += 1;
            }
            cost.registers = cost.registers.max(registers(code));
        }
        None
    }

    pub fn instructions(self) -> u32 {
        self.loads + self.others
    }
}

/// One more than the highest vector register in an instruction, which has `v3` or `v[4:7]`.
fn registers(code: &str) -> u32 {
    let operands = code.split([' ', ',', '|', '-', '(', ')']);
    let highest = operands.filter_map(|operand| {
        let numbers = operand.strip_prefix('v')?.trim_matches(['[', ']']);
        numbers.rsplit(':').next()?.parse::<u32>().ok()
    });
    highest.max().map_or(0, |highest| highest + 1)
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} + {}, {}", self.loads, self.others, self.registers)
    }
}
