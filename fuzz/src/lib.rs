//! Takes any bytes as far through the product as they go. Each function says whether they were accepted.
//!
//! `scripts/fuzz` drives these with libFuzzer, and `tests/mutations.rs` with seeded mutations.

pub mod seeds;

use std::io::Write;
use std::sync::{Arc, LazyLock};

use oascope_api::Api;
use oascope_capture::{
    Capture, CaptureError, Flavour, Grouping, OpenOptions, Query, Window, Within, ZoneGrouping,
};
use oascope_metrics::{
    Catalog, Derived, Device, Evaluator, Formula, Kind, MAX_SLOTS, MetricSet, Platform, Topology,
    Value, Vocabulary,
};
use tempfile::NamedTempFile;

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::built_in()));

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// A recording or a table.
pub fn capture(bytes: &[u8]) -> bool {
    let file = file_of(bytes);
    let options = OpenOptions { catalog: Some(CATALOG.clone()), ..OpenOptions::default() };
    let Ok(capture) = Capture::open(file.path(), &options) else { return false };
    // The content picks one query, which keeps each run short.
    let answer = query(&capture, bytes.iter().fold(0, |sum, byte| sum ^ byte));
    matches!(answer, Ok(()) | Err(CaptureError::NoRawReports))
}

fn query(capture: &Capture, choice: u8) -> Result<(), CaptureError> {
    let (all, selection) = (Window::default(), capture.select(&[] as &[&str])?);
    let duration_ns = capture.info().duration_ns;
    let rows = |grouping| capture.rows(&Query::new(&selection, &all, grouping), |_| Ok(()));
    capture.info().facts();
    capture.cpu_ns(duration_ns);
    capture.total(&selection, &all, true)?;
    let Some(last) = selection.counters().last() else {
        return rows(Grouping::Zones(ZoneGrouping::Name));
    };
    match choice % 15 {
        0 => rows(Grouping::Span),
        1 => rows(Grouping::Context),
        2 => rows(Grouping::Report),
        3 => rows(Grouping::Every(1000)),
        4 => capture.series(&selection, &all, 50).map(drop),
        5 => capture
            .zone_tracks()?
            .iter()
            .try_for_each(|track| capture.zones(&track.id, &all, Some(4)).map(drop)),
        6 => capture.histogram(&last.symbol, &all, 10).map(drop),
        7 => capture.explain(&last.symbol, &all).map(drop),
        8 => capture.raw_reports(&all, 0, 4).map(drop),
        9 => capture.blocks(&selection, &all, 7).map(drop),
        10 => capture
            .total(&capture.select_all(), &Window::between(1, duration_ns / 2), false)
            .map(drop),
        11 => rows(Grouping::Zones(ZoneGrouping::Zone)),
        12 => rows(Grouping::Zones(ZoneGrouping::Name)),
        13 => {
            let within = Window { within: Some(Within::Holding("g".into())), ..Window::default() };
            capture.total(&selection, &within, true).map(drop)
        }
        _ => capture.cut(&all, Flavour::Native, std::io::sink()),
    }
}

/// An equation of metric XML.
pub fn rpn(bytes: &[u8]) -> bool {
    let equation = String::from_utf8_lossy(bytes).replace('&', "&amp;").replace('<', "&lt;");
    let xml = format!(
        r#"<set name="S" symbol_name="S" chipset="KBLGT2" hw_config_guid="1">
        <counter symbol_name="Clocks" name="C" data_type="uint64" units="cycles" equation="GPU_CLOCK 0 READ"/>
        <counter symbol_name="Whole" name="W" data_type="uint64" units="events" equation="{equation}"/>
        <counter symbol_name="Real" name="R" data_type="float" units="percent" equation="{equation}"/>
        </set>"#
    );
    let platform = Platform::named("kblgt2").unwrap();
    let Ok(set) = MetricSet::from_xml(platform, &xml, "input") else { return false };
    let device = Device::new(platform, 0x5916, 12_000_000, Topology::from_masks(7, 8));
    let Ok(evaluator) = Evaluator::new(&set, &device) else { return false };
    for delta in [0, 12_345, u64::MAX] {
        evaluator.evaluate(&[delta; MAX_SLOTS]);
    }
    set.counters.iter().all(|counter| !counter.expression.to_infix().is_empty())
}

/// A user's formula.
pub fn infix(bytes: &[u8]) -> bool {
    let counters = ["A", "B", "HIT[0]", "HIT[1]"].map(|symbol| (symbol.to_owned(), Kind::Count));
    let vocabulary =
        Vocabulary { counters: counters.into(), variables: [("K".to_owned(), 4.0)].into() };
    let formulas =
        [Formula::new("Own", &String::from_utf8_lossy(bytes)), Formula::new("Twice", "2 * Own")];
    let derived = Derived::resolve(&formulas, &vocabulary);
    derived.evaluate(&[Value::Int(u128::MAX), Value::Float(0.0), Value::Int(3), Value::Unknown]);
    derived.unavailable.is_empty()
}

/// A session or a pack. It writes under the XDG folders, so point those somewhere else first.
pub fn session(bytes: &[u8]) -> bool {
    static API: LazyLock<Api> = LazyLock::new(|| Api::new(&[], None).unwrap());
    API.open(file_of(bytes).path()).is_ok()
}
