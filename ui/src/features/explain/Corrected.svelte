<script lang="ts">
  import type { Correction } from '../../lib/backend';
  import { Notice } from '../../lib/widgets';

  const { correction }: { correction: Correction } = $props();
</script>

<Notice>
  <p><strong>Corrected.</strong> {correction.reason}</p>
  <p class="muted small">Published as <code>{correction.published_equation}</code></p>
</Notice>
