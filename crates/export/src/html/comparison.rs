use oascope_capture::{Capture, Disclosure};
use oascope_compare::{ColumnRole, Comparison, Line, Section, Topic, Verdict};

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
    let (outline, sentence) = (comparison.outline(), &comparison.headline.sentence);
    let simulated = baseline.simulated || candidate.simulated;
    let mut page = match &style.title {
        Some(title) => {
            Page::new(title, &format!("{sentence}. {}", outline.detail), simulated, style.theme)
        }
        None => Page::new(sentence, &outline.detail, simulated, style.theme),
    };
    let sides = [("Baseline", baseline), ("Candidate", candidate)];
    page.facts(
        sides
            .map(|(role, side)| (role.to_owned(), format!("{}: {}", side.name, side.describe())))
            .into(),
    );
    comparison.warnings.iter().for_each(|warning| page.warning(&warning.message));
    for section in &outline.sections {
        page.heading(&section.title);
        table(&mut page, section);
    }

    page.heading("The rest");
    let notes: Vec<&str> =
        outline.tally.as_deref().into_iter().chain([comparison.method_note()]).collect();
    page.aside(&notes.join(" "));
    for section in &outline.folded {
        page.folded(&section.title, |page| table(page, section));
    }
    if !comparison.counters.is_empty() {
        let style = ChartStyle {
            theme: style.theme,
            title: Some("Changes".into()),
            ..ChartStyle::default()
        };
        let mut drawn = Ok(());
        page.folded("Chart of the counters", |page| {
            drawn = page.chart(|out| chart::comparison(comparison, &style, Image::Svg, out));
        });
        drawn?;
    }
    if !comparison.not_compared.is_empty() {
        let reasons = comparison
            .not_compared
            .iter()
            .map(|left| format!("{} is {}", left.symbol, left.reason));
        page.folded(&format!("Not compared ({})", reasons.len()), |page| page.list(reasons));
    }

    page.folded("How it was recorded", |page| {
        for ((role, side), capture) in sides.into_iter().zip(recorded) {
            let which = if side.runs > 1 { ", its first run" } else { "" };
            page.subheading(&format!("{role}: {}{which}", side.name));
            page.facts(capture.info().disclosed_facts(disclosure));
        }
    });
    Ok(page.finish())
}

fn table(page: &mut Page, Section { topic, columns, lines, .. }: &Section) {
    let titles = columns.iter().map(|column| match column.role {
        ColumnRole::Text => Cell::text(column.title),
        _ => Cell::figure(column.title),
    });
    let row = |Line { cells, change }: &Line| {
        let cell = |(at, text): (usize, &String)| match (columns[at].role, change) {
            (ColumnRole::Text, Some(it)) if at == 0 && *topic == Topic::Counters => {
                Cell::text(&it.name).detail(text)
            }
            (ColumnRole::Text, Some(it)) if at == 0 => Cell::text(text).hover(&it.name),
            (ColumnRole::Text, _) => Cell::text(text),
            (ColumnRole::Baseline, Some(it)) => Cell::figure(text).hover(it.baseline),
            (ColumnRole::Candidate, Some(it)) => Cell::figure(text).hover(it.candidate),
            (ColumnRole::Change, Some(it)) if it.stands_out => {
                Cell::text(text).class(if it.verdict == Verdict::Higher {
                    "figure higher"
                } else {
                    "figure lower"
                })
            }
            _ => Cell::figure(text),
        };
        cells.iter().enumerate().map(cell).collect()
    };
    page.table(titles.collect(), lines.iter().map(row));
}
