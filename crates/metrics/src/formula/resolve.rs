//! Binds formulas to the counters that a capture has.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::parse::{Function, Place, Syntax, parse};
use crate::equation::{Builder, Node, NodeId};
use crate::{BinaryOp, Expr, Formula, FormulaError, Kind, Program, UnaryOp, Value, suggestion};

/// How many formulas may lie between a counter and the measurements under it.
const MAX_CHAIN: usize = 32;

/// What formulas can name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scope {
    /// The measured counters. Their positions are the inputs of [`Derived::program`].
    pub counters: Vec<(String, Kind)>,
    /// Device variables and constants, named with or without `$`. NaN is one that exists but is unknown.
    pub variables: BTreeMap<String, f64>,
}

impl Scope {
    pub fn new(counters: Vec<(String, Kind)>, variables: BTreeMap<String, f64>) -> Scope {
        Scope { counters, variables }
    }
}

/// The formulas that can be computed in a scope, and the reasons for the rest.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Derived {
    /// In the order given, hidden ones included. One that a measured counter of the same name overrides is left out.
    pub counters: Vec<DerivedCounter>,
    pub unavailable: Vec<Unavailable>,
    /// From the scope's counters to `counters`.
    pub program: Program,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DerivedCounter {
    pub formula: Formula,
    pub kind: Kind,
    /// With families spelt out and alternatives chosen.
    pub expression: Expr,
    /// The scope's counters under it, however deep.
    pub inputs: Vec<usize>,
    /// It, or a formula under it, is inferred.
    pub inferred: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error, ts_rs::TS)]
#[error("{symbol} cannot be computed: in \"{formula}\", {error}")]
#[ts(rename = "UnavailableFormula")]
#[non_exhaustive]
pub struct Unavailable {
    pub symbol: String,
    pub formula: String,
    pub problem: Problem,
    pub error: FormulaError,
    /// Every input that it lacks.
    pub missing: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "FormulaProblem")]
#[non_exhaustive]
pub enum Problem {
    Syntax,
    Cycle,
    MissingInputs,
}

impl Derived {
    /// A name means a measured counter if there is one, else the first formula of that name that can be computed,
    /// else a variable. Letter case matters only between names that differ in nothing else.
    pub fn resolve(formulas: &[Formula], scope: &Scope) -> Derived {
        let mut resolver = Resolver {
            formulas,
            scope,
            measured: Names::new(scope.counters.iter().map(|counter| counter.0.as_str())),
            defined: Names::new(formulas.iter().map(|formula| formula.symbol.as_str())),
            outcomes: vec![None; formulas.len()],
            chain: Vec::new(),
            builder: Builder::default(),
        };
        let (mut derived, mut outputs) = (Derived::default(), Vec::new());
        for (index, formula) in formulas.iter().enumerate() {
            let first_of_name =
                formulas[..index].iter().all(|earlier| earlier.symbol != formula.symbol);
            if !first_of_name || !resolver.measured.find(&formula.symbol).is_empty() {
                continue;
            }
            match resolver.best_formula(&formula.symbol) {
                Some(Ok(bound)) => {
                    outputs.push(bound.node);
                    derived.counters.push(bound.counter);
                }
                Some(Err(Fault { problem, error, missing })) => {
                    let (symbol, formula) = (formula.symbol.clone(), formula.formula.clone());
                    derived.unavailable.push(Unavailable {
                        symbol,
                        formula,
                        problem,
                        error,
                        missing,
                    });
                }
                None => {}
            }
        }
        derived.program = resolver.builder.finish(outputs);
        derived
    }

    /// The value of each of `counters`, given those of the scope's counters.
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

/// Positions by name, with the exact spelling preferred.
struct Names<'a>(HashMap<String, Vec<(usize, &'a str)>>);

