//! Zones and markers as lines of text: `[TIME] begin NAME`, `[TIME] end [NAME]` and `[TIME] mark TEXT`.

use std::ops::Range;

use crate::layout::{MAX_TEXT_BYTES, plain_text};

/// Names the file to append them to.
pub const VARIABLE: &str = "OASCOPE_ZONES";

const MAX_OPEN_ZONES: usize = 1000;
/// A time further than this from now is in another unit, or on another clock.
const MAX_AGE_NS: u64 = 30 * 86_400 * 1_000_000_000;
const SYNTAX: &str = "is not `begin NAME`, `end` or `mark TEXT`";

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Zone { name: String, cpu_ns: Range<u64> },
    Marker { text: String, cpu_ns: u64 },
}

/// One moment on two clocks.
#[derive(Clone, Copy)]
pub struct Now {
    pub cpu_ns: u64,
    pub unix_ns: u64,
}

#[derive(Default)]
pub struct Script {
    /// The line whose end has yet to come.
    line: Vec<u8>,
    open: Vec<(String, u64)>,
    pub events: Vec<Event>,
    pub line_count: u64,
    first_fault: Option<String>,
    fault_count: u64,
}

impl Script {
    pub fn take(&mut self, bytes: &[u8], now: Now) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece.iter().take(MAX_TEXT_BYTES - self.line.len()));
            if piece.ends_with(b"\n") {
                let line = plain_text(&std::mem::take(&mut self.line));
                self.take_line(line.trim_start_matches('\u{feff}').trim(), now);
            }
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let fault = self.first_fault.iter().map(|fault| match self.fault_count {
            1 => format!("{fault}. It was left out"),
            count => format!("{fault}. In all, {count} lines were left out"),
        });
        let open = self.open.first().map(|(name, _)| {
            format!("`begin {name}` in ${VARIABLE} had no `end` when the recording ended, and was left out")
        });
        fault.chain(open).collect()
    }

    fn take_line(&mut self, line: &str, now: Now) {
        if line.is_empty() {
            return;
        }
        self.line_count += 1;
        if let Err(fault) = self.follow(line, now) {
            let shown = &line[..line.floor_char_boundary(80)];
            self.fault_count += 1;
            self.first_fault.get_or_insert_with(|| format!("`{shown}` in ${VARIABLE} {fault}"));
        }
    }

    fn follow(&mut self, line: &str, now: Now) -> Result<(), &'static str> {
        let (mut verb, mut text) = first_word(line);
        let mut cpu_ns = now.cpu_ns;
        if verb.starts_with(|letter: char| letter.is_ascii_digit()) {
            let unix_ns = seconds_as_ns(verb).filter(|ns| ns.abs_diff(now.unix_ns) < MAX_AGE_NS);
            let unix_ns = unix_ns.ok_or("does not start with the Unix time in seconds")?;
            cpu_ns = (now.cpu_ns + unix_ns).saturating_sub(now.unix_ns);
            (verb, text) = first_word(text);
        }
        match verb.to_ascii_lowercase().as_str() {
            "begin" | "mark" if text.is_empty() => return Err(SYNTAX),
            "begin" if self.open.len() == MAX_OPEN_ZONES => return Err("opens too many zones"),
            "begin" => self.open.push((text.to_owned(), cpu_ns)),
            "mark" => self.events.push(Event::Marker { text: text.to_owned(), cpu_ns }),
            "end" => {
                let at = self.open.iter().rposition(|(name, _)| text.is_empty() || name == text);
                let (name, start_ns) = self.open.remove(at.ok_or("ends no open zone")?);
                if cpu_ns < start_ns {
                    return Err("is earlier than its `begin`");
                }
                self.events.push(Event::Zone { name, cpu_ns: start_ns..cpu_ns });
            }
            _ => return Err(SYNTAX),
        }
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Exact, as a float would not be. Bash writes the decimal comma of the user's language.
fn seconds_as_ns(text: &str) -> Option<u64> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    format!("{whole}{fraction:0<9.9}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Now = Now { cpu_ns: 9_000_000_000, unix_ns: 1_800_000_009_000_000_000 };

    fn zone(name: &str, cpu_ns: Range<u64>) -> Event {
        Event::Zone { name: name.into(), cpu_ns }
    }

    #[test]
    fn lines_give_the_same_however_they_are_typed_and_cut() {
        let clean = "1800000001 begin a b\n1800000002.5 begin c\n1800000003.000000001 end a b\nmark hi\nend\n";
        let typed = "\u{feff}1800000001.0\tBEGIN  a b \r\n\n1800000002,50 Begin c\n1800000003.0000000019 end a b\n mark hi\nEnd\n";
        for (text, piece) in [(clean, 1000), (typed, 1000), (typed, 1)] {
            let mut script = Script::default();
            text.as_bytes().chunks(piece).for_each(|bytes| script.take(bytes, NOW));
            let marker = Event::Marker { text: "hi".into(), cpu_ns: NOW.cpu_ns };
            let zones =
                [zone("a b", 1_000_000_000..3_000_000_001), zone("c", 2_500_000_000..NOW.cpu_ns)];
            let [first, last] = zones;
            assert_eq!(script.events, [first, marker, last]);
            assert_eq!(script.warnings(), [""; 0]);
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_fault() {
        for (text, fault) in [
            ("start a\n", "`start a` in $OASCOPE_ZONES is not `begin NAME`"),
            ("begin\n", "is not `begin NAME`"),
            ("end\nend\n", "ends no open zone. In all, 2 lines"),
            ("1800000009000 mark a\n", "Unix time in seconds"),
            ("12.5 mark a\n", "Unix time in seconds"),
            ("begin a\n1800000001 end\n", "earlier than its `begin`"),
            ("begin a\n", "had no `end`"),
        ] {
            let mut script = Script::default();
            script.take(text.as_bytes(), NOW);
            assert_eq!(script.events, []);
            assert!(script.warnings()[0].contains(fault), "{:?}", script.warnings());
        }
    }
}
