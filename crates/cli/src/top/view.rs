//! Draws `top`, in the terminal's own colours so that it suits light and dark alike.

use oascope_metrics::format_duration;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Row, Table, Wrap};

use super::state::{Counter, State};

/// No full block, which would run into the row above.
const BARS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
const MAX_CLIENT_ROWS: usize = 5;
const KEYS: &str = "↑↓ select   Tab next set   / filter   Space pause   q quit";

pub fn draw(frame: &mut Frame, state: &mut State) {
    let client_rows =
        state.clients.len().min(MAX_CLIENT_ROWS).min(usize::from(frame.area().height / 6)) as u16;
    let warning_rows = state.setup.warnings.len() as u16;
    let heights = [
        Length(1 + warning_rows),
        Fill(1),
        Length(4),
        Length(client_rows + client_rows.min(1)),
        Length(1),
    ];
    let [heading, counters, detail, clients, keys] =
        frame.area().layout(&Layout::vertical(heights));
    draw_heading(frame, heading, state);
    draw_counters(frame, counters, state);
    draw_detail(frame, detail, state);
    draw_clients(frame, clients, state);
    let footer = match (state.typing, state.filter.as_str()) {
        (true, filter) => Line::from(format!("/{filter}▏")),
        (false, "") => KEYS.dim().into(),
        (false, filter) => {
            Line::from_iter([format!("/{filter}   ").bold(), "Esc clear   ".dim(), KEYS.dim()])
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
    title.push_span(format!(
        " ({} of {}) on {}",
        state.set_index + 1,
        state.sets.len(),
        setup.name
    ));
    title
        .push_span(format!("  {}, every {}", setup.device, format_duration(setup.period_ns)).dim());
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
            None if state.is_waiting() => "Waiting for the first reports…",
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

fn draw_clients(frame: &mut Frame, area: Rect, state: &State) {
    let rows = state.clients.iter().map(|client| {
        Row::new([
            Line::from(client.pid.to_string()).right_aligned().dim(),
            Line::from(client.name.as_str()),
            Line::from(client.engine.as_str()),
            Line::from(format!("{:.1} %", client.busy_percent)).right_aligned(),
        ])
    });
    frame.render_widget(Table::new(rows, [8, 16, 14, 8]).block(rule("Clients")), area);
}

fn rule(title: &str) -> Block<'static> {
    let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    if title.is_empty() { block } else { block.title(format!("{title} ").bold().not_dim()) }
}
