//! Metric sets that show what the fake kernel and the device gave, with no arithmetic in the way.
//!
//! `ProbeN` writes N registers, so on each tick the fake's first raw counter rises by N + 1. That is
//! the value of its counters `First` and `FirstOfN`; `Last` is the same for the last raw counter.

use std::fs;
use std::path::Path;

const VARIABLES: [&str; 6] = [
    "EuCoresTotalCount",
    "GpuMaxFrequency",
    "GpuTimestampFrequency",
    "SkuRevisionId",
    "L3BankTotalCount",
    "ComputeEngineTotalCount",
];

pub fn install(folder: &Path) {
    fs::create_dir(folder).unwrap();
    for platform in ["hsw", "kblgt2", "icl", "tglgt2", "acmgt3", "mtlgt3", "bmg", "ptl"] {
        let xe2 = matches!(platform, "bmg" | "ptl");
        let (mux, reads) =
            if xe2 { (0x13000, ["PEC 0", "PEC 63"]) } else { (0x9888, ["A 0", "C 7"]) };
        let noa = |count| vec![("NOA", mux); count];
        let mut sets = vec![
            set("Probe2", "", reads, &noa(2)),
            set("Probe5", "", reads, &noa(5)),
            set("Empty", "", reads, &[]),
            set("Forbidden", "", reads, &[("NOA", mux), ("NOA", 0x4444)]),
            set("Flex", "", reads, &[("FLEX", 0xe458)]),
        ];
        let media_pages = if xe2 { &[0x393200, 0x394200, 0x394a00][..] } else { &[0x393200] };
        for (number, &address) in
            media_pages.iter().enumerate().filter(|_| xe2 || platform == "mtlgt3")
        {
            let format = r#"oa_format="128B_MPEC8_NOA16""#;
            sets.push(set(&format!("Media{number}"), format, ["A 0", "C 7"], &[("OA", address)]));
        }
        let xml = format!(
            "<metrics>{}</metrics>",
            sets.concat().replace("CHIPSET", &platform.to_uppercase())
        );
        fs::write(folder.join(format!("oa-{platform}.xml")), xml).unwrap();
    }
}

fn set(symbol: &str, format: &str, [first, last]: [&str; 2], registers: &[(&str, u32)]) -> String {
    let counter = |symbol: &str, equation: &str, more: &str| {
        format!(
            r#"<counter symbol_name="{symbol}" equation="{equation}" data_type="float" units="percent" {more}/>"#
        )
    };
    let per_tick = |raw| format!("{raw} READ GPU_TIME 0 READ FDIV");
    let mut body = [
        counter("First", &per_tick(first), ""),
        counter(&format!("FirstOf{}", registers.len()), &per_tick(first), ""),
        counter("Last", &per_tick(last), ""),
        counter("OnSecondCore", &per_tick(first), r#"availability="$XeCoreMask 2 AND""#),
    ]
    .concat();
    body.extend(VARIABLES.map(|name| counter(&format!("The{name}"), &format!("${name}"), "")));
    if let Some((kind, _)) = registers.first() {
        body += &format!(r#"<register_config type="{kind}">"#);
        for (value, (kind, address)) in registers.iter().enumerate() {
            body +=
                &format!(r#"<register type="{kind}" address="{address:#x}" value="{value:#x}"/>"#);
        }
        body += "</register_config>";
    }
    let serial: u32 = symbol.bytes().map(u32::from).sum();
    let guid = format!("{serial:08x}-0000-0000-0000-000000000000");
    format!(
        r#"<set symbol_name="{symbol}" chipset="CHIPSET" hw_config_guid="{guid}" {format}>{body}</set>"#
    )
}
