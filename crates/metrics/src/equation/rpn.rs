//! Parses the reverse Polish equations of metric XML.

use crate::{Bank, BinaryOp, Expr, RawCounter, UnaryOp, Value};

/// The longest published equation has 105 tokens. This also bounds the depth of every walk of the tree.
const MAX_TOKENS: usize = 1024;

/// `is_counter` tells `$Name` of an earlier counter from that of a device variable.
pub(crate) fn parse_rpn(text: &str, is_counter: &dyn Fn(&str) -> bool) -> Result<Expr, String> {
    if text.split_whitespace().nth(MAX_TOKENS).is_some() {
        return Err(format!("there are more than {MAX_TOKENS} tokens"));
    }
    let mut stack = Vec::new();
    let mut tokens = text.split_whitespace();
    while let Some(token) = tokens.next() {
        let node = if let Some(bank) = Bank::named(token) {
            let index = tokens
                .next()
                .and_then(|index| index.parse().ok())
                .filter(|_| tokens.next() == Some("READ"));
            let index =
                index.ok_or_else(|| format!("{token} is not followed by an index and READ"))?;
            Expr::Raw(RawCounter { bank, index })
        } else if let Some(name) = token.strip_prefix('$') {
            if is_counter(name) {
                Expr::Counter(name.to_owned())
            } else {
                Expr::Variable(name.to_owned())
            }
        } else if let Some(value) = literal(token) {
            Expr::Const(value)
        } else {
            let op = operator(token)
                .ok_or_else(|| format!("\"{token}\" is no number, name or operator"))?;
            let (right, left) =
                stack.pop().zip(stack.pop()).ok_or_else(|| format!("{token} lacks an operand"))?;
            let node = Expr::binary(op, left, right);
            match token {
                "XNOR" => Expr::binary(BinaryOp::BitXor, node, Expr::Const(u64::MAX.into())),
                "FGT" | "FLT" | "FGTE" | "FLTE" => Expr::Unary(UnaryOp::Truncate, Box::new(node)),
                _ => node,
            }
        };
        stack.push(node);
    }
    <[Expr; 1]>::try_from(stack)
        .map(|[only]| only)
        .map_err(|stack| format!("{} values are left where one should be", stack.len()))
}

fn literal(token: &str) -> Option<Value> {
    match (token, token.strip_prefix("0x")) {
        ("true", _) => Some(Value::Int(1)),
        ("false", _) => Some(Value::Int(0)),
        (_, Some(hex)) => u64::from_str_radix(hex, 16).ok().map(Value::from),
        _ if token.contains('.') => token.parse().ok().map(Value::float),
        _ => token.parse::<u64>().ok().map(Value::from),
    }
}

fn operator(token: &str) -> Option<BinaryOp> {
    use BinaryOp::*;
    Some(match token {
        "UADD" => UAdd,
        "USUB" => USub,
        "UMUL" => UMul,
        "UDIV" => UDiv,
        "UMIN" => UMin,
        "UMAX" => UMax,
        "FADD" => FAdd,
        "FSUB" => FSub,
        "FMUL" => FMul,
        "FDIV" => FDiv,
        "FMIN" => FMin,
        "FMAX" => FMax,
        "AND" => BitAnd,
        "OR" => BitOr,
        "XOR" | "XNOR" => BitXor,
        "<<" => ShiftLeft,
        ">>" => ShiftRight,
        "ULT" => ULess,
        "ULTE" => ULessEqual,
        "UGT" => UGreater,
        "UGTE" => UGreaterEqual,
        "==" => UEqual,
        "&&" => UAnd,
        "FLT" => Less,
        "FLTE" => LessEqual,
        "FGT" => Greater,
        "FGTE" => GreaterEqual,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(rpn: &str) -> Value {
        parse_rpn(rpn, &|_| false).unwrap().evaluate(&|_| Value::Unknown)
    }

    #[test]
    fn operators_follow_the_contract() {
        use Value::*;
        for (rpn, expected) in [
            ("3 5 USUB", Int(0)),
            ("3 5 FSUB", Float(-2.0)),
            ("7 0 UDIV", Int(0)),
            ("7 0 FDIV", Float(0.0)),
            ("7 2 FDIV 3 UMUL", Int(10)),
            ("15 2 FDIV 5 2 FDIV UDIV", Int(3)),
            ("40000000000 1000000000 UMUL 20000000000 UDIV", Int(2_000_000_000)),
            ("1  0x4 << 1 >> ", Int(8)),
            ("0x6 3 AND 8 OR 1 XOR", Int(11)),
            ("0 0 XNOR", Int(u64::MAX.into())),
            ("true 0 &&", Int(0)),
            ("2 2 UGTE 2 2 UGT UADD 1 2 FLT UADD", Int(2)),
            ("1 2 UMAX 5 UMIN 1 FMAX", Float(2.0)),
            ("$Missing 0 UMUL", Unknown),
            ("$Missing 0 FDIV", Unknown),
            ("1 128 <<", Unknown),
        ] {
            assert_eq!(value(rpn), expected, "{rpn}");
        }
    }

    #[test]
    fn faults_are_named() {
        let long = "1 ".repeat(2000);
        for (rpn, fault) in [
            ("1 UADD", "lacks an operand"),
            ("1 2", "2 values are left"),
            ("A READ", "index and READ"),
            ("1 2 PLUS", "\"PLUS\""),
            (&long, "more than 1024"),
        ] {
            assert!(parse_rpn(rpn, &|_| false).unwrap_err().contains(fault), "{rpn}");
        }
    }

    #[test]
    fn infix_has_only_the_brackets_that_it_needs() {
        let rpn = "A 1 READ B 2 READ UADD $Eus UDIV 100 UMUL $Clocks 2 UMUL FDIV 1 FMAX";
        let infix = parse_rpn(rpn, &|name| name == "Clocks").unwrap().to_infix();
        assert_eq!(infix, "max((A[1] + B[2]) // $Eus * 100 / (Clocks * 2), 1)");
    }
}
