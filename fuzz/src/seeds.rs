//! Small valid inputs to start from.

use oascope_capture::{
    Ending, Flavour, Header, Process, Provenance, RecordedZone, Sample, SampledCounter, Writer,
};
use oascope_metrics::{Catalog, Platform};
use oascope_sim::{Settings, Simulator};
use oascope_testkit::{Gpu, Recording, Step};

/// IGT's two flavours with wraps, switches and losses, and native captures of both drivers.
pub fn recordings() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (gpu, platform, set) in
        [(Gpu::KabyLake, "kblgt2", "AsyncCompute"), (Gpu::PantherLake, "ptl", "TestOa")]
    {
        let guid = &Catalog::built_in().load(Platform::named(platform).unwrap(), set).unwrap().guid;
        let step =
            Step { ticks: 10_000, clocks: 900_000, counters: &[(0, 5000), (7, 1 << 33), (40, 9)] };
        let mut recording = Recording::new(gpu, set, guid);
        recording
            .step(step)
            .switch_to(Some(128))
            .step(step)
            .lose_reports()
            .step(step)
            .switch_to(None);
        recording.step(step).lose_buffer().step(step).step(Step::default()).step(step);
        seeds.push(recording.bytes());

        seeds.push(native(Settings::built_in(platform, set).unwrap()));
    }
    seeds.push(include_bytes!("../../crates/capture/tests/samples/version-1.oascope").to_vec());
    seeds
}

/// With every kind of record, and none of the host's name or time that a recorder would add.
fn native(settings: Settings) -> Vec<u8> {
    const END_NS: u64 = 12_000_000;
    let (mut simulator, mut reports) = (Simulator::new(settings.clone()).unwrap(), Vec::new());
    simulator.advance_to(END_NS, &mut reports);
    let header = Header::new(simulator.device().clone(), settings.sets, Provenance::default());
    let mut writer = Writer::new(Vec::new(), &header, Flavour::Native).unwrap();
    writer.correlation(0, simulator.timestamp_at(0)).unwrap();
    writer.reports(&reports).unwrap();
    let client = SampledCounter::of_client(Process { pid: 7, name: "game".into() }, "render");
    writer
        .sample(&Sample { source: 0, cpu_ns: 0..END_NS, values: vec![(client.into(), 80.0)] })
        .unwrap();
    let zones = simulator.take_zones().into_iter();
    let zones = zones.map(|zone| RecordedZone { label: zone.label.into(), cpu_ns: zone.time_ns });
    writer.zones(&Vec::from_iter(zones)).unwrap();
    writer.marker(END_NS / 2, "half").unwrap();
    writer.correlation(END_NS, simulator.timestamp_at(END_NS)).unwrap();
    writer.end(&Ending::default()).unwrap();
    writer.into_inner()
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

pub fn traces() -> Vec<Vec<u8>> {
    texts(&[
        r#"{"traceEvents":[{"ph":"M","name":"process_name","pid":7,"args":{"name":"HOST<a>"}},{"ph":"M","name":"process_name","pid":9,"args":{"name":"DEVICE<a>[Arc] 0:3:0:0 #0"}},{"ph":"X","pid":9,"tid":9,"name":"gemm<float>[SIMD16]","cat":"gpu_op","ts":1785636553808606.5,"dur":6.25}]}"#,
        r#"{"baseTimeNanoseconds":1751410836000000000,"traceEvents":[{"ph":"X","cat":"cpu_op","name":"mm","pid":7,"tid":7,"ts":2.5,"dur":9},{"ph":"X","cat":"kernel","name":"mm","pid":0,"tid":0,"ts":3.618,"dur":8.8}]}"#,
        r#"[{"ph":"M","name":"clintercept_start_time","pid":7,"args":{"start_time":1231517368}},{"ph":"X","pid":7,"tid":1.1,"name":"scale","ts":1.591,"dur":412.953},"#,
    ])
}

pub fn equations() -> Vec<Vec<u8>> {
    texts(&[
        "A 7 READ $EuCoresTotalCount UDIV 100 UMUL $Clocks FDIV",
        "B 0 READ C 1 READ FSUB 0x10 FMAX 2 FMUL GPU_TIME 0 READ UADD 3 USUB",
        "$SliceMask 0x02 AND 1 >> 4 << 9 UMIN true && 1 UGT",
    ])
}

pub fn formulas() -> Vec<Vec<u8>> {
    texts(&["100 * A / (A + B)", "if(A > 1e3, max(A, -B), first($K, 0.5))", "sum(HIT[#]) - HIT[1]"])
}

pub fn tables() -> Vec<Vec<u8>> {
    texts(&[
        "Kernel,GpuTime[ns],XVE_ACTIVE[%],GPU_MEMORY_BYTE_READ[bytes]\ngemm,2000,87.5,4096\n\"copy<a, b>\",900,3,0\n",
        "time_ms;Busy [%];Reads\r\n0;1,5;10\r\n10;2,5;\r\n20;99;1200\r\n",
        "Index,KernelName,gpu-id,TCC_HIT[0],TCC_HIT[1],TCC_MISS[0],BeginNs,EndNs\n0,add,0,5,6,1,100,250\n1,mul,0,7,8,2,300,420\n",
        "Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp\n\
         1,add,SQ_WAVES,64,100,250\n1,add,GRBM_COUNT,900,100,250\n2,mul,SQ_WAVES,32,300,420\n",
    ])
}

pub fn sessions() -> Vec<Vec<u8>> {
    texts(&[
        r#"{"version": 1, "format": "oascope-session", "name": "a", "notes": "", "layout": {"tab": [1]},
        "captures": [{"path": "a.oascope", "fingerprint": "0", "role": "baseline", "view": null}]}"#,
    ])
}
