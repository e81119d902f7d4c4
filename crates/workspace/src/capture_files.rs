//! What a capture's file is called, how it is recognised, and which files go with it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub const SYSINFO: &str = "sysinfo.csv";
pub const RECORDING_EXTENSIONS: [&str; 2] = ["oascope", "record"];
/// How much of each end of a file goes into its fingerprint.
const FINGERPRINT_BYTES: u64 = 256 << 10;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// `folder/name`, with a number before the extension if that is taken, or a table's sysinfo file of that name is.
pub fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(name);
    let mut number = 1;
    while path.exists() || path.with_extension(SYSINFO).exists() {
        number += 1;
        path = folder.join(format!("{stem}-{number}{extension}"));
    }
    path
}

/// The files beside a table that give its device constants, the one that counts first.
pub fn companions(path: &Path) -> Vec<PathBuf> {
    let is_table = path.extension().is_some() && !is_named_as_recording(path);
    // A link that came with a stranger's table could lead anywhere, and these files are copied and sent on.
    let is_plain = |other: &PathBuf| other.symlink_metadata().is_ok_and(|it| it.is_file());
    let candidates = [path.with_extension(SYSINFO), path.with_file_name(SYSINFO)];
    candidates.into_iter().filter(|other| is_table && other != path && is_plain(other)).collect()
}

pub fn is_named_as_recording(path: &Path) -> bool {
    path.extension().is_some_and(|it| RECORDING_EXTENSIONS.iter().any(|known| it == *known))
}

/// The length of a file and a hash of its two ends, which is quick however large it is.
pub fn fingerprint(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut ends = Vec::new();
    for start in [0, length.saturating_sub(FINGERPRINT_BYTES)] {
        file.seek(SeekFrom::Start(start))?;
        file.by_ref().take(FINGERPRINT_BYTES).read_to_end(&mut ends)?;
    }
    Ok(format!("{length}-{:016x}", xxhash_rust::xxh3::xxh3_64(&ends)))
}
