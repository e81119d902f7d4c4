use oascope_capture::{Capture, Disclosure};
use oascope_compare::{Comparison, CounterChange, Verdict};

use super::page::{Cell, Page};
use crate::chart::{self, ChartStyle, Image};
use crate::error::Result;

pub(crate) fn of_comparison(
    comparison: &Comparison,
    recorded: [&Capture; 2],
    style: &ChartStyle,
    disclosure: Disclosure,
) -> Result<String> {
    let Comparison { baseline, candidate, .. } = comparison;
    let title = style
        .title
        .clone()
        .unwrap_or_else(|| format!("{} against {}", candidate.name, baseline.name));
    let simulated = baseline.simulated || candidate.simulated;
    let mut page = Page::new(&title, &comparison.headline(), simulated, style.theme);
    comparison.warnings.iter().for_each(|warning| page.warning(&warning.message));
    if !comparison.gates.is_empty() {
        page.heading("Gates");
        page.list(
            comparison
                .gates
                .iter()
                .map(|gate| format!("Fails if {}: {}", gate.rule, gate.outcome.name())),
        );
    }
    let style =
        ChartStyle { theme: style.theme, title: Some("Changes".into()), ..ChartStyle::default() };
    page.chart(|out| chart::comparison(comparison, &style, Image::Svg, out))?;

    page.heading("Counters");
    page.aside(comparison.method_note());
    let mut titles = vec![Cell::text("Counter")];
    titles.extend(["Baseline", "Candidate", "Change", "95 % interval"].map(Cell::figure));
    titles.push(Cell::text("Verdict"));
    page.table(titles, comparison.counters.iter().map(row));
    if !comparison.not_compared.is_empty() {
        let reasons = comparison
            .not_compared
            .iter()
            .map(|left| format!("{} is {}", left.symbol, left.reason));
        page.folded(&format!("Not compared ({})", reasons.len()), |page| page.list(reasons));
    }

    page.heading("How it was recorded");
    for ((role, side), capture) in
        [("Baseline", baseline), ("Candidate", candidate)].into_iter().zip(recorded)
    {
        page.subheading(&format!("{role}: {}", side.name));
        let which = if side.runs > 1 { ". The first run:" } else { "" };
        page.aside(&format!("{}{which}", side.describe()));
        page.facts(capture.info().disclosed_facts(disclosure));
    }
    Ok(page.finish())
}

fn row(change: &CounterChange) -> Vec<Cell> {
    let [symbol, baseline, candidate, percent, interval, verdict] = change.cells();
    let class = match change.verdict {
        Verdict::Higher if change.stands_out => "figure higher",
        Verdict::Lower if change.stands_out => "figure lower",
        _ => "figure",
    };
    vec![
        Cell::text(&change.name).detail(symbol),
        Cell::figure(baseline).hover(change.baseline),
        Cell::figure(candidate).hover(change.candidate),
        Cell::text(percent).class(class),
        Cell::figure(interval),
        Cell::text(verdict),
    ]
}
