//! Holds the files until all of them are known to be good.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oascope_metrics::{Catalog, MetricsError, Platform};
use serde::Serialize;
use tempfile::TempDir;

use crate::InstallError;

const MAX_FILE_MIB: u64 = 128;
const NOTICE_FILE: &str = "LICENSE.txt";

pub struct Staging {
    destination: PathBuf,
    folder: TempDir,
    /// By platform.
    staged: HashMap<&'static str, Staged>,
}

struct Staged {
    /// Where the user would look for the file.
    origin: String,
    size_bytes: usize,
    sets: usize,
}

impl Staging {
    pub fn new(destination: PathBuf) -> Result<Staging, InstallError> {
        // On the destination's file system, so that a file moves there in one step.
        let parent = destination.parent().unwrap_or(&destination);
        let folder = fs::create_dir_all(parent)
            .and_then(|()| TempDir::with_prefix_in(".installing-", parent))
            .map_err(|cause| InstallError::Unwritable { folder: parent.into(), cause })?;
        Ok(Staging { destination, folder, staged: HashMap::new() })
    }

    pub fn wants(path: &Path) -> bool {
        platform_of(path).is_some()
    }

    pub fn scratch_file(&self) -> Result<File, InstallError> {
        tempfile::tempfile_in(&self.folder).map_err(|cause| self.unwritable(cause))
    }

    /// Of two files for one platform, as IGT has for its two drivers, the larger has more sets and stays.
    pub fn add(
        &mut self,
        path: &Path,
        origin: String,
        content: impl Read,
        unreadable: impl Fn(io::Error) -> InstallError,
    ) -> Result<(), InstallError> {
        let Some(platform) = platform_of(path) else { return Ok(()) };
        let mut bytes = Vec::new();
        content.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > MAX_FILE_MIB << 20 {
            return Err(InstallError::TooLarge { what: origin, limit_mib: MAX_FILE_MIB });
        }
        if self.staged.get(platform.name).is_none_or(|other| other.size_bytes < bytes.len()) {
            // Not from a catalogue, which lists the built-in sets too.
            let sets = String::from_utf8_lossy(&bytes).matches("</set>").count();
            self.staged.insert(platform.name, Staged { origin, size_bytes: bytes.len(), sets });
            let staged = self.folder.path().join(file_name(platform));
            fs::write(staged, bytes).map_err(|cause| self.unwritable(cause))?;
        }
        Ok(())
    }

    pub fn commit(self, origin: &str) -> Result<Installed, InstallError> {
        let platforms: Vec<_> = Platform::all()
            .iter()
            .filter(|platform| self.staged.contains_key(platform.name))
            .collect();
        if platforms.is_empty() {
            return Err(InstallError::NothingFound { origin: origin.into() });
        }
        platforms.iter().try_for_each(|platform| self.check(platform))?;
        self.move_in(&platforms).map_err(|cause| self.unwritable(cause))?;
        let platforms = platforms.iter().map(|platform| platform.name).collect();
        let sets = self.staged.values().map(|staged| staged.sets).sum();
        Ok(Installed { folder: self.destination, platforms, sets })
    }

    fn check(&self, platform: &Platform) -> Result<(), InstallError> {
        let copy = self.folder.path().join(file_name(platform));
        match Catalog::with_paths(&[copy]).and_then(|catalog| catalog.sets(platform)) {
            Ok(_) => Ok(()),
            Err(MetricsError::Unreadable { cause, .. }) => Err(self.unwritable(cause)),
            Err(MetricsError::BrokenFile { line, problem, .. }) => {
                // Our copy is gone by the time that the message is read.
                let file = self.staged[platform.name].origin.clone();
                Err(InstallError::BrokenFile(MetricsError::BrokenFile { file, line, problem }))
            }
            Err(other) => Err(InstallError::BrokenFile(other)),
        }
    }

    fn move_in(&self, platforms: &[&Platform]) -> io::Result<()> {
        fs::create_dir_all(&self.destination)?;
        fs::write(self.destination.join(NOTICE_FILE), notice())?;
        let numbered = |number: usize| self.destination.join(format!("earlier-{number:04}"));
        let older: Vec<_> = (1..).map(numbered).take_while(|folder| folder.exists()).collect();
        let earlier = numbered(older.len() + 1);
        for platform in platforms {
            let name = file_name(platform);
            let (new, installed) = (self.folder.path().join(&name), self.destination.join(&name));
            // Mesa and IGT each have sets that the other lacks.
            let has_own_sets =
                !identities(&installed, platform).is_subset(&identities(&new, platform));
            let content = fs::read(&installed).ok();
            let is_copy = |folder: &PathBuf| fs::read(folder.join(&name)).ok() == content;
            if has_own_sets && !older.iter().any(is_copy) {
                fs::create_dir_all(&earlier)?;
                fs::rename(&installed, earlier.join(&name))?;
            }
            fs::rename(new, installed)?;
        }
        Ok(())
    }

    fn unwritable(&self, cause: io::Error) -> InstallError {
        InstallError::Unwritable { folder: self.destination.clone(), cause }
    }
}

/// The symbol and GUID of each set that a file gives. One that is missing or broken gives none.
fn identities(file: &Path, platform: &Platform) -> HashSet<(String, String)> {
    let sets = Catalog::with_paths(&[file.into()]).and_then(|catalog| catalog.sets(platform));
    sets.into_iter().flatten().map(|set| (set.symbol, set.guid)).collect()
}

fn platform_of(path: &Path) -> Option<&'static Platform> {
    Platform::named(path.file_name()?.to_str()?.strip_prefix("oa-")?.strip_suffix(".xml")?).ok()
}

fn file_name(platform: &Platform) -> String {
    format!("oa-{}.xml", platform.name)
}

/// The files carry no notice themselves. Their terms are the same as oascope's.
fn notice() -> String {
    let licence = include_str!("../../../LICENSE");
    let terms = &licence[licence.find("Permission is").unwrap_or(0)..];
    format!(
        "Intel publishes these metric files in Mesa (src/intel/perf) and IGT GPU tools, under the MIT licence.\n\n\
         Copyright (c) Intel Corporation\n\n{terms}"
    )
}

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
#[ts(rename = "InstalledMetrics")]
pub struct Installed {
    pub folder: PathBuf,
    pub platforms: Vec<&'static str>,
    pub sets: usize,
}
