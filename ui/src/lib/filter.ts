import type { CaptureInfo, Scope, ZoneName } from './backend';

/** What a view keeps of a capture: one context, or the zones of some name. An empty one keeps everything. */
export type Filter = Pick<Scope, 'context' | 'within' | 'within_exactly'>;

export const zonesNamed = (name: string): Filter => ({ within: name, within_exactly: true });

export const isFiltering = ({ context, within }: Filter) => context !== undefined || within !== undefined;

/** Equal for filters that keep the same. */
export const keyOfFilter = ({ context, within, within_exactly }: Filter) =>
  JSON.stringify([context, within, !!within_exactly]);

/** The filter that keeps a zone and its like, if one can. */
export function filterFor(info: CaptureInfo, { kind, name, key }: ZoneName): Filter | null {
  if (kind === 'gap' || kind === 'marker' || kind === 'bottleneck') return null;
  if (kind !== 'context') return zonesNamed(name);
  const known = info.contexts.find(({ context }) => String(context) === key);
  return known ? { context: known.context } : null;
}

/** Whether a filter leaves a zone out. A context says nothing of passes, nor a name of contexts. */
export function leavesOut({ context, within, within_exactly }: Filter, { kind, name, key }: ZoneName): boolean {
  if (kind === 'context') return context !== undefined && String(context) !== key;
  if (within === undefined || kind === 'bottleneck') return false;
  return within_exactly ? name !== within : !name.toLowerCase().includes(within.toLowerCase());
}

/** The filter among the fields of a stored view, a link or a compared run. A context that the capture lacks is dropped. */
export function storedFilter(info: CaptureInfo, { context, within, within_exactly }: Record<string, unknown>): Filter {
  if (typeof within === 'string' && within) return within_exactly === true ? zonesNamed(within) : { within };
  if (typeof context !== 'string' && typeof context !== 'number') return {};
  // A table's kernels are its contexts too, and stored views filter on them as such.
  const hasKernels = !info.has_raw_reports && !info.zone_tracks.some(({ role }) => role === 'contexts');
  if (hasKernels) return typeof context === 'string' ? zonesNamed(context) : {};
  const known = info.contexts.find((each) => String(each.context) === String(context));
  return known ? { context: known.context } : {};
}
