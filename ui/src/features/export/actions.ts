import { call, saveFile, type ExportRequest } from '../../lib/backend';
import { runTask } from '../../lib/state';
import { toast } from '../../lib/widgets';
import type { FormatChoice } from './formats';

export async function save(name: string, { label }: FormatChoice, request: ExportRequest) {
  const { format } = request;
  await runTask('Exporting', async (options) => {
    let notes: string[] = [];
    const file = await saveFile(`${name}.${format}`, [{ name: label, extensions: [format] }], async (file) => {
      notes = await call('export', { file, request }, options);
    });
    if (file) toast([`Exported ${file.name}`, ...notes].join('; '));
  });
}

export async function copyChart(request: ExportRequest) {
  const drawing = call('preview_export', { ...request, format: 'png' });
  const image = drawing.then((bytes) => new Blob([bytes], { type: 'image/png' }));
  // The item takes a promise, since browsers let a page write only right after a click or a key.
  await Promise.all([drawing, navigator.clipboard.write([new ClipboardItem({ 'image/png': image })])]);
  toast('Copied the chart');
}
