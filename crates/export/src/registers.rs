//! A set's register writes, and how two sets differ, as rows for people and programs.

use std::io::{self, Write};

use oascope_metrics::{
    BitField, CounterDifference, CounterPair, MetricSet, RawCounter, Register, RegisterChange,
    RegisterPair, Wiring, diff_counters, diff_registers,
};
use serde::Serialize;
use serde_json::Value;

use crate::text::push_csv_text;

/// A set with the writes that one device gets, in programming order.
pub struct Programmed<'a> {
    pub set: &'a MetricSet,
    pub writes: Vec<Register>,
    pub wiring: Wiring,
}

/// Rows whose JSON has the keys `columns`, and perhaps more.
pub struct RegisterRows {
    pub columns: &'static [&'static str],
    rows: Vec<Row>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Row {
    Write(WriteRow),
    Counter(CounterRow),
    WriteChange(WriteChange),
    CounterChange(CounterChange),
}

#[derive(Serialize)]
struct WriteRow {
    #[serde(rename = "type")]
    kind: &'static str,
    address: String,
    value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<BitField>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slots: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    counters: Vec<String>,
}

#[derive(Serialize)]
struct CounterRow {
    symbol: String,
    slots: Vec<String>,
    /// Each as `ADDRESS=VALUE`.
    writes: Vec<String>,
}

#[derive(Serialize)]
struct WriteChange {
    change: RegisterChange,
    #[serde(rename = "type")]
    kind: &'static str,
    address: String,
    left: Option<String>,
    right: Option<String>,
    name: Option<String>,
    slots: Vec<String>,
    left_counters: Vec<String>,
    right_counters: Vec<String>,
}

#[derive(Serialize)]
struct CounterChange {
    change: CounterDifference,
    symbol: String,
    left_slots: Vec<String>,
    right_slots: Vec<String>,
    left_equation: Option<String>,
    right_equation: Option<String>,
}

fn hex(word: u32) -> String {
    format!("{word:#010X}")
}

impl<'a> Programmed<'a> {
    pub fn new(set: &'a MetricSet, writes: Vec<Register>) -> Self {
        Self { set, wiring: Wiring::new(set, &writes), writes }
    }

    pub fn write_rows(&self) -> RegisterRows {
        RegisterRows {
            columns: &["type", "address", "value", "name", "slots", "counters"],
            rows: (0..self.writes.len()).map(|at| Row::Write(self.write(at))).collect(),
        }
    }

    pub fn counter_rows(&self) -> RegisterRows {
        let written =
            |at: usize| format!("{}={}", hex(self.writes[at].address), hex(self.writes[at].value));
        let row = |at: usize| CounterRow {
            symbol: self.set.counters[at].symbol.clone(),
            slots: self.slots_of_counter(at),
            writes: self.wiring.writes_of_counter(at).map(written).collect(),
        };
        RegisterRows {
            columns: &["symbol", "slots", "writes"],
            rows: (0..self.set.counters.len()).map(row).map(Row::Counter).collect(),
        }
    }

    pub fn slots_of_write(&self, write: usize) -> Vec<String> {
        self.wiring.slots_of_write(write).iter().map(RawCounter::to_string).collect()
    }

    pub fn slots_of_counter(&self, counter: usize) -> Vec<String> {
        self.wiring.slots_of_counter(counter).iter().map(RawCounter::to_string).collect()
    }

    fn write(&self, at: usize) -> WriteRow {
        let (write, platform) = (self.writes[at], self.set.platform);
        let symbol = |counter: usize| self.set.counters[counter].symbol.clone();
        WriteRow {
            kind: write.kind.name(),
            address: hex(write.address),
            value: hex(write.value),
            name: write.name(platform),
            fields: write.fields(platform),
            slots: self.slots_of_write(at),
            counters: self.wiring.counters_of_write(at).map(symbol).collect(),
        }
    }
}

/// Two sets side by side. The pairs include what is the same, and the rows do not.
pub struct SetDiff<'a> {
    sides: [&'a Programmed<'a>; 2],
    pub writes: Vec<RegisterPair>,
    pub counters: Vec<CounterPair>,
}

