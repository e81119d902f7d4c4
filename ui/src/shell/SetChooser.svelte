<script lang="ts">
  import { recorder } from '../lib/state';
  import { CommandButton, Select } from '../lib/widgets';

  const { disabled }: { disabled: boolean } = $props();

  const chosen = $derived(recorder.choice.sets);
  const single = $derived(recorder.sets.map(({ symbol }) => ({ value: symbol, label: symbol })));
  const rotation = $derived(
    chosen.length > 1 ? [{ value: chosen.join(), label: `${chosen.length} sets in turn` }] : [],
  );
</script>

<Select
  label="Metric set"
  --max-width="170px"
  {disabled}
  value={chosen.join()}
  options={[...rotation, ...single]}
  onchange={(symbols) => (recorder.choice.sets = symbols.split(','))}
/>
<CommandButton id="catalogue" />
