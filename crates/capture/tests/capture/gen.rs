use oascope_capture::*;
use oascope_metrics::*;
#[test]
fn a_a_generate() {
    let mut h = crate::made::Maker::new("ptl", &["TestOa", "RenderBasic"], 1).header;
    let p = &mut h.provenance;
    p.simulated = Some("a sample of the format".into());
    p.driver = Some("xe".into());
    p.device_name = Some("Sample".into());
    p.pci_address = Some("0000:00:02.0".into());
    p.period_ns = Some(1_000_000);
    p.cpu_clock = Some("mono".into());
    p.cs_timestamp_hz = Some(19_200_000);
    p.command = vec!["./game".into(), "--fast".into()];
    p.host = Some("host".into());
    p.kernel = Some("6.17".into());
    p.anchor = Some(ClockAnchor {
        cpu_ns: 1_000_000_000,
        boot_ns: 2_000_000_000,
        unix_ns: 1_700_000_000_000_000_000,
    });
    let mut w = Writer::new(Vec::new(), &h, Flavour::Native).unwrap();
    let rep = |w: &mut Writer<Vec<u8>>, n: u64, sw: Option<bool>| {
        let mut v = [n * 96_000_000; 66];
        v[0] = 1000 + n * 19200;
        v[1] = n * 2_000_000;
        let mut b = [0; 576];
        h.format.encode(
            ReportHeader::id_for(
                Generation::Xe2,
                if sw.is_some() { 8 } else { 1 },
                sw == Some(true),
            ),
            if sw == Some(true) { 128 } else { 0 },
            &v,
            &mut b,
        );
        w.reports(&b).unwrap();
    };
    w.correlation(1_000_000_000, 1000).unwrap();
    rep(&mut w, 0, Some(true));
    rep(&mut w, 1, None);
    w.reports_lost().unwrap();
    rep(&mut w, 2, None);
    w.marker(1_001_500_000, "a note").unwrap();
    w.buffer_lost().unwrap();
    w.get_mut().extend((16u64 << 48 | 0x4f41_0003).to_le_bytes());
    w.get_mut().extend((1u64 << 32).to_le_bytes());
    rep(&mut w, 3, None);
    rep(&mut w, 4, Some(true));
    w.clients(&ClientSample {
        cpu_ns: 1_004_000_000,
        clients: vec![ClientUse {
            pid: 7,
            name: "game".into(),
            engine: "render".into(),
            busy_percent: 62.5,
        }],
    })
    .unwrap();
    w.switch_set(1).unwrap();
    rep(&mut w, 5, None);
    rep(&mut w, 6, None);
    rep(&mut w, 7, None);
    w.correlation(1_010_000_000, 1000 + 192000).unwrap();
    w.end(&Ending { reason: "the command ended".into(), exit_status: Some(3) }).unwrap();
    std::fs::write("/work/w-core/crates/capture/tests/samples/version-1.oascope", w.into_inner())
        .unwrap();
}
