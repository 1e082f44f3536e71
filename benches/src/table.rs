//! Results, printed as they stand in the manual.

use std::fmt::Display;

/// A Markdown table that prints each row as soon as it is known.
pub struct Table {
    columns: usize,
}

impl Table {
    /// Prints the caption and the head.
    #[must_use]
    pub fn new(caption: &str, head: &[&str]) -> Self {
        println!("\n{caption}\n\n| {} |", head.join(" | "));
        println!("{}|", "|---".repeat(head.len()));
        Self {
            columns: head.len(),
        }
    }

    /// Prints a row. Cells that it lacks are left empty.
    pub fn row(&self, cells: &[&dyn Display]) {
        let mut cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
        cells.resize(self.columns, String::new());
        println!("| {} |", cells.join(" | "));
    }
}
