<script lang="ts">
  import { call, type ExportRequest } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import { EmptyState, Loaded } from '../../lib/widgets';
  import type { FormatChoice } from './formats';

  const { request, choice }: { request: ExportRequest; choice: FormatChoice } = $props();

  const preview = query(() => {
    const isText = choice.family === 'data';
    const format = request.format === 'json' ? 'json' : isText ? 'csv' : 'svg';
    return call('preview_export', { ...request, format }).then((bytes) => ({ isText, bytes }));
  });

  const note = $derived(
    {
      chart: '',
      report: 'The first chart of the report',
      data: choice.format === 'parquet' ? 'The first rows, shown as CSV' : 'The first rows',
      trace: 'The range that the trace covers',
      capture: 'The range that the file holds',
    }[choice.family],
  );

  /** As an image, an SVG can run nothing. */
  function showSvg(bytes: ArrayBuffer) {
    return (image: HTMLImageElement) => {
      const url = URL.createObjectURL(new Blob([bytes], { type: 'image/svg+xml' }));
      const release = () => URL.revokeObjectURL(url);
      image.src = url;
      image.decode().then(release, release);
    };
  }
</script>

<section class="fill" aria-label="Preview" aria-busy={preview.loading}>
  {#if preview.error}
    <EmptyState icon="warning" title="This cannot be exported" reason={preview.error} />
  {:else}
    <Loaded query={preview}>
      {#snippet children({ isText, bytes })}
        <!-- What scrolls must be within reach of the keyboard. -->
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <div class={['content', { text: isText }]} role="group" aria-label="Content" tabindex="0">
          {#if isText}
            <pre class="mono small">{new TextDecoder().decode(bytes)}</pre>
          {:else}
            <img alt="The chart as it will be exported" {@attach showSvg(bytes)} />
          {/if}
        </div>
      {/snippet}
    </Loaded>
    {#if note}<p class="muted small">{note}</p>{/if}
  {/if}
</section>

<style>
  section {
    gap: 8px;
    min-width: 0;
    padding: 16px;
    background: var(--panel);
  }

  .content {
    display: flex;
    flex: 1;
    min-height: 0;
    overflow: auto;
  }

  img {
    max-width: 100%;
    max-height: 100%;
    margin: auto;
  }

  img,
  .text {
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  .text {
    background: var(--surface);
  }

  pre {
    margin: 0;
    padding: 10px 12px;
  }

  p {
    text-align: center;
  }
</style>
