//! Measuring side by side.
//!
//! A machine's speed drifts, so contenders take turns, and a ratio is taken within each round.

use std::fmt;
use std::time::Instant;

use anyhow::Result;

/// Returns what `work` gives, and how many milliseconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64() * 1e3)
}

/// Measures every contender once in each round. Returns each contender's results, by round.
///
/// # Errors
///
/// The first that `measure` gives.
pub fn interleave<C, T>(
    contenders: &[C],
    rounds: usize,
    mut measure: impl FnMut(&C) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let mut results: Vec<_> = contenders.iter().map(|_| Vec::new()).collect();
    let mut order: Vec<_> = (0..contenders.len()).collect();
    for round in 0..rounds {
        for &index in &order {
            results[index].push(measure(&contenders[index])?);
        }
        // So that nobody is always first, or always finds the caches as one other left them.
        order.reverse();
        order.rotate_left(round % 2);
    }
    Ok(results)
}

/// One value for each round. It displays as the median, then the quartiles in brackets.
#[derive(Clone, Debug)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// The middle value.
    #[must_use]
    pub fn median(&self) -> f64 {
        self.quartile(2)
    }

    /// These over `base`, round by round.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        self.0.iter().zip(&base.0).map(|(a, b)| a / b).collect()
    }

    fn quartile(&self, quarters: u8) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let place = (sorted.len() - 1) * usize::from(quarters);
        let below = sorted[place / 4];
        let above = sorted[place.div_ceil(4)];
        below + (above - below) * [0.0, 0.25, 0.5, 0.75][place % 4]
    }
}

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(Vec::from_iter(values))
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        let [low, median, high] = [1, 2, 3].map(|quarters| self.quartile(quarters));
        write!(f, "{median:.digits$} ({low:.digits$}–{high:.digits$})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_interpolate() {
        let samples = Samples::from_iter([4.0, 1.0, 3.0, 2.0]);
        assert_eq!(samples.to_string(), "2.50 (1.75–3.25)");
    }

    #[test]
    fn results_stay_with_their_contender_while_each_gets_to_go_first() {
        let mut calls = Vec::new();
        let results = interleave(&['a', 'b', 'c'], 6, |&name| {
            calls.push(name);
            Ok(name)
        });
        assert_eq!(results.unwrap(), [['a'; 6], ['b'; 6], ['c'; 6]]);
        for name in ['a', 'b', 'c'] {
            assert!(calls.chunks(3).any(|round| round[0] == name));
        }
    }
}
