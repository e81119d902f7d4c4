import { expect, test, vi } from 'vitest';
import { DRAFT_COLUMN_PX, Raster } from './raster';

vi.stubGlobal(
  'ImageData',
  class {
    constructor(readonly data: Uint8ClampedArray) {}
  },
);

const pixelsOf = ({ image, width, height }: Raster) => new Int32Array(image.data.buffer, 0, width * height);

test.each([1, 4, 5, 7, 8, 23])('a draft is stretched to %i columns as a plain loop would', (width) => {
  const raster = new Raster(width, 3);
  const draft = new Raster(Math.ceil(width / DRAFT_COLUMN_PX), 3);
  const before = pixelsOf(draft).map((_, at) => at + 1);
  pixelsOf(draft).set(before);
  raster.stretchFrom(draft);
  const sourceOf = (at: number) => Math.floor(at / width) * draft.width + Math.floor((at % width) / DRAFT_COLUMN_PX);
  expect([...pixelsOf(raster)]).toEqual(Array.from({ length: 3 * width }, (_, at) => before[sourceOf(at)]));
});
