import { call, type CounterHit, type DeviceInfo } from '../../lib/backend';
import { recorder } from '../../lib/state';

const toggled = (list: string[], item: string) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

/** What the set picker shows, and what it would record. */
export class Picker {
  platform = $state(recorder.device?.platform ?? 'ptl');
  /** The set and the counter whose details are shown. */
  set = $state<string | null>(recorder.choice.sets[0] ?? null);
  counter = $state<string | null>(null);
  /** Sets that were ticked, or that the ticked counters need. */
  ticked = $state(recorder.choice.sets.length > 1 ? [...recorder.choice.sets] : []);
  wanted = $state<string[]>([]);

  /** Whether the ticks are still those of the last recording. */
  #hasOldTicks = $state(true);
  #covering?: Promise<string[]>;

  /** The set in view joins the ticked ones where the user came for it, or for a counter of it. */
  readonly chosen = $derived.by(() => {
    const { set, counter, ticked, wanted } = this;
    const isSought = ticked.length === 0 || this.#hasOldTicks || (counter !== null && !wanted.includes(counter));
    return set !== null && isSought && !ticked.includes(set) ? [...ticked, set] : ticked;
  });

  /** The device that would record: the chosen one if it fits, else a GPU, else the simulator. */
  readonly device: DeviceInfo | undefined = $derived.by(() => {
    const fitting = recorder.found?.devices.filter(({ platform }) => platform === this.platform) ?? [];
    return (
      fitting.find(({ id }) => id === recorder.choice.device) ?? fitting.find((one) => !one.simulated) ?? fitting[0]
    );
  });

  choosePlatform(platform: string) {
    Object.assign(this, { platform, set: null, counter: null, ticked: [], wanted: [] });
  }

  showSet(symbol: string) {
    this.set = symbol;
    this.counter = null;
  }

  showCounter({ symbol, sets }: CounterHit) {
    const inView = [...this.ticked, this.set].find((set) => set !== null && sets.includes(set));
    this.set = inView ?? sets[0] ?? null;
    this.counter = symbol;
  }

  toggleSet(symbol: string) {
    this.ticked = toggled(this.ticked, symbol);
    this.wanted = [];
    this.#hasOldTicks = false;
  }

  async toggleCounter(symbol: string) {
    this.wanted = toggled(this.wanted, symbol);
    const { platform, wanted } = this;
    this.#hasOldTicks = false;
    this.#covering = call('fewest_sets', { platform, counters: wanted });
    const sets = await this.#covering;
    if (this.wanted === wanted) this.ticked = sets;
  }

  /** Makes the choice that of the next recording. */
  async apply() {
    await this.#covering;
    const { device, chosen } = this;
    if (device && device.id !== recorder.choice.device) await recorder.chooseDevice(device.id);
    recorder.choice.sets = [...chosen];
  }
}
