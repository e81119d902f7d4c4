//! The difference between two estimates.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::estimate::{Estimate, Noise};

const CONFIDENCE: f64 = 0.95;
/// Values that agree this closely differ by floating-point rounding alone.
const RELATIVE_RESOLUTION: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub baseline: f64,
    pub candidate: f64,
    test: Option<Test>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Test {
    baseline_variance: f64,
    candidate_variance: f64,
    distribution: StudentsT,
    /// How many standard errors the interval reaches to each side.
    reach: f64,
}

impl Change {
    pub fn between(baseline: Estimate, candidate: Estimate) -> Change {
        let test = baseline.noise.zip(candidate.noise).and_then(|(before, after)| {
            // The smaller number of degrees of freedom is safe whatever the two variances are (Hsu, 1938).
            let degrees = before.degrees_of_freedom.min(after.degrees_of_freedom);
            let distribution = StudentsT::new(0.0, 1.0, degrees).ok()?;
            let floored = |noise: Noise, value: f64| {
                noise.variance.max((RELATIVE_RESOLUTION * value).powi(2))
            };
            Some(Test {
                baseline_variance: floored(before, baseline.value),
                candidate_variance: floored(after, candidate.value),
                distribution,
                reach: distribution.inverse_cdf(0.5 + CONFIDENCE / 2.0),
            })
        });
        Change { baseline: baseline.value, candidate: candidate.value, test }
    }

    /// Each estimate comes with its number of runs. A single run borrows the spread of the other side's.
    pub fn of_sides(
        (before, old_runs): (Estimate, usize),
        (after, new_runs): (Estimate, usize),
    ) -> Change {
        match (old_runs, new_runs) {
            (1, 2..) => Change::between(before.varying_like_one_of(after, new_runs), after),
            (2.., 1) => Change::between(before, after.varying_like_one_of(before, old_runs)),
            _ => Change::between(before, after),
        }
    }

    /// The standard error of the difference.
    pub fn error(&self) -> Option<f64> {
        self.test.map(|test| (test.baseline_variance + test.candidate_variance).sqrt())
    }

    pub fn is_testable(&self) -> bool {
        self.test.is_some()
    }

    /// `None` for a change from zero.
    pub fn percent(&self) -> Option<f64> {
        if self.candidate == self.baseline {
            return Some(0.0);
        }
        Some(100.0 * (self.candidate - self.baseline) / self.baseline.abs())
            .filter(|percent| percent.is_finite())
    }

    /// Fieller's interval for a ratio. It has no ends where the baseline cannot be told from zero.
    pub fn interval_percent(&self) -> Option<[f64; 2]> {
        let test = self.test?;
        if self.baseline == 0.0 {
            return (self.candidate == 0.0
                && test.baseline_variance + test.candidate_variance == 0.0)
                .then_some([0.0; 2]);
        }
        let relative = |variance: f64| test.reach.powi(2) * variance / self.baseline.powi(2);
        let (before, after) = (relative(test.baseline_variance), relative(test.candidate_variance));
        if before >= 1.0 {
            return None;
        }
        let ratio = self.candidate / self.baseline;
        let half_width = (before * ratio * ratio + after * (1.0 - before)).sqrt();
        let end = |side: f64| {
            100.0 * self.baseline.signum() * ((ratio + side * half_width) / (1.0 - before) - 1.0)
        };
        let (one, other) = (end(-1.0), end(1.0));
        Some([one.min(other), one.max(other)])
    }

    /// Which side of `limit_percent` the change lies on, if the data can tell. Agrees with the interval, and needs none.
    pub fn is_above(&self, limit_percent: f64) -> Option<bool> {
        let score = self.score(limit_percent)?;
        (score.abs() > self.test?.reach).then_some(score > 0.0)
    }

    pub fn p_value(&self) -> Option<f64> {
        Some(2.0 * self.test?.distribution.sf(self.score(0.0)?.abs()))
    }

    /// By how many standard errors the candidate exceeds the baseline moved by `percent`.
    fn score(&self, percent: f64) -> Option<f64> {
        let test = self.test?;
        let factor = 1.0 + self.baseline.signum() * percent / 100.0;
        let error = (test.candidate_variance + factor * factor * test.baseline_variance).sqrt();
        Some(if error > 0.0 { (self.candidate - factor * self.baseline) / error } else { 0.0 })
    }
}

/// Benjamini and Hochberg: for each test, the share of false discoveries to expect if it and all stronger ones are believed.
pub(crate) fn q_values(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut ranked: Vec<(usize, f64)> =
        p_values.iter().enumerate().filter_map(|(at, p)| Some((at, (*p)?))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut q_values = vec![None; p_values.len()];
    let mut lowest = 1f64;
    for (rank, &(at, p)) in ranked.iter().enumerate().rev() {
        lowest = lowest.min(p * ranked.len() as f64 / (rank + 1) as f64);
        q_values[at] = Some(lowest);
    }
    q_values
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(baseline: &[f64], candidate: &[f64]) -> Change {
        Change::between(Estimate::across_runs(baseline), Estimate::across_runs(candidate))
    }

    #[test]
    fn against_an_exact_baseline_the_interval_is_students() {
        // The standard error is 1/√3, and t for two degrees of freedom is 4.3027.
        let [low, high] = change(&[100.0; 3], &[109.0, 110.0, 111.0]).interval_percent().unwrap();
        assert!((low - 7.5159).abs() < 1e-3 && (high - 12.4841).abs() < 1e-3, "{low} {high}");
    }

    #[test]
    fn limits_are_judged_as_the_interval_says() {
        for sign in [1.0, -1.0] {
            let change = change(
                &[95.0, 100.0, 104.0].map(|x| sign * x),
                &[140.0, 150.0, 155.0].map(|x| sign * x),
            );
            let [low, high] = change.interval_percent().unwrap();
            let judged = [low - 0.01, low + 0.01, high - 0.01, high + 0.01]
                .map(|limit| change.is_above(limit));
            assert_eq!(judged, [Some(true), None, None, Some(false)]);
            assert!((low..high).contains(&change.percent().unwrap()));
        }
    }

    #[test]
    fn a_zero_baseline_has_a_direction_but_no_percentage() {
        let appeared = change(&[0.0; 3], &[10.0, 11.0, 10.5]);
        assert_eq!(
            (appeared.percent(), appeared.interval_percent(), appeared.is_above(500.0)),
            (None, None, Some(true))
        );
        let absent = change(&[0.0; 3], &[0.0; 3]);
        assert_eq!(
            (absent.percent(), absent.interval_percent(), absent.is_above(0.0).is_some()),
            (Some(0.0), Some([0.0; 2]), false)
        );
    }

    #[test]
    fn rounding_is_not_a_change() {
        assert_eq!(change(&[0.3; 3], &[0.1 + 0.2; 3]).is_above(0.0), None);
    }

    #[test]
    fn q_values_scale_by_rank_and_never_fall() {
        let q = q_values(&[Some(0.5), None, Some(0.0625), Some(0.25), Some(0.28125)]);
        assert_eq!(q, [Some(0.5), None, Some(0.25), Some(0.375), Some(0.375)]);
    }
}
