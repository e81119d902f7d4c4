//! Another profiler's table. Its rows are the capture's intervals, its columns sampled counters, and its dispatches zones.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use oascope_metrics::{Context, Kind, TickRate, Unit, Value};
use oascope_tables::{Column, Dialect, Rule, Table, TableError};

use super::column::{combine, describe_column};
use crate::counters::fold::{Fold, Key};
use crate::counters::group::{ColumnSum, Extent, Group, Totals};
use crate::counters::info::CounterInfo;
use crate::counters::list::Counters;
use crate::counters::row::{Measured, Row};
use crate::counters::selection::Selection;
use crate::error::{CaptureError, Result};
use crate::info::{Info, TableInfo, UNKNOWN_GPU, Warning};
use crate::options::OpenOptions;
use crate::zones::{StoredZone, ZoneKind, ZoneLabel, Zones};

const ROWS_IN_A_PART: usize = 1024;

pub struct TableRows {
    table: Table,
    /// For each row. The id of a dispatch's context is the number of its zone's label.
    extents: Vec<Extent>,
    /// The rows in order of start, which need not be that of the file.
    by_start: Vec<u32>,
    longest_row_ns: u64,
    /// For each column: it holds only whole numbers, and none below 0.
    whole: Vec<bool>,
    contexts: Vec<Context>,
    pub zones: Zones,
    /// For each zone.
    zone_rows: Vec<u32>,
}

impl TableRows {
    pub fn open(path: &Path) -> Result<TableRows> {
        let table = Table::read(path).map_err(|cause| match cause {
            TableError::NotATable => CaptureError::Foreign { path: path.into() },
            TableError::Io(cause) => CaptureError::Unreadable { path: path.into(), cause },
            cause => CaptureError::Table { path: path.into(), cause },
        })?;
        let labels = || table.rows.iter().map(|row| row.label.as_deref());
        let has_ids = table.dialect == Dialect::Oascope
            && labels().flatten().all(|label| recorded_context(label).is_some());
        let (mut by_label, mut contexts, mut zones) = (HashMap::new(), Vec::new(), Zones::flat());
        let mut extents: Vec<Extent> = Vec::with_capacity(table.rows.len());
        for (row, label) in table.rows.iter().zip(labels()) {
            let context = *by_label.entry(label).or_insert_with(|| {
                contexts.push(match label {
                    Some(label) if has_ids => recorded_context(label).unwrap_or_default(),
                    Some(name) => {
                        Context::Id(zones.add_label(ZoneLabel::new(ZoneKind::Kernel, name)))
                    }
                    None => Context::Unknown,
                });
                contexts[contexts.len() - 1]
            });
            let span = extents
                .last()
                .map_or(0, |last| last.last_span + u64::from(last.context != context));
            let end_ns = row.end_ns.max(row.start_ns);
            extents.push(Extent::of_interval(row.start_ns, end_ns, context, span));
        }

        let zone = |row: u32, label| {
            StoredZone::new(extents[row as usize].start..extents[row as usize].end, label)
        };
        let mut by_start: Vec<u32> = (0..extents.len() as u32).collect();
        by_start.sort_by_key(|&row| zone(row, 0).order());
        let dispatches = by_start.iter().filter_map(|&row| match extents[row as usize].context {
            Context::Id(label) if !has_ids => Some((row, zone(row, label))),
            _ => None,
        });
        let (zone_rows, dispatches) = dispatches.unzip();
        zones.extend(dispatches);

        let longest_row_ns = extents.iter().map(|row| row.end - row.start).max().unwrap_or(0);
        let is_whole =
            |value: &f64| value.is_nan() || (0.0..9e18).contains(value) && value.fract() == 0.0;
        let whole = table.columns.iter().map(|column| column.values.iter().all(is_whole)).collect();
        Ok(TableRows {
            table,
            extents,
            by_start,
            longest_row_ns,
            whole,
            contexts,
            zones,
            zone_rows,
        })
    }

