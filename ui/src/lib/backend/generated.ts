// Generated from crates/api. Do not edit.

export type AbsentCapture = { capture: CaptureId, name: string, };

export type Analysis = {
/**
 * The answer in a sentence.
 */
verdict: string, speed_of_light: Array<UnitLoad>,
/**
 * The costliest first.
 */
findings: Array<Finding>,
/**
 * The time that no finding accounts for.
 */
remainder: Array<Remainder>,
/**
 * The findings that cost time, and idleness, longest first.
 */
time_shares: Array<TimeShare>,
/**
 * In order of time. A window that is narrowed to a context or to some zones has none.
 */
hitches: Array<JudgedHitch>,
/**
 * What delayed frames most comes first.
 */
hitch_causes: Array<HitchCause>,
/**
 * The rules that were measured, and lead nowhere.
 */
ruled_out: Array<RuleName>, not_measured: Array<NotMeasured>, next_step: NextStep | null,
/**
 * The window holds too few busy clocks for any rule but the one on idleness.
 */
too_little_work: boolean, thresholds: Thresholds, parameters: Array<AnalysisParameter>, };

/**
 * A threshold or ceiling, as it stands for this capture.
 */
export type AnalysisParameter = { name: string, description: string, unit: Unit,
/**
 * `None` where it depends on something unknown about the device.
 */
value: number | null,
/**
 * Where the value comes from.
 */
source: string,
/**
 * The value was read in that source.
 */
confirmed: boolean, set_by_user: boolean, };

export type AnalysisParams = { scope: Scope, settings: AnalysisSettings, };

export type AnalysisSettings = {
/**
 * Unless given: published for a table of Metal's own inputs, and scaled for all else.
 */
thresholds: Thresholds | null,
/**
 * Values that replace the defaults, by the parameter's name.
 */
parameters: { [key in string]: number }, };

/**
 * Why a command failed. Any error converts to it with `?`, which is why it cannot implement `Error` itself.
 */
export type ApiError = {
/**
 * The cause and the cure as one text, for programs that only pass it on.
 */
message: string, code: ErrorCode,
/**
 * Starts in lower case, and has no full stop.
 */
cause: string,
/**
 * The best first. Empty if none is known.
 */
cure: Array<Cure>, };

/**
 * What counts are divided by.
 */
export type Basis = "second" | "clock" | "frame" | "run";

/**
 * A result that is sent as bytes.
 */
export type Binary = ArrayBuffer;

/**
 * A documented part of a register's value.
 */
export type BitField = { name: string, low_bit: number, bits: number, value: number,
/**
 * The name of this value, where the field is a choice.
 */
meaning: string | null, };

export type BlockChoice = { type: RegisterType, writes: number, used: boolean,
/**
 * Null for a block that every device gets.
 */
reason: string | null, };

export type CancelParams = { job: number, };

export type CaptureId = number;

export type CaptureInfo = { id: CaptureId, name: string,
/**
 * Null for an upload or an unsaved recording.
 */
location: string | null, platform: string, device_name: string,
/**
 * Captures that have the same key are of the same model of GPU.
 */
gpu_key: string, sets: Array<string>, simulated: boolean, live: boolean, unsaved: boolean,
/**
 * Its file has been changed or replaced since it was read. `reload_capture` reads it again.
 */
outdated: boolean, has_raw_reports: boolean, sensors_only: boolean,
/**
 * False for a table without timestamps, whose axis counts dispatches.
 */
timed: boolean,
/**
 * The room that each row takes on the axis, in a table that does not say how long its rows last.
 */
row_ns: number | null, duration_ns: number, reports: number,
/**
 * The app started a program for it, so `launch_status` has an answer.
 */
launched: boolean, period_ns: number | null, warnings: Array<Warning>,
/**
 * The columns of a table that `settle_column` takes.
 */
unsettled: Array<UnsettledColumn>, counters: Array<CounterInfo>,
/**
 * The counters of processes other than the profiled program.
 */
bystanders: Array<string>, presentation: Presentation, contexts: Array<ContextInfo>,
/**
 * Context ids name no program here, so `contexts` has none.
 */
context_ids_recycled: boolean, zone_tracks: Array<ZoneTrack>, facts: Array<Fact>,
/**
 * What equations and formulas can name.
 */
variables: Array<Fact>,
/**
 * The UI's own record of tracks, markers and selection.
 */
view: JsonValue, };

export type CaptureParams = { capture: CaptureId, };

/**
 * A counter as the catalogue lists it, whether an OA equation or a formula gives it.
 */
export type CatalogueCounter = { symbol: string, name: string, description: string, group: string, unit: Unit, equation: string, correction: Correction | null,
/**
 * The rule, in infix, that a chip must meet to have it.
 */
condition: string | null,
/**
 * Why the chosen device lacks it.
 */
unavailable: string | null, };

/**
 * Something to know before believing the result.
 */
export type Caution = {
/**
 * A stable word for scripts, such as `frequency-differs`.
 */
kind: string, message: string, };

/**
 * The charts of one capture.
 */
export type ChartKind = "timeline" | "histogram" | "roofline";

export type ChartStyle = { theme: ChartTheme,
/**
 * In pixels. Text and lines grow with it. Unless given, 1,200 for SVG and 2,400 for PNG.
 */
width?: number,
/**
 * In pixels. Unless given, what suits the content.
 */
height?: number, title?: string, };

export type ChartTheme = "light" | "dark";

export type CloseParams = { capture: CaptureId,
/**
 * Must be true to close an unsaved recording, which deletes it.
 */
discard?: boolean, };

export type CloseSessionParams = {
/**
 * Must be true to close a session whose changes are not saved.
 */
discard?: boolean, };

/**
 * What a compared value is of.
 */
export type CompareBasis = "as-is" | "per-second" | "per-clock" | "per-frame" | "per-run" | "per-row" | "same-work";

export type CompareColumn = { title: string, role: CompareColumnRole, };

export type CompareColumnRole = "text" | "baseline" | "candidate" | "difference" | "change" | "interval";

export type CompareLine = {
/**
 * One for each column.
 */
cells: Array<string>,
/**
 * What the cells were written from.
 */
change: CounterChange | null, };

export type CompareMeasure = "score" | "frame-time" | "kernel-time" | "run-time";

/**
 * Where the intervals come from.
 */
