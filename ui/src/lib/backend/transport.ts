import { describe } from '../problem';
import type { Cure, ErrorCode, FileRef } from './generated';

/** One command on its way to the dispatcher. `job` names it for progress and cancellation. */
export interface Request {
  command: string;
  params: unknown;
  job?: number;
}

/** What differs between the desktop app and a browser. */
export interface Transport {
  /** Resolves to parsed JSON, or to an `ArrayBuffer` for a binary reply. */
  send(request: Request): Promise<unknown>;
  chooseFiles(): Promise<FileRef[]>;
  /** Hands the user a file that the backend wrote for download. */
  download(file: FileRef): void;
  /** Reports files dragged onto the page, where the page rather than the window receives them. */
  watchDrops(watcher: DropWatcher): () => void;
}

export interface DropWatcher {
  hovering(hovering: boolean): void;
  /** The files arrive as a promise, since a browser has to upload them first. */
  dropped(files: Promise<FileRef[]>): void;
}

/** A refusal by the backend, whose message is written for the user. */
export class BackendError extends Error {
  readonly code: ErrorCode | 'disconnected';
  override readonly cause: string;
  readonly cure: Cure[];

  constructor({ code, cause, cure = [] }: { code: ErrorCode | 'disconnected'; cause: string; cure?: Cure[] }) {
    super(describe({ cause, cure }));
    this.name = 'BackendError';
    this.code = code;
    this.cause = cause;
    this.cure = cure;
  }
}
