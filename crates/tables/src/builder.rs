//! Walks the rows under a header and builds the table.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::columns::{CellReader, Columns};
use crate::dialect::{Function, Role};
use crate::header::{self, Header};
use crate::key::{Pattern, finder, key};
use crate::layout::Layout;
use crate::name::{self, Name};
use crate::number::{Reading, is_number};
use crate::records::{Record, SEPARATORS, is_row_of_values, records};
use crate::summaries::{self, Verdict};
use crate::timing::Clock;
use crate::{Dialect, Row, TableError, Warning, own, units};

/// What the rows of a file say, before they are placed in time.
pub(crate) struct Builder<'a> {
    pub reader: CellReader<'a>,
    pub dialect: &'static Dialect,
    pub columns: Columns,
    pub rows: Vec<Row>,
    pub clocks: [Clock; 4],
    pub time_fault: Option<String>,
    /// Each GPU and tile, with its number.
    pub devices: HashMap<(String, String), u32>,
    pub simulated: bool,
    pub process_ids: HashSet<Option<u32>>,
    pub warnings: Vec<Warning>,
    /// Each name so far, unless it stands for no kernel.
    labels: HashMap<String, Option<Arc<str>>>,
    /// The first row of each call that may have several lines.
    calls: HashMap<(u32, String, String), usize>,
    log: Log,
    /// What was found of the first row with each word such as `sum`. Later totals are of their group alone.
    verdicts: HashMap<String, Verdict>,
    follows_summary: bool,
    /// The number and offset of the first and the last row of data, if nothing shows that they are no totals.
    suspects: [Option<(usize, usize)>; 2],
    shortest_last_cell: Option<usize>,
    /// What has been said of some line, and is not repeated for others.
    said: HashSet<&'static str>,
}

/// Where the walk stands in a tool's output of several tables.
#[derive(Default)]
struct Log {
    banner: String,
    banners: usize,
    /// The title of the first table of metrics. Those under another describe the same time again.
    first_title: Option<String>,
    /// The kernel and call that unitrace names above their table.
    caption: Option<[String; 2]>,
    /// Counts the blocks of rows, each of which is one call in a stream that does not number them.
    block: usize,
}

impl<'a> Builder<'a> {
    pub fn walk(text: &'a str, header: &'a Header) -> Result<Self, TableError> {
        let dialect = header.dialect;
        let mut builder = Builder {
            reader: CellReader::new(text, header),
            dialect,
            columns: Columns::default(),
            rows: Vec::new(),
            clocks: Default::default(),
            time_fault: None,
            devices: HashMap::new(),
            simulated: false,
            process_ids: HashSet::new(),
            warnings: Vec::new(),
            labels: HashMap::new(),
            calls: HashMap::new(),
            log: Log::default(),
            verdicts: HashMap::new(),
            follows_summary: false,
            suspects: [None; 2],
            shortest_last_cell: None,
            said: HashSet::new(),
        };
        let start = if dialect.is_log { 0 } else { header.record.offset };
        let mut rows = records(text, start, header.separator).peekable();
        let (mut layouts, mut current) = (Vec::<(Record, Layout)>::new(), None);
        while let Some(mut record) = rows.next() {
            builder.log.block += usize::from(record.follows_blank);
            if record.is_overlong {
                return Err(TableError::OverlongRow { line: builder.reader.line(record.offset) });
            } else if let Some(banner) = dialect.banner(&record) {
                (builder.log.banner, current) = (banner, None);
                builder.log.banners += 1;
            } else if header.is_like(&record) {
                let units = rows.next_if(|row| !row.is_overlong && header::is_units_row(row));
                let is_wanted = builder.enter_table(&record);
                // Unitrace repeats two headers for each call, and describing one takes long.
                let mut recent = layouts.iter().enumerate().rev().take(2);
                let known = recent.find(|(_, (seen, _))| seen.cells().eq(record.cells()));
                current = Some(known.map_or(layouts.len(), |(at, _)| at)).filter(|_| is_wanted);
                if current == Some(layouts.len()) {
                    let layout = builder.describe(&record, units.as_ref())?;
                    layouts.push((record, layout));
                }
            } else if let Some((_, layout)) = current.map(|at| &layouts[at])
                && builder.admits(&mut record, layout, rows.peek().is_none())?
            {
                builder.add(&record, layout)?;
            }
        }
        if let [(_, layout)] = &layouts[..] {
            builder.check_suspects(layout)?;
        }
        Ok(builder)
    }

