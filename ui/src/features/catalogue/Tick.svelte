<script lang="ts">
  import { attempt } from '../../lib/widgets';

  interface Props {
    label: string;
    checked: boolean;
    disabled?: boolean;
    ontoggle: () => unknown;
  }

  const { label, checked, disabled = false, ontoggle }: Props = $props();
</script>

<!-- Ticking twice in a row is no double click on the row. -->
<input
  type="checkbox"
  aria-label={label}
  title={label}
  {checked}
  {disabled}
  onchange={() => attempt(ontoggle)}
  ondblclick={(event) => event.stopPropagation()}
/>
