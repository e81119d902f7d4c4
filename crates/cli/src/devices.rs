//! `oascope devices`

use std::process::ExitCode;

use anyhow::Result;
use oascope_record::{DeviceEntry, list_devices};

use crate::args::{Format, FormatArgs, MetricsArgs};
use crate::cure::describe;
use crate::output::{note, print_csv, print_json};
use crate::table::{Align, Table};

/// List the GPUs and simulators that --device can name
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    output: FormatArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let list = list_devices(&args.metrics.catalog()?);
    match args.output.format {
        Format::Json => print_json(&list.devices)?,
        Format::Csv => {
            print_csv(
                &["id", "name", "platform", "driver", "render_node", "status"],
                list.devices.iter().map(cells),
            )?;
        }
        Format::Table => {
            let titles = ["Device", "Name", "Platform", "Driver", "Node", "Status"];
            let mut table = Table::new(titles.map(|title| (title, Align::Left)));
            list.devices.iter().for_each(|device| table.row(cells(device)));
            table.print()?;
        }
    }
    let gpus = || list.devices.iter().filter(|device| !device.simulated);
    for DeviceEntry { name, id, problem, .. } in gpus() {
        problem
            .iter()
            .for_each(|problem| note(format_args!("{name} at {id}: {}", describe(problem))));
    }
    if gpus().next().is_none() {
        list.problem.iter().map(describe).for_each(note);
    }
    Ok(ExitCode::SUCCESS)
}

fn cells(device: &DeviceEntry) -> [String; 6] {
    let status = match &device.problem {
        Some(problem) => &problem.cause,
        None if device.simulated => "simulated",
        None => "ready",
    };
    [
        device.id.clone(),
        device.name.clone(),
        device.platform.clone().unwrap_or_default(),
        device.driver.map(|driver| driver.to_string()).unwrap_or_default(),
        device.render_node.clone().unwrap_or_default(),
        status.to_owned(),
    ]
}
