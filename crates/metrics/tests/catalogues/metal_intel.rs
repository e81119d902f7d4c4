use crate::{Sheet, assert_covers, pairs, set};

const RAW: &str = "
    $RawMetalInputs=1 GPU_CoreClocks=1000 GPU_BusyTics=800 EUCoreCount=24 GPU_delta_timestamp=10
    EuActive_Flex0=9600 EuStall_Flex1=2400 VSEuActive_Flex6=1000 VSEuStall_Flex7=200
    PSEuActive_Flex12=7000 PSEuStall_Flex13=2000 gam_total_reads2ring=150 gam_total_writes2ring=50
    DRAMReads=100 DRAMWrites=25 PsInvocations=7001 VsInvocations=350 CsInvocations=9 DsInvocations=1200
    HsInvocations=0 TessDomain=3 IAVertices=400 IAPrimitives=200 ClipperPrimitives=150
    Pixels_2x2_Rasterized=2000 Pixels_2x2_Fail_HiZ_PrePS=300 Pixels_2x2_Fail_Early_PrePS=100
    Pixels_2x2_Fail_PostPS=60 Samples_2x2_Killed_PS=20 Samples_2x2_Written=900 Samples_2x2_Blended_Written=1100
    s0_ss0_sampler_is_busy=200 s0_ss1_sampler_is_busy=480 s0_ss0_sampler_is_bottleneck=120
    s0_ss1_sampler_is_bottleneck=40 s0_ss0_sampler_cache_miss=7 s0_ss1_sampler_cache_miss=3
    gam_l3_tlb_hit=30 gam_l3_tlb_miss=6 Shader_HDC_MemoryAccess=120
    GpuCoreClocks=2000 GpuTime=800 EuActive=14400 EuStall=4800 Sampler0Busy=700 Sampler1Busy=900
    SamplesWritten=11 SamplesBlended=13 SlmBytesRead=2 SlmBytesWritten=3 GtiReadThroughput=5 GtiWriteThroughput=7";

#[test]
fn each_derived_counter_follows_from_metals_raw_inputs() {
    let expected = "
        GPUUtilization=80 ShaderCoreActive=50 ShaderCoreStall=12.5 VertexCost=10 PixelCost=75 GTRingBW=16 DRAMBW=10
        PixelShaderInvocations=7001 VertexShaderInvocations=350 ComputeShaderInvocations=9
        PixelToVertexRatio=20 PixelsPerPrimitive=40 VerticesSubmitted=400 VerticesRendered=300
        VerticesRenderedPercent=75 VerticesPerClock=0.5 PrimitivesSubmitted=200 PrimitivesRendered=150
        PrimitivesRenderedPercent=75 PrimitivesClipped=50 PrimitivesClippedPercent=25 NumberOfPatches=0 TessFactor=0
        PixelsFailingHiZ=1600 PixelsFailingHiZPercent=20 PixelsFailingPostPS=240 PixelsFailingPostPSPercent=3
        PixelsWrittenToMemory=4400 PixelsProcessed=6400 PixelsProcessedPercent=80 PixelsDiscarded=80
        PixelsDiscardedPercent=1 PixelsWrittenPerClock=5.5 TextureUnitBusy=60 TextureUnitStalled=15
        SamplerL3Throughput=5120 L3GtiThroughput=2304 L3HitRate=82
        ALULimiter=30 ALUStall=10 Sampler0Limiter=35 Sampler1Limiter=45 PixelsWritten=44 PixelsBlended=52
        SharedLocalMemoryReadBytes=128 SharedLocalMemoryWriteBytes=192 GtiReadBytes=320 GtiWriteBytes=448";
    let sheet = Sheet::new(RAW);
    sheet.gives(expected);
    assert_covers(expected, set("metal-intel", "DerivedCounters"), 48);
    assert!(!sheet.counter("ShaderCoreActive").inferred);
}

#[test]
fn tessellation_and_silent_vertex_counters_take_the_other_branches() {
    Sheet::new(&format!("{RAW} HsInvocations=50 VsInvocations=0 VSEuActive_Flex6=0 VSEuStall_Flex7=0")).gives(
        "VertexShaderInvocations=1200 VerticesSubmitted=1200 VerticesRendered=150 VerticesRenderedPercent=12.5
         PrimitivesSubmitted=400 PrimitivesRendered=50 PrimitivesClipped=350 NumberOfPatches=50 TessFactor=8
         VertexCost=25",
    );
}

