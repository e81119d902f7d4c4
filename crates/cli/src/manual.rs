//! `oascope completions` and `oascope man-pages`, both made from the same text as `--help`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Command;

/// Print the script that completes oascope's commands in a shell
#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

/// Write a man page for each command
#[derive(clap::Args)]
pub struct ManPagesArgs {
    folder: PathBuf,
}

pub fn completions(args: CompletionsArgs, mut program: Command) -> Result<ExitCode> {
    // Through a buffer, since the generator panics if its reader leaves.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "oascope", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub fn man_pages(ManPagesArgs { folder }: ManPagesArgs, program: Command) -> Result<ExitCode> {
    std::fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(program, &folder))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(ExitCode::SUCCESS)
}
