/// A column's name without case, spaces or punctuation, which spreadsheets and people change freely.
pub(crate) fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name in a dialect's description.
#[derive(Debug, serde::Deserialize)]
#[serde(from = "String")]
pub(crate) enum Pattern {
    Key(String),
    /// Merging rocprof's passes numbers the repeats: `wave_size_1`, `obj_2`.
    Numbered(String),
    /// With `*` for any text. Punctuation counts here, or `TA_*` would fit `Tasks`.
    Wild(String),
}

impl From<String> for Pattern {
    fn from(text: String) -> Pattern {
        match text {
            _ if text.contains('*') => Pattern::Wild(text.to_lowercase().replace(' ', "_")),
            _ if text.ends_with('#') => Pattern::Numbered(key(&text)),
            _ => Pattern::Key(key(&text)),
        }
    }
}

/// Gives a search for the first of some patterns that `name` fits.
pub(crate) fn finder(name: &str) -> impl Fn(&[Pattern]) -> Option<usize> + use<> {
    let (key, lower) = (key(name), name.to_lowercase().replace(' ', "_"));
    move |patterns| {
        patterns.iter().position(|pattern| match pattern {
            Pattern::Key(wanted) => *wanted == key,
            Pattern::Numbered(stem) => stem == key.trim_end_matches(char::is_numeric),
            Pattern::Wild(wild) => fits(wild, &lower).is_some(),
        })
    }
}

fn fits(wild: &str, name: &str) -> Option<()> {
    let mut pieces = wild.split('*');
    let rest = name.strip_prefix(pieces.next()?)?.strip_suffix(pieces.next_back()?)?;
    pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).map(drop)
}
