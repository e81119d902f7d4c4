import { test } from 'node:test';
import { assertAccessible, assertNothingCollides, Home, open } from './harness.js';
import { recordForTour, tour } from './views.js';

for (const [size, colorScheme] of [
  [[1280, 720], 'light'],
  [[2560, 1440], 'dark'],
]) {
  test(`every view fits and is accessible at ${size.join('x')}, ${colorScheme}`, async (t) => {
    const home = new Home();
    const app = await open(t, { home, files: recordForTour(home), size, colorScheme });
    await tour(app, (view) =>
      t.test(view, async () => {
        await assertNothingCollides(app.page);
        await assertAccessible(app.page);
      }),
    );
  });
}
