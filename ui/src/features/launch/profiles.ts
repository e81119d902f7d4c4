import { persisted } from '../../lib/state';
import { isRecord, restoreInto } from '../../lib/state/saving.svelte';

/** A way to start a program, as it was typed. Seconds that are empty are none. */
export type Profile = {
  name: string;
  path: string;
  arguments: string;
  folder: string;
  environment: string;
  delay: string;
  duration: string;
};

/** Settings stay on this machine: no session, pack or export has them. */
const stored = persisted('launch', { profiles: [] as unknown[] });

export const blankProfile = (): Profile => ({
  name: '',
  path: '',
  arguments: '',
  folder: '',
  environment: '',
  delay: '',
  duration: '',
});

/** The one last used comes first. */
export function profiles(): Profile[] {
  return stored.profiles.filter(isRecord).map((fields) => {
    const profile = blankProfile();
    restoreInto(profile, fields);
    return profile;
  });
}

export function forgetProfile(name: string) {
  stored.profiles = profiles().filter((other) => other.name !== name);
}

/** Replaces the profile of that name. One with no name is called after its program, and replaces none. */
export function keepProfile(profile: Profile): string {
  const program = profile.path.trim().split('/').at(-1) || 'Program';
  const isTaken = (name: string) => profiles().some((other) => other.name === name);
  let unused = program;
  for (let number = 2; isTaken(unused); number++) unused = `${program} ${number}`;
  const name = profile.name.trim() || unused;
  stored.profiles = [{ ...profile, name }, ...profiles().filter((other) => other.name !== name)];
  return name;
}

export function nsIn(seconds: string, what: string): number | undefined {
  const text = seconds.trim().replace(',', '.').replace(/\s*s$/, '');
  const ns = Math.round(1e9 * Number(text));
  if (!Number.isSafeInteger(ns) || ns < 0) throw new Error(`The ${what} must be a number of seconds, such as 2.5.`);
  return ns || undefined;
}
