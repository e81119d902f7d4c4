//! Loading passes over the elements and attributes that it does not know, and so over mistyped ones.

use oascope_metrics::{Element, suggestion};

/// Those that the published files have, and a set's `description`.
#[rustfmt::skip]
const ELEMENTS: [(&str, &[&str]); 4] = [
    ("set", &[
        "symbol_name", "name", "underscore_name", "description", "chipset", "hw_config_guid", "oa_format",
        "mdapi_supported_apis",
    ]),
    ("counter", &[
        "symbol_name", "name", "underscore_name", "description", "data_type", "units", "semantic_type", "equation",
        "max_equation", "availability", "low_watermark", "high_watermark", "mdapi_group", "mdapi_usage_flags",
        "mdapi_supported_apis", "mdapi_hw_unit_type",
    ]),
    ("register_config", &["type", "availability", "priority"]),
    ("register", &["type", "address", "value"]),
];

/// A message for each name that is unknown.
pub fn unknown_names(element: &Element) -> Vec<String> {
    let name = &element.name;
    let Some((_, known)) = ELEMENTS.iter().find(|entry| entry.0 == name) else {
        let guess = suggestion(name, ELEMENTS.map(|entry| entry.0));
        return vec![with_guess(
            format!("<{name}> is no element of a set, and is ignored"),
            &guess,
        )];
    };
    let written = element.attributes.iter().map(|pair| pair.0.as_str());
    let message = |attribute| {
        let guess = suggestion(attribute, known.iter().copied());
        with_guess(format!("<{name}> has no attribute {attribute}, so it is ignored"), &guess)
    };
    written.filter(|attribute| !known.contains(attribute)).map(message).collect()
}

pub fn with_guess(message: String, guess: &str) -> String {
    if guess.is_empty() { message } else { format!("{message}.{guess}") }
}
