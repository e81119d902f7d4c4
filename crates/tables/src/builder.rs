//! Walks the rows under a header and builds the table.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::columns::{CellReader, Columns};
use crate::header::{self, Header};
use crate::key::key;
use crate::layout::{Layout, Name};
use crate::number::{Reading, is_number};
use crate::records::{Record, SEPARATORS, is_row_of_values, records};
use crate::summaries::{Judge, Verdict};
use crate::timing::{self, Edge, Times};
use crate::{Column, Dialect, Row, Rule, Table, TableError, Warning, known, own};

pub(crate) fn build(text: &str, header: &Header) -> Result<Table, TableError> {
    let mut rows = records(text, header.record.offset, header.separator).skip(1).peekable();
    let units = rows.next_if(|row| !row.is_overlong && header::is_units_row(row));
    let mut builder = Builder::new(CellReader::new(text, header));
    let mut section = Some(builder.open_section(&header.record, units.as_ref())?);
    while let Some(mut record) = rows.next() {
        if record.is_overlong {
            return Err(TableError::OverlongRow { line: builder.reader.line(record.offset) });
        } else if repeats_header(&record, header) {
            section = Some(builder.open_section(&record, units.as_ref())?);
        } else if header.dialect == Dialect::Unitrace
            && record.cells().any(|cell| cell.starts_with("=="))
        {
            // Unitrace's other tables stand under banners like this one.
            section = None;
        } else if let Some(section) = &section {
            let is_last = rows.peek().is_none();
            if builder.admits(&mut record, section, is_last)? {
                builder.add(&record, section)?;
            }
        }
    }
    builder.finish()
}

fn repeats_header(record: &Record, header: &Header) -> bool {
    match header.dialect {
        Dialect::Plain => record.cells().eq(header.record.cells()),
        dialect => header::dialect_of(record) == Some(dialect),
    }
}

/// The rows under one header line.
struct Section {
    layout: Layout,
    /// The column that each kept position fills.
    targets: Vec<usize>,
}

struct Builder<'a> {
    reader: CellReader<'a>,
    columns: Columns,
    times: Vec<Times>,
    time_fault: Option<String>,
    labels: Vec<Option<Arc<str>>>,
    known_labels: HashSet<Arc<str>>,
    devices: HashSet<String>,
    /// The row of each dispatch of a long-form table.
    dispatches: HashMap<Vec<String>, usize>,
    has_unlabelled: bool,
    judge: Judge,
    /// Where each row that sums up others starts.
    summaries: Vec<usize>,
    shortest_last_cell: Option<usize>,
    warnings: Vec<Warning>,
    /// What has been said of some line, and is not repeated for others.
    said: HashSet<&'static str>,
}

impl<'a> Builder<'a> {
    fn new(reader: CellReader<'a>) -> Self {
        Builder {
            reader,
            columns: Columns::default(),
            times: Vec::new(),
            time_fault: None,
            labels: Vec::new(),
            known_labels: HashSet::new(),
            devices: HashSet::new(),
            dispatches: HashMap::new(),
            has_unlabelled: false,
            judge: Judge::default(),
            summaries: Vec::new(),
            shortest_last_cell: None,
            warnings: Vec::new(),
            said: HashSet::new(),
        }
    }

    fn open_section(
        &mut self,
        record: &Record,
        units: Option<&Record>,
    ) -> Result<Section, TableError> {
        let layout = Layout::new(record, units, self.reader.header.dialect)?;
        let mut targets = Vec::new();
        let mut seen = HashSet::new();
        for name in layout.kept.iter().map(|&position| &layout.names[position]) {
            if !seen.insert(&name.symbol) {
                return Err(TableError::DuplicateColumn {
                    line: self.reader.line(record.offset),
                    name: name.symbol.clone(),
                });
            }
            targets.push(self.columns.index(&name.symbol, || name.clone())?);
        }
        Ok(Section { layout, targets })
    }

