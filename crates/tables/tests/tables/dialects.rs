use oascope_tables::{Table, UNTIMED_ROW_NS};

use crate::*;

#[test]
fn unitrace_rows_start_at_their_query_and_last_their_gpu_time() {
    let table = parse(UNITRACE);
    assert_eq!((&*table.dialect.name, table.timed), ("unitrace", true));
    assert_eq!(spans(&table), [(0, 4000), (10_000, 11_000)]);
    assert_eq!(
        rules(&table),
        [
            ("GpuTime", SUM),
            ("XVE_ACTIVE", MEAN),
            ("L3_BYTE_READ", SUM),
            ("READ_RATE", MEAN),
            ("QueryBeginTime", PER_ROW),
            ("ReportLost", SUM)
        ]
    );
    assert_eq!(table.column("READ_RATE").unwrap().unit.as_deref(), Some("GBpS"));
    assert_eq!(values(&table, "XVE_ACTIVE"), [Some(64.705299), Some(6.89741e-6)]);
    assert_eq!(table.warnings, []);
}

#[test]
fn older_unitrace_logs_have_other_tables_repeated_headers_and_bare_names() {
    let table = parse(
        "=== Device Timing Summary ===\n\n Kernel, Calls, Time (ns)\n f, 3, 9874480\n\n== Kernel Metrics ==\n\n\
         Kernel,Device,SubDeviceId,GpuTime[ns],ReportLost,\nf<int, 2>(a, b),0,0,500,0,\n\n\
         Kernel,Device,SubDeviceId,GpuTime[ns],ReportLost,\ng,0,0,700,1,\n\n=== Kernel Properties ===\nKernel, SLM\nf, 8\n",
    );
    assert_eq!(labels(&table), [Some("f<int, 2>(a, b)"), Some("g")]);
    assert_eq!(spans(&table), [(0, 500), (500, 1200)]);
    assert_eq!((table.timed, table.durations_known), (false, true));
    assert_eq!(warning_kinds(&table), ["reports-lost", "untimed"]);
}

#[test]
fn rocprof_launch_details_are_not_counters() {
    let table = parse(ROCPROF_V1);
    assert_eq!(table.dialect.name, "rocprof-v1");
    assert_eq!(spans(&table), [(0, 500), (1000, 1250)]);
    assert_eq!(
        rules(&table),
        [
            ("GpuTime", SUM),
            ("TCC_HIT[0]", SUM),
            ("TCC_BUSY_sum", SUM),
            ("FETCH_SIZE", SUM),
            ("VALUBusy", MEAN),
            ("VALUInsts", MEAN),
            ("BeginNs", PER_ROW),
            ("EndNs", PER_ROW)
        ]
    );
    let table = parse(ROCPROF_COMPUTE);
    assert_eq!(table.dialect.name, "rocprof-compute");
    assert_eq!(
        rules(&table),
        [
            ("GpuTime", SUM),
            ("SQ_WAVES", SUM),
            ("SQC_DCACHE_REQ_READ_1", SUM),
            ("Start_Timestamp", PER_ROW),
            ("End_Timestamp", PER_ROW)
        ]
    );
}

#[test]
fn rocprofv3_lines_are_grouped_by_dispatch() {
    let table = parse(ROCPROF_V3);
    assert_eq!(table.dialect.name, "rocprofv3");
    assert_eq!(labels(&table), [Some("fill(int, int)"), Some("sum")]);
    assert_eq!(spans(&table), [(0, 341_440), (498_400, 498_500)]);
    assert_eq!(values(&table, "SQ_WAVES"), [Some(29194.0), Some(0.0)]);
    assert_eq!(values(&table, "TCC_HIT_sum"), [Some(7.0), None]);
}

#[test]
fn rocprofv3_instances_of_a_count_add_up() {
    let table = parse("Dispatch_Id,Counter_Name,Counter_Value\n1,SQ_WAVES,3\n1,SQ_WAVES,4\n");
    assert_eq!(values(&table, "SQ_WAVES"), [Some(7.0)]);
    assert!(warning_kinds(&table).contains(&"summed"));
}

#[test]
fn our_own_csv_keeps_its_contexts_and_rules() {
    let table = parse(OWN);
    assert_eq!(table.dialect.name, "oascope");
    assert_eq!(labels(&table), [Some("128"), Some("idle"), None, Some("=cmd")]);
    assert_eq!(
        rules(&table),
        [
            ("GpuTime", SUM),
            ("AvgGpuCoreFrequency", MEAN),
            ("GPU_BUSY", MEAN),
            ("XVE_STALL", MEAN),
            ("L3_MISS", SUM)
        ]
    );
    assert_eq!(values(&table, "L3_MISS"), [Some(5000.0), None, Some(7.0), Some(7.0)]);
}

