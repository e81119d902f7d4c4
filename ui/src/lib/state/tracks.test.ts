import { expect, test } from 'vitest';
import type { CounterInfo } from '../backend';
import { TrackList, type Track } from './tracks.svelte';

const PRESENTATION = {
  roles: {},
  colors: { X: 6 },
  usual_tracks: [
    { counters: ['A', 'B'], stacked: true },
    { counters: ['C'], stacked: false },
  ],
};

function listOf(...specs: string[]) {
  const counters = specs.map((spec) => {
    const [symbol, group, unit = 'percent'] = spec.split(' ');
    const process = group === 'Clients' ? { pid: 1, name: symbol } : null;
    return { symbol, name: symbol, group, unit, process, is_count: unit !== 'percent' } as CounterInfo;
  });
  return new TrackList(
    () => new Map(counters.map((counter) => [counter.symbol, counter])),
    () => PRESENTATION,
  );
}

const layoutOf = (list: TrackList) => list.all.map(({ counters }) => counters.join('+')).join(' ');

test('the usual tracks and their colours come from the backend', () => {
  const list = listOf('A X', 'B X', 'C X');
  list.reset();
  expect(list.all).toMatchObject(PRESENTATION.usual_tracks);
  expect(list.all.flatMap((track) => list.countersOf(track)).map((counter) => list.colorOf(counter))).toEqual([
    6, 0, 6,
  ]);
});

test('stored tracks lose what is unknown, repeated or malformed', () => {
  const list = listOf('A X', 'B X');
  list.restore([{ counters: ['A', 'Gone'], height: 1e9, pinned: 'yes' }, { counters: ['A'] }, null, { counters: 'B' }]);
  expect(list.all).toMatchObject([{ counters: ['A'], height: 400, pinned: false }]);
});

test('clients show by themselves, also in a view stored without them, until they are removed', () => {
  const list = listOf('A X', 'B X', 'Game Clients', 'Shell Clients');
  list.restore([{ counters: ['A'] }]);
  expect(layoutOf(list)).toBe('A Game Shell');
  list.hide('Game');
  list.followCounters();
  expect(layoutOf(list)).toBe('A Shell');
  list.restore([{ counters: ['A'] }], list.hiddenClients);
  expect(layoutOf(list)).toBe('A Shell');
  list.reset();
  expect(layoutOf(list)).toBe('A+B Game Shell');
});

test('at the edge of its group, a track takes the group along', () => {
  const list = listOf('A X', 'B Y', 'C Y');
  list.restore(['A', 'B', 'C'].map((symbol) => ({ counters: [symbol] })));
  list.step(list.trackOf('B') as Track, -1);
  expect(layoutOf(list)).toBe('B C A');
});

test('only tracks of one unit can share an axis', () => {
  const list = listOf('A X', 'B X', 'C X bytes');
  for (const symbol of 'ABC') list.show(symbol);
  expect(list.all.map((track) => list.canMerge(track, list.trackOf('A') as Track))).toEqual([false, true, false]);
});
