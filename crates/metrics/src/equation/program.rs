//! Many equations as one list of steps, with constants folded and common parts shared.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use super::ops::select;
use crate::{BinaryOp, Expr, UnaryOp, Value};

pub(crate) type NodeId = usize;

/// A step. Its operands are earlier steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Node {
    Const(Value),
    Input(usize),
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    If(NodeId, NodeId, NodeId),
}

// A `Value` is never NaN.
impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match *self {
            Node::Const(value) => (value.or_nan() + 0.0).to_bits().hash(state),
            Node::Input(input) => input.hash(state),
            Node::Unary(op, operand) => (op, operand).hash(state),
            Node::Binary(op, left, right) => (op, left, right).hash(state),
            Node::If(condition, then, otherwise) => (condition, then, otherwise).hash(state),
        }
    }
}

impl Node {
    pub(crate) fn map_operands(self, mut map: impl FnMut(NodeId) -> NodeId) -> Node {
        match self {
            Node::Const(_) | Node::Input(_) => self,
            Node::Unary(op, operand) => Node::Unary(op, map(operand)),
            Node::Binary(op, left, right) => Node::Binary(op, map(left), map(right)),
            Node::If(condition, then, otherwise) => {
                Node::If(map(condition), map(then), map(otherwise))
            }
        }
    }

    pub(crate) fn for_operands(self, mut visit: impl FnMut(NodeId)) {
        self.map_operands(|operand| {
            visit(operand);
            operand
        });
    }
}

/// Maps numbered inputs to numbered outputs.
#[derive(Clone, Debug, Default, Hash)]
pub struct Program {
    pub(crate) nodes: Vec<Node>,
    pub(crate) outputs: Vec<NodeId>,
}

impl Program {
    /// The exact value of each output. `input` gives each input by its number.
    pub fn evaluate(&self, input: impl Fn(usize) -> Value) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            values.push(match *node {
                Node::Const(value) => value,
                Node::Input(number) => input(number),
                Node::Unary(op, operand) => op.apply(values[operand]),
                Node::Binary(op, left, right) => op.apply(values[left], values[right]),
                Node::If(condition, then, otherwise) => {
                    let [condition, then, otherwise] =
                        [condition, then, otherwise].map(|id| values[id].or_nan());
                    Value::float(select(condition, then, otherwise))
                }
            });
        }
        self.outputs.iter().map(|&output| values[output]).collect()
    }

    pub fn output_count(&self) -> usize {
        self.outputs.len()
    }

    /// A program for some of the outputs, in the order given. `None` makes an output that is always unknown.
    pub fn select(&self, outputs: impl IntoIterator<Item = Option<usize>>) -> Program {
        let mut nodes = self.nodes.clone();
        nodes.push(Node::Const(Value::Unknown));
        let outputs = outputs
            .into_iter()
            .map(|output| output.map_or(self.nodes.len(), |at| self.outputs[at]));
        Program::pruned(&nodes, outputs.collect())
    }

    /// The numbers of the inputs that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.nodes
            .iter()
            .filter_map(|node| if let Node::Input(number) = node { Some(*number) } else { None })
    }

    fn pruned(nodes: &[Node], outputs: Vec<NodeId>) -> Program {
        let mut needed = vec![false; nodes.len()];
        outputs.iter().for_each(|&output| needed[output] = true);
        for id in (0..nodes.len()).rev() {
            if needed[id] {
                nodes[id].for_operands(|operand| needed[operand] = true);
            }
        }
        let mut new_ids = vec![0; nodes.len()];
        let mut kept = Vec::new();
        for id in (0..nodes.len()).filter(|&id| needed[id]) {
            new_ids[id] = kept.len();
            kept.push(nodes[id].map_operands(|operand| new_ids[operand]));
        }
        Program {
            nodes: kept,
            outputs: outputs.into_iter().map(|output| new_ids[output]).collect(),
        }
    }
}

/// Builds a [`Program`] in which `U` operators see only integers, provided that inputs to them are integers.
#[derive(Default)]
pub(crate) struct Builder {
    nodes: Vec<Node>,
    ids: HashMap<Node, NodeId>,
}

impl Builder {
    /// `leaf` gives the step for each raw counter, variable and counter.
    pub fn expression(
        &mut self,
        expr: &Expr,
        leaf: &mut dyn FnMut(&mut Builder, &Expr) -> NodeId,
    ) -> NodeId {
        let node = match expr {
            Expr::Const(value) => Node::Const(*value),
            Expr::Unary(op, operand) => Node::Unary(*op, self.expression(operand, leaf)),
            Expr::Binary(op, left, right) => {
                Node::Binary(*op, self.expression(left, leaf), self.expression(right, leaf))
            }
            Expr::If(parts) => {
                let [condition, then, otherwise] =
                    parts.each_ref().map(|part| self.expression(part, leaf));
                Node::If(condition, then, otherwise)
            }
            _ => return leaf(self, expr),
        };
        self.push(node)
    }

    pub fn push(&mut self, node: Node) -> NodeId {
        let node = match node {
            Node::Unary(UnaryOp::Truncate, operand) if self.is_whole(operand) => return operand,
            Node::Unary(UnaryOp::ToFloat, operand) if !self.is_whole(operand) => return operand,
            Node::Binary(op, left, right)
                if op.is_whole() && !(self.is_whole(left) && self.is_whole(right)) =>
            {
                match op.float_twin() {
                    Some(twin) => {
                        Node::Unary(UnaryOp::Truncate, self.push(Node::Binary(twin, left, right)))
                    }
                    None => node
                        .map_operands(|operand| self.push(Node::Unary(UnaryOp::Truncate, operand))),
                }
            }
            _ => node,
        };
        let node = self.folded(node).map_or(node, Node::Const);
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub fn finish(self, outputs: Vec<NodeId>) -> Program {
        Program::pruned(&self.nodes, outputs)
    }

    fn folded(&self, node: Node) -> Option<Value> {
        let constant =
            |id: NodeId| if let Node::Const(value) = self.nodes[id] { Some(value) } else { None };
        match node {
            Node::Unary(op, operand) => Some(op.apply(constant(operand)?)),
            Node::Binary(op, left, right) => match (constant(left), constant(right)) {
                (Some(left), Some(right)) => Some(op.apply(left, right)),
                _ if matches!(op, BinaryOp::And | BinaryOp::Or) => None,
                (left, right) => left.or(right).filter(|value| *value == Value::Unknown),
            },
            _ => None,
        }
    }

    fn is_whole(&self, id: NodeId) -> bool {
        match self.nodes[id] {
            Node::Const(value) => matches!(value, Value::Int(_)),
            Node::Input(_) => true,
            Node::Unary(op, _) => op == UnaryOp::Truncate,
            Node::Binary(op, ..) => op.is_whole(),
            Node::If(..) => false,
        }
    }
}
