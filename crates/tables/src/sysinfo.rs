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

pub(crate) fn attach(table: &mut Table, table_path: &Path) {
    let own = Some(table_path.with_extension("sysinfo.csv"));
    let of_folder = table.dialect.is_rocprof().then(|| table_path.with_file_name("sysinfo.csv"));
    let Some(path) = [own, of_folder].into_iter().flatten().find(|path| path.is_file()) else {
        return;
    };
    match read(&path) {
        Ok(facts) => apply(table, &facts),
        Err(error) => {
            // Warnings go into exports, which name no folder.
            let name = path.file_name().unwrap_or_default().display();
            let message = format!("{name} gives no device constants: {error}");
            table.warnings.push(Warning::new("sysinfo", message));
        }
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

fn apply(table: &mut Table, facts: &HashMap<String, String>) {
    let text = |keys: &[&str]| keys.iter().find_map(|key| facts.get(*key));
    let positive = |keys: &[&str]| match number::read(text(keys)?) {
        Reading::Number(number, _) if number.value > 0.0 => Some(number.value),
        _ => None,
    };
    let simds = positive(CONSTANTS[0].1)
        .zip(positive(&["simdpercu", "numsimd"]))
        .map(|(units, each)| units * each);
    let all = CONSTANTS
        .into_iter()
        .map(|(name, keys)| (name, positive(keys)))
        .chain([("SIMD_NUM", simds)]);
    table.constants.extend(all.filter_map(|(name, value)| Some((name.to_owned(), value?))));
    table.device_name = text(&["gpumodel", "name"]).filter(|name| !name.is_empty()).cloned();
}
