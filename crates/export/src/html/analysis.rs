use oascope_analysis::{Analysis, Finding, HitchCause, UnitLoad};
use oascope_metrics::{Value, format_duration, format_value};

use super::page::{Cell, Page};

pub(super) fn add_analysis(page: &mut Page, analysis: &Analysis) {
    page.heading("Findings");
    page.paragraph(&analysis.verdict);
    if !analysis.speed_of_light.is_empty() {
        let titles = [Cell::text("Unit"), Cell::figure("Of its peak"), Cell::text("The peak")];
        page.table(titles.into(), analysis.speed_of_light.iter().map(unit_row));
    }
    for finding in &analysis.findings {
        page.within("article", |page| add_finding(page, finding));
    }
    for rest in &analysis.remainder {
        page.aside(&format!("{}: {}.", rest.title, rest.cost.text));
    }
    for cause in &analysis.hitch_causes {
        page.within("article", |page| add_hitches(page, cause));
    }
    if !analysis.ruled_out.is_empty() {
        let names: Vec<_> = analysis.ruled_out.iter().map(|rule| rule.name.as_str()).collect();
        page.aside(&format!("Ruled out: {}.", names.join(", ")));
    }
    if !analysis.not_measured.is_empty() {
        let rules =
            analysis.not_measured.iter().map(|rule| format!("{}: {}", rule.name, rule.message));
        page.folded(&format!("Not measured ({})", rules.len()), |page| page.list(rules));
    }
}

fn unit_row(load: &UnitLoad) -> Vec<Cell> {
    let figure = |number: f64| format_value(Value::float(number), &load.unit);
    let peak = match load.peak.filter(|_| load.parameter.is_some()) {
        Some(peak) => format!("{} ({})", figure(peak), load.source),
        None => load.source.clone(),
    };
    let share = Cell::figure(load.share.map_or_else(|| figure(load.value), percent));
    vec![Cell::text(&load.name).hover(&load.label), share, Cell::text(peak)]
}

fn add_finding(page: &mut Page, finding: &Finding) {
    page.subheading(&finding.title);
    page.aside(finding.cost_text());
    let evidence: Vec<_> = finding.evidence.iter().map(ToString::to_string).collect();
    page.paragraph(&format!("Evidence: {}.", evidence.join("; ")));
    page.list(&finding.advice);
}

fn add_hitches(page: &mut Page, cause: &HitchCause) {
    page.subheading(&cause.text);
    page.aside(&format!("The worst is at {}", format_duration(cause.worst.start_ns)));
    page.list(cause.details());
}

fn percent(share: f64) -> String {
    format!("{:.0} %", 100.0 * share)
}
