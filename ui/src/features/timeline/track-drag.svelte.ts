import { drag } from '../../lib/drag';
import type { Track, TrackList } from '../../lib/state/tracks.svelte';

type Drop = { target: Track; place: 'before' | 'after' | 'onto' };

let dragged = $state.raw<Track | null>(null);
let drop = $state.raw<Drop | null>(null);

/** A track's part in the drag under way, if it has one. */
export function dragRole(track: Track) {
  return dragged === track ? 'dragged' : drop?.target === track ? drop.place : undefined;
}

/** Dropped on the middle of another track, a track joins it; dropped near an edge, it moves there. */
export function dragTrack(start: PointerEvent, tracks: TrackList, track: Track) {
  if (start.button !== 0) return;
  drag(start, {
    move: ({ event: { clientX, clientY } }) => {
      dragged = track;
      drop = null;
      const row = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-track]');
      const target = tracks.trackOf(row?.dataset.track ?? '');
      if (!row || !target || target === track) return;
      const { top, height } = row.getBoundingClientRect();
      const fromMiddle = (clientY - top) / height - 0.5;
      const joins = Math.abs(fromMiddle) < 0.22 && tracks.canMerge(track, target);
      drop = { target, place: joins ? 'onto' : fromMiddle < 0 ? 'before' : 'after' };
    },
    end: () => {
      if (drop?.place === 'onto') tracks.merge(track, drop.target);
      else if (drop) tracks.place(track, drop.place, drop.target);
      [dragged, drop] = [null, null];
    },
  });
}