impl<'a> SetDiff<'a> {
    pub fn new(left: &'a Programmed<'a>, right: &'a Programmed<'a>) -> Self {
        Self {
            sides: [left, right],
            writes: diff_registers(&left.writes, &right.writes),
            counters: diff_counters((left.set, &left.wiring), (right.set, &right.wiring)),
        }
    }

    /// How many of the writes that differ have no known slot. They may change a counter that seems the same.
    pub fn untraced_writes(&self) -> usize {
        let is_untraced = |pair: &&RegisterPair| {
            let mut sides = self.sides.iter().zip([pair.left, pair.right]);
            sides.any(|(side, at)| at.is_some_and(|at| side.wiring.slots_of_write(at).is_empty()))
        };
        self.differing_writes().filter(is_untraced).count()
    }

    fn differing_writes(&self) -> impl Iterator<Item = &RegisterPair> {
        self.writes.iter().filter(|pair| pair.change != RegisterChange::Same)
    }

    pub fn write_rows(&self) -> RegisterRows {
        let row = |pair: &RegisterPair| {
            let old = pair.left.map(|at| self.sides[0].write(at));
            let new = pair.right.map(|at| self.sides[1].write(at));
            let [(left, left_counters), (right, right_counters)] = [&old, &new].map(|side| {
                side.as_ref()
                    .map(|it| (Some(it.value.clone()), it.counters.clone()))
                    .unwrap_or_default()
            });
            let (change, WriteRow { kind, address, name, slots, .. }) = (pair.change, old.or(new)?);
            Some(WriteChange {
                change,
                kind,
                address,
                left,
                right,
                name,
                slots,
                left_counters,
                right_counters,
            })
        };
        RegisterRows {
            columns: &[
                "change",
                "type",
                "address",
                "left",
                "right",
                "name",
                "slots",
                "left_counters",
                "right_counters",
            ],
            rows: self.differing_writes().filter_map(row).map(Row::WriteChange).collect(),
        }
    }

    pub fn counter_rows(&self) -> RegisterRows {
        let [left, right] = self.sides;
        let row = |pair: &CounterPair| {
            let old = pair.left.map(|at| &left.set.counters[at]);
            let new = pair.right.map(|at| &right.set.counters[at]);
            Some(CounterChange {
                change: pair.change,
                symbol: old.or(new)?.symbol.clone(),
                left_slots: pair.left.map(|at| left.slots_of_counter(at)).unwrap_or_default(),
                right_slots: pair.right.map(|at| right.slots_of_counter(at)).unwrap_or_default(),
                left_equation: old.map(|counter| counter.equation.clone()),
                right_equation: new.map(|counter| counter.equation.clone()),
            })
        };
        let differing = self.counters.iter().filter(|pair| pair.change != CounterDifference::Same);
        RegisterRows {
            columns: &[
                "change",
                "symbol",
                "left_slots",
                "right_slots",
                "left_equation",
                "right_equation",
            ],
            rows: differing.filter_map(row).map(Row::CounterChange).collect(),
        }
    }
}

impl RegisterRows {
    /// Each row's text under `columns`. A list is joined by commas.
    pub fn cells(&self) -> impl Iterator<Item = Vec<String>> {
        fn text(value: &Value) -> String {
            match value {
                Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
                other => other.as_str().unwrap_or_default().to_owned(),
            }
        }
        let rows = self.rows.iter().map(|row| serde_json::json!(row));
        rows.map(|row| self.columns.iter().map(|&column| text(&row[column])).collect())
    }

    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&serde_json::to_vec_pretty(&self.rows)?)?;
        writeln!(out)
    }

    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let mut text = self.columns.join(",").into_bytes();
        for cells in self.cells() {
            for (column, cell) in cells.iter().enumerate() {
                text.push(if column == 0 { b'\n' } else { b',' });
                push_csv_text(cell, &mut text);
            }
        }
        text.push(b'\n');
        out.write_all(&text)
    }
}
