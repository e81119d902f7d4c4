//! A side as the user names it: a file, or a folder of repeated runs.

use std::path::{Path, PathBuf};

use oascope_capture::{Capture, OpenOptions, Window};

use crate::{Caution, CompareError, Run, copies};

/// A file with one of these that does not open is a broken run, not a stray log.
const CAPTURE_EXTENSIONS: [&str; 4] = ["oascope", "record", "csv", "tsv"];

pub struct OpenedRuns {
    /// In the order of their names, and never empty.
    pub captures: Vec<Capture>,
    /// One for each file in the folder that was left out.
    pub warnings: Vec<Caution>,
}

pub fn open_runs(path: &Path, options: &OpenOptions) -> Result<OpenedRuns, CompareError> {
    if !path.is_dir() {
        return Ok(OpenedRuns {
            captures: vec![Capture::open(path, options)?],
            warnings: Vec::new(),
        });
    }
    let mut runs = OpenedRuns { captures: Vec::new(), warnings: Vec::new() };
    let files =
        files_in(path).map_err(|cause| CompareError::Folder { folder: path.to_owned(), cause })?;
    for file in files {
        let extension = file.extension().unwrap_or_default();
        match Capture::open(&file, options) {
            Ok(capture) => runs.captures.push(capture),
            Err(error)
                if CAPTURE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) =>
            {
                return Err(error.into());
            }
            Err(error) => runs
                .warnings
                .push(Caution::new("file-ignored", format!("Not counted as a run: {error}"))),
        }
    }
    if runs.captures.is_empty() {
        return Err(CompareError::NoRuns { name: path.display().to_string() });
    }
    let whole = |capture| Run::new(capture, Window::default());
    let copies = copies::find(&Vec::from_iter(runs.captures.iter().map(whole)));
    let mut is_copy = copies.iter().map(Option::is_some);
    runs.captures.retain(|_| is_copy.next() == Some(false));
    runs.warnings.extend(copies.into_iter().flatten());
    Ok(runs)
}

fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.path().is_file() && !name.starts_with('.') && !name.ends_with("sysinfo.csv") {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
