<script lang="ts">
  import { untrack } from 'svelte';
  import type { Series, ZoneTrack } from '../../lib/backend';
  import { formatDuration } from '../../lib/format';
  import { roundUp } from '../../lib/numbers';
  import { showBottomPanel } from '../../lib/state';
  import { frameBudgetNs } from '../../lib/state/frame-budget';
  import { TRACK_HEIGHT } from '../../lib/state/tracks.svelte';
  import { Swatch } from '../../lib/widgets';
  import { usualFrameNs } from './counter-data.svelte';
  import type { Fetcher } from './fetcher.svelte';
  import { scaleFor } from './plot';
  import Plot from './Plot.svelte';
  import Row from './Row.svelte';
  import type { Surface } from './surface.svelte';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    track: ZoneTrack;
    viewport: Viewport;
    surface: Surface;
    fetcher: Fetcher<Series>;
  }

  const { track, viewport, surface, fetcher }: Props = $props();

  /** One frame of a loading screen would otherwise flatten all the others. */
  const MAX_BUDGETS_SHOWN = 6;
  /** Far from the budget line's. */
  const COLOR = 6;

  const { id, process } = untrack(() => track);
  const title = process ? `Frame time of ${process.name}` : 'Frame time';

  const scale = $derived.by(() => {
    const whole = fetcher.wholeOf(id);
    const { high } = scaleFor(whole ? [whole] : [], false, false);
    const round = (budgets: number) => roundUp(budgets * frameBudgetNs(), [1, 2, 2.5, 5, 10]);
    // A program that is always that slow still gets all of its curve.
    const limit = round(Math.max(MAX_BUDGETS_SHOWN, (3 * (usualFrameNs(whole) ?? 0)) / frameBudgetNs()));
    return { low: 0, high: Math.max(round(1.1), Math.min(high, limit)) };
  });
</script>

<Row height={TRACK_HEIGHT.usual} role="group" aria-label={title} data-frame-times>
  {#snippet label()}
    <div class="row grow">
      <Swatch color={COLOR} />
      <div class="grow">
        <div class="truncate" title={fetcher.error ?? title}>{title}</div>
        <button
          type="button"
          class="muted small figure"
          title="The dashed line. Click to change it."
          onclick={() => showBottomPanel('frames')}
        >
          Budget {formatDuration(frameBudgetNs())}
        </button>
      </div>
    </div>
  {/snippet}
  <div data-plot="frame-times" role="presentation" {@attach () => fetcher.keepLoaded(() => [id])}>
    <Plot
      {viewport}
      {surface}
      height={TRACK_HEIGHT.usual}
      lines={[{ color: COLOR, layers: fetcher.layersOf(id) }]}
      watermarks={[frameBudgetNs()]}
      {scale}
      format={formatDuration}
    />
  </div>
</Row>
