//! What could make a comparison mislead.

use oascope_capture::Capture;
use oascope_metrics::{ROLES, Unit, Value, format_duration, format_value, listing};

use crate::estimate::MIN_BLOCKS;
use crate::pair::Pair;
use crate::{
    Basis, Caution, Comparison, CounterChange, Measure, Method, NotCompared, Run, Side, Verdict,
};

/// A clear shift of frequency matters from here on, and an unclear one from [`LARGE_SHIFT_PERCENT`].
const SMALL_SHIFT_PERCENT: f64 = 1.0;
const LARGE_SHIFT_PERCENT: f64 = 5.0;
/// Of the time.
const THROTTLING_SHIFT_PERCENT: f64 = 10.0;
/// Of a frame.
const MIN_HIDDEN_PERCENT: f64 = 1.0;
const MAX_NAMED_COUNTERS: usize = 3;

pub(crate) fn gather(
    sides: &[Side; 2],
    pair: Option<&Pair>,
    comparison: &Comparison,
) -> Vec<Caution> {
    let Comparison { counters, not_compared, .. } = comparison;
    let general = [
        throttling(sides),
        pair.and_then(frequency),
        capped(comparison),
        differing(sides, "devices-differ", "The devices differ", |capture| {
            let info = capture.info();
            let units =
                info.device.as_ref().and_then(|device| device.variable("EuCoresTotalCount"));
            let size = units.map(|units| format!(" with {units} EUs")).unwrap_or_default();
            format!("{}{size}", info.device_name)
        }),
        differing(sides, "sets-differ", "The metric sets differ", |capture| {
            capture.info().set_name()
        }),
        partly_simulated(sides),
        left_out(not_compared),
        pair.and_then(per_row),
        too_little_data(comparison),
        pair.and_then(|pair| drift(pair, counters)),
        single_runs(comparison),
    ];
    let measured = pair.into_iter().flat_map(|pair| [&pair.baseline, &pair.candidate]);
    let copies = sides.iter().zip(measured).map(|(side, measured)| {
        let totals = &measured.runs;
        let is_copy = |index: usize| {
            totals[..index].iter().any(|run| run.total.values == totals[index].total.values)
        };
        let copy = (1..totals.len()).find(|&index| is_copy(index))?;
        let message = format!(
            "{} repeats another run exactly, so the intervals are too narrow.",
            side.runs[copy].name()
        );
        Some(Caution::new("identical-runs", message))
    });
    let of_runs = sides.iter().flat_map(|side| &side.runs).flat_map(of_run);
    let mut cautions = Vec::new();
    for caution in copies.chain(general).flatten().chain(of_runs) {
        if !cautions.contains(&caution) {
            cautions.push(caution);
        }
    }
    cautions
}

/// Over all of each run's time, since throttling slows whatever context or zone is compared.
fn throttling(sides: &[Side; 2]) -> Option<Caution> {
    let of_run = |Run { capture, window, .. }: &Run| {
        let selection = capture.select(&["GpuThrottled"]).ok()?;
        capture.total(&selection, &window.unfiltered(), false).ok()??.values[0].as_f64()
    };
    let of_side = |side: &Side| {
        Some(side.runs.iter().map(of_run).sum::<Option<f64>>()? / side.runs.len() as f64)
    };
    let (before, after) = (of_side(&sides[0])?, of_side(&sides[1])?);
    let percent = |share| format_value(Value::float(share), &Unit::new("%"));
    ((after - before).abs() >= THROTTLING_SHIFT_PERCENT).then(|| {
        let (more, less) =
            if after > before { ("candidate", "baseline") } else { ("baseline", "candidate") };
        let message = format!(
            "The {more} was throttled for {} of the time and the {less} for {}, so the difference may be the \
             machine's and not the program's. Record both at the same temperature and power settings.",
            percent(before.max(after)),
            percent(before.min(after)),
        );
        Caution::new("throttling-differs", message)
    })
}

fn frequency(pair: &Pair) -> Option<Caution> {
    let (shift, _) = ROLES.symbols_of("frequency").find_map(|symbol| pair.change(symbol).ok())?;
    let limit =
        if shift.verdict == Verdict::Unclear { LARGE_SHIFT_PERCENT } else { SMALL_SHIFT_PERCENT };
    let cure = if pair.counts == Basis::PerClock { "" } else { ", or compare per clock" };
    (shift.change_percent?.abs() >= limit).then(|| {
        let message = format!(
            "The GPU ran at {} in the baseline and {} in the candidate ({}), which alone can move times and rates by \
             as much. Pin the frequency{cure}.",
            shift.format(shift.baseline),
            shift.format(shift.candidate),
            shift.change_text(),
        );
        Caution::new("frequency-differs", message)
    })
}

