//! Another profiler's table. Its rows are the capture's intervals, its columns sampled counters, and its dispatches zones.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;

use oascope_metrics::{Context, GpuModel, Kind, TickRate, Unit, Value, listing};
use oascope_tables::{Column, Rule, Table, TableError};

use super::column::{combine, describe_column};
use crate::counters::fold::{Fold, Key};
use crate::counters::group::{ColumnSum, Extent, Group, Totals};
use crate::counters::info::CounterInfo;
use crate::counters::list::Counters;
use crate::counters::row::{Measured, Row};
use crate::counters::selection::Selection;
use crate::error::{CaptureError, Result};
use crate::info::{Info, TableInfo, UNKNOWN_GPU, UnsettledColumn, Warning};
use crate::options::OpenOptions;
use crate::zones::{Process, StoredZone, ZoneKind, ZoneLabel, Zones};

const ROWS_IN_A_PART: usize = 1024;
const MAX_NAMED_GPUS: usize = 8;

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
    /// For each zone, where its rows lie in `by_call`.
    zone_rows: Vec<Range<usize>>,
    by_call: Vec<u32>,
    unsettled: Vec<UnsettledColumn>,
    named_gpu: Option<GpuModel>,
}

impl TableRows {
    pub fn open(path: &Path, options: &OpenOptions) -> Result<TableRows> {
        let mut table = Table::read(path).map_err(|cause| match cause {
            TableError::NotATable => CaptureError::Foreign { path: path.into() },
            TableError::Io(cause) => CaptureError::Unreadable { path: path.into(), cause },
            cause => CaptureError::Table { path: path.into(), cause },
        })?;
        let unsettled = settle(&mut table, &options.column_rules);
        let named_gpu = options.platform.as_deref().map(GpuModel::named).transpose()?;
        let named_gpu = named_gpu.filter(|gpu| adopt(&mut table, gpu));
        let labels = || table.rows.iter().map(|row| row.label.as_deref());
        let has_ids = table.dialect.is_ours()
            && labels().flatten().all(|label| recorded_context(label).is_some());
        let (mut by_label, mut contexts, mut zones) = (HashMap::new(), Vec::new(), Zones::flat());
        let process = table.process_id.map(|pid| Process { pid, name: format!("pid {pid}") });
        let mut extents: Vec<Extent> = Vec::with_capacity(table.rows.len());
        for (row, label) in table.rows.iter().zip(labels()) {
            let context = *by_label.entry((label, row.device)).or_insert_with(|| {
                contexts.push(match label {
                    Some(label) if has_ids => recorded_context(label).unwrap_or_default(),
                    _ => zone_label(label, gpu_name(&table, row.device))
                        .map(|label| ZoneLabel { process: process.clone(), ..label })
                        .map_or(Context::Unknown, |label| Context::Id(zones.add_label(label))),
                });
                contexts[contexts.len() - 1]
            });
            let span = extents
                .last()
                .map_or(0, |last| last.last_span + u64::from(last.context != context));
            let end_ns = row.end_ns.max(row.start_ns);
            extents.push(Extent::of_interval(row.start_ns, end_ns, context, span));
        }

        let mut by_start: Vec<u32> = (0..extents.len() as u32).collect();
        let mut by_call = by_start.clone();
        let zone_of = |rows: &[u32], label| {
            let rows = || rows.iter().map(|&row| &extents[row as usize]);
            let start_ns = rows().map(|row| row.start).min().unwrap_or(0);
            StoredZone::new(start_ns..rows().map(|row| row.end).max().unwrap_or(0), label)
        };
        by_start.sort_by_key(|&row| zone_of(&[row], 0).order());
        let call_of = |row: &u32| table.rows[*row as usize].call;
        by_call.sort_by_key(call_of);
        let (mut calls, mut next) = (Vec::new(), 0);
        for rows in by_call.chunk_by(|one, other| call_of(one) == call_of(other)) {
            if let Context::Id(label) = extents[rows[0] as usize].context
                && !has_ids
                && zones.labels()[label as usize].kind == ZoneKind::Kernel
            {
                calls.push((next..next + rows.len(), zone_of(rows, label)));
            }
            next += rows.len();
        }
        calls.sort_by_key(|(_, zone)| zone.order());
        let (zone_rows, calls) = calls.into_iter().unzip();
        zones.extend(calls);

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
            by_call,
            unsettled,
            named_gpu,
        })
    }

    pub fn describe(&self, path: &Path) -> Info {
        let table = &self.table;
        let warnings = table.warnings.iter().map(|one| Warning::new(one.kind, &one.message));
        let gpus = (0..table.devices.len() as u32).filter_map(|gpu| gpu_name(table, gpu));
        let several = listing(Vec::from_iter(gpus).iter().map(String::as_str), MAX_NAMED_GPUS).map(|gpus| {
            let message = format!(
                "the rows come from {gpus}, each with contexts of its own. Over several GPUs, counts add up and \
                 levels have no value, so choose one by its name"
            );
            Warning::new("several-devices", message)
        });
        Info {
            path: path.into(),
            platform: "table".to_owned(),
            device_name: table.device_name.clone().unwrap_or_else(|| UNKNOWN_GPU.to_owned()),
            duration_ns: self.extents.iter().map(|extent| extent.end).max().unwrap_or(0),
            reports: table.rows.len() as u64,
            intervals: table.rows.len() as u64,
            simulated: table.simulated,
            warnings: warnings.chain(several).collect(),
            contexts: self.contexts.clone(),
            table: Some(TableInfo {
                dialect: table.dialect.name.clone(),
                timed: table.timed,
                durations_known: table.durations_known,
                unsettled: self.unsettled.clone(),
                is_amd: is_amd(table),
                named_gpu: self.named_gpu.clone(),
                is_of_kernels: self.zone_rows.iter().map(Range::len).sum::<usize>()
                    == table.rows.len(),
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
            match rule_of(column) {
                Rule::Sum if sum.rows < totals.intervals() => Value::Unknown,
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
        for (row, rows) in self.zones_in(time_ns, row_of) {
            members[row].extend_from_slice(rows);
        }
        let time_ns = |rows: &[u32]| {
            rows.iter().fold(0u64, |ns, &row| ns.saturating_add(self.measured_ns(row)))
        };
        members.iter().map(|rows| (self.group(fold, rows), time_ns(rows))).collect()
    }

    /// For each of `row_count` rows, how many calls its zones stand for. In statistics, one zone is many.
    pub fn count_calls(
        &self,
        time_ns: Range<u64>,
        row_count: usize,
        row_of: &dyn Fn(u32) -> Option<u32>,
    ) -> Vec<u64> {
        let mut counts = vec![0u64; row_count];
        for (row, rows) in self.zones_in(time_ns, row_of) {
            counts[row] = counts[row].saturating_add(self.table.rows[rows[0] as usize].calls);
        }
        counts
    }

    /// The row that `row_of` gives to each zone, and the table's rows in that zone.
    fn zones_in(
        &self,
        time_ns: Range<u64>,
        row_of: &dyn Fn(u32) -> Option<u32>,
    ) -> impl Iterator<Item = (usize, &[u32])> {
        let zones = self.zones.starting_in(time_ns.start..time_ns.end.saturating_add(1));
        zones.filter_map(move |at| {
            Some((row_of(at as u32)? as usize, &self.by_call[self.zone_rows[at].clone()]))
        })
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
        let gpu = |row: &u32| self.table.rows[*row as usize].device;
        let mixes_gpus = rows.iter().any(|row| gpu(row) != gpu(&rows[0]));
        for &at in needed {
            let (column, mut sum) = (&self.table.columns[at], ColumnSum::default());
            for &row in rows.iter().filter(|&&row| !column.values[row as usize].is_nan()) {
                sum.add(&ColumnSum::of(column.values[row as usize], self.measured_ns(row)));
            }
            totals.columns[at] = match rule_of(column) {
                Rule::Sum => sum,
                _ if mixes_gpus => continue,
                Rule::PerRow if rows.len() > 1 => {
                    // A track must show something where several rows share a pixel.
                    let mean = combine(&sum, Rule::TimeWeightedMean, false).as_f64();
                    let drawn = mean.filter(|_| matches!(fold.key, Key::Pixel(_)));
                    drawn.map(|mean| ColumnSum::of(mean, sum.ns)).unwrap_or_default()
                }
                _ => sum,
            };
        }
        totals
    }

    fn measured_ns(&self, row: u32) -> u64 {
        self.table.rows[row as usize].measured_ns
    }

    fn describe_column(&self, column: &Column, whole: bool) -> CounterInfo {
        let known_unit = column.known.map(|known| known.unit.clone());
        let unit = column.unit.as_deref().map(Unit::new).or(known_unit).unwrap_or_default();
        let mut counter = describe_column(&column.symbol, unit, rule_of(column), "rows");
        if column.is_duration {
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

fn rule_of(column: &Column) -> Rule {
    column.rule.unwrap_or(Rule::PerRow)
}

/// Applies the user's rules to the columns that have none, lists those, and warns of any that still have none.
fn settle(table: &mut Table, rules: &[(String, Rule)]) -> Vec<UnsettledColumn> {
    let columns = table.columns.iter_mut().filter(|column| column.rule.is_none());
    let unsettled = Vec::from_iter(columns.map(|column| {
        let chosen = rules.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(&column.symbol));
        column.rule = chosen.map(|&(_, rule)| rule);
        UnsettledColumn { symbol: column.symbol.clone(), rule: column.rule }
    }));
    let open = unsettled.iter().filter(|column| column.rule.is_none());
    let message = "no total or rate, since nothing tells a count from a level. A unit in the header settles it, such as \
                   [events] or [%]";
    let symbols = open.map(|column| &*column.symbol);
    table.warnings.extend(oascope_tables::Warning::about("no-total", symbols, message));
    unsettled
}

fn is_amd(Table { dialect, .. }: &Table) -> Option<bool> {
    (!dialect.is_plain() && !dialect.is_ours()).then(|| dialect.is_rocprof())
}

/// Gives a table the constants of a GPU, unless its tool measures only another maker's.
fn adopt(table: &mut Table, gpu: &GpuModel) -> bool {
    let (dialect, fits) = (table.dialect, is_amd(table) != Some(!gpu.is_amd));
    if fits {
        table.constants.extend(gpu.constants.clone());
        table.device_name = Some(gpu.name.clone());
    } else {
        let message =
            format!("{} does not measure the {}, so that name is not used", dialect.name, gpu.name);
        table.warnings.push(oascope_tables::Warning { kind: "gpu-differs", message });
    }
    fits
}

/// Only in a table of several.
fn gpu_name(table: &Table, device: u32) -> Option<String> {
    let id = table.devices[device as usize].trim_start_matches("agent ");
    (table.devices.len() > 1 && !id.is_empty()).then(|| format!("GPU {id}"))
}

/// Samples of a GPU get a context, but are no kernels. Our own CSV has the GPU in its names already.
fn zone_label(name: Option<&str>, gpu: Option<String>) -> Option<ZoneLabel> {
    Some(match (name, gpu) {
        (Some(name), Some(gpu)) if !name.eq_ignore_ascii_case(&gpu) => {
            let suffix = format!(" ({gpu})");
            ZoneLabel::new(ZoneKind::Kernel, name.trim_end_matches(&suffix).to_owned() + &suffix)
        }
        (_, Some(gpu)) => ZoneLabel::new(ZoneKind::Context, gpu),
        (name, None) => ZoneLabel::new(ZoneKind::Kernel, name?),
    })
}

/// A context as our own CSV spells it.
fn recorded_context(label: &str) -> Option<Context> {
    let idle = label.eq_ignore_ascii_case("idle").then_some(Context::Idle);
    idle.or_else(|| label.parse().ok().map(Context::Id))
}
