//! Finds metric sets along the search path. A file is read only when its platform is asked for.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::errata::stand_in;
use crate::xml::{self, Entry};
use crate::{
    Device, MetricSet, MetricsError, Platform, SetHeader, built_in, find_name, suggestion,
};

/// The largest published file has 14 MB.
const MAX_FILE_BYTES: u64 = 128 << 20;

/// Metric files in the order of search. Cloning shares what was already read.
#[derive(Clone)]
pub struct Catalog {
    files: Vec<Arc<MetricFile>>,
}

/// The set that a recording names.
#[derive(Debug)]
pub struct Found {
    pub set: Arc<MetricSet>,
    /// Only the symbol matched, so the registers and equations may differ from those recorded with.
    pub guid_differs: bool,
}

struct MetricFile {
    platform: &'static Platform,
    location: Location,
    contents: OnceLock<Contents>,
}

enum Location {
    Disk(PathBuf),
    BuiltIn(&'static include_dir::File<'static>),
}

struct Contents {
    label: String,
    text: Cow<'static, str>,
    /// The text is in the format of `metrics/oa/`, not XML.
    is_built_in: bool,
    entries: Vec<Entry>,
    parsed: Vec<OnceLock<Arc<MetricSet>>>,
}

/// One set of one file.
type Candidate<'a> = (&'a Contents, usize);

/// Where the user who called sudo installs. sudo has dropped `XDG_DATA_HOME` and pointed `HOME` at root's folder.
#[cfg(target_os = "linux")]
fn sudo_users_folder() -> Option<PathBuf> {
    use nix::unistd::{Uid, User};

    if !Uid::effective().is_root() || std::env::var_os("XDG_DATA_HOME").is_some() {
        return None;
    }
    let user = User::from_uid(Uid::from_raw(std::env::var("SUDO_UID").ok()?.parse().ok()?));
    Some(user.ok()??.dir.join(".local/share/oascope/metrics"))
}

#[cfg(not(target_os = "linux"))]
fn sudo_users_folder() -> Option<PathBuf> {
    None
}

