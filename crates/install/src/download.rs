//! Downloads through curl, which knows the system's certificates and proxies, and spares the build a TLS stack.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

use crate::{InstallError, Stage};

const MAX_DOWNLOAD_MIB: u64 = 1024;

pub fn download(
    url: &str,
    sha256: &str,
    file: &mut File,
    progress: &mut dyn FnMut(Stage) -> bool,
) -> Result<(), InstallError> {
    let mut curl = Command::new("curl")
        .args(["--fail", "--silent", "--show-error", "--location", "--globoff"])
        .args(["--proto", "=https,http", "--connect-timeout", "30", "--speed-time", "60"])
        .args(["--url", url])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|cause| InstallError::NoCurl { url: url.into(), cause })?;
    let saved = save(url, curl.stdout.take().expect("it is piped"), file, progress);
    if saved.is_err() {
        // It may have ended by itself.
        let _ = curl.kill();
    }
    let ended = curl.wait_with_output().map_err(|cause| failed(url, cause))?;
    let found = saved?;
    if !ended.status.success() {
        let said = String::from_utf8_lossy(&ended.stderr);
        return Err(failed(url, said.lines().next().unwrap_or("curl was stopped")));
    }
    if !found.eq_ignore_ascii_case(sha256) {
        return Err(InstallError::Checksum { url: url.into(), expected: sha256.into(), found });
    }
    Ok(())
}

fn failed(url: &str, cause: impl ToString) -> InstallError {
    InstallError::Download { url: url.into(), cause: cause.to_string() }
}

/// Gives the SHA-256 of what it saved, in hex.
fn save(
    url: &str,
    mut body: impl Read,
    file: &mut File,
    progress: &mut dyn FnMut(Stage) -> bool,
) -> Result<String, InstallError> {
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    let mut bytes = 0;
    while let count @ 1.. = body.read(&mut buffer).map_err(|cause| failed(url, cause))? {
        hash.update(&buffer[..count]);
        file.write_all(&buffer[..count]).map_err(|cause| failed(url, cause))?;
        bytes += count as u64;
        if bytes > MAX_DOWNLOAD_MIB << 20 {
            return Err(InstallError::TooLarge { what: url.into(), limit_mib: MAX_DOWNLOAD_MIB });
        }
        if !progress(Stage::Downloading { bytes }) {
            return Err(InstallError::Cancelled);
        }
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
