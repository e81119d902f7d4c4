import { expect, test } from 'vitest';
import { fuzzyFilter } from './fuzzy';

const NAMES = ['XVE Shared Function Access Hold', 'GPU Memory Byte Read', 'L3 Read', 'Thread Dispatch', 'XVE Stall'];
const search = (text: string) => fuzzyFilter(NAMES, text, String).map(({ item }) => item);

test('a word at the start of a word comes before one inside a word', () => {
  expect(search('read')).toEqual(['L3 Read', 'GPU Memory Byte Read', 'Thread Dispatch']);
});

test('initials match, and say which letters they hit', () => {
  expect(fuzzyFilter(NAMES, 'gmr', String)).toMatchObject([{ item: 'GPU Memory Byte Read', hits: [0, 4, 16] }]);
});

test('words match in any order, and a symbol matches its name', () => {
  expect([search('stall xve'), search('XVE_STALL'), search('stall memory')]).toEqual([
    ['XVE Stall'],
    ['XVE Stall'],
    [],
  ]);
});

test('an empty search keeps the order', () => {
  expect(search(' ')).toEqual(NAMES);
});