    pub fn describe(&self, path: &Path) -> Info {
        let table = &self.table;
        let warnings = table.warnings.iter().map(|one| Warning::new(one.kind, &one.message));
        let needing_units = table.columns.iter().filter(|column| column.depends_on_its_unit());
        let with_unit = |column: &Column| {
            let by_rule = if column.rule == Rule::Sum { "count" } else { "ratio" };
            (column.symbol.clone(), column.unit.as_deref().unwrap_or(by_rule).to_owned())
        };
        Info {
            path: path.into(),
            platform: "table".to_owned(),
            device_name: table.device_name.clone().unwrap_or_else(|| UNKNOWN_GPU.to_owned()),
            duration_ns: self.extents.iter().map(|extent| extent.end).max().unwrap_or(0),
            reports: table.rows.len() as u64,
            intervals: table.rows.len() as u64,
            warnings: warnings.collect(),
            contexts: self.contexts.clone(),
            table: Some(TableInfo {
                dialect: table.dialect.name().to_owned(),
                timed: table.timed,
                durations_known: table.durations_known,
                needing_units: needing_units.map(with_unit).collect(),
            }),
            ..Info::default()
        }
    }

    pub fn counters(&self, options: &OpenOptions) -> Counters {
        let columns = self.table.columns.iter().zip(&self.whole);
        let measured =
            columns.map(|(column, &whole)| self.describe_column(column, whole)).collect();
        let constants = self.table.constants.clone().into_iter();
        Counters::new(measured, Vec::new(), constants, self.table.durations_known, options)
    }

    pub fn is_rocprof(&self) -> bool {
        self.table.dialect.is_rocprof()
    }

    /// A sum that lacks a row is unknown. A mean is over the rows that have a value.
    pub fn measure(&self, totals: &Totals) -> Measured {
        let sum_of = |at: usize| totals.columns.get(at).copied().unwrap_or_default();
        let value = |(at, column): (usize, &Column)| {
            let sum = sum_of(at);
            match column.rule {
                Rule::Sum | Rule::PerRow if sum.rows < totals.intervals() => Value::Unknown,
                rule => combine(&sum, rule, self.whole[at]),
            }
        };
        Measured {
            values: self.table.columns.iter().enumerate().map(value).collect(),
            maxima: Vec::new(),
            sampled_ns: (0..self.whole.len()).map(|at| sum_of(at).ns).collect(),
        }
    }

    pub fn fold_groups<P: Default>(
        &self,
        fold: &Fold,
        emit: &dyn Fn(&mut P, Group),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        // Rows need not be in order of time, so a key can come back.
        let mut rows_by_key: BTreeMap<u64, Vec<u32>> = BTreeMap::new();
        for row in self.taken(fold) {
            let key = fold.key_of(&self.extents[row as usize]).unwrap_or_default();
            rows_by_key.entry(key).or_default().push(row);
        }
        let mut keyed: Vec<_> = rows_by_key.into_iter().collect();
        match fold.key {
            Key::Context => keyed.sort_by_key(|(_, rows)| rows[0]),
            Key::Pixel(_) => keyed.sort_by_key(|(_, rows)| self.extents[rows[0] as usize].start),
            _ => {}
        }
        keyed.chunks(ROWS_IN_A_PART).try_for_each(|some| {
            let mut part = P::default();
            for (key, rows) in some {
                emit(&mut part, Group { key: *key, ..self.group(fold, rows) });
            }
            consume(part)
        })
    }

    pub fn fold_intervals<P: Default>(
        &self,
        fold: &Fold,
        selection: &Selection,
        emit: &dyn Fn(&mut P, &mut Row),
        consume: &mut dyn FnMut(P) -> Result<()>,
    ) -> Result<()> {
        self.taken(fold).chunks(ROWS_IN_A_PART).try_for_each(|rows| {
            let mut part = P::default();
            for &row in rows {
                let totals = self.totals(fold, &[row]);
                emit(&mut part, &mut Row::new(selection, &totals, &self.measure(&totals)));
            }
            consume(part)
        })
    }

