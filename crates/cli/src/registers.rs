//! `oascope registers`

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use oascope_export::{Programmed, RegisterRows, SetDiff};
use oascope_metrics::{BitField, Catalog, CounterDifference, MetricSet, RegisterType};

use crate::args::{Format, FormatArgs, MetricsArgs, WrongUsage};
use crate::catalogue::oa_platform;
use crate::output::{data_out, note};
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
    /// What a row is. From Xe2 on, writes and counters name each other
    #[arg(long, default_value = "write", ignore_case = true)]
    by: By,
    /// Show each write's known bit fields in the table
    #[arg(long)]
    fields: bool,
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    output: FormatArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum By {
    Write,
    Counter,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let compares = args.versus.is_some() || args.versus_platform.is_some();
    if args.fields && (compares || args.by == By::Counter) {
        let cause =
            "--fields lists one set's writes, so it does not go with --versus or --by counter";
        return Err(WrongUsage(cause.into()).into());
    }
    let catalog = args.metrics.catalog()?;
    let set = load(&catalog, &args.platform, &args.set)?;
    let left = Programmed::new(&set, set.registers(None)?);
    if compares {
        let platform = args.versus_platform.as_ref().unwrap_or(&args.platform);
        let other = load(&catalog, platform, args.versus.as_ref().unwrap_or(&args.set))?;
        diff(&left, &Programmed::new(&other, other.registers(None)?), &args)?;
    } else {
        list(&left, &args)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn load(catalog: &Catalog, platform: &str, symbol: &str) -> Result<Arc<MetricSet>> {
    let set = catalog.load(oa_platform(platform)?, symbol)?;
    let routes = set.register_blocks.iter().filter(|block| block.kind == RegisterType::Noa);
    if let alternatives @ 2.. = routes.count() {
        note(format_args!(
            "{} has {alternatives} NOA blocks for different steppings or slices; this is the preferred one",
            label(&set)
        ));
    }
    Ok(set)
}

fn label(set: &MetricSet) -> String {
    format!("{} on {}", set.symbol, set.platform.name)
}

fn list(side: &Programmed, args: &Args) -> io::Result<()> {
    if args.by == By::Counter {
        if !side.wiring.is_known() {
            note("before Xe2, no source says which write feeds which counter");
        }
        let table = |rows: &_| plain_table(&["Counter", "Slots", "Writes"], rows);
        return print(&side.counter_rows(), args.output.format, table);
    }
    print(&side.write_rows(), args.output.format, |rows| {
        let titles = ["Type", "Address", "Value", "Register", "Slots", "Counters"];
        let titles = titles[..if side.wiring.is_known() { 6 } else { 4 }].iter();
        let columns = titles.map(|&title| (title, Align::Left));
        let mut table = Table::new([("#", Align::Right)].into_iter().chain(columns));
        for ((number, cells), write) in (1..).zip(rows.cells()).zip(&side.writes) {
            table.row([number.to_string()].into_iter().chain(cells));
            for field in write.fields(side.set.platform).iter().filter(|_| args.fields) {
                table.row(["", "", "", "", &describe(field)]);
            }
        }
        table
    })
}

fn describe(field: &BitField) -> String {
    let BitField { name, low_bit, value, .. } = field;
    let meaning = field.meaning.map(|meaning| format!(" ({meaning})")).unwrap_or_default();
    format!("  [{}:{low_bit}] {name} = {value:#x}{meaning}", low_bit + field.bits - 1)
}

fn diff(left: &Programmed, right: &Programmed, args: &Args) -> io::Result<()> {
    let diff = SetDiff::new(left, right);
    let [old, new] = [left.set, right.set].map(label);
    if let untraced @ 1.. = diff.untraced_writes() {
        note(format_args!(
            "{untraced} of the writes that differ have no known slot, so a counter that seems the same may count something else"
        ));
    }
    if args.by == By::Counter {
        return print(&diff.counter_rows(), args.output.format, |rows| {
            let mut table = plain_table(&["Change", "Counter", &old, &new], rows);
            table.group(&counter_tally(&diff));
            table
        });
    }
    print(&diff.write_rows(), args.output.format, |rows| {
        let titles = [
            "Change",
            "Type",
            "Address",
            &old,
            &new,
            "Register",
            "Slots",
            "Counters before",
            "Counters after",
        ];
        let is_wired = left.wiring.is_known() || right.wiring.is_known();
        let mut table = plain_table(&titles[..if is_wired { 9 } else { 6 }], rows);
        let differences = rows.cells().count();
        let same = diff.writes.len() - differences;
        table.group(&format!("{differences} differences; {same} writes are the same"));
        table.group(&format!("{}. `--by counter` lists them", counter_tally(&diff)));
        table
    })
}

fn counter_tally(diff: &SetDiff) -> String {
    use CounterDifference::*;
    let words = [
        (Same, "the same"),
        (Moved, "moved"),
        (Reprogrammed, "reprogrammed"),
        (Redefined, "redefined"),
        (Removed, "removed"),
        (Added, "added"),
    ];
    let counts = words.into_iter().filter_map(|(change, word)| {
        let count = diff.counters.iter().filter(|pair| pair.change == change).count();
        (count > 0 || change == Same).then(|| format!("{count} {word}"))
    });
    format!("Counters: {}", counts.collect::<Vec<_>>().join(", "))
}

/// Has as many of the rows' columns as there are titles.
fn plain_table(titles: &[&str], rows: &RegisterRows) -> Table {
    let mut table = Table::new(titles.iter().map(|&title| (title, Align::Left)));
    rows.cells().for_each(|cells| table.row(cells));
    table
}

fn print(
    rows: &RegisterRows,
    format: Format,
    table: impl FnOnce(&RegisterRows) -> Table,
) -> io::Result<()> {
    match format {
        Format::Json => rows.write_json(data_out()),
        Format::Csv => rows.write_csv(data_out()),
        Format::Table => table(rows).print(),
    }
}
