//! A comparison as a comment on a pull request.

use crate::{Comparison, CounterChange, Outcome};

/// A comment is read at a glance, so the rest is folded away.
const MAX_SHOWN_COUNTERS: usize = 15;
/// GitHub refuses a comment of more than 65,536 characters.
const FOLDED_COUNTERS: usize = 300;

impl Comparison {
    /// GitHub-flavoured Markdown. Names from files stay text.
    pub fn to_markdown(&self) -> String {
        let title = match self.outcome {
            Some(Outcome::Failed) => ": a gate failed",
            Some(Outcome::Inconclusive) => ": a gate is inconclusive",
            Some(Outcome::Passed) => ": all gates passed",
            None => "",
        };
        let mut parts = vec![format!("### GPU counters{title}"), self.headline()];
        let side = |(role, side): (&str, &crate::SideSummary)| {
            format!("- **{role}** {}: {}", escape(&side.name), escape(&side.describe()))
        };
        parts.push(
            [("Baseline", &self.baseline), ("Candidate", &self.candidate)].map(side).join("\n"),
        );
        if !self.gates.is_empty() {
            parts.push(self.gate_table());
        }

        let is_short = self.counters.len() <= MAX_SHOWN_COUNTERS;
        let (mut shown, mut folded): (Vec<_>, Vec<_>) =
            self.counters.iter().partition(|counter| is_short || counter.stands_out);
        folded.splice(0..0, shown.split_off(shown.len().min(MAX_SHOWN_COUNTERS)));
        if !shown.is_empty() {
            parts.push(counter_table(&shown));
        }
        if !folded.is_empty() {
            let kept = folded.len().min(FOLDED_COUNTERS);
            let of =
                if kept < folded.len() { format!(" of {}", folded.len()) } else { String::new() };
            let table = counter_table(&folded[..kept]);
            parts.push(format!(
                "<details><summary>{kept}{of} more</summary>\n\n{table}\n\n</details>"
            ));
        }
        parts.extend(self.warnings.iter().map(|warning| format!("> {}", escape(&warning.message))));
        parts.push(self.method_note().to_owned());
        parts.join("\n\n") + "\n"
    }

    fn gate_table(&self) -> String {
        let mut table =
            "| Fails if | Change | 95 % interval | Outcome |\n|---|--:|--:|---|".to_owned();
        for gate in &self.gates {
            let counter = self
                .counters
                .iter()
                .find(|counter| counter.symbol.eq_ignore_ascii_case(&gate.symbol));
            let (change, interval) = counter
                .map(|counter| (counter.change_text(), counter.interval_text()))
                .unwrap_or_default();
            table += &format!(
                "\n| {} | {change} | {interval} | **{}** |",
                escape(&gate.rule),
                gate.outcome.name()
            );
        }
        table
    }
}

fn counter_table(counters: &[&CounterChange]) -> String {
    let mut table = "| Counter | Baseline | Candidate | Change | 95 % interval | Verdict |\n|---|--:|--:|--:|--:|---|".to_owned();
    for counter in counters {
        table += &format!("\n| {} |", counter.cells().map(|cell| escape(&cell)).join(" | "));
    }
    table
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