export type CompareMethod = "runs" | "blocks" | "mixed";

export type CompareOutline = {
/**
 * The figures behind the headline, or why there are none.
 */
detail: string,
/**
 * None is empty.
 */
sections: Array<CompareSection>,
/**
 * How many counters changed, if any were compared.
 */
tally: string | null,
/**
 * The rest, which is shown on request.
 */
folded: Array<CompareSection>, };

/**
 * Each side is one or more runs.
 */
export type CompareParams = { baseline: Array<Scope>, candidate: Array<Scope>, per?: ComparePer,
/**
 * Compares derived counters too.
 */
derived?: boolean,
/**
 * Leaves out this much from the start of every run.
 */
warm_up_ns?: number, };

/**
 * What counts are divided by.
 */
export type ComparePer = "second" | "clock" | "frame" | "run";

export type CompareResult = { comparison: Comparison, headline: string, outline: CompareOutline,
/**
 * What was compared: of the baseline, and of the candidate.
 */
descriptions: [string, string], method_note: string, markdown: string, };

export type CompareSection = { topic: CompareTopic,
/**
 * Holds no text from a file.
 */
title: string, columns: Array<CompareColumn>, lines: Array<CompareLine>, };

export type CompareSpeed = "faster" | "slower" | "unchanged" | "unclear";

export type CompareTopic = "gates" | "zones" | "limits" | "counters" | "times";

export type CompareVerdict = "higher" | "lower" | "unclear";

export type ComparedLimit = { bottleneck: string, title: string, };

export type Comparison = { headline: Headline, baseline: SideSummary, candidate: SideSummary, method: CompareMethod,
/**
 * What was left out from the start of every run.
 */
warm_up_ns: number,
/**
 * Each score and time that both sides have. The first is the headline's.
 */
times: Array<CounterChange>,
/**
 * Of the baseline and the candidate, where both have frames.
 */
hitches: [HitchCount, HitchCount] | null,
/**
 * Those that account for the headline come first.
 */
zones: Array<ZoneChange>,
/**
 * Of the whole, and of the first zone that changed.
 */
limits: Array<LimitChange>,
/**
 * The symbols of the few counters to read first.
 */
leading_counters: Array<string>,
/**
 * In the order asked for, or else with the largest certain change first.
 */
counters: Array<CounterChange>, not_compared: Array<NotCompared>, gates: Array<GateResult>,
/**
 * That of the worst gate, if there is one.
 */
outcome: GateOutcome | null, warnings: Array<Caution>, };

/**
 * A hardware context's id, `"idle"`, or a table's kernel name.
 */
export type Context = number | string;

export type ContextInfo = { context: Context, label: string, };

/**
 * What a corrected counter was, and why it was changed.
 */
export type Correction = {
/**
 * The RPN of the metric file.
 */
published_equation: string, reason: string, };

/**
 * A part of a window's time.
 */
export type Cost = {
/**
 * From 0 to 1.
 */
share: number,
/**
 * `None` in a table that does not say how long its rows took.
 */
time_ns: number | null,
/**
 * On average in a frame, where frames fill the window.
 */
frame_ns: number | null,
/**
 * Such as "2.1 ms of each 16.7 ms frame".
 */
text: string, };

export type CounterChange = { symbol: string, baseline: number, candidate: number,
/**
 * `None` for a change from zero.
 */
change_percent: number | null,
/**
 * The 95 % interval. `None` with too little data, or a baseline that cannot be told from zero.
 */
interval_percent: [number, number] | null, verdict: CompareVerdict,
/**
 * The change is still believable given how many counters were tested: `q_value` is at most 0.05.
 */
stands_out: boolean,
/**
 * The share of false discoveries to expect among this change and all stronger ones.
 */
q_value: number | null,
/**
 * Why there is no interval.
 */
reason: string | null, name: string, unit: Unit, basis: CompareBasis, };

export type CounterCheck = { symbol_problem: string | null, error: FormulaError | null,
/**
 * True also where only this capture lacks its inputs.
 */
can_save: boolean, value: CounterValue, };

/**
 * Of those that apply, the last is given.
 */
export type CounterDifference = "same" | "moved" | "reprogrammed" | "redefined" | "removed" | "added";

export type CounterDraft = { counter: Formula,
/**
 * The symbol under which it is saved now.
 */
replaces?: string,
/**
 * That counter as the caller last saw it. If it has changed since, saving fails.
 */
from?: Formula,
/**
 * Where to look up its names and work out its value.
 */
scope?: Scope, };

export type CounterHit = { symbol: string, name: string,
/**
 * The letters of `name` that matched.
 */
hits: Array<number>,
/**
 * Every set that has it.
 */
sets: Array<string>,
/**
 * The chosen device lacks it in all of them.
 */
unavailable: boolean, };

export type CounterInfo = { symbol: string, name: string, description: string,
/**
 * A path such as `EU Array/Pipes`.
 */
group: string, unit: Unit, kind: CounterKind,
/**
 * It is drawn per second: a count, in a capture that knows how long its intervals are.
 */
is_count: boolean,
/**
 * Whole values are given as integers.
 */
whole: boolean,
/**
 * A table's timestamp, serial number or extreme, which several rows together do not have.
 */
describes_row: boolean,
/**
 * RPN from a set, an infix formula, or how a table's column is combined.
 */
equation: string,
/**
 * Where the maximum is the same for every window.
 */
maximum: number | null, watermarks: [number, number] | null, origin: CounterOrigin,
/**
 * For a client: whose use it is, and of which class of engines.
 */
process: Process | null, engine: string | null,
/**
 * No source gives its formula, or one under it.
 */
inferred: boolean,
/**
 * Why this capture cannot give it.
 */
unavailable: string | null, };

/**
 * How a counter behaves when a window grows.
 */
export type CounterKind = "count" | "ratio" | "duration";

export type CounterOrigin = "measured" | "sampled" | "derived" | "user";

/**
 * A counter's position in each set.
 */
export type CounterPair = { change: CounterDifference, left: number | null, right: number | null, };

