<script lang="ts">
  import { call, type RegisterSource } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import { attempt, Select } from '../../lib/widgets';

  /** `other` marks the right-hand side of a comparison. */
  let { source = $bindable(), other = false }: { source: RegisterSource; other?: boolean } = $props();

  const platforms = query(() => call('platforms', {}));
  const sets = query(() => call('sets', { platform: source.platform }));

  /** Keeps the set where the new platform has one of that name. */
  async function choosePlatform(platform: string) {
    const there = await call('sets', { platform });
    source = { platform, set: (there.find(({ symbol }) => symbol === source.set) ?? there[0])?.symbol ?? '' };
  }
</script>

<Select
  label={other ? 'Other platform' : 'Platform'}
  --max-width="150px"
  value={source.platform}
  options={(platforms.value ?? [])
    .filter((one) => one.recordable)
    .map(({ name, title }) => ({ value: name, label: title }))}
  onchange={(platform) => attempt(() => choosePlatform(platform))}
/>
<Select
  label={other ? 'Other set' : 'Set'}
  --max-width="170px"
  value={source.set}
  options={(sets.value ?? []).map(({ symbol }) => ({ value: symbol, label: symbol }))}
  onchange={(set) => (source = { platform: source.platform, set })}
/>
