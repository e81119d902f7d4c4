import { expect, test } from 'vitest';
import { complete, quoted } from './completion';

const known = ['XVE_ACTIVE', 'XVE_STALL', '$XeCoreMask', 'e3'].map((text) => ({ text, detail: '' }));
const offered = (formula: string) => complete(formula, formula.length, known).offered.map(({ item }) => item.text);

test('the name at the caret is completed, and replaced whole', () => {
  expect(offered('100 * stal')).toEqual(['XVE_STALL']);
  expect(offered('1 + $')).toEqual(['$XeCoreMask']);
  expect(complete('1 + xve_st / 2', 7, known)).toMatchObject({ start: 4, end: 10 });
});

test('nothing is offered in a number or after a whole name', () => {
  for (const formula of ['', '1e', '2 * ', 'XVE_STALL', 'XVE_STALL or']) expect(offered(formula)).toEqual([]);
});

test('a name that is not plain is quoted', () => {
  expect(['TCC_HIT[0]', 'L2 hits'].map(quoted)).toEqual(['TCC_HIT[0]', '`L2 hits`']);
});