export type CounterRole = "active" | "busy" | "color_l3_traffic" | "compute_busy" | "compute_threads" | "copy_busy" | "frequency" | "l1_accesses" | "l1_hits" | "l1_l3_read" | "l1_l3_write" | "l1_read" | "l1_write" | "l3_hits" | "l3_lookups" | "l3_misses" | "l3_reads" | "l3_writes" | "matrix_busy" | "memory_queue_full" | "memory_read" | "memory_write" | "occupancy" | "pixels_blended" | "pixels_written" | "primitives" | "rasterized" | "rasterizer_busy" | "render_busy" | "sampler_accesses" | "sampler_busy" | "sampler_l3_traffic" | "sampler_misses" | "slm_read" | "slm_write" | "stall" | "thread_groups" | "vertex_threads" | "vertices";

export type CounterSummary = { symbol: string, value: CounterValue,
/**
 * Null unless the counter is a count.
 */
per_second: number | null, min: CounterValue, max: CounterValue,
/**
 * Below 1 where the recording rotated through sets.
 */
sampled_share: number, above_maximum: boolean, };

/**
 * A counter's value. As JSON: a number, or null where it is unknown.
 */
export type CounterValue = number | null;

export type Cure = { "kind": "advice", text: string, } | { "kind": "run", purpose: string, command: string, } | { "kind": "grant_perfmon" } | { "kind": "install_sets", file: string, } | { "kind": "install_from_file" } | { "kind": "name_platform" } | { "kind": "use_simulator" } | { "kind": "overwrite" } | { "kind": "remove_leftovers" } | { "kind": "list_devices" } | { "kind": "list_platforms" } | { "kind": "list_sets", platform: string, } | { "kind": "list_parameters" };

export type Destination = { file: FileRef,
/**
 * Whether the page is to download the file once it is written.
 */
download: boolean, };

export type DestinationParams = { name: string, filters: Array<FileFilter>, };

export type DeviceInfo = { id: string, name: string,
/**
 * Null for a chip that oascope does not know.
 */
platform: string | null, simulated: boolean,
/**
 * Why it cannot be recorded.
 */
problem: Problem | null,
/**
 * All that a real GPU needs, met or not.
 */
checks: Array<DoctorCheck>, };

export type Devices = {
/**
 * Real GPUs, then a simulator for each platform.
 */
devices: Array<DeviceInfo>,
/**
 * Why no real GPU can be recorded, and the cure. Null if one can.
 */
no_gpu_reason: Problem | null,
/**
 * A real GPU if there is any, even one that cannot be recorded yet.
 */
default_device: string, workloads: Array<string>, };

export type DiagnosisParams = { device: string, };

export type DoctorCheck = { name: string, outcome: DoctorOutcome, detail: string, cure: Array<Cure>, };

export type DoctorOutcome = "ok" | "warning" | "failed";

export type Driver = "i915" | "xe";

export type DriverTally = { driver: Driver, refused: number, };

export type DriverVerdict = { driver: Driver, accepts: boolean, };

export type EditedSession = { session: SessionInfo,
/**
 * Why a part of the edit was left out.
 */
refusal: string | null, };

/**
 * What a program branches on.
 */
export type ErrorCode = "failed" | "bad_request" | "cancelled" | "unsaved" | "missing_metrics" | "no_gpu" | "no_driver" | "no_access" | "permission" | "unknown_chip" | "no_counters" | "busy" | "no_reports";

export type Event = { "type": "captures_changed" } | { "type": "capture_grew", capture: CaptureId, duration_ns: number, reports: number, } | { "type": "recording_changed", recording: RecordingStatus, } | { "type": "progress", job: number, label: string, fraction: number | null, } | { "type": "files_offered" } | { "type": "files_hovering", hovering: boolean, } | { "type": "counters_changed" } | { "type": "session_changed" } | { "type": "setting_changed", key: string, } | { "type": "view_changed", capture: CaptureId, };

export type EventBatch = { events: Array<Event>,
/**
 * The next call's `after`.
 */
cursor: number, };

export type EventsParams = { after: number | null, };

/**
 * One condition that held.
 */
export type Evidence = { role: string, label: string, value: number, unit: Unit, comparison: EvidenceComparison, threshold: number,
/**
 * The parameter that sets the threshold.
 */
parameter: string | null,
/**
 * What the threshold is, where it is another measurement.
 */
compared_with: string | null,
/**
 * The capture's counters that the value comes from.
 */
counters: Array<string>, };

export type EvidenceComparison = ">" | ">=" | "<" | "<=";

/**
 * A part of an equation, with its value over the window. Another counter is a leaf.
 */
export type ExplainNode = { kind: NodeKind, label: string, value: CounterValue, children: Array<ExplainNode>, };

export type ExplainParams = { scope: Scope, counter: string, };

export type Explanation = { symbol: string,
/**
 * The set whose equation and raw counters are shown.
 */
set: string | null, value: CounterValue,
/**
 * As written: RPN in a set, infix in a formula.
 */
equation: string, infix: string, correction: Correction | null, inferred: boolean, tree: ExplainNode,
/**
 * The deltas under it, however deep, keyed like `PEC 3`, or like `RenderBasic: PEC 3` where several sets took
 * turns in the window. Sampled counters and a table's columns stand under their symbols.
 */
raw: Array<Fact>, };

/**
 * A kind of file. In JSON it is its extension.
 */
export type ExportFormat = "svg" | "png" | "html" | "csv" | "json" | "parquet" | "pftrace" | "record" | "oascope";

export type ExportParams = { file: FileId, request: ExportRequest, };

export type ExportRegistersParams = { source: RegisterSource,
/**
 * Gives the differences from `source` to this.
 */
versus?: RegisterSource,
/**
 * Gives a row for each counter, and not for each write.
 */
by_counter?: boolean, file: FileId, };

export type ExportRequest = { subject: ExportSubject, format: ExportFormat, style: ChartStyle,
/**
 * Keeps the whole command line, the host and other processes.
 */
include_private?: boolean, };

export type ExportRows = "total" | "span" | "context" | "report" | "zone" | "name" | "frame" | "process" | { "every_ns": number };

export type ExportSubject = { "kind": "capture" } & ExportedCapture | { "kind": "comparison" } & ExportedComparison;

export type ExportedCapture = { scope: Scope,
/**
 * The symbols of each track. With none, a chart shows a usual few, and data has all.
 */
counters: Array<Array<string>>, chart: ChartKind,
/**
 * Null leaves the choice to the format.
 */
rows: ExportRows | null, stats: boolean, absolute_time: boolean, analysis: AnalysisSettings, added_markers?: Array<Marker>, };

