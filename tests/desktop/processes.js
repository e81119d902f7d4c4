// The processes that a benchmark has started.

import { execFileSync } from 'node:child_process';

/** Each with its name as the kernel shortens it. */
export function descendants(parent = process.pid) {
  const table = execFileSync('ps', ['-eo', 'pid=,ppid=,comm='], { encoding: 'utf8' }).trim().split('\n');
  const processes = table.map((line) => line.trim().split(/\s+/)).map(([pid, parent, name]) => ({ pid, parent, name }));
  const under = (pid) => processes.filter((it) => it.parent === pid).flatMap((it) => [it, ...under(it.pid)]);
  return under(String(parent));
}
