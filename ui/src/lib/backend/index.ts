// The only way to the Rust side. Nothing outside this folder knows whether that is Tauri's IPC or HTTP.

export { call, isCancelled, isDesktop, isDisconnected, onEvent, paceGrowthEvents } from './client';
export type { BackendEvent, CallOptions, CommandName, Params, Result } from './client';
export { fetchFrameTimes, fetchIntervals, fetchSeries, type Intervals, type Series } from './columns';
export { chooseFiles, deliver, saveCapture, saveFile, watchDroppedFiles } from './files';
export type * from './generated';
export { BackendError, type DropWatcher } from './transport';
export { fetchZones, listZones, type NamedZone } from './zones';
