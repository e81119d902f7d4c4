<script lang="ts">
  import { Button, openMenu, Section, Segmented } from '../../lib/widgets';
  import { sourcesMenu } from './actions';
  import Milliseconds from './Milliseconds.svelte';
  import SideCard from './SideCard.svelte';
  import { comparison, MAX_SIDES, sides } from './sides.svelte';

  const PER = [
    { value: 'second', label: 'Second' },
    { value: 'clock', label: 'Clock' },
    { value: 'frame', label: 'Frame' },
    { value: 'run', label: 'Run' },
  ] as const;
</script>

<aside aria-label="What is compared">
  {#each sides.all as side, index (index)}
    <SideCard {side} {index} />
  {/each}
  <div class="add">
    <Button
      icon="add"
      disabled={sides.all.length >= MAX_SIDES}
      onclick={(event) =>
        openMenu(
          event,
          sourcesMenu((runs) => sides.add(runs)),
        )}
    >
      Add a {sides.all.length === 0 ? 'baseline' : 'candidate'}…
    </Button>
  </div>
  <Section title="Like with like">
    <div class="row">
      <span class="grow">Per</span>
      <Segmented label="Counts per" options={PER} bind:value={comparison.per} />
    </div>
    <div class="row">
      <span class="grow">Warm-up to leave out</span>
      <Milliseconds
        label="Warm-up"
        ns={comparison.warm_up_ns}
        min={0}
        onchange={(ns) => (comparison.warm_up_ns = ns ?? 0)}
      /> ms
    </div>
    <label class="row"><input type="checkbox" bind:checked={comparison.derived} /> Include derived counters</label>
  </Section>
</aside>

<style>
  aside {
    flex: none;
    width: 264px;
    overflow-y: auto;
    border-right: 1px solid var(--border);
    background: var(--panel);
  }
  .add {
    padding: 10px 12px;
    border-bottom: 1px solid var(--grid);
  }
</style>
