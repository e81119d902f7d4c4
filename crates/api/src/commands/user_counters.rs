//! Checking and keeping the counters that users write.

use oascope_capture::{Capture, Origin, Window};
use oascope_metrics::{Derived, Formula, FormulaError, FormulaSet, Problem, Value};
use serde::{Deserialize, Serialize};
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
    let (counter, replaces) = (draft.counter.clone(), draft.replaces.clone());
    let check = check_user_counter(call, draft)?;
    if !check.can_save {
        let problem = check.symbol_problem.or(check.error.map(|error| error.to_string()));
        return Err(ApiError::failed(problem.unwrap_or_default()));
    }
    change(call, |counters| {
        match counters.iter().position(|it| Some(&it.symbol) == replaces.as_ref()) {
            Some(position) => counters[position] = counter,
            None => counters.push(counter),
        }
    })
}

#[derive(Deserialize, TS)]
pub struct RemoveCounterParams {
    symbol: String,
}

pub fn remove_user_counter(call: &Call, params: RemoveCounterParams) -> Result<()> {
    change(call, |counters| counters.retain(|counter| counter.symbol != params.symbol))
}

fn change(call: &Call, edit: impl FnOnce(&mut Vec<Formula>)) -> Result<()> {
    call.user_counters.update(edit)?;
    // One capture whose file has gone must not keep the change from the others.
    let outcomes: Vec<_> =
        call.captures.all().iter().map(|open| call.reload_capture(open)).collect();
    call.events.publish(Event::CountersChanged);
    outcomes.into_iter().collect()
}
