//! Checking and keeping the counters that users write.

use std::sync::Arc;

use oascope_capture::{Capture, Origin, Window};
use oascope_metrics::{Derived, Formula, FormulaError, FormulaSet, Problem, Value};
use oascope_workspace::session::Carried;
use oascope_workspace::users_of;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::error::{ApiError, Result};
use crate::events::Event;
use crate::scope::Scope;

const MAX_SYMBOL_LETTERS: usize = 100;

pub fn user_counters(call: &Call, _: Nothing) -> Result<Vec<Formula>> {
    Ok(call.user_counters.read()?.counters().cloned().collect())
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct CounterDraft {
    counter: Formula,
    /// The symbol under which it is saved now.
    replaces: Option<String>,
    /// That counter as the caller last saw it. If it has changed since, saving fails.
    from: Option<Formula>,
    /// Where to look up its names and work out its value.
    scope: Option<Scope>,
}

#[derive(Serialize, TS)]
pub struct CounterCheck {
    symbol_problem: Option<String>,
    error: Option<FormulaError>,
    /// True also where only this capture lacks its inputs.
    can_save: bool,
    value: Value,
}

pub fn check_user_counter(call: &Call, draft: CounterDraft) -> Result<CounterCheck> {
    let open = draft.scope.as_ref().map(|scope| call.capture(scope.capture)).transpose()?;
    let capture = open.as_ref().map(|open| open.read());
    let mut others = call.user_counters.read()?.formulas;
    others.retain(|other| Some(&other.symbol) != draft.replaces.as_ref());
    let symbol_problem = symbol_problem(&draft.counter.symbol, &others, capture.as_deref());

    let mut counter = draft.counter;
    if symbol_problem.is_some() {
        // Under a name that clashes with nothing, so that its formula can still be judged.
        counter.symbol = "this counter".to_owned();
    }
    let symbol = counter.symbol.clone();
    let vocabulary =
        capture.as_ref().map(|capture| capture.vocabulary().clone()).unwrap_or_default();
    let formulas = [vec![counter], others, FormulaSet::built_in_for(&vocabulary)].concat();
    let derived = Derived::resolve(&formulas, &vocabulary);
    let fault = derived.unavailable.iter().find(|fault| fault.symbol == symbol);
    let lacks_only_inputs = fault.is_none_or(|fault| fault.problem == Problem::MissingInputs);

    let value = match (&capture, &draft.scope, derived.position(&symbol)) {
        (Some(capture), Some(scope), Some(at)) => {
            evaluate(capture, &scope.window(capture)?, &derived, at)?
        }
        _ => Value::Unknown,
    };
    // With no capture, every name is missing and none is at fault.
    let shown = fault.filter(|_| capture.is_some() || !lacks_only_inputs);
    Ok(CounterCheck {
        can_save: symbol_problem.is_none() && lacks_only_inputs,
        error: shown.map(|fault| fault.error.clone()),
        symbol_problem,
        value,
    })
}

fn symbol_problem(symbol: &str, others: &[Formula], capture: Option<&Capture>) -> Option<String> {
    let is_word = symbol.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && symbol.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let mut built_in =
        capture.into_iter().flat_map(Capture::counters).filter(|it| it.origin != Origin::User);
    if !is_word {
        Some(
            "A symbol is made of letters, digits and _, and does not start with a digit."
                .to_owned(),
        )
    } else if symbol.len() > MAX_SYMBOL_LETTERS {
        Some(format!("A symbol can be at most {MAX_SYMBOL_LETTERS} letters long."))
    } else if let Some(own) = others.iter().find(|other| other.symbol.eq_ignore_ascii_case(symbol))
    {
        Some(format!("You already have a counter called {}.", own.symbol))
    } else {
        let taken = built_in
            .find(|it| it.unavailable.is_none() && it.symbol.eq_ignore_ascii_case(symbol))?;
        Some(format!("This capture already has a counter called {}.", taken.symbol))
    }
}

fn evaluate(capture: &Capture, window: &Window, derived: &Derived, at: usize) -> Result<Value> {
    let total = capture.total(&capture.select_measured(), window, false)?;
    Ok(total.map_or(Value::Unknown, |row| derived.evaluate(&row.estimates())[at]))
}

pub fn save_user_counter(call: &Call, draft: CounterDraft) -> Result<()> {
    let (counter, replaces, from) =
        (draft.counter.clone(), draft.replaces.clone(), draft.from.clone());
    let check = check_user_counter(call, draft)?;
    if !check.can_save {
        let problem = check.symbol_problem.or(check.error.map(|error| error.to_string()));
        return Err(ApiError::failed(problem.unwrap_or_default()));
    }
    call.user_counters.save(&counter, replaces.as_deref(), from.as_ref())?;
    stop_carrying(&mut call.session.lock().carried, &counter.symbol);
    let renamed = |view: &Json| with_counter_renamed(view, replaces.as_deref(), &counter.symbol);
    let mut outcomes = Vec::new();
    for open in call.captures.all() {
        stop_carrying(&mut open.status().carried, &counter.symbol);
        let view = call.read_view(&open);
        if renamed(&view) != view {
            outcomes.push(call.edit_view(&open, renamed).map(drop));
        }
    }
    if replaces.as_ref().is_some_and(|old| *old != counter.symbol) {
        outcomes.push(call.views.update_all(renamed).map_err(ApiError::from));
    }
    reload_captures(call).and(outcomes.into_iter().collect())
}

/// A counter that the user saves takes the place of one that came in a pack.
fn stop_carrying(carried: &mut Arc<Carried>, symbol: &str) {
    if !carried.counters.is_empty() {
        Arc::make_mut(carried).counters.retain(|it| !it.symbol.eq_ignore_ascii_case(symbol));
    }
}

fn with_counter_renamed(view: &Json, old: Option<&str>, new: &str) -> Json {
    let mut view = view.clone();
    let tracks = view.get_mut("tracks").and_then(Json::as_array_mut).into_iter().flatten();
    let symbols = tracks.filter_map(|track| track.get_mut("counters")?.as_array_mut()).flatten();
    for symbol in symbols.filter(|symbol| old.is_some() && symbol.as_str() == old) {
        *symbol = new.into();
    }
    if old.is_some() && view["focus"].as_str() == old {
        view["focus"] = new.into();
    }
    view
}

#[derive(Deserialize, TS)]
pub struct OwnCounterParams {
    symbol: String,
}

/// The user's other counters that name this one.
pub fn users_of_counter(call: &Call, params: OwnCounterParams) -> Result<Vec<String>> {
    Ok(users_of(&call.user_counters.read()?, &params.symbol))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct RemoveCounterParams {
    symbol: String,
    /// Must be true to remove a counter that another uses.
    force: Option<bool>,
}

pub fn remove_user_counter(call: &Call, params: RemoveCounterParams) -> Result<()> {
    call.user_counters.remove(&params.symbol, params.force == Some(true))?;
    reload_captures(call)
}

fn reload_captures(call: &Call) -> Result<()> {
    // A file that has been replaced is read only when the user asks.
    let current = call.captures.all().into_iter().filter(|open| !open.is_outdated());
    // One capture whose file has gone must not keep the change from the others.
    let outcomes: Vec<_> = current.map(|open| call.reload_capture(&open)).collect();
    call.events.publish(Event::CountersChanged);
    outcomes.into_iter().collect()
}
