//! What each column of a header is for.

use crate::key::key;
use crate::records::Record;
use crate::timing::Edge;
use crate::{Dialect, units};

/// Launch details and identifiers, which are numbers but not counters.
const DETAILS: &[&str] = &[
    "index",
    "id",
    "dispatchid",
    "correlationid",
    "agentid",
    "gpuid",
    "queueid",
    "queueindex",
    "processid",
    "threadid",
    "pid",
    "tid",
    "kernelid",
    "device",
    "deviceid",
    "subdeviceid",
    "globalinstanceid",
    "instanceid",
    "xccindex",
];
const ROCPROF_DETAILS: &[&str] = &[
    "grd",
    "wgr",
    "lds",
    "scr",
    "vgpr",
    "sgpr",
    "fbar",
    "sig",
    "obj",
    "archvgpr",
    "accumvgpr",
    "wavesize",
    "gridsize",
    "workgroupsize",
    "ldsperworkgroup",
    "scratchperworkitem",
    "ldsblocksize",
    "scratchsize",
    "vgprcount",
    "accumvgprcount",
    "sgprcount",
    "dispatchns",
    "completens",
    "node",
];
/// Most specific first.
const LABELS: &[&str] = &["context", "kernelname", "kernel", "name", "label"];

#[derive(Clone)]
pub(crate) struct Name {
    pub symbol: String,
    pub unit: Option<String>,
}

/// A column that says when a row began or ended, or how long it took.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub position: usize,
    pub edge: Edge,
    /// Nanoseconds in its unit, as a power of ten; `None` where the file does not say.
    pub power: Option<i32>,
}

/// Where a rocprofv3 table, with its one line for each dispatch and counter, keeps them.
pub(crate) struct LongForm {
    pub name: usize,
    pub value: usize,
    /// Together these tell one dispatch from another.
    pub identity: Vec<usize>,
}

pub(crate) struct Layout {
    pub names: Vec<Name>,
    /// The positions whose values become columns.
    pub kept: Vec<usize>,
    pub label: Option<usize>,
    pub device: Option<usize>,
    /// A dispatch's number or a start, which each row of data has and a row of totals lacks.
    pub identity: Option<usize>,
    pub clocks: Vec<Clock>,
    pub long_form: Option<LongForm>,
}

impl Layout {
    pub fn new(
        header: &Record,
        units: Option<&Record>,
        dialect: Dialect,
    ) -> Result<Layout, crate::TableError> {
        let mut names: Vec<Name> =
            header.cells().take(header.used_len()).map(Name::split).collect();
        for (name, unit) in names.iter_mut().zip(units.into_iter().flat_map(Record::cells)) {
            let unit = unit.trim_matches(['[', ']', '(', ')', '-']);
            name.unit = name.unit.take().or_else(|| (!unit.is_empty()).then(|| unit.to_owned()));
        }
        let keys: Vec<String> = names.iter().map(|name| key(&name.symbol)).collect();
        let find = |wanted: &str| keys.iter().position(|key| key == wanted);
        let find_first = |wanted: &[&str]| wanted.iter().find_map(|wanted| find(wanted));

        let label = find_first(LABELS);
        let long_form = match (find("countername"), find("countervalue")) {
            (Some(name), Some(value)) => {
                let dispatch = find("dispatchid")
                    .ok_or(crate::TableError::MissingColumn { name: "Dispatch_Id" })?;
                let identity = [Some(dispatch), find("processid"), find("agentid")]
                    .into_iter()
                    .flatten()
                    .collect();
                Some(LongForm { name, value, identity })
            }
            _ => None,
        };
        let mut clocks: Vec<Clock> =
            names.iter().enumerate().filter_map(|(at, name)| name.clock(at)).collect();
        // Our export of an imported table has both our times and the profiler's; ours describe the rows.
        let is_ours = |position: usize| {
            ["start_ns", "end_ns"]
                .contains(&&*names[position].symbol.to_lowercase().replace(' ', "_"))
        };
        clocks.sort_by_key(|clock| (!is_ours(clock.position), clock.power.is_none()));

        let is_kept = |&position: &usize| match &*keys[position] {
            "" => false,
            _ if Some(position) == label || is_ours(position) => false,
            _ if long_form.is_some() => clocks.iter().any(|clock| clock.position == position),
            _ => dialect == Dialect::Oascope || !is_detail(&names[position].symbol, dialect),
        };
        let kept = (0..names.len()).filter(is_kept).collect();
        let start = clocks.iter().find(|clock| clock.edge == Edge::Start);
        Ok(Layout {
            kept,
            label,
            device: find_first(&["gpuid", "agentid", "device"]),
            identity: find_first(&["dispatchid", "index", "globalinstanceid"])
                .or(start.map(|clock| clock.position)),
            clocks,
            long_form,
            names,
        })
    }