impl<'a> Names<'a> {
    fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut by_lower_case: HashMap<_, Vec<_>> = HashMap::new();
        for (position, name) in names.enumerate() {
            by_lower_case.entry(name.to_lowercase()).or_default().push((position, name));
        }
        Names(by_lower_case)
    }

    fn find(&self, name: &str) -> Vec<usize> {
        let alike = self.0.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
        let any_exact = alike.iter().any(|entry| entry.1 == name);
        alike.iter().filter(|entry| !any_exact || entry.1 == name).map(|entry| entry.0).collect()
    }
}

#[derive(Clone)]
struct Bound {
    counter: DerivedCounter,
    node: NodeId,
}

#[derive(Clone)]
struct Fault {
    problem: Problem,
    error: FormulaError,
    missing: Vec<String>,
}

impl Fault {
    fn syntax(error: FormulaError) -> Fault {
        Fault { problem: Problem::Syntax, error, missing: Vec::new() }
    }

    /// The first fault, with the missing inputs of all.
    fn join(faults: impl IntoIterator<Item = Fault>) -> Option<Fault> {
        faults.into_iter().reduce(|mut joined, next| {
            for name in next.missing {
                if !joined.missing.contains(&name) {
                    joined.missing.push(name);
                }
            }
            joined
        })
    }
}

struct Resolver<'a> {
    formulas: &'a [Formula],
    scope: &'a Scope,
    measured: Names<'a>,
    defined: Names<'a>,
    outcomes: Vec<Option<Result<Bound, Fault>>>,
    /// The formulas being resolved, outermost first.
    chain: Vec<usize>,
    builder: Builder,
}

