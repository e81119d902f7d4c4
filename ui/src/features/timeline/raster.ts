/** `#rrggbb` as a little-endian machine reads the bytes of an opaque pixel. */
export function pixelOf(color: string): number {
  const rgb = parseInt(color.slice(1), 16);
  return 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/** Heights are whole 256ths of a pixel: a fraction handed to a function is boxed, and there are millions a second. */
export const subpixels = (pixels: number) => (pixels * 256) | 0;

/** An opacity as a whole number from 0 to 256. */
export const weightOf = (opacity: number) => (opacity * 256) | 0;

/** The height of a value that is unknown. It lies below every plot. */
export const NOWHERE = 2 ** 29;

/** `stretchFrom` is unrolled for this. */
export const DRAFT_COLUMN_PX = 4;

/** Red and blue are mixed in one multiplication. */
function mix(under: number, over: number, weight: number): number {
  const rest = 256 - weight;
  const redBlue = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, weight)) >>> 8;
  const green = (Math.imul(under & 0xff00, rest) + Math.imul(over & 0xff00, weight)) >>> 8;
  return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}

/** Each plot is copied to its canvas as soon as it is painted, so all share memory that stays in the CPU's cache. */
let memory = new ArrayBuffer(0);

/**
 * The pixels of a plot, painted a column at a time.
 *
 * A dense counter is a path with a sharp turn at every pixel, which is the slowest thing that a canvas can be asked
 * to stroke. As columns it costs the same whatever the data, with or without a GPU.
 */
export class Raster {
  readonly image: ImageData;
  readonly #pixels: Int32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    if (memory.byteLength < 4 * width * height) memory = new ArrayBuffer(4 * width * height);
    this.image = new ImageData(new Uint8ClampedArray(memory, 0, 4 * width * height), width, height);
    this.#pixels = new Int32Array(memory, 0, width * height);
  }

  /** Fills every row with `row`. */
  clear(row: Int32Array) {
    for (let y = 0; y < this.height; y++) this.#pixels.set(row, y * this.width);
  }

  /** Paints column `x` from `top` down to `bottom`, both in subpixels. Ends inside a pixel are antialiased. */
  column(x: number, top: number, bottom: number, pixel: number, weight: number) {
    const pixels = this.#pixels;
    const { width } = this;
    const from = Math.max(0, top);
    const to = Math.min(this.height << 8, bottom);
    if (to <= from) return;
    let at = (from >> 8) * width + x;
    const last = ((to - 1) >> 8) * width + x;
    pixels[at] = mix(pixels[at] as number, pixel, (weight * (Math.min(to, (from | 0xff) + 1) - from)) >> 8);
    if (at === last) return;
    // What lies underneath seldom changes down a column, so neither does the mixture.
    let under = 0;
    let mixed = 0;
    for (at += width; at < last; at += width) {
      if (pixels[at] !== under) mixed = mix((under = pixels[at] as number), pixel, weight);
      pixels[at] = mixed;
    }
    pixels[last] = mix(pixels[last] as number, pixel, (weight * (((to - 1) & 0xff) + 1)) >> 8);
  }

  /** Paints between two outlines, wherever both are known. */
  between(tops: Int32Array, bottoms: Int32Array, pixel: number, weight: number) {
    for (let x = 0; x < this.width; x++) {
      const top = tops[x] as number;
      const bottom = bottoms[x] as number;
      if (top !== NOWHERE && bottom !== NOWHERE) this.column(x, top, bottom, pixel, weight);
    }
  }

  /** Widens each column of a draft to `DRAFT_COLUMN_PX`. That lies in the same memory, so this works from the end. */
  stretchFrom(draft: Raster) {
    const pixels = this.#pixels;
    const { width } = this;
    for (let y = this.height - 1; y >= 0; y--) {
      const first = y * draft.width;
      let from = first + draft.width - 1;
      let to = y * width + DRAFT_COLUMN_PX * (draft.width - 1);
      pixels.fill(pixels[from] as number, to, (y + 1) * width);
      while (from > first) {
        to -= DRAFT_COLUMN_PX;
        pixels[to] = pixels[to + 1] = pixels[to + 2] = pixels[to + 3] = pixels[--from] as number;
      }
    }
  }

  /** Gives column `x` another colour wherever it has `under`. */
  replace(x: number, under: number, pixel: number) {
    const pixels = this.#pixels;
    for (let at = x; at < pixels.length; at += this.width) if (pixels[at] === under) pixels[at] = pixel;
  }

  hatch(x: number, spacing: number, pixel: number) {
    this.column(x, 0, subpixels(this.height), pixel, weightOf(0.14));
    for (let y = spacing - (x % spacing); y < this.height + 1; y += spacing) {
      this.column(x, subpixels(y - spacing / 4), subpixels(y), pixel, weightOf(0.8));
    }
  }
}
