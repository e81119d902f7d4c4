import { spreadsheetText, type Cell } from './spreadsheet';
import { attempt, toast } from './widgets/toasts.svelte';

export async function copyText(text: string, confirmation = 'Copied') {
  await attempt(async () => {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  });
}

/** Copies a header line and its rows. */
export function copyTable(lines: readonly (readonly Cell[])[]) {
  const rows = lines.length - 1;
  return copyText(spreadsheetText(lines), `Copied ${rows} ${rows === 1 ? 'row' : 'rows'}`);
}
