//! The period at which brief zones would have counters of their own.

use serde::Serialize;
use ts_rs::TS;

use crate::capture::Capture;
use crate::error::Result;
use crate::rows::Query;
use crate::window::{Grouping, Window, ZoneGrouping};
use crate::zones::{ZoneKind, ZoneSummary};

const LOW_SHARE: f64 = 0.5;
/// A zone loses about one period to its neighbours, so with this many it keeps four fifths.
const PERIODS_IN_A_ZONE: u64 = 5;
/// A name with less than this part of the leading name's time is not worth a larger file.
const MIN_WEIGHT: f64 = 0.02;
const MAX_NAMES: usize = 100;
const ROUND_PERIODS_NS: [u64; 9] =
    [10_000, 50_000, 100_000, 250_000, 500_000, 1_000_000, 2_000_000, 5_000_000, 10_000_000];

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PeriodAdvice {
    /// Null where no period is short enough.
    pub period_ns: Option<u64>,
    /// The short name of the briefest zones that it would help, and their share now.
    pub name: String,
    pub own_share: f64,
}

impl Capture {
    /// `None` where the shares are high, or are low for a reason that no period mends, such as work that overlaps.
    pub fn period_advice(&self, window: &Window, by: ZoneGrouping) -> Result<Option<PeriodAdvice>> {
        let Some(period_ns) = self.info().period_ns else { return Ok(None) };
        let (selection, mut names) = (self.select_none(), Vec::new());
        let query = Query::new(&selection, window, Grouping::Zones(ZoneGrouping::Name));
        self.rows(&Query { longest: Some(MAX_NAMES), ..query }, |row| {
            names.extend(row.zones.as_deref().cloned());
            Ok(())
        })?;
        names.retain(|it| by != ZoneGrouping::Frame || it.kind == Some(ZoneKind::Frame));
        let most_ns = names.first().and_then(|it| it.time_ns).unwrap_or(0) as f64;
        let advise = |zones: ZoneSummary| {
            let [time_ns, mean_ns, _] = zones.times_ns();
            let (time_ns, mean_ns) = (time_ns?, mean_ns?);
            let is_too_brief = (mean_ns as f64) * LOW_SHARE < period_ns as f64;
            if zones.own_share >= LOW_SHARE
                || !is_too_brief
                || (time_ns as f64) < MIN_WEIGHT * most_ns
            {
                return None;
            }
            let fits = |ns: &u64| ns * PERIODS_IN_A_ZONE <= mean_ns;
            let period_ns = ROUND_PERIODS_NS.into_iter().rfind(fits);
            Some(PeriodAdvice { period_ns, name: zones.short_name?, own_share: zones.own_share })
        };
        // Advice that can be followed comes first.
        let advice = names.into_iter().filter_map(advise);
        Ok(advice.min_by_key(|advice| advice.period_ns.unwrap_or(u64::MAX)))
    }
}
