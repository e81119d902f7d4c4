//! Results go to standard output, and everything else to standard error.
//!
//! Nothing here uses `println!`, which panics once the reader of a pipe has left.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use oascope_export::spreadsheet_text;
use serde::Serialize;

/// Buffered, and stripped of styles unless it is a terminal. The caller flushes.
pub fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// Standard output for data, unbuffered. A file or a pipe gets every byte, and a terminal nothing that it would obey.
pub fn data_out() -> impl Write {
    let out = io::stdout().lock();
    DataOut { is_terminal: out.is_terminal(), out, last_byte: 0 }
}

struct DataOut {
    out: io::StdoutLock<'static>,
    is_terminal: bool,
    last_byte: u8,
}

impl Write for DataOut {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return self.out.write(bytes);
        }
        let harmless = |&byte: &u8| match (std::mem::replace(&mut self.last_byte, byte), byte) {
            (_, b'\n') => byte,
            (_, ..b' ' | 0x7f) => b' ',
            // In UTF-8 these are the C1 controls, which become a no-break space.
            (0xc2, 0x80..0xa0) => 0xa0,
            _ => byte,
        };
        let shown: Vec<u8> = bytes.iter().map(harmless).collect();
        self.out.write_all(&shown).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(data_out());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

pub fn print_csv<Row: IntoIterator<Item: AsRef<str>>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(header)?;
    for row in rows {
        csv.write_record(row.into_iter().map(|cell| spreadsheet_cell(cell.as_ref())))?;
    }
    csv.flush()?;
    data_out().write_all(csv.get_ref())
}

/// A negative number stays a number.
fn spreadsheet_cell(cell: &str) -> String {
    if cell.parse::<f64>().is_ok() { cell.into() } else { spreadsheet_text(cell).into() }
}

/// Text from a file, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow.on_default().bold(), message);
}

pub fn note(message: impl Display) {
    tell("note", Style::new().bold(), message);
}

pub fn error(message: impl Display) {
    tell("error", AnsiColor::Red.on_default().bold(), message);
}

fn tell(label: &str, style: Style, message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.lines().map(printable).collect();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}

/// One line of a terminal, written over as it changes.
#[derive(Default)]
pub struct StatusLine(String);

impl StatusLine {
    pub fn show(&mut self, text: String) {
        if text != self.0 && io::stderr().is_terminal() {
            // Progress that cannot be shown is no reason to stop.
            let _ = write!(io::stderr(), "\r{:1$}\r{text}", "", self.0.len());
        }
        self.0 = text;
    }
}
