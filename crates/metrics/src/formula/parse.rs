//! Parses infix formulas, keeping the place of every name for errors.

use serde::Serialize;

use crate::{BinaryOp, UnaryOp};

const MAX_CHARACTERS: usize = 4096;
const MAX_NESTING: usize = 64;
const MAX_OPERATORS: usize = 512;

/// A fault at a place in a formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error, ts_rs::TS)]
#[error("at character {}: {message}", start + 1)]
pub struct FormulaError {
    /// Counted in characters from 0.
    pub start: usize,
    pub end: usize,
    pub message: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    start: usize,
    end: usize,
}

impl Place {
    pub fn error(self, message: impl Into<String>) -> FormulaError {
        FormulaError { start: self.start, end: self.end, message: message.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    If,
    Abs,
    Min,
    Max,
    Sum,
    Mean,
    First,
    Available,
    Has,
    Optional,
}

#[derive(Clone, Debug)]
pub(super) enum Syntax {
    Number(f64),
    /// A counter, or with `#` for digits a family of them.
    Name(String, Place),
    Variable(String, Place),
    Unary(UnaryOp, Box<Syntax>),
    Binary(BinaryOp, Box<Syntax>, Box<Syntax>),
    Call(Function, Vec<Syntax>, Place),
}

impl Syntax {
    pub fn names(&self) -> Vec<String> {
        let (mut names, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            match node {
                Syntax::Name(name, _) if !names.contains(name) => names.push(name.clone()),
                Syntax::Unary(_, operand) => pending.push(operand),
                Syntax::Binary(_, left, right) => pending.extend([&**right, &**left]),
                Syntax::Call(_, arguments, _) => pending.extend(arguments.iter().rev()),
                _ => {}
            }
        }
        names
    }
}

/// Longer spellings stand before their prefixes.
const OPERATORS: [(&str, BinaryOp, u8); 14] = [
    ("or", BinaryOp::Or, 1),
    ("||", BinaryOp::Or, 1),
    ("and", BinaryOp::And, 2),
    ("&&", BinaryOp::And, 2),
    ("<=", BinaryOp::LessEqual, 3),
    (">=", BinaryOp::GreaterEqual, 3),
    ("==", BinaryOp::Equal, 3),
    ("!=", BinaryOp::NotEqual, 3),
    ("<", BinaryOp::Less, 3),
    (">", BinaryOp::Greater, 3),
    ("+", BinaryOp::FAdd, 4),
    ("-", BinaryOp::FSub, 4),
    ("*", BinaryOp::FMul, 5),
    ("/", BinaryOp::Divide, 5),
];
const COMPARISON: u8 = 3;
const SIGN: u8 = 6;

pub(super) fn parse(text: &str) -> Result<Syntax, FormulaError> {
    let mut parser = Parser {
        text: text.chars().take(MAX_CHARACTERS + 1).collect(),
        at: 0,
        nesting: 0,
        operators: 0,
    };
    if parser.text.len() > MAX_CHARACTERS {
        return Err(parser
            .here()
            .error(format!("a formula may have {MAX_CHARACTERS} characters at most")));
    }
    let syntax = parser.expression(0)?;
    match parser.peek() {
        None => Ok(syntax),
        Some(')') => Err(parser.here().error("this bracket closes nothing")),
        Some(',') => Err(parser
            .here()
            .error("a comma belongs only between arguments; the decimal mark is a full stop")),
        Some(_) => Err(parser.here().error("an operator such as + or * is missing here")),
    }
}

struct Parser {
    text: Vec<char>,
    at: usize,
    nesting: usize,
    operators: usize,
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '#')
}

impl Parser {
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.text.get(self.at).copied()
    }

    fn here(&self) -> Place {
        Place { start: self.at, end: (self.at + 1).min(self.text.len()) }
    }

    fn since(&self, start: usize) -> Place {
        Place { start, end: self.at }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken: String =
            self.text[self.at..].iter().take_while(|&&character| wanted(character)).collect();
        self.at += taken.chars().count();
        taken
    }

    /// Takes `token` if it comes next, and is not the start of a longer name.
    fn eat(&mut self, token: &str) -> bool {
        self.peek();
        let end = self.at + token.len();
        let spelt = self
            .text
            .get(self.at..end)
            .is_some_and(|next| next.iter().map(char::to_ascii_lowercase).eq(token.chars()));
        let runs_on = token.starts_with(is_name_part)
            && self.text.get(end).is_some_and(|&next| is_name_part(next));
        if spelt && !runs_on {
            self.at = end;
        }
        spelt && !runs_on
    }

