import { expect, test } from 'vitest';
import { asSentence, describe } from './problem';

test('a cause reads as a sentence, whatever its file is called', () => {
  expect(asSentence('i915 is not loaded')).toBe('i915 is not loaded.');
  expect(asSentence('cannot read Mr. Smith.csv')).toBe('Cannot read Mr. Smith.csv.');
});

test('the app words the cures that it can offer', () => {
  const cure = [{ kind: 'run', purpose: 'mend it', command: 'mend' }, { kind: 'grant_perfmon' }] as const;
  expect(describe({ cause: 'it broke', cure: [...cure] })).toBe('It broke. To mend it, run `mend`.');
});
