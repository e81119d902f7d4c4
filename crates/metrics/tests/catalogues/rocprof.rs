use crate::{Sheet, assert_covers, set};

#[test]
fn each_standard_metric_follows_from_the_raw_counters() {
    let expected = "
        GPUBusy=80 Wavefronts=50 VALUInsts=100 SALUInsts=20 SFetchInsts=3 GDSInsts=1 VFetchInsts=8 VWriteInsts=1.5
        LDSInsts=5 VALUUtilization=75 VALUBusy=55 SALUBusy=10 ALUStalledByLDS=4 LDSBankConflict=2
        FETCH_SIZE=5.5 FetchSize=5.5 WRITE_SIZE=3 WriteSize=3 L2CacheHit=90 MemUnitBusy=35 MemUnitStalled=6
        WriteUnitStalled=3 MfmaUtil=30";
    Sheet::new(
        "$SE_NUM=2 $CU_NUM=20 $SIMD_NUM=80 $MAX_WAVE_SIZE=64 GRBM_COUNT=1250 GRBM_GUI_ACTIVE=1000 SQ_WAVES=50
         SQ_INSTS_VALU=5000 SQ_INSTS_SALU=1000 SQ_INSTS_SMEM=150 SQ_INSTS_GDS=50 SQ_INSTS_VMEM_RD=500
         SQ_INSTS_VMEM_WR=100 TA_FLAT_READ_WAVEFRONTS_sum=100 TA_FLAT_WRITE_WAVEFRONTS[0]=20
         TA_FLAT_WRITE_WAVEFRONTS[1]=5 SQ_INSTS_LDS=300 SQ_INSTS_FLAT_LDS_ONLY=50 SQ_ACTIVE_INST_VALU=11000
         SQ_THREAD_CYCLES_VALU=528000 SQ_INST_CYCLES_SALU=2000 SQ_WAIT_INST_LDS=500 SQ_LDS_BANK_CONFLICT=400
         TCC_EA_RDREQ_sum=96 TCC_EA_RDREQ_32B_sum=16 TCC_EA_WRREQ_sum=64 TCC_EA_WRREQ_64B_sum=32
         TCC_HIT[0]=40 TCC_HIT[31]=50 TCC_MISS=10 TA_TA_BUSY[0]=700 TA_TA_BUSY[1]=100
         TCP_TCP_TA_DATA_STALL_CYCLES_max=120 TCC_EA_WRREQ_STALL[0]=10 TCC_EA_WRREQ_STALL[1]=30
         SQ_VALU_MFMA_BUSY_CYCLES=24000",
    )
    .gives(expected);
    assert_covers(expected, set("rocprof", "DerivedMetrics"), 23);
}

#[test]
fn the_mi300_sums_its_clocks_over_dies() {
    let counters = "GRBM_GUI_ACTIVE=8000 SQ_ACTIVE_INST_VALU=11000";
    Sheet::new(&format!("{counters} $SIMD_NUM=80 $XCD_NUM=8")).gives("VALUBusy=55");
    for sign in ["$SIMD_NUM=80 TCC_EA0_RDREQ_sum=96", "$SIMD_NUM=1216"] {
        let sheet = Sheet::new(&format!("{counters} {sign}"));
        assert!(sheet.reason("VALUBusy").contains("needs XCD_NUM"), "{sign}");
    }
}

#[test]
fn the_width_of_a_read_follows_the_chip() {
    let reads = |rest| Sheet::new(&format!("TCC_EA0_RDREQ_sum=96 TCC_EA0_RDREQ_32B_sum=16 {rest}"));
    reads("TCC_BUBBLE_sum=0").gives("FETCH_SIZE=5.5");
    reads("TCC_BUBBLE_sum=80").gives("FETCH_SIZE=10.5");
    reads("TCC_BUBBLE_sum=0 TCC_EA0_RDREQ_128B_sum=16").gives("FETCH_SIZE=6.5");
    for lacking in ["", "TCC_BUBBLE_sum=0 $CDNA=4"] {
        assert!(reads(lacking).reason("FETCH_SIZE").contains("needs"), "{lacking}");
    }
    Sheet::new(
        "GL2C_EA_RDREQ_32B_sum=32 GL2C_EA_RDREQ_64B_sum=32 GL2C_EA_RDREQ_96B_sum=32 GL2C_EA_RDREQ_128B_sum=32
         GL2C_MC_WRREQ_sum=64 GL2C_EA_WRREQ_64B_sum=32 GL2C_HIT_sum=3 GL2C_MISS_sum=1",
    )
    .gives("FETCH_SIZE=10 WRITE_SIZE=3 L2CacheHit=75");
}

#[test]
fn the_second_memory_interface_of_gfx906_counts_too() {
    Sheet::new(
        "TCC_EA_RDREQ_sum=96 TCC_EA_RDREQ_32B_sum=16 TCC_EA1_RDREQ_sum=16 TCC_EA1_RDREQ_32B_sum=0",
    )
    .gives("FETCH_SIZE=6.5");
}
