import {
  BackendError,
  call,
  isDisconnected,
  onEvent,
  paceGrowthEvents,
  saveCapture,
  type CaptureInfo,
  type FileRef,
  type OpenParams,
} from '../backend';
import { clamp } from '../numbers';
import { missingFile, type Lack } from '../problem';
import { askAllAgain } from '../query.svelte';
import { distinctions } from '../tab-names';
import { messageOf, reportError, toast } from '../widgets/toasts.svelte';
import { CaptureTab } from './capture-tab.svelte';
import { ask } from './dialogs.svelte';
import { keepMirrorsCurrent, syncAll } from './mirror.svelte';
import { session } from './session.svelte';
import { runTask } from './tasks.svelte';

/** Panels sum up all of a recording, which costs more and changes less as it grows. They wait for this share of it. */
const LIVE_REFRESH = { share: 0.05, minMs: 500, maxMs: 3000 };
/** A live view moves five times a second, and each step costs requests and a picture. A quiet one looks only for the end. */
const STEP_MS = { live: 195, quiet: 1000 };

/** The open captures and pages, and which of them is in front. */
class Workbench {
  tabs = $state.raw<CaptureTab[]>([]);
  /** The ids of the open pages. */
  pages = $state<string[]>([]);
  /** The id of the page in front, if one is. */
  page = $state<string | null>(null);
  /** Why the backend cannot be reached, if it cannot. */
  disconnected = $state<string | null>(null);
  /** Why the last file did not open, while there is no capture to show instead. */
  openFailure = $state<{ name: string; reason: string } | null>(null);
  /** Offers to install metric sets, and tells whether they were. */
  offerMetrics?: (lack: Lack) => Promise<boolean>;

  #lastId = $state<number | null>(null);
  readonly #refreshing = new Set<number>();