export type ExportedComparison = { baseline: Array<Scope>, candidate: Array<Scope>, per: ComparePer, with_derived: boolean, warm_up_ns?: number, };

/**
 * Shares of a unit's peak, from 0 to 1.
 */
export type ExtraLoad = { name: string, share: number, usual_share: number, };

export type ExtraWork = { kind: ZoneKind, name: string,
/**
 * On average in a hitch, beyond what it takes in other frames.
 */
extra_ns: number, };

/**
 * A label and its value, for people.
 */
export type Fact = { name: string, value: string, };

export type FewestSetsParams = { platform: string, counters: Array<string>, };

/**
 * One choice of file type in a save dialog.
 */
export type FileFilter = { name: string, extensions: Array<string>, };

export type FileId = number;

export type FileParams = { file: FileId, };

/**
 * A file that the UI may name in commands.
 */
export type FileRef = { id: FileId, name: string,
/**
 * The path, for display. Null for a temporary file.
 */
location: string | null, };

export type Finding = {
/**
 * A stable word for scripts, such as `memory` or `pixel-backend`.
 */
bottleneck: string,
/**
 * The id of the rule in Metal's catalogue, if it is one of those.
 */
metal_id: string | null, title: string,
/**
 * From 0 to 1: how sure the rule is where it holds. It is a weight, and no probability.
 */
confidence: number, severity: Severity, evidence: Array<Evidence>,
/**
 * What to try.
 */
advice: Array<string>,
/**
 * The time in which it leads. `None` if it holds only beside a surer finding.
 */
cost: Cost | null,
/**
 * Set if the rule fires only for a part of the window. The evidence is then from one stretch of it.
 */
part: FindingPart | null, };

/**
 * The part of a window in which a finding holds.
 */
export type FindingPart = {
/**
 * Of the window's time, from 0 to 1.
 */
share: number,
/**
 * The stretch that the evidence is from.
 */
from_ns: number, to_ns: number, };

export type Formula = { symbol: string,
/**
 * The symbol serves where this is empty.
 */
name: string, description: string, unit: Unit,
/**
 * Follows from the formula unless given.
 */
kind: CounterKind | null,
/**
 * Metal's own class for the counter: `Count`, `Percentage`, `Rate` or `Ratio`.
 */
type?: string,
/**
 * The profile of Metal's that shows the counter.
 */
profile?: string, groups: Array<string>, formula: string,
/**
 * No source gives this formula: it follows from names and descriptions.
 */
inferred: boolean,
/**
 * Only a step towards other formulas, not listed as a counter.
 */
hidden: boolean, };

/**
 * A fault at a place in a formula.
 */
export type FormulaError = {
/**
 * Counted in characters from 0.
 */
start: number, end: number, message: string, };

export type FrameTimesParams = { scope: Scope, track: string, buckets: number, };

export type FramesOfTrack = { over_budget: number, track: string, process: Process | null, count: number,
/**
 * From the start of the first frame to the end of the last.
 */
extent: TimeRange, mean_ns: number, median_ns: number,
/**
 * The shortest length that 99 % of the frames keep to.
 */
percentile_99_ns: number, longest_ns: number, mean_fps: number,
/**
 * The frame rate over the slowest hundredth of the frames.
 */
low_1_percent_fps: number,
/**
 * In order of time.
 */
hitches: Array<Hitch>, };

export type FramesParams = { scope: Scope, budget_ns: number, };

/**
 * From best to worst.
 */
export type GateOutcome = "passed" | "inconclusive" | "failed";

export type GateResult = { rule: string, symbol: string, outcome: GateOutcome,
/**
 * Of what it judges.
 */
change: CounterChange, };

export type GpuChoices = { chosen: NamedGpu,
/**
 * Cards, then families, of the maker whose GPUs the table's tool measures.
 */
names: Array<string>, constants: Array<GpuConstant>, };

export type GpuConstant = { name: string, description: string,
/**
 * As the table has it now.
 */
value: number | null, };

export type Headline = { outcome: CompareSpeed, measure: CompareMeasure | null,
/**
 * Of the measure itself, so a score that is better when higher falls as the program slows.
 */
change_percent: number | null, interval_percent: [number, number] | null, higher_is_better: boolean,
/**
 * `Slower by 20 % (14 to 26) in frame time`.
 */
sentence: string, };

/**
 * How many intervals had a value in each equal bin from `min` to `max`. Counts are taken as rates per second.
 */
export type Histogram = { min: number, max: number,
/**
 * Empty if no interval has a value.
 */
counts: Array<number>, };

export type HistogramParams = { scope: Scope, counter: string, bins: number, };

export type Hitch = { start_ns: number, end_ns: number,
/**
 * The median of the frames around it.
 */
usual_ns: number, };

/**
 * The hitches that have one cause.
 */
export type HitchCause = { bottleneck: string | null, name: string,
/**
 * Such as "6 hitches from Transfers, 38.2 ms late on average".
 */
text: string, count: number,
/**
 * By how much they were late in all.
 */
delay_ns: number, worst: TimeRange,
/**
 * What ran for longer than in other frames, most first.
 */
work: Array<ExtraWork>,
/**
 * The units that were busier in the worst of them than in the window as a whole.
 */
units: Array<ExtraLoad>, };

export type HitchCount = { hitches: number, frames: number, };

export type HoldersParams = { platform: string, counter: string, };

export type InstallParams = {
/**
 * A tarball or a metric file. Without one, Mesa's pinned release is downloaded.
 */
file?: FileId, };

export type InstalledMetrics = { folder: string, platforms: Array<string>, sets: number, };

