//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::Path;

use crate::error::{ExportError, Result};

/// Has `fill` write a temporary file beside `path`, which takes its place only once it is complete.
///
/// Refuses a `path` that is one of `inputs`, under any name.
pub fn write_file<T>(
    path: &Path,
    inputs: &[&Path],
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    let refuse =
        |problem: &str| ExportError::Destination { path: path.into(), problem: problem.into() };
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => refuse("its folder does not exist; create it, or choose another"),
        ErrorKind::PermissionDenied => refuse("you may not write in its folder; choose another"),
        ErrorKind::ReadOnlyFilesystem => refuse("its file system is read-only; choose another"),
        ErrorKind::StorageFull => refuse("the disk is full; make room, or export less"),
        ErrorKind::NotADirectory => refuse("a part of its path is a file, not a folder"),
        _ => refuse(&error.to_string()),
    };
    // Through a link, it is the file at its end that is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&target).ok();
    if let Some(existing) = &existing {
        if !existing.is_file() {
            return Err(refuse("it exists and is not a plain file; choose another name"));
        } else if inputs
            .iter()
            .any(|input| same_file::is_same_file(input, &target).unwrap_or(false))
        {
            return Err(refuse(
                "it is the input, which an export never replaces; choose another name",
            ));
        } else if existing.permissions().readonly() {
            return Err(refuse("it is read-only; remove it, or choose another name"));
        }
    }

    let folder = target.parent().unwrap_or(Path::new("."));
    // Made like any new file: the usual temporary one would stay private to its owner.
    let partial = tempfile::Builder::new()
        .prefix(".oascope-")
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path))
        .map_err(explain)?;
    if let Some(existing) = existing {
        partial.as_file().set_permissions(existing.permissions()).map_err(explain)?;
    }
    let mut out = BufWriter::with_capacity(1 << 20, partial.as_file());
    let filled = fill(&mut out).map_err(|error| match error {
        ExportError::Output(error) => explain(error),
        error => error,
    })?;
    out.into_inner().map_err(io::Error::from).and_then(File::sync_all).map_err(explain)?;
    partial.persist(target).map_err(|failure| explain(failure.error))?;
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failure_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows.csv");
        write_file(&path, &[], |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write_file::<()>(&path, &[], |out| {
            out.write_all(&[0; 2 << 20])?;
            Err(io::Error::from(ErrorKind::StorageFull).into())
        });
        assert!(failed.unwrap_err().to_string().contains("rows.csv: the disk is full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn the_input_is_known_under_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let [input, alias] = ["in.csv", "alias.csv"].map(|name| folder.path().join(name));
        fs::write(&input, "input").unwrap();
        fs::hard_link(&input, &alias).unwrap();
        let refusal = write_file(&alias, &[&input], |_| Ok(())).unwrap_err();
        assert!(refusal.to_string().contains("it is the input"));
    }
}
