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
  disabled={disabled || single.length === 0}
  value={chosen.join()}
  options={single.length > 0 ? [...rotation, ...single] : [{ value: '', label: 'No sets' }]}
  onchange={(symbols) => (recorder.choice.sets = symbols.split(','))}
/>
<CommandButton id="catalogue" />
