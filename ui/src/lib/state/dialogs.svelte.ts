import type { Component } from 'svelte';
import Question from '../widgets/Question.svelte';

interface OpenDialog {
  component: Component<{ onclose: () => void }>;
  props: object;
  close: () => void;
}

let open = $state.raw<OpenDialog[]>([]);

export const openDialogs = () => open;

/** Shows a component that wraps itself in `Dialog` and takes `onclose`. Resolves when it closes. */
export function openDialog<Props extends { onclose: () => void }>(
  component: Component<Props>,
  props: Omit<Props, 'onclose'>,
): Promise<void> {
  return new Promise((resolve) => {
    const close = () => {
      open = open.filter((dialog) => dialog.close !== close);
      resolve();
    };
    open = [...open, { component: component as OpenDialog['component'], props, close }];
  });
}

/** Asks a question, with the safe answer last. Null if the user cancels. */
export async function ask<Answer extends string>(title: string, message: string, answers: Answer[]) {
  let chosen = null as Answer | null;
  await openDialog(Question, { title, message, answers, onanswer: (answer) => (chosen = answer as Answer) });
  return chosen;
}
