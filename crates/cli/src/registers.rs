//! `oascope registers`

use std::process::ExitCode;

use anyhow::Result;
use oascope_metrics::{
    BitField, Catalog, Platform, Register, RegisterChange, RegisterType, diff_registers,
};
use serde::Serialize;

use crate::args::{Format, FormatArgs, MetricsArgs, WrongUsage};
use crate::catalogue::oa_platform;
use crate::output::{note, print_csv, print_json};
use crate::table::{Align, Table};

/// List the register writes that program a metric set, or how two sets' writes differ
#[derive(clap::Args)]
pub struct Args {
    /// The set's symbol, as `oascope sets` lists it
    set: String,
    /// Such as ptl or sklgt2
    #[arg(long, value_name = "NAME")]
    platform: String,
    /// Show the differences from SET to this set
    #[arg(long, value_name = "SET")]
    versus: Option<String>,
    /// Show the differences to the set on this platform
    #[arg(long, value_name = "NAME")]
    versus_platform: Option<String>,
    /// Show each write's known bit fields in the table
    #[arg(long)]
    fields: bool,
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    output: FormatArgs,
}

/// A set's writes in programming order.
struct Side {
    label: String,
    platform: &'static Platform,
    registers: Vec<Register>,
}

#[derive(Serialize)]
struct Write {
    #[serde(rename = "type")]
    kind: &'static str,
    address: String,
    value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<BitField>,
}

#[derive(Serialize)]
struct Difference {
    change: RegisterChange,
    #[serde(rename = "type")]
    kind: &'static str,
    address: String,
    left: Option<String>,
    right: Option<String>,
    name: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let catalog = args.metrics.catalog()?;
    let left = Side::load(&catalog, &args.platform, &args.set)?;
    if args.versus.is_none() && args.versus_platform.is_none() {
        list(&left, &args)?;
    } else if args.fields {
        return Err(
            WrongUsage("--fields lists one set, so it does not go with --versus".into()).into()
        );
    } else {
        let platform = args.versus_platform.as_ref().unwrap_or(&args.platform);
        let right = Side::load(&catalog, platform, args.versus.as_ref().unwrap_or(&args.set))?;
        diff(&left, &right, args.output.format)?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Side {
    fn load(catalog: &Catalog, platform: &str, symbol: &str) -> Result<Side> {
        let set = catalog.load(oa_platform(platform)?, symbol)?;
        let label = format!("{} on {}", set.symbol, set.platform.name);
        let routes = set.register_blocks.iter().filter(|block| block.kind == RegisterType::Noa);
        if let alternatives @ 2.. = routes.count() {
            note(format_args!(
                "{label} has {alternatives} NOA blocks for different steppings or slices; this is the preferred one"
            ));
        }
        Ok(Side { label, platform: set.platform, registers: set.registers(None)? })
    }

    fn write(&self, position: usize) -> Write {
        let register = self.registers[position];
        Write {
            kind: register.kind.name(),
            address: format!("0x{:08X}", register.address),
            value: format!("0x{:08X}", register.value),
            name: register.name(self.platform),
            fields: register.fields(self.platform),
        }
    }
}

fn list(side: &Side, args: &Args) -> std::io::Result<()> {
    let writes: Vec<_> = (0..side.registers.len()).map(|position| side.write(position)).collect();
    fn cells(write: &Write) -> [&str; 4] {
        [write.kind, &write.address, &write.value, write.name.as_deref().unwrap_or_default()]
    }
    match args.output.format {
        Format::Json => print_json(&writes),
        Format::Csv => print_csv(&["type", "address", "value", "name"], writes.iter().map(cells)),
        Format::Table => {
            let titles = ["Type", "Address", "Value", "Register"].map(|title| (title, Align::Left));
            let mut table = Table::new([("#", Align::Right)].into_iter().chain(titles));
            for (number, write) in (1..).zip(&writes) {
                table.row([number.to_string().as_str()].into_iter().chain(cells(write)));
                for field in write.fields.iter().filter(|_| args.fields) {
                    table.row(["", "", "", "", &describe(field)]);
                }
            }
            table.print()
        }
    }
}

fn describe(field: &BitField) -> String {
    let BitField { name, low_bit, value, .. } = field;
    let meaning = field.meaning.map(|meaning| format!(" ({meaning})")).unwrap_or_default();
    format!("  [{}:{low_bit}] {name} = {value:#x}{meaning}", low_bit + field.bits - 1)
}

fn diff(left: &Side, right: &Side, format: Format) -> std::io::Result<()> {
    let pairs = diff_registers(&left.registers, &right.registers);
    let difference = |change, old: Option<Write>, new: Option<Write>| {
        let values = [&old, &new].map(|side| side.as_ref().map(|write| write.value.clone()));
        let ([left, right], Write { kind, address, name, .. }) = (values, old.or(new)?);
        Some(Difference { change, kind, address, left, right, name })
    };
    let changed = pairs.iter().filter(|pair| pair.change != RegisterChange::Same);
    let differences: Vec<_> = changed
        .filter_map(|pair| {
            let (old, new) =
                (pair.left.map(|at| left.write(at)), pair.right.map(|at| right.write(at)));
            difference(pair.change, old, new)
        })
        .collect();
    let rows = differences.iter().map(Difference::cells);
    match format {
        Format::Json => print_json(&differences),
        Format::Csv => print_csv(&["change", "type", "address", "left", "right", "name"], rows),
        Format::Table => {
            let titles = ["Change", "Type", "Address", &left.label, &right.label, "Register"];
            let mut table = Table::new(titles.map(|title| (title, Align::Left)));
            rows.for_each(|row| table.row(row));
            let same = pairs.len() - differences.len();
            table.group(&format!("{} differences; {same} writes are the same", differences.len()));
            table.print()
        }
    }
}

impl Difference {
    fn cells(&self) -> [&str; 6] {
        let change = match self.change {
            RegisterChange::Same => "same",
            RegisterChange::Changed => "changed",
            RegisterChange::Removed => "removed",
            RegisterChange::Added => "added",
        };
        let [left, right, name] =
            [&self.left, &self.right, &self.name].map(|text| text.as_deref().unwrap_or_default());
        [change, self.kind, &self.address, left, right, name]
    }
}
