//! Guessing which name was meant. The derive uses this too, so it needs nothing of naga.

/// The one of `known` that is closest to `name`, if at most about a third of it has to change.
#[must_use]
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let lowered = name.to_lowercase();
    let length = name.chars().count();
    known
        .iter()
        .map(|&word| (strsim::osa_distance(&lowered, &word.to_lowercase()), word))
        .filter(|&(distance, word)| 3 * distance <= word.chars().count().max(length + 1))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}
