import { call, onEvent, type Devices, type SetInfo } from '../backend';
import { capitalize } from '../problem';
import { reportError } from '../widgets/toasts.svelte';
import { persisted } from './settings.svelte';
import { workbench } from './workbench.svelte';

const USUAL_SET = 'RenderBasic';

/** What the next recording will be, and the one under way. */
class Recorder {
  /** More than one set means that the recording rotates through them. */
  readonly choice = persisted('recording', { device: '', sets: [] as string[], periodNs: 1e6, workload: 'game' });
  found = $state.raw<Devices>();
  /** The sets of the chosen device's platform. */
  sets = $state.raw<SetInfo[]>([]);
  starting = $state(false);

  readonly device = $derived(this.found?.devices.find(({ id }) => id === this.choice.device));
  readonly gpus = $derived(this.found?.devices.filter(({ simulated }) => !simulated) ?? []);
  readonly liveTab = $derived(workbench.tabs.find((tab) => tab.info.live));

  async start() {
    onEvent('recording_changed', async ({ recording: { capture, error } }) => {
      if (error) reportError({ ...error, cause: `The recording stopped. ${capitalize(error.cause)}` });
      const info = await call('capture_info', { capture }).catch(() => null);
      if (info) workbench.find(capture)?.update(info);
    });
    // The user may be back from a terminal, with a permission granted or more sets installed.
    addEventListener('focus', () => this.liveTab ?? this.findDevices().catch(() => undefined));
    await this.findDevices();
  }

  async findDevices() {
    const found = await call('devices', {});
    const isFirstLook = !this.found;
    this.found = found;
    if (!found.workloads.includes(this.choice.workload)) this.choice.workload = found.workloads[0] ?? '';
    // Whoever has a GPU starts on it, even after a visit to the simulator.
    const leavesSimulator = isFirstLook && this.gpus.length > 0 && this.device?.simulated;
    await this.chooseDevice(this.device && !leavesSimulator ? this.device.id : found.default_device);
  }

  /** Keeps those of the chosen sets that the new device has too. */
  async chooseDevice(id: string) {
    this.choice.device = id;
    const sets = this.device?.platform ? await call('sets', { platform: this.device.platform }) : [];
    if (this.choice.device !== id) return;
    this.sets = sets;
    const symbols = sets.map(({ symbol }) => symbol);
    const kept = this.choice.sets.filter((symbol) => symbols.includes(symbol));
    const chosen = kept.length > 0 ? kept : symbols.includes(USUAL_SET) ? [USUAL_SET] : symbols.slice(0, 1);
    // Every change is stored, and a checklist looks again and again.
    if (chosen.join() !== this.choice.sets.join()) this.choice.sets = chosen;
  }

  /** With no duration, it runs until it is stopped. */
  async record(durationNs?: number) {
    const { device, sets, periodNs, workload } = this.choice;
    this.starting = true;
    try {
      const simulation = this.device?.simulated ? { workload } : {};
      const params = { device, sets, period_ns: periodNs, duration_ns: durationNs, ...simulation };
      workbench.activate(workbench.adopt(await call('start_recording', params)));
    } finally {
      this.starting = false;
    }
  }

  async stop() {
    const tab = this.liveTab;
    if (tab) tab.update(await call('stop_recording', { capture: tab.id }));
  }
}

export const recorder = new Recorder();
