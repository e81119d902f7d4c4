//! Checks a GPU, or a recording of TestOa, against values known in advance.
//!
//! TestOa counts fixed fractions of the GPU's clock, whatever runs. If they come out right, then the registers were
//! programmed and the reports decoded rightly. `docs/verify.md` gives the source of each value.

mod clocks;
mod ratios;
mod verification;

use std::sync::Arc;
use std::time::Duration;

use oascope_capture::{Capture, IndexedExtremes, OpenOptions, Window};
use oascope_metrics::{Catalog, Generation};
use oascope_problem::{Curable, Problem};
use oascope_record::{Plan, Recording, private_folder};

pub use verification::{Check, Subject, Unchecked, Verification};

const TEST_SET: &str = "TestOa";
const CLOCKS: &str = "GpuCoreClocks";
const DURATION: Duration = Duration::from_secs(2);

/// Records the plan's device and checks it. Also gives the recorder's warnings, which may name other devices.
pub fn verify_device(
    plan: Plan,
    catalog: &Catalog,
) -> Result<(Verification, Vec<String>), Problem> {
    let platform = plan.target(catalog).map_err(problem)?.platform;
    if platform.generation == Generation::Gen7 {
        let cause =
            format!("{} has no {TEST_SET} set, so no value is known in advance", platform.title);
        return Err(Problem::failed(cause));
    }
    let folder = private_folder(&std::env::temp_dir()).map_err(|error| {
        Problem::failed(format!("cannot make a temporary folder: {error}")).advise("Set TMPDIR.")
    })?;
    let path = folder.path().join("test.oascope");
    let plan = Plan { sets: vec![TEST_SET.into()], duration: Some(DURATION), ..plan };
    let recording = Recording::start(&plan, catalog, &path).map_err(problem)?;
    let mut warnings = recording.setup().warnings.clone();
    warnings.extend(recording.wait().map_err(problem)?.warnings);

    let options = OpenOptions {
        catalog: Some(Arc::new(catalog.clone())),
        cache_folder: Some(folder.path().to_owned()),
        indexed_extremes: IndexedExtremes::None,
        ..OpenOptions::default()
    };
    let capture = Capture::open(&path, &options).map_err(problem)?;
    let mut verification = verify_capture(&capture)?;
    verification.add(Ok(clocks::report_time(&capture)));
    Ok((verification, warnings))
}

/// Fails, with no verdict, unless the capture has at least one of TestOa's ratios.
pub fn verify_capture(capture: &Capture) -> Result<Verification, Problem> {
    let info = capture.info();
    let not_a_test =
        |why: String| Problem::failed(why).advise(format!("Give a recording of {TEST_SET} alone."));
    let device = match (&info.device, &info.sets[..]) {
        (Some(device), [set]) if set.symbol == TEST_SET => device,
        _ => return Err(not_a_test(format!("this capture holds {}", info.set_name()))),
    };
    let selection = capture.select_measured();
    let total = capture.total(&selection, &Window::default(), false).map_err(problem)?;
    let total = total.unwrap_or_default();
    let symbols = selection.counters().iter().map(|counter| counter.symbol.as_str());
    let values: Vec<_> = symbols.zip(total.values.iter().map(|value| value.as_f64())).collect();
    let clocks = values.iter().find(|(symbol, _)| *symbol == CLOCKS).and_then(|(_, value)| *value);
    let clocks =
        clocks.ok_or_else(|| not_a_test(format!("this capture has no count of {CLOCKS}")))?;

    let mut verification = Verification::new(Subject::of(info, device));
    for outcome in ratios::check(&values, clocks, total.intervals, device) {
        verification.add(outcome);
    }
    if verification.checks.is_empty() {
        return Err(not_a_test("no counter of this capture has a value known in advance".into()));
    }
    verification.add(clocks::frequency(clocks, total.measured_ns, device));
    verification.add(clocks::timestamp_rate(capture, device));
    Ok(verification)
}

fn problem(error: impl Curable) -> Problem {
    error.problem()
}
