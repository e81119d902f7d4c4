//! The one expression engine, under the RPN of metric XML and the infix of formulas.

mod columns;
mod expr;
mod ops;
mod program;
mod rpn;

pub use columns::{COLUMN_ROWS, Columns};
pub use expr::Expr;
pub use ops::{BinaryOp, UnaryOp};
pub use program::Program;
pub(crate) use program::{Builder, Node, NodeId};
pub(crate) use rpn::parse_rpn;
