// The arithmetic behind the charts.

export interface Bins {
  min: number;
  max: number;
  counts: readonly number[];
}

/** The share of all the histograms' samples in each of `bins` equal parts from `min` to `max`. */
export function shares(histograms: readonly Bins[], min: number, max: number, bins: number): number[] {
  const sums = new Array<number>(bins).fill(0);
  const add = (bin: number, count: number) => (sums[bin] = (sums[bin] ?? 0) + count);
  const place = (value: number) => (max > min ? (bins * (value - min)) / (max - min) : bins / 2);
  let total = 0;
  for (const histogram of histograms) {
    const width = (histogram.max - histogram.min) / histogram.counts.length;
    for (const [index, count] of histogram.counts.entries()) {
      if (count === 0) continue;
      total += count;
      const [from, to] = [place(histogram.min + index * width), place(histogram.min + (index + 1) * width)];
      const [first, last] = [Math.min(bins - 1, Math.floor(from)), Math.min(bins, Math.ceil(to)) - 1];
      if (last <= first) add(first, count);
      else {
        for (let bin = first; bin <= last; bin++) {
          add(bin, (count * (Math.min(to, bin + 1) - Math.max(from, bin))) / (to - from));
        }
      }
    }
  }
  return sums.map((sum) => (total > 0 ? sum / total : 0));
}

/** By how many places to move `moving` so that it is most like `fixed`. Of moves that are nearly as good, the shortest. */
export function bestShift(fixed: ArrayLike<number>, moving: ArrayLike<number>, reach: number): number {
  const centred = (values: ArrayLike<number>) => {
    const known = Array.from(values).filter((value) => !Number.isNaN(value));
    const mean = known.reduce((sum, value) => sum + value, 0) / known.length;
    return Float64Array.from(values, (value) => value - mean || 0);
  };
  const [a, b] = [centred(fixed), centred(moving)];
  let best = { shift: 0, score: 0 };
  for (let shift = -reach; shift <= reach; shift++) {
    // The overlap shrinks as the move grows, which is what favours the nearest of a frame's many repeats.
    let score = 0;
    const end = Math.min(a.length, b.length + shift);
    for (let at = Math.max(0, shift); at < end; at++) score += (a[at] as number) * (b[at - shift] as number);
    if (score > best.score) best = { shift, score };
  }
  return best.shift;
}

/** An SVG path through the values, broken where one is unknown. With `lows`, the closed band between the two. */
export function pathThrough(
  values: ArrayLike<number>,
  x: (index: number) => number,
  y: (value: number) => number,
  lows?: ArrayLike<number>,
): string {
  const point = (series: ArrayLike<number>, at: number) => `${x(at).toFixed(1)} ${y(series[at] as number).toFixed(1)}`;
  let [path, forth, back] = ['', [] as string[], [] as string[]];
  for (let at = 0; at <= values.length; at++) {
    if (Number.isFinite(values[at])) {
      forth.push(point(values, at));
      if (lows) back.push(point(lows, at));
    } else if (forth.length > 0) {
      // A lone value has no line to the next, so it gets a short one of its own.
      path += `M${[...forth, ...back.reverse()].join('L')}${lows ? 'Z' : forth.length === 1 ? 'h1' : ''}`;
      [forth, back] = [[], []];
    }
  }
  return path;
}
