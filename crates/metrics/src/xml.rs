//! Reads Intel's metric XML. A file is first skimmed for its sets, and a set is parsed only when it is wanted.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::equation::parse_rpn;
use crate::errata::correct;
use crate::{
    Bank, Condition, Counter, Expr, Kind, MetricSet, MetricsError, Platform, RawCounter, Register,
    RegisterBlock, RegisterType, ReportFormat, Unit,
};

const MAX_COUNTERS_IN_A_SET: usize = 1024;
const MAX_ATTRIBUTES: usize = 64;
const MAX_DEPTH: usize = 32;

/// A set as skimming finds it.
pub(crate) struct Entry {
    pub symbol: String,
    pub name: String,
    pub description: String,
    pub guid: String,
    pub chipset: String,
    pub range: Range<usize>,
}

type Problem = String;

/// Calls `visit` with each opening tag and its depth, and with `None` when an element at that depth closes.
pub(crate) fn walk(
    file: &str,
    text: &str,
    range: Range<usize>,
    mut visit: impl FnMut(Option<&BytesStart<'_>>, usize, Range<usize>) -> Result<(), Problem>,
) -> Result<(), MetricsError> {
    let broken = |offset: usize, problem: Problem| MetricsError::BrokenFile {
        file: file.to_owned(),
        line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
        problem,
    };
    let mut reader = Reader::from_str(&text[range.clone()]);
    let mut depth = 0;
    loop {
        let start = range.start + reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            broken(range.start + reader.error_position() as usize, format!("broken XML: {error}"))
        })?;
        let place = start..range.start + reader.buffer_position() as usize;
        match event {
            Event::Start(_) if depth == MAX_DEPTH => {
                Err(format!("elements nest more than {MAX_DEPTH} deep"))
            }
            Event::Start(tag) => {
                depth += 1;
                visit(Some(&tag), depth - 1, place)
            }
            Event::Empty(tag) => {
                visit(Some(&tag), depth, place.clone()).and_then(|()| visit(None, depth, place))
            }
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                visit(None, depth, place)
            }
            Event::Eof if depth > 0 => {
                Err("broken XML: the file ends inside an element".to_owned())
            }
            Event::Eof => return Ok(()),
            _ => Ok(()),
        }
        .map_err(|problem| broken(start, problem))?;
    }
}

