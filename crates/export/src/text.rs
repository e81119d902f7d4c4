//! Text from files and users, made safe for where it goes.

use std::borrow::Cow;

use oascope_capture::Capture;

/// Puts an apostrophe before text that a spreadsheet would otherwise run as a formula.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) { format!("'{text}").into() } else { text.into() }
}

fn looks_like_a_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

pub(crate) fn push_csv_text(text: &str, out: &mut Vec<u8>) {
    // Spreadsheets in many locales also split at semicolons, and some at tabs.
    let quoted = text.contains([',', '"', '\n', '\r', ';', '\t']);
    out.extend(quoted.then_some(b'"'));
    out.extend(looks_like_a_formula(text).then_some(b'\''));
    for byte in text.bytes() {
        out.extend((byte == b'"').then_some(b'"'));
        out.push(byte);
    }
    out.extend(quoted.then_some(b'"'));
}

/// One line without the characters that XML forbids even when escaped.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// For HTML and SVG, in content or in a quoted attribute.
pub(crate) fn markup_text(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}

pub(crate) fn file_name(capture: &Capture) -> String {
    capture.info().path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_csv_cell_stays_one_cell_of_text() {
        for (text, cell) in [
            ("saxpy", "saxpy"),
            ("=1+1", "'=1+1"),
            ("  @sum", "'  @sum"),
            ("-scale", "'-scale"),
            ("copy<int, \"a\">", "\"copy<int, \"\"a\"\">\""),
            ("a;=1", "\"a;=1\""),
            ("\t1", "\"'\t1\""),
        ] {
            let mut out = Vec::new();
            push_csv_text(text, &mut out);
            assert_eq!(String::from_utf8(out).unwrap(), cell);
        }
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(markup_text("<b a=\"1\">&\u{1}"), "&lt;b a=&quot;1&quot;&gt;&amp; ");
    }
}
