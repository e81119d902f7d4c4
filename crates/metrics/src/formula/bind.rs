//! Binds the names in a formula to counters, other formulas and variables.

use std::collections::HashMap;

use super::fault::{Fault, Missing, Problem};
use super::parse::{Function, Place, Syntax, parse};
use crate::equation::{Builder, Node, NodeId};
use crate::{BinaryOp, Expr, Formula, Kind, UnaryOp, Value, Vocabulary, suggestion};

/// How many formulas may lie between a counter and the measurements under it.
const MAX_CHAIN: usize = 32;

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
pub(super) struct Bound {
    pub counter: DerivedCounter,
    pub node: NodeId,
}

pub(super) struct Resolver<'a> {
    formulas: &'a [Formula],
    vocabulary: &'a Vocabulary,
    measured: Names<'a>,
    defined: Names<'a>,
    outcomes: Vec<Option<Result<Bound, Fault>>>,
    /// The formulas being resolved, outermost first.
    chain: Vec<usize>,
    pub builder: Builder,
}

impl<'a> Resolver<'a> {
    pub fn new(formulas: &'a [Formula], vocabulary: &'a Vocabulary) -> Self {
        Resolver {
            formulas,
            vocabulary,
            measured: Names::new(vocabulary.counters.iter().map(|counter| counter.0.as_str())),
            defined: Names::new(formulas.iter().map(|formula| formula.symbol.as_str())),
            outcomes: vec![None; formulas.len()],
            chain: Vec::new(),
            builder: Builder::default(),
        }
    }

    pub fn is_measured(&self, name: &str) -> bool {
        !self.measured.find(name).is_empty()
    }

    /// `None` if no formula that is not already being resolved has this name.
    pub fn best_formula(&mut self, name: &str) -> Option<Result<Bound, Fault>> {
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
        let outcome = outcome.map_err(|fault| {
            if formula.is_input { fault.into_lack_of(&formula.symbol) } else { fault }
        });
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
                    self.builder.push(Node::Const(Value::float(self.vocabulary.variables[name]))),
                    Kind::Ratio,
                )
            } else if let Some(&input) = self.measured.find(&label).first() {
                inputs.push(input);
                (self.builder.push(Node::Input(input)), self.vocabulary.counters[input].1)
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
                let [left, right] = all([self.bind(left), self.bind(right)])?;
                Ok(Expr::binary(*op, left, right))
            }
            Syntax::Call(function, arguments, place) => self.call(*function, arguments, *place),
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
                return self.choice(condition, then, otherwise);
            }
            (Function::Abs, [only]) => {
                return Ok(Expr::Unary(UnaryOp::Abs, Box::new(self.bind(only)?)));
            }
            (Function::First, _) => return self.first(arguments, place),
            (Function::Has, [only]) => {
                return Ok(Expr::Const(Value::Float(self.bind_if_present(only)?.is_some().into())));
            }
            (Function::Optional, [only]) => {
                return Ok(self.bind_if_present(only)?.unwrap_or(Expr::Const(Value::Unknown)));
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

    fn bind_if_present(&mut self, syntax: &Syntax) -> Result<Option<Expr>, Fault> {
        match self.bind(syntax) {
            Err(fault) if fault.problem == Problem::MissingInputs => Ok(None),
            bound => bound.map(Some),
        }
    }

    /// A condition on constants alone is settled now, so that the other branch may lack its inputs.
    fn choice(
        &mut self,
        condition: &Syntax,
        then: &Syntax,
        otherwise: &Syntax,
    ) -> Result<Expr, Fault> {
        let is_constant =
            |test: &Expr| test.leaves().iter().all(|leaf| matches!(leaf, Expr::Variable(_)));
        let test = self.bind(condition);
        let settled = test.as_ref().ok().filter(|test| is_constant(test)).and_then(|test| {
            let variable = |leaf: &Expr| match leaf {
                Expr::Variable(name) => Value::float(self.vocabulary.variables[name]),
                _ => Value::Unknown,
            };
            test.evaluate(&variable).as_f64()
        });
        match settled {
            Some(0.0) => self.bind(otherwise),
            Some(_) => self.bind(then),
            None => Ok(Expr::If(Box::new(all([test, self.bind(then), self.bind(otherwise)])?))),
        }
    }

    fn first(&mut self, alternatives: &[Syntax], place: Place) -> Result<Expr, Fault> {
        let mut faults = Vec::new();
        for alternative in alternatives {
            match self.bind(alternative) {
                Err(fault) if fault.problem == Problem::MissingInputs => faults.push(fault),
                bound => return bound,
            }
        }
        // Any one alternative would do, so a counter asks only for the first. An input lists all its sources.
        if !self.chain.last().is_some_and(|&index| self.formulas[index].is_input) {
            faults.truncate(1);
        }
        Err(Fault::join(faults)
            .unwrap_or_else(|| Fault::syntax(place.error("first() needs an argument"))))
    }

    /// The arguments with families spelt out. If `optional`, one that exists is enough.
    fn members(&mut self, arguments: &[Syntax], optional: bool) -> Result<Vec<Expr>, Fault> {
        let (mut members, mut faults) = (Vec::new(), Vec::new());
        for argument in arguments {
            let found = match argument {
                Syntax::Call(Function::Available, inner, _) => self.members(inner, true),
                Syntax::Name(pattern, place) if pattern.contains('#') => {
                    let symbols = self.vocabulary.counters.iter().map(|counter| &counter.0);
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
            return Ok(Expr::Counter(self.vocabulary.counters[input].0.clone()));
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
                    Problem::MissingInputs => inner.needs(name),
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
                Fault { problem: Problem::Cycle, error, missing: vec![Missing::named(name)] }
            }
            (None, None) => self.lacking(name, place),
        })
    }

    fn variable(&self, name: &str) -> Option<Expr> {
        let names = self.vocabulary.variables.keys();
        let position = crate::find_name(name, names.clone().map(String::as_str))?;
        names.into_iter().nth(position).cloned().map(Expr::Variable)
    }

    fn lacking(&self, name: &str, place: Place) -> Fault {
        // Looking for near names is slow, and the catalogues lack hundreds of inputs on any one capture.
        let own = self.chain.last().is_some_and(|&index| !self.formulas[index].built_in);
        let known = self.vocabulary.counters.iter().map(|counter| counter.0.as_str());
        let hint = if own { suggestion(name, known) } else { String::new() };
        let error =
            place.error(format!("{name} is no counter or device fact of this capture.{hint}"));
        Fault { problem: Problem::MissingInputs, error, missing: vec![Missing::named(name)] }
    }
}

/// Every part, or else the faults of all that have one.
fn all<const N: usize>(parts: [Result<Expr, Fault>; N]) -> Result<[Expr; N], Fault> {
    match Fault::join(parts.iter().filter_map(|part| part.as_ref().err().cloned())) {
        Some(fault) => Err(fault),
        None => Ok(parts.map(|part| part.unwrap_or(Expr::Const(Value::Unknown)))),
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

#[derive(Clone, Debug)]
pub struct DerivedCounter {
    pub formula: Formula,
    pub kind: Kind,
    /// With families spelt out and alternatives chosen.
    pub expression: Expr,
    /// The vocabulary's counters under it, however deep.
    pub inputs: Vec<usize>,
    /// It, or a formula under it, is inferred.
    pub inferred: bool,
}
