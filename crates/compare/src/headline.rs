//! Whether it got faster, in one sentence.

use serde::Serialize;
use ts_rs::TS;

use crate::{CounterChange, Verdict};

/// An interval that holds 0 and reaches no further than this says that nothing changed.
const UNCHANGED_PERCENT: f64 = 2.0;
pub(crate) const NO_MEASURE: &str =
    "the sides share no score, no frames, no timed kernel and no command that ran to its end";

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Headline {
    pub outcome: Speed,
    pub measure: Option<Measure>,
    /// Of the measure itself, so a score that is better when higher falls as the program slows.
    pub change_percent: Option<f64>,
    pub interval_percent: Option<[f64; 2]>,
    pub higher_is_better: bool,
    /// `Slower by 20 % (14 to 26) in frame time`.
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "CompareSpeed")]
pub enum Speed {
    Faster,
    Slower,
    Unchanged,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "CompareMeasure")]
pub enum Measure {
    Score,
    FrameTime,
    KernelTime,
    RunTime,
}

impl Measure {
    /// The best first.
    pub(crate) const ALL: [Measure; 4] =
        [Self::Score, Self::FrameTime, Self::KernelTime, Self::RunTime];

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::FrameTime => "frame-time",
            Self::KernelTime => "kernel-time",
            Self::RunTime => "run-time",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Score => "Score",
            Self::FrameTime => "Frame time",
            Self::KernelTime => "Kernel time",
            Self::RunTime => "Run time",
        }
    }
}

impl Headline {
    /// `leading` is the measure and whether more is better, and `figure` its change.
    pub(crate) fn of(leading: Option<(Measure, bool)>, figure: Option<&CounterChange>) -> Headline {
        let Some(((measure, higher_is_better), figure)) = leading.zip(figure) else {
            return Headline {
                outcome: Speed::Unclear,
                measure: None,
                change_percent: None,
                interval_percent: None,
                higher_is_better: false,
                sentence: "Unclear whether it is faster or slower".to_owned(),
            };
        };
        let is_narrow = |ends: [f64; 2]| ends.iter().all(|end| end.abs() <= UNCHANGED_PERCENT);
        let outcome = match (figure.verdict, higher_is_better) {
            (Verdict::Higher, true) | (Verdict::Lower, false) => Speed::Faster,
            (Verdict::Higher, false) | (Verdict::Lower, true) => Speed::Slower,
            _ if figure.is_equal() || figure.interval_percent.is_some_and(is_narrow) => {
                Speed::Unchanged
            }
            _ => Speed::Unclear,
        };
        Headline {
            outcome,
            measure: Some(measure),
            change_percent: figure.change_percent,
            interval_percent: figure.interval_percent,
            higher_is_better,
            sentence: sentence(outcome, figure),
        }
    }

    /// By how much the work done in a second has changed, where that is clear.
    pub(crate) fn pace_percent(&self) -> Option<f64> {
        let percent = self.direction().and(self.change_percent)?;
        Some(if self.higher_is_better { percent } else { -100.0 * percent / (100.0 + percent) })
    }

    /// 1 where times grew, and -1 where they shrank.
    pub(crate) fn direction(&self) -> Option<f64> {
        match self.outcome {
            Speed::Slower => Some(1.0),
            Speed::Faster => Some(-1.0),
            Speed::Unchanged | Speed::Unclear => None,
        }
    }
}

fn sentence(outcome: Speed, figure: &CounterChange) -> String {
    let measure = figure.name.to_lowercase();
    let known = figure.change_percent.zip(figure.interval_percent);
    let word = if outcome == Speed::Faster { "Faster" } else { "Slower" };
    match (outcome, known) {
        (Speed::Faster | Speed::Slower, Some((percent, ends))) => {
            let [one, other] = ends.map(f64::abs);
            let [size, least, most] = brief([percent.abs(), one.min(other), one.max(other)]);
            format!("{word} by {size} % ({least} to {most}) in {measure}")
        }
        (Speed::Faster | Speed::Slower, None) => match figure.change_percent {
            Some(percent) => {
                format!("{word} by about {} % in {measure}", brief([percent.abs()])[0])
            }
            None => format!("{word} in {measure}"),
        },
        (Speed::Unchanged, Some((_, [low, high]))) if !figure.is_equal() => {
            let [reach] = brief([high.max(-low)]);
            format!("Unchanged in {measure}, to within {reach} %")
        }
        (Speed::Unchanged, _) => format!("Unchanged in {measure}"),
        (Speed::Unclear, Some((percent, [low, high]))) => {
            let signed = |value: f64| {
                format!("{}{}", if value < 0.0 { '-' } else { '+' }, brief([value.abs()])[0])
            };
            let [change, low, high] = [percent, low, high].map(signed);
            format!("Unclear in {measure}: {change} % ({low} to {high}) may be noise")
        }
        (Speed::Unclear, None) => {
            format!(
                "Unclear in {measure}: {}, with too little data to tell that from noise",
                figure.change_text()
            )
        }
    }
}

/// Two digits each, or three where the last two would read alike.
fn brief<const COUNT: usize>(sizes: [f64; COUNT]) -> [String; COUNT] {
    let written = |more: usize| {
        sizes.map(|size| {
            format!("{size:.*}", more + usize::from(size < 9.95) + usize::from(size < 0.995))
        })
    };
    let short = written(0);
    if matches!(&short[..], [.., one, other] if one == other) { written(1) } else { short }
}
