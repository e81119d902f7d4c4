//! Helpers shared by the integration tests. They use none of the product's code.

mod home;
mod recording;

pub use home::{Home, Outcome};
pub use recording::{Gpu, Recording, Step};

use serde_json::Value;

/// The items of a JSON array.
#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("not an array: {array}"))
}

/// One key of every object in a JSON array.
#[track_caller]
pub fn each(array: &Value, key: &str) -> Value {
    items(array).iter().map(|item| item[key].clone()).collect()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