impl Resolver<'_> {
    /// `None` if no formula that is not already being resolved has this name.
    fn best_formula(&mut self, name: &str) -> Option<Result<Bound, Fault>> {
        let mut first_fault = None;
        for index in self.defined.find(name) {
            if !self.chain.contains(&index) {
                match self.formula(index) {
                    Ok(bound) => return Some(Ok(bound)),
                    Err(fault) => first_fault = first_fault.or(Some(fault)),
                }
            }
        }
        first_fault.map(Err)
    }

    fn formula(&mut self, index: usize) -> Result<Bound, Fault> {
        if let Some(outcome) = &self.outcomes[index] {
            return outcome.clone();
        }
        let formula = &self.formulas[index];
        self.chain.push(index);
        let expression =
            parse(&formula.formula).map_err(Fault::syntax).and_then(|syntax| self.bind(&syntax));
        let outcome = expression.map(|expression| self.compile(formula, expression));
        self.chain.pop();
        self.outcomes[index].insert(outcome).clone()
    }

    fn compile(&mut self, formula: &Formula, expression: Expr) -> Bound {
        let (mut inputs, mut inferred) = (Vec::new(), formula.inferred);
        let mut leaves: HashMap<String, (NodeId, Kind)> = HashMap::new();
        for leaf in expression.leaves() {
            let label = leaf.label();
            let known = if let Expr::Variable(name) = leaf {
                (
                    self.builder.push(Node::Const(Value::float(self.scope.variables[name]))),
                    Kind::Ratio,
                )
            } else if let Some(&input) = self.measured.find(&label).first() {
                inputs.push(input);
                (self.builder.push(Node::Input(input)), self.scope.counters[input].1)
            } else if let Some(Ok(Bound { counter, node })) = self.best_formula(&label) {
                inputs.extend(counter.inputs);
                inferred |= counter.inferred;
                (node, counter.kind)
            } else {
                (self.builder.push(Node::Const(Value::Unknown)), Kind::Ratio)
            };
            leaves.insert(label, known);
        }
        inputs.sort_unstable();
        inputs.dedup();
        let node = self.builder.expression(&expression, &mut |_, leaf| leaves[&leaf.label()].0);
        let kind = formula.kind.unwrap_or_else(|| expression.kind(&|leaf| leaves[&leaf.label()].1));
        Bound {
            counter: DerivedCounter {
                formula: formula.clone(),
                kind,
                expression,
                inputs,
                inferred,
            },
            node,
        }
    }

    fn bind(&mut self, syntax: &Syntax) -> Result<Expr, Fault> {
        match syntax {
            Syntax::Number(number) => Ok(Expr::Const(Value::float(*number))),
            Syntax::Variable(name, place) => {
                self.variable(name).ok_or_else(|| self.lacking(name, *place))
            }
            Syntax::Name(name, place) => self.name(name, *place),
            Syntax::Unary(op, operand) => Ok(Expr::Unary(*op, Box::new(self.bind(operand)?))),
            Syntax::Binary(op, left, right) => {
                let [left, right] = self.bind_each([left, right])?;
                Ok(Expr::binary(*op, left, right))
            }
            Syntax::Call(function, arguments, place) => self.call(*function, arguments, *place),
        }
    }

    fn bind_each<const N: usize>(&mut self, parts: [&Syntax; N]) -> Result<[Expr; N], Fault> {
        let bound = parts.map(|part| self.bind(part));
        match Fault::join(bound.iter().filter_map(|part| part.as_ref().err().cloned())) {
            Some(fault) => Err(fault),
            None => Ok(bound.map(|part| part.unwrap_or(Expr::Const(Value::Unknown)))),
        }
    }

    fn call(
        &mut self,
        function: Function,
        arguments: &[Syntax],
        place: Place,
    ) -> Result<Expr, Fault> {
        let op = match (function, arguments) {
            (Function::If, [condition, then, otherwise]) => {
                return Ok(Expr::If(Box::new(self.bind_each([condition, then, otherwise])?)));
            }
            (Function::Abs, [only]) => {
                return Ok(Expr::Unary(UnaryOp::Abs, Box::new(self.bind(only)?)));
            }
            (Function::First, [first, others @ ..]) => {
                return self.bind(first).or_else(|fault| {
                    others.iter().find_map(|other| self.bind(other).ok()).ok_or(fault)
                });
            }
            (Function::Min, _) => BinaryOp::FMin,
            (Function::Max, _) => BinaryOp::FMax,
            (Function::Sum | Function::Mean, _) => BinaryOp::FAdd,
            _ => {
                return Err(Fault::syntax(
                    place.error("available() belongs inside min, max, sum or mean"),
                ));
            }
        };
        let members = self.members(arguments, false)?;
        let count = Expr::Const(Value::Float(members.len() as f64));
        let combined = balanced(op, &members);
        Ok(if function == Function::Mean {
            Expr::binary(BinaryOp::Divide, combined, count)
        } else {
            combined
        })
    }

    /// The arguments with families spelt out. If `optional`, one that exists is enough.
    fn members(&mut self, arguments: &[Syntax], optional: bool) -> Result<Vec<Expr>, Fault> {
        let (mut members, mut faults) = (Vec::new(), Vec::new());
        for argument in arguments {
            let found = match argument {
                Syntax::Call(Function::Available, inner, _) => self.members(inner, true),
                Syntax::Name(pattern, place) if pattern.contains('#') => {
                    let symbols = self.scope.counters.iter().map(|counter| &counter.0);
                    let family: Vec<_> = symbols
                        .filter(|symbol| in_family(pattern, symbol))
                        .cloned()
                        .map(Expr::Counter)
                        .collect();
                    if family.is_empty() { Err(self.lacking(pattern, *place)) } else { Ok(family) }
                }
                _ => self.bind(argument).map(|member| vec![member]),
            };
            match found {
                Ok(found) => members.extend(found),
                Err(fault) => faults.push(fault),
            }
        }
        match Fault::join(faults) {
            Some(fault) if !optional || members.is_empty() => Err(fault),
            _ => Ok(members),
        }
    }

    fn name(&mut self, name: &str, place: Place) -> Result<Expr, Fault> {
        if let Some(&input) = self.measured.find(name).first() {
            return Ok(Expr::Counter(self.scope.counters[input].0.clone()));
        }
        if name.contains('#') {
            return Err(Fault::syntax(
                place.error("a family of counters belongs inside min, max, sum or mean"),
            ));
        }
        if self.chain.len() > MAX_CHAIN {
            return Err(Fault::syntax(
                place.error(format!("formulas may build on each other {MAX_CHAIN} deep at most")),
            ));
        }
        let inner = match self.best_formula(name) {
            Some(Ok(bound)) => return Ok(Expr::Counter(bound.counter.formula.symbol)),
            Some(Err(inner)) => Some(inner),
            None => None,
        };
        if let Some(variable) = self.variable(name) {
            return Ok(variable);
        }
        let candidates = self.defined.find(name);
        Err(match (inner, self.chain.iter().position(|link| candidates.contains(link))) {
            (Some(inner), _) => {
                let message = match inner.problem {
                    Problem::MissingInputs => format!(
                        "{name} needs {}, which this capture lacks",
                        inner.missing.join(", ")
                    ),
                    Problem::Cycle => inner.error.message.clone(),
                    Problem::Syntax => format!("the formula of {name} is faulty, {}", inner.error),
                };
                Fault { error: place.error(message), ..inner }
            }
            (None, Some(start)) => {
                let links: Vec<_> = self.chain[start..]
                    .iter()
                    .map(|&link| self.formulas[link].symbol.as_str())
                    .collect();
                let error = place
                    .error(format!("the formulas form a cycle: {} -> {name}", links.join(" -> ")));
                Fault { problem: Problem::Cycle, error, missing: vec![name.to_owned()] }
            }
            (None, None) => self.lacking(name, place),
        })
    }

    fn variable(&self, name: &str) -> Option<Expr> {
        let names = self.scope.variables.keys();
        let position = crate::find_name(name, names.clone().map(String::as_str))?;
        names.into_iter().nth(position).cloned().map(Expr::Variable)
    }

    fn lacking(&self, name: &str, place: Place) -> Fault {
        // Looking for near names is slow, and the catalogues lack hundreds of inputs on any one capture.
        let own = self.chain.last().is_some_and(|&index| {
            self.formulas[index].description.is_empty() && !self.formulas[index].hidden
        });
        let known = self.scope.counters.iter().map(|counter| counter.0.as_str());
        let hint = if own { suggestion(name, known) } else { String::new() };
        let error =
            place.error(format!("{name} is no counter or device fact of this capture.{hint}"));
        Fault { problem: Problem::MissingInputs, error, missing: vec![name.to_owned()] }
    }
}

