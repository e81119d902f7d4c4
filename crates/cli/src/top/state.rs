//! What `top` shows, and what the keys do to it.

use std::collections::{HashMap, VecDeque};

use anyhow::Result;
use oascope_capture::{Capture, CounterInfo, Process, Window};
use oascope_metrics::{Value, format_rate, format_value};
use oascope_record::Setup;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::TableState;

/// More than any terminal is wide.
const HISTORY_LENGTH: usize = 512;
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

pub struct Client {
    pub pid: u32,
    pub name: String,
    pub engine: String,
    pub busy_percent: f64,
}

pub struct State {
    pub setup: Setup,
    pub sets: Vec<String>,
    pub set_index: usize,
    /// Why the set cannot be sampled.
    pub refusal: Option<String>,
    /// The newest values cover less than their whole interval.
    pub had_gap: bool,
    /// The busiest first.
    pub clients: Vec<Client>,
    pub filter: String,
    pub typing: bool,
    pub paused: bool,
    pub table: TableState,
    counters: Vec<Counter>,
}

impl State {
    pub fn new(setup: Setup, sets: Vec<String>) -> State {
        State {
            set_index: sets.iter().position(|set| *set == setup.sets[0]).unwrap_or(0),
            setup,
            sets,
            refusal: None,
            had_gap: false,
            clients: Vec::new(),
            filter: String::new(),
            typing: false,
            paused: false,
            table: TableState::new().with_selected(0),
            counters: Vec::new(),
        }
    }

    pub fn set(&self) -> &str {
        &self.sets[self.set_index]
    }

    pub fn is_waiting(&self) -> bool {
        self.counters.is_empty()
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

    pub fn take_in(&mut self, capture: &Capture) -> Result<()> {
        let (selection, all) = (capture.select_all(), Window::default());
        let Some(row) = capture.total(&selection, &all, false)? else { return Ok(()) };
        let earlier = std::mem::take(&mut self.counters).into_iter();
        let mut histories: HashMap<_, _> =
            earlier.map(|one| (one.info.symbol, one.history)).collect();
        let mut clients = Vec::new();
        for (index, info) in selection.counters().iter().enumerate() {
            if let Some((Process { pid, name }, engine)) =
                info.process.clone().zip(info.engine.clone())
            {
                let busy_percent = row.values[index].as_f64();
                clients.extend(busy_percent.map(|busy_percent| Client {
                    pid,
                    name,
                    engine,
                    busy_percent,
                }));
                continue;
            }
            let (number, text) = match row.per_second(index) {
                Some(rate) => (rate, format_rate(Value::float(rate), &info.unit)),
                None => (row.values[index].or_nan(), format_value(row.values[index], &info.unit)),
            };
            let mut history = histories.remove(&info.symbol).unwrap_or_default();
            history.push_back(number);
            history.drain(..history.len().saturating_sub(HISTORY_LENGTH));
            let above_maximum = row.above_maximum[index];
            self.counters.push(Counter { info: info.clone(), text, above_maximum, history });
        }
        self.had_gap = !capture.gaps(&all).is_empty();
        clients.sort_by(|a, b| b.busy_percent.total_cmp(&a.busy_percent));
        self.clients = clients;
        Ok(())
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
            KeyCode::Char('/') => self.typing = true,
            KeyCode::Char('q') => return Action::Quit,
            KeyCode::Char(' ') => self.paused = !self.paused,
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
        self.table.select_first();
        (self.refusal, self.paused) = (None, false);
        Action::ChangeSet
    }
}
