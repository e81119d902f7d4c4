/// A column's name without case, spaces or punctuation, which spreadsheets and people change freely.
pub(crate) fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
