<script lang="ts">
  import { recorder } from '../lib/state';
  import { Select } from '../lib/widgets';

  const { disabled }: { disabled: boolean } = $props();
</script>

<Select
  label="Metric set"
  --max-width="170px"
  {disabled}
  value={recorder.choice.sets[0] ?? ''}
  options={recorder.sets.map(({ symbol }) => ({ value: symbol, label: symbol }))}
  onchange={(symbol) => (recorder.choice.sets = [symbol])}
/>