pub(crate) fn skim(file: &str, text: &str) -> Result<Vec<Entry>, MetricsError> {
    let mut entries: Vec<Entry> = Vec::new();
    let (mut has_root, mut in_set) = (false, false);
    walk(file, text, 0..text.len(), |tag, depth, place| {
        match (tag, depth) {
            (Some(tag), 0) => has_root = tag.name().as_ref() == "metrics",
            (Some(tag), 1) if has_root && tag.name().as_ref() == "set" => {
                let attributes = Attributes::of(tag)?;
                let symbol = attributes.required("symbol_name")?;
                entries.push(Entry {
                    symbol: symbol.to_owned(),
                    name: attributes.get("name").unwrap_or(symbol).to_owned(),
                    description: attributes.get("description").unwrap_or_default().to_owned(),
                    guid: attributes.required("hw_config_guid")?.to_lowercase(),
                    chipset: attributes.get("chipset").unwrap_or_default().to_owned(),
                    range: place,
                });
                in_set = true;
            }
            (None, 1) if std::mem::take(&mut in_set) => {
                if let Some(entry) = entries.last_mut() {
                    entry.range.end = place.end;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    if !has_root {
        let problem = "this is not metric XML: it has no <metrics> element at the top".to_owned();
        return Err(MetricsError::BrokenFile { file: file.to_owned(), line: 1, problem });
    }
    Ok(entries)
}

pub(crate) fn parse_set(
    platform: &'static Platform,
    file: &str,
    text: &str,
    range: Range<usize>,
) -> Result<MetricSet, MetricsError> {
    let mut parser = SetParser::new(platform, &text[range.clone()]);
    walk(file, text, range, |tag, _, _| tag.map_or(Ok(()), |tag| parser.element(tag)))?;
    if parser.set.symbol.is_empty() {
        let problem = "there is no <set> element".to_owned();
        return Err(MetricsError::BrokenFile { file: file.to_owned(), line: 1, problem });
    }
    Ok(parser.set)
}

pub(crate) struct SetParser {
    pub set: MetricSet,
    positions: HashMap<String, usize>,
}

impl SetParser {
    pub fn new(platform: &'static Platform, xml: &str) -> SetParser {
        let set = MetricSet {
            platform,
            symbol: String::new(),
            name: String::new(),
            description: String::new(),
            guid: String::new(),
            chipset: String::new(),
            format: platform.render_format(),
            counters: Vec::new(),
            register_blocks: Vec::new(),
            xml: xml.to_owned(),
        };
        SetParser { set, positions: HashMap::new() }
    }

    pub fn element(&mut self, tag: &BytesStart<'_>) -> Result<(), Problem> {
        let attributes = Attributes::of(tag)?;
        match tag.name().as_ref() {
            "set" => self.header(&attributes),
            "counter" => {
                let symbol = attributes.required("symbol_name")?;
                self.counter(symbol, &attributes)
                    .map_err(|problem| format!("counter {symbol}: {problem}"))
            }
            "register_config" => self.block(&attributes),
            "register" => {
                let block = self.set.register_blocks.last_mut();
                let block = block.ok_or("a <register> stands outside any <register_config>")?;
                let (address, value) = (attributes.hex("address")?, attributes.hex("value")?);
                block.registers.push(Register { kind: block.kind, address, value });
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn header(&mut self, attributes: &Attributes<'_>) -> Result<(), Problem> {
        let set = &mut self.set;
        set.symbol = attributes.required("symbol_name")?.to_owned();
        set.name = attributes.get("name").unwrap_or(&set.symbol).to_owned();
        set.guid = attributes.required("hw_config_guid")?.to_lowercase();
        set.description = attributes.get("description").unwrap_or_default().to_owned();
        set.chipset = attributes.get("chipset").unwrap_or(set.platform.name).to_lowercase();
        set.format = match attributes.get("oa_format") {
            None | Some("256B_GENERIC_NOA16") => set.platform.render_format(),
            Some("128B_MPEC8_NOA16") => ReportFormat::Mpec8u32,
            Some("192B_MPEC8LL_NOA16") => ReportFormat::Mpec8u64,
            Some("576B_PEC64LL") => ReportFormat::Pec64u64,
            Some(other) => return Err(format!("the report format {other} is unknown")),
        };
        Ok(())
    }

    fn counter(&mut self, symbol: &str, attributes: &Attributes<'_>) -> Result<(), Problem> {
        if self.set.counters.len() == MAX_COUNTERS_IN_A_SET {
            return Err(format!("a set may have {MAX_COUNTERS_IN_A_SET} counters at most"));
        }
        if self.positions.contains_key(symbol) {
            return Err("the set has two counters of this name".to_owned());
        }
        let written = attributes.required("equation")?;
        let (corrected, correction) = correct(self.set.platform, symbol, written).unzip();
        let equation = corrected.unwrap_or_else(|| written.to_owned());
        let expression = self.expression("equation", &equation)?;
        let watermark = |name| {
            let parse = |text: &str| {
                text.parse::<f64>().map_err(|_| format!("{name} is \"{text}\", not a number"))
            };
            attributes.get(name).map(parse).transpose()
        };
        let text = |name| attributes.get(name).unwrap_or_default().to_owned();
        let counter = Counter {
            symbol: symbol.to_owned(),
            name: attributes.get("name").unwrap_or(symbol).to_owned(),
            description: text("description"),
            group: text("mdapi_group"),
            unit: Unit::new(&text("units")),
            kind: self.kind(&expression),
            whole: match attributes.required("data_type")? {
                "uint64" | "uint32" | "bool32" => true,
                "float" | "double" => false,
                other => return Err(format!("data_type is \"{other}\", not uint64 or float")),
            },
            equation,
            expression,
            correction,
            maximum: attributes
                .get("max_equation")
                .map(|rpn| self.expression("max_equation", rpn))
                .transpose()?,
            availability: self.condition(attributes)?,
            watermarks: watermark("low_watermark")?.zip(watermark("high_watermark")?),
        };
        self.positions.insert(symbol.to_owned(), self.set.counters.len());
        self.set.counters.push(counter);
        Ok(())
    }

    /// The XML's `semantic_type` is only a hint, so the kind is taken from the equation.
    fn kind(&self, expression: &Expr) -> Kind {
        let kind_of =
            |symbol: &str| self.positions.get(symbol).map(|&at| self.set.counters[at].kind);
        let time = Expr::Raw(RawCounter { bank: Bank::GpuTime, index: 0 });
        expression.kind(&|leaf| match leaf {
            Expr::Counter(symbol) => kind_of(symbol).unwrap_or(Kind::Ratio),
            _ if *leaf == time => Kind::Duration,
            _ => Kind::Count,
        })
    }

    fn block(&mut self, attributes: &Attributes<'_>) -> Result<(), Problem> {
        let name = attributes.required("type")?;
        let kind = [RegisterType::Noa, RegisterType::Oa, RegisterType::Flex]
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("the register type is \"{name}\", not NOA, OA or FLEX"))?;
        let priority = attributes
            .get("priority")
            .map(|text| text.parse().map_err(|_| format!("priority is \"{text}\", not a number")))
            .transpose()?;
        let availability = self.condition(attributes)?;
        self.set.register_blocks.push(RegisterBlock {
            kind,
            availability,
            priority,
            registers: Vec::new(),
        });
        Ok(())
    }

    fn condition(&self, attributes: &Attributes<'_>) -> Result<Option<Condition>, Problem> {
        let Some(rpn) = attributes.get("availability") else { return Ok(None) };
        Ok(Some(Condition {
            equation: rpn.to_owned(),
            expression: self.expression("availability", rpn)?,
        }))
    }

    fn expression(&self, attribute: &str, rpn: &str) -> Result<Expr, Problem> {
        parse_rpn(rpn, &|name| self.positions.contains_key(name))
            .map_err(|problem| format!("in its {attribute}, {problem}"))
    }
}

pub(crate) struct Attributes<'a> {
    element: &'a str,
    pairs: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Attributes<'a> {
    pub fn of(tag: &'a BytesStart<'_>) -> Result<Self, Problem> {
        let mut pairs = Vec::new();
        for attribute in tag.attributes() {
            if pairs.len() == MAX_ATTRIBUTES {
                return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes"));
            }
            let attribute = attribute.map_err(|error| format!("broken XML: {error}"))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let mut value = value.map_err(|error| format!("broken XML: {error}"))?;
            // A capture carries its set, and a terminal would obey the escapes in a stranger's.
            if value.contains(char::is_control) {
                value = value.replace(char::is_control, " ").into();
            }
            pairs.push((attribute.key.into_inner(), value));
        }
        Ok(Attributes { element: tag.name().into_inner(), pairs })
    }

    pub fn into_pairs(self) -> Vec<(String, String)> {
        self.pairs.into_iter().map(|(name, value)| (name.to_owned(), value.into_owned())).collect()
    }

    /// A blank attribute counts as absent.
    fn get(&self, name: &str) -> Option<&str> {
        self.pairs
            .iter()
            .find(|pair| pair.0 == name)
            .map(|pair| pair.1.as_ref())
            .filter(|text| !text.trim().is_empty())
    }

    fn required(&self, name: &str) -> Result<&str, Problem> {
        self.get(name).ok_or_else(|| format!("a <{}> has no {name}", self.element))
    }

    fn hex(&self, name: &str) -> Result<u32, Problem> {
        let text = self.required(name)?.trim();
        let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).ok_or_else(|| {
            format!("a register's {name} is \"{text}\", not a 32-bit number like 0x9888")
        })
    }
}

impl MetricSet {
    /// Parses a `<set>` element, such as [`MetricSet::xml`]. `origin` names it in errors.
    pub fn from_xml(
        platform: &'static Platform,
        xml: &str,
        origin: &str,
    ) -> Result<MetricSet, MetricsError> {
        parse_set(platform, origin, xml, 0..xml.len())
    }
}
