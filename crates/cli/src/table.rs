//! Aligned tables for people.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::output::{self, printable};

const GAP: usize = 2;
/// One freak cell must not push every other row's columns off the screen.
const MAX_PADDED_WIDTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    /// `41.5 %`: the figure before the first space goes right, and its unit left.
    Figure,
}

pub struct Table {
    columns: Vec<Column>,
    lines: Vec<Line>,
    /// The cells of `lines`, end to end.
    text: String,
    header_written: bool,
}

struct Column {
    title: String,
    align: Align,
    /// The widest of each part that [`Column::split`] gives.
    widths: [usize; 2],
}

enum Line {
    Group(String),
    Cells(Vec<Cell>),
}

struct Cell {
    /// In the table's text.
    bytes: Range<usize>,
    /// Of each part that [`Column::split`] gives.
    widths: [usize; 2],
}

impl Table {
    /// A table whose titles are all empty has no header line.
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Table {
        let column =
            |(title, align)| Column { title: printable(title).into(), align, widths: [0; 2] };
        let columns: Vec<_> = columns.into_iter().map(column).collect();
        let header_written = columns.iter().all(|column| column.title.is_empty());
        Table { columns, lines: Vec::new(), text: String::new(), header_written }
    }

    /// A heading over the rows that follow.
    pub fn group(&mut self, title: &str) {
        self.lines.push(Line::Group(printable(title).into()));
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        let measured = self.columns.iter_mut().zip(cells).map(|(column, cell)| {
            let (cell, start) = (printable(cell.as_ref()), self.text.len());
            self.text += &cell;
            let widths = column.split(&cell).map(width);
            for (widest, width) in column.widths.iter_mut().zip(widths) {
                *widest = width.min(MAX_PADDED_WIDTH).max(*widest);
            }
            Cell { bytes: start..self.text.len(), widths }
        });
        self.lines.push(Line::Cells(measured.collect()));
    }

    pub fn print(mut self) -> io::Result<()> {
        let mut out = output::stdout();
        self.write(&mut out)?;
        out.flush()
    }

    /// Writes the rows so far and forgets them, so a long table can go out in pieces. Columns only ever widen.
    pub fn write(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
        let (widths, mut line) =
            (Vec::from_iter(self.columns.iter().map(Column::width)), String::new());
        let shown =
            || self.columns.iter().zip(&widths).enumerate().filter(|(_, (_, width))| **width > 0);
        if !std::mem::replace(&mut self.header_written, true) {
            for (_, (column, &room)) in shown() {
                let spare = room - width(&column.title);
                let margins = if column.align == Align::Left { [0, spare] } else { [spare, 0] };
                push_padded(&mut line, &column.title, margins);
            }
            writeln!(out, "{dim}{}{dim:#}", line.trim_end())?;
        }
        for (index, content) in self.lines.drain(..).enumerate() {
            match content {
                Line::Group(title) if index == 0 => writeln!(out, "{bold}{title}{bold:#}")?,
                Line::Group(title) => writeln!(out, "\n{bold}{title}{bold:#}")?,
                Line::Cells(cells) => {
                    line.clear();
                    for (at, (column, &room)) in shown().take_while(|(at, _)| *at < cells.len()) {
                        let Cell { bytes, widths } = &cells[at];
                        let margins = column.margins(*widths, room);
                        push_padded(&mut line, &self.text[bytes.clone()], margins);
                    }
                    writeln!(out, "{}", line.trim_end())?;
                }
            }
        }
        self.text.clear();
        Ok(())
    }
}

impl Column {
    /// The part of a cell that goes right, then the part that goes left.
    fn split<'a>(&self, cell: &'a str) -> [&'a str; 2] {
        let at = match self.align {
            Align::Left => 0,
            Align::Right => cell.len(),
            Align::Figure => cell.find(' ').unwrap_or(cell.len()),
        };
        [&cell[..at], &cell[at..]]
    }

    fn width(&self) -> usize {
        width(&self.title).max(self.widths[0] + self.widths[1])
    }

    /// The spaces before and after a cell whose parts have these widths.
    fn margins(&self, [right, left]: [usize; 2], room: usize) -> [usize; 2] {
        let left_room = if self.align == Align::Left { room } else { self.widths[1] };
        [(room - left_room).saturating_sub(right), left_room.saturating_sub(left)]
    }
}

fn width(text: &str) -> usize {
    // Cells hold no control characters, and the general rule is many times slower.
    if text.is_ascii() { text.len() } else { text.width() }
}

fn push_padded(line: &mut String, text: &str, [before, after]: [usize; 2]) {
    line.extend(std::iter::repeat_n(' ', before));
    line.push_str(text);
    line.extend(std::iter::repeat_n(' ', after + GAP));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(mut table: Table) -> String {
        let mut out = anstream::StripStream::new(Vec::new());
        table.write(&mut out).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    }

    #[test]
    fn figures_line_up_whatever_their_units_and_scripts() {
        let mut table =
            Table::new([("Name", Align::Left), ("Value", Align::Figure), ("N", Align::Right)]);
        table.row(["時間", "853.3 µs", "1"]);
        table.row(["Busy", "4.5 %", "20"]);
        assert_eq!(text(table), "Name     Value   N\n時間  853.3 µs   1\nBusy    4.5 %   20\n");
    }

    #[test]
    fn a_cell_cannot_break_its_line_or_steer_the_terminal() {
        let mut table = Table::new([("", Align::Left)]);
        table.row(["a\nb\u{1b}[2Jc"]);
        assert_eq!(text(table), "a b [2Jc\n");
    }
}
