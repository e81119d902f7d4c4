<script lang="ts">
  import { chooseFiles, type FileRef } from '../../lib/backend';
  import { asSentence, missingFile, type Lack } from '../../lib/problem';
  import { attempt, Button, Dialog, Notice } from '../../lib/widgets';

  interface Props {
    /** What failed for want of a set. */
    lack?: Lack;
    /** With no files, the sets are downloaded. */
    oninstall: (files: FileRef[]) => void;
    onclose: () => void;
  }

  const { lack, oninstall, onclose }: Props = $props();
  const wanted = $derived(lack && missingFile(lack));

  function install(files: FileRef[]) {
    oninstall(files);
    onclose();
  }

  async function installFromFiles() {
    const files = await chooseFiles();
    if (files.length > 0) install(files);
  }
</script>

<Dialog title="Install more metric sets" width={520} {onclose}>
  {#if lack}
    <Notice tone="warning">
      {asSentence(lack.cause)}
      {#if wanted}That platform’s sets are in <code>{wanted}</code>.{/if}
    </Notice>
  {/if}
  <p>
    Intel’s metric sets for every GPU from Haswell on are part of Mesa. oascope can download Mesa’s release (about 47
    MB), check it, and keep only those sets. With no network, choose a copy of its tarball, or any number of files from
    its folder <code>src/intel/perf</code>.
  </p>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button onclick={() => attempt(installFromFiles)}>From files…</Button>
    <Button variant="primary" onclick={() => install([])}>Download</Button>
  {/snippet}
</Dialog>
