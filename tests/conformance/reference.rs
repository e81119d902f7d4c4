//! Finds the reference data.

use std::path::{Path, PathBuf};

pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path under `$OASCOPE_SHARED`, or else under `../shared`.
pub fn shared(path: &str) -> PathBuf {
    let root =
        std::env::var_os("OASCOPE_SHARED").map_or_else(|| checkout("../shared"), PathBuf::from);
    root.join(path)
        .canonicalize()
        .unwrap_or_else(|error| panic!("no {path} in {}: {error}", root.display()))
}

/// The files of a folder that have this extension, in order of their names.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    paths.sort();
    paths
}
