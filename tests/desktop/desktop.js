// What a user does outside the page: finding windows by their titles, typing in them and closing them.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { until } from '../browser/app.js';

export class Desktop {
  #env;

  constructor(env) {
    this.#env = env;
  }

  async #run(program, ...args) {
    return (await promisify(execFile)(program, args, { env: this.#env })).stdout;
  }

  /** The id of the window whose title matches, if there is one. */
  async #lookFor(title) {
    // wmctrl fails while there is no window, or one vanishes as it is listed.
    const lines = (await this.#run('wmctrl', '-l').catch(() => '')).split('\n');
    return lines.map((line) => line.match(/^(\S+)\s+\S+\s+\S+\s+(.*)/)).find((it) => it && title.test(it[2]))?.[1];
  }

  #find(title) {
    return until(`the window ${title}`, () => this.#lookFor(title));
  }

  ready() {
    return until('the window manager', () => this.#run('wmctrl', '-m').catch(() => null));
  }

  gone(title) {
    return until(`the window ${title} to close`, async () => !(await this.#lookFor(title)));
  }

  async press(title, key) {
    await this.#run('xdotool', 'windowactivate', '--sync', await this.#find(title), 'key', key);
  }

  /** Presses a key that closes a dialog. */
  async answer(title, key) {
    await this.press(title, key);
    await this.gone(title);
  }

  /** Types a whole path into a file dialog, and presses the button that has this Alt key. */
  async choosePath(title, path, buttonKey) {
    await this.press(title, 'ctrl+l');
    await this.press(title, 'ctrl+a');
    await this.#run('xdotool', 'type', path);
    // GTK enables the button a moment after the last key, and shows that to nobody but the eye.
    await until(`the window ${title} to take the path`, async () => {
      await this.#run('xdotool', 'key', `alt+${buttonKey}`);
      return !(await this.#lookFor(title));
    });
  }

  async minimize(title) {
    await this.#run('xdotool', 'windowminimize', '--sync', await this.#find(title));
  }

  async restore(title) {
    await this.#run('xdotool', 'windowactivate', '--sync', await this.#find(title));
  }

  /** As the button in the title bar does. */
  async close(title) {
    await this.#run('wmctrl', '-i', '-c', await this.#find(title));
  }
}
