//! The sets of `metrics/oa/`, whose README gives the format. A set becomes metric XML when it is wanted, so that one
//! parser reads every set and a capture can carry it.

use std::collections::HashMap;
use std::sync::LazyLock;

use quick_xml::escape::escape;

use crate::xml::Entry;
use crate::{Kind, Platform, Unit};

/// The `metrics/` folder of the source tree.
pub(crate) static BUILT_IN: include_dir::Dir<'_> =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../metrics");

/// What is the same about a built-in counter in every set that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct BuiltInCounter {
    pub symbol: &'static str,
    pub name: &'static str,
    pub description: &'static str,
    pub group: &'static str,
    pub unit: Unit,
    pub kind: Kind,
}

impl BuiltInCounter {
    /// Those of older GPUs come first. No set is parsed for this.
    pub fn all() -> impl Iterator<Item = BuiltInCounter> {
        lines(file("counters.txt")).map(|line| {
            let [symbol, name, group, unit, _, kind] = columns(line);
            let kind = match kind {
                "ratio" => Kind::Ratio,
                "duration" => Kind::Duration,
                _ => Kind::Count,
            };
            let (description, unit) = (description(symbol), Unit::new(unit));
            BuiltInCounter { symbol, name, description, group, unit, kind }
        })
    }
}

const SEPARATOR: &str = " | ";

/// The text of a platform's sets, if it has any.
pub(crate) fn platform_file(platform: &Platform) -> Option<&'static include_dir::File<'static>> {
    BUILT_IN.get_file(format!("oa/platforms/{}.txt", platform.name))
}

/// Finds the sets in a platform's text. Each is a paragraph.
pub(crate) fn skim(platform: &Platform, text: &str) -> Vec<Entry> {
    static PURPOSES: LazyLock<Table> = LazyLock::new(|| table("purposes.txt"));
    let mut start = 0;
    let entry = |paragraph: &str| {
        let range = start..start + paragraph.len();
        start = range.end;
        let head = paragraph.lines().next()?.strip_prefix("set ")?;
        let [symbol, guid] = columns(head);
        let own = |name| attributes(head).find(|pair| pair.0 == name).map(|pair| pair.1);
        Some(Entry {
            symbol: symbol.to_owned(),
            name: own("name").unwrap_or(symbol).to_owned(),
            description: own("description").or(PURPOSES.get(symbol).copied())?.to_owned(),
            guid: guid.to_owned(),
            chipset: platform.name.to_uppercase(),
            range,
        })
    };
    text.split_inclusive("\n\n").filter_map(entry).collect()
}

/// The `<set>` element of an entry that [`skim`] found in `text`.
pub(crate) fn set_element(text: &str, entry: &Entry) -> String {
    let mut lines = lines(&text[entry.range.clone()]);
    let head = [
        ("symbol_name", &*entry.symbol),
        ("name", &entry.name),
        ("description", &entry.description),
        ("chipset", &entry.chipset),
        ("hw_config_guid", &entry.guid),
    ];
    let mut xml = format!("<set{}>\n", merged(&head, lines.next().unwrap_or_default()));
    let (counters, registers): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(SEPARATOR));
    xml.extend(counters.into_iter().map(counter_element));
    let registers: Vec<_> = registers.iter().filter_map(|line| line.split_once(' ')).collect();
    for block in registers.chunk_by(|a, b| a.0 == b.0) {
        let kind = block[0].0;
        xml += &format!("<register_config type=\"{kind}\">\n");
        let writes = block.iter().flat_map(|line| line.1.split(' '));
        for (address, value) in writes.filter_map(|write| write.split_once('=')) {
            xml += &format!("<register address=\"0x{address}\" value=\"0x{value}\"/>\n");
        }
        xml += "</register_config>\n";
    }
    xml + "</set>"
}

/// The `<counter>` elements of an entry's counters whose symbols are `wanted`.
pub(crate) fn counter_elements(text: &str, entry: &Entry, wanted: impl Fn(&str) -> bool) -> String {
    let is_wanted = |line: &&str| line.split_once(SEPARATOR).is_some_and(|parts| wanted(parts.0));
    lines(&text[entry.range.clone()]).skip(1).filter(is_wanted).map(counter_element).collect()
}

fn counter_element(line: &str) -> String {
    static COUNTERS: LazyLock<Table> = LazyLock::new(|| table("counters.txt"));
    let [symbol, equation] = columns(line);
    let [name, group, unit, data_type] = columns(COUNTERS.get(symbol).unwrap_or(&""));
    let usual = [
        ("symbol_name", symbol),
        ("name", name),
        ("description", description(symbol)),
        ("mdapi_group", group),
        ("units", unit),
        ("data_type", data_type),
        ("equation", equation),
    ];
    format!("<counter{}/>\n", merged(&usual, line))
}

fn description(symbol: &str) -> &'static str {
    static DESCRIPTIONS: LazyLock<Table> = LazyLock::new(|| table("descriptions.txt"));
    let of_family = || {
        let words = symbol.split(|letter: char| letter.is_ascii_digit());
        let mut family = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("#");
        family.extend(symbol.ends_with(|letter: char| letter.is_ascii_digit()).then_some('#'));
        DESCRIPTIONS.get(family.as_str())
    };
    DESCRIPTIONS.get(symbol).or_else(of_family).unwrap_or(&"")
}

/// XML attributes: those that `line` gives, and the `usual` ones that it does not.
fn merged(usual: &[(&str, &str)], line: &str) -> String {
    let kept = usual.iter().copied().filter(|pair| attributes(line).all(|own| own.0 != pair.0));
    kept.chain(attributes(line))
        .map(|(name, value)| format!(" {name}=\"{}\"", escape(value)))
        .collect()
}

/// The `name=value` columns that follow a line's first two.
fn attributes(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split(SEPARATOR).skip(2).filter_map(|column| column.split_once('='))
}

fn columns<const COUNT: usize>(line: &str) -> [&str; COUNT] {
    let mut columns = line.split(SEPARATOR);
    std::array::from_fn(|_| columns.next().unwrap_or_default())
}

/// From a line's first column to the rest of it.
type Table = HashMap<&'static str, &'static str>;

fn table(name: &str) -> Table {
    lines(file(name)).filter_map(|line| line.split_once(SEPARATOR)).collect()
}

fn file(name: &str) -> &'static str {
    let file = BUILT_IN.get_file(format!("oa/{name}"));
    file.and_then(|file| file.contents_utf8()).expect("the tests load every built-in set")
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
