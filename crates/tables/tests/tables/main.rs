mod dialects;
mod faults;
mod own;
mod resaved;
mod tools;

use oascope_tables::{Rule, Table};

pub const UNITRACE: &str = "
=== Device #0 Metrics ===

Kernel,GlobalInstanceId,SubDeviceId,GpuTime[ns],XVE_ACTIVE[%],L3_BYTE_READ[bytes],READ_RATE[GBpS],QueryBeginTime[ns],ReportLost
\"gemm<half, 8>[SIMD16 {56; 1; 1} {64; 8; 1}]\",18,0,4000,64.705299,4826988181696,25.444952,602325112931510,0

copy[SIMD32 {1; 1; 1} {4; 2; 1}],19,0,1000,6.89741e-06,512,0.5,602325112941510,0
";

pub const ROCPROF_V1: &str = "\
Index,KernelName,gpu-id,queue-id,grd,lds,sig,obj,TCC_HIT[0],TCC_BUSY_sum,FETCH_SIZE,VALUBusy,VALUInsts,DispatchNs,BeginNs,EndNs,CompleteNs
0,\"mul(float*, int) [clone .kd]\",0,0,536640,0,0x0,0x14a4576ca780,280548,88.0000000000,1556.1875,21.8336,1567,5,1000,1500,9
1,\"mul(float*, int) [clone .kd]\",0,0,536640,0,0x0,0x14a4576ca780,12,7.0000000000,2.5,30.25,12,5,2000,2250,9
";

pub const ROCPROF_V3: &str = "\
\"Dispatch_Id\",\"Agent_Id\",\"Grid_Size\",\"Kernel_Name\",\"Counter_Name\",\"Counter_Value\",\"Start_Timestamp\",\"End_Timestamp\"
1,\"Agent 2\",64,\"fill(int, int)\",\"SQ_WAVES\",29194.000000,2073121808501600,2073121808843040
2,\"Agent 2\",64,\"sum\",\"SQ_WAVES\",0.00000000e+00,2073121809000000,2073121809000100
1,\"Agent 2\",64,\"fill(int, int)\",\"TCC_HIT_sum\",7.000000,2073121808501600,2073121808843040
";

pub const ROCPROF_COMPUTE: &str = "\
Dispatch_ID,GPU_ID,Wave_Size,Kernel_Name,SQ_WAVES,Wave_Size_1,obj_1,XCC_Index_5,SQC_DCACHE_REQ_READ_1,Start_Timestamp,End_Timestamp
0,2,64,\"copy(double*, int)\",16384,64,0x7f,0,120.5,1410078545959517,1410078545984317
1,2,64,\"copy(double*, int)\",16380,64,0x7f,0,3,1410078546083997,1410078546102877
";

pub const OWN: &str = "\
start_ns,end_ns,context,GpuTime,AvgGpuCoreFrequency,GPU_BUSY,XVE_STALL,L3_MISS
0,1000,128,1000,1200000000,100,20.25,5000
1000,3000,idle,2000,300000000,0,0,
3000,4000,,1000,1200000000,100,1.5,7
4000,5000,'=cmd,1000,1200000000,100,1.5,7
";

pub const PLAIN: &str = "time[ms],Reads,Load (%)\n0,1500,12.5\n0.5,7,50\n1.5,2400000,75\n";

pub fn parse(text: &str) -> Table {
    Table::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

pub fn values(table: &Table, symbol: &str) -> Vec<Option<f64>> {
    table
        .column(symbol)
        .unwrap()
        .values
        .iter()
        .map(|value| Some(*value).filter(|value| !value.is_nan()))
        .collect()
}

pub const SUM: Option<Rule> = Some(Rule::Sum);
pub const MEAN: Option<Rule> = Some(Rule::TimeWeightedMean);
pub const PER_ROW: Option<Rule> = Some(Rule::PerRow);

pub fn rules(table: &Table) -> Vec<(&str, Option<Rule>)> {
    table.columns.iter().map(|column| (&*column.symbol, column.rule)).collect()
}

pub fn weights(table: &Table) -> Vec<u64> {
    table.rows.iter().map(|row| row.measured_ns).collect()
}

pub fn spans(table: &Table) -> Vec<(u64, u64)> {
    table.rows.iter().map(|row| (row.start_ns, row.end_ns)).collect()
}

pub fn labels(table: &Table) -> Vec<Option<&str>> {
    table.rows.iter().map(|row| row.label.as_deref()).collect()
}

pub fn warning_kinds(table: &Table) -> Vec<&str> {
    table.warnings.iter().map(|warning| warning.kind).collect()
}
