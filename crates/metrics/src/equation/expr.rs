//! An equation as a tree.

use super::ops::select;
use crate::{BinaryOp, Kind, RawCounter, UnaryOp, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(Value),
    /// The delta of a raw counter over the window.
    Raw(RawCounter),
    /// A device variable, without its `$`.
    Variable(String),
    /// Another counter, by its symbol, over the same window.
    Counter(String),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// The condition, then the values for true and for false.
    If(Box<[Expr; 3]>),
}

/// How an operator is written: between its operands at a precedence, or as a function.
enum Notation {
    Infix(&'static str, u8),
    Call(&'static str),
}

const TIGHTEST: u8 = 9;

fn notation(op: BinaryOp) -> Notation {
    use BinaryOp::*;
    use Notation::*;
    match op {
        Or => Infix("or", 1),
        And | UAnd => Infix("and", 2),
        Less | ULess => Infix("<", 3),
        LessEqual | ULessEqual => Infix("<=", 3),
        Greater | UGreater => Infix(">", 3),
        GreaterEqual | UGreaterEqual => Infix(">=", 3),
        Equal | UEqual => Infix("==", 3),
        NotEqual => Infix("!=", 3),
        BitOr => Infix("|", 4),
        BitXor => Infix("^", 4),
        BitAnd => Infix("&", 4),
        ShiftLeft => Infix("<<", 5),
        ShiftRight => Infix(">>", 5),
        UAdd | FAdd => Infix("+", 6),
        USub | FSub => Infix("-", 6),
        UMul | FMul => Infix("*", 7),
        FDiv | Divide => Infix("/", 7),
        UDiv => Infix("//", 7),
        UMin | FMin => Call("min"),
        UMax | FMax => Call("max"),
    }
}

impl Expr {
    pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
        Expr::Binary(op, Box::new(left), Box::new(right))
    }

    /// The plain interpreter. `leaf` gives the value of each raw counter, variable and counter.
    pub fn evaluate(&self, leaf: &dyn Fn(&Expr) -> Value) -> Value {
        match self {
            Expr::Const(value) => *value,
            Expr::Unary(op, operand) => op.apply(operand.evaluate(leaf)),
            Expr::Binary(op, left, right) => op.apply(left.evaluate(leaf), right.evaluate(leaf)),
            Expr::If(parts) => {
                let [condition, then, otherwise] =
                    parts.each_ref().map(|part| part.evaluate(leaf).or_nan());
                Value::float(select(condition, then, otherwise))
            }
            _ => leaf(self),
        }
    }

    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Unary(_, operand) => vec![operand],
            Expr::Binary(_, left, right) => vec![left, right],
            Expr::If(parts) => parts.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The raw counters, variables and counters that it names, left to right, with repeats.
    pub fn leaves(&self) -> Vec<&Expr> {
        let (mut leaves, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            if matches!(node, Expr::Raw(_) | Expr::Variable(_) | Expr::Counter(_)) {
                leaves.push(node);
            }
            pending.extend(node.operands().into_iter().rev());
        }
        leaves
    }

    /// A leaf as it is written, or else the symbol or name of the operator.
    pub fn label(&self) -> String {
        match self {
            Expr::Const(value) => value.to_string(),
            Expr::Raw(raw) => raw.to_string(),
            Expr::Variable(name) => format!("${name}"),
            Expr::Counter(symbol) => symbol.clone(),
            Expr::Unary(op, _) => match op {
                UnaryOp::Truncate => "floor",
                UnaryOp::ToFloat => "float",
                UnaryOp::Negate => "-",
                UnaryOp::Abs => "abs",
                UnaryOp::Not => "not",
            }
            .to_owned(),
            Expr::Binary(op, ..) => match notation(*op) {
                Notation::Infix(text, _) | Notation::Call(text) => text.to_owned(),
            },
            Expr::If(_) => "if".to_owned(),
        }
    }

    /// For people: `PEC[5] // $EuCoresTotalCount * 100 / GpuCoreClocks`. `//` drops the remainder.
    pub fn to_infix(&self) -> String {
        self.written(0)
    }

    fn written(&self, at_least: u8) -> String {
        match self {
            Expr::Raw(_) => self.label().replace(' ', "[") + "]",
            Expr::Unary(UnaryOp::Negate, operand) => format!("-{}", operand.written(TIGHTEST)),
            Expr::Binary(op, left, right)
                if let Notation::Infix(symbol, precedence) = notation(*op) =>
            {
                let text = format!(
                    "{} {symbol} {}",
                    left.written(precedence),
                    right.written(precedence + 1)
                );
                if precedence < at_least { format!("({text})") } else { text }
            }
            Expr::Unary(..) | Expr::Binary(..) | Expr::If(_) => {
                let operands: Vec<_> = self.operands().into_iter().map(Expr::to_infix).collect();
                format!("{}({})", self.label(), operands.join(", "))
            }
            _ => self.label(),
        }
    }

    /// A count doubles when all its inputs do, and a ratio does not. `leaf` tells the kind of each raw counter and counter.
    pub(crate) fn kind(&self, leaf: &dyn Fn(&Expr) -> Kind) -> Kind {
        let measured = |node: &&Expr| !matches!(node, Expr::Variable(_));
        if self.degree(leaf) != 1 {
            Kind::Ratio
        } else if self
            .leaves()
            .into_iter()
            .filter(measured)
            .all(|node| leaf(node) == Kind::Duration)
        {
            Kind::Duration
        } else {
            Kind::Count
        }
    }

    /// The power by which the value grows with the window.
    fn degree(&self, leaf: &dyn Fn(&Expr) -> Kind) -> i32 {
        use BinaryOp::*;
        // In a sum or a choice, a constant takes the degree of the other side.
        let either = |left: i32, right: i32| if left == 0 { right } else { left };
        match self {
            Expr::Const(_) | Expr::Variable(_) | Expr::Unary(UnaryOp::Not, _) => 0,
            Expr::Raw(_) | Expr::Counter(_) => (leaf(self) != Kind::Ratio).into(),
            Expr::Unary(_, operand) => operand.degree(leaf),
            Expr::If(parts) => either(parts[1].degree(leaf), parts[2].degree(leaf)),
            Expr::Binary(op, left, right) => {
                let (left, right) = (left.degree(leaf), right.degree(leaf));
                match op {
                    UMul | FMul => left + right,
                    UDiv | FDiv | Divide => left - right,
                    UAdd | USub | UMin | UMax | FAdd | FSub | FMin | FMax => either(left, right),
                    ShiftLeft | ShiftRight => left,
                    _ => 0,
                }
            }
        }
    }
}