#[test]
fn an_idle_gpu_has_no_value_for_shares_of_busy_time() {
    Sheet::new(&format!("{RAW} GPU_BusyTics=0"))
        .gives("GPUUtilization=0 ShaderCoreActive=NaN VerticesPerClock=NaN");
}

#[test]
fn gen9_counters_supply_the_inputs() {
    let sheet = Sheet::new(
        "$EuCoresTotalCount=24 GpuTime=1000 GpuCoreClocks=2000 GpuBusy=80 EuActive=40 EuStall=20
         GtiReadThroughput=6400 GtiWriteThroughput=1600 RasterizedPixels=8000 HiDepthTestFails=1200
         EarlyDepthTestFails=400 PixelsFailingPostPsTests=240 SamplesKilledInPs=80 SamplesWritten=4800
         SamplesBlended=400 Sampler0Busy=20 Sampler1Busy=60 Sampler0Bottleneck=8 Sampler1Bottleneck=4
         SamplerL1Misses=80 L3Misses=36 ShaderMemoryAccesses=120 SlmBytesRead=128 SlmBytesWritten=192",
    );
    sheet.gives(
        "GPUUtilization=80 ShaderCoreActive=50 ShaderCoreStall=25 GTRingBW=8 PixelsFailingHiZ=1600
         PixelsFailingPostPSPercent=3 PixelsDiscarded=80 PixelsWrittenPerClock=3 TextureUnitBusy=75
         TextureUnitStalled=10 SamplerL3Throughput=5120 L3HitRate=82 ALULimiter=40 ALUStall=20 Sampler0Limiter=20
         Sampler1Limiter=60 PixelsWritten=4800 PixelsBlended=400 SharedLocalMemoryReadBytes=128
         SharedLocalMemoryWriteBytes=192 GtiReadBytes=6400 GtiWriteBytes=1600",
    );
    assert!(sheet.counter("ShaderCoreActive").inferred);
    assert_eq!(
        sheet.reason("VerticesPerClock"),
        "VerticesPerClock needs IAVertices (or its sources: IA_VERTEX), which this capture lacks"
    );
}

#[test]
fn xe2_counters_supply_the_inputs_even_without_an_eu_count() {
    Sheet::new(
        "GpuTime=1000 GpuCoreClocks=2000 AvgGpuCoreFrequency=2e9 GPU_BUSY=50 XVE_ACTIVE=40 XVE_STALL=5
         GPU_MEMORY_BYTE_READ=30000 GPU_MEMORY_BYTE_WRITE=2000 IA_VERTEX=600 IA_PRIMITIVE=200
         CLIPPER_PRIMITIVE_OUTPUT=150 RASTERIZER_SAMPLE_OUTPUT=6000 HIZ_DEPTH_TEST_FAIL_P=10 HIZ_DEPTH_TEST_FAIL_NP=20
         EARLY_DEPTH_STENCIL_TEST_FAIL_P=40 EARLY_DEPTH_STENCIL_TEST_FAIL_NP=80 POSTPS_DEPTH_STENCIL_TEST_FAIL=15
         SHADER_PIX_KILL=120 PIXEL_WRITE=3000 PIXEL_BLEND=100 SAMPLER_ACTIVE=30 SAMPLER_L3_READ=16 L3_MISS=5
         SLM_BYTE_READ=640 SLM_BYTE_WRITE=64",
    )
    .gives(
        "AvgGpuCoreFrequencyMHz=2000 ShaderCoreActive=80 ShaderCoreStall=10 DRAMBW=32 GTRingBW=32
         VerticesPerClock=0.6 VerticesRendered=450 PrimitivesClipped=50 PixelToVertexRatio=10 PixelsFailingHiZ=600
         PixelsFailingPostPS=60 PixelsDiscardedPercent=2 PixelsWrittenPerClock=3 PixelsBlended=100 TextureUnitBusy=60
         SamplerL3Throughput=1024 L3GtiThroughput=320 SharedLocalMemoryReadBytes=640 SharedLocalMemoryWriteBytes=64",
    );
}

#[test]
fn each_memory_reads_counter_passes_its_own_input_through() {
    let counters = set("metal-intel", "MemoryReads");
    let numbered =
        counters.counters().zip(1..).map(|(formula, value)| format!("{}={value} ", formula.symbol));
    let expected: String = numbered.collect();
    let sheet = Sheet::new(&expected.replace('=', "MD="));
    sheet.gives(&expected);
    assert_covers(&expected, counters, 41);
    assert!(pairs(&expected).iter().all(|(symbol, _)| sheet.counter(symbol).inferred));
}
