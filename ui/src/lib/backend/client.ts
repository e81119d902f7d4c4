import { isTauri } from '@tauri-apps/api/core';
import { browser } from './browser';
import { desktop } from './desktop';
import type { Commands, Event, EventBatch } from './generated';
import { BackendError, type Request } from './transport';

export const isDesktop = isTauri();
export const transport = isDesktop ? desktop : browser;

export type CommandName = keyof Commands;
export type Params<Name extends CommandName> = Commands[Name]['params'];
export type Result<Name extends CommandName> = Commands[Name]['result'];

export interface CallOptions {
  /** Aborting rejects the call at once with the code `cancelled`, and asks the backend to stop. */
  signal?: AbortSignal;
  /** `fraction` runs from 0 to 1, or is null where the length of the work is unknown. */
  onProgress?: (progress: { label: string; fraction: number | null }) => void;
}

// Several pages may share one server, so each numbers its jobs from its own random start.
let lastJob = Math.floor(Math.random() * 2 ** 31);

/** Runs a command. Rejects with a `BackendError`. */
export async function call<Name extends CommandName>(
  command: Name,
  params: Params<Name>,
  { signal, onProgress }: CallOptions = {},
): Promise<Result<Name>> {
  if (!signal && !onProgress) return (await send({ command, params })) as Result<Name>;
  const cancelled = new BackendError({ code: 'cancelled', cause: 'Cancelled.' });
  if (signal?.aborted) throw cancelled;

  const job = ++lastJob;
  const running = new AbortController();
  const stopListening = onEvent('progress', (event) => {
    if (event.job === job) onProgress?.(event);
  });
  const aborted = new Promise<never>((_, reject) => {
    const cancel = () => {
      reject(cancelled);
      call('cancel', { job }).catch(() => undefined);
    };
    signal?.addEventListener('abort', cancel, { signal: running.signal });
  });
  try {
    return (await Promise.race([send({ command, params, job }), aborted])) as Result<Name>;
  } finally {
    running.abort();
    stopListening();
  }
}

export function isCancelled(error: unknown): boolean {
  return error instanceof BackendError && error.code === 'cancelled';
}

export function isDisconnected(error: unknown): error is BackendError {
  return error instanceof BackendError && error.code === 'disconnected';
}

function send(request: Request): Promise<unknown> {
  return transport.send(request).catch((error: unknown) => {
    if (isDisconnected(error)) void reconnect(error);
    throw error;
  });
}

/** The backend's events, and the page's own word on whether it can reach the backend. */
export type BackendEvent = Event | { type: 'connection'; error: BackendError | null };

const RETRY_MS = 1000;
const listeners = new Set<(event: BackendEvent) => void>();
let polling = false;

/** Listens to one type of event until the returned function is called. */
export function onEvent<Type extends BackendEvent['type']>(
  type: Type,
  listener: (event: Extract<BackendEvent, { type: Type }>) => void,
): () => void {
  const filtered = (event: BackendEvent) => {
    if (event.type === type) listener(event as Extract<BackendEvent, { type: Type }>);
  };
  listeners.add(filtered);
  if (!polling) void poll();
  return () => listeners.delete(filtered);
}

function emit(event: BackendEvent): void {
  // A microtask each, so that a listener that throws stops neither the others nor the polling.
  for (const listener of listeners) {
    queueMicrotask(() => {
      listener(event);
    });
  }
}

let reconnecting: Promise<void> | undefined;

/** Tells of a lost connection, and again when the backend answers. Any command may be the first to notice. */
function reconnect(error: BackendError): Promise<void> {
  const probe = () => transport.send({ command: 'next_events', params: { after: null } }).catch(() => null);
  return (reconnecting ??= (async () => {
    emit({ type: 'connection', error });
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await probe()));
    reconnecting = undefined;
    emit({ type: 'connection', error: null });
  })());
}

let growthPauseMs = () => 0;

/** Sets how long to wait, after hearing only that a recording grew, before listening again. No event is lost by it. */
export function paceGrowthEvents(pauseMs: () => number) {
  growthPauseMs = pauseMs;
}

/** The backend holds `next_events` open until it has news, which works alike over IPC and HTTP. */
async function poll(): Promise<never> {
  polling = true;
  let after: number | null = null;
  for (;;) {
    try {
      const batch: EventBatch = await call('next_events', { after });
      // Whatever was read before this cursor may be out of date.
      if (after === null) emit({ type: 'connection', error: null });
      after = batch.cursor;
      batch.events.forEach(emit);
      const isOnlyGrowth = batch.events.length > 0 && batch.events.every(({ type }) => type === 'capture_grew');
      const pauseMs = isOnlyGrowth ? growthPauseMs() : 0;
      if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    } catch (error) {
      await reconnect(error as BackendError);
    }
  }
}
