//! What each operator means. Every faster path is tested against these definitions.

use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Drops the fraction. A negative number gives 0.
    Truncate,
    ToFloat,
    Negate,
    Abs,
    Not,
}

/// `U` operators give exact integers, and `F` operators floats; for both, a division by 0 gives 0.
/// The others belong to infix formulas and give floats; there a division by 0 is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    UAdd,
    /// Stops at 0.
    USub,
    UMul,
    UDiv,
    UMin,
    UMax,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ULess,
    ULessEqual,
    UGreater,
    UGreaterEqual,
    UEqual,
    UAnd,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FMin,
    FMax,
    Divide,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    /// False if either side is, even where the other is unknown.
    And,
    /// True if either side is, even where the other is unknown.
    Or,
}

impl UnaryOp {
    #[inline]
    pub fn apply(self, operand: Value) -> Value {
        match self {
            UnaryOp::Truncate => whole(operand).map_or(Value::Unknown, Value::Int),
            _ => Value::float(self.on_float(operand.or_nan())),
        }
    }

    #[inline(always)]
    pub(super) fn on_float(self, x: f64) -> f64 {
        match self {
            UnaryOp::Truncate => {
                if x <= 0.0 {
                    0.0
                } else {
                    x.floor()
                }
            }
            UnaryOp::ToFloat => x,
            UnaryOp::Negate => 0.0 - x,
            UnaryOp::Abs => x.abs(),
            UnaryOp::Not => truth(x == 0.0, x, x),
        }
    }
}

impl BinaryOp {
    /// Gives an integer.
    #[inline]
    pub fn is_whole(self) -> bool {
        (self as u8) < (BinaryOp::FAdd as u8)
    }

    /// Intel's equations apply these three to floats too: they work in floats and truncate the result.
    pub(super) fn float_twin(self) -> Option<BinaryOp> {
        match self {
            BinaryOp::UAdd => Some(BinaryOp::FAdd),
            BinaryOp::USub => Some(BinaryOp::FSub),
            BinaryOp::UMul => Some(BinaryOp::FMul),
            _ => None,
        }
    }

    /// An unknown operand, or a result past 128 bits, gives [`Value::Unknown`].
    #[inline]
    pub fn apply(self, left: Value, right: Value) -> Value {
        if !self.is_whole() {
            return Value::float(self.on_floats(left.or_nan(), right.or_nan()));
        }
        let result = match (left, right, self.float_twin()) {
            (Value::Int(a), Value::Int(b), _) => self.on_integers(a, b),
            (_, _, Some(twin)) => {
                whole(Value::float(twin.on_floats(left.or_nan(), right.or_nan())))
            }
            _ => whole(left).zip(whole(right)).and_then(|(a, b)| self.on_integers(a, b)),
        };
        result.map_or(Value::Unknown, Value::Int)
    }

    #[inline]
    pub(super) fn on_integers(self, a: u128, b: u128) -> Option<u128> {
        use BinaryOp::*;
        let shift = u32::try_from(b).unwrap_or(u32::MAX);
        Some(match self {
            UAdd => a.checked_add(b)?,
            USub => a.saturating_sub(b),
            UMul => a.checked_mul(b)?,
            UDiv => a.checked_div(b).unwrap_or(0),
            UMin => a.min(b),
            UMax => a.max(b),
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
            ShiftLeft if a == 0 => 0,
            ShiftLeft => (shift <= a.leading_zeros()).then(|| a << shift)?,
            ShiftRight => a.unbounded_shr(shift),
            ULess => (a < b).into(),
            ULessEqual => (a <= b).into(),
            UGreater => (a > b).into(),
            UGreaterEqual => (a >= b).into(),
            UEqual => (a == b).into(),
            UAnd => (a != 0 && b != 0).into(),
            _ => return None,
        })
    }

    /// NaN stands for unknown, in the operands and the result. An overflow gives NaN too.
    #[inline(always)]
    pub(super) fn on_floats(self, a: f64, b: f64) -> f64 {
        use BinaryOp::*;
        let is_true = |x: f64| x.abs() > 0.0;
        let result = match self {
            FAdd => a + b,
            FSub => a - b,
            FMul => a * b,
            FDiv => {
                if b == 0.0 {
                    a * 0.0
                } else {
                    a / b
                }
            }
            Divide => a / b,
            FMin => {
                if a < b || a.is_nan() {
                    a
                } else {
                    b
                }
            }
            FMax => {
                if a > b || a.is_nan() {
                    a
                } else {
                    b
                }
            }
            Less => truth(a < b, a, b),
            LessEqual => truth(a <= b, a, b),
            Greater => truth(a > b, a, b),
            GreaterEqual => truth(a >= b, a, b),
            Equal => truth(a == b, a, b),
            NotEqual => truth(a != b, a, b),
            And => {
                if a == 0.0 || b == 0.0 {
                    0.0
                } else {
                    truth(true, a, b)
                }
            }
            Or => {
                if is_true(a) || is_true(b) {
                    1.0
                } else {
                    truth(false, a, b)
                }
            }
            _ => f64::NAN,
        };
        // Adding 0 turns -0 into 0.
        if result.abs() == f64::INFINITY { f64::NAN } else { result + 0.0 }
    }
}

#[inline(always)]
fn truth(holds: bool, a: f64, b: f64) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { f64::from(u8::from(holds)) }
}

#[inline]
fn whole(value: Value) -> Option<u128> {
    match value {
        Value::Int(whole) => Some(whole),
        Value::Float(number) => (number < u128::MAX as f64).then_some(number as u128),
        Value::Unknown => None,
    }
}

/// The meaning of `if(condition, then, otherwise)`.
#[inline(always)]
pub(super) fn select(condition: f64, then: f64, otherwise: f64) -> f64 {
    if condition.is_nan() {
        f64::NAN
    } else if condition != 0.0 {
        then
    } else {
        otherwise
    }
}
