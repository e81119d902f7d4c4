<script lang="ts">
  import { call } from '../../lib/backend';
  import { runCommand } from '../../lib/commands';
  import { formatCount, formatShare } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { recorder } from '../../lib/state';
  import { attempt, Button, Dialog, Loaded, SearchBox, Select, SimulatedBadge } from '../../lib/widgets';
  import { offerInstall } from './install';
  import Matches from './Matches.svelte';
  import { Picker } from './picker.svelte';
  import SetDetails from './SetDetails.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const picker = new Picker();
  let search = $state('');
  let matches = $state<Matches>();

  const platforms = query(() => call('platforms', {}));
  const results = query(async () => {
    const asked = { platform: picker.platform, query: search, device: picker.device?.id };
    return { ...asked, ...(await call('search_catalogue', asked)) };
  });

  const canRecord = $derived(!!picker.device && picker.chosen.length > 0 && !recorder.liveTab);
  const plan = $derived.by(() => {
    const { chosen, wanted, device } = picker;
    if (!device) return 'Formulas over other counters. They appear in every capture that has their inputs.';
    const sets = chosen.join(', ');
    const cover = wanted.length > 0 ? `Fewest sets for ${formatCount(wanted.length, 'counter')}: ` : '';
    return cover + (chosen.length > 1 ? `${sets} in turn, each ${formatShare(1 / chosen.length)} of the time` : sets);
  });

  /** Closes the dialog first, so that the status bar shows the progress and can cancel. */
  async function installMore() {
    onclose();
    await offerInstall();
  }

  async function finish(record: boolean) {
    if (!canRecord) return;
    await picker.apply();
    onclose();
    if (!record) return;
    await runCommand('record');
    // Whoever looked for a counter wants to see it.
    for (const symbol of [...picker.wanted, picker.counter ?? []].flat()) recorder.liveTab?.tracks.show(symbol);
  }
</script>

<Dialog title="Metric sets" width={1120} height={680} {onclose}>
  <div class="bar">
    <SearchBox
      label="Search sets, counters and descriptions"
      bind:value={search}
      onkeydown={(event) => matches?.steer(event)}
    />
    <Select
      label="Platform"
      value={picker.platform}
      options={(platforms.value ?? []).map(({ name, title }) => ({ value: name, label: `${title} (${name})` }))}
      onchange={(platform) => picker.choosePlatform(platform)}
    />
    <span class="grow"></span>
    <Button variant="quiet" onclick={() => attempt(installMore)}>Install more sets…</Button>
  </div>
  <div class="panes">
    <div class="fill matches">
      <Loaded query={results}>
        {#snippet children(found)}
          {#if found.platform === picker.platform}
            <Matches bind:this={matches} {picker} {found} onactivate={() => attempt(() => finish(false))} />
          {/if}
        {/snippet}
      </Loaded>
    </div>
    <div class="fill"><SetDetails {picker} {onclose} /></div>
  </div>
  {#snippet footer()}
    {#if picker.device?.simulated}<SimulatedBadge />{/if}
    <p class="grow truncate" role="status" title={plan}>{plan}</p>
    <Button onclick={onclose}>Cancel</Button>
    <Button disabled={!canRecord} onclick={() => attempt(() => finish(false))}>
      {picker.chosen.length > 1 ? 'Use these sets' : 'Use this set'}
    </Button>
    <Button variant="primary" icon="record" disabled={!canRecord} onclick={() => attempt(() => finish(true))}>
      Record
    </Button>
  {/snippet}
</Dialog>

<style>
  .bar {
    height: 44px;
    padding: 0 12px;
  }
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 400px minmax(0, 1fr);
    min-height: 0;
  }
  .matches {
    border-right: 1px solid var(--grid);
  }
</style>