impl Catalog {
    /// Searches `paths` (files or folders), `$OASCOPE_METRICS`, the installed metrics and the built-in sets.
    pub fn new(paths: &[PathBuf]) -> Result<Catalog, MetricsError> {
        let from_environment = std::env::var_os("OASCOPE_METRICS").unwrap_or_default();
        let mut paths = paths.to_vec();
        paths.extend(
            std::env::split_paths(&from_environment).filter(|path| !path.as_os_str().is_empty()),
        );
        let installed = [sudo_users_folder(), Catalog::install_folder()];
        for folder in installed.into_iter().flatten().filter(|folder| folder.is_dir()) {
            // An install moves the files that it displaces into a numbered folder.
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let displaced =
                entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("earlier-"));
            let mut earlier: Vec<_> =
                displaced.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
            earlier.sort();
            paths.push(folder);
            paths.extend(earlier.into_iter().rev());
        }
        Catalog::with_paths(&paths)
    }

    /// Searches `paths` and the built-in sets, whatever the environment says.
    pub fn with_paths(paths: &[PathBuf]) -> Result<Catalog, MetricsError> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(files_at(path)?.into_iter().map(Arc::new));
        }
        files.extend(Catalog::built_in().files);
        Ok(Catalog { files })
    }

    pub fn built_in() -> Catalog {
        let files = Platform::all().iter().filter_map(|platform| {
            let location = Location::BuiltIn(built_in::platform_file(platform)?);
            Some(Arc::new(MetricFile::new(platform, location)))
        });
        Catalog { files: files.collect() }
    }

    /// Where `oascope metrics install` puts its files.
    pub fn install_folder() -> Option<PathBuf> {
        dirs::data_dir().map(|data| data.join("oascope").join("metrics"))
    }

    /// The platforms that have a file, oldest first.
    pub fn platforms(&self) -> Vec<&'static Platform> {
        Platform::all()
            .iter()
            .filter(|&platform| self.files.iter().any(|file| file.platform == platform))
            .collect()
    }

    /// A platform's sets. Of several with one symbol, only the first is listed.
    pub fn sets(&self, platform: &Platform) -> Result<Vec<SetHeader>, MetricsError> {
        let header = |(contents, index): Candidate<'_>| {
            let entry = &contents.entries[index];
            SetHeader {
                platform: platform.name.to_owned(),
                symbol: entry.symbol.clone(),
                name: entry.name.clone(),
                description: self.description(platform, entry).to_owned(),
                guid: entry.guid.clone(),
            }
        };
        Ok(self.listed(platform)?.into_iter().map(header).collect())
    }

    /// Loads a set by its symbol, in any letter case.
    pub fn load(
        &self,
        platform: &'static Platform,
        symbol: &str,
    ) -> Result<Arc<MetricSet>, MetricsError> {
        let mut symbols = Vec::new();
        for contents in self.contents_of(platform) {
            let contents = contents?;
            let own = contents.entries.iter().map(|entry| entry.symbol.as_str());
            if let Some(index) = find_name(symbol, own.clone()) {
                return self.set(platform, (contents, index));
            }
            symbols.extend(own);
        }
        Err(MetricsError::UnknownSet {
            platform: platform.name.to_owned(),
            name: symbol.to_owned(),
            suggestion: suggestion(symbol, symbols),
        })
    }

    /// The first set with a counter whose symbol starts so, and which the device has. Only likely sets are loaded.
    pub fn first_set_measuring(
        &self,
        device: &Device,
        prefix: &str,
    ) -> Result<Option<Arc<MetricSet>>, MetricsError> {
        for (contents, index) in self.listed(device.platform)? {
            if contents.text[contents.entries[index].range.clone()].contains(prefix) {
                let set = self.set(device.platform, (contents, index))?;
                let mut counters = set.counters.iter().filter(|it| it.symbol.starts_with(prefix));
                if counters.any(|counter| counter.is_available(device)) {
                    return Ok(Some(set));
                }
            }
        }
        Ok(None)
    }

    /// Loads every set that [`Catalog::sets`] lists.
    pub fn load_all(
        &self,
        platform: &'static Platform,
    ) -> Result<Vec<Arc<MetricSet>>, MetricsError> {
        self.listed(platform)?.into_iter().map(|candidate| self.set(platform, candidate)).collect()
    }

    /// The first set with this GUID, or failing that the first with this symbol.
    ///
    /// Where other tools record a platform with another's file, a GUID that is not the platform's own is sought there.
    pub fn find(
        &self,
        platform: &'static Platform,
        guid: &str,
        symbol: &str,
    ) -> Result<Found, MetricsError> {
        for contents in self.contents_of(platform) {
            let contents = contents?;
            if let Some(index) =
                contents.entries.iter().position(|entry| entry.guid.eq_ignore_ascii_case(guid))
            {
                let set = self.set(platform, (contents, index))?;
                return Ok(Found { set, guid_differs: false });
            }
        }
        match stand_in(platform) {
            Some(other) => self.find(other, guid, symbol),
            None => Ok(Found { set: self.load(platform, symbol)?, guid_differs: true }),
        }
    }

    fn set(
        &self,
        platform: &'static Platform,
        (contents, index): Candidate<'_>,
    ) -> Result<Arc<MetricSet>, MetricsError> {
        if let Some(set) = contents.parsed[index].get() {
            return Ok(set.clone());
        }
        let (entry, label) = (&contents.entries[index], &contents.label);
        let set = if contents.is_built_in {
            MetricSet::from_xml(platform, &built_in::set_element(&contents.text, entry), label)?
        } else {
            let set = xml::parse_set(platform, label, &contents.text, entry.range.clone())?;
            let description = self.description(platform, entry).to_owned();
            MetricSet { description, ..self.completed(set, label)? }
        };
        Ok(contents.parsed[index].get_or_init(|| Arc::new(set)).clone())
    }

    /// Adds the counters that an older file lacks, where a built-in set programs the very same registers.
    fn completed(&self, set: MetricSet, label: &str) -> Result<MetricSet, MetricsError> {
        let Some((contents, index)) = self.built_in_twin(set.platform, &set.guid) else {
            return Ok(set);
        };
        let twin = self.set(set.platform, (contents, index))?;
        let is_missing = |symbol: &str| set.counter(symbol).is_none();
        let more = built_in::counter_elements(&contents.text, &contents.entries[index], is_missing);
        let fits = twin.format == set.format && twin.register_blocks == set.register_blocks;
        match set.xml.rsplit_once("</") {
            Some((body, end)) if fits && !more.is_empty() => {
                MetricSet::from_xml(set.platform, &format!("{body}{more}</{end}"), label)
            }
            _ => Ok(set),
        }
    }

    /// A set's own, or else that of its built-in twin.
    fn description<'a>(&'a self, platform: &Platform, entry: &'a Entry) -> &'a str {
        match self.built_in_twin(platform, &entry.guid) {
            Some((twin, index)) if entry.description.is_empty() => &twin.entries[index].description,
            _ => &entry.description,
        }
    }

    fn built_in_twin(&self, platform: &Platform, guid: &str) -> Option<Candidate<'_>> {
        let file = self.files.iter().rfind(|file| file.platform == platform)?;
        let contents = file.contents().ok().filter(|contents| contents.is_built_in)?;
        Some((contents, contents.entries.iter().position(|entry| entry.guid == guid)?))
    }

    fn contents_of(
        &self,
        platform: &Platform,
    ) -> impl Iterator<Item = Result<&Contents, MetricsError>> {
        self.files.iter().filter(move |file| file.platform == platform).map(|file| file.contents())
    }

    fn listed(&self, platform: &Platform) -> Result<Vec<Candidate<'_>>, MetricsError> {
        let mut seen = HashSet::new();
        let mut listed = Vec::new();
        for contents in self.contents_of(platform) {
            let contents = contents?;
            let fresh = (0..contents.entries.len())
                .filter(|&index| seen.insert(&contents.entries[index].symbol));
            listed.extend(fresh.map(|index| (contents, index)));
        }
        Ok(listed)
    }
}

