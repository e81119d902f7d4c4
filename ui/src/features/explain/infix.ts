import type { ExplainNode } from '../../lib/backend';

const SIGNS: Record<string, string> = { '*': '×', '/': '÷', '-': '−' };
const STRENGTH: Record<string, number> = { '*': 2, '/': 2, '+': 1, '-': 1 };

const isBetween = ({ kind, label, children }: ExplainNode) =>
  kind === 'operator' && children.length === 2 && (/^\W+$/.test(label) || label === 'and' || label === 'or');

/** A part of an equation on one line, with `leaf` writing whatever is not an operator. */
export function infix(node: ExplainNode, leaf: (node: ExplainNode) => string): string {
  if (node.kind !== 'operator') return leaf(node);
  if (!isBetween(node)) return `${node.label}(${node.children.map((child) => infix(child, leaf)).join(', ')})`;
  const operands = node.children.map((child, side) => {
    // Integer division rounds, so even a × (b ÷ c) differs from a × b ÷ c and keeps its brackets.
    const margin = (STRENGTH[child.label] ?? NaN) - (STRENGTH[node.label] ?? NaN);
    const isBare = !isBetween(child) || margin > 0 || (margin === 0 && side === 0);
    return isBare ? infix(child, leaf) : `(${infix(child, leaf)})`;
  });
  return operands.join(` ${SIGNS[node.label] ?? node.label} `);
}

export interface Step {
  node: ExplainNode;
  depth: number;
}

/** The nodes worth a line of their own, each before its inputs. A long sum is one step, not a staircase. */
export function steps(node: ExplainNode, depth = 0): Step[] {
  if (node.kind === 'constant' && depth > 0) return [];
  const inputs = (parent: ExplainNode): ExplainNode[] =>
    parent.children.flatMap((child) =>
      child.kind === 'operator' && child.label === '+' && node.label === '+' ? inputs(child) : child,
    );
  return [
    { node, depth },
    ...(node.kind === 'operator' ? inputs(node).flatMap((child) => steps(child, depth + 1)) : []),
  ];
}
