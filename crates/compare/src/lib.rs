//! Compares captures, with honest uncertainty.
//!
//! Each [`Side`] is one or more runs. Repeated runs are judged by the spread between them. A single run is cut into
//! blocks of time that are long enough to be independent, since neighbouring reports are not.
//!
//! [`Comparison::outline`] puts the result in the order that every form of it follows.
//!
//! ```no_run
//! use oascope_capture::{Capture, OpenOptions, Window};
//! use oascope_compare::{Options, Run, Side, compare};
//!
//! let capture = Capture::open("game.oascope".as_ref(), &OpenOptions::default())?;
//! let second = |n: u64| vec![Run::new(&capture, Window::between(n * 1_000_000_000, (n + 1) * 1_000_000_000))];
//! let comparison = compare(&Side::new("menu", second(0)), &Side::new("level", second(5)), &Options::default())?;
//! println!("{}", comparison.to_markdown());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cautions;
mod change;
mod comparison;
mod copies;
mod energy;
mod engine;
mod error;
mod estimate;
mod figure;
mod folder;
mod gate;
mod headline;
mod launch_shape;
mod limits;
mod markdown;
mod measure;
mod outline;
mod pair;
mod run_times;
mod side;
mod times;
mod warning;
mod zones;

pub use comparison::{Comparison, Method, NotCompared, SideSummary};
pub use engine::{Options, Per, compare};
pub use error::CompareError;
pub use figure::{Basis, CounterChange, Verdict};
pub use folder::{OpenedRuns, open_runs};
pub use gate::{Gate, GateResult, Outcome};
pub use headline::{Headline, Measure, Speed};
pub use limits::{Limit, LimitChange};
pub use outline::{Column, ColumnRole, Line, Outline, Section, Topic};
pub use side::{Run, Side};
pub use times::HitchCount;
pub use warning::Caution;
pub use zones::ZoneChange;
