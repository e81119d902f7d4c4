<script lang="ts">
  import { attempt } from '../../lib/widgets';

  const { label, checked, ontoggle }: { label: string; checked: boolean; ontoggle: () => unknown } = $props();
</script>

<!-- Ticking twice in a row is no double click on the row. -->
<input
  type="checkbox"
  aria-label={label}
  title={label}
  {checked}
  onchange={() => attempt(ontoggle)}
  ondblclick={(event) => event.stopPropagation()}
/>
