//! The rules against verdicts worked out on paper, and against the simulator's known workloads.

mod costs;
mod hitches;
mod kernels;
mod metal_amd;
mod metal_intel;
mod own_rules;
mod roofline;
mod workloads;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use oascope_analysis::{Analysis, Analyzer, Settings};
use oascope_capture::{Capture, OpenOptions, Window};
use oascope_metrics::Catalog;
use tempfile::TempDir;

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::built_in);

/// A capture, and the folder that holds its file.
struct Sample {
    capture: Capture,
    _folder: TempDir,
}

impl Sample {
    fn simulated(settings: oascope_sim::Settings, duration_ms: u64) -> Sample {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("run.oascope");
        oascope_record::simulate(settings, duration_ms * 1_000_000, &path).unwrap();
        Sample { capture: Capture::open(&path, &OpenOptions::default()).unwrap(), _folder: folder }
    }

    fn table(text: &str, constants: BTreeMap<String, f64>) -> Sample {
        Sample::opened(text, &OpenOptions { constants, ..OpenOptions::default() })
    }

    /// A table whose GPU is named.
    fn named(text: &str, gpu: &str) -> Sample {
        Sample::opened(text, &OpenOptions { platform: Some(gpu.into()), ..OpenOptions::default() })
    }

    fn opened(text: &str, options: &OpenOptions) -> Sample {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("table.csv");
        std::fs::write(&path, text).unwrap();
        Sample { capture: Capture::open(&path, options).unwrap(), _folder: folder }
    }

    /// A table of one row from `A=1 $Constant=2`. Of two values for a name, the later counts.
    fn row(cells: &str) -> Sample {
        let cells: BTreeMap<_, _> =
            cells.split_whitespace().map(|cell| cell.split_once('=').unwrap()).collect();
        let (constants, counters): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|(name, _)| name.starts_with('$'));
        let (names, values): (Vec<_>, Vec<_>) = counters.into_iter().unzip();
        let constants = constants
            .into_iter()
            .map(|(name, value)| (name[1..].to_owned(), value.parse().unwrap()));
        Sample::table(&format!("{}\n{}\n", names.join(","), values.join(",")), constants.collect())
    }

    fn analyzer(&self) -> Analyzer<'_> {
        Analyzer::new(&self.capture, &Settings::default()).unwrap()
    }

    fn analysis(&self) -> Analysis {
        self.analysis_with(&Settings::default())
    }

    fn analysis_with(&self, settings: &Settings) -> Analysis {
        Analyzer::new(&self.capture, settings)
            .unwrap()
            .analyze(&Window::default(), &CATALOG)
            .unwrap()
    }
}

/// The findings of one rule, as `title (confidence, severity)`. The rule must have been measured.
#[track_caller]
fn verdict(analysis: &Analysis, bottleneck: &str) -> String {
    let unmeasured = analysis.not_measured.iter().find(|rule| rule.bottleneck == bottleneck);
    assert!(unmeasured.is_none(), "{unmeasured:?}");
    let findings = analysis.findings.iter().filter(|finding| finding.bottleneck == bottleneck);
    let findings = findings.map(|finding| {
        format!("{} ({}, {})", finding.title, finding.confidence, finding.severity.name())
    });
    findings.collect::<Vec<_>>().join("; ")
}

/// The Metal ids of the rules that found nothing, in alphabetical order.
fn metal_ids_ruled_out(analysis: &Analysis) -> Vec<&str> {
    let mut ids: Vec<_> =
        analysis.ruled_out.iter().filter_map(|rule| rule.metal_id.as_deref()).collect();
    ids.sort_unstable();
    ids
}
