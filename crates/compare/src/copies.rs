//! Tells a copy, cut or export of a run from another run. Counting one would narrow every interval falsely.

use std::cmp::Reverse;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use oascope_capture::{Capture, Grouping, Query, RawReport, Row, Selection, Window};
use oascope_metrics::{Kind, Value};

use crate::{Caution, Run};

/// How far apart two files of one run may put a report on the CPU's clock.
const CLOCK_TOLERANCE_NS: u64 = 100_000;
const MAX_SEARCHED_REPORTS: usize = 1024;
/// So many counts do not agree to the last digit by chance.
const TELLING_COUNTS: usize = 3;
const ROUNDING_SHARE: f64 = 1e-9;

/// For each run, a caution if it is not to be counted. Of the files of one run, the fullest counts.
pub(crate) fn find(runs: &[Run]) -> Vec<Option<Caution>> {
    if runs.len() == 1 {
        return vec![None];
    }
    let files: Vec<_> = runs.iter().map(|run| RunFile::new(run.capture)).collect();
    let mut fullest_first: Vec<usize> = (0..runs.len()).collect();
    fullest_first.sort_by_key(|&at| Reverse(files[at].fullness()));
    let (mut counted, mut cautions) = (Vec::new(), vec![None; runs.len()]);
    for at in fullest_first {
        let reason = counted.iter().find_map(|&original: &usize| {
            let (name, file) = (runs[original].name(), &files[original]);
            if std::ptr::eq(file.capture, files[at].capture) {
                (runs[original].window == runs[at].window).then(|| "it is listed twice".to_owned())
            } else if files[at].is_exported() && !file.is_exported() {
                // Our CSV does not name its source, and may hold any part of it, in any rows.
                Some(format!("it is an export, and lies beside originals such as {name}"))
            } else {
                files[at].repeats(file).then(|| format!("it holds the same run as {name}"))
            }
        });
        match reason {
            Some(reason) => {
                let message = format!("{} is not counted as a run: {reason}.", runs[at].name());
                cautions[at] = Some(Caution::new("copy-ignored", message));
            }
            None => counted.push(at),
        }
    }
    cautions
}

struct RunFile<'a> {
    capture: &'a Capture,
    /// Of a table.
    total: Option<(Selection, Row)>,
}

impl<'a> RunFile<'a> {
    fn new(capture: &'a Capture) -> Self {
        let total = capture.info().table.as_ref().and_then(|_| {
            let selection = capture.select_measured();
            let total = capture.total(&selection, &Window::default(), false).ok()??;
            Some((selection, total))
        });
        Self { capture, total }
    }

    fn is_exported(&self) -> bool {
        self.capture.info().table.as_ref().is_some_and(|table| table.dialect == "oascope")
    }

    fn fullness(&self) -> impl Ord + use<> {
        let info = self.capture.info();
        (!self.is_exported(), info.intervals, self.capture.counters().len(), info.ending.is_some())
    }

    /// Whether this is a copy or a part of `fuller`.
    fn repeats(&self, fuller: &RunFile) -> bool {
        let anchor = |file: &RunFile| file.capture.info().provenance.as_ref()?.anchor;
        let content = |file: &RunFile| fs::read(&file.capture.info().path).ok();
        let has_same_bytes = || content(self).is_some_and(|it| Some(it) == content(fuller));
        let [ours, theirs] = [self, fuller].map(|file| file.capture.info());
        match (anchor(self), anchor(fuller), &self.total, &fuller.total) {
            (Some(ours), Some(theirs), ..) => ours == theirs,
            _ if ours.format.is_some() => {
                has_reports_of(fuller.capture, self.capture).unwrap_or(false)
            }
            // Another profiler's runs can agree in every total, where it counts only what is deterministic.
            (.., Some(ours), Some(theirs)) => {
                if self.is_exported() {
                    totals_agree(ours, theirs)
                        || share_rows([(self.capture, &ours.0), (fuller.capture, &theirs.0)])
                } else {
                    let cells = |file: &RunFile| content(file).map(|bytes| cells_of(&bytes));
                    totals_agree(ours, theirs)
                        && cells(self).is_some_and(|it| Some(it) == cells(fuller))
                }
            }
            // Traces.
            (.., None, None) => ours.duration_ns == theirs.duration_ns && has_same_bytes(),
            _ => false,
        }
    }
}