export type IntervalsParams = { scope: Scope, counters: Array<string>, limit: number, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type JudgedHitch = { start_ns: number, end_ns: number,
/**
 * The median of the frames around it.
 */
usual_ns: number,
/**
 * `gpu-idle` where the GPU waited for the CPU. `None` where what was measured names no cause.
 */
bottleneck: string | null, };

export type LaunchParams = {
/**
 * Left out for the command that the server was given.
 */
program?: Program,
/**
 * The program's time to warm up. It is recorded too, and the duration counts from its end.
 */
delay_ns?: number, recording: RecordParams, };

export type LaunchPermission = { "may_start": "nothing" } | { "may_start": "only", command: string, } | { "may_start": "anything" };

export type LaunchStatus = {
/**
 * `launch` takes this to run it again.
 */
request: LaunchParams,
/**
 * Standard output and standard error together.
 */
output: ProgramOutput,
/**
 * Null while it is being recorded.
 */
ending: string | null,
/**
 * Null unless it exited by itself.
 */
exit_status: number | null, };

export type LimitChange = {
/**
 * A zone's short name, or `None` for all that was compared.
 */
zone: string | null,
/**
 * `None` where no rule names a limit.
 */
baseline: ComparedLimit | null, candidate: ComparedLimit | null,
/**
 * No analysed run of one side has the limit of a run of the other.
 */
moved: boolean, };

export type Marker = { time_ns: number, text: string, };

export type NameGpuParams = { capture: CaptureId, gpu: NamedGpu, };

export type NamedGpu = { name: string | null, constants: { [key in string]: number }, };

/**
 * What becomes of a capture's markers that the session does not have.
 */
export type NewerMarkers = "keep" | "discard";

export type NextAction = { "kind": "shorten-period", period_ns: number, } | { "kind": "name-gpu", constants: Array<string>, parameters: Array<string>, } | { "kind": "set-parameter", parameter: string, } | { "kind": "record-set", set: string, } | { "kind": "diagnose" } | { "kind": "collect", counters: Array<string>, };

export type NextStep = {
/**
 * The start of a sentence, such as "To judge Sampler, L3 misses". Each front end words the rest.
 */
purpose: string, action: NextAction, };

export type NodeKind = "operator" | "constant" | "raw" | "variable" | "counter";

export type NotCompared = { symbol: string,
/**
 * Completes "the counter is …".
 */
reason: string, };

/**
 * A rule that could not be judged.
 */
export type NotMeasured = { bottleneck: string, name: string, metal_id: string | null,
/**
 * Why not, and the cure.
 */
message: string,
/**
 * The metric sets that would measure it.
 */
sets: Array<string>,
/**
 * No one of them is enough.
 */
needs_all_sets: boolean,
/**
 * The parameters that need a value.
 */
parameters: Array<string>,
/**
 * The facts about the GPU that a table lacks, where it has the counters.
 */
constants: Array<string>,
/**
 * The columns that a table lacks.
 */
counters: Array<string>, };

/**
 * The parameters of a command that takes none.
 */
export type Nothing = Record<symbol, never>;

export type OpenParams = { file: FileId,
/**
 * Gives up the unsaved changes to the present session.
 */
discard?: boolean, newer_markers?: NewerMarkers, };

export type Opened = { captures: Array<CaptureInfo>,
/**
 * Null where the file was a single capture.
 */
session: SessionInfo | null, };

export type OwnCounterParams = { symbol: string, };

export type PeriodAdvice = {
/**
 * Null where no period is short enough.
 */
period_ns: number | null,
/**
 * The short name of the briefest zones that it would help, and their share now.
 */
name: string, own_share: number, };

export type PeriodAdviceParams = { scope: Scope, frames_only: boolean, };

export type PlatformInfo = { name: string, title: string,
/**
 * False for a catalogue of formulas, which has no registers to program.
 */
recordable: boolean, };

export type PlatformParams = { platform: string, };

export type Presentation = {
/**
 * The symbol that plays each role here.
 */
roles: Partial<Record<CounterRole, string>>,
/**
 * The series colour of each group of counters.
 */
colors: { [key in string]: number }, usual_tracks: Array<UsualTrack>, };

export type Problem = { code: ErrorCode,
/**
 * Starts in lower case, and has no full stop.
 */
cause: string,
/**
 * The best first. Empty if none is known.
 */
cure: Array<Cure>, };

export type Process = { pid: number, name: string, };

/**
 * As the user typed it. No shell reads it.
 */
export type Program = { path: string,
/**
 * Split at spaces, but for those in quotes.
 */
arguments: string,
/**
 * The app's own if empty.
 */
folder: string,
/**
 * A line of `NAME=VALUE` for each variable to add.
 */
environment: string, };

export type ProgramOutput = { text: string,
/**
 * Its start was dropped.
 */
is_cut: boolean,
/**
 * Nothing is left that could print more.
 */
is_complete: boolean, };

/**
 * In JSON its counts are decimal text, since they can outgrow JavaScript's numbers.
 */
export type RawField = { name: string,
/**
 * In bytes.
 */
offset: number, size: number,
/**
 * Where a 40-bit counter has its fifth byte, which stands apart from the other four.
 */
top_byte_offset: number | null, value: string,
/**
 * How far a counter had advanced at the next report.
 */
delta: string | null, };

export type RawReport = {
/**
 * Its number in the capture, repeats not counted.
 */
index: number, time_ns: number,
/**
 * The metric set that its counters were programmed for.
 */
set: string,
/**
 * Why the GPU wrote it.
 */
reason: string,
/**
 * What ran after it.
 */
context: number | string | null, hex: string, fields: Array<RawField>,
/**
 * It ends the interval before it and starts none of the window, so it has no deltas.
 */
closes: boolean, };

export type RawReportsParams = { scope: Scope, skip: number, limit: number, };

export type RecentFile = { file: FileRef, is_session: boolean, exists: boolean, };

export type RecordParams = { device: string,
/**
 * Several take turns.
 */
sets: Array<string>, period_ns: number, workload?: string, seed?: number,
/**
 * Until it is stopped, if left out.
 */
duration_ns?: number, };

export type RecordingStatus = { capture: CaptureId, running: boolean, error: Problem | null, };

export type RegisterChange = "same" | "changed" | "removed" | "added";

export type RegisterDiff = { left: RegisterList, right: RegisterList, pairs: Array<RegisterPair>, counter_pairs: Array<CounterPair>,
/**
 * How many of the writes that differ have no known slot.
 */
untraced_writes: number, };

export type RegisterDiffParams = { left: RegisterSource, right: RegisterSource, };

export type RegisterList = { platform: string, set: string,
/**
 * In programming order.
 */
writes: Array<RegisterWrite>, counters: Array<WiredCounter>,
/**
 * Whether this platform's writes can be tied to slots and counters.
 */
is_wired: boolean,
/**
 * Those that the device does not get included.
 */
blocks: Array<BlockChoice>, drivers: Array<DriverTally>,
/**
 * Why the device cannot record the set.
 */
problem: string | null, };

/**
 * One line of a side-by-side diff, with the position of its write on each side.
 */
export type RegisterPair = { change: RegisterChange, left: number | null, right: number | null, };

export type RegisterSource = { platform: string, set: string,
/**
 * Takes the set and the device from this capture, rather than from the catalogue and the attached GPU.
 */
capture?: CaptureId, };

/**
 * In the order of programming.
 */
export type RegisterType = "NOA" | "OA" | "FLEX";

export type RegisterWrite = { type: RegisterType, address: number, value: number,
/**
 * Null where the kernel's sources give none.
 */
name: string | null, fields: Array<BitField>, drivers: Array<DriverVerdict>, slots: Array<string>,
/**
 * Positions in the list's counters.
 */
counters: Array<number>, };

/**
 * Time that is no finding's: a little idleness, or work that meets no limit.
 */
export type Remainder = { bottleneck: string | null, title: string, cost: Cost, };

export type RemoveCounterParams = { symbol: string,
/**
 * Must be true to remove a counter that another uses.
 */
force?: boolean, };

/**
 * What a capture stands for in a comparison.
 */
export type Role = "baseline" | "candidate";

export type Roof = { name: string, peak: AnalysisParameter, };

export type Roofline = {
/**
 * The window as a whole. `None` if it has no operations or moves no bytes.
 */
total: RooflinePoint | null,
/**
 * One for each kernel or context that has both, longest first, and at most 500.
 */
points: Array<RooflinePoint>,
/**
 * Of the vector units.
 */
peak_gflops: AnalysisParameter,
/**
 * One for each precision of matrix work that a point stands for.
 */
matrix_roofs: Array<Roof>, peak_memory_gbps: AnalysisParameter,
/**
 * How operations are counted.
 */
method: string,
/**
 * Why the capture gives no roofline, and the cure.
 */
not_measured: string | null,
/**
 * The metric sets that would give one.
 */
sets: Array<string>, };

export type RooflinePoint = {
/**
 * The context's id or the kernel's name; null for the total.
 */
context: JsonValue, duration_ns: number,
/**
 * The kind of arithmetic that takes most of its time. Only those operations are counted.
 */
roof: string, flops_per_byte: number, gflops: number, memory_gbps: number,
/**
 * Of the lower ceiling at this intensity, from 0 to 1. `None` unless both ceilings are known.
 */
share_of_roof: number | null, };

export type RuleName = { bottleneck: string, name: string,
/**
 * The id of the rule in Metal's catalogue, if it is one of those.
 */
metal_id: string | null, };

export type RunRange = { start_ns: number, end_ns: number, };

export type SaveSessionParams = {
/**
 * Saves to a new file even if the session has one. A session that has a new name always does.
 */
as_new?: boolean, };

/**
 * Times are floats because the UI works them out from pixels. `to_ns` is exclusive.
 */
export type Scope = { capture: CaptureId, from_ns?: number, to_ns?: number, context?: Context,
/**
 * Only the zones whose name holds this, in any letter case, and the intervals in which nothing else ran.
 */
within?: string,
/**
 * `within` is the whole name.
 */
within_exactly?: boolean, };

export type SearchParams = { platform: string, query: string, device?: string, };

export type SearchResults = {
/**
 * All of them for an empty query.
 */
sets: Array<SetHit>,
/**
 * The best of `counter_count`.
 */
counters: Array<CounterHit>, counter_count: number, };

export type SeriesParams = { scope: Scope, counters: Array<string>, buckets: number, };

export type SessionCapture = { capture: CaptureId, role: Role | null, notes: string, };

export type SessionComparison = {
/**
 * The baseline, which may have no runs, and then the candidates.
 */
sides: Array<SessionSide>, per: Basis, warm_up_ns: number, derived: boolean,
/**
 * How the UI shows it. This changes no figure.
 */
display: JsonValue, };

/**
 * The work as the caller last saw it, and as the user has changed it since.
 */
export type SessionEdit = { from: SessionWork, to: SessionWork, };

export type SessionInfo = {
/**
 * Null until the session is saved.
 */
location: string | null,
/**
 * Whether it has changed since it was opened or saved.
 */
modified: boolean,
/**
 * Whether those changes are more than a passing comparison.
 */
worth_saving: boolean,
/**
 * Those that are open.
 */
captures: Array<SessionCapture>,
/**
 * Those that are not.
 */
absent: Array<AbsentCapture>,
/**
 * For each of `absent`, why.
 */
missing: Array<string>,
/**
 * As it was when the session was last saved.
 */
layout: JsonValue,
/**
 * Differs for each session that is opened or begun, so that no edit reaches another than its own.
 */
opening: number, name: string, notes: string, capture_notes: { [key in number]: string }, comparison: SessionComparison, };

/**
 * A capture, or a part of one.
 */
export type SessionRun = {
/**
 * In a file, the capture's position from 0. In the app, its id.
 */
capture: number, range: RunRange | null, context?: number | string, within?: string, within_exactly?: boolean, };

export type SessionSide = {
/**
 * Repeats of one measurement.
 */
runs: Array<SessionRun>,
/**
 * How far its timeline is moved against the baseline's. This changes no figure.
 */
shift_ns: number, };

/**
 * What is left out stays as it is.
 */
export type SessionUpdate = { name?: string, notes?: string, captures?: Array<SessionCapture>, layout?: JsonValue,
/**
 * Drops the captures that are absent.
 */
forget_missing?: boolean, };

export type SessionWork = {
/**
 * Differs for each session that is opened or begun, so that no edit reaches another than its own.
 */
opening: number, name: string, notes: string, capture_notes: { [key in number]: string }, comparison: SessionComparison, };

export type SetDetails = { symbol: string, name: string,
/**
 * What it is for, where that is known.
 */
description: string, guid: string | null, report_format: string | null,
/**
 * Why the chosen device cannot record it.
 */
problem: string | null, counters: Array<CatalogueCounter>, };

export type SetDetailsParams = { platform: string, set: string, device?: string, };

export type SetHit = { symbol: string, name: string,
/**
 * The letters of `symbol` that matched.
 */
hits: Array<number>, counters: number, };

export type SetInfo = { platform: string, symbol: string, name: string, description: string, guid: string, };

export type SettingParams = { key: string,
/**
 * Null removes the setting.
 */
value: JsonValue,
/**
 * The value as the caller last saw it. With it, only the difference is applied.
 */
from?: JsonValue, };

export type SettleParams = { symbol: string, rule: "sum" | "time_weighted_mean", };

/**
 * Ordered from least to most severe.
 */
export type Severity = "note" | "low" | "medium" | "high";

export type SideSummary = { name: string, runs: number, device: string, set: string, simulated: boolean,
/**
 * Over all runs.
 */
intervals: number,
/**
 * Over all runs. `None` for a table without durations.
 */
measured_ns: number | null,
/**
 * The range, context, zones and warm-up of its runs, for people: `after 1.000 s of warm-up, context 128`.
 */
part: string, };

export type Summary = { start_ns: number, end_ns: number, measured_ns: number, intervals: number, counters: Array<CounterSummary>, };

export type SummaryParams = { scope: Scope,
/**
 * All of them if left out.
 */
counters?: Array<string>,
/**
 * Also finds the least and greatest single interval, which takes longer.
 */
extremes?: boolean, };

export type SummaryRows = "name" | "process" | "zone" | "frame" | "context";

/**
 * Which defaults the parameters take.
 */
export type Thresholds = "scaled" | "published";

export type TimeRange = { start_ns: number, end_ns: number, };

export type TimeShare = { bottleneck: string, name: string,
/**
 * From 0 to 1.
 */
share: number, };

export type TraceParams = { capture: CaptureId, files: Array<FileId>, };

/**
 * In the order of display.
 */
export type TrackRole = "gaps" | "markers" | "bottlenecks" | "contexts" | "frames" | "work";

export type Unchecked = { name: string, reason: string, };

/**
 * A unit, spelt as in metric XML: `ns`, `us`, `hz`, `percent`, `bytes`, `gbps`, `events` and so on.
 * Tables add `ms`, `s`, `mhz`, `ghz` and `kib`; any other text is kept as it is.
 */
export type Unit = string;

export type UnitLoad = { name: string,
/**
 * The finding that it gives near its peak, or whose colour it takes.
 */
bottleneck: string,
/**
 * Of the peak, from 0 to 1, while the GPU was busy. `None` where the peak is unknown.
 */
share: number | null, value: number, peak: number | null, unit: Unit,
/**
 * What the value is.
 */
label: string,
/**
 * Where the peak comes from.
 */
source: string,
/**
 * The parameter that sets the peak, unless the counter is a share already.
 */
parameter: string | null,
/**
 * The capture's counters that the value comes from.
 */
counters: Array<string>, };

export type UnsavedCapture = { file: FileRef, bytes: number, modified_unix_s: number, };

/**
 * A column of which the file does not say whether it is a count or a level.
 */
export type UnsettledColumn = { symbol: string,
/**
 * What the user has chosen.
 */
rule: "sum" | "time_weighted_mean" | null, };

export type UsualTrack = {
/**
 * Symbols.
 */
counters: Array<string>, stacked: boolean, };

export type Verification = {
/**
 * Every check passed.
 */
passed: boolean,
/**
 * Of oascope.
 */
version: string, device: VerifiedDevice, checks: Array<VerifiedCheck>,
/**
 * What the capture has too little to tell. These neither pass nor fail.
 */
unchecked: Array<Unchecked>, };

export type VerifiedCheck = { name: string, passed: boolean, expected: string, measured: string, };

export type VerifiedDevice = { platform: string, title: string, simulated: boolean, pci_id: string, revision: number | null, driver: string | null,
/**
 * The version's numbers alone, since a kernel built at home can carry a name.
 */
kernel: string | null, timestamp_hz: number, cores: number | null, eus: number | null, intervals: number,
/**
 * The kinds of the capture's warnings.
 */
warnings: Array<string>, };

export type VerifyParams = { device: string, };

export type ViewParams = { capture: CaptureId, view: JsonValue,
/**
 * The view as the caller last saw it. With it, only the difference is applied.
 */
from?: JsonValue, };

export type Warning = {
/**
 * A stable word for scripts, such as `gap` or `truncated`.
 */
kind: string, message: string, };

export type WiredCounter = { symbol: string, name: string,
/**
 * In infix.
 */
equation: string, slots: Array<string>,
/**
 * Positions in the list's writes.
 */
writes: Array<number>, };

export type Work = {
/**
 * Those that take the most time, most first.
 */
names: Array<WorkVerdict>,
/**
 * How many more there are.
 */
others: number, };

export type WorkVerdict = {
/**
 * The short name, with its process where another has the same.
 */
label: string,
/**
 * Of the window's time, or in a table of its rows', from 0 to 1.
 */
share: number | null,
/**
 * What limits it. `None` if nothing does, or it had no interval to itself.
 */
finding: Finding | null,
/**
 * Empty if it had no interval to itself.
 */
speed_of_light: Array<UnitLoad>, kind: ZoneKind | null, name: string | null, short_name: string | null, process: Process | null, count: number,
/**
 * A zone that nests in another of the row adds none. `None` in a table that does not say how long its rows took.
 */
time_ns: number | null,
/**
 * The part of that time, from 0 to 1, which lies in intervals where no other work ran.
 */
own_share: number, longest: TimeRange,
/**
 * Its zones are statistics of several calls each, so the longest call is unknown.
 */
is_aggregate: boolean, };

export type Zone = { start_ns: number, end_ns: number, row: number,
/**
 * Above 1 where zones narrower than a pixel are merged. The name is then that of one of them.
 */
count: number,
/**
 * Its position in the list's names.
 */
name: number, };

/**
 * All zones of one kind and name, whatever their launch shape or process.
 */
export type ZoneChange = { kind: ZoneKind, short_name: string, difference_ns: number,
/**
 * In a run of the baseline and of the candidate, on average.
 */
calls: [number, number],
/**
 * It is one of the few to read first.
 */
leads: boolean, symbol: string, baseline: number, candidate: number,
/**
 * `None` for a change from zero.
 */
change_percent: number | null,
/**
 * The 95 % interval. `None` with too little data, or a baseline that cannot be told from zero.
 */
interval_percent: [number, number] | null, verdict: CompareVerdict,
/**
 * The change is still believable given how many counters were tested: `q_value` is at most 0.05.
 */
stands_out: boolean,
/**
 * The share of false discoveries to expect among this change and all stronger ones.
 */
q_value: number | null,
/**
 * Why there is no interval.
 */
reason: string | null, name: string, unit: Unit, basis: CompareBasis, };

export type ZoneKind = "frame" | "submit" | "pass" | "kernel" | "copy" | "cpu" | "context" | "marker" | "gap" | "bottleneck" | "label";

/**
 * Row by row, and in order of time within a row. Zones of one row do not overlap.
 */
export type ZoneList = { names: Array<ZoneName>, zones: Array<Zone>, };

export type ZoneName = { kind: ZoneKind, name: string, short_name: string, process: Process | null,
/**
 * What to take a stable colour from. For a context it is what a filter takes, or empty if none can.
 */
key: string, facts: Array<Fact>, };

export type ZoneRow = { start_ns: number, end_ns: number, context: Context | null,
/**
 * Of each counter asked for: a count as a rate per second, anything else as it is.
 */
levels: Array<number | null>, zones: ZoneSummary, };

/**
 * The zones of one row. What differs between them is `None`.
 */
export type ZoneSummary = { kind: ZoneKind | null, name: string | null, short_name: string | null, process: Process | null, count: number,
/**
 * A zone that nests in another of the row adds none. `None` in a table that does not say how long its rows took.
 */
time_ns: number | null,
/**
 * The part of that time, from 0 to 1, which lies in intervals where no other work ran.
 */
own_share: number, longest: TimeRange,
/**
 * Its zones are statistics of several calls each, so the longest call is unknown.
 */
is_aggregate: boolean, };

export type ZoneSummaryParams = { scope: Scope, by: SummaryRows, counters: Array<string>, limit: number, };

export type ZoneTrack = { id: string, name: string, role: TrackRole, process: Process | null,
/**
 * How many rows its zones are packed into.
 */
rows: number, };

export type ZonesParams = { scope: Scope, track: string,
/**
 * The width of the scope's range. Zones narrower than one are merged.
 */
pixels: number,
/**
 * For the track of bottlenecks.
 */
settings?: AnalysisSettings, };

export type Commands = {
  analyze: { params: AnalysisParams, result: Analysis | null },
  roofline: { params: AnalysisParams, result: Roofline | null },
  sets_to_diagnose: { params: DiagnosisParams, result: Array<string> },
  work: { params: AnalysisParams, result: Work },
  cancel: { params: CancelParams, result: null },
  next_events: { params: EventsParams, result: EventBatch },
  set_setting: { params: SettingParams, result: JsonValue },
  settings: { params: Nothing, result: { [key in string]: JsonValue } },
  capture_info: { params: CaptureParams, result: CaptureInfo },
  captures: { params: Nothing, result: Array<CaptureInfo> },
  close_capture: { params: CloseParams, result: null },
  reload_capture: { params: CaptureParams, result: null },
  save_capture: { params: CaptureParams, result: Destination | null },
  set_view: { params: ViewParams, result: JsonValue },
  settle_column: { params: SettleParams, result: null },
  view: { params: CaptureParams, result: JsonValue },
  fewest_sets: { params: FewestSetsParams, result: Array<string> },
  platforms: { params: Nothing, result: Array<PlatformInfo> },
  search_catalogue: { params: SearchParams, result: SearchResults },
  set_details: { params: SetDetailsParams, result: SetDetails },
  sets: { params: PlatformParams, result: Array<SetInfo> },
  sets_with_counter: { params: HoldersParams, result: Array<string> },
  compare: { params: CompareParams, result: CompareResult },
  explain: { params: ExplainParams, result: Explanation },
  raw_reports: { params: RawReportsParams, result: Array<RawReport> },
  export: { params: ExportParams, result: Array<string> },
  preview_export: { params: ExportRequest, result: Binary },
  choose_destination: { params: DestinationParams, result: Destination | null },
  choose_files: { params: Nothing, result: Array<FileRef> },
  discard_unsaved_capture: { params: FileParams, result: null },
  forget_recent_file: { params: FileParams, result: null },
  open_file: { params: OpenParams, result: Opened },
  recent_files: { params: Nothing, result: Array<RecentFile> },
  take_offered_files: { params: Nothing, result: Array<FileRef> },
  unsaved_captures: { params: Nothing, result: Array<UnsavedCapture> },
  frame_times: { params: FrameTimesParams, result: Binary },
  frames: { params: FramesParams, result: Array<FramesOfTrack> },
  period_advice: { params: PeriodAdviceParams, result: PeriodAdvice | null },
  install_metrics: { params: InstallParams, result: InstalledMetrics },
  launch: { params: LaunchParams, result: CaptureInfo },
  launch_permission: { params: Nothing, result: LaunchPermission },
  launch_status: { params: CaptureParams, result: LaunchStatus },
  gpu_choices: { params: CaptureParams, result: GpuChoices },
  name_gpu: { params: NameGpuParams, result: null },
  histogram: { params: HistogramParams, result: Histogram },
  intervals: { params: IntervalsParams, result: Binary },
  series: { params: SeriesParams, result: Binary },
  summary: { params: SummaryParams, result: Summary },
  devices: { params: Nothing, result: Devices },
  start_recording: { params: RecordParams, result: CaptureInfo },
  stop_recording: { params: CaptureParams, result: CaptureInfo },
  verify: { params: VerifyParams, result: Verification },
  diff_registers: { params: RegisterDiffParams, result: RegisterDiff },
  export_registers: { params: ExportRegistersParams, result: null },
  registers: { params: RegisterSource, result: RegisterList },
  close_session: { params: CloseSessionParams, result: null },
  edit_session: { params: SessionEdit, result: EditedSession },
  pack_session: { params: Nothing, result: Destination | null },
  save_session: { params: SaveSessionParams, result: SessionInfo | null },
  session: { params: Nothing, result: SessionInfo },
  update_session: { params: SessionUpdate, result: SessionInfo },
  add_traces: { params: TraceParams, result: CaptureInfo },
  check_user_counter: { params: CounterDraft, result: CounterCheck },
  remove_user_counter: { params: RemoveCounterParams, result: null },
  save_user_counter: { params: CounterDraft, result: null },
  user_counters: { params: Nothing, result: Array<Formula> },
  users_of_counter: { params: OwnCounterParams, result: Array<string> },
  zone_summary: { params: ZoneSummaryParams, result: Array<ZoneRow> },
  zones: { params: ZonesParams, result: ZoneList },
};
