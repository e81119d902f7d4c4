//! From a file to its finished table.

use std::path::Path;

use crate::builder::Builder;
use crate::key::key;
use crate::name::Name;
use crate::text::{decode_lines, read_bounded};
use crate::{Column, Rule, Table, TableError, header, known, own, sysinfo, timing};

impl Table {
    /// Reads a table, and the sysinfo file beside it if there is one.
    pub fn read(path: impl AsRef<Path>) -> Result<Table, TableError> {
        let mut table = Table::parse(&read_bounded(path.as_ref())?)?;
        sysinfo::attach(&mut table, path.as_ref());
        Ok(table)
    }

    pub fn parse(bytes: &[u8]) -> Result<Table, TableError> {
        let text = decode_lines(bytes)?;
        let header = header::find(&text)?;
        let (mut read, dialect) = (Builder::walk(&text, &header)?, header.dialect);
        if read.rows.is_empty() {
            return Err(TableError::NoRows);
        }
        let has_tiles = read.devices.keys().any(|(_, tile)| !["", "0"].contains(&&**tile));
        let mut devices = vec![String::new(); read.devices.len()];
        for ((gpu, tile), number) in read.devices {
            let name = if has_tiles { format!("{gpu}.{tile}") } else { gpu };
            devices[number as usize] = name.trim_matches('.').to_owned();
        }
        let has_one_process = dialect.name == "rocprofv3" && read.process_ids.len() == 1;
        let mut table = Table {
            dialect,
            columns: read.columns.finish(read.rows.len(), &read.reader, &mut read.warnings)?,
            rows: read.rows,
            devices,
            simulated: read.simulated,
            process_id: read.process_ids.into_iter().flatten().next().filter(|_| has_one_process),
            timed: false,
            durations_known: false,
            device_name: None,
            constants: dialect.constants.clone(),
            warnings: read.warnings,
        };
        let has_counters = table.columns.iter().any(|it| it.rule != Some(Rule::PerRow));
        let lengths = timing::place(&mut table, &read.clocks, read.time_fault);
        // rocprof gives a start and an end, but people ask how long a kernel took.
        if dialect.is_rocprof() && !lengths.is_empty() && table.column("GpuTime").is_none() {
            let values = lengths.iter().map(|ns| ns.map_or(f64::NAN, |ns| ns as f64)).collect();
            let name = Name::new("GpuTime", Some("ns"), dialect, true);
            let column =
                Column { rule: Some(Rule::Sum), is_duration: true, ..Column::new(name, values) };
            table.columns.insert(0, column);
        }
        if !has_counters && !dialect.is_ours() && table.column("GpuTime").is_none()
            || table.columns.is_empty()
        {
            return Err(TableError::NoCounters);
        }
        known::claim_raw_metal_inputs(&mut table);
        if dialect.is_ours() {
            let states_length = |cell: &str| matches!(&*key(cell), "measuredns" | "untimedweight");
            if table.timed && !header.record.cells().any(states_length) {
                own::check_lengths(&table.rows, table.column("GpuTime").is_some())?;
            }
            table.warnings.extend(own::set_aside_shares(&mut table.columns));
        }
        Ok(table)
    }
}
