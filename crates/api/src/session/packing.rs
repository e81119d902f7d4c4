//! Writing the present session, its captures and all that they need as one file.

use std::path::Path;
use std::sync::Arc;

use oascope_capture::Origin;
use oascope_metrics::Formula;
use oascope_tables::sendable_sysinfo;
use oascope_workspace::pack::{self, Packer};
use oascope_workspace::session::{Carried, SessionFile};
use oascope_workspace::{companions, write_file};
use serde_json::Value;

use super::changes::entry_of;
use super::present::Session;
use super::saving::finished_captures;
use crate::call::Call;
use crate::captures::OpenCapture;
use crate::error::{ApiError, Result};
use crate::sending::Sendable;

/// The captures to pack, or an error if the pack would lack one.
pub fn require_whole(call: &Call) -> Result<Vec<Arc<OpenCapture>>> {
    if let Some(absent) = call.session.lock().absent.first() {
        let cause = format!("the pack would lack a capture: {}", absent.reason);
        return Err(ApiError::failed(cause).advise("Open it, or drop it from the session."));
    }
    finished_captures(call)
}

pub fn pack(call: &Call, path: &Path) -> Result<()> {
    call.refuse_to_overwrite_captures(path)?;
    let captures = require_whole(call)?;
    let (mut entries, mut members, mut copies) = (Vec::new(), Vec::new(), Vec::new());
    for (number, open) in (1..).zip(&captures) {
        let sendable = Sendable::of(call, open)?;
        let source = sendable.path.clone();
        let mut entry = entry_of(open, pack::member_name(number, &source));
        entry.fingerprint = Some(sendable.fingerprint.clone());
        sendable.clear(&mut entry.view);
        entries.push((open.id.0, entry));
        copies.push(sendable);
        members.push((number, source));
    }
    let mut session = call.session.lock().clone();
    copies.iter().for_each(|copy| copy.clear(&mut session.work.comparison.display));
    let carried = to_carry(call, &session, &captures);
    let session = SessionFile::new(&session.work, entries, session.layout, carried);

    write_file(path, &[], |out| {
        let mut packer = Packer::start(out, path, &session)?;
        for &(number, ref source) in &members {
            for file in companions(source) {
                let facts = sendable_sysinfo(&file);
                packer.add(
                    &pack::member_name(number, &file),
                    facts.len() as u64,
                    facts.as_bytes(),
                )?;
            }
            let name = pack::member_name(number, source);
            let mut content = call.read_with_progress("Packing", source)?;
            let added = packer.add(&name, content.length(), &mut content);
            content.finish(added.map_err(ApiError::from))?;
        }
        Ok(packer.finish()?)
    })
}

fn to_carry(call: &Call, session: &Session, captures: &[Arc<OpenCapture>]) -> Carried {
    // A damaged file of counters has given these captures none.
    let options =
        call.open_options(call.user_counters.read().unwrap_or_default(), &session.carried);
    let mut carried =
        Carried { constants: options.constants, platform: options.platform, ..Carried::default() };
    let comparison = &session.work.comparison;
    let mut shown = texts_in(&comparison.display["symbol"]);
    for open in captures {
        let view = open.status().view.clone();
        let tracks = view["tracks"].as_array().into_iter().flatten();
        let symbols = tracks.map(|track| &track["counters"]).chain([&view["focus"]]);
        shown.extend(symbols.flat_map(texts_in));

        let capture = open.read();
        if comparison.derived {
            let own = capture.counters().iter().filter(|it| it.origin == Origin::User);
            shown.extend(own.filter(|it| it.unavailable.is_none()).map(|it| it.symbol.clone()));
        }
        let info = capture.info();
        let holds_its_sets = info.provenance.is_some() && open.name().ends_with(".oascope");
        for set in info.sets.iter().filter(|_| !holds_its_sets) {
            let sets = carried.metric_sets.entry(set.platform.name.to_owned()).or_default();
            if !sets.contains(&set.xml) {
                sets.push(set.xml.clone());
            }
        }
    }
    carried.counters = needed(options.user_counters.unwrap_or_default().formulas, shown);
    carried
}

/// A text, or those in a list.
fn texts_in(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// The formulas that have one of these `names`, and those that they rest on. The user's others stay private.
fn needed(mut formulas: Vec<Formula>, mut names: Vec<String>) -> Vec<Formula> {
    let mut needed = Vec::new();
    while let Some(name) = names.pop() {
        let is_named = |it: &mut Formula| match name.split_once('#') {
            Some((family, _)) => it.symbol.to_lowercase().starts_with(&family.to_lowercase()),
            None => it.symbol.eq_ignore_ascii_case(&name),
        };
        for formula in formulas.extract_if(.., is_named) {
            names.extend(formula.names().unwrap_or_default());
            needed.push(formula);
        }
    }
    needed
}
