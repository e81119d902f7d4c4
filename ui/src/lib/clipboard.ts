import { attempt, toast } from './widgets/toasts.svelte';

type Cell = string | number | bigint | null;

export async function copyText(text: string, confirmation = 'Copied') {
  await attempt(async () => {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  });
}

/** Tab-separated lines that a spreadsheet splits rightly, and in which it finds no formula to run. */
export function spreadsheetText(lines: readonly (readonly Cell[])[]): string {
  const field = (cell: Cell) => {
    if (typeof cell !== 'string') return String(cell ?? '');
    return cell.replace(/[\t\r\n]+/g, ' ').replace(/^(?=\s*[=+\-@"])/, "'");
  };
  return lines.map((line) => line.map(field).join('\t') + '\n').join('');
}

/** Copies a header line and its rows. */
export function copyTable(lines: readonly (readonly Cell[])[]) {
  const rows = lines.length - 1;
  return copyText(spreadsheetText(lines), `Copied ${rows} ${rows === 1 ? 'row' : 'rows'}`);
}
