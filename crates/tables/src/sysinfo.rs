//! Device constants from the file that rocprofiler-compute writes beside its table.

use std::collections::HashMap;
use std::path::Path;

use crate::key::key;
use crate::number::{self, Reading};
use crate::records::{SEPARATORS, records};
use crate::text::{decode_lines, read_bounded};
use crate::{Table, TableError, Warning};

/// Each constant, with its column in rocprofiler-compute and, where it differs, in Omniperf 1.
const CONSTANTS: [(&str, &[&str]); 8] = [
    ("CU_NUM", &["cupergpu", "numcu"]),
    ("SE_NUM", &["sepergpu", "numse"]),
    ("MAX_WAVE_SIZE", &["wavesize"]),
    ("XCD_NUM", &["numxcd"]),
    ("L2_CHANNEL_NUM", &["totall2chan"]),
    ("SCLK_MHZ", &["maxsclk", "sclk"]),
    ("HBM_BW", &["hbmbw"]),
    ("MCLK_MHZ", &["maxmclk", "mclk"]),
];

/// The other columns that describe the GPU.
const DEVICE_FACTS: [&str; 6] =
    ["simdpercu", "numsimd", "numhbmchannels", "gpuarch", "gpumodel", "name"];

/// A sysinfo file with what it says of the GPU, and nothing of the command or the host. Empty if it cannot be read.
pub fn sendable_sysinfo(path: &Path) -> String {
    let facts = read(path).unwrap_or_default();
    let keys = CONSTANTS.into_iter().flat_map(|(_, keys)| keys.iter().copied()).chain(DEVICE_FACTS);
    let (names, values): (Vec<&str>, Vec<String>) = keys
        .filter_map(|name| Some((name, format!("\"{}\"", facts.get(name)?.replace('"', "\"\"")))))
        .unzip();
    [names.join(","), values.join(",")].join("\n") + "\n"
}

pub(crate) fn attach(table: &mut Table, table_path: &Path) {
    let own = Some(table_path.with_extension("sysinfo.csv"));
    let of_folder = table.dialect.is_rocprof().then(|| table_path.with_file_name("sysinfo.csv"));
    let Some(path) = [own, of_folder].into_iter().flatten().find(|path| path.is_file()) else {
        return;
    };
    if let Err(reason) = read(&path).map_err(|it| it.to_string()).and_then(|it| apply(table, &it)) {
        // Warnings go into exports, which name no folder.
        let name = path.file_name().unwrap_or_default().display();
        let message = format!("{name} gives no device constants: {reason}");
        table.warnings.push(Warning::new("sysinfo", message));
    }
}

fn read(path: &Path) -> Result<HashMap<String, String>, TableError> {
    let bytes = read_bounded(path)?;
    let text = decode_lines(&bytes)?;
    let facts = SEPARATORS.into_iter().find_map(|separator| {
        let mut rows = records(&text, 0, separator);
        let names =
            rows.find(|row| row.cells().any(|cell| CONSTANTS[0].1.contains(&&*key(cell))))?;
        let values = rows.next()?;
        Some(names.cells().map(key).zip(values.cells().map(str::to_owned)).collect())
    });
    facts.ok_or(TableError::NotATable)
}

fn apply(table: &mut Table, facts: &HashMap<String, String>) -> Result<(), String> {
    let text = |keys: &[&str]| keys.iter().find_map(|key| facts.get(*key));
    let positive = |keys: &[&str]| match number::read(text(keys)?) {
        Reading::Number(number, _) if number.value > 0.0 => Some(number.value),
        _ => None,
    };
    let simds = positive(CONSTANTS[0].1)
        .zip(positive(&["simdpercu", "numsimd"]))
        .map(|(units, each)| units * each);
    let dies = positive(&["numxcd"]).unwrap_or(1.0);
    if let Some((mhz, most)) = clock_mhz(table).zip(positive(&["maxsclk", "sclk"]))
        && mhz / dies > 2.0 * most
    {
        let mhz = mhz / dies;
        return Err(format!(
            "by its number of dies the GPU ran at {mhz:.0} MHz, and not at most {most}"
        ));
    }
    // Newer files count the channels, each of which moves 32 bytes a clock.
    let channels = positive(&["maxmclk"]).zip(positive(&["numhbmchannels"]));
    let worked_out = [
        ("SIMD_NUM", simds),
        ("HBM_BW", channels.map(|(mhz, channels)| mhz * 32.0 * channels / 1000.0)),
        ("CDNA", text(&["gpuarch"]).and_then(|it| cdna_generation(&key(it)))),
    ];
    let all = worked_out.into_iter().chain(CONSTANTS.map(|(name, keys)| (name, positive(keys))));
    table.constants.extend(all.filter_map(|(name, value)| Some((name.to_owned(), value?))));
    table.device_name = text(&["gpumodel", "name"]).filter(|name| !name.is_empty()).cloned();
    Ok(())
}

fn cdna_generation(target: &str) -> Option<f64> {
    match target {
        "gfx908" => Some(1.0),
        "gfx90a" => Some(2.0),
        "gfx940" | "gfx941" | "gfx942" => Some(3.0),
        "gfx950" => Some(4.0),
        _ => None,
    }
}

/// Busy clocks of all dies over time. The counters run a little longer than a kernel, so short ones tell nothing.
fn clock_mhz(table: &Table) -> Option<f64> {
    const LEAST_NS: u64 = 200_000;
    let clocks = table.column("GRBM_GUI_ACTIVE").filter(|_| table.durations_known)?;
    let rows = table.rows.iter().zip(&clocks.values).filter(|(row, _)| row.measured_ns >= LEAST_NS);
    rows.map(|(row, clocks)| 1e3 * clocks / row.measured_ns as f64).reduce(f64::min)
}
