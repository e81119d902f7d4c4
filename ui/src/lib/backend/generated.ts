// Generated from crates/api. Do not edit.

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Nothing = Record<string, never>;
export type ErrorCode = "failed" | "bad_request" | "cancelled" | "unsaved" | "missing_metrics";
export type ApiError = { code: ErrorCode, message: string };
export type Event = { "type": "captures_changed" } | { "type": "capture_grew", capture: number, duration_ns: number, reports: number } | { "type": "recording_changed", recording: RecordingStatus } | { "type": "progress", job: number, label: string, fraction: number | null } | { "type": "files_offered" } | { "type": "files_hovering", hovering: boolean } | { "type": "counters_changed" };
export type EventsParams = { after: number | null };
export type EventBatch = { events: Array<Event>, cursor: number };
export type FileRef = { id: number, name: string, location: string | null };
export type FileFilter = { name: string, extensions: Array<string> };
export type Destination = { file: FileRef, download: boolean };
export type RecentFile = { file: FileRef, is_session: boolean, exists: boolean };
export type UnsavedCapture = { file: FileRef, bytes: number, modified_unix_s: number };
export type Warning = { kind: string, message: string };
export type TimeRange = { start_ns: number, end_ns: number };
export type Context = number | string;
export type ContextInfo = { context: Context, label: string };
export type Marker = { time_ns: number, text: string };
export type Fact = { name: string, value: string };
export type CounterInfo = { symbol: string, name: string, description: string, group: string, unit: string, is_count: boolean, equation: string, maximum: number | null, watermarks: [number, number] | null, origin: CounterOrigin, unavailable: string | null };
export type CounterOrigin = "measured" | "derived" | "user";
export type CaptureInfo = { id: number, name: string, location: string | null, platform: string, device_name: string, sets: Array<string>, simulated: boolean, live: boolean, unsaved: boolean, has_raw_reports: boolean, duration_ns: number, reports: number, period_ns: number | null, warnings: Array<Warning>, counters: Array<CounterInfo>, contexts: Array<ContextInfo>, gaps: Array<TimeRange>, markers: Array<Marker>, facts: Array<Fact>, variables: Array<Fact>, view: JsonValue };
export type Opened = { captures: Array<CaptureInfo>, session: SessionInfo | null };
export type Role = "baseline" | "candidate";
export type SessionCapture = { capture: number, role: Role | null, notes: string };
export type SessionInfo = { name: string, location: string | null, notes: string, captures: Array<SessionCapture>, missing: Array<string>, layout: JsonValue };
export type Scope = { capture: number, from_ns?: number, to_ns?: number, context?: Context };
export type CounterSummary = { symbol: string, value: number | null, per_second: number | null, min: number | null, max: number | null, sampled_share: number, above_maximum: boolean };
export type Summary = { start_ns: number, end_ns: number, measured_ns: number, intervals: number, counters: Array<CounterSummary> };
export type Span = { start_ns: number, end_ns: number, context: Context | null };
export type Histogram = { min: number, max: number, counts: Array<number> };
export type ClientTrack = { pid: number, name: string, engine: string, times_ns: Array<number>, busy_percent: Array<number> };
export type NodeKind = "operator" | "constant" | "raw" | "variable" | "counter";
export type ExplainNode = { kind: NodeKind, label: string, value: number | null, children: Array<ExplainNode> };
export type Explanation = { symbol: string, set: string | null, value: number | null, equation: string, tree: ExplainNode, raw: Array<Fact> };
export type RawField = { name: string, offset: number, size: number, value: string, delta: string | null };
export type RawReport = { index: number, time_ns: number, reason: string, context: Context | null, hex: string, fields: Array<RawField> };
export type PlatformInfo = { name: string, title: string };
export type SetInfo = { platform: string, symbol: string, name: string, guid: string };
export type DeviceInfo = { id: string, name: string, platform: string, simulated: boolean, problem: string | null };
export type Devices = { devices: Array<DeviceInfo>, no_gpu_reason: string | null, default_device: string, workloads: Array<string> };
export type RecordParams = { device: string, sets: Array<string>, period_ns: number, workload?: string, seed?: number, duration_ns?: number };
export type RecordingStatus = { capture: number, running: boolean, error: string | null };

export type Commands = {
  next_events: { params: EventsParams, result: EventBatch },
  cancel: { params: { job: number }, result: null },
  choose_files: { params: Nothing, result: Array<FileRef> },
  choose_destination: { params: { name: string, filters: Array<FileFilter> }, result: Destination | null },
  take_offered_files: { params: Nothing, result: Array<FileRef> },
  recent_files: { params: Nothing, result: Array<RecentFile> },
  forget_recent_file: { params: { file: number }, result: null },
  settings: { params: Nothing, result: { [key in string]: JsonValue } },
  set_setting: { params: { key: string, value: JsonValue }, result: null },
  open_file: { params: { file: number }, result: Opened },
  captures: { params: Nothing, result: Array<CaptureInfo> },
  capture_info: { params: { capture: number }, result: CaptureInfo },
  close_capture: { params: { capture: number, discard?: boolean }, result: null },
  save_capture: { params: { capture: number }, result: Destination | null },
  set_view: { params: { capture: number, view: JsonValue }, result: null },
  unsaved_captures: { params: Nothing, result: Array<UnsavedCapture> },
  discard_unsaved_capture: { params: { file: number }, result: null },
  series: { params: { scope: Scope, counters: Array<string>, buckets: number }, result: ArrayBuffer },
  intervals: { params: { scope: Scope, counters: Array<string>, limit: number }, result: ArrayBuffer },
  summary: { params: { scope: Scope, counters?: Array<string>, extremes?: boolean }, result: Summary },
  spans: { params: { scope: Scope, limit: number }, result: Array<Span> },
  histogram: { params: { scope: Scope, counter: string, bins: number }, result: Histogram },
  clients: { params: { scope: Scope }, result: Array<ClientTrack> },
  explain: { params: { scope: Scope, counter: string }, result: Explanation },
  raw_reports: { params: { scope: Scope, skip: number, limit: number }, result: Array<RawReport> },
  platforms: { params: Nothing, result: Array<PlatformInfo> },
  sets: { params: { platform: string }, result: Array<SetInfo> },
  devices: { params: Nothing, result: Devices },
  start_recording: { params: RecordParams, result: CaptureInfo },
  stop_recording: { params: { capture: number }, result: CaptureInfo },
};
