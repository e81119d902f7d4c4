export type Cell = string | number | bigint | null;

/** Tab-separated lines that a spreadsheet splits rightly, and in which it finds no formula to run. */
export function spreadsheetText(lines: readonly (readonly Cell[])[]): string {
  const field = (cell: Cell) => {
    if (typeof cell !== 'string') return String(cell ?? '');
    return cell.replace(/[\t\r\n]+/g, ' ').replace(/^(?=\s*[=+\-@"])/, "'");
  };
  return lines.map((line) => line.map(field).join('\t') + '\n').join('');
}
