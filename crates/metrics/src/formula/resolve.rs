//! The formulas that a capture can compute, and the reasons for the rest.

use super::bind::Resolver;
use super::fault::Unavailable;
use crate::{DerivedCounter, Formula, Program, Value, Vocabulary};

/// The formulas that can be computed in a vocabulary, and the reasons for the rest.
#[derive(Clone, Debug, Default)]
pub struct Derived {
    /// In the order given, hidden ones included. One that a measured counter of the same name overrides is left out.
    pub counters: Vec<DerivedCounter>,
    pub unavailable: Vec<Unavailable>,
    /// From the vocabulary's counters to `counters`.
    pub program: Program,
}

impl Derived {
    /// A name means a measured counter if there is one, else the first formula of that name that can be computed,
    /// else a variable. Letter case matters only between names that differ in nothing else.
    pub fn resolve(formulas: &[Formula], vocabulary: &Vocabulary) -> Derived {
        let mut resolver = Resolver::new(formulas, vocabulary);
        let (mut derived, mut outputs) = (Derived::default(), Vec::new());
        for (index, formula) in formulas.iter().enumerate() {
            let first_of_name =
                formulas[..index].iter().all(|earlier| earlier.symbol != formula.symbol);
            if !first_of_name || resolver.is_measured(&formula.symbol) {
                continue;
            }
            match resolver.best_formula(&formula.symbol) {
                Some(Ok(bound)) => {
                    outputs.push(bound.node);
                    derived.counters.push(bound.counter);
                }
                Some(Err(fault)) => derived.unavailable.push(fault.of(formula)),
                None => {}
            }
        }
        derived.program = resolver.builder.finish(outputs);
        derived
    }

    /// The value of each of `counters`, given those of the vocabulary's counters.
    pub fn evaluate(&self, measured: &[Value]) -> Vec<Value> {
        self.program.evaluate(|input| measured.get(input).copied().unwrap_or_default())
    }

    /// The position in `counters` of a symbol, in any letter case.
    pub fn position(&self, symbol: &str) -> Option<usize> {
        crate::find_name(
            symbol,
            self.counters.iter().map(|counter| counter.formula.symbol.as_str()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;

    fn resolve(formulas: &[(&str, &str)]) -> Derived {
        let counters =
            ["Hit[0]", "Hit[12]", "Miss", "Gone"].map(|symbol| (symbol.to_owned(), Kind::Count));
        let vocabulary =
            Vocabulary { counters: counters.to_vec(), variables: [("Eus".to_owned(), 8.0)].into() };
        let formulas: Vec<_> =
            formulas.iter().map(|(symbol, text)| Formula::new(symbol, text)).collect();
        Derived::resolve(&formulas, &vocabulary)
    }

    fn value(formula: &str) -> Option<f64> {
        let derived = resolve(&[("X", formula), ("Later", "miss * 2")]);
        assert_eq!(derived.unavailable, []);
        derived.evaluate(&[Value::Int(10), Value::Int(20), Value::Int(5), Value::Unknown])[0]
            .as_f64()
    }

    #[test]
    fn formulas_compute() {
        for (formula, expected) in [
            ("1 + 2 * 3 - -4 / 2", Some(9.0)),
            ("8 - 2 - 1e-1 * 10", Some(5.0)),
            ("sum(Hit[#]) / $Eus + Later", Some(13.75)),
            ("mean(hit[#], `Miss`, 1)", Some(9.0)),
            ("max(available(Absent, Miss), 1) + first(Absent * 2, Eus)", Some(13.0)),
            ("if(Miss > 4 and not Miss == 6, abs(-1), Gone)", Some(1.0)),
            ("Gone > 1 or Miss > 1", Some(1.0)),
            ("if(has(Absent) or $Eus < 4, Absent, Miss) + has(Hit[0])", Some(6.0)),
            ("if(Miss > 9, optional(Absent), 3)", Some(3.0)),
            ("if(Miss < 9, optional(Absent), 3)", None),
            ("Miss / 0", None),
            ("max(Gone, 1)", None),
            ("if(Gone, 1, 1)", None),
        ] {
            assert_eq!(value(formula), expected, "{formula}");
        }
    }

    #[test]
    fn the_kind_follows_from_the_formula() {
        let derived = resolve(&[("Sum", "64 * Miss + 1"), ("Share", "Miss / Sum")]);
        assert_eq!(
            [derived.counters[0].kind, derived.counters[1].kind],
            [Kind::Count, Kind::Ratio]
        );
    }

    #[test]
    fn faults_have_a_position() {
        let deep = "(".repeat(100);
        for (formula, start, text) in [
            ("1 + Mis", 4, "Did you mean Miss?"),
            ("2 * Y", 4, "cycle: X -> Y -> X"),
            ("1 + (2", 4, "never closed"),
            ("1,5", 1, "decimal mark"),
            ("Hit[#]", 0, "inside min"),
            (&deep, 64, "nest"),
        ] {
            let error = &resolve(&[("X", formula), ("Y", "X")]).unavailable[0].error;
            assert!(error.start == start && error.message.contains(text), "{formula}: {error:?}");
        }
    }

    #[test]
    fn every_missing_input_is_named() {
        assert_eq!(
            resolve(&[("X", "A + Y + Miss"), ("Y", "B / A")]).unavailable[0].missing,
            ["A", "B"]
        );
    }
}