    fn expression(&mut self, at_least: u8) -> Result<Syntax, FormulaError> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(self
                .here()
                .error(format!("a formula may nest {MAX_NESTING} deep at most")));
        }
        let mut left = self.operand()?;
        while let Some(&(_, op, precedence)) =
            OPERATORS.iter().find(|entry| entry.2 >= at_least && self.eat(entry.0))
        {
            self.operators += 1;
            if self.operators > MAX_OPERATORS {
                return Err(self
                    .here()
                    .error(format!("a formula may have {MAX_OPERATORS} operators at most")));
            }
            left = Syntax::Binary(op, Box::new(left), Box::new(self.expression(precedence + 1)?));
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax, FormulaError> {
        if self.eat("-") {
            return Ok(Syntax::Unary(UnaryOp::Negate, Box::new(self.expression(SIGN)?)));
        }
        if self.eat("not") {
            return Ok(Syntax::Unary(UnaryOp::Not, Box::new(self.expression(COMPARISON)?)));
        }
        let (start, opening) = (self.at, self.here());
        if self.eat("(") {
            let inner = self.expression(0)?;
            return self.close(")", opening).map(|()| inner);
        }
        if self.eat("`") {
            let name = self.take_while(|character| character != '`');
            return self.close("`", opening).map(|()| Syntax::Name(name, self.since(start)));
        }
        if self.eat("$") {
            return Ok(Syntax::Variable(self.take_while(is_name_part), self.since(start)));
        }
        match self.peek() {
            Some('0'..='9' | '.') => self.number(),
            Some(first) if is_name_part(first) => self.name_or_call(),
            Some(other) => {
                Err(self.here().error(format!("a number or a name belongs here, not \"{other}\"")))
            }
            None => Err(self.here().error("the formula ends where a number or a name belongs")),
        }
    }

    fn close(&mut self, closing: &str, opening: Place) -> Result<(), FormulaError> {
        match self.peek() {
            _ if self.eat(closing) => Ok(()),
            None => Err(opening.error(format!("this is never closed with {closing}"))),
            Some(_) => Err(self.here().error(format!("an operator or {closing} belongs here"))),
        }
    }

    fn number(&mut self) -> Result<Syntax, FormulaError> {
        let start = self.at;
        let mut text = self.take_while(|character| character.is_alphanumeric() || character == '.');
        if text.ends_with(['e', 'E'])
            && let Some(&sign @ ('+' | '-')) = self.text.get(self.at)
        {
            self.at += 1;
            text =
                format!("{text}{sign}{}", self.take_while(|character| character.is_ascii_digit()));
        }
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number
            .map(Syntax::Number)
            .ok_or_else(|| self.since(start).error(format!("\"{text}\" is not a number")))
    }

    fn name_or_call(&mut self) -> Result<Syntax, FormulaError> {
        let start = self.at;
        let mut name = self.take_while(is_name_part);
        while self.text.get(self.at) == Some(&'[') {
            let opening = self.here();
            self.at += 1;
            name = format!("{name}[{}]", self.take_while(is_name_part));
            self.close("]", opening)?;
        }
        let place = self.since(start);
        if !self.eat("(") {
            return Ok(Syntax::Name(name, place));
        }
        let (function, count) = match name.to_lowercase().as_str() {
            "if" => (Function::If, Some(3)),
            "abs" => (Function::Abs, Some(1)),
            "min" => (Function::Min, None),
            "max" => (Function::Max, None),
            "sum" => (Function::Sum, None),
            "mean" => (Function::Mean, None),
            "first" => (Function::First, None),
            "available" => (Function::Available, None),
            "has" => (Function::Has, Some(1)),
            "optional" => (Function::Optional, Some(1)),
            _ => return Err(place.error(format!(
                "{name} is none of the functions if, abs, min, max, sum, mean, first, available, has and optional"
            ))),
        };
        let mut arguments = vec![self.expression(0)?];
        while self.eat(",") {
            arguments.push(self.expression(0)?);
        }
        self.close(")", place)?;
        match count {
            Some(count) if count != arguments.len() => Err(place.error(format!(
                "{name} has {} arguments here, but takes {count}",
                arguments.len()
            ))),
            _ => Ok(Syntax::Call(function, arguments, place)),
        }
    }
}
