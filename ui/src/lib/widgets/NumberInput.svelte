<script lang="ts">
  import { readNumber, stepped } from '../typed-numbers';

  interface Props {
    value: number | undefined;
    /** What holds while the field is empty. Without it, an empty field is a fault. */
    fallback?: number | null;
    name?: string;
    /** Why a number cannot be taken, if it cannot. */
    faultOf?: (value: number) => string | undefined;
    /** Hands on each number as it is typed, and not only once the field is left. */
    eager?: boolean;
    onchange: (value: number | undefined) => void;
  }

  const { value, fallback, name, faultOf, eager = false, onchange }: Props = $props();

  const id = $props.id();
  /** What is in the field until it is taken. */
  let typed = $state<string>();
  let showsFault = $state(false);

  const text = $derived(typed ?? String(value ?? ''));
  const usual = $derived(fallback == null ? fallback : Number(fallback.toPrecision(5)));
  const reading = $derived(text.trim() === '' && fallback !== undefined ? undefined : readNumber(text));
  const fault = $derived(typeof reading === 'number' ? faultOf?.(reading) : reading);

  function take() {
    showsFault = !!fault;
    if (fault || typeof reading === 'string' || typed === undefined) return;
    onchange(reading);
    typed = undefined;
  }

  function type(input: HTMLInputElement) {
    typed = input.value;
    if (eager && !fault && typeof reading === 'number') onchange(reading);
  }

  function press(event: KeyboardEvent) {
    if (event.key === 'Enter') take();
    const direction = ({ ArrowUp: 1, ArrowDown: -1 } as const)[event.key];
    const from = reading ?? usual;
    if (!direction || typeof from !== 'number') return;
    event.preventDefault();
    const next = stepped(from, direction);
    if (faultOf?.(next)) return;
    typed = String(next);
    take();
  }
</script>

<!-- A field of the type number drops a decimal comma, and steps from 0 while it is empty. -->
<input
  type="text"
  inputmode="decimal"
  class="figure"
  autocomplete="off"
  {name}
  value={text}
  placeholder={usual === null ? 'unknown' : usual?.toString()}
  aria-invalid={!!fault}
  aria-describedby={showsFault && fault ? id : undefined}
  oninput={({ currentTarget }) => type(currentTarget)}
  onblur={take}
  onkeydown={press}
/>
{#if showsFault && fault}<span {id} class="fault small" role="alert">{fault}</span>{/if}

<style>
  .fault {
    color: var(--danger);
    font-weight: 400;
  }
  input:has(+ .fault) {
    border-color: var(--danger);
  }
</style>
