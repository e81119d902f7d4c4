//! `oascope serve`: the app in a browser.

mod prometheus;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use oascope_api::{Api, Overrides};
use oascope_server::Server;

use crate::args::MetricsArgs;
use crate::output;

/// Serve the app to a browser, on this machine or through an ssh tunnel
#[derive(clap::Args)]
pub struct Args {
    /// Captures or a session to open
    files: Vec<PathBuf>,
    /// The port on 127.0.0.1 to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    overrides: Overrides,
    /// Serve the UI from this folder in place of the embedded one
    #[arg(long, value_name = "FOLDER", env = "OASCOPE_UI")]
    ui: Option<PathBuf>,
    #[command(flatten)]
    prometheus: prometheus::Args,
    /// Let the page start programs. Whoever has the address can then run anything as you
    #[arg(long, conflicts_with = "command")]
    allow_launch: bool,
    /// Let the page start this command, and no other
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let api = Api::new(&args.metrics.paths, None).map_err(|error| error.problem)?;
    api.set_overrides(args.overrides.clone());
    if args.allow_launch {
        api.allow_launch(oascope_api::Launchable::Anything);
    } else if !args.command.is_empty() {
        api.allow_launch(oascope_api::Launchable::Only(args.command.clone()));
    }
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = open_files(&api, &args.files).and_then(|()| runtime.block_on(serve(&api, args)));
    api.shut_down();
    for name in api.unsaved_captures() {
        output::note(format_args!("{name} is not saved. It is offered again at the next start."));
    }
    // A page's wait for events would hold up an orderly end.
    runtime.shutdown_background();
    outcome.map(|()| ExitCode::SUCCESS)
}

fn open_files(api: &Api, files: &[PathBuf]) -> anyhow::Result<()> {
    // A sysinfo file is read with the table that it lies beside.
    let of_tables: Vec<_> = files.iter().flat_map(|it| oascope_workspace::companions(it)).collect();
    let mut files = files.iter().filter(|file| !of_tables.contains(file));
    files.try_for_each(|file| api.open(file)).map_err(|error| error.problem.into())
}

async fn serve(api: &Api, Args { port, ui, metrics, prometheus, .. }: Args) -> anyhow::Result<()> {
    let mut server = Server::bind(port).await.with_context(|| {
        format!("cannot listen on port {port}; choose another, or 0 for a free one")
    })?;
    if let Some(folder) = ui {
        anyhow::ensure!(
            folder.join("index.html").is_file(),
            "{} holds no built UI",
            folder.display()
        );
        server.set_ui_folder(folder);
    }
    let endpoint = prometheus::Endpoint::start(&prometheus, &metrics).await?;
    let termination = oascope_api::termination()?;
    writeln!(std::io::stdout(), "{}", server.url()?)?;
    if let Some(endpoint) = &endpoint {
        writeln!(std::io::stdout(), "{}", endpoint.url()?)?;
    }
    output::note("Open that address in a browser. Ctrl-C stops the server.");
    tokio::select! {
        outcome = server.run(api.clone()) => Ok(outcome?),
        Some(outcome) = async { Some(endpoint?.run().await) } => outcome,
        () = termination => Ok(()),
    }
}
