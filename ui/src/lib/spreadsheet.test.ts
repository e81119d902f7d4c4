import { expect, test } from 'vitest';
import { spreadsheetText } from './spreadsheet';

test('numbers stay numbers, and unknown is an empty cell', () => {
  expect(spreadsheetText([['a', -1.5, null, 3n]])).toBe('a\t-1.5\t\t3\n');
});

test('text neither breaks the grid nor runs as a formula', () => {
  expect(spreadsheetText([['a\tb\nc', '=1+1', '\t@x', '"open']])).toBe("a b c\t'=1+1\t' @x\t'\"open\n");
});
