//! `oascope metrics install`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use oascope_install::{Stage, Upstream, install};

use crate::args::{Format, FormatArgs};
use crate::output::{StatusLine, note, print_csv, print_json};

/// Download Mesa's pinned release, verify it, and install its metric files for this user
#[derive(clap::Args)]
pub struct Args {
    /// Install from a folder or a tarball (plain, gzip or xz), with no download
    #[arg(long, value_name = "FOLDER_OR_TARBALL", conflicts_with_all = ["url", "sha256"])]
    from: Option<PathBuf>,
    /// Download from a mirror, or another release
    #[arg(long, default_value = Upstream::MESA_URL)]
    url: String,
    /// The checksum that the download must have
    #[arg(long, value_name = "HEX", default_value = Upstream::MESA_SHA256)]
    sha256: String,
    #[command(flatten)]
    output: FormatArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let source = args.from.map(Upstream::Local).unwrap_or_else(|| {
        note(format_args!("downloading {}", args.url));
        Upstream::Download { url: args.url, sha256: args.sha256 }
    });
    let mut status = StatusLine::default();
    let installed = install(&source, |progress| {
        status.show(match progress {
            Stage::Downloading { bytes } => format!("Downloading: {} MB", bytes / 1_000_000),
            Stage::Unpacking { fraction } => format!("Unpacking: {:.0} %", fraction * 100.0),
        });
        true
    });
    status.show(String::new());
    let installed = installed?;
    let (folder, platforms) = (installed.folder.display(), installed.platforms.join(" "));
    match args.output.format {
        Format::Json => print_json(&installed)?,
        Format::Csv => print_csv(
            &["folder", "platforms", "sets"],
            [[folder.to_string(), platforms, installed.sets.to_string()]],
        )?,
        Format::Table => writeln!(
            io::stdout(),
            "Installed in {folder}\nPlatforms: {platforms}\nMetric sets: {}",
            installed.sets
        )?,
    }
    Ok(ExitCode::SUCCESS)
}
