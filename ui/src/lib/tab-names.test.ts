import { expect, test } from 'vitest';
import { distinctions, shortened } from './tab-names';

const of = (...paths: string[]) =>
  distinctions(
    paths.map((path) => ({ name: path.split('/').at(-1) ?? '', location: path.includes('/') ? path : null })),
  );

test('only captures of one name get more than it', () => {
  expect(of('/ci/old/run', '/ci/new/run', '/ci/new/other')).toEqual(['old', 'new', '']);
  expect(of('/ci/old/out/run', '/ci/new/out/run')).toEqual(['old', 'new']);
  expect(of('/old/1/run', '/old/2/run', '/new/1/run')).toEqual(['old/1', '2', 'new/1']);
  expect(of('run', 'run')).toEqual(['#1', '#2']);
});

test('a long name keeps the number of its run', () => {
  expect(shortened(`${'benchmark-'.repeat(6)}12.oascope`)).toBe('benchmark-benchmark…benchmark-12.oascope');
});