    pub fn clock(&self, edge: Edge) -> Option<Clock> {
        self.clocks.iter().copied().find(|clock| clock.edge == edge)
    }
}

fn is_detail(symbol: &str, dialect: Dialect) -> bool {
    let key = key(symbol);
    // Merging passes numbers the repeats: `wave_size_1`, `obj_2`.
    let stem = key.trim_end_matches(|letter: char| letter.is_ascii_digit());
    DETAILS.contains(&stem) || (dialect.is_rocprof() && ROCPROF_DETAILS.contains(&stem))
}

impl Name {
    /// `GpuTime[ns]` and `Busy (%)` carry a unit; the brackets of `TCC_HIT[0]` hold an instance number.
    pub fn split(cell: &str) -> Name {
        let suffix = |open: char, close: char| cell.strip_suffix(close)?.rsplit_once(open);
        let square =
            suffix('[', ']').filter(|(_, unit)| !unit.bytes().any(|byte| byte.is_ascii_digit()));
        let known = || {
            suffix('[', ']').or(suffix('(', ')')).filter(|(_, unit)| units::of_unit(unit).is_some())
        };
        match square.or_else(known).filter(|(symbol, _)| !symbol.is_empty()) {
            Some((symbol, unit)) => Name {
                symbol: symbol.trim_end().to_owned(),
                unit: Some(unit.trim().to_owned()).filter(|unit| !unit.is_empty()),
            },
            None => Name { symbol: cell.to_owned(), unit: None },
        }
    }

    pub fn clock(&self, position: usize) -> Option<Clock> {
        /// A name's stem, what it times, and whether the profilers that use the name mean nanoseconds.
        const STEMS: [(&str, Edge, bool); 15] = [
            ("starttimestamp", Edge::Start, true),
            ("querybegintime", Edge::Start, true),
            ("starttime", Edge::Start, false),
            ("begintime", Edge::Start, false),
            ("start", Edge::Start, false),
            ("begin", Edge::Start, false),
            ("timestamp", Edge::Start, false),
            ("time", Edge::Start, false),
            ("endtimestamp", Edge::End, true),
            ("endtime", Edge::End, false),
            ("end", Edge::End, false),
            ("duration", Edge::Duration, false),
            ("gputime", Edge::Duration, true),
            ("gputimemd", Edge::Duration, true),
            ("mtlstatnsec", Edge::Duration, true),
        ];
        let key = key(&self.symbol);
        STEMS.into_iter().find_map(|(stem, edge, is_ns)| {
            let power = match (key.strip_prefix(stem)?, &self.unit) {
                ("", Some(unit)) => units::ns_power(unit),
                ("", None) => is_ns.then_some(0),
                // `time_s` is in seconds, but `Starts` is a count.
                ("s", _) if !self.symbol.contains(['_', ' ']) => return None,
                (suffix, _) => Some(units::ns_power(suffix)?),
            };
            Some(Clock { position, edge, power })
        })
    }
}
