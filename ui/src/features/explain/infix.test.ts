import { expect, test } from 'vitest';
import type { ExplainNode } from '../../lib/backend';
import { infix, steps } from './infix';

const raw = (label: string): ExplainNode => ({ kind: 'raw', label, value: 1, children: [] });
const apply = (label: string, ...children: ExplainNode[]): ExplainNode => ({
  kind: 'operator',
  label,
  value: 1,
  children,
});
const [a, b, c] = [raw('a'), raw('b'), raw('c')];

test.each([
  [apply('/', apply('*', a, b), c), 'a × b ÷ c'],
  [apply('*', a, apply('/', b, c)), 'a × (b ÷ c)'],
  [apply('/', apply('+', a, b), c), '(a + b) ÷ c'],
  [apply('-', a, apply('-', b, c)), 'a − (b − c)'],
  [apply('+', a, apply('<<', b, c)), 'a + (b << c)'],
  [apply('max', apply('+', a, b), c), 'max(a + b, c)'],
])('brackets stand where they change the meaning: %#', (node, text) => {
  expect(infix(node, ({ label }) => label)).toBe(text);
});

test('a long sum is one step', () => {
  const lines = steps(apply('+', apply('+', a, b), c)).map(({ node, depth }) => `${depth}${node.label}`);
  expect(lines).toEqual(['0+', '1a', '1b', '1c']);
});
