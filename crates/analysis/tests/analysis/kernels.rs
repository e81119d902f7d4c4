//! Tables of kernels: the matrix engines, a verdict for each, and the GPU's name.

use oascope_analysis::{Action, Analysis};
use oascope_capture::Window;

use crate::{CATALOG, Sample, verdict};

const UNITRACE: &str = "Kernel,GlobalInstanceId,GpuTime[ns],GpuCoreClocks[cycles],XVE_ACTIVE[%],XVE_STALL[%],\
    XVE_INST_EXECUTED_ALU0_ALL_UTILIZATION[%],XVE_INST_EXECUTED_ALU1_ALL_UTILIZATION[%],\
    XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION[%],GPU_MEMORY_BYTE_READ[bytes],GPU_MEMORY_BYTE_WRITE[bytes]";

/// A kernel of 1 ms that never lacks threads, from its pipes' percentages and its GB/s.
fn kernel(name: &str, vector: u32, matrix: u32, gbps: u32) -> String {
    format!("{name},1,1000000,2400000,66,33,{vector},5,{matrix},{gbps}000000,0\n")
}

fn on_b580(rows: &str) -> Sample {
    Sample::named(&format!("{UNITRACE}\n{rows}"), "B580")
}

fn first(analysis: &Analysis) -> (&str, &str) {
    (&analysis.findings[0].bottleneck, &analysis.findings[0].title)
}

#[test]
fn the_busiest_unit_decides_and_the_advice_fits() {
    for (vector, matrix, gbps, bottleneck, title) in [
        (20, 61, 30, "matrix", "The matrix engine is the limit"),
        (20, 60, 30, "matrix", "The matrix engine does the work, but often waits"),
        (20, 65, 400, "memory", "Memory bandwidth is the limit"),
        (55, 30, 30, "shader", "Vector arithmetic around the matrix work"),
        (55, 0, 30, "shader", "Shader arithmetic is the limit"),
    ] {
        let analysis = on_b580(&kernel("k", vector, matrix, gbps)).analysis();
        let found = first(&analysis);
        assert!(found.0 == bottleneck && found.1.starts_with(title), "{found:?}, not {title}");
        let advice = analysis.findings.iter().flat_map(|finding| &finding.advice);
        assert!(!advice.into_iter().any(|it| it.contains("matrix engine")), "{title}");
    }
}

#[test]
fn a_matrix_kernel_whose_threads_mostly_stall_is_not_told_to_use_larger_tiles() {
    let analysis = on_b580(&kernel("spills", 11, 38, 26).replace(",66,33,", ",39,60,")).analysis();
    assert_eq!(first(&analysis), ("latency", "Stalled threads keep the matrix engine waiting"));
    assert!(analysis.findings[0].advice[0].contains("spill"));
}

#[test]
fn a_share_above_the_peak_says_that_the_peak_is_wrong() {
    let units = on_b580(&kernel("copy", 2, 0, 900)).analysis().speed_of_light;
    assert!(units.iter().any(|it| it.name == "Memory" && it.source.starts_with("too low")));
}

#[test]
fn amd_kernels_that_stall_on_strides_or_whose_conflicts_cost_little() {
    let strided = Sample::row("SQ_WAVES=9 MemUnitStalled=83 VALUBusy=6").analysis();
    assert_eq!(first(&strided).0, "load-store");
    let conflicts = "SQ_LDS_BANK_CONFLICT=900 SQ_INSTS_LDS=100";
    assert_eq!(first(&Sample::row(conflicts).analysis()).0, "slm-conflicts");
    assert!(Sample::row(&format!("{conflicts} LDSBankConflict=6")).analysis().findings.is_empty());
}

#[test]
fn matrix_work_of_a_precision_that_was_not_counted_still_has_a_roof() {
    let text = "Index,KernelName,BeginNs,EndNs,SQ_INSTS_VALU_MFMA_MOPS_F16,SQ_VALU_MFMA_BUSY_CYCLES,FETCH_SIZE,WRITE_SIZE\n\
        0,fp8,0,1000000,0,1276800000,400,100\n";
    let sample = Sample::named(text, "MI300X");
    let point = sample.analyzer().roofline(&Window::default(), &CATALOG).unwrap().total.unwrap();
    assert_eq!((&*point.roof, point.gflops.round()), ("Matrix, as FP16", 653_722.0));
}

