<script lang="ts">
  import { call, type AnalysisParameter, type Thresholds } from '../../lib/backend';
  import { unitName } from '../../lib/format';
  import { parameterFault } from '../../lib/parameters';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { Badge, Button, Dialog, EmptyState, focusFault, Loaded, NumberInput, Segmented } from '../../lib/widgets';
  import { chosen, resetSettings, setParameter, settingsFor } from '../../lib/state/analysis-settings';

  /** `parameter` is the one to start at. */
  const { tab, parameter, onclose }: { tab: CaptureTab; parameter?: string; onclose: () => void } = $props();

  const STARTS: { value: Thresholds; label: string }[] = [
    { value: 'scaled', label: 'Scaled to this GPU' },
    { value: 'published', label: 'As Metal publishes them' },
  ];

  /** Counts resets, which also clear what was typed and refused. */
  let resets = $state(0);

  const answer = query(() => call('analyze', { scope: { capture: tab.id }, settings: settingsFor(tab) }));
  const owner = $derived(tab.info.gpu_key.endsWith(tab.info.device_name) ? tab.info.device_name : 'this table alone');
  const own = $derived(settingsFor(tab).parameters);

  /** The peaks are what most thresholds scale with, and what a user is likeliest to know better. */
  function peaksFirst(parameters: AnalysisParameter[]) {
    const rank = ({ name }: AnalysisParameter) => Number(!name.startsWith('peak_'));
    return parameters.toSorted((a, b) => rank(a) - rank(b));
  }

  function reset() {
    resetSettings(tab);
    resets++;
  }

  function start(field: HTMLElement) {
    const input = field.querySelector('input');
    if (!input || input.name !== parameter) return;
    input.focus();
    input.scrollIntoView({ block: 'center' });
  }
</script>

<Dialog title="Bottleneck thresholds" width={820} height={620} {onclose}>
  <div class="fill">
    <Loaded query={answer}>
      {#snippet children(analysis)}
        {#if !analysis}
          <EmptyState title="There are no reports yet" reason="The thresholds depend on what the capture measures." />
        {:else}
          <div class="bar">
            <Segmented
              label="Defaults"
              options={STARTS}
              bind:value={() => analysis.thresholds, (value) => (chosen.thresholds = value)}
            />
            <span class="grow truncate muted small note">Your values are kept for {owner}.</span>
          </div>
          <ul>
            {#each peaksFirst(analysis.parameters) as { name, description, unit, value, source, confirmed, set_by_user } (`${resets} ${name}`)}
              <li>
                <label class="row">
                  <span class="grow">
                    {description}
                    <span class="source muted small">
                      <code>{name}</code> · {value === null ? 'unknown for this GPU' : source}
                    </span>
                  </span>
                  {#if confirmed}
                    <Badge tone="accent" title="This value was read in its source">confirmed</Badge>
                  {:else if !set_by_user && value !== null}
                    <Badge title="No source that was read gives this value">unconfirmed</Badge>
                  {/if}
                  <span class="field" {@attach start}>
                    <NumberInput
                      {name}
                      value={own[name]}
                      fallback={value}
                      faultOf={(typed) => parameterFault(name, typed)}
                      onchange={(typed) => setParameter(tab, name, typed)}
                    />
                  </span>
                  <span class="unit muted">{unitName(unit)}</span>
                </label>
              </li>
            {/each}
          </ul>
        {/if}
      {/snippet}
    </Loaded>
  </div>
  {#snippet footer()}
    <Button onclick={reset}>Reset all</Button>
    <Button variant="primary" onclick={() => focusFault() || onclose()}>Done</Button>
  {/snippet}
</Dialog>

<style>
  .bar {
    height: 42px;
    padding: 0 16px;
  }
  .note {
    text-align: right;
  }
  ul {
    overflow-y: auto;
  }
  li {
    padding: 6px 8px 6px 16px;
    border-bottom: 1px solid var(--grid);
  }
  li:focus-within {
    background: var(--selection);
  }
  .source {
    display: block;
    padding-right: 12px;
  }
  .field {
    display: grid;
    flex: none;
    grid-template-columns: 112px;
    gap: 2px;
  }
  .field :global(input) {
    text-align: right;
  }
  .unit {
    flex: none;
    width: 40px;
  }
</style>
