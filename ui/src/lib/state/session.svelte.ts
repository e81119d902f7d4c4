import { call, onEvent, type SessionComparison, type SessionInfo, type SessionWork } from '../backend';
import { reportError, toast } from '../widgets/toasts.svelte';
import { ask } from './dialogs.svelte';
import { Mirror, type Fields } from './mirror.svelte';
import { restoreInto } from './saving.svelte';

const DEFAULT_DISPLAY = {
  view: 'why',
  onlyChanges: false,
  symbol: null as string | null,
  stacked: false,
  detail: 'charts',
  detailHeight: 270,
};

/** The present session. What is changed here reaches the backend, and through it every other page. */
class Session {
  name = $state('');
  notes = $state('');
  /** By the capture's id. */
  captureNotes = $state<Record<number, string>>({});
  readonly comparison = $state<Omit<SessionComparison, 'display'>>({
    sides: [],
    per: 'second',
    warm_up_ns: 0,
    derived: false,
  });
  /** How the comparison is shown. */
  readonly display = $state({ ...DEFAULT_DISPLAY });
  /** The backend's latest word. */
  info = $state.raw<SessionInfo>();

  /** Called when another session takes this one's place. */
  readonly onReplaced = new Set<() => unknown>();
  /** Saves the session with the window's layout, and tells whether it was saved. */
  save?: () => Promise<boolean>;

  #opening = 0;
  #mirror?: Mirror;

  async start() {
    const take = (info: SessionInfo): SessionWork => {
      const { opening, name, notes, capture_notes, comparison } = (this.info = info);
      return { opening, name, notes, capture_notes, comparison };
    };
    const load = async () => take(await call('session', {}));
    const send = async (from: Fields, to: Fields) => {
      const { session, refusal } = await call('edit_session', { from: from as SessionWork, to: to as SessionWork });
      if (refusal) reportError(refusal);
      return take(session);
    };
    const stored = await load();
    this.#show(stored);
    $effect.root(() => {
      const follow = (work: Fields) => this.#show(work as SessionWork);
      this.#mirror = new Mirror({ read: () => this.#read(), follow, load, send, settleMs: 0 }, stored);
    });
    onEvent('session_changed', () => this.sync());
  }

  async sync() {
    await this.#mirror?.sync();
  }

  /** Asks whether to save the changes before they are lost. False if the user goes back. */
  async settleChanges(): Promise<boolean> {
    const message = `${this.name || 'This session'} has notes or a comparison that are not saved.`;
    const answer = await ask('Save the session?', message, ['Discard', 'Save…']);
    return answer === 'Save…' ? ((await this.save?.()) ?? false) : answer === 'Discard';
  }

  async close() {
    await this.sync();
    if (this.info?.modified && !(await this.settleChanges())) return;
    await call('close_session', { discard: true });
    toast('Closed the session');
  }

  #read(): SessionWork {
    return $state.snapshot({
      opening: this.#opening,
      name: this.name,
      notes: this.notes,
      capture_notes: this.captureNotes,
      comparison: { ...this.comparison, display: this.display },
    });
  }

  #show(work: SessionWork) {
    const { opening, name, notes, capture_notes, comparison } = structuredClone(work);
    const { display, ...compared } = comparison;
    const isAnother = opening !== this.#opening;
    [this.#opening, this.name, this.notes, this.captureNotes] = [opening, name, notes, capture_notes];
    Object.assign(this.comparison, compared);
    restoreInto(Object.assign(this.display, DEFAULT_DISPLAY), display);
    if (isAnother) for (const listener of this.onReplaced) listener();
  }
}

export const session = new Session();
