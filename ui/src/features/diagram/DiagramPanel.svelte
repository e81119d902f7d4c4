<script lang="ts">
  import type { CounterInfo } from '../../lib/backend';
  import type { CaptureTab } from '../../lib/state';
  import ValueButton from '../timeline/ValueButton.svelte';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import DiagramBlock from './DiagramBlock.svelte';
  import { BLOCKS, LINKS } from './model';

  const { tab }: { tab: CaptureTab } = $props();

  const THICKEST_PX = 6;

  const links = $derived(
    LINKS.map((link) => {
      const flows = (['back', 'onward'] as const)
        .map((way) => ({ way, counter: link[way] && tab.counterInRole(link[way]) }))
        .filter(({ way, counter }) => counter || !link.plain || link.plain === way);
      return { ...link, flows };
    }),
  );

  const bytesPerSecond = (counter?: CounterInfo) =>
    (counter?.unit === 'bytes' && tab.values.get(counter.symbol)?.per_second) || 0;
  const widest = $derived(
    Math.max(1, ...links.flatMap(({ flows }) => flows.map(({ counter }) => bytesPerSecond(counter)))),
  );
  const isLinked = (block: string) =>
    links.some(({ area, flows }) => area === `to-${block}` && flows.some(({ counter }) => counter));
</script>

{#if tab.summary.value?.intervals === 0}
  <NoIntervals {tab} />
{:else}
  <div class="frame">
    <div class="diagram">
      {#each BLOCKS as block (block.area)}<DiagramBlock {tab} {block} linked={isLinked(block.area)} />{/each}
      {#each links as { area, title, noun, flows } (area)}
        <div class="connection" role="group" aria-label={title} style:grid-area={area}>
          {#each flows as { way, counter } (way)}
            <div class={['flow', way, { measured: counter }]}>
              {#if counter}<span title={counter.name}><ValueButton {tab} {counter} {noun} /></span>{/if}
              <div
                class="arrow"
                style:height="{1.5 + ((THICKEST_PX - 1.5) * bytesPerSecond(counter)) / widest}px"
              ></div>
            </div>
          {/each}
        </div>
      {/each}
    </div>
  </div>
{/if}

<style>
  .frame {
    display: flex;
    flex: 1;
    container-type: size;
  }
  .diagram {
    display: grid;
    flex: 1;
    grid-template:
      'engines to-geometry geometry from-geometry vector to-sampler sampler from-sampler l3 to-memory memory' 1fr
      'engines . raster from-raster vector to-l1 l1 from-l1 l3 to-memory memory' 1fr
      'engines to-dispatch dispatch from-dispatch vector to-pixels pixels from-pixels l3 to-memory memory' 1fr
      / minmax(11em, 3fr) minmax(1.4em, 0.6fr) minmax(11.6em, 3fr) minmax(1.4em, 0.6fr) minmax(11em, 3fr) minmax(
        6.3em,
        2fr
      )
      minmax(12.6em, 3.3fr) minmax(6.3em, 2fr) minmax(10.6em, 3fr) minmax(6.3em, 2fr) minmax(6.4em, 2.4fr);
    row-gap: 0.5em;
    max-width: 125em;
    height: calc(100% - 16px);
    min-height: min-content;
    max-height: 32em;
    margin: auto;
    padding: 0 10px;
    font-size: clamp(11px, min(1cqw, 4.6cqh), 14px);
  }
  .connection {
    display: flex;
    flex-direction: column;
    justify-content: center;
    gap: 4px;
  }
  .flow {
    display: flex;
    flex-direction: column;
    align-items: center;
    color: var(--faint);
  }
  .flow + .flow {
    flex-direction: column-reverse;
  }
  .measured {
    color: var(--muted);
  }
  .flow span {
    color: var(--text);
  }
  .flow :global(button) {
    line-height: 1.2;
    text-align: center;
    white-space: normal;
  }
  .arrow {
    box-sizing: content-box;
    align-self: stretch;
    margin: 0 2px;
    padding: 3px 0;
    background: currentColor;
    clip-path: polygon(
      0 3px,
      calc(100% - 7px) 3px,
      calc(100% - 7px) 0,
      100% 50%,
      calc(100% - 7px) 100%,
      calc(100% - 7px) calc(100% - 3px),
      0 calc(100% - 3px)
    );
  }
  .back .arrow {
    transform: scaleX(-1);
  }
</style>
