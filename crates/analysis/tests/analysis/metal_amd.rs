//! Metal's five AMD bottlenecks from its raw inputs, on each side of each published threshold.

use oascope_analysis::Analysis;

use crate::{Sample, metal_ids_ruled_out, verdict};

/// `@` stands for `AMDStat_`, and `#` for `AMDStat_Compute_`. Over 1,000 busy clocks at 1 GHz:
/// 200 ALU cycles are 1 % of 20 compute units; 200 clocks of waiting are 1 % of 50 wavefronts of 400 clocks;
/// 1,000 bytes are 1 GB/s of a peak of 128; and 32,000 pixels are the peak of 8 ROPs.
const CALM: &str = "
    $NumSE=2 $NumSH=1 $NumCUPerSH=10 $NumROP=8 $SysClkFreq=100000 $MemClkFreq=200000 $MemBusWidth=256
    @GPU_Engine_Ticks=1000 @GPU_Engine_Busy_Ticks=1000
    MTLStatShaderCost=60 MTLStatComputeCost=0 MTLStatVertexCost=20 MTLStatFragmentCost=50
    @Shader_SALU_Cycles=1000 @Shader_VALU_Cycles=7000 #SALU_Inst_Cycles=0 #VALU_Inst_Cycles=0
    @SamplerBusy=30 #Waves_Executed=50 #Accum_Prev_Cycles=80000 #WAIT_CNT_VM=2000 #Wait_Inst_VMEM=0
    @L2Busy=100 @WriteSize=1000 @FetchSize=9000 @CBBusy=100 @CBMemRead=0 @CBMemWritten=10000
    @ZUnitBusy=100 @DBTileRead=1000 @DBQuadRead=1000 @DBTileWrite=500 @DBQuadWrite=500
    @PixelsDrawn=3200 @PostFSExports=600 @PostFSQuads=600
    @FrontEndBusy=300 @FrontEndStall=200 @FrontEndStarvedBusy=500 @ParameterCacheStall=7";

fn analysis(changes: &str) -> Analysis {
    Sample::row(&format!("{CALM} {changes}").replace('#', "@Compute_").replace('@', "AMDStat_"))
        .analysis()
}

#[track_caller]
fn check(bottleneck: &str, common: &str, cases: &[(&str, &str)]) {
    for (changes, expected) in cases {
        assert_eq!(
            verdict(&analysis(&format!("{common} {changes}")), bottleneck),
            *expected,
            "{changes}"
        );
    }
}

#[test]
fn all_five_are_present_and_clear_on_a_calm_gpu() {
    assert_eq!(
        metal_ids_ruled_out(&analysis("")),
        [
            "analysis_TextureSamplingInst_bound",
            "analysis_memory_bound",
            "analysis_pixelRate_bound",
            "analysis_primitiveRate_bound",
            "analysis_shaderALU_bound",
        ]
    );
}

#[test]
fn alu_bound_is_above_75_percent_for_each_stage_that_costs_over_70() {
    check(
        "shader",
        "@Shader_VALU_Cycles=14200",
        &[
            ("MTLStatFragmentCost=70", ""),
            ("MTLStatFragmentCost=71 @Shader_VALU_Cycles=14000", ""),
            ("MTLStatFragmentCost=71", "Fragment shader arithmetic is the limit (0.3, high)"),
            (
                "MTLStatFragmentCost=71 MTLStatVertexCost=71",
                "Vertex shader arithmetic is the limit (0.3, high); Fragment shader arithmetic is the limit (0.3, high)",
            ),
            ("MTLStatComputeCost=71", ""),
            (
                "MTLStatComputeCost=71 #VALU_Inst_Cycles=15200",
                "Compute shader arithmetic is the limit (0.3, high)",
            ),
        ],
    );
}

#[test]
fn sampling_bound_needs_quiet_alus_a_busy_sampler_and_waiting_wavefronts() {
    check(
        "sampler",
        "@Shader_VALU_Cycles=2800 @SamplerBusy=61 #WAIT_CNT_VM=8200 MTLStatShaderCost=71",
        &[
            ("", "Shaders wait on texture sampling (0.3, high)"),
            ("MTLStatVertexCost=71", "Vertex shaders wait on texture sampling (0.3, high)"),
            ("MTLStatFragmentCost=71", "Fragment shaders wait on texture sampling (0.3, high)"),
            ("MTLStatComputeCost=71", "Compute shaders wait on texture sampling (0.3, high)"),
            ("MTLStatShaderCost=70", ""),
            ("@Shader_VALU_Cycles=3000", ""),
            ("@SamplerBusy=60", ""),
            ("#WAIT_CNT_VM=8000", ""),
        ],
    );
}

#[test]
fn memory_bound_is_above_70_percent_of_the_peak_over_all_three_blocks() {
    // 89.6 GB/s is the threshold, and the calm GPU moves 10 in each block.
    let bound = "Memory bandwidth is the limit (0.3, medium)";
    check(
        "memory",
        "",
        &[
            ("@FetchSize=68500", ""),
            ("@FetchSize=68700", bound),
            ("@CBMemWritten=69700", bound),
            ("@DBTileRead=8500", bound),
            ("@FetchSize=68700 $MemBusWidth=384", ""),
        ],
    );
}

#[test]
fn pixel_rate_bound_is_above_80_percent_of_a_peak_that_blending_halves() {
    check(
        "pixel-backend",
        "",
        &[
            ("@PixelsDrawn=25600", ""),
            ("@PixelsDrawn=25700", "The pixel rate is the limit (0.3, low)"),
            ("@PixelsDrawn=25700 @PostFSExports=1200", "The pixel rate is the limit (0.3, low)"),
            (
                "@PixelsDrawn=25700 @PostFSExports=1800",
                "The pixel rate into many render targets is the limit (0.3, medium)",
            ),
            ("@PixelsDrawn=12800 @CBMemRead=1", ""),
            (
                "@PixelsDrawn=12900 @CBMemRead=1",
                "The rate of blended pixels is the limit (0.3, medium)",
            ),
        ],
    );
}

#[test]
fn primitive_rate_bound_needs_a_starved_front_end_that_is_not_stalled() {
    // Over two shader engines, starved is above 1,200 clocks and stalled is from 600 on.
    let reuse = "Poor vertex reuse starves the front end (0.3, medium)";
    check(
        "vertex",
        "@FrontEndStarvedBusy=1300",
        &[
            ("", reuse),
            ("@FrontEndBusy=999", reuse),
            ("@FrontEndBusy=1000", "The front end is at its limit (0.3, low)"),
            ("@ParameterCacheStall=70", reuse),
            (
                "@ParameterCacheStall=71",
                &format!("Vertex shader outputs fill the parameter cache (0.3, high); {reuse}"),
            ),
            ("@FrontEndStarvedBusy=1200", ""),
            ("@FrontEndStall=600", ""),
            ("@FrontEndBusy=0", ""),
        ],
    );
}