/// A table's cells, whatever its line ends, separator and quotes.
fn cells_of(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let cells = text.split(['\n', '\r', ',', ';', '\t']);
    let cells = cells.map(|cell| cell.trim_matches([' ', '"', '\u{feff}']));
    cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
}

/// Whether one table starts with a row of the other, and they agree from there on.
fn share_rows(tables: [(&Capture, &Selection); 2]) -> bool {
    let [(_, ours), (_, theirs)] = tables;
    let shared = ours.counters().iter().enumerate().filter_map(|(at, counter)| {
        Some([at, theirs.counters().iter().position(|other| other.symbol == counter.symbol)?])
    });
    let shared: Vec<[usize; 2]> = shared.collect();
    let [ours, theirs] = [0_usize, 1].map(|side| {
        let ((capture, selection), mut hashes) = (tables[side], Vec::new());
        let query = Query::new(selection, &Window::default(), Grouping::Report);
        let read = capture.rows(&query, |row| {
            let mut hasher = DefaultHasher::new();
            for positions in &shared {
                row.values[positions[side]].as_f64().map(f64::to_bits).hash(&mut hasher);
            }
            row.measured_ns.hash(&mut hasher);
            hashes.push(hasher.finish());
            Ok(())
        });
        if read.is_ok() { hashes } else { Vec::new() }
    });
    let starts_in = |later: &[u64], earlier: &[u64]| {
        let starts = (0..earlier.len()).filter(|&at| earlier.get(at) == later.first());
        starts.take(MAX_SEARCHED_REPORTS).any(|at| {
            let overlap = &later[..later.len().min(earlier.len() - at)];
            // Any two runs can have the same idle row.
            earlier[at..].starts_with(overlap) && overlap.iter().any(|row| *row != overlap[0])
        })
    };
    !shared.is_empty() && (starts_in(&ours, &theirs) || starts_in(&theirs, &ours))
}

fn totals_agree((ours, our_total): &(Selection, Row), (theirs, total): &(Selection, Row)) -> bool {
    let shared = ours.counters().iter().zip(&our_total.values).filter_map(|(counter, value)| {
        let at = theirs.counters().iter().position(|other| other.symbol == counter.symbol)?;
        let known = |value: Value| value.as_f64();
        Some((counter.kind, known(*value)?, known(total.values[at])?))
    });
    let shared: Vec<_> = shared.collect();
    let agrees = |(_, a, b): &(Kind, f64, f64)| (a - b).abs() <= ROUNDING_SHARE * a.abs();
    // Ratios come out a little differently from rows of another length.
    let counts: Vec<_> =
        shared.iter().copied().filter(|&(kind, a, b)| kind == Kind::Count && a + b > 0.0).collect();
    let telling = if counts.len() >= TELLING_COUNTS { counts } else { shared };
    our_total.end_ns == total.end_ns && !telling.is_empty() && telling.iter().all(agrees)
}

/// For IGT's files, which do not say when they were made: whether `part` starts and ends with reports of `whole`.
fn has_reports_of(whole: &Capture, part: &Capture) -> Option<bool> {
    let report = |skip| part.raw_reports(&Window::default(), skip, 1).ok()?.into_iter().next();
    let holds = |wanted: RawReport| {
        let time_ns = time_at(whole, part.cpu_ns(wanted.time_ns)).unwrap_or(wanted.time_ns);
        let from_ns = time_ns.saturating_sub(CLOCK_TOLERANCE_NS);
        let window = Window::between(from_ns, time_ns + CLOCK_TOLERANCE_NS);
        let near = whole.raw_reports(&window, 0, MAX_SEARCHED_REPORTS).unwrap_or_default();
        let deltas = |it: &RawReport| Vec::from_iter(it.fields.iter().map(|field| field.delta));
        near.iter().any(|found| found.bytes == wanted.bytes && deltas(found) == deltas(&wanted))
    };
    Some(holds(report(0)?) && holds(report(part.info().intervals.checked_sub(1)?)?))
}

/// The time in a capture that is nearest to one on the CPU's clock.
fn time_at(capture: &Capture, cpu_ns: Option<u64>) -> Option<u64> {
    let (mut early_ns, mut late_ns) = (0, capture.info().duration_ns);
    while early_ns < late_ns {
        let middle_ns = early_ns.midpoint(late_ns);
        match capture.cpu_ns(middle_ns)? < cpu_ns? {
            true => early_ns = middle_ns + 1,
            false => late_ns = middle_ns,
        }
    }
    Some(early_ns)
}