fn differing(
    sides: &[Side; 2],
    kind: &str,
    lead: &str,
    ask: fn(&Capture) -> String,
) -> Option<Caution> {
    let [before, after] = sides.each_ref().map(|side| side.distinct(|run| ask(run.capture)));
    (before != after || before.len() > 1).then(|| {
        Caution::new(
            kind,
            format!("{lead}: {} against {}.", before.join(" and "), after.join(" and ")),
        )
    })
}

fn partly_simulated(sides: &[Side; 2]) -> Option<Caution> {
    let has = |simulated| {
        sides
            .iter()
            .flat_map(|side| &side.runs)
            .any(|run| run.capture.info().simulated == simulated)
    };
    (has(true) && has(false)).then(|| {
        Caution::new("partly-simulated", "Simulated data is being compared with measured data.")
    })
}

fn left_out(not_compared: &[NotCompared]) -> Option<Caution> {
    let names =
        listing(not_compared.iter().map(|counter| counter.symbol.as_str()), MAX_NAMED_COUNTERS)?;
    Some(Caution::new(
        "not-compared",
        format!("Only what both sides measured is compared. That leaves out {names}."),
    ))
}

fn per_row(pair: &Pair) -> Option<Caution> {
    let message = "A table gives no durations, so counts are compared per row, not per second.";
    (pair.counts == Basis::PerRow).then(|| Caution::new("per-row", message))
}

fn too_little_data(Comparison { counters, times, .. }: &Comparison) -> Option<Caution> {
    let is_untested = |figures: &[CounterChange]| figures.iter().all(|it| it.q_value.is_none());
    let what = if is_untested(times) { "a change" } else { "a counter's change" };
    let message = format!(
        "There is too little data to tell {what} from noise. Each side needs repeated runs, or one run with at least \
         {MIN_BLOCKS} samples."
    );
    (is_untested(counters) && (!counters.is_empty() || is_untested(times)))
        .then(|| Caution::new("too-little-data", message))
}

fn drift(pair: &Pair, counters: &[CounterChange]) -> Option<Caution> {
    let drifts = |symbol: &&str| {
        [&pair.baseline, &pair.candidate].iter().any(|side| {
            side.read(symbol, pair.counts)
                .is_ok_and(|reading| reading.estimate.noise.is_some_and(|noise| noise.drifts))
        })
    };
    let drifting: Vec<&str> =
        counters.iter().map(|counter| counter.symbol.as_str()).filter(drifts).collect();
    // Among many counters, a few look as if they drift by chance.
    let names =
        (3 * drifting.len() > counters.len()).then(|| listing(drifting, MAX_NAMED_COUNTERS))??;
    let message = format!(
        "The workload changes in the course of a run, which widens the intervals of {names}. Trim the warm-up, or \
         choose a steady range."
    );
    Some(Caution::new("drift", message))
}

/// Under vsync, longer passes only shorten the wait that follows them.
fn capped(Comparison { headline, times, zones, .. }: &Comparison) -> Option<Caution> {
    let frame = times.first().filter(|_| headline.measure == Some(Measure::FrameTime))?;
    let changed = zones.iter().filter(|zone| zone.leads && zone.change.stands_out);
    let work_ns: f64 = changed.map(|zone| zone.difference_ns).sum();
    let work_percent = 100.0 * work_ns / frame.baseline;
    let [low, high] = frame.interval_percent?;
    let is_hidden =
        work_percent.abs() >= MIN_HIDDEN_PERCENT && !(low..=high).contains(&work_percent);
    let message = "The work in a frame changed and the frame time did not follow, as under vsync, a frame limiter or \
                   a busy CPU. Record without that limit, or set a gate on the pass.";
    (is_hidden && headline.direction().is_none()).then(|| Caution::new("frames-paced", message))
}

fn single_runs(comparison: &Comparison) -> Option<Caution> {
    let message = "With one run a side, run-to-run noise is not covered. Repeat the runs before trusting a small change.";
    (comparison.method == Method::Blocks).then(|| Caution::new("single-run", message))
}

fn of_run(run: &Run) -> Vec<Caution> {
    let (info, name) = (run.capture.info(), run.name());
    let mut cautions: Vec<Caution> = info
        .warnings
        .iter()
        .map(|warning| Caution::new(&warning.kind, format!("{name}: {}", warning.message)))
        .collect();
    if let Some(status) =
        info.ending.as_ref().and_then(|ending| ending.exit_status).filter(|&status| status != 0)
    {
        let message = format!(
            "{name}: the command ended with status {status}, so the run may be incomplete."
        );
        cautions.push(Caution::new("run-failed", message));
    }
    if run.lost_ns() > 0 {
        let lost = format_duration(run.lost_ns());
        let message = format!(
            "{name}: {lost} was lost. The run's length and totals include it, at the rates of the rest."
        );
        cautions.push(Caution::new("gap-filled", message));
    }
    cautions
}
