<script lang="ts">
  import { formatCount, formatDuration, trimZeros } from '../lib/format';
  import { recorder, showBottomPanel, workbench } from '../lib/state';
  import { hasUnsentEdits } from '../lib/state/mirror.svelte';
  import { tasks } from '../lib/state/tasks.svelte';
  import { Icon, Progress, SimulatedBadge } from '../lib/widgets';

  const tab = $derived(workbench.tab);
</script>

<footer class="row small muted">
  {#if tab}
    {const { simulated, device_name, sets, period_ns, has_raw_reports } = $derived(tab.info)}
    {#if simulated}<SimulatedBadge />{/if}
    <span class="truncate">{device_name}</span>
    {#if sets.length > 0}<span class="truncate">{sets.join(' + ')}</span>{/if}
    {#if tab.isQuiet}<span>Recording quietly</span>{:else}
      {#if !tab.info.row_ns}<span class="figure">{tab.formatLength(tab.durationNs)}</span>{/if}
      <span class="figure">
        {formatCount(
          tab.reports,
          has_raw_reports ? 'report' : tab.info.sensors_only ? 'reading' : tab.isTrace ? 'zone' : 'row',
        )}{period_ns ? `, every ${trimZeros(formatDuration(period_ns))}` : ''}
      </span>{/if}
  {:else if recorder.liveTab}
    {const { info, isQuiet } = $derived(recorder.liveTab)}
    {#if info.simulated}<SimulatedBadge />{/if}
    <span class="truncate figure">
      Recording {info.name}{isQuiet ? '' : `: ${formatCount(info.reports, 'report')}`}
    </span>
  {:else}
    {const open = $derived(workbench.tabs.length)}
    <span class="figure">{open > 0 ? formatCount(open, 'capture') : 'No capture'} open</span>
  {/if}
  <span class="grow"></span>
  {#each tasks as task (task)}
    <span class="row" role="status">
      <span class="truncate">{task.label}</span>
      <Progress label={task.label} fraction={task.fraction} --width="100px" />
      <button type="button" class="link" onclick={task.cancel}>Cancel</button>
    </span>
  {/each}
  {#if workbench.disconnected}
    <span class="row danger" role="alert">
      <Icon name="warning" size={12} /><span class="truncate">{workbench.disconnected}</span>
      {#if hasUnsentEdits()}<span class="truncate">Your changes wait in this page.</span>{/if}
    </span>
  {:else if tab && tab.info.warnings.length > 0}
    <button type="button" class="row warning figure" onclick={() => showBottomPanel('capture')}>
      <Icon name="warning" size={12} />
      {formatCount(tab.info.warnings.length, 'warning')}{tab.hasZoneTrack('gaps') ? ', lost data' : ''}
    </button>
  {:else if tab?.info.has_raw_reports && !tab.isQuiet}
    <span class="figure">No reports lost</span>
  {:else if !tab}
    <span class="figure">Press <kbd>?</kbd> for the keys</span>
  {/if}
</footer>

<style>
  footer {
    flex: none;
    gap: 16px;
    height: 24px;
    padding: 0 10px;
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
  .warning {
    flex: none;
    color: var(--warning);
  }
  .danger {
    color: var(--danger);
  }
</style>
