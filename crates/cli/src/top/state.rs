//! What `top` shows, and what the keys do to it.

use std::collections::{HashMap, VecDeque};

use oascope_analysis::Finding;
use oascope_capture::CounterInfo;
use oascope_metrics::{Value, format_rate, format_value};
use oascope_record::Setup;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::TableState;

use super::gauges::{Gauge, gauges};
use super::stretch::{ProcessUse, Stretch};

/// More than any terminal is wide.
const HISTORY_LENGTH: usize = 512;
/// An interval can be shorter than the time between two readings of the sensors.
const HOLD_NS: u64 = 600_000_000;
const PAGE_ROWS: u16 = 15;

pub enum Action {
    Redraw,
    ChangeSet,
    Quit,
}

pub struct Counter {
    pub info: CounterInfo,
    pub text: String,
    pub above_maximum: bool,
    /// Newest last. NaN where it is unknown.
    pub history: VecDeque<f64>,
}

pub struct Dial {
    pub gauge: Gauge,
    /// As that of a counter.
    pub history: VecDeque<f64>,
    /// How long ago its value was read.
    age_ns: u64,
}

pub struct State {
    pub setup: Setup,
    /// Those to choose from. Empty with sensors alone.
    pub sets: Vec<String>,
    pub set_index: usize,
    /// Why the set cannot be sampled.
    pub refusal: Option<String>,
    /// The newest values cover less than their whole interval.
    pub had_gap: bool,
    pub dials: Vec<Dial>,
    pub findings: Vec<Finding>,
    pub processes: Vec<ProcessUse>,
    /// How long ago the processes were last listed.
    processes_age_ns: u64,
    /// In place of the overview.
    pub shows_counters: bool,
    pub filter: String,
    pub typing: bool,
    pub paused: bool,
    pub table: TableState,
    counters: Vec<Counter>,
}

impl State {
    pub fn new(setup: Setup, sets: Vec<String>) -> State {
        State {
            set_index: sets.iter().position(|set| setup.sets.contains(set)).unwrap_or(0),
            setup,
            sets,
            refusal: None,
            had_gap: false,
            dials: Vec::new(),
            findings: Vec::new(),
            processes: Vec::new(),
            processes_age_ns: 0,
            shows_counters: false,
            filter: String::new(),
            typing: false,
            paused: false,
            table: TableState::new().with_selected(0),
            counters: Vec::new(),
        }
    }

    pub fn set(&self) -> &str {
        self.sets.get(self.set_index).map_or("Sensors", String::as_str)
    }

    pub fn is_waiting(&self) -> bool {
        self.dials.is_empty()
    }

    /// Those that pass the filter.
    pub fn counters(&self) -> Vec<&Counter> {
        let filter = self.filter.to_lowercase();
        let passes = |info: &CounterInfo| {
            let names = format!("{} {}", info.symbol, info.name).to_lowercase();
            filter.split_whitespace().all(|word| names.contains(word))
        };
        self.counters.iter().filter(|counter| passes(&counter.info)).collect()
    }

    pub fn take_in(&mut self, stretch: Stretch) {
        let (row, earlier) = (&stretch.row, std::mem::take(&mut self.counters).into_iter());
        let mut histories: HashMap<_, _> =
            earlier.map(|one| (one.info.symbol, one.history)).collect();
        for (index, info) in stretch.counters() {
            let (number, text) = match row.per_second(index) {
                Some(rate) => (rate, format_rate(Value::float(rate), &info.unit)),
                None => (row.values[index].or_nan(), format_value(row.values[index], &info.unit)),
            };
            let history = extended(histories.remove(&info.symbol).unwrap_or_default(), number);
            let above_maximum = row.above_maximum[index];
            self.counters.push(Counter { info: info.clone(), text, above_maximum, history });
        }
        let mut dials = std::mem::take(&mut self.dials).into_iter();
        for gauge in gauges(&stretch, self.sets.is_empty()) {
            let (gauge, history, age_ns) = match dials.next() {
                Some(old) if gauge.value.is_none() && old.age_ns + row.measured_ns < HOLD_NS => {
                    (old.gauge, old.history, old.age_ns + row.measured_ns)
                }
                old => (gauge, old.map(|old| old.history).unwrap_or_default(), 0),
            };
            let history = extended(history, gauge.value.unwrap_or(f64::NAN));
            let age_ns = if gauge.value.is_some() { age_ns } else { HOLD_NS };
            self.dials.push(Dial { gauge, history, age_ns });
        }
        self.processes_age_ns += row.measured_ns;
        if !stretch.processes.is_empty() || self.processes_age_ns >= HOLD_NS {
            (self.processes, self.processes_age_ns) = (stretch.processes, 0);
        }
        (self.had_gap, self.findings) = (stretch.had_gap, stretch.findings);
    }

    pub fn press(&mut self, key: KeyEvent) -> Action {
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Action::Quit;
            }
            KeyCode::Char(letter) if self.typing => {
                self.filter.push(letter);
                self.table.select_first();
            }
            KeyCode::Backspace if self.typing => _ = self.filter.pop(),
            KeyCode::Enter => self.typing = false,
            KeyCode::Esc => (self.filter, self.typing) = (String::new(), false),
            KeyCode::Char('/') => (self.typing, self.shows_counters) = (true, true),
            KeyCode::Char('c') => self.shows_counters = !self.shows_counters,
            KeyCode::Char('q') => return Action::Quit,
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Tab | KeyCode::BackTab if self.sets.is_empty() => {}
            KeyCode::Tab => return self.step_set(1),
            KeyCode::BackTab => return self.step_set(self.sets.len() - 1),
            KeyCode::Up | KeyCode::Char('k') => self.table.select_previous(),
            KeyCode::Down | KeyCode::Char('j') => self.table.select_next(),
            KeyCode::PageUp => self.table.scroll_up_by(PAGE_ROWS),
            KeyCode::PageDown => self.table.scroll_down_by(PAGE_ROWS),
            KeyCode::Home => self.table.select_first(),
            KeyCode::End => self.table.select_last(),
            _ => {}
        }
        Action::Redraw
    }

    fn step_set(&mut self, steps: usize) -> Action {
        self.set_index = (self.set_index + steps) % self.sets.len();
        self.counters.clear();
        self.dials.clear();
        self.table.select_first();
        (self.refusal, self.paused) = (None, false);
        Action::ChangeSet
    }
}

fn extended(mut history: VecDeque<f64>, value: f64) -> VecDeque<f64> {
    history.push_back(value);
    history.drain(..history.len().saturating_sub(HISTORY_LENGTH));
    history
}
