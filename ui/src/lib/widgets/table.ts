import type { Snippet } from 'svelte';

export interface Column<Row> {
  id: string;
  title: string;
  /** Shown on hovering over the title. */
  hint?: string;
  /** A CSS grid track, such as `90px` or `minmax(160px, 2fr)`. */
  width: string;
  /** Figures align to the right and sort with the largest first. */
  numeric?: boolean;
  mono?: boolean;
  /** What is sorted and copied. A column without it is neither. Null is unknown, and sorts last. */
  value?: (row: Row) => string | number | null;
  /** What is shown, where that is not the plain value. */
  text?: (row: Row) => string;
  /** What a rounded figure shows on hover. */
  inFull?: (row: Row) => string | undefined;
  cell?: Snippet<[Row, Column<Row>]>;
}

export interface Sort {
  column: string;
  descending: boolean;
}

export function sortRows<Row>(rows: readonly Row[], columns: readonly Column<Row>[], sort: Sort | null) {
  const value = columns.find((column) => column.id === sort?.column)?.value;
  if (!sort || !value) return rows;
  const direction = sort.descending ? -1 : 1;
  return rows.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (typeof a === 'number' && typeof b === 'number') return direction * (a - b);
    return direction * String(a).localeCompare(String(b), 'en', { numeric: true });
  });
}

/** A header line and the rows' plain values, for `copyTable`. */
export function tableCells<Row>(rows: readonly Row[], columns: readonly Column<Row>[]) {
  const copied = columns.filter((column) => column.value);
  return [copied.map(({ title }) => title), ...rows.map((row) => copied.map(({ value }) => value?.(row) ?? null))];
}
