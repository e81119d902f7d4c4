import { SvelteSet } from 'svelte/reactivity';
import { isDisconnected, onEvent } from '../backend';
import { messageOf, reportError } from '../widgets/toasts.svelte';
import { isRecord, isSame, saveOnChange } from './saving.svelte';

export type Fields = Record<string, unknown>;

export interface Mirrored {
  /** What the page has now, as plain JSON. */
  read: () => Fields;
  /** Shows what has changed elsewhere. Without it, the page keeps what it started with. */
  follow?: (stored: Fields, before: Fields) => void;
  /** Fields of `read` that each page has for itself, and that go whole with every edit. */
  own?: () => Fields;
  load: () => Promise<unknown>;
  /** Has the backend apply the difference, and gives the result. */
  send: (from: Fields, to: Fields) => Promise<unknown>;
  /** How long changes must rest before they are sent. */
  settleMs?: number;
}

const mirrors = new Set<Mirror>();
const failing = new SvelteSet<Mirror>();

/** Whether the user has changed something that the backend has failed to take. */
export const hasUnsentEdits = () => failing.size > 0;

/** Sends all that the user has changed, and takes in all that others have. */
export const syncAll = () => Promise.all([...mirrors].map((mirror) => mirror.sync()));

/** Edits that found no backend go when it is back. Other processes send no events, so a look on focus must do. */
export function keepMirrorsCurrent() {
  onEvent('connection', ({ error }) => error ?? syncAll());
  addEventListener('focus', () => void syncAll());
}

/**
 * The page's copy of something that the backend owns.
 *
 * The page never writes its copy back. It sends what it last saw and what the user has made of that, and the backend
 * applies the difference to whatever it has by then. News from elsewhere is shown only while the page has nothing to
 * send, so no merging happens here.
 */
export class Mirror {
  readonly #of: Mirrored;
  /** What the backend had, as far as this page knows. */
  #stored: Fields;
  /** What `read` gave for that. The two differ where the page fills in defaults, or drops what it cannot show. */
  #shown: Fields;
  /** An edit that got no answer may have been applied, so it is sent again as it was. */
  #unanswered?: { from: Fields; to: Fields; shown: Fields };
  #latest = Promise.resolve();
  #waiting?: Promise<void>;
  #failure?: string;

  /** The page must already show `stored`. Needs an effect root, and ends with it. */
  constructor(of: Mirrored, stored: unknown) {
    this.#of = of;
    this.#stored = isRecord(stored) ? stored : {};
    this.#shown = of.read();
    mirrors.add(this);
    saveOnChange(of.read, async () => this.#isEdited() && this.sync(), of.settleMs);
    $effect(() => () => {
      mirrors.delete(this);
      failing.delete(this);
    });
  }

  /** Sends the user's changes, or else asks for news. A failure is reported, and the changes wait for the next time. */
  sync(): Promise<void> {
    return (this.#waiting ??= this.#inTurn(() => {
      this.#waiting = undefined;
      return this.#exchange(false);
    }));
  }

  /** Like `sync`, but a backend that has nothing stored gets all that the page shows. */
  store(): Promise<void> {
    return this.#inTurn(() => this.#exchange(true));
  }

  /** Has `show` present what is stored afresh, which then counts as no edit. */
  async showAgain(show: (stored: Fields) => void) {
    await this.sync();
    if (this.#isEdited()) return;
    show(this.#stored);
    this.#shown = this.#of.read();
  }

  #isEdited() {
    return !isSame(this.#of.read(), this.#shown);
  }

  #inTurn(work: () => Promise<void>) {
    return (this.#latest = this.#latest.then(work).then(
      () => {
        this.#failure = undefined;
        failing.delete(this);
      },
      (error) => {
        if (this.#isEdited()) failing.add(this);
        if (isDisconnected(error)) return;
        this.#unanswered = undefined;
        if (this.#failure !== messageOf(error)) reportError(error);
        this.#failure = messageOf(error);
      },
    ));
  }

  async #exchange(sendsAlways: boolean) {
    if (this.#unanswered) await this.#send();
    const answer = await (sendsAlways || this.#isEdited() ? this.#send() : this.#of.load());
    // The answer to the next edit will bring this news too.
    if (this.#isEdited() || !isRecord(answer) || isSame(answer, this.#stored)) return;
    this.#of.follow?.(answer, this.#stored);
    [this.#stored, this.#shown] = [answer, this.#of.read()];
  }

  async #send() {
    const { from, to, shown } = (this.#unanswered ??= this.#edit());
    const answer = await this.#of.send(from, to);
    [this.#stored, this.#shown, this.#unanswered] = [to, shown, undefined];
    return answer;
  }

  #edit() {
    const shown = this.#of.read();
    const changed = Object.entries(shown).filter(([key, value]) => !isSame(value, this.#shown[key]));
    const from = { ...this.#shown, ...this.#stored };
    return { from, to: { ...from, ...Object.fromEntries(changed), ...this.#of.own?.() }, shown };
  }
}
