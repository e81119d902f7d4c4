//! What `metrics/errata.toml` lists as wrong in the published metric files.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Platform;

/// What a corrected counter was, and why it was changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct Correction {
    /// The RPN of the metric file.
    pub published_equation: String,
    pub reason: String,
}

#[derive(Deserialize)]
struct Errata {
    erratum: Vec<Erratum>,
    stand_in: Vec<StandIn>,
}

#[derive(Deserialize)]
struct StandIn {
    platforms: Vec<&'static Platform>,
    recorded_as: &'static Platform,
}

#[derive(Deserialize)]
struct Erratum {
    platforms: Vec<&'static Platform>,
    counter: String,
    published: String,
    corrected: String,
    reason: String,
}

/// Stands for a number in a symbol or an equation.
const NUMBER: char = '#';

static ERRATA: LazyLock<Errata> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../metrics/errata.toml")).expect("the tests load the errata")
});

/// The platform whose file Mesa and IGT use for this one, although its mux writes do not fit.
pub(crate) fn stand_in(platform: &Platform) -> Option<&'static Platform> {
    let entry = ERRATA.stand_in.iter().find(|entry| entry.platforms.contains(&platform));
    entry.map(|entry| entry.recorded_as)
}

/// The equation to use in place of a wrong one.
pub(crate) fn correct(
    platform: &Platform,
    symbol: &str,
    equation: &str,
) -> Option<(String, Correction)> {
    ERRATA.erratum.iter().filter(|entry| entry.platforms.contains(&platform)).find_map(|entry| {
        numbers_in(symbol, &entry.counter)?;
        let tokens = equation.split_whitespace().collect::<Vec<_>>().join(" ");
        let corrected = numbers_in(&tokens, &entry.published)?
            .into_iter()
            .fold(entry.corrected.clone(), |text, number| text.replacen(NUMBER, number, 1));
        let (published_equation, reason) = (equation.to_owned(), entry.reason.clone());
        Some((corrected, Correction { published_equation, reason }))
    })
}

/// The numbers that `text` has where `pattern` has [`NUMBER`]. `None` if anything else differs.
fn numbers_in<'a>(text: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    let mut literals = pattern.split(NUMBER);
    let mut rest = text.strip_prefix(literals.next()?)?;
    let mut numbers = Vec::new();
    for literal in literals {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        numbers.push(Some(&rest[..digits]).filter(|number| !number.is_empty())?);
        rest = rest[digits..].strip_prefix(literal)?;
    }
    rest.is_empty().then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_published_equation_of_the_named_platforms_is_corrected() {
        let corrected = |platform: &str, symbol: &str, equation: &str| {
            correct(Platform::named(platform).unwrap(), symbol, equation).map(|found| found.0)
        };
        let symbol = "LOAD_STORE_CACHE_OUTPUT_READY_XECORE12";
        let wrong = "B 7 READ  B 6 READ FADD 4 FDIV 100 UMUL $GpuCoreClocks FDIV ";
        let right = "B 7 READ B 6 READ FADD 2 FDIV 100 UMUL $GpuCoreClocks FDIV";
        assert_eq!(corrected("mtlgt3", symbol, wrong).as_deref(), Some(right));
        assert_eq!(corrected("mtlgt3", symbol, right), None);
        assert_eq!(corrected("mtlgt3", symbol, &format!("{wrong} 2 FMUL")), None);
        assert_eq!(corrected("arlgt1", symbol, wrong), None);
        assert_eq!(corrected("mtlgt3", "LOAD_STORE_CACHE_OUTPUT_READY_XECORE", wrong), None);
    }
}
