<script lang="ts">
  interface Props {
    label: string;
    /** Null is an empty field. */
    ns: number | null;
    min?: number;
    placeholder?: string;
    onchange: (ns: number | null) => void;
  }

  const { label, ns, min = -Infinity, placeholder, onchange }: Props = $props();
</script>

<input
  type="number"
  class="figure"
  step="any"
  aria-label="{label} in milliseconds"
  {placeholder}
  value={ns === null ? '' : Number((ns / 1e6).toFixed(3))}
  onchange={({ currentTarget: { valueAsNumber } }) =>
    onchange(Number.isFinite(valueAsNumber) ? Math.max(min, Math.round(valueAsNumber * 1e6)) : null)}
/>

<style>
  input {
    width: 76px;
    appearance: textfield;
    text-align: right;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
