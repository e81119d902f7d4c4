import type { SummaryRows } from '../../lib/backend';
import { persisted, type CaptureTab } from '../../lib/state';

export type Grouping = Exclude<SummaryRows, 'zone'>;

export const chosen = persisted('zones', { by: 'name' as Grouping });

/** The ways in which a capture's zones can be summed up. */
export function groupingsOf({ contexts, namedZoneTracks }: CaptureTab): { value: Grouping; label: string }[] {
  const groupings = [
    { value: 'name', label: 'Names', offered: namedZoneTracks.length > 0 },
    { value: 'frame', label: 'Frames', offered: namedZoneTracks.some(({ role }) => role === 'frames') },
    { value: 'process', label: 'Processes', offered: namedZoneTracks.some(({ process }) => process) },
    { value: 'context', label: 'Contexts', offered: contexts.length > 0 },
  ] as const;
  return groupings.filter(({ offered }) => offered);
}
