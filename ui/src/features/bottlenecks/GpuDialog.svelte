<script lang="ts">
  import { call, type NamedGpu } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { attempt, Button, Dialog, Field, focusFault, Loaded, NumberInput, Select } from '../../lib/widgets';

  const { tab, onclose }: { tab: CaptureTab; onclose: () => void } = $props();

  const choices = query(() => call('gpu_choices', { capture: tab.info.id }));
  /** Ahead of `choices`, so that two quick changes both count. */
  let changed = $state.raw<NamedGpu>();
  const chosen = $derived(changed ?? choices.value?.chosen ?? { name: null, constants: {} });
  let sending: Promise<unknown> = Promise.resolve();

  function choose(change: Partial<NamedGpu>) {
    const gpu = (changed = { ...chosen, ...change });
    sending = sending.then(() => attempt(() => call('name_gpu', { capture: tab.id, gpu })));
  }

  function setConstant(name: string, value: number | undefined) {
    const others = Object.entries(chosen.constants).filter(([other]) => other !== name);
    choose({ constants: Object.fromEntries(value === undefined ? others : [...others, [name, value]]) });
  }
</script>

<Dialog title="The GPU of {tab.info.name}" width={520} {onclose}>
  <Loaded query={choices}>
    {#snippet children({ names, constants })}
      <Field label="GPU" hint="Peaks come from oascope’s table of parts. The choice is kept for this file alone.">
        <Select
          label="GPU"
          value={chosen.name}
          options={[{ value: null, label: 'As the file says' }, ...names.map((name) => ({ value: name, label: name }))]}
          onchange={(name) => choose({ name })}
        />
      </Field>
      {#if constants.length > 0}
        <p class="muted">For a GPU that is not listed, or a partition of one, give what you know.</p>
        <div class="constants">
          {#each constants as { name, description, value } (name)}
            <Field label={name} hint={description}>
              <NumberInput
                {name}
                value={chosen.constants[name]}
                fallback={name in chosen.constants ? null : value}
                faultOf={(number) => (number > 0 ? undefined : 'Give more than 0.')}
                onchange={(number) => setConstant(name, number)}
              />
            </Field>
          {/each}
        </div>
      {/if}
    {/snippet}
  </Loaded>
  {#snippet footer()}
    <Button variant="primary" onclick={() => focusFault() || onclose()}>Done</Button>
  {/snippet}
</Dialog>

<style>
  .constants {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 10px 12px;
  }
</style>
