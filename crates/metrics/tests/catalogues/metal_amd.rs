use crate::{Sheet, assert_covers, set};

/// 20 compute units at 1.5 GHz. `@` stands for `AMDStat_`, and `#` for `AMDStat_Compute_`.
const RAW: &str = "
    $NumSE=2 $NumSH=1 $NumCUPerSH=10 $NumROP=8 $SysClkFreq=150000
    MTLStat_nSec=833 MTLStatShaderCost=90 MTLStatComputeCost=0 MTLStatVertexCost=18 MTLStatFragmentCost=72
    @GPU_Engine_Ticks=1250 @GPU_Engine_Busy_Ticks=1000 @Shader_SALU_Cycles=1000 @Shader_VALU_Cycles=7000
    @Shader_SMEM_Cycles=100 @Shader_VMEM_Cycles=200 @Shader_SCA_Cycles=400 @Shader_EXP_Cycles=800
    @Shader_MISC_Cycles=1500 #SALU_Inst_Cycles=2000 #VALU_Inst_Cycles=11000
    @SamplerBusy=61 @TessellatorBusy=3 @ParameterCacheStall=7 @TexUnitBusy=44 @TexUnitStall=11
    @L2CacheRequest=3000 @L2Busy=50 @WriteSize=1000 @FetchSize=9000 @CBMemRead=600 @CBMemWritten=2600 @CBBusy=40
    @DBTileRead=10 @DBQuadRead=100 @DBTileWrite=20 @DBQuadWrite=300 @ZUnitBusy=25
    @DSInvocations=0 @VSInvocations=300 @CSInvocations=17 @PSInvocations=2600 @HSInvocations=0
    @PreHiZTotalQuadsCount=1000 @IAVertices=500 @VSVerticesIn=350 @VerticesReuse=1 @IAPrimitives=200
    @CInvocations=800 @CPrimitives=120 @CulledPrims=70 @ClippedPrims=10 @ZeroAreaCulledPrims=30
    @ClippingCulledPrims=24 @HiZTilesTotalCount=64 @HiZTilesCulledCount=16
    @PreZSamplesPassingZ=101 @PreZSamplesFailingZ=102 @PreZSamplesFailingS=103
    @PostZSamplesPassingZ=750 @PostZSamplesFailingZ=200 @PostZSamplesFailingS=50
    @PreZQuadsCount=880 @FSQuadsCount=650 @PostFSPixels=2400 @PostFSExports=1200 @PostFSQuads=600
    @PixelsDrawn=3200 @QuadsDrawn=900 @QuadFragmentsDrawn=1100
    #Waves_Executed=50 #SALU_Insts=1000 #VALU_Insts=5000 #VMEM_WR_Insts=100 #VMEM_RD_Insts=500 #SMEM_RD_Insts=150
    #BRANCH_Insts=200 #Accum_Prev_Cycles=80000 #Busy_Cycles=800 #WAIT_CNT_VM=9000 #Wait_Inst_VMEM=3000
    #WAIT_CNT_EXP=300 #Wait_Export_Alloc=500 #WAIT_CNT_LGKM=1000 #LDS_Wait=1400
    @ROPStalledTicks=90 @TextureCacheMiss=15 @TextureCacheHit=85
    @IAMemReadBin0=8 @IAMemReadBin1=7 @IAMemReadBin2=6 @IAMemReadBin3=5 @IAMemReadBin4=4 @IAMemReadBin5=3
    @IAMemReadBin6=2 @IAMemReadBin7=5 @FrontEndBusy=300 @FrontEndStall=200 @FrontEndStarvedBusy=500
    @VSStalledTicks=250 @VSStarvedBusyTicks=400";

fn sheet(changes: &str) -> Sheet {
    Sheet::new(&format!("{RAW} {changes}").replace('#', "@Compute_").replace('@', "AMDStat_"))
}

