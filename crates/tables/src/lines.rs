//! Finds line ends by bytes, since a search by characters takes seconds on a large table.

use memchr::memchr2_iter;

/// The pieces of `text` between carriage returns and line feeds. The two together leave an empty piece.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr2_iter(b'\r', b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The number that an editor shows for the line of the record at `offset`.
pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    let before = &text[..text.len() - text[offset..].trim_start_matches(['\r', '\n']).len()];
    let ends = memchr2_iter(b'\r', b'\n', before.as_bytes());
    1 + ends.filter(|&end| !before[end..].starts_with("\r\n")).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_text_splits_and_counts_as_by_characters() {
        let mut texts = vec![String::new()];
        for _ in 0..7 {
            for text in &texts {
                assert!(lines(text).eq(text.split(['\r', '\n'])), "{text:?}");
                let with_line_feeds = text.replace("\r\n", "\n").replace('\r', "\n");
                assert_eq!(
                    line_number(&format!("{text}last"), text.len()),
                    with_line_feeds.split('\n').count(),
                    "{text:?}"
                );
            }
            let longer = |text: &String| ['é', '\r', '\n'].map(|last| format!("{text}{last}"));
            texts = texts.iter().flat_map(longer).collect();
        }
    }
}