impl MetricFile {
    fn new(platform: &'static Platform, location: Location) -> MetricFile {
        MetricFile { platform, location, contents: OnceLock::new() }
    }

    fn contents(&self) -> Result<&Contents, MetricsError> {
        if let Some(contents) = self.contents.get() {
            return Ok(contents);
        }
        let contents = match &self.location {
            Location::Disk(path) => Contents::read(path)?,
            Location::BuiltIn(file) => {
                let text = String::from_utf8_lossy(file.contents());
                let entries = built_in::skim(self.platform, &text);
                let label = format!("built-in {}", file.path().display());
                Contents { is_built_in: true, ..Contents::new(label, text, entries) }
            }
        };
        Ok(self.contents.get_or_init(|| contents))
    }
}

impl Contents {
    fn new(label: String, text: Cow<'static, str>, entries: Vec<Entry>) -> Contents {
        let parsed = entries.iter().map(|_| OnceLock::new()).collect();
        Contents { label, text, is_built_in: false, entries, parsed }
    }

    fn read(path: &Path) -> Result<Contents, MetricsError> {
        let text = read_text(path)?;
        let label = path.display().to_string();
        let entries = xml::skim(&label, &text)?;
        Ok(Contents::new(label, text.into(), entries))
    }
}

pub(crate) fn read_text(path: &Path) -> Result<String, MetricsError> {
    let unreadable = |cause| MetricsError::Unreadable { path: path.to_owned(), cause };
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let cause = format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(unreadable(io::Error::other(cause)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// `oa-ptl.xml` is `ptl`, in any letter case.
fn platform_by_file_name(path: &Path) -> Option<&'static Platform> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let stem = name.strip_suffix(".xml")?;
    Platform::all()
        .iter()
        .find(|platform| platform.name == stem.strip_prefix("oa-").unwrap_or(stem))
}

fn files_at(path: &Path) -> Result<Vec<MetricFile>, MetricsError> {
    let unreadable = |cause| MetricsError::Unreadable { path: path.to_owned(), cause };
    let by_name =
        |path: PathBuf| Some(MetricFile::new(platform_by_file_name(&path)?, Location::Disk(path)));
    if fs::metadata(path).map_err(unreadable)?.is_dir() {
        let entries = fs::read_dir(path).map_err(unreadable)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>().map_err(unreadable)?;
        paths.sort();
        return Ok(paths.into_iter().filter_map(by_name).collect());
    }
    if let Some(file) = by_name(path.to_owned()) {
        return Ok(vec![file]);
    }
    let contents = Contents::read(path)?;
    let (platform, location) = (platform_of(path, &contents.entries)?, Location::Disk(path.into()));
    Ok(vec![MetricFile { platform, location, contents: contents.into() }])
}

/// A file that is not named after its platform says inside which one it is for.
pub(crate) fn platform_of(path: &Path, sets: &[Entry]) -> Result<&'static Platform, MetricsError> {
    let chipset = sets.first().map_or("", |entry| &entry.chipset);
    let platform = platform_by_file_name(path).or_else(|| Platform::named(chipset).ok());
    platform.ok_or_else(|| MetricsError::BrokenFile {
        file: path.display().to_string(),
        line: 1,
        problem: format!(
            "neither its name (oa-PLATFORM.xml) nor its chipset \"{chipset}\" is a known platform"
        ),
    })
}
