//! What each column of a header is for.

use std::collections::HashMap;

use crate::dialect::{Dialect, Role};
use crate::key::finder;
use crate::name::{self, Name};
use crate::own;
use crate::records::Record;

pub(crate) struct Layout {
    pub names: Vec<Name>,
    positions: HashMap<Role, usize>,
    /// Each position whose values are kept, and the column that it fills.
    pub targets: Vec<(usize, usize)>,
}

impl Layout {
    pub fn new(header: &Record, units: Option<&Record>, dialect: &'static Dialect) -> Layout {
        let cells = || header.cells().take(header.used_len()).map(name::unguarded);
        let is_sign = |cell| finder(name::split(cell).0)(&dialect.signs).is_some();
        let is_vouched = dialect.signs.is_empty() || cells().any(is_sign);
        let describe = |(position, cell)| {
            let (symbol, unit) = name::split(cell);
            let below = units.map(|row| row.cell(position).trim_matches(['[', ']', '(', ')', '-']));
            Name::new(symbol, unit.or(below.filter(|unit| !unit.is_empty())), dialect, is_vouched)
        };
        let mut names: Vec<Name> = cells().enumerate().map(describe).collect();
        if dialect.is_ours() {
            own::apply_declarations(&mut names);
        }
        let mut ranked: Vec<_> = names.iter().enumerate().collect();
        // The best comes last, and takes the place of the others.
        ranked.sort_by_key(|&(at, name)| std::cmp::Reverse((name.rank, at)));
        let positions = ranked.iter().filter_map(|(at, name)| Some((name.role?, *at))).collect();
        Layout { names, positions, targets: Vec::new() }
    }

    pub fn position(&self, role: Role) -> Option<usize> {
        self.positions.get(&role).copied()
    }

    pub fn cell<'r>(&self, record: &'r Record, role: Role) -> Option<&'r str> {
        Some(record.cell(self.position(role)?))
    }
}
