//! Edits the text of a file of counters in place, so that its comments and its order stay.

use std::ops::Range;

use oascope_metrics::Formula;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

type Result<T> = std::result::Result<T, String>;
type Item<'a> = Spanned<DeValue<'a>>;
/// A stretch of the text, and what takes its place.
type Splice = (Range<usize>, String);

pub fn add(text: &str, counter: &Formula) -> Result<String> {
    let (file, fields) = (parse(text)?, brief(counter)?);
    match file.get("counter").map(Spanned::span) {
        // `counter = [...]`, as the app once left it when the last counter was deleted.
        Some(list) if !text[list.start..].starts_with("[[") => {
            let is_empty = counters(&file).next().is_none();
            let splice = match is_empty {
                true => (lines_of(text, list), String::new()),
                false => {
                    (list.start..list.start + 1, format!("[{fields}, ", fields = inline(fields)))
                }
            };
            let edited = spliced(text, vec![splice]);
            if is_empty { add(&edited, counter) } else { Ok(edited) }
        }
        _ => Ok(format!("{}\n\n[[counter]]\n{fields}", text.trim_end())),
    }
}

/// Changes only the keys that differ, and the formulas that name the counter if its symbol does.
pub fn replace(text: &str, old: &Formula, new: &Formula) -> Result<String> {
    let file = parse(text)?;
    let (item, table) = find(&file, &old.symbol).ok_or("the counter is gone")?;
    let (before, after) = (brief(old)?, brief(new)?);
    let mut splices = Vec::new();
    if is_inline(text, item) {
        splices.push((item.span(), inline(after)));
    } else {
        let removed = before.keys().filter(|key| !after.contains_key(*key));
        let removed = removed.filter_map(|key| table.get(key.as_str()));
        splices.extend(removed.map(|value| (lines_of(text, value.span()), String::new())));
        let header_end = lines_of(text, item.span()).end;
        for (key, value) in after.iter().filter(|&(key, value)| before.get(key) != Some(value)) {
            splices.push(match table.get(key.as_str()) {
                Some(written) => (written.span(), value.to_string()),
                None => (header_end..header_end, format!("{key} = {value}\n")),
            });
        }
    }

    let others = counters(&file).filter(|(other, _)| other.span() != item.span());
    let shared =
        ["inputs", "steps"].into_iter().filter_map(|key| file.get(key)?.get_ref().as_table());
    let formulas = others.filter_map(|(_, table)| table.get("formula"));
    for written in formulas.chain(shared.flat_map(|table| table.values())) {
        let formula = written.get_ref().as_str().unwrap_or_default();
        let renamed = renamed(formula, &old.symbol, &new.symbol);
        if old.symbol != new.symbol && renamed != formula {
            splices.push((written.span(), toml::Value::from(renamed).to_string()));
        }
    }
    Ok(spliced(text, splices))
}

pub fn remove(text: &str, symbol: &str) -> Result<String> {
    let file = parse(text)?;
    let Some((item, table)) = find(&file, symbol) else { return Ok(text.to_owned()) };
    let Range { start, end } = item.span();
    let stretch = if is_inline(text, item) {
        let rest = text[end..].trim_start().strip_prefix(',').unwrap_or(&text[end..]);
        start..text.len() - rest.len()
    } else {
        lines_of(text, start..table.values().map(|value| value.span().end).max().unwrap_or(end))
    };
    Ok(spliced(text, vec![(stretch, String::new())]))
}

fn parse(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| error.to_string())
}

fn counters<'a>(file: &'a DeTable<'a>) -> impl Iterator<Item = (&'a Item<'a>, &'a DeTable<'a>)> {
    let list = file.get("counter").and_then(|list| list.get_ref().as_array());
    list.into_iter().flatten().filter_map(|item| Some((item, item.get_ref().as_table()?)))
}

fn find<'a>(file: &'a DeTable<'a>, symbol: &str) -> Option<(&'a Item<'a>, &'a DeTable<'a>)> {
    counters(file)
        .find(|(_, table)| table.get("symbol").and_then(|it| it.get_ref().as_str()) == Some(symbol))
}

fn is_inline(text: &str, item: &Item) -> bool {
    text[item.span().start..].starts_with('{')
}

fn inline(fields: toml::Table) -> String {
    toml::Value::Table(fields).to_string()
}

/// Without the keys that have their defaults, since people read and edit this file.
fn brief(counter: &Formula) -> Result<toml::Table> {
    let table_of = |counter| toml::Table::try_from(counter).map_err(|error| error.to_string());
    let (defaults, mut table) = (table_of(Formula::default())?, table_of(counter.clone())?);
    table.retain(|key, value| defaults.get(key) != Some(value));
    Ok(table)
}

/// The whole lines that a stretch touches.
fn lines_of(text: &str, Range { start, end }: Range<usize>) -> Range<usize> {
    let line_end = text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
    text[..start].rfind('\n').map_or(0, |at| at + 1)..line_end
}

fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(stretch, _)| (stretch.start, stretch.end));
    let mut text = text.to_owned();
    for (stretch, replacement) in splices.into_iter().rev() {
        text.replace_range(stretch, &replacement);
    }
    text
}

/// `formula` with each mention of the counter `old` changed. Variables and functions of that name stay.
fn renamed(formula: &str, old: &str, new: &str) -> String {
    let is_name_part = |letter: char| letter.is_alphanumeric() || "_#$[]".contains(letter);
    let (mut edited, mut rest) = (String::new(), formula);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '`' => rest[1..].find('`').map(|at| at + 2),
            _ if is_name_part(first) => rest.find(|letter| !is_name_part(letter)),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        let is_mention = token.trim_matches('`').eq_ignore_ascii_case(old)
            && !rest.trim_start().starts_with('(');
        edited.push_str(if is_mention { new } else { token });
    }
    edited
}
