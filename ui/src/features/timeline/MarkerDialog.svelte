<script lang="ts">
  import { untrack } from 'svelte';
  import type { Marker } from '../../lib/backend';
  import type { CaptureTab } from '../../lib/state';
  import { Button, Dialog, Field } from '../../lib/widgets';

  const {
    tab,
    marker,
    recorded,
    onclose,
  }: { tab: CaptureTab; marker: Marker; recorded: boolean; onclose: () => void } = $props();

  let text = $state(untrack(() => marker.text));
  const exists = $derived(tab.hasMarker(marker));

  function replace(replacement?: Marker) {
    tab.replaceMarker(marker, replacement);
    onclose();
  }

  const save = () => replace({ time_ns: marker.time_ns, text: text.trim() || 'Marker' });
  /** Only Cancel gives up what was typed. */
  const leave = () => (text.trim() && text !== marker.text ? save() : onclose());

  function saveOnEnter(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || recorded) return;
    event.preventDefault();
    save();
  }
</script>

<Dialog title="Marker at {tab.formatTime(marker.time_ns, 1000)}" onclose={leave}>
  <Field label="Note" hint={recorded ? 'This marker is part of the recording, and cannot be changed.' : undefined}>
    <textarea rows="3" readonly={recorded} bind:value={text} onkeydown={saveOnEnter}></textarea>
  </Field>
  {#snippet footer()}
    {#if exists}<Button variant="danger" onclick={() => replace()}>Delete</Button><span class="grow"></span>{/if}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" disabled={recorded} onclick={save}>{exists ? 'Save' : 'Add marker'}</Button>
  {/snippet}
</Dialog>
