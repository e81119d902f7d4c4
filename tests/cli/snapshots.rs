//! Tables and charts as a whole, from inputs that never change. `INSTA_UPDATE=always` accepts a new look.

use insta::{assert_binary_snapshot, assert_snapshot};
use oascope_testkit::Home;

const RECORDING: &[u8] = include_bytes!("../../crates/capture/tests/samples/version-1.oascope");

/// Twelve samples of a millisecond, in two contexts, with `stall` percent of stalls give or take one.
fn table(stall: u32) -> String {
    let row = |index: u32| {
        let (start, wobble) = (index * 1_000_000, index % 3);
        let (end, context) = (start + 1_000_000, if index < 8 { "gemm" } else { "copy" });
        let (busy, stall, bytes) = (90 + wobble, stall + wobble, (20 + wobble) << 20);
        format!("{start},{end},{context},{busy},{},{stall},{bytes}\n", 80 - stall)
    };
    let header = "start_ns,end_ns,context,GPU_BUSY[%],XVE_ACTIVE[%],XVE_STALL[%],GPU_MEMORY_BYTE_READ[bytes]\n";
    std::iter::once(header.to_owned()).chain((0..12).map(row)).collect()
}

fn home() -> Home {
    let home = Home::new();
    home.write("game.oascope", RECORDING);
    home.write("before.csv", table(20));
    home.write("after.csv", table(50));
    home
}

#[test]
fn tables() {
    const FEW: &str = "--counters GpuTime,AvgGpuCoreFrequency,GPU_BUSY,XVE_STALL,RT_BVH_CACHE_MISS";
    let home = home();
    for (name, command) in [
        ("report-table", "report before.csv"),
        ("report", &format!("report game.oascope {FEW}")),
        ("report-stats", &format!("report game.oascope --stats {FEW}")),
        ("report-by-context", &format!("report game.oascope --by context {FEW}")),
        ("report-every", "report before.csv --every 1ms"),
        ("explain", "explain game.oascope GPU_BUSY"),
        ("analyze", "analyze after.csv"),
        ("compare", "compare before.csv after.csv"),
    ] {
        assert_snapshot!(name, home.output(command), command);
    }
}

#[test]
fn charts() {
    let home = home();
    for (name, arguments) in [
        ("timeline", "before.csv"),
        ("histogram", "before.csv --chart histogram --counters XVE_STALL --theme dark"),
        ("comparison", "after.csv --baseline before.csv"),
    ] {
        home.output(&format!("export {arguments} -o {name}.svg"));
        let svg = std::fs::read(home.path(&format!("{name}.svg"))).unwrap();
        assert_binary_snapshot!(format!("{name}.svg").as_str(), svg, arguments);
    }
}
