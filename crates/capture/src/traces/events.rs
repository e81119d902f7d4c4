//! Streams the events of a Chrome trace, so that only one is in memory at a time.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

const MAX_BYTES: u64 = 16 << 30;
/// Of an event, or of any other value at the top of the file.
const MAX_VALUE_BYTES: u64 = 64 << 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    pub ph: String,
    pub cat: String,
    pub name: String,
    /// Numbers, fractions or strings, as written.
    pub pid: Option<Box<RawValue>>,
    pub tid: Option<Box<RawValue>>,
    /// Microseconds. An `f64` would hold a Unix time only to a quarter of one.
    pub ts: Option<Box<RawValue>>,
    pub dur: Option<Box<RawValue>>,
    pub args: Args,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Args {
    pub name: Value,
    pub start_time: Value,
}

pub trait Listener {
    fn event(&mut self, event: Event) -> Result<(), String>;
    fn base_time_ns(&mut self, ns: i64);
}

/// True if the file is whole. A killed program leaves its list open, and the events up to there stand.
pub fn read(bytes: impl Read, listener: &mut impl Listener) -> Result<bool, String> {
    let value_bytes = Cell::new(0);
    let bounded = Bounded { bytes, in_all: 0, value_bytes: &value_bytes };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(bounded));
    match (Events { listener, value_bytes: &value_bytes }).deserialize(&mut json) {
        Ok(()) => Ok(true),
        Err(error)
            if error.is_eof() || error.io_error_kind() == Some(io::ErrorKind::UnexpectedEof) =>
        {
            Ok(false)
        }
        Err(error) => Err(error.to_string()),
    }
}

/// Microseconds as written, in nanoseconds.
pub fn parse_us(text: &str) -> Option<i64> {
    let text = text.trim_matches('"');
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    match whole.parse::<u64>() {
        Ok(whole) if fraction.bytes().all(|digit| digit.is_ascii_digit()) => {
            let tenths: i64 = format!("{fraction:0<4.4}").parse().ok()?;
            i64::try_from(whole).ok()?.checked_mul(1000)?.checked_add((tenths + 5) / 10)
        }
        _ => Some(text.parse::<f64>().ok()? * 1e3)
            .filter(|ns| ns.abs() < 9e18)
            .map(|ns| ns.round() as i64),
    }
}

struct Bounded<'a, R> {
    bytes: R,
    in_all: u64,
    value_bytes: &'a Cell<u64>,
}

impl<R: Read> Read for Bounded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.in_all += count as u64;
        self.value_bytes.update(|bytes| bytes + count as u64);
        match (self.in_all > MAX_BYTES, self.value_bytes.get() > MAX_VALUE_BYTES) {
            (true, _) => Err(io::Error::other("it passes the limit of 16 GiB")),
            (_, true) => Err(io::Error::other("an event passes the limit of 64 MiB")),
            _ => Ok(count),
        }
    }
}

/// A bare list of events, or an object that has one as `traceEvents`.
struct Events<'a, L> {
    listener: &'a mut L,
    value_bytes: &'a Cell<u64>,
}

impl<'de, L: Listener> DeserializeSeed<'de> for Events<'_, L> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de, L: Listener> Visitor<'de> for Events<'_, L> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of events")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(event) = list.next_element()? {
            self.value_bytes.set(0);
            self.listener.event(event).map_err(A::Error::custom)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            self.value_bytes.set(0);
            match key.as_str() {
                "traceEvents" => {
                    object.next_value_seed(Events { listener: &mut *self.listener, ..self })?
                }
                "baseTimeNanoseconds" => self.listener.base_time_ns(object.next_value()?),
                _ => object.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn microseconds_keep_every_nanosecond() {
        for (text, ns) in [
            ("1785636553808606.500000", Some(1_785_636_553_808_606_500)),
            ("2564861788518.618", Some(2_564_861_788_518_618)),
            ("7", Some(7000)),
            ("0.0416", Some(42)),
            ("1.5e3", Some(1_500_000)),
            ("-2.5", Some(-2500)),
            ("99999999999999999999", None),
            ("null", None),
        ] {
            assert_eq!(parse_us(text), ns, "{text}");
        }
    }
}
