//! The page that `top` opens on: gauges, the bottleneck and the processes.

use oascope_problem::Problem;
use oascope_record::COUNTERS_NOTE;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Borders, Paragraph, RenderDirection, Row, Sparkline, Table, Wrap};

use super::state::{Dial, State};
use crate::output::printable;

const ENGINES: [(&str, &str); 5] = [
    ("render", "Render"),
    ("compute", "Compute"),
    ("copy", "Copy"),
    ("video", "Video"),
    ("video-enhance", "Enhance"),
];
const GAUGE_ROWS: u16 = 3;
/// A label, a bar, a note and a blank line. What is more goes to the history.
const MIN_GAUGE_HEIGHT: u16 = 4;
const MAX_GAUGE_HEIGHT: u16 = 10;
const MIN_PROCESS_HEIGHT: u16 = 5;
const HEIGHT_FOR_ALL_CURES: u16 = 28;
const SPARK_STEPS: f64 = 1000.0;

pub fn draw(frame: &mut Frame, area: Rect, state: &State) {
    let (title, verdict) = verdict(state, area.height);
    // Wrapping at words loses a little of each line.
    let wrapped = |line: &Line| match line.width() {
        width if width <= area.width.into() => 1,
        width => width.div_ceil(area.width.saturating_sub(8).max(1).into()),
    };
    let needed = 1 + verdict.iter().map(wrapped).sum::<usize>() as u16;
    // A height that stays put keeps the page still as findings come and go.
    let verdict_height =
        if state.setup.sets.is_empty() { needed } else { (area.height / 6).max(5) };
    let left = area.height.saturating_sub(verdict_height + MIN_PROCESS_HEIGHT.max(area.height / 5));
    let gauge_height = (left / GAUGE_ROWS).clamp(MIN_GAUGE_HEIGHT, MAX_GAUGE_HEIGHT);
    let heights = [Length(GAUGE_ROWS * gauge_height), Length(verdict_height), Fill(1)];
    let [gauges, finding, processes] = area.layout(&Layout::vertical(heights));

    let columns: [Rect; 2] = gauges.layout(&Layout::horizontal([Fill(1); 2]).spacing(3));
    let rows = Layout::vertical([Fill(1); GAUGE_ROWS as usize]);
    let tiles = columns.iter().flat_map(|column| column.layout_vec(&rows));
    tiles.zip(&state.dials).for_each(|(tile, dial)| draw_dial(frame, tile, dial));
    frame.render_widget(
        Paragraph::new(verdict).wrap(Wrap { trim: true }).block(rule(title)),
        finding,
    );
    draw_processes(frame, processes, state);
}

fn draw_dial(frame: &mut Frame, area: Rect, Dial { gauge, history, .. }: &Dial) {
    let color = if gauge.is_alarming { Color::Red } else { Color::Cyan };
    let [title, below] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    frame.render_widget(Line::from(gauge.label).bold(), title);
    let figure = Line::from(gauge.text.as_str()).right_aligned();
    let [_, figure_area] =
        title.layout(&Layout::horizontal([Fill(1), Length(figure.width() as u16)]));
    let Some(value) = gauge.value else {
        frame.render_widget(figure.dim(), figure_area);
        let reason = Paragraph::new(gauge.note.as_str()).wrap(Wrap { trim: true });
        return frame.render_widget(reason.dim(), below);
    };
    frame.render_widget(figure.bold(), figure_area);

    let [bar, note, past, _] =
        below.layout(&Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]));
    let shown: Vec<f64> = history.iter().rev().take(area.width.into()).copied().collect();
    let full = shown.iter().copied().fold(gauge.full.unwrap_or(f64::MIN_POSITIVE), f64::max);
    let width = usize::from(bar.width);
    let filled = ((value / full * width as f64).round() as usize).min(width);
    let parts = ["━".repeat(filled).fg(color), "─".repeat(width - filled).dim()];
    frame.render_widget(Line::from_iter(parts), bar);
    let text = Line::from(gauge.note.as_str());
    frame.render_widget(if gauge.is_alarming { text.red() } else { text.dim() }, note);
    let steps = shown.iter().map(|it| (!it.is_nan()).then(|| (it / full * SPARK_STEPS) as u64));
    let sparkline = Sparkline::default().data(steps).max(SPARK_STEPS as u64).fg(color).dim();
    frame.render_widget(sparkline.direction(RenderDirection::RightToLeft), past);
}

/// The bottleneck, or what keeps it from being known.
fn verdict(state: &State, height: u16) -> (&'static str, Text<'_>) {
    if let Some(problem) = &state.setup.no_counters {
        let cure_count = if height < HEIGHT_FOR_ALL_CURES { 1 } else { usize::MAX };
        let cure = problem.cure.iter().take(cure_count).cloned().collect();
        let cure = crate::cure::describe(&Problem { cure, ..problem.clone() });
        let lines = cure.lines().map(|line| Line::from(printable(line).into_owned()));
        return (
            "Sensors only",
            [Line::from(COUNTERS_NOTE).dim()].into_iter().chain(lines).collect(),
        );
    }
    let Some((first, others)) = state.findings.split_first() else {
        return match state.setup.sets.is_empty() {
            true => ("Sensors only", COUNTERS_NOTE.dim().into()),
            false => {
                ("Bottleneck", "Nothing stands out among the counters of this set.".dim().into())
            }
        };
    };
    let mut title = Line::from(first.title.as_str().bold());
    if let Some(cost) = &first.cost {
        title.push_span(format!(": {}", cost.text));
    }
    let evidence = first.evidence.first().map(|it| it.to_string().dim().into());
    let advice = first.advice.first().map(|it| it.as_str().into());
    let also = others.iter().map(|it| format!("Also: {}", it.title).dim().into());
    ("Bottleneck", [title].into_iter().chain(evidence).chain(advice).chain(also).collect())
}

fn draw_processes(frame: &mut Frame, area: Rect, state: &State) {
    if state.processes.is_empty() {
        let notice = "None that you may see has used the GPU.".dim();
        return frame.render_widget(Paragraph::new(notice).block(rule("Processes")), area);
    }
    let right = |text: String| Line::from(text).right_aligned();
    let titles = ENGINES.map(|(_, title)| right(format!(" {title}")));
    let header =
        Row::new([Line::default(), Line::default()].into_iter().chain(titles.map(Line::dim)));
    let rows = state.processes.iter().map(|process| {
        let shares = ENGINES.map(|(engine, _)| match process.busy_percent.get(engine) {
            Some(percent) => right(format!("{percent:.1} %")),
            None => right("·".to_owned()).dim(),
        });
        let owner = [right(process.pid.to_string()).dim(), printable(&process.name).into()];
        Row::new(owner.into_iter().chain(shares))
    });
    // The header lies on the rule, which leaves a small terminal one more row.
    frame.render_widget(rule("Processes"), area);
    frame.render_widget(Table::new(rows, [7, 17, 9, 9, 9, 9, 9]).header(header), area);
}

pub fn rule(title: &str) -> Block<'static> {
    let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    if title.is_empty() { block } else { block.title(format!("{title} ").bold().not_dim()) }
}
