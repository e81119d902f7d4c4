//! Browsing and searching metric sets, with or without a device.

use std::cmp::Reverse;
use std::collections::HashMap;

use oascope_metrics::{Condition, Correction, Device, Expr, FormulaSet, MetricSet, Platform, Unit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::error::{ApiError, Result, at_most};
use crate::search::Search;

const MAX_COUNTER_HITS: usize = 300;
const MAX_SEARCH_BYTES: usize = 256;
const MAX_WANTED_COUNTERS: usize = 256;

#[derive(Serialize, TS)]
pub struct PlatformInfo {
    name: String,
    title: String,
    /// False for a catalogue of formulas, which has no registers to program.
    recordable: bool,
}

pub fn platforms(call: &Call, _: Nothing) -> Result<Vec<PlatformInfo>> {
    let info = |name: &str, title: &str, recordable| PlatformInfo {
        name: name.into(),
        title: title.into(),
        recordable,
    };
    let newest_first = call.catalog().platforms().into_iter().rev();
    let mut all: Vec<_> =
        newest_first.map(|platform| info(platform.name, platform.title, true)).collect();
    for FormulaSet { platform, .. } in FormulaSet::built_in() {
        if all.iter().all(|known| known.name != *platform) {
            all.push(info(platform, "Derived counters", false));
        }
    }
    Ok(all)
}

#[derive(Deserialize, TS)]
pub struct PlatformParams {
    platform: String,
}

#[derive(Clone, Serialize, TS)]
pub struct SetInfo {
    platform: String,
    symbol: String,
    name: String,
    description: String,
    guid: String,
}

pub fn sets(call: &Call, params: PlatformParams) -> Result<Vec<SetInfo>> {
    let headers = call.catalog().sets(Platform::named(&params.platform)?)?.into_iter();
    Ok(headers
        .map(|set| SetInfo {
            platform: set.platform,
            symbol: set.symbol,
            name: set.name,
            description: set.description,
            guid: set.guid,
        })
        .collect())
}

/// A counter as the catalogue lists it, whether an OA equation or a formula gives it.
#[derive(Serialize, TS)]
pub struct CatalogueCounter {
    symbol: String,
    name: String,
    description: String,
    group: String,
    unit: Unit,
    equation: String,
    correction: Option<Correction>,
    /// The rule, in infix, that a chip must meet to have it.
    condition: Option<String>,
    /// Why the chosen device lacks it.
    unavailable: Option<String>,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SetDetailsParams {
    platform: String,
    set: String,
    device: Option<String>,
}

#[derive(Serialize, TS)]
pub struct SetDetails {
    symbol: String,
    name: String,
    /// What it is for, where that is known.
    description: String,
    guid: Option<String>,
    report_format: Option<&'static str>,
    /// Why the chosen device cannot record it.
    problem: Option<String>,
    counters: Vec<CatalogueCounter>,
}

pub fn set_details(call: &Call, params: SetDetailsParams) -> Result<SetDetails> {
    if let Some(set) = formula_sets(&params.platform).find(|set| set.symbol == params.set) {
        return Ok(formula_details(set));
    }
    let set = call.catalog().load(Platform::named(&params.platform)?, &params.set)?;
    let device = params.device.and_then(|id| super::recording::device_named(&id, &set));
    Ok(metric_details(&set, device.as_ref()))
}

fn formula_sets(platform: &str) -> impl Iterator<Item = &'static FormulaSet> {
    FormulaSet::built_in().iter().filter(move |set| set.platform == platform)
}

fn formula_details(set: &FormulaSet) -> SetDetails {
    let counters = set.counters().map(|formula| CatalogueCounter {
        symbol: formula.symbol.clone(),
        name: if formula.name.is_empty() { formula.symbol.clone() } else { formula.name.clone() },
        description: formula.description.clone(),
        group: formula.groups.join(", "),
        unit: formula.unit.clone(),
        equation: format!(
            "{}{}",
            formula.formula,
            if formula.inferred { "  (inferred)" } else { "" }
        ),
        correction: None,
        condition: None,
        unavailable: None,
    });
    let (symbol, name) = (set.symbol.clone(), set.name.clone());
    SetDetails {
        symbol,
        name,
        description: String::new(),
        guid: None,
        report_format: None,
        problem: None,
        counters: counters.collect(),
    }
}

fn metric_details(set: &MetricSet, device: Option<&Device>) -> SetDetails {
    let counters = set.counters.iter().map(|counter| CatalogueCounter {
        symbol: counter.symbol.clone(),
        name: counter.name.clone(),
        description: counter.description.clone(),
        group: counter.group.clone(),
        unit: counter.unit.clone(),
        equation: counter.expression.to_infix(),
        correction: counter.correction.clone(),
        condition: counter.availability.as_ref().map(|rule| rule.expression.to_infix()),
        unavailable: counter
            .availability
            .as_ref()
            .zip(device)
            .and_then(|(rule, device)| unmet(rule, device)),
    });
    SetDetails {
        symbol: set.symbol.clone(),
        name: set.name.clone(),
        description: set.description.clone(),
        guid: Some(set.guid.clone()),
        report_format: Some(set.format.name()),
        problem: set.blocks_for(device).err().map(|error| crate::problem_of(&error).to_string()),
        counters: counters.collect(),
    }
}

fn unmet(rule: &Condition, device: &Device) -> Option<String> {
    if rule.holds(device) != Some(false) {
        None
    } else if rule.expression.leaves().contains(&&Expr::Variable("QueryMode".to_owned())) {
        Some(
            "It is counted only in a graphics API's queries, not in a stream of reports."
                .to_owned(),
        )
    } else {
        Some(format!(
            "It needs {}, and this chip has {}.",
            rule.expression.to_infix(),
            device_values(rule, device)
        ))
    }
}

/// The variables of a rule as the device has them: `$SliceMask = 0x1`.
pub fn device_values(rule: &Condition, device: &Device) -> String {
    let describe = |leaf: &Expr| {
        let Expr::Variable(name) = leaf else { return None };
        Some(match device.variable(name) {
            Some(mask) if name.ends_with("Mask") => format!("${name} = {mask:#x}"),
            Some(value) => format!("${name} = {value}"),
            None => format!("an unknown ${name}"),
        })
    };
    let mut values: Vec<_> = rule.expression.leaves().into_iter().filter_map(describe).collect();
    values.sort();
    values.dedup();
    values.join(", ")
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SearchParams {
    platform: String,
    query: String,
    device: Option<String>,
}

#[derive(Serialize, TS)]
pub struct SetHit {
    symbol: String,
    name: String,
    /// The letters of `symbol` that matched.
    hits: Vec<u32>,
    counters: usize,
}

#[derive(Serialize, TS)]
pub struct CounterHit {
    symbol: String,
    name: String,
    /// The letters of `name` that matched.
    hits: Vec<u32>,
    /// Every set that has it.
    sets: Vec<String>,
    /// The chosen device lacks it in all of them.
    unavailable: bool,
}

#[derive(Serialize, TS)]
pub struct SearchResults {
    /// All of them for an empty query.
    sets: Vec<SetHit>,
    /// The best of `counter_count`.
    counters: Vec<CounterHit>,
    counter_count: usize,
}

/// The searchable text of a metric set or a catalogue of formulas.
struct Listed<'a> {
    symbol: &'a str,
    name: &'a str,
    /// The symbol, name and description of each.
    counters: Vec<[&'a str; 3]>,
}

fn with_listing<T>(call: &Call, platform: &str, work: impl FnOnce(&[Listed]) -> T) -> Result<T> {
    let derived = formula_sets(platform).map(|set| {
        let counters = set.counters().map(|it| [&*it.symbol, &it.name, &it.description]).collect();
        Listed { symbol: &set.symbol, name: &set.name, counters }
    });
    let derived: Vec<_> = derived.collect();
    if !derived.is_empty() {
        return Ok(work(&derived));
    }
    let sets = call.catalog().load_all(Platform::named(platform)?)?;
    let measured = sets.iter().map(|set| {
        let counters =
            set.counters.iter().map(|it| [&*it.symbol, &it.name, &it.description]).collect();
        Listed { symbol: &set.symbol, name: &set.name, counters }
    });
    Ok(work(&measured.collect::<Vec<_>>()))
}

pub fn search_catalogue(
    call: &Call,
    SearchParams { platform, query, device }: SearchParams,
) -> Result<SearchResults> {
    if query.len() > MAX_SEARCH_BYTES {
        return Err(ApiError::failed(format!(
            "a search can be at most {MAX_SEARCH_BYTES} bytes long"
        )));
    }
    let mut results = with_listing(call, &platform, |listed| search(listed, &query))?;
    let Some(device) = device else { return Ok(results) };
    let sets = call.catalog().load_all(Platform::named(&platform)?)?;
    if let Some(chip) = sets.iter().find_map(|set| super::recording::device_named(&device, set)) {
        for hit in &mut results.counters {
            let mut listed = sets.iter().filter_map(|set| set.counter(&hit.symbol));
            hit.unavailable = listed.all(|counter| {
                counter.availability.as_ref().is_some_and(|rule| rule.holds(&chip) == Some(false))
            });
        }
    }
    Ok(results)
}

fn search(listed: &[Listed], query: &str) -> SearchResults {
    let mut search = Search::new(query);
    let mut sets = Vec::new();
    let mut holders: HashMap<&str, (usize, [&str; 3], Vec<&str>)> = HashMap::new();
    for Listed { symbol, name, counters } in listed {
        if let Some(found) = search.matches(symbol, name, "") {
            let (symbol, name) = (symbol.to_string(), name.to_string());
            sets.push((
                found.score,
                SetHit { symbol, name, hits: found.hits, counters: counters.len() },
            ));
        }
        for texts in counters {
            let order = holders.len();
            holders.entry(texts[0]).or_insert((order, *texts, Vec::new())).2.push(symbol);
        }
    }
    sets.sort_by_key(|(score, _)| Reverse(*score));

    let found = holders.into_values().filter_map(|(order, [symbol, name, description], sets)| {
        let name = if name.is_empty() { symbol } else { name };
        search.matches(name, symbol, description).map(|found| (found, order, symbol, name, sets))
    });
    let mut counters: Vec<_> = found.collect();
    counters.sort_by_key(|(found, order, ..)| (Reverse(found.score), *order));
    let counter_count = counters.len();
    let counters =
        counters.into_iter().take(MAX_COUNTER_HITS).map(|(found, _, symbol, name, sets)| {
            CounterHit {
                symbol: symbol.to_owned(),
                name: name.to_owned(),
                hits: found.hits,
                sets: sets.into_iter().map(str::to_owned).collect(),
                unavailable: false,
            }
        });
    SearchResults {
        sets: sets.into_iter().map(|(_, hit)| hit).collect(),
        counters: counters.collect(),
        counter_count,
    }
}

#[derive(Deserialize, TS)]
pub struct HoldersParams {
    platform: String,
    counter: String,
}

pub fn sets_with_counter(
    call: &Call,
    HoldersParams { platform, counter }: HoldersParams,
) -> Result<Vec<String>> {
    with_listing(call, &platform, |listed| {
        let holders =
            listed.iter().filter(|set| set.counters.iter().any(|[symbol, ..]| *symbol == counter));
        holders.map(|set| set.symbol.to_owned()).collect()
    })
}

#[derive(Deserialize, TS)]
pub struct FewestSetsParams {
    platform: String,
    counters: Vec<String>,
}

/// The symbols of the fewest sets that hold all of the counters.
pub fn fewest_sets(call: &Call, params: FewestSetsParams) -> Result<Vec<String>> {
    at_most(MAX_WANTED_COUNTERS, params.counters.len(), "counters")?;
    let all = call.catalog().load_all(Platform::named(&params.platform)?)?;
    Ok(oascope_metrics::fewest_sets(&all, &params.counters)?
        .iter()
        .map(|set| set.symbol.clone())
        .collect())
}