#[test]
fn each_kernel_has_its_verdict_and_findings_cost_the_time_of_theirs() {
    let rows = [kernel("copy", 2, 0, 400), kernel("gemm", 5, 90, 30).repeat(3)].concat();
    let sample = on_b580(&rows);
    let analysis = sample.analysis();
    let shares = analysis.time_shares.iter().map(|it| (&*it.bottleneck, it.share));
    assert_eq!(Vec::from_iter(shares), [("matrix", 0.75), ("memory", 0.25)]);
    assert_eq!(analysis.verdict, "The matrix engine is the limit: 75 % of the time.");

    let work = sample.analyzer().work(&Window::default(), 10).unwrap().names;
    let verdicts = work.iter().map(|it| (&*it.finding.as_ref().unwrap().bottleneck, it.share));
    assert_eq!(Vec::from_iter(verdicts), [("matrix", Some(0.75)), ("memory", Some(0.25))]);
    assert_eq!(work[1].busiest_unit(), Some(("Memory", 400.0 / 456.0)));
}

#[test]
fn dispatches_too_brief_to_judge_take_their_kernels_verdict() {
    let brief = "tiny,1,2000,4800,66,33,5,5,90,10,0\n".repeat(500);
    let analysis = on_b580(&(brief + &kernel("copy", 2, 0, 400))).analysis();
    assert!(analysis.time_shares.iter().map(|it| it.share).eq([0.5, 0.5]), "{analysis:?}");
}

#[test]
fn a_table_with_no_gpu_asks_for_its_name_and_a_named_one_says_where_peaks_come_from() {
    let text = format!("{UNITRACE}\n{}", kernel("copy", 2, 0, 400));
    let memory = |analysis: &Analysis| {
        analysis.speed_of_light.iter().find(|unit| unit.name == "Memory").cloned().unwrap()
    };
    let unnamed = Sample::table(&text, [].into()).analysis();
    assert_eq!((memory(&unnamed).value, memory(&unnamed).share), (400.0, None));
    assert!(matches!(unnamed.next_step.unwrap().action, Action::NameGpu { .. }));

    let named = Sample::named(&text, "arc b580").analysis();
    assert!(memory(&named).source.starts_with("Arc B580: GDDR6"));
    assert_eq!((memory(&named).peak, named.next_step), (Some(456.0), None));

    let foreign = Sample::named(&text, "MI300X");
    assert!(foreign.capture.info().warnings.iter().any(|it| it.kind == "gpu-differs"));
    assert_eq!(memory(&foreign.analysis()).share, None);
}

#[test]
fn slots_of_a_named_xe2_overrule_the_halved_utilisation_of_older_tools() {
    // 160 EUs for 1,000,000 clocks have 80,000,000 matrix slots.
    let text = "Kernel,GlobalInstanceId,GpuTime[ns],GpuCoreClocks[cycles],XVE_INST_EXECUTED_ALU2_ALL[events],\
        XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION[%]\ngemm,1,400000,1000000,64000000,40\n";
    assert_eq!(Sample::named(text, "B580").analysis().findings[0].evidence[0].value, 80.0);
}

#[test]
fn matrix_work_lies_under_the_roof_of_its_precision() {
    // Half the peak of each for 1 ms: 304 compute units at 2.1 GHz, in counts of 512 operations.
    let text = "Index,KernelName,gpu-id,SQ_INSTS_VALU,SQ_INSTS_VALU_MFMA_MOPS_F16,SQ_INSTS_VALU_MFMA_MOPS_I8,\
        FETCH_SIZE,WRITE_SIZE,BeginNs,EndNs\n\
        0,half,0,1000,1276800000,0,400,100,0,1000000\n\
        1,bytes,0,1000,0,2553600000,400,100,2000000,3000000\n";
    let sample = Sample::named(text, "MI300X");
    let roofline = sample.analyzer().roofline(&Window::default(), &CATALOG).unwrap();
    let roofs = roofline.matrix_roofs.iter().map(|it| (&*it.name, it.peak.value.unwrap().round()));
    assert_eq!(
        Vec::from_iter(roofs),
        [("Matrix FP16", 1_307_443.0), ("Matrix INT8 or FP8", 2_614_886.0)]
    );
    for (point, roof) in roofline.points.iter().zip(&roofline.matrix_roofs) {
        assert!(point.roof == roof.name && (point.share_of_roof.unwrap() - 0.5).abs() < 1e-9);
    }
    let found = verdict(&sample.analysis(), "matrix");
    assert!(found.starts_with("The matrix cores do the work"), "{found}");
}
