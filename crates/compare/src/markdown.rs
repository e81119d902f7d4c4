//! A comparison as a comment on a pull request.

use crate::{ColumnRole, Comparison, Section, SideSummary};

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_LINES: usize = 200;

impl Comparison {
    /// GitHub-flavoured Markdown. Names from files stay text.
    pub fn to_markdown(&self) -> String {
        let outline = self.outline();
        let side = |(role, side): (&str, &SideSummary)| {
            format!("- **{role}** {}: {}", escape(&side.name), escape(&side.describe()))
        };
        let mut parts = vec![
            format!("### {}", escape(&self.headline.sentence)),
            escape(&outline.detail),
            [("Baseline", &self.baseline), ("Candidate", &self.candidate)].map(side).join("\n"),
        ];
        parts.extend(self.warnings.iter().map(|warning| format!("> {}", escape(&warning.message))));
        for section in &outline.sections {
            parts.push(format!("#### {}\n\n{}", section.title, table(section)));
        }
        parts.extend(outline.tally);
        for section in &outline.folded {
            let (title, table) = (&section.title, table(section));
            parts.push(format!("<details><summary>{title}</summary>\n\n{table}\n\n</details>"));
        }
        parts.push(self.method_note().to_owned());
        parts.join("\n\n") + "\n"
    }
}

fn table(Section { columns, lines, .. }: &Section) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = |role| if role == ColumnRole::Text { "---" } else { "--:" };
    let mut rows = vec![
        row(columns.iter().map(|column| column.title.to_owned()).collect()),
        row(columns.iter().map(|column| rule(column.role).to_owned()).collect()),
    ];
    let shown = lines.iter().take(MAX_LINES);
    rows.extend(shown.map(|line| row(line.cells.iter().map(|cell| escape(cell)).collect())));
    if lines.len() > MAX_LINES {
        rows.push(format!("\nThese are the first {MAX_LINES}."));
    }
    rows.join("\n")
}

fn escape(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let is_in_word = |at: usize| {
        at > 0
            && [at - 1, at + 1]
                .iter()
                .all(|&at| characters.get(at).is_some_and(|c| c.is_alphanumeric()))
    };
    let mut escaped = String::new();
    for (at, &character) in characters.iter().enumerate() {
        match character {
            '_' if is_in_word(at) => escaped.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            // A backslash does not stop these from becoming a mention or a link to an issue. A word joiner does.
            '@' | '#' => escaped.extend(['\\', character, '\u{2060}']),
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn names_stay_text() {
        assert_eq!(escape("XVE_STALL"), "XVE_STALL");
        assert_eq!(escape("_a|<b>[c](d)\n@e"), "\\_a\\|\\<b\\>\\[c\\](d) \\@\u{2060}e");
    }
}
