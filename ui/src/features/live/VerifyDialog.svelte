<script lang="ts">
  import { call, type DeviceInfo, type Verification } from '../../lib/backend';
  import { copyText } from '../../lib/clipboard';
  import { lackOf, type Lack } from '../../lib/problem';
  import { Button, Dialog, Failure, Icon, Notice, Progress } from '../../lib/widgets';

  const { device, onclose }: { device: DeviceInfo; onclose: () => void } = $props();

  let verification = $state.raw<Verification>();
  let failure = $state.raw<Lack>();
  const failed = $derived(verification?.checks.filter(({ passed }) => !passed).length);

  $effect(() => {
    call('verify', { device: device.id }).then(
      (result) => (verification = result),
      (error) => (failure = lackOf(error)),
    );
  });
</script>

<Dialog title="Verify {device.name}" width={680} {onclose}>
  <p class="muted">
    The TestOa set counts fixed fractions of the GPU’s clock, whatever runs. oascope records it for two seconds and
    compares it with values known in advance.
  </p>
  {#if failure}
    <Notice tone="danger"><Failure lack={failure} /></Notice>
  {:else if verification}
    {const { passed, checks, unchecked } = $derived(verification)}
    <Notice tone={passed ? 'info' : 'danger'}>
      {#if passed}
        <strong>Passed: all {checks.length} checks hold.</strong> We would be glad to hear of it.
      {:else}
        <strong>Failed: {failed} of {checks.length} checks.</strong> Do not trust oascope’s numbers for this GPU, and please
        tell us.
      {/if}
    </Notice>
    <table>
      <thead><tr><th>Check</th><th>Measured</th><th>Expected</th></tr></thead>
      <tbody>
        {#each checks as check (check.name)}
          <tr class={{ failed: !check.passed }}>
            <th scope="row">
              <span class="row">
                <Icon name={check.passed ? 'check' : 'warning'} />{check.name}
                <span class="screen-reader-only">{check.passed ? 'passed' : 'failed'}</span>
              </span>
            </th>
            <td class="figure">{check.measured}</td>
            <td class="figure muted">{check.expected}</td>
          </tr>
        {/each}
        {#each unchecked as { name, reason } (name)}
          <tr class="muted">
            <th scope="row"><span class="row"><Icon name="help" />{name}</span></th>
            <td colspan="2">Not checked: {reason}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <Progress label="Recording TestOa" --width="100%" />
  {/if}
  {#snippet footer()}
    <p class="grow muted">The report holds no names or paths.</p>
    <Button
      icon="copy"
      disabled={!verification}
      onclick={() => copyText(JSON.stringify(verification, null, 2), 'Copied the report')}
    >
      Copy the report
    </Button>
    <Button variant="primary" onclick={onclose}>Close</Button>
  {/snippet}
</Dialog>

<style>
  table {
    border-collapse: collapse;
  }
  th,
  td {
    height: 26px;
    padding: 0 10px;
    border-bottom: 1px solid var(--grid);
    font-weight: 400;
    text-align: left;
  }
  thead th {
    color: var(--muted);
    font-size: var(--text-small);
  }
  th :global(svg) {
    color: var(--accent);
  }
  .failed,
  .failed :global(svg) {
    color: var(--danger);
  }
</style>
