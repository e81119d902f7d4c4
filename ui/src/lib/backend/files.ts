import { call, onEvent, transport } from './client';
import type { Destination, FileFilter, FileRef } from './generated';
import type { DropWatcher } from './transport';

/** Asks the user for files, to pass to `open_file`. Empty if they decline. */
export function chooseFiles(): Promise<FileRef[]> {
  return transport.chooseFiles();
}

/** Starts the download, if any, that completes a command which wrote to `destination`. */
export function deliver(destination: Destination | null): FileRef | null {
  if (destination?.download) transport.download(destination.file);
  return destination?.file ?? null;
}

/** Asks where to save, has `write` fill that file through a command, and delivers it. Null if the user declines. */
export async function saveFile(
  name: string,
  filters: FileFilter[],
  write: (file: number) => Promise<unknown>,
): Promise<FileRef | null> {
  const destination = await call('choose_destination', { name, filters });
  if (destination) await write(destination.file.id);
  return deliver(destination);
}

/** Saves a recorded capture. Null if the user declines. */
export async function saveCapture(capture: number): Promise<FileRef | null> {
  return deliver(await call('save_capture', { capture }));
}

/** Reports files that are dropped on the window or were named on the desktop app's command line. */
export function watchDroppedFiles(watcher: DropWatcher): () => void {
  const take = async () => {
    const files = await call('take_offered_files', {});
    if (files.length > 0) watcher.dropped(Promise.resolve(files));
  };
  const stops = [
    transport.watchDrops(watcher),
    onEvent('files_offered', () => void take()),
    onEvent('files_hovering', (event) => {
      watcher.hovering(event.hovering);
    }),
  ];
  void take();
  return () => {
    for (const stop of stops) stop();
  };
}
