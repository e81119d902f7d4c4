import { invoke } from '@tauri-apps/api/core';
import type { ApiError, FileRef } from './generated';
import { BackendError, type Request, type Transport } from './transport';

async function send(request: Request): Promise<unknown> {
  try {
    return await invoke('dispatch', { request });
  } catch (error) {
    // Tauri's own refusals are plain strings.
    throw new BackendError(typeof error === 'string' ? { code: 'bad_request', cause: error } : (error as ApiError));
  }
}

/** Dialogs, saving and drops all happen on the Rust side. */
export const desktop: Transport = {
  send,
  chooseFiles: () => send({ command: 'choose_files', params: {} }) as Promise<FileRef[]>,
  download: () => undefined,
  watchDrops: () => () => undefined,
};