    /// A total under a name that we do not know shows only in its numbers.
    fn check_suspects(&self, layout: &Layout) -> Result<(), TableError> {
        for (row, offset) in self.suspects.into_iter().flatten() {
            let others = if row == 0 { 1..self.rows.len() } else { 0..row };
            let is_namesake = |it: &Row| it.label.is_some() && it.label == self.rows[0].label;
            if others.len() < 3 || row == 0 && self.rows[1..].iter().any(is_namesake) {
                continue;
            }
            let record = records(self.reader.text, offset, self.reader.header.separator).next();
            let evidence = record.map(|it| self.columns.evidence(&it, layout, &self.reader));
            if summaries::is_sum_of(others, evidence.unwrap_or_default()) {
                return Err(TableError::PossibleTotal { line: self.reader.line(offset) });
            }
        }
        Ok(())
    }

    fn enter_table(&mut self, record: &Record) -> bool {
        self.log.block += 1;
        let title = key(&self.log.banner).replace(char::is_numeric, "");
        let is_wanted = *self.log.first_title.get_or_insert_with(|| title.clone()) == title;
        if !is_wanted {
            self.warn_once(
                "ignored",
                record,
                "starts another table of the same run, which is left out",
            );
        }
        is_wanted
    }

    fn describe(&mut self, record: &Record, units: Option<&Record>) -> Result<Layout, TableError> {
        let mut layout = Layout::new(record, units, self.dialect);
        let is_long = layout.position(Role::Counter).is_some();
        if is_long && layout.position(Role::Call).is_none() {
            return Err(TableError::MissingColumn { name: "Dispatch_Id" });
        }
        let mut seen = HashSet::new();
        for (position, name) in layout.names.iter().enumerate() {
            if !name.is_listed || is_long && name.role.is_none() {
                continue;
            } else if !seen.insert(&name.symbol) {
                let line = self.reader.line(record.offset);
                return Err(TableError::DuplicateColumn { line, name: name.symbol.clone() });
            }
            layout.targets.push((position, self.columns.index(&name.symbol, || name.clone())?));
        }
        Ok(layout)
    }

    /// Whether `record` is a row of data, and not a note, a total or a line cut short.
    fn admits(
        &mut self,
        record: &mut Record,
        layout: &Layout,
        is_last: bool,
    ) -> Result<bool, TableError> {
        let (width, separator) = (layout.names.len(), self.reader.header.separator);
        let label_position = layout.position(Role::Name);
        if record.swallows_rows(separator, width) {
            return Err(TableError::OpenQuote { line: self.reader.line(record.offset) });
        }
        if header::is_comment(record) && (label_position != Some(0) || record.used_len() == 1) {
            return Ok(false);
        }
        if let Some(position) = label_position.filter(|_| record.len() > width) {
            record.rejoin_bracketed(position, separator);
        }
        let label = layout.cell(record, Role::Name).unwrap_or("");
        let is_new = !self.labels.contains_key(label);
        let is_note = width > 1 && record.len() == 1 && !is_last && {
            let splits = |mark: u8| is_row_of_values(record.cell(0), mark, width);
            !is_number(record.cell(0)) && !SEPARATORS.into_iter().any(splits)
        };
        let shares_output = self.log.banners > 0 || self.log.caption.is_some();
        let numbers = || record.cells().filter(|cell| is_number(cell)).take(width / 2).count();
        let named = || layout.names.iter().filter(|name| !name.symbol.is_empty()).count();
        let is_foreign = shares_output && (is_new || label.is_empty()) && numbers() < named() / 2;
        if is_note || is_foreign || is_new && is_among(label, &self.dialect.left_out) {
            self.warn_once(
                "ignored",
                record,
                "is no row of the table, and is left out with any like it",
            );
            return Ok(false);
        }
        let verdict = self.judge(record, layout, is_new, is_last);
        self.follows_summary = verdict == Verdict::Summary;
        if verdict == Verdict::Doubtful {
            return Err(TableError::PossibleTotal { line: self.reader.line(record.offset) });
        } else if verdict == Verdict::Summary {
            self.warn_once(
                "ignored",
                record,
                "sums up other rows, and is left out with any like it",
            );
            return Ok(false);
        } else if record.len() < width && is_last {
            self.warn_once("truncated", record, "is incomplete and is left out");
            return Ok(false);
        } else if record.len() < width || record.used_len() > width {
            let found = if record.len() < width { record.len() } else { record.used_len() };
            let line = self.reader.line(record.offset);
            return Err(TableError::RaggedRow { line, found, expected: width });
        }
        self.watch_last_cell(record, width, is_last);
        Ok(true)
    }

