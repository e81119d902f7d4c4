//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use crate::draft::Draft;
use crate::error::{WorkspaceError, cannot};

/// The temporary file. It notes its first failure, which the code that fills it may wrap past recognition.
pub struct Partial<'a> {
    file: &'a File,
    failure: Option<io::Error>,
}

impl Write for Partial<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| {
            let kind = error.kind();
            if kind != ErrorKind::Interrupted {
                self.failure.get_or_insert(error);
            }
            kind.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Has `fill` write a temporary file beside `path`, which takes its place only once it is whole and on the disk.
///
/// A file that is replaced keeps its mode. Refuses a `path` that is one of `inputs`, under any name.
pub fn write_file<T, E: From<WorkspaceError>>(
    path: &Path,
    inputs: &[&Path],
    fill: impl FnOnce(&mut BufWriter<Partial>) -> Result<T, E>,
) -> Result<T, E> {
    let refuse = |problem: &str| E::from(cannot("write", path, problem));
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => refuse("its folder does not exist; create it, or choose another"),
        ErrorKind::PermissionDenied => refuse("you may not write in its folder; choose another"),
        ErrorKind::ReadOnlyFilesystem => refuse("its file system is read-only; choose another"),
        ErrorKind::StorageFull => refuse("the disk is full; make room, or choose another"),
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
    let draft = Draft::new_in(folder).map_err(explain)?;
    if let Some(existing) = existing {
        draft.file().set_permissions(existing.permissions()).map_err(explain)?;
    }
    let mut out = BufWriter::with_capacity(1 << 20, Partial { file: draft.file(), failure: None });
    let filled = fill(&mut out);
    let flushed = if filled.is_ok() { out.flush() } else { Ok(()) };
    let (Partial { failure, .. }, _) = out.into_parts();
    failure.map_or(flushed, Err).map_err(explain)?;
    let filled = filled?;
    draft.file().sync_all().map_err(explain)?;
    draft.publish(folder, &target).map_err(explain)?;
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, inputs: &[&Path], text: &str) -> Result<(), WorkspaceError> {
        write_file(path, inputs, |out| {
            out.write_all(text.as_bytes()).map_err(|error| cannot("write", path, error))
        })
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_mode_and_the_links_to_it() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["settings.json", "link.json"].map(|name| folder.path().join(name));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&path, &link).unwrap();
        write(&link, &[], "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(link.is_symlink());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_noted() {
        let file = File::options().write(true).open("/dev/full").unwrap();
        let mut partial = Partial { file: &file, failure: None };
        assert!(partial.write_all(b"row").is_err());
        assert_eq!(partial.failure.unwrap().kind(), ErrorKind::StorageFull);
    }

    #[test]
    fn a_failure_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows.csv");
        write(&path, &[], "old").unwrap();
        let failed = write_file::<(), _>(&path, &[], |out| {
            out.write_all(&[0; 2 << 20]).unwrap();
            Err(WorkspaceError::NoHome)
        });
        assert!(matches!(failed, Err(WorkspaceError::NoHome)));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn the_input_is_known_under_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let [input, alias] = ["in.csv", "alias.csv"].map(|name| folder.path().join(name));
        fs::write(&input, "input").unwrap();
        fs::hard_link(&input, &alias).unwrap();
        let refusal = write(&alias, &[&input], "").unwrap_err();
        assert!(refusal.to_string().contains("it is the input"));
    }
}
