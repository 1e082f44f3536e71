//! `enable`, `requires` and `diagnostic` directives at the top of a file that is not the first.
//!
//! WGSL wants directives before all declarations, so they move to the start of the joined text.
//! They stay on its first line, and leave spaces behind, so every line and column keeps its number.

use std::ops::Range;

use super::guard;
use crate::error::Error;
use crate::text::source::Source;
use crate::text::tokens::Tokens;

const KEYWORDS: [&str; 3] = ["enable", "requires", "diagnostic"];

pub(super) fn hoist(source: Source) -> Result<Source, Error> {
    let text = source.text();
    let later = &source.parts()[1.min(source.parts().len())..];
    let may_have_one = |range: &Range<usize>| {
        KEYWORDS
            .iter()
            .any(|word| text[range.clone()].contains(word))
    };
    if !later.iter().any(|part| may_have_one(&part.range)) {
        return Ok(source);
    }

    let tokens = Tokens::new(text);
    let in_place = leading(&tokens, 0).end;
    let mut preamble = String::new();
    let mut blanks = Vec::new();
    for part in later {
        let directives = leading(&tokens, tokens.at(part.range.start));
        let directives = directives.start..directives.end.min(tokens.at(part.range.end));
        if directives.is_empty() || directives.start < in_place {
            continue;
        }
        // A mistake in a directive is reported where the directive was written.
        let mut alone = Source::default();
        alone.push(
            &part.label,
            &text[part.range.start..tokens.end(directives.end - 1)],
        )?;
        guard::parse(&alone, &Tokens::new(alone.text()), |_| Ok(()))?;
        for token in directives {
            let word = tokens.text(token);
            let is_joined = tokens.start(token + 1) == tokens.end(token) && word != ";";
            preamble.extend([word, if is_joined { "" } else { " " }]);
            blanks.push((
                tokens.start(token)..tokens.end(token),
                " ".repeat(word.chars().count()),
            ));
        }
    }
    Ok(source.edited(&preamble, &blanks))
}

/// The tokens of the directives that follow each other from the token `first`.
pub(super) fn leading(tokens: &Tokens<'_>, first: usize) -> Range<usize> {
    let mut end = first;
    while KEYWORDS.contains(&tokens.text(end))
        && let Some(semicolon) = (end..tokens.all().len()).find(|&index| tokens.is(index, b';'))
    {
        end = semicolon + 1;
    }
    first..end
}