    /// For each of `row_count` rows, the dispatches in `time_ns` that `row_of` gives to it, and their time.
    pub fn fold_zones(
        &self,
        fold: &Fold,
        time_ns: Range<u64>,
        row_count: usize,
        row_of: &dyn Fn(u32) -> Option<u32>,
    ) -> Vec<(Group, u64)> {
        let mut members = vec![Vec::new(); row_count];
        for at in self.zones.starting_in(time_ns.start..time_ns.end.saturating_add(1)) {
            if let Some(row) = row_of(at as u32) {
                members[row as usize].push(self.zone_rows[at]);
            }
        }
        let time_ns = |rows: &[u32]| {
            rows.iter().fold(0u64, |ns, &row| ns.saturating_add(self.measured_ns(row)))
        };
        members.iter().map(|rows| (self.group(fold, rows), time_ns(rows))).collect()
    }

    /// The rows that `fold` takes, in file order.
    fn taken(&self, fold: &Fold) -> Vec<u32> {
        let extent = |row: &u32| &self.extents[*row as usize];
        let before = |ns: u64| self.by_start.partition_point(|row| extent(row).start < ns);
        let reach_ns = if fold.overlapping() { self.longest_row_ns } else { 0 };
        let first = before(fold.ticks.start.saturating_sub(reach_ns));
        let mut rows = self.by_start[first..before(fold.ticks.end).max(first)].to_vec();
        rows.retain(|row| {
            let Extent { start, end, context, .. } = *extent(row);
            let is_chosen = fold.within.as_ref().is_none_or(|chosen| {
                matches!(context, Context::Id(label) if chosen.labels.get(label as usize) == Some(&true))
            });
            is_chosen && fold.takes(start, end, context)
        });
        rows.sort_unstable();
        rows
    }

    fn group(&self, fold: &Fold, rows: &[u32]) -> Group {
        let counter_count = fold.extremes().map_or(0, |selection| selection.numbers.len());
        let mut group = Group::new(0, TickRate::NANOSECONDS, 0, counter_count);
        group.totals = self.totals(fold, rows);
        let Some(selection) = fold.extremes() else { return group };
        let mut measured = vec![Value::Unknown; self.whole.len()];
        for &row in rows {
            for &at in &selection.needed {
                let value = self.table.columns[at].values[row as usize];
                measured[at] = Value::from_column(value, self.whole[at]);
            }
            let (values, ns) = (selection.values(&measured, &measured), self.measured_ns(row));
            group.add_extremes(&values, selection.counters(), ns);
        }
        group
    }

    /// Sums only the columns that the fold's counters need.
    fn totals(&self, fold: &Fold, rows: &[u32]) -> Totals {
        let mut totals = Totals { rate: TickRate::NANOSECONDS, ..Totals::default() };
        for &row in rows {
            totals.extent.add(&self.extents[row as usize]);
            totals.ticks = totals.ticks.saturating_add(self.measured_ns(row));
        }
        let needed = fold.selection.map_or(&[][..], |selection| &selection.needed);
        totals.columns.resize(needed.last().map_or(0, |last| last + 1), ColumnSum::default());
        for &at in needed {
            let values = &self.table.columns[at].values;
            for &row in rows.iter().filter(|&&row| !values[row as usize].is_nan()) {
                totals.columns[at].add(&ColumnSum::of(values[row as usize], self.measured_ns(row)));
            }
        }
        totals
    }

    fn measured_ns(&self, row: u32) -> u64 {
        self.table.rows[row as usize].measured_ns
    }

    fn describe_column(&self, column: &Column, whole: bool) -> CounterInfo {
        let known_unit = column.known.map(|known| known.unit.clone());
        let unit = column.unit.as_deref().map(Unit::new).or(known_unit).unwrap_or_default();
        let mut counter = describe_column(&column.symbol, unit, column.rule, "rows");
        if column.rule == Rule::Sum && column.is_duration() {
            counter.kind = Kind::Duration;
        }
        counter.as_rate = counter.kind == Kind::Count && self.table.durations_known;
        counter.whole = whole;
        if let Some(known) = column.known {
            counter.name.clone_from(&known.name);
            counter.description.clone_from(&known.description);
            counter.group.clone_from(&known.group);
        }
        counter
    }
}

/// A context as our own CSV spells it.
fn recorded_context(label: &str) -> Option<Context> {
    let idle = label.eq_ignore_ascii_case("idle").then_some(Context::Idle);
    idle.or_else(|| label.parse().ok().map(Context::Id))
}
