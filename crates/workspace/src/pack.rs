//! A session and its captures as one tar file, to send to a colleague.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::capture_files::file_name;
use crate::error::{Result, cannot};
use crate::session::{self, SessionFile};
use crate::stored;

pub const EXTENSION: &str = "oapack";
const SESSION_NAME: &str = "session.oasession";
/// The session, and for each capture itself, its folder and its sysinfo files.
const MAX_ENTRIES: usize = 1 + 4 * session::MAX_CAPTURES;
/// `./1/capture`.
const MAX_NAME_PARTS: usize = 3;

pub fn is_pack(path: &Path) -> Result<bool> {
    Ok(stored::read_start(path, 262)?.get(257..) == Some(b"ustar"))
}

/// Where a file of the capture `number` lies in a pack. Each has a folder, since captures may share a name.
pub fn member_name(number: usize, source: &Path) -> PathBuf {
    format!("{number}/{}", file_name(source)).into()
}

pub struct Packer<'a, W: Write> {
    tar: tar::Builder<W>,
    path: &'a Path,
}

impl<'a, W: Write> Packer<'a, W> {
    /// `path` names the pack in errors.
    pub fn start(out: W, path: &'a Path, session: &SessionFile) -> Result<Self> {
        let mut packer = Self { tar: tar::Builder::new(out), path };
        let bytes = stored::to_bytes(path, session)?;
        packer.add(Path::new(SESSION_NAME), bytes.len() as u64, &bytes[..])?;
        Ok(packer)
    }

    pub fn add(&mut self, name: &Path, length: u64, content: impl Read) -> Result<()> {
        let added = self.tar.append_data(&mut header(length), name, content);
        added.map_err(|error| cannot("write", self.path, error))
    }

    pub fn finish(mut self) -> Result<()> {
        self.tar.finish().map_err(|error| cannot("write", self.path, error))
    }
}

/// Tells nothing of the sender: no owner and no time.
fn header(size: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.set_size(size);
    header.set_mode(0o644);
    header
}

/// Unpacks the `content` of the pack at `path` into `folder`, and gives the path of the session there.
pub fn unpack(content: impl Read, path: &Path, folder: &Path) -> Result<PathBuf> {
    unpack_plain_files(content, folder).map_err(|error| cannot("unpack", path, error))?;
    let session = folder.join(SESSION_NAME);
    if !session.is_file() {
        let problem = "it is a tar file, but no packed session; unpack it and open a capture";
        return Err(cannot("open", path, problem));
    }
    Ok(session)
}

/// Refuses links, devices and sparse files, so that nothing lands outside `folder` or outgrows the pack.
fn unpack_plain_files(pack: impl Read, folder: &Path) -> std::io::Result<()> {
    let refuse = |problem: String| Err(std::io::Error::other(problem));
    for (count, entry) in tar::Archive::new(pack).entries()?.enumerate() {
        let mut entry = entry?;
        let name = entry.path()?.into_owned();
        let kind = entry.header().entry_type();
        if count == MAX_ENTRIES {
            return refuse(format!("it holds more than the limit of {MAX_ENTRIES} files"));
        } else if kind.is_dir() {
            continue;
        } else if !kind.is_file()
            || name.components().count() > MAX_NAME_PARTS
            || !name
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            let name = name.to_string_lossy();
            return refuse(format!("{name:.200} is not a plain file inside the pack"));
        }
        let target = folder.join(&name);
        fs::create_dir_all(target.parent().unwrap_or(folder))?;
        if std::io::copy(&mut entry, &mut File::create(target)?)? < entry.size() {
            return refuse(format!("it is cut off in {}; fetch it again", name.display()));
        }
    }
    Ok(())
}
