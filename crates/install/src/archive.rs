//! Picks the metric files out of a tarball. No path from the archive is ever written to.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Component;

use crate::{InstallError, Stage, Staging};

const MAX_UNPACKED_MIB: u64 = 2048;
/// For the headers of one member, which are held in memory whole.
const MAX_HEADER_BYTES: u64 = 1 << 20;
/// `xz -9` needs 65 MiB to unpack.
const MAX_XZ_MEMORY_KIB: u32 = 256 << 10;

pub fn gather(
    file: File,
    origin: &str,
    staging: &mut Staging,
    progress: &mut dyn FnMut(Stage) -> bool,
) -> Result<(), InstallError> {
    let bad = |cause| InstallError::BadArchive { origin: origin.into(), cause };
    let size = file.metadata().map_err(bad)?.len();
    let bytes_left = Cell::new(MAX_HEADER_BYTES);
    let content = unpacked(&file).map_err(bad)?.take(MAX_UNPACKED_MIB << 20);
    let mut archive = tar::Archive::new(Rationed { content, bytes_left: &bytes_left });
    for entry in archive.entries().map_err(bad)? {
        let entry = entry.map_err(bad)?;
        if entry.raw_file_position().saturating_add(entry.size()) > MAX_UNPACKED_MIB << 20 {
            let what = format!("{origin}, once unpacked,");
            return Err(InstallError::TooLarge { what, limit_mib: MAX_UNPACKED_MIB });
        }
        bytes_left.set(entry.size() + MAX_HEADER_BYTES);
        let fraction = (&file).stream_position().map_err(bad)? as f64 / size as f64;
        if !progress(Stage::Unpacking { fraction }) {
            return Err(InstallError::Cancelled);
        }
        let path = entry.path().map_err(bad)?.into_owned();
        if path.components().any(|part| !matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(InstallError::EscapingPath { origin: origin.into(), entry: path });
        }
        if entry.header().entry_type().is_file() && Staging::wants(&path) {
            staging.add(&path, format!("{origin}: {}", path.display()), entry, bad)?;
        }
    }
    // A compressed stream is checked at its end.
    io::copy(&mut archive.into_inner().content.take(1 << 20), &mut io::sink()).map_err(bad)?;
    Ok(())
}

struct Rationed<'a, R> {
    content: R,
    bytes_left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.content.read(bytes)?;
        let left = self.bytes_left.get().checked_sub(count as u64);
        let too_long =
            || io::Error::other("a member's name and attributes pass the limit of 1 MiB");
        self.bytes_left.set(left.ok_or_else(too_long)?);
        Ok(count)
    }
}

fn unpacked(mut file: &File) -> io::Result<Box<dyn Read + '_>> {
    file.rewind()?;
    let mut reader = BufReader::new(file);
    Ok(match reader.fill_buf()? {
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            Box::new(lzma_rust2::XzReader::new_mem_limit(reader, true, MAX_XZ_MEMORY_KIB))
        }
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(reader)),
        _ => Box::new(reader),
    })
}
