//! Forgiving search over names and descriptions.

use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// Letters strewn over a long name score less than this each, and are no match to a reader.
const MIN_SCORE_PER_LETTER: usize = 18;

pub struct Search {
    words: Vec<(String, Atom)>,
    matcher: Matcher,
    buffer: Vec<char>,
}

pub struct Found {
    pub score: u32,
    /// Positions of the title's letters that matched.
    pub hits: Vec<u32>,
}

impl Search {
    pub fn new(query: &str) -> Self {
        let words = query.split([' ', '_']).filter(|word| !word.is_empty()).map(|word| {
            (
                word.to_lowercase(),
                Atom::new(word, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy, false),
            )
        });
        Self { words: words.collect(), matcher: Matcher::new(Config::DEFAULT), buffer: Vec::new() }
    }

    /// Every word must match the title or the alias loosely, or stand in the description as typed.
    pub fn matches(&mut self, title: &str, alias: &str, description: &str) -> Option<Found> {
        let mut found = Found { score: 0, hits: Vec::new() };
        for (word, atom) in &self.words {
            let mut loosely = |text: &str| {
                let mut hits = Vec::new();
                let score = atom.indices(
                    Utf32Str::new(text, &mut self.buffer),
                    &mut self.matcher,
                    &mut hits,
                )?;
                let plain = usize::from(score) >= MIN_SCORE_PER_LETTER * hits.len()
                    || text.to_lowercase().contains(word);
                plain.then_some((u32::from(score), hits))
            };
            let (score, hits) = loosely(title)
                .or_else(|| loosely(alias).map(|(score, _)| (score, Vec::new())))
                .or_else(|| description.to_lowercase().contains(word).then(Default::default))?;
            found.score += score;
            found.hits.extend(hits);
        }
        if !self.words.is_empty() {
            // Of equal matches, the shorter title is the closer.
            found.score = found.score * 256 + 255u32.saturating_sub(title.len() as u32);
        }
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(query: &str, title: &str) -> Option<u32> {
        Search::new(query)
            .matches(title, "GPU_MEMORY_BYTE_READ", "Traffic from DRAM.")
            .map(|found| found.score)
    }

    #[test]
    fn words_match_in_any_order_and_case_by_title_alias_or_description() {
        for query in ["read mem", "MEMRD", "gpu_memory_byte", "dram", ""] {
            assert!(score(query, "Memory Read").is_some(), "{query}");
        }
        assert_eq!(score("sampler", "Memory Read"), None);
        assert_eq!(score("stall", "Shared Local Memory Bank Conflicts Total Pull"), None);
    }

    #[test]
    fn a_title_outranks_a_description_and_a_longer_title() {
        assert!(score("dram", "DRAM Busy") > score("dram", "DRAM Busy Cycles"));
        assert!(score("dram", "DRAM Busy Cycles") > score("dram", "Reads"));
    }
}
