//! `oascope sets` and `oascope counters`

use std::process::ExitCode;

use anyhow::{Result, bail};
use oascope_metrics::{
    Catalog, Correction, Counter, Formula, FormulaSet, Kind, MetricsError, Platform, find_name,
    suggestion,
};
use serde::Serialize;

use crate::args::{Format, FormatArgs, MetricsArgs};
use crate::output::{note, print_csv, print_json};
use crate::table::{Align, Table};

/// List the metric sets
#[derive(clap::Args)]
pub struct SetsArgs {
    /// Only this platform's, such as ptl, sklgt2 or metal-intel
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    output: FormatArgs,
}

/// List a metric set's counters
#[derive(clap::Args)]
pub struct CountersArgs {
    /// The set's symbol, as `oascope sets` lists it
    set: String,
    /// Such as ptl, sklgt2 or metal-intel
    #[arg(long, value_name = "NAME")]
    platform: String,
    /// Show equations in the table, in place of descriptions
    #[arg(long)]
    equations: bool,
    #[command(flatten)]
    metrics: MetricsArgs,
    #[command(flatten)]
    output: FormatArgs,
}

#[derive(Serialize)]
struct ListedSet {
    platform: String,
    symbol: String,
    name: String,
    description: String,
    /// A catalogue of formulas has none.
    guid: Option<String>,
}

#[derive(Serialize)]
struct ListedCounter {
    symbol: String,
    name: String,
    description: String,
    units: String,
    equation: String,
    #[serde(flatten)]
    corrected: Option<Corrected>,
    infix: String,
    group: String,
    kind: Option<Kind>,
    availability: Option<String>,
    inferred: bool,
}

/// The keys that a corrected counter adds to its JSON.
#[derive(Serialize)]
pub struct Corrected {
    published_equation: String,
    correction: String,
}

impl From<&Correction> for Corrected {
    fn from(Correction { published_equation, reason }: &Correction) -> Corrected {
        Corrected { published_equation: published_equation.clone(), correction: reason.clone() }
    }
}

pub fn sets(args: SetsArgs) -> Result<ExitCode> {
    let catalog = args.metrics.catalog()?;
    let sets = match &args.platform {
        Some(platform) => sets_of(&catalog, platform)?,
        None => {
            let all = platform_names(&catalog).into_iter().map(|name| sets_of(&catalog, name));
            all.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
        }
    };
    fn cells(set: &ListedSet) -> [&str; 5] {
        let guid = set.guid.as_deref().unwrap_or_default();
        [&set.platform, &set.symbol, &set.name, guid, &set.description]
    }
    match args.output.format {
        Format::Json => print_json(&sets)?,
        Format::Csv => print_csv(
            &["platform", "symbol", "name", "guid", "description"],
            sets.iter().map(cells),
        )?,
        Format::Table => {
            let mut table = Table::new([("", Align::Left); 2]);
            for of_platform in sets.chunk_by(|a, b| a.platform == b.platform) {
                let name = &of_platform[0].platform;
                let title = Platform::named(name).map_or("derived counters", |known| known.title);
                table.group(&format!("{name}: {title}"));
                for set in of_platform {
                    let text =
                        if set.description.is_empty() { &set.name } else { &set.description };
                    table.row([&format!("  {}", set.symbol), text]);
                }
            }
            table.print()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn platform_names(catalog: &Catalog) -> Vec<&'static str> {
    let mut names: Vec<_> = catalog.platforms().iter().map(|platform| platform.name).collect();
    names.extend(FormulaSet::built_in().iter().map(|set| set.platform.as_str()));
    names.dedup();
    names
}

fn formula_sets(platform: &str) -> Vec<&'static FormulaSet> {
    FormulaSet::built_in()
        .iter()
        .filter(|set| set.platform.eq_ignore_ascii_case(platform))
        .collect()
}

/// A platform with OA hardware. Unlike [`Platform::named`], this knows of the catalogues of formulas.
pub fn oa_platform(name: &str) -> Result<&'static Platform> {
    if !formula_sets(name).is_empty() {
        bail!(
            "{name} is a catalogue of formulas and has no registers. `oascope counters` lists its counters"
        );
    }
    Platform::named(name).map_err(|_| {
        let known = Platform::all().iter().map(|platform| platform.name);
        let catalogues = FormulaSet::built_in().iter().map(|set| set.platform.as_str());
        let suggestion = suggestion(name, known.chain(catalogues));
        MetricsError::UnknownPlatform { name: name.to_owned(), suggestion }.into()
    })
}

