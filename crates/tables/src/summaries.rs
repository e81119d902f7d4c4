//! Tells the rows of totals and averages that people add from rows of data.

use std::ops::Range;

use crate::dialect::{BOOK, Function};
use crate::key::key;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Data,
    Summary,
    Doubtful,
}

/// One number of the row that is judged.
pub(crate) struct Evidence<'a> {
    pub value: f64,
    /// A spreadsheet saves its results as it shows them, rounded.
    pub rounding: f64,
    pub above: &'a [f64],
    /// People sum up percentages and rates in many ways.
    pub is_level: bool,
}

/// `is_group` tells the labels of earlier rows, as a spreadsheet calls its subtotals `gemm Total`.
pub(crate) fn function_named(label: &str, is_group: impl Fn(&str) -> bool) -> Option<Function> {
    let named = |word: &str| {
        let is_word = word.len() < 32 && word.starts_with(char::is_alphabetic);
        let word = is_word.then(|| key(word))?;
        BOOK.summaries.iter().find(|(_, words)| words.contains(&word)).map(|(&it, _)| it)
    };
    let (group, word) = label.rsplit_once(' ').unwrap_or_default();
    let is_subtotal = named(word).is_some() && (is_group(group) || key(group) == "grand");
    // `Total (2 kernels)` could be a kernel's name, so its numbers must agree.
    let has_remark = label.split_once(" (").and_then(|it| named(it.0)) == Some(Function::Total);
    named(label).or(is_subtotal.then_some(Function::Total)).or(has_remark.then_some(Function::Sum))
}

/// Whether two numbers or more are the sums of `rows`, and no count differs.
pub(crate) fn is_sum_of(rows: Range<usize>, mut evidence: Vec<Evidence>) -> bool {
    for one in &mut evidence {
        let column = one.above;
        one.above = column.get(rows.start..rows.end.min(column.len())).unwrap_or_default();
    }
    let (_, differ) = votes(Function::Sum, &evidence);
    // Among idle rows, each of two equal ones is the sum of the rest.
    evidence.retain(|one| !one.above.contains(&one.value));
    differ == 0 && votes(Function::Sum, &evidence).0 > 1
}

/// How many numbers are that function of the rows above, and how many plainly are not.
pub(crate) fn votes(function: Function, evidence: &[Evidence]) -> (usize, usize) {
    let (mut agree, mut differ) = (0, 0);
    for Evidence { value, rounding, above, is_level } in evidence {
        let known = || above.iter().copied().filter(|value| !value.is_nan());
        let (count, sum) = (known().count() as f64, known().sum::<f64>());
        let (expected, rounded_cells) = match function {
            Function::Total | Function::Sum => (sum, 1.0 + count.sqrt()),
            Function::Mean => (sum / count, 1.0),
            Function::Least => (known().fold(f64::NAN, f64::min), 1.0),
            Function::Greatest => (known().fold(f64::NAN, f64::max), 1.0),
            Function::Count => (count, 1.0),
            Function::Unchecked => continue,
        };
        let is_near =
            (value - expected).abs() <= (rounded_cells * rounding).max(1e-6 * expected.abs());
        // Small whole numbers lie near a sum by chance, and zeros are any function of zeros.
        let is_telling = *value == expected && expected != 0.0 || expected.abs() > 20.0 * rounding;
        agree += usize::from(count > 0.0 && is_near && is_telling);
        differ += usize::from(count > 0.0 && !is_near && !is_level);
    }
    (agree, differ)
}
