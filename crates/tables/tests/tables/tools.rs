//! The tools that people on Intel GPUs have, and rocprof's tables without counters.

use crate::*;

const SECTIONS: &str = "\
=== Device #0 Metrics ===
Kernel, GlobalInstanceId
\"blur\", 1
GpuTime[ns], GpuCoreClocks[cycles], XVE_ACTIVE[%]
400, 800, 80.500000
400, 800, 60.000000
step 1 done, loss 0.5
Kernel, GlobalInstanceId
\"NoKernel(Before sum)\", 900
GpuTime[ns], GpuCoreClocks[cycles], XVE_ACTIVE[%]
400, 800, 0.000000
=== Device #1 Metrics ===
Kernel, GlobalInstanceId
\"sum\", 1
GpuTime[ns], GpuCoreClocks[cycles], XVE_ACTIVE[%]
200, 400, 10.000000
";
const ONEPROF: &str = "\
== Raw Metrics ==
SubDeviceId,GpuTime[ns],EuAvgIpcRate[number],QueryBeginTime[ns],ReportReason,ContextId,
0,500,1.5,9000,1,32,
0,500,1.25,9500,1,32,
== Kernel Metrics ==
Kernel,SubDeviceId,GpuTime[ns],EuAvgIpcRate[number],QueryBeginTime[ns],ReportReason,ContextId,
blur,0,500,1.25,9500,1,32,
";
const INTERCEPT: &str = "\
kernel,GpuTime,GpuCoreClocks,EuActive,max_EuActive,,QueryBeginTime,OverrunOccured,
 ,ns,cycles,percent, ,,ns, ,
blur,2000,2200,70.5,100,,8000,FALSE,
blur,1000,1100,72.5,100,,11000,TRUE,
";
const VTUNE: &str = "\
Computing Task,Work Size:Global,Computing Task:Total Time,Computing Task:Instance Count,Computing Task:SIMD Width,XVE Array:Active(%),\"GPU Memory Bandwidth, GB/sec:Read\"
gemm,8 x 8,0.000009,100,16,90.5,20.25
[Outside any task],,,,,1.5,0.25
copy,64,0.000001,7,32,10.5,400.5
";
const GPU_TOP: &str =
    "Freq MHz req,Freq MHz act,IRQ /s,Power W gpu,RCS %,RCS se\n900,850,5.5,9.25,100,0\n";
const XPU_SMI: &str = "\
Timestamp, DeviceId, GPU Power (W), GPU Core Temperature (Celsius Degree), GPU Memory Used (MiB), GPU Energy Consumed (J)
23:59:59.500, 0, 200.50, 60.00, 80.25, 900.5
23:59:59.500, 1, 40.50, 30.00, 80.25, 100.5
00:00:00.500, 0, 201.50, 61.00, 80.25, 1101.5
00:00:00.500, 1, 40.50, 30.00, 80.25, 141.5
";
const MANGOHUD: &str = "\
os,cpu,gpu,ram,kernel,driver,cpuscheduler
Linux,A CPU,A GPU,16000000,6.12.0,,performance
fps,frametime,gpu_load,gpu_temp,gpu_core_clock,swap_used,elapsed
100.5,9.95,80,60,2400,0,1000
100.5,9.95,90,61,2400,0,2000
50.25,19.9,100,62,2400,0,4000
";
const KERNEL_TRACE: &str = "\
Kind,Agent_Id,Dispatch_Id,Kernel_Name,Start_Timestamp,End_Timestamp,Grid_Size_X
KERNEL_DISPATCH,Agent 2,1,f,1000000,1000080,1024
";
const STATISTICS: &str =
    "Name,Calls,TotalDurationNs,AverageNs,Percentage\nf,10,9000,900,89.5\ng,100,1000,10,10.5\n";

pub const ALL: [&str; 9] =
    [SECTIONS, ONEPROF, INTERCEPT, VTUNE, GPU_TOP, XPU_SMI, MANGOHUD, KERNEL_TRACE, STATISTICS];

fn calls(table: &Table) -> Vec<(usize, u64)> {
    table.rows.iter().map(|row| (row.call, row.calls)).collect()
}