/// Pairs members off, so that a family of thousands makes a shallow tree.
fn balanced(op: BinaryOp, members: &[Expr]) -> Expr {
    match members {
        [] => Expr::Const(Value::Unknown),
        [only] => only.clone(),
        _ => {
            let (left, right) = members.split_at(members.len().div_ceil(2));
            Expr::binary(op, balanced(op, left), balanced(op, right))
        }
    }
}

/// Each `#` stands for a run of digits.
fn in_family(pattern: &str, symbol: &str) -> bool {
    let mut rest = symbol;
    for (index, literal) in pattern.split('#').enumerate() {
        let after_digits =
            if index == 0 { rest } else { rest.trim_start_matches(|c: char| c.is_ascii_digit()) };
        match after_digits.split_at_checked(literal.len()) {
            Some((head, tail))
                if head.eq_ignore_ascii_case(literal)
                    && (index == 0 || after_digits.len() < rest.len()) =>
            {
                rest = tail
            }
            _ => return false,
        }
    }
    rest.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(formulas: &[(&str, &str)]) -> Derived {
        let counters =
            ["Hit[0]", "Hit[12]", "Miss", "Gone"].map(|symbol| (symbol.to_owned(), Kind::Count));
        let scope = Scope::new(counters.to_vec(), [("Eus".to_owned(), 8.0)].into());
        let formulas: Vec<_> =
            formulas.iter().map(|(symbol, text)| Formula::new(symbol, text)).collect();
        Derived::resolve(&formulas, &scope)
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