#[test]
fn each_derived_counter_follows_from_metals_raw_inputs() {
    let expected = "
        GPUTime=833 GPUBusy=80 GPUStall=20 ShaderCoreUtilization=90 ShaderCoreALUActive=40 ShaderCoreStall=35
        SamplerBusy=61 TessellatorBusy=3 ParameterCacheStall=7 TextureUnitBusy=44 TextureUnitStall=11
        L2CacheThroughput=6 ColorBlockDramBandwidth=12 DepthBlockDramBandwidth=3 L2CacheDramBandwidth=30
        VSInvocation=300 CSInvocation=17 PSInvocation=2600 VertexDuration=20 FragmentDuration=80
        PixelsRasterized=4000 PixelToVertexRatio=8 PixelPerTriangle=20 VerticesSubmitted=500
        NumberOfPatchesSubmitted=0 AverageTessFactor=0 VerticesReused=200 VerticesReusedPercentage=40
        VerticesRendered=350 VerticesRenderedPercentage=70 PrimitivesSubmitted=200
        PrimitivesRendered=120 PrimitivesRenderedPercentage=60
        NumberOfCulledPrimitives=70 NumberOfCulledPrimitivesPercentage=35
        NumberOfClippedPrimitives=10 NumberOfClippedPrimitivesPercentage=5
        ZeroAreaCullPrims=30 ZeroAreaCullPrimsPercentage=15 ClipperCullPrims=24 ClipperCullPrimsPercentage=12
        HierarchicalZTotalTilesCount=64 HierarchicalZFailPercentage=25
        PreZPassSampleCount=101 PreZFailSampleCount=102 PreZStencilFailSampleCount=103
        PostZPassSampleCount=750 PostZFailSampleCount=200 PostZStencilFailSampleCount=50
        PreZFailPercentage=23 PostZFailPercentage=15 NumMRT=2 PixelsDrawn=1600 PixelsDrawnPercentage=45
        FragmentsDrawn=2200 PixelsDiscardedPercentage=5 ALUInstructionPerInvocation=120
        MemInstructionPerInvocation=15 ControlInstructionPerInvocation=4 ALUToMemRatio=8
        AverageWavefrontLatency=400 AverageWavesInflight=2.5 MemoryStallPerWavefront=45 ExportStallPerWavefront=4
        LdsStallPerWavefront=7 ROPStall=9 TextureCacheMissRate=15 VertexMemoryFetchLatency=422.4
        PixelRate=8 PrimitiveRate=0.6 VertexRate=0.7 PeakPrimitiveRate=2 PeakVertexRate=2 PeakPixelRate=32
        PrimitiveRatePercentage=30 VertexRatePercentage=35 PixelRatePercentage=25";
    let sheet = sheet("");
    sheet.gives(expected);
    assert_covers(expected, set("metal-amd", "DerivedCounters"), 77);
    assert!(sheet.counter("PixelsDrawn").inferred && !sheet.counter("PixelRate").inferred);
}

#[test]
fn the_other_branches_and_the_caps() {
    sheet("@HSInvocations=9 @DSInvocations=777").gives(
        "VSInvocation=777 VerticesSubmitted=350 NumberOfPatchesSubmitted=500 AverageTessFactor=0.7
         PrimitivesSubmitted=800 PrimitivesRenderedPercentage=15",
    );
    sheet("MTLStatComputeCost=77").gives("ShaderCoreUtilization=77 ShaderCoreALUActive=65");
    sheet("@VerticesReuse=0 @FSQuadsCount=0 @PostFSPixels=0 @QuadFragmentsDrawn=900")
        .gives("VerticesReused=0 PreZFailPercentage=0 PostZFailPercentage=22 FragmentsDrawn=1600");
    sheet("@GPU_Engine_Ticks=900 @Shader_VALU_Cycles=1e6 #WAIT_CNT_VM=1e6 #WAIT_CNT_EXP=1e6 #LDS_Wait=1e6").gives(
        "GPUBusy=100 ShaderCoreALUActive=100 ShaderCoreStall=0 MemoryStallPerWavefront=99 ExportStallPerWavefront=99
         LdsStallPerWavefront=99",
    );
}

#[test]
fn rocprof_counters_and_sysinfo_supply_the_compute_inputs() {
    let sheet = Sheet::new(
        "$CU_NUM=20 $SE_NUM=2 $SCLK_MHZ=1500 $L2_CHANNEL_NUM=4 GRBM_COUNT=1250 GRBM_GUI_ACTIVE=1000 SQ_WAVES=50
         SQ_BUSY_CYCLES=800 SQ_INSTS_VALU=5000 SQ_INSTS_SALU=1000 SQ_INSTS_VMEM_RD=500 SQ_INSTS_VMEM_WR=100
         SQ_INSTS_SMEM=150 SQ_INSTS_BRANCH=200 SQ_ACTIVE_INST_VALU=11000 SQ_INST_CYCLES_SALU=2000
         SQ_ACCUM_PREV_HIRES=80000 TCC_REQ_sum=3000 TCC_BUSY_sum=2000 FETCH_SIZE=4 WRITE_SIZE=1
         MemUnitBusy=44 MemUnitStalled=11",
    );
    sheet.gives(
        "GPUBusy=80 GPUStall=20 ShaderCoreALUActive=65 ALUToMemRatio=8 ControlInstructionPerInvocation=4
         AverageWavefrontLatency=400 AverageWavesInflight=2.5 L2CacheThroughput=6 L2CacheDramBandwidth=15.36
         TextureUnitBusy=44 TextureUnitStall=11 PeakVertexRate=2",
    );
    assert!(sheet.counter("ShaderCoreALUActive").inferred);
    assert!(sheet.reason("PeakPixelRate").contains("needs NumROP"));
}
