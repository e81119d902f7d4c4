use std::path::Path;

use crate::text::{decode_lines, read_bounded};
use crate::{Table, TableError, builder, header, sysinfo};

impl Table {
    /// Reads a table, and the sysinfo file beside it if there is one.
    pub fn read(path: impl AsRef<Path>) -> Result<Table, TableError> {
        let mut table = Table::parse(&read_bounded(path.as_ref())?)?;
        sysinfo::attach(&mut table, path.as_ref());
        Ok(table)
    }

    pub fn parse(bytes: &[u8]) -> Result<Table, TableError> {
        let text = decode_lines(bytes)?;
        builder::build(&text, &header::find(&text)?)
    }
}