    fn judge(&mut self, record: &Record, layout: &Layout, is_new: bool, is_last: bool) -> Verdict {
        let label = layout.cell(record, Role::Name);
        // A call's number or a start, which each row of data has and a row of totals lacks.
        let identity = [Role::Call, Role::Start].iter().find_map(|&it| layout.cell(record, it));
        let has_identity = identity.map(|cell| cell.starts_with(char::is_numeric));
        let named = |cell| summaries::function_named(cell, |it| self.labels.contains_key(it));
        let first = Some(record.cell(0)).filter(|_| layout.position(Role::Name) != Some(0));
        let mut words = [label.filter(|_| is_new), first].into_iter().flatten();
        let (word, function) = words.find_map(|word| Some((word, named(word)?))).unzip();
        let word = word.unwrap_or("");
        let is_unlabelled = is_new && label == Some("");
        let is_odd = is_new && (!is_unlabelled || self.rows.is_empty()) || label.is_none();
        let votes = |function| {
            summaries::votes(function, &self.columns.evidence(record, layout, &self.reader))
        };
        let sums_up = || is_last && self.rows.len() > 1 && matches!(votes(Function::Sum), (2.., 0));
        let verdict = match (function, has_identity) {
            (Some(_), Some(true)) if sums_up() => Verdict::Doubtful,
            (_, Some(true)) => Verdict::Data,
            (Some(_), Some(false)) | (Some(Function::Total), _) => Verdict::Summary,
            (None, Some(false)) if is_unlabelled && is_last => {
                let agrees = votes(Function::Sum).1 == 0 || votes(Function::Mean).1 == 0;
                if agrees { Verdict::Summary } else { Verdict::Doubtful }
            }
            (None, _) if !is_unlabelled || self.rows.is_empty() => Verdict::Data,
            _ if self.verdicts.contains_key(word) => self.verdicts[word],
            _ => match votes(function.unwrap_or(Function::Sum)) {
                (1.., 0) => Verdict::Summary,
                (0, 0) if self.follows_summary => Verdict::Summary,
                (0, 1..) if function.is_some() || votes(Function::Mean).0 == 0 => Verdict::Data,
                _ => Verdict::Doubtful,
            },
        };
        if function.is_some() || is_unlabelled {
            self.verdicts.insert(word.to_owned(), verdict);
        }
        if function.is_none() && verdict == Verdict::Data {
            let is_suspect = is_odd && has_identity != Some(true);
            self.suspects[usize::from(!self.rows.is_empty())] =
                is_suspect.then_some((self.rows.len(), record.offset));
        }
        verdict
    }

    /// A cut inside the last cell leaves a whole row. Its only signs are no line end, and an oddly short cell.
    fn watch_last_cell(&mut self, record: &Record, width: usize, is_last: bool) {
        let length = record.cell(width - 1).len();
        let is_cut = is_last
            && !self.dialect.is_plain()
            && !self.reader.text.ends_with(['\n', '\r', '"', ',', ';', '\t'])
            && self.shortest_last_cell.is_some_and(|shortest| length < shortest);
        if is_cut {
            let sign = "has no line end and a short last cell, whose value is wrong if the file was cut there";
            self.warn_once("possibly-truncated", record, sign);
        } else if length > 0 {
            self.shortest_last_cell = Some(self.shortest_last_cell.unwrap_or(length).min(length));
        }
    }

    fn warn_once(&mut self, kind: &'static str, record: &Record, predicate: &'static str) {
        if self.said.insert(predicate) {
            let line = self.reader.line(record.offset);
            self.warnings.push(Warning::new(kind, format!("line {line} {predicate}")));
        }
    }

