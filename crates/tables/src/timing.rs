//! Places rows in time, from whatever the table says of their starts, ends and durations.

use crate::{UNTIMED_ROW_NS, Warning};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Start,
    End,
    Duration,
}

/// What one row says, in nanoseconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Times {
    pub start: Option<i64>,
    pub end: Option<i64>,
    pub duration: Option<i64>,
}

pub(crate) struct Placement {
    /// Start and end of each row.
    pub spans: Vec<(u64, u64)>,
    pub timed: bool,
    pub durations_known: bool,
    pub warning: Option<Warning>,
}

/// `fault` says why some cell of a time column could not be used, if one could not.
pub(crate) fn place(times: &[Times], fault: Option<String>) -> Placement {
    let durations = durations(times);
    if let Some(spans) = durations.as_deref().and_then(|durations| by_timestamp(times, durations)) {
        return Placement { spans, timed: true, durations_known: true, warning: None };
    }
    let cause = fault.unwrap_or_else(|| {
        let has_any = times.iter().any(|row| row.start.is_some() || row.end.is_some());
        let cause = if has_any {
            "the timestamps do not give every row a start and a later end"
        } else {
            "the table has no timestamps"
        };
        cause.to_owned()
    });
    let measured = durations.and_then(end_to_end);
    let durations_known = measured.is_some();
    let effect = if durations_known {
        "laid end to end"
    } else {
        "with equal weight in averages and no rates"
    };
    let slots = || {
        (0..times.len() as u64)
            .map(|row| (row * UNTIMED_ROW_NS, (row + 1) * UNTIMED_ROW_NS))
            .collect()
    };
    let warning =
        Warning::new("untimed", format!("{cause}, so rows are shown by dispatch, {effect}"));
    Placement {
        spans: measured.unwrap_or_else(slots),
        timed: false,
        durations_known,
        warning: Some(warning),
    }
}

fn durations(times: &[Times]) -> Option<Vec<u64>> {
    let stated = |row: &Times| {
        let between = row.end.zip(row.start).and_then(|(end, start)| end.checked_sub(start));
        u64::try_from(between.or(row.duration)?).ok()
    };
    let has_only_starts = times.iter().all(|row| row.end.is_none() && row.duration.is_none());
    let durations: Vec<u64> = if has_only_starts {
        // Samples: each lasts until the next, and the last as long as the one before it.
        let until_next =
            |pair: &[Times]| stated(&Times { end: pair[1].start, ..pair[0] }).filter(|&ns| ns > 0);
        let mut steps: Vec<u64> = times.windows(2).map(until_next).collect::<Option<_>>()?;
        steps.push(*steps.last()?);
        steps
    } else {
        times.iter().map(stated).collect::<Option<_>>()?
    };
    durations.iter().any(|&ns| ns > 0).then_some(durations)
}

fn by_timestamp(times: &[Times], durations: &[u64]) -> Option<Vec<(u64, u64)>> {
    let start = |(row, &duration): (&Times, &u64)| {
        row.start.or_else(|| row.end?.checked_sub_unsigned(duration))
    };
    let starts: Vec<i64> = times.iter().zip(durations).map(start).collect::<Option<_>>()?;
    let (&first, &last) = (starts.iter().min()?, starts.iter().max()?);
    if starts.len() > 1 && first == last && times.iter().all(|row| row.end.is_none()) {
        return None;
    }
    let span = |(start, &duration): (&i64, &u64)| {
        let start = start.abs_diff(first);
        Some((start, start.checked_add(duration)?))
    };
    starts.iter().zip(durations).map(span).collect()
}

fn end_to_end(durations: Vec<u64>) -> Option<Vec<(u64, u64)>> {
    let mut now = 0u64;
    let span = |duration| {
        let start = now;
        now = now.checked_add(duration)?;
        Some((start, now))
    };
    durations.into_iter().map(span).collect()
}
