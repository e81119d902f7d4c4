import { showBottomPanel } from '../../lib/state';

/** The field whose bytes are marked. It stays from one report to the next. */
export const marked = $state<{ field: string | null }>({ field: null });

export function showRawReports(field?: string) {
  marked.field = field ?? marked.field;
  showBottomPanel('raw');
}
