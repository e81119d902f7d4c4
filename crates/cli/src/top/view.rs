//! Draws `top`, in the terminal's own colours so that it suits light and dark alike.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Row, Table, Wrap};

use super::overview::{self, rule};
use super::state::{Counter, State};

/// No full block, which would run into the row above.
const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];

pub fn draw(frame: &mut Frame, state: &mut State) {
    let heights = [Length(1 + state.setup.warnings.len() as u16), Fill(1), Length(1)];
    let [heading, page, keys] = frame.area().layout(&Layout::vertical(heights));
    draw_heading(frame, heading, state);
    if state.shows_counters || state.is_waiting() {
        let [counters, detail] = page.layout(&Layout::vertical([Fill(1), Length(4)]));
        draw_counters(frame, counters, state);
        draw_detail(frame, detail, state);
    } else {
        frame.render_widget(rule(""), page);
        overview::draw(frame, rule("").inner(page), state);
    }
    let help = [
        if state.shows_counters {
            "c overview   ↑↓ select   / filter   "
        } else {
            "c all counters   "
        },
        if state.sets.is_empty() { "" } else { "Tab next set   " },
        "Space pause   q quit",
    ];
    let help = help.concat().dim();
    let footer = match (state.typing, state.filter.as_str()) {
        (true, filter) => Line::from(format!("/{filter}▏")),
        (false, "") => help.into(),
        (false, filter) => {
            Line::from_iter([format!("/{filter}   ").bold(), "Esc clear   ".dim(), help])
        }
    };
    frame.render_widget(footer, keys);
}

fn draw_heading(frame: &mut Frame, area: Rect, state: &State) {
    let setup = &state.setup;
    let badges = [
        (setup.simulated, " SIMULATED "),
        (state.paused, " PAUSED "),
        (state.had_gap, " REPORTS LOST "),
    ];
    let shown = badges.into_iter().filter(|(holds, _)| *holds);
    let mut title =
        Line::from_iter(shown.flat_map(|(_, badge)| [badge.yellow().reversed(), " ".into()]));
    title.push_span(state.set().bold());
    if !state.sets.is_empty() {
        title.push_span(format!(" ({} of {})", state.set_index + 1, state.sets.len()));
    }
    title.push_span(format!(" on {}", setup.name));
    title.push_span(format!("  {}", setup.device).dim());
    let warnings =
        setup.warnings.iter().map(|warning| format!("warning: {warning}").yellow().into());
    frame.render_widget(
        Paragraph::new([title].into_iter().chain(warnings).collect::<Vec<_>>()),
        area,
    );
}

fn draw_counters(frame: &mut Frame, area: Rect, state: &mut State) {
    let counters = state.counters();
    let Some(longest) = counters.iter().map(|counter| counter.info.symbol.len()).max() else {
        let notice = match &state.refusal {
            Some(refusal) => refusal,
            None if state.is_waiting() => "Waiting for the first values…",
            None => "No counter matches the filter.",
        };
        return frame
            .render_widget(Paragraph::new(notice).wrap(Wrap { trim: true }).block(rule("")), area);
    };
    let name_width = longest.min(usize::from(area.width / 2)) as u16;
    let value_width = 24;
    let history_width = area.width.saturating_sub(name_width + value_width + 4);
    let rows = counters.iter().map(|counter| {
        Row::new([
            Line::from(counter.info.symbol.clone()),
            Line::from(counter.text.clone()).right_aligned(),
            Line::from(if counter.above_maximum { "!" } else { "" }).red().bold(),
            Line::from(history(counter, history_width.into())).right_aligned().cyan(),
        ])
    });
    let table = Table::new(rows, [name_width, value_width, 1, history_width]).block(rule(""));
    frame.render_stateful_widget(
        table.row_highlight_style(Style::new().reversed()),
        area,
        &mut state.table,
    );
}

/// From 0 up to 100 for a percentage, and up to the highest shown for anything else.
fn history(counter: &Counter, width: usize) -> String {
    let shown = counter.history.range(counter.history.len().saturating_sub(width)..);
    let least_top = if counter.info.unit.is_percent() { 100.0 } else { f64::MIN_POSITIVE };
    let top = shown.clone().copied().fold(least_top, f64::max);
    let bar = |value: &f64| BARS[(value / top * (BARS.len() - 1) as f64).round() as usize];
    shown.map(|value| if value.is_nan() { ' ' } else { bar(value) }).collect()
}

fn draw_detail(frame: &mut Frame, area: Rect, state: &State) {
    let Some(counter) = state.table.selected().and_then(|row| state.counters().get(row).copied())
    else {
        return;
    };
    let mut lines = vec![
        Line::from(counter.info.description.as_str()),
        counter.info.equation.as_str().dim().into(),
    ];
    if counter.above_maximum {
        lines.insert(0, "! Above its maximum, and shown as it was measured.".red().into());
    }
    frame.render_widget(
        Paragraph::new(lines).wrap(Wrap { trim: true }).block(rule(&counter.info.name)),
        area,
    );
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use oascope_capture::Capture;
    use oascope_metrics::Catalog;
    use oascope_problem::{ErrorCode, Problem};
    use oascope_record::{Plan, Recording, SensorsOnly};
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::top::stretch::Stretch;

    /// After half a second of the workload at each of a few seeds.
    fn state(workload: &str, sensors_only: SensorsOnly) -> State {
        let (folder, catalog) = (tempfile::tempdir().unwrap(), Catalog::built_in());
        let mut state = None;
        for seed in 0..4 {
            let plan = Plan {
                device: Some("sim:ptl".into()),
                workload: Some(workload.into()),
                period: Duration::from_millis(2),
                duration: Some(Duration::from_millis(500)),
                seed: Some(seed),
                unpaced: true,
                sensors_only,
                ..Plan::default()
            };
            let path = folder.path().join(seed.to_string());
            let recording = Recording::start(&plan, &catalog, &path).unwrap();
            let setup = recording.setup().clone();
            recording.wait().unwrap();
            let capture = Capture::open(&path, &Default::default()).unwrap();
            let state = state.get_or_insert_with(|| State::new(setup.clone(), setup.sets));
            state.take_in(Stretch::of(&capture, &catalog).unwrap().unwrap());
        }
        state.unwrap()
    }

    fn screen(state: &mut State, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw(frame, state)).unwrap();
        terminal.backend().to_string()
    }

    #[test]
    fn the_overview_keeps_its_look() {
        let game = &mut state("game", SensorsOnly::Never);
        insta::assert_snapshot!("game-80x24", screen(game, 80, 24));
        let throttled = &mut state("throttled", SensorsOnly::Never);
        insta::assert_snapshot!("throttled-160x50", screen(throttled, 160, 50));

        let denied = &mut state("game", SensorsOnly::Always);
        let problem = Problem::new(ErrorCode::Permission, "the counters are for the privileged");
        denied.setup.no_counters = Some(problem.run("allow them", "sudo sysctl …"));
        insta::assert_snapshot!("denied-80x24", screen(denied, 80, 24));
        // A terminal can be dragged to any size.
        for (width, height) in [(1, 1), (7, 30), (200, 3)] {
            assert_eq!(screen(denied, width, height).lines().count(), usize::from(height));
        }
    }
}