    fn add(&mut self, record: &Record, layout: &Layout) -> Result<(), TableError> {
        let cell = |role| layout.cell(record, role);
        let is_counter = |&(position, _): &(usize, usize)| layout.names[position].rule.is_some();
        if self.dialect.is_log && !layout.targets.iter().any(is_counter) {
            self.log.caption =
                Some([Role::Name, Role::Call].map(|it| cell(it).unwrap_or("").into()));
            return Ok(());
        }
        let caption = |at: usize| self.log.caption.as_ref().map(|cells| &*cells[at]);
        let name = name::unguarded(cell(Role::Name).or(caption(0)).unwrap_or(""));
        let in_banner = self.log.banner.split(['#', ' ']).find(|word| is_number(word));
        let in_context = self.dialect.is_ours().then(|| own::device_of(name));
        let gpu = cell(Role::Device).or(in_banner).or(in_context).unwrap_or("").to_lowercase();
        let (tile, next) = (cell(Role::Tile).unwrap_or("").to_owned(), self.devices.len() as u32);
        let device = *self.devices.entry((gpu, tile)).or_insert(next);

        let counter = cell(Role::Counter);
        let block = || cell(Role::Stream).map(|_| self.log.block.to_string());
        let number = cell(Role::Call).or(caption(1)).map(str::to_owned).or_else(block);
        let mut call = self.rows.len();
        if let Some(number) = number.filter(|_| counter.is_some() || self.dialect.is_log) {
            let run = cell(Role::Process).map_or(self.log.banners.to_string(), str::to_owned);
            let is_same_kernel = |row: usize| self.rows[row].label.as_deref() == Some(name);
            let first = self.calls.entry((device, number, run)).or_insert(call);
            if counter.is_none() && *first != call && !is_same_kernel(*first) {
                *first = call;
            }
            call = *first;
        }
        if counter.is_none() || call == self.rows.len() {
            // Kernel names reach thousands of characters and repeat on most rows.
            if !self.labels.contains_key(name) {
                let is_kernel = !name.is_empty() && !is_among(name, &self.dialect.no_kernel);
                self.labels.insert(name.to_owned(), is_kernel.then(|| name.into()));
            }
            let label = self.labels[name].clone();
            self.add_row(record, layout, Row { label, device, call, calls: 1, ..Row::default() })?;
        }
        if let Some(counter) = counter.filter(|counter| !counter.is_empty()) {
            let (symbol, unit) = name::split(counter);
            let name = || Name::new(symbol, unit, self.dialect, true);
            let column = self.columns.index(&counter.to_lowercase(), name)?;
            self.columns.check_size(self.rows.len())?;
            let value = cell(Role::CounterValue).unwrap_or("");
            self.columns.put(column, call, value, record.offset, &self.reader)?;
        }
        Ok(())
    }

    fn add_row(
        &mut self,
        record: &Record,
        layout: &Layout,
        mut row: Row,
    ) -> Result<(), TableError> {
        let number = self.rows.len();
        self.columns.check_size(number + 1)?;
        for &(position, column) in &layout.targets {
            self.columns.put(column, number, record.cell(position), record.offset, &self.reader)?;
        }
        for (at, role) in Role::CLOCKS.into_iter().enumerate() {
            let ns =
                layout.position(role).map(|it| self.time_ns(record, it, &layout.names[it], at));
            self.clocks[at].ns.push(ns.transpose()?.flatten());
        }
        let calls = layout.cell(record, Role::Calls).unwrap_or("");
        if let Reading::Number(calls, _) = self.reader.read(calls, record.offset, None)? {
            row.calls = calls.value as u64;
        }
        self.simulated |= layout.cell(record, Role::Simulated).is_some_and(|cell| cell != "0");
        self.process_ids.extend(layout.cell(record, Role::Process).map(|cell| cell.parse().ok()));
        self.rows.push(row);
        Ok(())
    }

    fn time_ns(
        &mut self,
        record: &Record,
        position: usize,
        name: &Name,
        clock: usize,
    ) -> Result<Option<i64>, TableError> {
        /// For each clock, the decimal places that are kept where it has no unit and only weighs rows.
        const PLACES: [i32; 4] = [3, 3, 6, 0];
        let (cell, power) = (record.cell(position), name.unit_or_known().and_then(units::ns_power));
        let (ns, fault) = match self.reader.read(name.bare(cell), record.offset, None)? {
            Reading::Number(number, _) if number.is_cut_short() => {
                (None, "was rounded, as a spreadsheet does")
            }
            Reading::Number(number, _) => {
                let ns = number.scaled(power.unwrap_or(PLACES[clock]));
                self.clocks[clock].lacks_unit |= power.is_none();
                match (ns.and_then(|ns| ns.try_into().ok()), power) {
                    (ns, None) => (ns, "has no unit (add one to the column's name, such as [ms])"),
                    (None, _) => (None, "is out of range"),
                    (ns, _) => return Ok(ns),
                }
            }
            _ => match cell.contains(':').then(|| self.clocks[clock].read_date(cell)).flatten() {
                None => (None, "is no number, time of day or date with its year first"),
                ns => return Ok(ns),
            },
        };
        if self.time_fault.is_none() {
            let line = self.reader.line(record.offset);
            self.time_fault = Some(format!("{} {cell:?} on line {line} {fault}", name.symbol));
        }
        Ok(ns)
    }
}

fn is_among(label: &str, patterns: &[Pattern]) -> bool {
    !patterns.is_empty() && finder(label)(patterns).is_some()
}
