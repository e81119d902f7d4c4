<script lang="ts">
  import icon from '../../../icons/icon.svg';

  const { size }: { size: number } = $props();
</script>

<img src={icon} alt="" width={size} height={size} />
