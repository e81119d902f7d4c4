//! Aligned tables for people.

use std::io::{self, Write};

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
    Cells(Vec<String>),
}

impl Table {
    /// A table whose titles are all empty has no header line.
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Table {
        let column =
            |(title, align)| Column { title: printable(title).into(), align, widths: [0; 2] };
        let columns: Vec<_> = columns.into_iter().map(column).collect();
        let header_written = columns.iter().all(|column| column.title.is_empty());
        Table { columns, lines: Vec::new(), header_written }
    }

    /// A heading over the rows that follow.
    pub fn group(&mut self, title: &str) {
        self.lines.push(Line::Group(printable(title).into()));
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        let cells: Vec<String> =
            cells.into_iter().map(|cell| printable(cell.as_ref()).into()).collect();
        for (column, cell) in self.columns.iter_mut().zip(&cells) {
            let widths = column.split(cell).map(|part| part.width().min(MAX_PADDED_WIDTH));
            column.widths = [0, 1].map(|part| column.widths[part].max(widths[part]));
        }
        self.lines.push(Line::Cells(cells));
    }

    pub fn print(mut self) -> io::Result<()> {
        let mut out = output::stdout();
        self.write(&mut out)?;
        out.flush()
    }

    /// Writes the rows so far and forgets them, so a long table can go out in pieces. Columns only ever widen.
    pub fn write(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
        if !std::mem::replace(&mut self.header_written, true) {
            let titles = self.line(self.columns.iter().map(Column::padded_title));
            writeln!(out, "{dim}{titles}{dim:#}")?;
        }
        for (index, line) in std::mem::take(&mut self.lines).into_iter().enumerate() {
            match line {
                Line::Group(title) if index == 0 => writeln!(out, "{bold}{title}{bold:#}")?,
                Line::Group(title) => writeln!(out, "\n{bold}{title}{bold:#}")?,
                Line::Cells(cells) => {
                    let cells = self.columns.iter().zip(&cells);
                    writeln!(
                        out,
                        "{}",
                        self.line(cells.map(|(column, cell)| column.padded(cell)))
                    )?;
                }
            }
        }
        Ok(())
    }

    fn line(&self, cells: impl Iterator<Item = String>) -> String {
        let shown = cells.zip(&self.columns).filter(|(_, column)| column.width() > 0);
        let cells: Vec<_> = shown.map(|(cell, _)| cell).collect();
        cells.join(&" ".repeat(GAP)).trim_end().to_owned()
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
        self.title.width().max(self.widths[0] + self.widths[1])
    }

    fn padded(&self, cell: &str) -> String {
        let [right, left] = self.split(cell);
        match self.align {
            Align::Left => format!("{left}{}", padding(left, self.width())),
            _ => {
                let before = padding(right, self.width() - self.widths[1]);
                format!("{before}{right}{left}{}", padding(left, self.widths[1]))
            }
        }
    }

    fn padded_title(&self) -> String {
        let padding = padding(&self.title, self.width());
        match self.align {
            Align::Left => format!("{}{padding}", self.title),
            _ => format!("{padding}{}", self.title),
        }
    }
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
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
