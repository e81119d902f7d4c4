<script lang="ts">
  import { keyLabel } from '../lib/commands';
  import { registry } from '../lib/feature';
  import { Dialog } from '../lib/widgets';

  const { onclose }: { onclose: () => void } = $props();

  const POINTER: [string, string[]][] = [
    ['Select a range', ['Drag']],
    ['Pan', ['Shift+drag', 'Shift+wheel']],
    ['Zoom about the pointer', ['Ctrl+wheel', 'Pinch']],
    ['Zoom to a span', ['Double click']],
    ['Reorder or overlay tracks', ['Drag a name']],
    ['Move the focused track', ['Alt+Up', 'Alt+Down']],
  ];

  const sections = new Map([['Timeline', POINTER]]);
  for (const { group, title, keys } of registry.commands) {
    if (keys)
      sections.set(group, [...(sections.get(group) ?? []), [title.replace('…', ''), keys.slice(0, 2).map(keyLabel)]]);
  }
</script>

<Dialog title="Keys" width={1000} {onclose}>
  <div class="columns">
    {#each sections as [group, lines] (group)}
      <section>
        <h3 class="muted small">{group}</h3>
        <dl>
          {#each lines as [title, keys] (title)}
            <div class="row">
              <dt class="grow">{title}</dt>
              <dd class="row">
                {#each keys as key (key)}<kbd>{key}</kbd>{/each}
              </dd>
            </div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .columns {
    columns: 3;
    column-gap: 28px;
  }
  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }
  .row {
    gap: 4px;
    min-height: 23px;
  }
</style>
