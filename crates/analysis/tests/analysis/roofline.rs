use oascope_analysis::Analyzer;
use oascope_capture::Window;
use oascope_sim::{Settings, Workload};

use crate::{CATALOG, Sample};

#[test]
fn each_kernel_of_a_table_is_a_point() {
    // 1,000 instructions of 64 multiply-adds are 128,000 operations.
    let text = "Index,KernelName,gpu-id,SQ_INSTS_VALU,FETCH_SIZE,WRITE_SIZE,BeginNs,EndNs\n\
        0,copy,0,1000,400,100,1000,3000\n\
        1,gemm,0,50000,20,5,4000,9000\n\
        2,copy,0,1000,400,100,10000,12000\n";
    let constants = [("CU_NUM", 10.0), ("SCLK_MHZ", 2000.0), ("HBM_BW", 512.0)];
    let sample =
        Sample::table(text, constants.map(|(name, value)| (name.to_owned(), value)).into());
    let roofline = sample.analyzer().roofline(&Window::default(), &CATALOG).unwrap();
    assert_eq!(
        (roofline.peak_gflops.value, roofline.peak_memory_gbps.value),
        (Some(2560.0), Some(512.0))
    );
    let points: Vec<_> = roofline
        .points
        .iter()
        .map(|p| (p.context.as_str().unwrap(), p.flops_per_byte, p.gflops, p.share_of_roof))
        .collect();
    assert_eq!(points, [("gemm", 250.0, 1280.0, Some(0.5)), ("copy", 0.25, 64.0, Some(0.5))]);

    let unknown =
        Sample::table(text, [].into()).analyzer().roofline(&Window::default(), &CATALOG).unwrap();
    assert_eq!((unknown.peak_memory_gbps.value, unknown.points[0].share_of_roof), (None, None));
}

#[test]
fn simulated_workloads_lie_under_their_own_ceiling() {
    // 96 EUs of 16 lanes at 2.5 GHz, and LPDDR5X-9600 on 128 bits.
    let (gflops, gbps) = (7680.0, 153.6);
    for set in ["ComputeBasic", "VectorEngineProfile"] {
        for (workload, left_of_ridge) in
            [(Workload::MemoryBound, true), (Workload::ShaderBound, false)]
        {
            let sample =
                Sample::simulated(Settings::built_in("ptl", set).unwrap().workload(workload), 30);
            let roofline = sample.analyzer().roofline(&Window::default(), &CATALOG).unwrap();
            assert_eq!(
                (roofline.peak_gflops.value, roofline.peak_memory_gbps.value),
                (Some(gflops), Some(gbps))
            );
            let point = roofline.total.unwrap();
            assert_eq!(
                point.flops_per_byte < gflops / gbps,
                left_of_ridge,
                "{set} {workload}: {point:?}"
            );
            assert!(
                (0.4..1.0).contains(&point.share_of_roof.unwrap()),
                "{set} {workload}: {point:?}"
            );
        }
    }
}

#[test]
fn a_set_without_operations_names_one_that_has_them() {
    let sample = Sample::simulated(Settings::built_in("ptl", "DepthProfile").unwrap(), 10);
    let roofline = sample.analyzer().roofline(&Window::default(), &CATALOG).unwrap();
    assert!(
        roofline.total.is_none() && roofline.sets.contains(&"VectorEngineProfile".to_owned()),
        "{roofline:?}"
    );
}

#[test]
fn an_intel_table_asks_for_the_width_of_its_eus() {
    let sample = Sample::row(
        "GpuTime[ns]=1000 XVE_INST_EXECUTED_FP32[events]=500 GPU_MEMORY_BYTE_READ[bytes]=3000 GPU_MEMORY_BYTE_WRITE[bytes]=1000",
    );
    let roofline = |settings: &oascope_analysis::Settings| {
        Analyzer::new(&sample.capture, settings)
            .unwrap()
            .roofline(&Window::default(), &CATALOG)
            .unwrap()
    };
    let mut settings = oascope_analysis::Settings::default();
    assert!(
        roofline(&settings)
            .not_measured
            .unwrap()
            .starts_with("set the parameter flops_per_eu_clock")
    );
    settings.parameters.insert("flops_per_eu_clock".to_owned(), 32.0);
    assert_eq!(roofline(&settings).total.unwrap().flops_per_byte, 4.0);
}
