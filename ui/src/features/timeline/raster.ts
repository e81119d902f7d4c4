/** `#rrggbb` as a little-endian machine reads the bytes of an opaque pixel. */
export function pixelOf(color: string): number {
  const rgb = parseInt(color.slice(1), 16);
  return 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/** `weight` runs from 0 to 256. Red and blue are mixed in one multiplication. */
function mix(under: number, over: number, weight: number): number {
  const rest = 256 - weight;
  const redBlue = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, weight)) >>> 8;
  const green = (Math.imul(under & 0xff00, rest) + Math.imul(over & 0xff00, weight)) >>> 8;
  return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}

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
    this.image = new ImageData(width, height);
    this.#pixels = new Int32Array(this.image.data.buffer);
  }

  /** Fills every row with `row`. */
  clear(row: Int32Array) {
    for (let y = 0; y < this.height; y++) this.#pixels.set(row, y * this.width);
  }

  /** Paints column `x` from `top` down to `bottom`. Ends that fall inside a pixel are antialiased. */
  column(x: number, top: number, bottom: number, pixel: number, opacity: number) {
    const pixels = this.#pixels;
    const from = Math.max(0, top);
    const to = Math.min(this.height, bottom);
    if (!(to > from)) return;
    const weight = (256 * opacity) | 0;
    const [first, last] = [from | 0, Math.ceil(to) - 1];
    let at = first * this.width + x;
    pixels[at] = mix(pixels[at] as number, pixel, (weight * (Math.min(to, first + 1) - from)) | 0);
    if (last === first) return;
    for (let y = first + 1; y < last; y++) {
      at += this.width;
      pixels[at] = mix(pixels[at] as number, pixel, weight);
    }
    at += this.width;
    pixels[at] = mix(pixels[at] as number, pixel, (weight * (to - last)) | 0);
  }

  hatch(x: number, spacing: number, pixel: number) {
    this.column(x, 0, this.height, pixel, 0.14);
    for (let y = spacing - (x % spacing); y < this.height + 1; y += spacing) {
      this.column(x, y - spacing / 4, y, pixel, 0.8);
    }
  }
}
