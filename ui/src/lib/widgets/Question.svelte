<script lang="ts">
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';

  interface Props {
    title: string;
    message: string;
    answers: string[];
    onanswer: (answer: string) => void;
    onclose: () => void;
  }

  const { title, message, answers, onanswer, onclose }: Props = $props();

  function choose(answer: string) {
    onanswer(answer);
    onclose();
  }
</script>

<Dialog {title} {onclose}>
  <p>{message}</p>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    {#each answers as answer (answer)}
      <Button variant={answer === answers.at(-1) ? 'primary' : 'danger'} onclick={() => choose(answer)}>
        {answer}
      </Button>
    {/each}
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