fn sets_of(catalog: &Catalog, platform: &str) -> Result<Vec<ListedSet>> {
    let of_formulas = |set: &FormulaSet| {
        let (platform, symbol, name) = (set.platform.clone(), set.symbol.clone(), set.name.clone());
        ListedSet { platform, symbol, name, description: String::new(), guid: None }
    };
    let mut sets: Vec<_> = formula_sets(platform).into_iter().map(of_formulas).collect();
    if sets.is_empty() {
        sets.extend(catalog.sets(oa_platform(platform)?)?.into_iter().map(|set| ListedSet {
            platform: set.platform,
            symbol: set.symbol,
            name: set.name,
            description: set.description,
            guid: Some(set.guid),
        }));
    }
    if sets.is_empty() {
        note(format_args!(
            "no sets of {platform} are installed. Run `oascope metrics install`, or pass --metrics"
        ));
    }
    Ok(sets)
}

pub fn counters(args: CountersArgs) -> Result<ExitCode> {
    let counters = counters_of(&args)?;
    match args.output.format {
        Format::Json => print_json(&counters)?,
        Format::Csv => print_csv(
            &["symbol", "name", "description", "units", "equation", "group", "published_equation"],
            counters.iter().map(|c| {
                let published = c.corrected.as_ref().map_or("", |it| &it.published_equation);
                [&c.symbol, &c.name, &c.description, &c.units, &c.equation, &c.group, published]
            }),
        )?,
        Format::Table => {
            let last = if args.equations { "Equation" } else { "Description" };
            let mut table = Table::new(["Counter", "Unit", last].map(|title| (title, Align::Left)));
            for (group, members) in grouped(&counters, |counter| &counter.group) {
                table.group(group);
                for counter in members {
                    let text = if args.equations { &counter.infix } else { &counter.description };
                    let inferred =
                        if args.equations && counter.inferred { "  (inferred)" } else { "" };
                    table.row([
                        &format!("  {}", counter.symbol),
                        &counter.units,
                        &format!("{text}{inferred}"),
                    ]);
                    if let Some(Corrected { published_equation, correction }) = &counter.corrected {
                        table.row(["", "", &format!("Corrected: {correction}")]);
                        table.row(["", "", &format!("Published: {published_equation}")]);
                    }
                }
            }
            table.print()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Groups in the order in which each first appears.
pub fn grouped<'a, Item: Copy>(
    items: impl IntoIterator<Item = Item>,
    group_of: impl Fn(Item) -> &'a str,
) -> Vec<(&'a str, Vec<Item>)> {
    let mut positions = std::collections::HashMap::new();
    let mut groups = Vec::new();
    for item in items {
        let name = Some(group_of(item)).filter(|name| !name.is_empty()).unwrap_or("Other");
        let position = *positions.entry(name).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(item);
    }
    groups
}

fn counters_of(args: &CountersArgs) -> Result<Vec<ListedCounter>> {
    let catalogues = formula_sets(&args.platform);
    if catalogues.is_empty() {
        let set = args.metrics.catalog()?.load(oa_platform(&args.platform)?, &args.set)?;
        return Ok(set.counters.iter().map(ListedCounter::of_equation).collect());
    }
    let symbols = catalogues.iter().map(|set| set.symbol.as_str());
    let Some(index) = find_name(&args.set, symbols.clone()) else {
        let known = symbols.collect::<Vec<_>>().join(" and ");
        bail!("{} has no set called \"{}\". It has {known}", args.platform, args.set);
    };
    Ok(catalogues[index].counters().map(ListedCounter::of_formula).collect())
}

impl ListedCounter {
    fn of_equation(counter: &Counter) -> ListedCounter {
        ListedCounter {
            symbol: counter.symbol.clone(),
            name: counter.name.clone(),
            description: counter.description.clone(),
            units: counter.unit.to_string(),
            equation: counter.equation.clone(),
            corrected: counter.correction.as_ref().map(Corrected::from),
            infix: counter.expression.to_infix(),
            group: counter.group.clone(),
            kind: Some(counter.kind),
            availability: counter.availability.as_ref().map(|rule| rule.equation.clone()),
            inferred: false,
        }
    }

    fn of_formula(formula: &Formula) -> ListedCounter {
        ListedCounter {
            symbol: formula.symbol.clone(),
            name: if formula.name.is_empty() { &formula.symbol } else { &formula.name }.clone(),
            description: formula.description.clone(),
            units: formula.unit.to_string(),
            equation: formula.formula.clone(),
            corrected: None,
            infix: formula.formula.clone(),
            group: formula.groups.first().cloned().unwrap_or_default(),
            kind: formula.kind,
            availability: None,
            inferred: formula.inferred,
        }
    }
}
