use oascope_tables::{Table, TableError};

use crate::*;

#[test]
fn other_kinds_of_file_are_no_table() {
    for text in [
        "",
        "Dear reader,\nthis is prose, and more prose.\n",
        "{\n \"rows\": [\n 1,\n 2\n ]\n}\n",
        "1,2\n3,4\n",
        "<a>\n1\n</a>",
    ] {
        assert!(matches!(Table::parse(text.as_bytes()), Err(TableError::NotATable)), "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, message) in [
        ("A;B\n1;2\n\n1,234;5\n", "line 4: the mark in \"1,234\" could be"),
        ("A,B\r\n1,2\r\n\r\nabout 3,4\r\n", "line 4: \"about 3\" in column A is not a number"),
        ("A,B\n1,2\n12,5,7\n", "line 3 has 3 cells, but the header has 2"),
        ("A,B,C\n1,2,3\n1,2\n1,2,3\n", "line 3 has 2 cells, but the header has 3"),
        ("Kernel,GpuTime[ns],Busy[%]\nf(a),10,12,5\n", "line 2 has 4 cells"),
        ("Kernel,A\nf,1\n\"g,2\nh,3\n", "line 3 opens a quote"),
        ("Kernel,A\nf,1\n\"g,2\nh,3\n\"i\",4\nj,5\n", "line 3 opens a quote"),
        ("A;Kernel\r1;f\r2;\"g\r3;h\r", "line 3 opens a quote"),
        ("Kernel,A,B\nf,1,1\ng;100;3\nh,1,3\n", "line 3 has 1 cells"),
        ("Kernel\tReads\nf\t9.000\ng\t500\n", "line 2: the mark in \"9.000\""),
        ("A,A[%]\n1,2\n", "line 1: two columns are named A"),
        (
            "Dispatch_Id,Counter_Name,Counter_Value\n1,VALUBusy,3\n1,VALUBusy,4\n",
            "line 3: this dispatch already has",
        ),
        ("Counter_Name,Counter_Value\nSQ_WAVES,3\n", "lacks its Dispatch_Id column"),
        ("start_ns,end_ns,context,A\n", "no rows"),
        ("Index,KernelName,grd\n0,f,1\n", "no column of counter values"),
        ("=== Device Timing Summary ===\nKernel,Calls\nf,1\n", "unitrace with no table of metrics"),
        ("gpu_arch,cu_per_gpu\ngfx908,120\n", "description of a GPU"),
        ("Kernel, IP[Address], Active[Events]\nf, 2e8, 1\n", "stall sampling"),
        ("ID,Process Name,Host Name,Kernel Name,x\n0,a,b,f,1\n", "Nsight Compute"),
        ("Application,SwapChainAddress,GPUTime\na,0x1,1\n", "PresentMon"),
        ("draw_start,draw_end,time_us\n1,2,3\n", "INTEL_MEASURE"),
        ("[{\n\"rc6\": {\n\"value\": 1\n}}]", "intel_gpu_top"),
        ("start_ns,end_ns,context,A,count,own_share\n0,1,,1,1,1\n", "CSV by zone"),
        (
            &format!("{UNITRACE}copy[SIMD32 {{1; 1; 1}} {{4; 2; 1}}],20\n\nDone\n"),
            "line 8 has 2 cells",
        ),
    ] {
        let error = Table::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?} gave: {error}");
    }
}

#[test]
fn a_last_line_cut_short_is_left_out() {
    let table = parse(&ROCPROF_COMPUTE[..ROCPROF_COMPUTE.len() - 40]);
    assert_eq!((table.rows.len(), warning_kinds(&table)), (1, vec!["truncated"]));
}

#[test]
fn a_cut_inside_the_last_cell_and_a_note_among_the_rows_are_warned_of() {
    let own = "start_ns,end_ns,context,Reads\n0,10,,5000\n10,20,,6000";
    assert!(parse(own).warnings.is_empty());
    assert_eq!(warning_kinds(&parse(&own[..own.len() - 2])), ["possibly-truncated"]);
    let noted = parse("duration_us,Reads\n1,5\nAfter the fix\n1,7\n");
    assert_eq!((noted.rows.len(), warning_kinds(&noted)), (2, vec!["ignored", "untimed"]));
}

#[test]
fn prose_with_a_separator_is_no_faulty_row() {
    let wrapped = parse("Kernel,Reads\n\"gemm\nlarge, tiled\",5\ncopy,7\n");
    assert_eq!(labels(&wrapped), [Some("gemm\nlarge, tiled"), Some("copy")]);
    let noted = parse("Kernel,Reads\nf,5\nNote: before; after\ng,7\n");
    assert_eq!(values(&noted, "Reads"), [Some(5.0), Some(7.0)]);
}

#[test]
fn a_table_cut_or_damaged_anywhere_stays_consistent() {
    for text in [UNITRACE, ROCPROF_V3, OWN, PLAIN] {
        for at in 0..text.len() {
            let mut damaged = text.as_bytes().to_vec();
            damaged[at] = b"\",\n\xff9e-"[at % 7];
            for table in [&damaged[..], &damaged[..at]].into_iter().flat_map(Table::parse) {
                assert!(table.columns.iter().all(|column| column.values.len() == table.rows.len()));
                assert!(table.rows.iter().all(|row| row.start_ns <= row.end_ns));
            }
        }
    }
}