  /** The capture last in front, even while a page covers it. */
  readonly lastTab = $derived(this.tabs.find((tab) => tab.id === this.#lastId) ?? this.tabs.at(-1));
  /** The capture in front. */
  readonly tab = $derived(this.page === null ? this.lastTab : undefined);

  /** For each tab, what tells it from others of its name. */
  readonly distinctions = $derived(distinctions(this.tabs.map(({ info }) => info)));

  /** A tab's name in a list of them. */
  titleOf(tab: CaptureTab): string {
    const distinction = this.distinctions[this.tabs.indexOf(tab)];
    return distinction ? `${distinction} · ${tab.info.name}` : tab.info.name;
  }

  async start() {
    onEvent('connection', ({ error }) => {
      if (!error && this.disconnected) askAllAgain();
      this.disconnected = error?.message ?? null;
      if (!error) this.#readCaptures().catch(reportUnlessAway);
    });
    onEvent('captures_changed', () => this.#readCaptures().catch(reportUnlessAway));
    onEvent('counters_changed', () => this.showCapturesAfresh(false));
    onEvent('view_changed', ({ capture }) => this.find(capture)?.syncView());
    onEvent('capture_grew', ({ capture, duration_ns, reports }) => this.#grew(capture, duration_ns, reports));
    paceGrowthEvents(() => (this.tabs.some((tab) => tab.info.live && isWatched(tab)) ? STEP_MS.live : STEP_MS.quiet));
    keepMirrorsCurrent();
    await Promise.all([this.#readCaptures(), session.start()]);
    this.#lastId = this.tabs[0]?.id ?? null;
  }

  /** Reads the captures again, and shows their stored views, `withPlace` down to the zoom and the selection. */
  async showCapturesAfresh(withPlace = true) {
    await this.#readCaptures().catch(reportUnlessAway);
    await Promise.all(this.tabs.map((tab) => tab.showViewAfresh(withPlace)));
  }

  find(id: number): CaptureTab | undefined {
    return this.tabs.find((tab) => tab.id === id);
  }

  activate(tab: CaptureTab) {
    this.#lastId = tab.id;
    this.page = null;
  }

  openPage(id: string) {
    if (!this.pages.includes(id)) this.pages.push(id);
    this.page = id;
  }

  closePage(id: string) {
    this.pages = this.pages.filter((page) => page !== id);
    if (this.page === id) this.page = null;
  }

  /** Gives a capture a tab, or brings its tab up to date. */
  adopt(info: CaptureInfo): CaptureTab {
    const known = this.find(info.id);
    known?.update(info);
    const tab = known ?? new CaptureTab(info);
    if (!known) this.tabs = [...this.tabs, tab];
    return tab;
  }

  /** Opens each file and brings the last to the front. One that fails is reported, and does not stop the rest. */
  async open(files: FileRef[]): Promise<CaptureTab[]> {
    const tabs: CaptureTab[] = [];
    // A sysinfo file is read with the table that it came with.
    const captures = files.filter(({ name }) => !/(^|\.)sysinfo\.csv$/.test(name));
    for (const file of captures.length > 0 ? captures : files) {
      const { name } = file;
      try {
        this.openFailure = null;
        const opened = await openAsking(file);
        if (!opened) break;
        const added = opened.captures.map((info) => this.adopt(info));
        // A session may have brought another to the front already.
        const isArranged = opened.session && opened.session.opening === session.info?.opening;
        if (added[0] && !(isArranged && opened.session?.layout)) this.activate(added[0]);
        tabs.push(...added);
      } catch (error) {
        const reason = messageOf(error);
        const lack = error instanceof BackendError &&
          missingFile(error) && { cause: `${name} did not open: ${error.cause}`, cure: error.cure };
        if (lack && (await this.offerMetrics?.(lack))) tabs.push(...(await this.open([file])));
        else if (this.tabs.length > 0 || this.page || files.length > 1) reportError(error);
        else this.openFailure = { name, reason };
      }
    }
    return tabs;
  }

  /** Stops the capture if it is still being recorded, and asks where to keep it. False if the user declines. */
  async save(tab: CaptureTab): Promise<boolean> {
    if (tab.info.live) tab.update(await call('stop_recording', { capture: tab.id }));
    await tab.storeView();
    const file = await saveCapture(tab.id);
    if (!file) return false;
    tab.update(await call('capture_info', { capture: tab.id }));
    toast(`Saved ${file.name}`);
    return true;
  }

  async close(tab: CaptureTab) {
    // The session ends with its last capture.
    if (this.tabs.length === 1) {
      await session.sync();
      if (session.info?.worth_saving && !(await session.settleChanges())) return;
      tab.update(await call('capture_info', { capture: tab.id }));
    }
    const { unsaved, name } = tab.info;
    const message = `${name} has not been saved. If you discard it, its reports are gone.`;
    const answer = unsaved ? await ask('Save this capture?', message, ['Discard', 'Save…']) : 'Close';
    if (!answer || (answer === 'Save…' && !(await this.save(tab)))) return;
    // Discarding writes nothing, so that it works on a full disk.
    if (answer !== 'Discard') await tab.storeView();
    const { id } = tab;
    this.#drop(tab);
    await call('close_capture', { capture: id, discard: answer === 'Discard' });
  }

  #drop(tab: CaptureTab) {
    this.tabs = this.tabs.filter((other) => other !== tab);
    tab.dispose();
  }

  async #readCaptures() {
    const before = this.tabs;
    const captures = await call('captures', {});
    for (const tab of before) if (!captures.some(({ id }) => id === tab.id)) this.#drop(tab);
    // A tab that was closed while the answer was on its way stays closed.
    for (const info of captures) if (this.find(info.id) || !before.some(({ id }) => id === info.id)) this.adopt(info);
  }

  #grew(id: number, durationNs: number, reports: number) {
    const tab = this.find(id);
    if (!tab || !isWatched(tab)) return;
    tab.reports = Math.max(tab.reports, reports);
    tab.durationNs = Math.max(tab.durationNs, durationNs);
    if (this.#refreshing.has(id)) return;
    this.#refreshing.add(id);
    setTimeout(
      async () => {
        // The capture may be closed at any moment, and then nobody is left to tell.
        const info = await call('capture_info', { capture: id }).catch(() => null);
        if (info && (tab.info.live || !info.live)) tab.update(info);
        this.#refreshing.delete(id);
      },
      clamp((LIVE_REFRESH.share * durationNs) / 1e6, LIVE_REFRESH.minMs, LIVE_REFRESH.maxMs),
    );
  }
}

const isWatched = (tab: CaptureTab) => !tab.isQuiet && !document.hidden;

/** The status bar tells of a lost connection, and all is read again when it is back. */
function reportUnlessAway(error: unknown) {
  if (!isDisconnected(error)) reportError(error);
}

/** Opens a file, and asks about whatever a session would replace. Undefined if the user goes back. */
async function openAsking({ id, name }: FileRef) {
  const params: OpenParams = { file: id };
  for (;;) {
    try {
      return await runTask(`Opening ${name}`, async (options) => {
        await syncAll();
        return call('open_file', params, options);
      });
    } catch (error) {
      if (!(error instanceof BackendError) || error.code !== 'unsaved' || params.newer_markers) throw error;
      await session.sync();
      if (session.info?.modified && !params.discard) {
        if (!(await session.settleChanges())) return undefined;
        params.discard = true;
      } else {
        const answer = await ask('Keep the newer markers?', error.message, ['Discard', 'Keep']);
        if (!answer) return undefined;
        params.newer_markers = answer === 'Keep' ? 'keep' : 'discard';
      }
    }
  }
}

export const workbench = new Workbench();
