import type { ApiError, FileRef } from './generated';
import { BackendError, type DropWatcher, type Transport } from './transport';

const token = new URLSearchParams(location.search).get('token') ?? '';

/** A token that is out of date, or a proxy that has lost the server. */
const UNREACHABLE = [401, 403, 502, 503, 504];
/** Browsers finish only small requests for a page that is going away. */
const MAX_PARTING_CHARACTERS = 16_000;

async function post(url: string, body: BodyInit): Promise<unknown> {
  const keepalive = document.hidden && typeof body === 'string' && body.length < MAX_PARTING_CHARACTERS;
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, { method: 'POST', body, keepalive, headers: { Authorization: `Bearer ${token}` } });
    if (response.headers.get('Content-Type') === 'application/octet-stream') return await response.arrayBuffer();
    text = await response.text();
  } catch {
    throw new BackendError({
      code: 'disconnected',
      cause: 'The server does not answer. Is oascope serve still running?',
    });
  }
  if (!response.headers.get('Content-Type')?.startsWith('application/json'))
    throw new BackendError({ code: UNREACHABLE.includes(response.status) ? 'disconnected' : 'failed', cause: text });
  const reply = JSON.parse(text) as { result: unknown } | { error: ApiError };
  if ('error' in reply) throw new BackendError(reply.error);
  return reply.result;
}

/** Files chosen together land in one folder, so that a table finds its sysinfo file and a session its captures. */
async function upload(files: File[]): Promise<FileRef[]> {
  const uploaded: FileRef[] = [];
  for (const file of files) {
    const query = new URLSearchParams({ name: file.name });
    if (uploaded[0]) query.set('beside', String(uploaded[0].id));
    uploaded.push((await post(`/upload?${query.toString()}`, file)) as FileRef);
  }
  return uploaded;
}

function chooseFiles(): Promise<FileRef[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel']) {
      input.addEventListener(type, () => {
        resolve(upload([...(input.files ?? [])]));
      });
    }
    input.click();
  });
}

function download(file: FileRef): void {
  const href = `/download/${String(file.id)}?${new URLSearchParams({ token }).toString()}`;
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
}

function watchDrops(watcher: DropWatcher): () => void {
  const listening = new AbortController();
  const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      handle(event);
    };
    window.addEventListener(type, listener, { signal: listening.signal });
  };
  on('dragover', () => {
    watcher.hovering(true);
  });
  on('dragleave', (event) => {
    if (!event.relatedTarget) watcher.hovering(false);
  });
  on('drop', (event) => {
    watcher.hovering(false);
    watcher.dropped(upload([...(event.dataTransfer?.files ?? [])]));
  });
  return () => {
    listening.abort();
  };
}

export const browser: Transport = {
  send: (request) => post('/api', JSON.stringify(request)),
  chooseFiles,
  download,
  watchDrops,
};