    /// Whether `record` is a row of data, and not a note, a total or a line cut short.
    fn admits(
        &mut self,
        record: &mut Record,
        section: &Section,
        is_last: bool,
    ) -> Result<bool, TableError> {
        let (layout, header) = (&section.layout, self.reader.header);
        let width = layout.names.len();
        if record.swallows_rows(header.separator, width) {
            return Err(TableError::OpenQuote { line: self.reader.line(record.offset) });
        }
        if header::is_comment(record) && (layout.label != Some(0) || record.used_len() == 1) {
            return Ok(false);
        }
        let is_note = width > 1 && record.len() == 1 && !is_last && {
            let splits = |mark: u8| is_row_of_values(record.cell(0), mark, width);
            !is_number(record.cell(0)) && !SEPARATORS.into_iter().any(splits)
        };
        if is_note {
            if header.dialect != Dialect::Unitrace {
                self.warn_once("ignored", record, "holds no values and is left out");
            }
            return Ok(false);
        }
        if let Some(label) = layout.label.filter(|_| record.len() > width) {
            record.rejoin_bracketed(label, header.separator);
        }
        match self.judge(record, section, is_last) {
            Verdict::Summary => {
                self.summaries.push(record.offset);
                return Ok(false);
            }
            Verdict::Doubtful => self.warn_once(
                "possible-total",
                record,
                "may sum up other rows, but counts as data; if it does, delete it",
            ),
            Verdict::Data => {}
        }
        if record.len() < width && is_last {
            self.warn_once("truncated", record, "is incomplete and is left out");
            return Ok(false);
        }
        if record.len() < width || record.used_len() > width {
            let found = if record.len() < width { record.len() } else { record.used_len() };
            let line = self.reader.line(record.offset);
            return Err(TableError::RaggedRow { line, found, expected: width });
        }
        self.watch_last_cell(record, width, is_last);
        Ok(true)
    }

    fn judge(
        &mut self,
        record: &Record,
        Section { layout, targets }: &Section,
        is_last: bool,
    ) -> Verdict {
        let has_had = |label: &str| match label {
            // In our own CSV, a row of several contexts has no label.
            "" => self.has_unlabelled || self.reader.header.dialect == Dialect::Oascope,
            label => self.known_labels.contains(label),
        };
        let weigh = |(&position, &column): (&usize, &usize)| {
            let cell = record.cell(position).trim_end_matches(['%', ' ']);
            match self.reader.read(cell, record.offset, None) {
                Ok(Reading::Number(number, _)) => {
                    self.columns.evidence(column, &number, self.reader.header.dialect)
                }
                _ => None,
            }
        };
        let evidence = || layout.kept.iter().zip(targets).filter_map(weigh).collect();
        self.judge.judge(record, layout, has_had, is_last, evidence)
    }