#[test]
fn each_tool_is_named_and_its_columns_have_their_rules() {
    let expected: [(&str, &[_]); 9] = [
        ("unitrace", &[SUM, SUM, MEAN]),
        ("oneprof", &[SUM, MEAN, PER_ROW, PER_ROW, PER_ROW]),
        ("opencl-intercept-layer", &[SUM, SUM, MEAN, PER_ROW, PER_ROW, SUM]),
        ("vtune", &[SUM, SUM, MEAN, MEAN]),
        ("intel_gpu_top", &[MEAN; 6]),
        ("xpu-smi", &[MEAN, MEAN, MEAN, PER_ROW]),
        ("mangohud", &[MEAN, PER_ROW, MEAN, MEAN, MEAN, MEAN, PER_ROW]),
        ("rocprofv3", &[SUM, PER_ROW, PER_ROW]),
        ("rocprof-stats", &[SUM, SUM, SUM, PER_ROW, PER_ROW]),
    ];
    for (table, (name, rules)) in ALL.map(parse).iter().zip(expected) {
        let found = Vec::from_iter(table.columns.iter().map(|column| column.rule));
        assert_eq!((&*table.dialect.name, &*found), (name, rules));
    }
}

#[test]
fn sections_give_their_kernel_and_call_to_their_rows_whatever_the_program_prints() {
    let table = parse(&("a line of the program's\n".repeat(500) + SECTIONS));
    assert_eq!(labels(&table), [Some("blur"), Some("blur"), None, Some("sum")]);
    assert_eq!(calls(&table), [(0, 1), (0, 1), (2, 1), (3, 1)]);
    assert_eq!((table.devices.join(" "), table.rows[3].device), ("0 1".into(), 1));
    assert!(table.warnings[0].message.starts_with("line 507 is no row"));
}

#[test]
fn a_stream_that_numbers_no_calls_parts_them_by_empty_lines() {
    let header = "Kernel, GpuTime[ns], GpuCoreClocks[cycles], StreamMarker";
    for end in ["\n", "\r\n"] {
        let lines = [header, "f, 5, 9, 0", "f, 5, 9, 0", "", "f, 5, 9, 0", "g, 5, 9, 0", ""];
        assert_eq!(calls(&parse(&lines.join(end))), [(0, 1), (0, 1), (2, 1), (3, 1)]);
    }
}

#[test]
fn a_second_view_of_the_same_run_is_not_counted_again() {
    let table = parse(ONEPROF);
    assert_eq!(
        (spans(&table), warning_kinds(&table)),
        (vec![(0, 500), (500, 1000)], vec!["ignored"])
    );
}

#[test]
fn a_clock_that_wraps_does_not_place_the_rows() {
    let table = parse("Kernel,GpuTime[ns],QueryBeginTime[ns]\nf,10,223690000000\ng,20,2000000\n");
    assert_eq!(spans(&table), [(0, 10), (10, 30)]);
    assert!(table.warnings[0].message.contains("wraps"));
}

#[test]
fn a_row_of_statistics_stands_for_its_calls_and_lasts_their_time() {
    for (text, wanted) in [(VTUNE, [(0, 100), (1, 7)]), (STATISTICS, [(0, 10), (1, 100)])] {
        let table = parse(text);
        assert_eq!((calls(&table), weights(&table)), (wanted.into(), vec![9000, 1000]));
    }
}

#[test]
fn samples_last_from_one_of_their_gpu_to_the_next() {
    let (first, second) = ((0, 1_000_000_000), (1_000_000_000, 2_000_000_000));
    let dated = XPU_SMI.replace("23:", "2025-01-31T23:").replace("00:00:", "2025/02/01 00:00:");
    for text in [XPU_SMI, &dated] {
        assert_eq!(spans(&parse(text)), [first, first, second, second]);
    }
    assert_eq!(spans(&parse(MANGOHUD)), [(0, 1000), (1000, 2000), (2000, 4000)]);
}

#[test]
fn a_flag_written_as_a_word_is_heard() {
    assert_eq!(warning_kinds(&parse(INTERCEPT)), ["reports-lost"]);
}
