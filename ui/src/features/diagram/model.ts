import type { CounterRole, Presentation } from '../../lib/backend';

/** A share of two counts. Both are sums over the selection, so it is as exact as they are. */
export interface Ratio {
  part: CounterRole;
  /** These add up to the whole. */
  whole: CounterRole[];
  /** Show what is left, as when hits are wanted and misses are counted. */
  rest?: boolean;
}

/** The first of the sources that the capture has is shown. */
export type Reading = [label: string, ...sources: (CounterRole | Ratio)[]];

export interface Block {
  /** A name in the diagram's grid. */
  area: string;
  title: string;
  /** An index into the series palette. */
  color: number;
  readings: Reading[];
}

export interface Link {
  area: string;
  title: string;
  /** What flows towards memory, and what flows back. */
  onward?: CounterRole;
  back?: CounterRole;
  /** What flows, where the set counts it only as events. */
  noun?: string;
  /** Which way the arrow points when nothing is measured. */
  plain?: 'onward' | 'back';
}

export const BLOCKS: Block[] = [
  {
    area: 'engines',
    title: 'Engines',
    color: 0,
    readings: [
      ['Any busy', 'busy'],
      ['Render', 'render_busy'],
      ['Compute', 'compute_busy'],
      ['Copy', 'copy_busy'],
      ['Clock', 'frequency'],
    ],
  },
  {
    area: 'geometry',
    title: 'Geometry',
    color: 3,
    readings: [
      ['Vertices', 'vertices'],
      ['Threads', 'vertex_threads'],
      ['Primitives', 'primitives'],
    ],
  },
  {
    area: 'raster',
    title: 'Rasterizer',
    color: 3,
    readings: [
      ['Busy', 'rasterizer_busy'],
      ['Samples', 'rasterized'],
    ],
  },
  {
    area: 'dispatch',
    title: 'Compute dispatch',
    color: 3,
    readings: [
      ['Groups', 'thread_groups'],
      ['Threads', 'compute_threads'],
    ],
  },
  {
    area: 'vector',
    title: 'Vector engines',
    color: 2,
    readings: [
      ['Active', 'active'],
      ['Stalled', 'stall'],
      ['Occupancy', 'occupancy'],
    ],
  },
  {
    area: 'sampler',
    title: 'Sampler',
    color: 1,
    readings: [
      ['Busy', 'sampler_busy'],
      ['Hits', { part: 'sampler_misses', whole: ['sampler_accesses'], rest: true }],
    ],
  },
  {
    area: 'l1',
    title: 'L1 and SLM',
    color: 1,
    readings: [
      ['L1 hits', { part: 'l1_hits', whole: ['l1_accesses'] }],
      ['SLM read', 'slm_read'],
      ['SLM write', 'slm_write'],
    ],
  },
  { area: 'pixels', title: 'Pixel backend', color: 6, readings: [['Blended', 'pixels_blended']] },
  {
    area: 'l3',
    title: 'L3 cache',
    color: 4,
    readings: [
      [
        'Hits',
        { part: 'l3_hits', whole: ['l3_hits', 'l3_misses'] },
        { part: 'l3_misses', whole: ['l3_lookups'], rest: true },
      ],
      ['Reads', 'l3_reads'],
      ['Writes', 'l3_writes'],
      ['Lookups', 'l3_lookups'],
    ],
  },
  { area: 'memory', title: 'Memory', color: 4, readings: [['Queue full', 'memory_queue_full']] },
];

export const LINKS: Link[] = [
  { area: 'to-geometry', title: 'Engines to geometry', plain: 'onward' },
  { area: 'to-dispatch', title: 'Engines to compute dispatch', plain: 'onward' },
  { area: 'from-geometry', title: 'Geometry to vector engines', plain: 'onward' },
  { area: 'from-raster', title: 'Rasterizer to vector engines', plain: 'onward' },
  { area: 'from-dispatch', title: 'Compute dispatch to vector engines', plain: 'onward' },
  {
    area: 'to-sampler',
    title: 'Vector engines and sampler',
    back: 'sampler_accesses',
    noun: 'accesses',
    plain: 'back',
  },
  { area: 'to-l1', title: 'Vector engines and L1', back: 'l1_read', onward: 'l1_write' },
  {
    area: 'to-pixels',
    title: 'Vector engines to pixel backend',
    onward: 'pixels_written',
    noun: 'pixels',
    plain: 'onward',
  },
  { area: 'from-sampler', title: 'Sampler and L3', back: 'sampler_l3_traffic', plain: 'back' },
  { area: 'from-l1', title: 'L1 and L3', back: 'l1_l3_read', onward: 'l1_l3_write' },
  { area: 'from-pixels', title: 'Pixel backend to L3', onward: 'color_l3_traffic', plain: 'onward' },
  { area: 'to-memory', title: 'L3 and memory', back: 'memory_read', onward: 'memory_write' },
];

export function measuresAnything({ roles }: Presentation): boolean {
  const sources = [
    ...BLOCKS.flatMap(({ readings }) => readings.flatMap(([, ...sources]) => sources)),
    ...LINKS.flatMap(({ onward, back }) => [onward ?? [], back ?? []].flat()),
  ];
  const rolesOf = (source: CounterRole | Ratio) =>
    typeof source === 'string' ? [source] : [source.part, ...source.whole];
  return sources.some((source) => rolesOf(source).every((role) => role in roles));
}
