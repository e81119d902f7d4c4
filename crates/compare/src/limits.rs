//! What limits each side, and whether that moved.

use oascope_analysis::{Analyzer, Settings, Severity};
use oascope_capture::{Window, Within};
use oascope_metrics::Catalog;
use serde::Serialize;
use ts_rs::TS;

use crate::times::Times;
use crate::{Run, Side, ZoneChange};

/// Of each side. More would cost time and seldom change the answer.
const ANALYSED_RUNS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LimitChange {
    /// A zone's short name, or `None` for all that was compared.
    pub zone: Option<String>,
    /// `None` where no rule names a limit.
    pub baseline: Option<Limit>,
    pub candidate: Option<Limit>,
    /// No analysed run of one side has the limit of a run of the other.
    pub moved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "ComparedLimit")]
pub struct Limit {
    pub bottleneck: String,
    pub title: String,
}

pub(crate) fn changes(
    sides: &[Side; 2],
    times: &Times,
    zones: &[ZoneChange],
    catalog: &Catalog,
) -> Vec<LimitChange> {
    // Each set shows only its own limits, so another set would look like a move.
    let set_of = |run: &Run| {
        let (info, counters) = (run.capture.info(), &run.capture.vocabulary().counters);
        // A table's set is named after its tool, whatever that measured.
        let mut columns = Vec::from_iter(info.table.iter().flat_map(|_| counters).map(|it| &*it.0));
        columns.sort_unstable();
        info.set_name() + &columns.concat()
    };
    let [before, after] = sides.each_ref().map(|side| side.distinct(set_of));
    if before != after {
        return Vec::new();
    }
    let change = |zone: Option<&ZoneChange>| {
        let of_side = |side: usize| -> Option<Vec<Option<Limit>>> {
            let runs = sides[side].runs.iter().zip(&times.runs[side]);
            let limits =
                runs.step_by(times.runs[side].len().div_ceil(ANALYSED_RUNS)).map(|(run, its)| {
                    let Some(zone) = zone else { return limit(run, &run.window, catalog) };
                    let shapes = its.of_zone(&(zone.kind, zone.change.name.clone()));
                    let main =
                        shapes.into_iter().max_by(|a, b| a.time_ns().total_cmp(&b.time_ns()))?;
                    let within = Some(Within::Exactly(main.name.as_str().into()));
                    limit(run, &Window { within, ..run.window.clone() }, catalog)
                });
            limits.collect()
        };
        between(zone.map(|zone| zone.short_name.clone()), &of_side(0)?, &of_side(1)?)
    };
    let first = zones.first().filter(|zone| zone.leads && zones.len() > 1);
    change(None).into_iter().chain(first.and_then(|zone| change(Some(zone)))).collect()
}

/// `None` where the rules cannot be tried, as on a trace or a pass that is too short for the period.
fn limit(run: &Run, window: &Window, catalog: &Catalog) -> Option<Option<Limit>> {
    let analysis =
        Analyzer::new(run.capture, &Settings::default()).ok()?.analyze(window, catalog).ok()?;
    let strongest =
        analysis.findings.into_iter().find(|finding| finding.severity != Severity::Note);
    Some(strongest.map(|finding| Limit { bottleneck: finding.bottleneck, title: finding.title }))
}

fn between(
    zone: Option<String>,
    before: &[Option<Limit>],
    after: &[Option<Limit>],
) -> Option<LimitChange> {
    let name = |limit: &Option<Limit>| limit.as_ref().map(|it| it.bottleneck.clone());
    let times_in = |side: &[Option<Limit>], limit: &Option<Limit>| {
        side.iter().filter(|it| name(it) == name(limit)).count()
    };
    // Runs near a threshold fall on either side of it, so a limit that both sides have goes first.
    let usual = |own: &[Option<Limit>], other: &[Option<Limit>]| {
        let rank = |it: &&Option<Limit>| {
            (times_in(other, it) > 0, times_in(own, it) + times_in(other, it), name(it))
        };
        own.iter().max_by_key(rank).cloned().flatten()
    };
    let (baseline, candidate) = (usual(before, after), usual(after, before));
    let moved = name(&baseline) != name(&candidate);
    (baseline.is_some() || candidate.is_some()).then_some(LimitChange {
        zone,
        baseline,
        candidate,
        moved,
    })
}