#[test]
fn a_sample_lasts_until_the_next() {
    let table = parse(PLAIN);
    assert_eq!(spans(&table), [(0, 500_000), (500_000, 1_500_000), (1_500_000, 2_500_000)]);
    assert_eq!(rules(&table), [("time", PER_ROW), ("Reads", None), ("Load", MEAN)]);
}

#[test]
fn a_repeated_timestamp_has_no_length_and_leaves_the_others_theirs() {
    let table = parse("time[ns],Load[%]\n0,100\n9,0\n9,0\n10,0\n");
    assert_eq!((weights(&table), table.timed), (vec![9, 0, 1, 1], true));
}

#[test]
fn unusable_timestamps_show_the_table_by_dispatch_and_say_why() {
    for (text, cause) in [
        ("Reads\n1\n2\n", "no timestamps"),
        ("time,Reads\n1,1\n2,2\n", "no unit"),
        (
            "Start_Timestamp,End_Timestamp,Reads\n8.1097E+14,8.1097E+14,1\n8.1097E+14,8.1098E+14,1\n",
            "spreadsheet",
        ),
        ("start_ns,end_ns,Reads\n5,9,1\n20,10,1\n", "a later end"),
        ("start_ns,end_ns,Reads\n5,9,1\n,10,1\n", "line 3"),
        ("time,Reads\n01/02/2024 10:00,1\n01/02/2024 10:01,1\n", "year first"),
    ] {
        let table = parse(text);
        assert!(!table.timed && !table.durations_known, "{text}");
        assert_eq!(spans(&table), [(0, UNTIMED_ROW_NS), (UNTIMED_ROW_NS, 2 * UNTIMED_ROW_NS)]);
        let warning = table.warnings.iter().find(|warning| warning.kind == "untimed").unwrap();
        assert!(warning.message.contains(cause), "{}", warning.message);
    }
}

#[test]
fn timestamps_past_2_to_the_53_place_rows_exactly() {
    let table = parse(
        "start_ns,end_ns,Reads\n1766724740000000003,1766724740000000004,1\n1.766724740000000001e18,1766724740000000002,1\n",
    );
    assert_eq!(spans(&table), [(2, 3), (0, 1)]);
    assert_eq!(table.warnings, []);
}

#[test]
fn a_count_that_loses_digits_says_so() {
    assert_eq!(warning_kinds(&parse("duration_ns,Reads\n1,9007199254740992\n")), ["untimed"]);
    assert_eq!(
        warning_kinds(&parse("duration_ns,Reads\n1,9007199254740993\n")),
        ["rounded", "untimed"]
    );
    assert_eq!(warning_kinds(&parse("duration_ns,Reads\n1,4.82699E+12\n")), ["rounded", "untimed"]);
}

#[test]
fn constants_come_from_the_sysinfo_file_beside_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pmc_perf.csv");
    std::fs::write(&path, ROCPROF_COMPUTE).unwrap();
    assert!(Table::read(&path).unwrap().constants.is_empty());

    std::fs::write(
        folder.path().join("sysinfo.csv"),
        "gpu_model;cu_per_gpu;simd_per_cu;num_xcd\r\nMI100;120;4;\r\n",
    )
    .unwrap();
    let table = Table::read(&path).unwrap();
    assert_eq!(table.device_name.as_deref(), Some("MI100"));
    assert_eq!(
        Vec::from_iter(table.constants),
        [("CU_NUM".to_owned(), 120.0), ("SIMD_NUM".to_owned(), 480.0)]
    );

    std::fs::write(folder.path().join("pmc_perf.sysinfo.csv"), "nothing of use").unwrap();
    assert_eq!(warning_kinds(&Table::read(&path).unwrap()), ["sysinfo"]);
}

#[test]
fn whole_values_of_a_known_ratio_still_average() {
    let table = parse(
        "start_ns,end_ns,context,XVE_SHARED_FUNCTION_ACCESS_HOLD,DRAMBW,PixelsDrawn\n0,5,,3,12,0.5\n",
    );
    assert_eq!(
        rules(&table),
        [("XVE_SHARED_FUNCTION_ACCESS_HOLD", MEAN), ("DRAMBW", MEAN), ("PixelsDrawn", SUM)]
    );
    assert_eq!(table.columns[1].known.unwrap().unit.as_str(), "gbps");
}

