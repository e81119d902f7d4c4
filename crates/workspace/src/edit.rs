//! An edit says what a value was when its author last saw it, and what it is to become.
//!
//! Only the difference is applied, so the edits of several windows add up, and sending one twice does no harm.

use std::collections::HashMap;

use serde_json::{Map, Value};

/// `current` with the changes that lead `from` one value `to` another.
///
/// Objects merge by key, and lists of objects, such as markers, by item. Of two changes to anything else the later holds.
pub fn apply_edit(current: &Value, from: &Value, to: &Value) -> Value {
    match (current, from, to) {
        (Value::Null, ..) => to.clone(),
        _ if from == to => current.clone(),
        (Value::Object(current), _, Value::Object(to)) => {
            edit_fields(current, from.as_object().unwrap_or(&Map::new()), to).into()
        }
        (Value::Array(current), _, Value::Array(to))
            if current.iter().chain(to).all(Value::is_object) =>
        {
            let from = from.as_array().map_or(&[][..], Vec::as_slice);
            let [in_current, in_from, in_to] =
                [current.as_slice(), from, to.as_slice()].map(by_identity);
            let kept = to.iter().filter_map(|new| {
                let old = in_from.get(identity(new)).copied().unwrap_or(&Value::Null);
                match in_current.get(identity(new)) {
                    Some(present) => Some(apply_edit(present, old, new)),
                    None => (old != new).then(|| new.clone()),
                }
            });
            let added_by_others = current.iter().filter(|it| {
                !in_from.contains_key(identity(it)) && !in_to.contains_key(identity(it))
            });
            kept.chain(added_by_others.cloned()).collect()
        }
        _ => to.clone(),
    }
}

/// A track stays the same track while it has the same counters. Any other item is known by all that it holds.
fn identity(item: &Value) -> &Value {
    item.get("counters").unwrap_or(item)
}

fn by_identity(items: &[Value]) -> HashMap<&Value, &Value> {
    items.iter().map(|item| (identity(item), item)).collect()
}

type Fields = Map<String, Value>;

fn edit_fields(current: &Fields, from: &Fields, to: &Fields) -> Fields {
    let mut edited = current.clone();
    edited.retain(|key, _| to.contains_key(key) || !from.contains_key(key));
    for (key, new) in to.iter().filter(|&(key, new)| from.get(key) != Some(new)) {
        let [present, old] = [current, from].map(|fields| fields.get(key).unwrap_or(&Value::Null));
        edited.insert(key.clone(), apply_edit(present, old, new));
    }
    edited
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn edits_from_one_start_add_up_however_often_they_are_sent() {
        let [a, b, c, d] = ["a", "b", "c", "d"].map(|text| json!({ "text": text }));
        let start = json!({ "markers": [a, b], "peaks": { "x": 1, "y": 2 }, "sets": ["A"] });
        let ours = json!({ "markers": [b, c], "peaks": { "y": 2 }, "sets": ["B"] });
        let theirs = json!({ "markers": [a, b, d], "peaks": { "x": 1, "y": 3 }, "sets": ["C"] });
        let both = apply_edit(&theirs, &start, &ours);
        assert_eq!(both, json!({ "markers": [b, c, d], "peaks": { "y": 3 }, "sets": ["B"] }));
        assert_eq!(apply_edit(&both, &start, &ours), both);
        assert_eq!(apply_edit(&Value::Null, &start, &ours), ours);
    }
}
