//! The part of a session that the user edits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::comparison::{Comparison, MAX_SIDES};
use crate::edit::apply_edit;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "SessionWork")]
pub struct Work {
    /// Differs for each session that is opened or begun, so that no edit reaches another than its own.
    pub opening: u64,
    pub name: String,
    pub notes: String,
    pub capture_notes: BTreeMap<u32, String>,
    pub comparison: Comparison,
}

impl Work {
    /// Applies the changes that lead `from` one state `to` another, and tells why if it had to leave any out.
    pub fn edit(&mut self, from: &Work, to: &Work) -> Option<String> {
        if from.opening != self.opening {
            let refusal = "That change was made to a session that has since been closed.";
            return (!from.says_the_same_as(to)).then(|| refusal.to_owned());
        }
        follow(&mut self.name, &from.name, &to.name);
        edit_text(&mut self.notes, &from.notes, &to.notes);
        for (capture, new) in &to.capture_notes {
            let old = from.capture_notes.get(capture).map_or("", String::as_str);
            edit_text(self.capture_notes.entry(*capture).or_default(), old, new);
        }

        let (current, from, to) = (&mut self.comparison, &from.comparison, &to.comparison);
        follow(&mut current.per, &from.per, &to.per);
        follow(&mut current.warm_up_ns, &from.warm_up_ns, &to.warm_up_ns);
        follow(&mut current.derived, &from.derived, &to.derived);
        current.display = apply_edit(&current.display, &from.display, &to.display);
        if from.sides == to.sides || current.sides == to.sides {
            None
        } else if current.sides != from.sides {
            // Sides are known by their places, so a mix of two orders could reverse every verdict.
            Some("Another window has changed what is compared. Make your change again.".to_owned())
        } else if to.sides.len() > MAX_SIDES.max(from.sides.len()) {
            Some(format!("A comparison has at most {MAX_SIDES} sides. Remove one first."))
        } else {
            current.sides = to.sides.clone();
            None
        }
    }

    /// Whether a capture is compared, or has a note.
    pub fn refers_to(&self, capture: u32) -> bool {
        self.comparison.role_of(capture).is_some()
            || self.capture_notes.get(&capture).is_some_and(|note| !note.is_empty())
    }

    /// Whether the two differ at most in how they are shown.
    pub fn says_the_same_as(&self, other: &Work) -> bool {
        let essence = |work: &Work| {
            let mut work = work.clone();
            work.comparison.display.take();
            work.capture_notes.retain(|_, notes| !notes.is_empty());
            work
        };
        essence(self) == essence(other)
    }

    /// Gives each capture its new number, and drops those that get none.
    pub fn renumber(&mut self, new_number: impl Fn(u32) -> Option<u32>) {
        let notes = std::mem::take(&mut self.capture_notes).into_iter();
        let notes = notes.filter(|(_, text)| !text.is_empty());
        self.capture_notes =
            notes.filter_map(|(capture, text)| Some((new_number(capture)?, text))).collect();
        self.comparison.renumber(new_number);
    }
}

fn follow<T: Clone + PartialEq>(current: &mut T, from: &T, to: &T) {
    if from != to {
        *current = to.clone();
    }
}

/// Where two windows have typed in one note, both texts are kept.
fn edit_text(current: &mut String, from: &str, to: &str) {
    if current == from {
        *current = to.to_owned();
    } else if from != to && !current.contains(to) {
        let typed = to.strip_prefix(from).unwrap_or(to).trim_start();
        if !current.ends_with(typed) {
            *current = format!("{current}\n{typed}");
        }
    }
}