#[test]
fn metals_raw_inputs_are_told_from_oa_values_of_the_same_name() {
    let raw = parse("EuActive,EUCoreCount,AMDStat_FrontEndBusy,AMDStat_L2Busy\n40,24,7,50\n");
    assert_eq!(raw.constants["RawMetalInputs"], 1.0);
    assert_eq!(
        rules(&raw),
        [
            ("EuActive", SUM),
            ("EUCoreCount", MEAN),
            ("AMDStat_FrontEndBusy", SUM),
            ("AMDStat_L2Busy", MEAN)
        ]
    );
    for text in [
        "EuActive[%]\n40\n",
        "EuActive\n40.5\n",
        "EuActive,GpuBusy\n40,50\n",
        "start_ns,end_ns,context,EuActive\n0,1,,40\n",
    ] {
        let table = parse(text);
        assert!(table.constants.is_empty() && table.columns[0].rule == MEAN, "{text}");
    }
    let either = parse("EuActive\n40\n");
    assert!(either.constants["RawMetalInputs"].is_nan() && either.columns[0].rule.is_none());
}

#[test]
fn a_plain_column_is_settled_by_its_unit_or_a_known_name_and_never_by_its_values() {
    for (heading, rule) in [
        ("Reads", None),
        ("gpu_temp", None),
        ("GPUBusy", None),
        ("Tasks", None),
        ("Memory (MiB)", None),
        ("Latency[ms]", None),
        ("Bytes used[bytes]", None),
        ("Allocated[bytes]", None),
        ("Heap[KiB]", None),
        ("Clock[ns]", None),
        ("Rate[number]", None),
        ("request_id", PER_ROW),
        ("Reads[events]", SUM),
        ("GPUBusy[ms]", SUM),
        ("Load %", MEAN),
        ("Core (C)", MEAN),
        ("XVE_ACTIVE", MEAN),
        ("TCC_HIT[3]", SUM),
    ] {
        for cells in ["60\n1,61", "0.5\n1,7000.25"] {
            let table = parse(&format!("duration_us,{heading}\n1,{cells}\n"));
            assert_eq!(table.columns[1].rule, rule, "{heading}");
            assert_eq!(table.columns[1].known.is_some(), heading == "XVE_ACTIVE", "{heading}");
        }
    }
    assert!(!parse("GPUTime,Other\n15.5,1\n").durations_known);
    let vouched = parse("GpuTime,GpuBusy,EuActive[%]\n15,50,40\n");
    assert!(vouched.durations_known && vouched.columns[1].rule == MEAN);
}

#[test]
fn a_device_column_tells_the_devices_apart_unless_it_has_a_unit() {
    for (heading, count) in [("Device", 2), ("gpu_index", 2), ("Device[%]", 1), ("GPU", 1)] {
        let table = parse(&format!("duration_us,{heading},Load[%]\n1,0,90\n1,1,10\n"));
        assert_eq!((table.devices.len(), table.columns.len()), (count, 4 - count), "{heading}");
    }
}

#[test]
fn rows_keep_their_weights_where_one_length_or_the_unit_is_missing() {
    let blank = parse("Kernel,duration_ns,Load[%]\nf,900,90\ng,,1\ng,100,1\n");
    assert_eq!((weights(&blank), blank.durations_known), (vec![900, 0, 100], false));
    let bare = parse("Kernel,duration,Load[%]\nf,0.9,90\ng,0.1,1\n");
    assert_eq!((weights(&bare), bare.durations_known), (vec![900_000, 100_000], false));
    let unordered = parse("Kernel,time_us,Load[%]\nf,900,90\ng,100,1\n");
    assert_eq!(unordered.column("Load").unwrap().rule, PER_ROW);
}

#[test]
fn a_sysinfo_file_that_the_table_disproves_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pmc_perf.csv");
    let table = "Dispatch_ID,Kernel_Name,GRBM_GUI_ACTIVE,Start_Timestamp,End_Timestamp\n0,f,8000000,0,500000\n";
    std::fs::write(&path, table).unwrap();
    for (dies, bandwidth) in [(1, None), (8, Some(&5324.8))] {
        let facts = format!(
            "cu_per_gpu,max_sclk,max_mclk,num_hbm_channels,num_xcd\n304,2100,1300,128,{dies}\n"
        );
        std::fs::write(folder.path().join("sysinfo.csv"), facts).unwrap();
        let table = Table::read(&path).unwrap();
        assert_eq!(table.constants.get("HBM_BW"), bandwidth);
        assert_eq!(table.warnings.iter().any(|it| it.message.contains("16000 MHz")), dies == 1);
    }
}