    /// A cut inside the last cell leaves a whole row. Its only signs are no line end, and an oddly short cell.
    fn watch_last_cell(&mut self, record: &Record, width: usize, is_last: bool) {
        let length = record.cell(width - 1).len();
        let is_cut = is_last
            && self.reader.header.dialect != Dialect::Plain
            && !self.reader.text.ends_with(['\n', '\r', '"'])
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

    fn add(&mut self, record: &Record, section: &Section) -> Result<(), TableError> {
        let Some(long_form) = &section.layout.long_form else {
            return self.add_row(record, section);
        };
        let identity = long_form
            .identity
            .iter()
            .map(|&position| record.cell(position).to_lowercase())
            .collect();
        let row = *self.dispatches.entry(identity).or_insert(self.times.len());
        if row == self.times.len() {
            self.add_row(record, section)?;
        }
        let name = record.cell(long_form.name);
        if name.is_empty() {
            return Ok(());
        }
        let column = self.columns.index(&name.to_lowercase(), || Name::split(name))?;
        self.columns.check_size(self.times.len())?;
        self.columns.put(column, row, record.cell(long_form.value), record.offset, &self.reader)
    }

    fn add_row(
        &mut self,
        record: &Record,
        Section { layout, targets }: &Section,
    ) -> Result<(), TableError> {
        let row = self.times.len();
        self.columns.check_size(row + 1)?;
        for (&position, &column) in layout.kept.iter().zip(targets) {
            self.columns.put(column, row, record.cell(position), record.offset, &self.reader)?;
        }
        let mut time = |edge| self.time_ns(record, layout, edge);
        let times = Times {
            start: time(Edge::Start)?,
            end: time(Edge::End)?,
            duration: time(Edge::Duration)?,
        };
        self.times.push(times);
        let label =
            layout.label.map(|position| record.cell(position)).filter(|label| !label.is_empty());
        let label = label.map(|label| self.intern(without_spreadsheet_guard(label)));
        self.has_unlabelled |= label.is_none();
        self.labels.push(label);
        if let Some(device) = layout.device.filter(|_| self.devices.len() < 2) {
            self.devices.insert(record.cell(device).to_lowercase());
        }
        Ok(())
    }

    fn time_ns(
        &mut self,
        record: &Record,
        layout: &Layout,
        edge: Edge,
    ) -> Result<Option<i64>, TableError> {
        let Some(clock) = layout.clock(edge) else { return Ok(None) };
        let Name { symbol, unit } = &layout.names[clock.position];
        let cell = record.cell(clock.position);
        let bare =
            unit.as_deref().and_then(|unit| cell.strip_suffix(unit)).map_or(cell, str::trim_end);
        let fault = match (self.reader.read(bare, record.offset, None)?, clock.power) {
            (Reading::Number(..), None) => {
                "has no unit (add one to the column's name, such as [ms])"
            }
            (Reading::Number(number, _), _) if number.is_cut_short() => {
                "was rounded, as a spreadsheet does"
            }
            (Reading::Number(number, _), Some(power)) => {
                match number.scaled(power).map(i64::try_from) {
                    Some(Ok(ns)) => return Ok(Some(ns)),
                    _ => "is out of range",
                }
            }
            _ => "is not a number",
        };
        if self.time_fault.is_none() {
            let line = self.reader.line(record.offset);
            self.time_fault = Some(format!("{symbol} {cell:?} on line {line} {fault}"));
        }
        Ok(None)
    }

    /// Kernel names reach thousands of characters and repeat on most rows.
    fn intern(&mut self, label: &str) -> Arc<str> {
        self.known_labels.get(label).cloned().unwrap_or_else(|| {
            let label: Arc<str> = label.into();
            self.known_labels.insert(label.clone());
            label
        })
    }

    fn finish(mut self) -> Result<Table, TableError> {
        if self.times.is_empty() {
            return Err(TableError::NoRows);
        }
        if let [first, more @ ..] = &self.summaries[..] {
            let line = self.reader.line(*first);
            let message = match more.len() {
                0 => format!("line {line} sums up other rows and is left out"),
                more => format!("line {line} and {more} more sum up other rows and are left out"),
            };
            self.warnings.push(Warning::new("ignored", message));
        }
        let dialect = self.reader.header.dialect;
        let mut columns =
            self.columns.finish(self.times.len(), &self.reader, &mut self.warnings)?;
        if columns.iter().all(|column| column.rule == Rule::PerRow) {
            return Err(TableError::NoCounters);
        }
        let placement = timing::place(&self.times, self.time_fault);
        self.warnings.extend(placement.warning);
        if self.devices.len() > 1 {
            self.warnings.push(Warning::new(
                "several-devices",
                "the rows come from several GPUs, and totals mix them",
            ));
        }
        let lacks_gpu_time = columns.iter().all(|column| key(&column.symbol) != "gputime");
        if dialect.is_rocprof() && placement.durations_known && lacks_gpu_time {
            columns.insert(0, gpu_time(&placement.spans));
        }
        let mut constants = BTreeMap::new();
        let raw = known::claim_raw_metal_inputs(&mut columns, dialect);
        if !raw.is_empty() {
            constants.insert("RawMetalInputs".to_owned(), 1.0);
            let message = format!(
                "{} read as Metal's raw counts; if they are OA's finished values, put a unit in the header, as in EuActive[%]",
                raw.join(", ")
            );
            self.warnings.push(Warning::new("raw-metal-inputs", message));
        }
        let row = |((start_ns, end_ns), label)| Row {
            start_ns,
            end_ns,
            measured_ns: end_ns - start_ns,
            label,
        };
        let mut rows: Vec<Row> = placement.spans.into_iter().zip(self.labels).map(row).collect();
        if dialect == Dialect::Oascope && placement.timed {
            own::restore_time_units(&rows, &mut columns);
            self.warnings.extend(own::weigh(&mut rows, &columns));
            self.warnings.extend(own::partly_sampled(&columns));
        }
        Ok(Table {
            dialect,
            columns,
            rows,
            timed: placement.timed,
            durations_known: placement.durations_known,
            device_name: None,
            constants,
            warnings: self.warnings,
        })
    }
}

/// rocprof gives a start and an end, but people ask how long a kernel took.
fn gpu_time(spans: &[(u64, u64)]) -> Column {
    Column {
        symbol: "GpuTime".to_owned(),
        unit: Some("ns".to_owned()),
        known: known::counter("GpuTime", Dialect::RocprofV1),
        rule: Rule::Sum,
        values: spans.iter().map(|(start_ns, end_ns)| (end_ns - start_ns) as f64).collect(),
    }
}

/// Our CSV puts an apostrophe before a name that a spreadsheet would run as a formula.
fn without_spreadsheet_guard(label: &str) -> &str {
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    label.strip_prefix('\'').filter(is_formula).unwrap_or(label)
}
