import type { ExportFormat } from '../../lib/backend';

export type Family = 'chart' | 'report' | 'data' | 'trace' | 'capture';

export interface FormatChoice {
  /** Also the extension. */
  format: ExportFormat;
  family: Family;
  label: string;
  purpose: string;
}

const PNG: FormatChoice = { format: 'png', family: 'chart', label: 'PNG chart', purpose: 'For a slide or a chat.' };

export const FORMATS: FormatChoice[] = [
  PNG,
  { format: 'svg', family: 'chart', label: 'SVG chart', purpose: 'Sharp at any size, with text that can be edited.' },
  {
    format: 'html',
    family: 'report',
    label: 'HTML report',
    purpose: 'One file that opens offline: findings, charts, tables and how it was recorded.',
  },
  { format: 'csv', family: 'data', label: 'CSV', purpose: 'For a spreadsheet. Every digit is kept.' },
  { format: 'json', family: 'data', label: 'JSON', purpose: 'For a script, with units, device and warnings.' },
  {
    format: 'parquet',
    family: 'data',
    label: 'Parquet',
    purpose: 'For a notebook, DuckDB or Spark. Each row also has its host, device and absolute time.',
  },
  {
    format: 'pftrace',
    family: 'trace',
    label: 'Perfetto trace',
    purpose: 'Counters, zones and findings on the CPU’s clock, to put beside a system trace.',
  },
  {
    format: 'oascope',
    family: 'capture',
    label: 'oascope capture',
    purpose: 'The raw reports of the range, with every counter, as a capture of their own.',
  },
  {
    format: 'record',
    family: 'capture',
    label: 'IGT recording',
    purpose: 'The raw reports of the range, for IGT’s readers and gpuvis.',
  },
];

export const formatAmong = (choices: FormatChoice[], wanted: string) =>
  choices.find(({ format }) => format === wanted) ?? PNG;

/** Without a height, the chart takes what suits its content. */
export const SIZES = [
  { value: 'auto', label: 'Fit the content', size: {} },
  { value: 'slide', label: 'Slide, 1920 × 1080', size: { width: 1920, height: 1080 } },
  { value: '4k', label: '4K, 3840 × 2160', size: { width: 3840, height: 2160 } },
  { value: 'custom', label: 'Other…', size: null },
];
