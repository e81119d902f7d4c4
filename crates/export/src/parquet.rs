//! Rows as Parquet. Every row names its host and device, so that files from many machines read as one table.

use std::io::{self, Write};
use std::sync::Arc;

use oascope_capture::{Capture, CounterInfo, Disclosure, Grouping, Query, Row, Selection};
use oascope_metrics::{Context, Value};
use parquet::basic::{Compression, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;
use serde_json::json;

use crate::error::{ExportError, Result};
use crate::progress::covered;
use crate::rows::{RowOptions, device_json, has_shares, units_json};
use crate::text::file_name;
use crate::zone_columns::{ZONE_COLUMNS, ZoneColumn};

/// Bounds the memory of an export, whatever its length and width.
const CELLS_IN_A_ROW_GROUP: usize = 4 << 20;
const ROWS_BETWEEN_PROGRESS_REPORTS: usize = 4096;

pub(crate) fn write(
    capture: &Capture,
    selection: &Selection,
    options: &RowOptions,
    disclosure: Disclosure,
    out: impl Write + Send,
) -> Result<()> {
    let mut columns = describing_columns(capture);
    if matches!(options.grouping, Grouping::Zones(_)) {
        columns.extend(ZONE_COLUMNS.iter().map(|(name, column)| match column {
            ZoneColumn::Text(_) => Column::new(
                name,
                Cells::Text(Box::new(|row| column.text(row).map(Into::into)), Vec::new()),
            ),
            _ => Column::number(name, matches!(column, ZoneColumn::Whole(_)), |row| {
                column.number(row)
            }),
        }));
    }
    add_counter_columns(capture, selection, options.stats, &mut columns);
    let fields = columns.iter().map(Column::field).collect::<Result<_, _>>()?;
    let schema = Type::group_type_builder("oascope").with_fields(fields).build()?;
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false)
        .set_key_value_metadata(Some(metadata(capture, selection.counters(), disclosure)));
    for column in columns.iter().filter(|column| matches!(column.cells, Cells::Text(..))) {
        properties = properties.set_column_dictionary_enabled(column.name.as_str().into(), true);
    }
    let mut file = SerializedFileWriter::new(out, schema.into(), properties.build().into())?;

    let query =
        Query::new(selection, &options.window, options.grouping).with_extremes(options.stats);
    let range = covered(capture, &options.window);
    let (group_rows, mut rows) = (CELLS_IN_A_ROW_GROUP.div_ceil(columns.len()), 0);
    capture.rows(&query, |row| {
        columns.iter_mut().try_for_each(|column| column.push(row))?;
        rows += 1;
        if rows % group_rows == 0 {
            write_row_group(&mut file, &mut columns)?;
        }
        if rows % ROWS_BETWEEN_PROGRESS_REPORTS == 0 {
            options.progress.reached(row.end_ns, &range)?;
        }
        Ok(())
    })?;
    if rows == 0 {
        return Err(capture.lack_of_rows(&options.window, options.grouping).into());
    } else if rows % group_rows != 0 {
        write_row_group(&mut file, &mut columns)?;
    }
    Ok(file.close().map(drop)?)
}

fn write_row_group<W: Write + Send>(
    file: &mut SerializedFileWriter<W>,
    columns: &mut [Column],
) -> Result<()> {
    let mut group = file.next_row_group()?;
    for column in columns {
        let writer = group.next_column()?.expect("the schema was made from these columns");
        column.drain_into(writer)?;
    }
    Ok(group.close().map(drop)?)
}

fn metadata(capture: &Capture, counters: &[CounterInfo], disclosure: Disclosure) -> Vec<KeyValue> {
    let describe = |counter: &CounterInfo| {
        let facts = json!({
            "name": counter.name,
            "description": counter.description,
            "kind": counter.kind,
            "equation": counter.equation,
        });
        (counter.symbol.clone(), facts)
    };
    let entries = [
        ("version", json!(1)),
        ("device", device_json(capture)),
        ("units", units_json(counters)),
        ("counters", counters.iter().map(describe).collect()),
        ("recording", capture.info().disclosed_facts(disclosure).into_iter().collect()),
        ("warnings", json!(capture.info().warnings)),
    ];
    entries.map(|(key, value)| KeyValue::new(format!("oascope.{key}"), value.to_string())).into()
}

fn describing_columns(capture: &Capture) -> Vec<Column<'_>> {
    let info = capture.info();
    let provenance = info.provenance.clone().unwrap_or_default();
    let constant = |name: &str, text: Option<String>| {
        let text = text.map(|text| ByteArray::from(text.into_bytes()));
        Column::new(name, Cells::Text(Box::new(move |_| text.clone()), Vec::new()))
    };
    let context = move |row: &Row| match (capture.context_name(row.context), row.context) {
        (Some(name), _) => Some(name.into()),
        (None, Context::Id(id)) => Some(itoa::Buffer::new().format(id).into()),
        (None, Context::Idle) => Some("idle".into()),
        (None, Context::Unknown) => None,
    };
    // Spark refuses timestamps in nanoseconds.
    let unix_us = move |row: &Row| capture.unix_ns(row.start_ns).map(|ns| ns / 1000).into();
    vec![
        constant("host", provenance.host),
        constant("pci_address", provenance.pci_address),
        constant("platform", Some(info.platform.clone())),
        constant("metric_set", Some(info.set_name())),
        Column::new("simulated", Cells::Flag(info.simulated)),
        constant("capture", Some(file_name(capture))),
        Column { is_time: true, ..Column::number("utc", true, unix_us) },
        Column::number("cpu_ns", true, move |row| capture.cpu_ns(row.start_ns).into()),
        Column::number("start_ns", true, |row| row.start_ns.into()),
        Column::number("end_ns", true, |row| row.end_ns.into()),
        Column::number("measured_ns", true, |row| row.measured_ns.into()),
        Column::new("context", Cells::Text(Box::new(context), Vec::new())),
    ]
}

fn add_counter_columns(
    capture: &Capture,
    selection: &Selection,
    stats: bool,
    columns: &mut Vec<Column>,
) {
    let (info, has_shares) = (capture.info(), has_shares(capture));
    let reserved = columns.len();
    for (at, counter) in selection.counters().iter().enumerate() {
        let taken =
            columns[..reserved].iter().any(|own| own.name.eq_ignore_ascii_case(&counter.symbol));
        let name = format!("{}{}", counter.symbol, if taken { "_counter" } else { "" });
        // The mean of a table's whole numbers need not be whole.
        let whole = counter.whole && info.table.is_none();
        columns.push(Column::number(&name, whole, move |row| row.values[at]));
        if stats {
            columns.push(Column::number(&format!("{name}_min"), whole, move |row| row.min[at]));
            columns.push(Column::number(&format!("{name}_max"), whole, move |row| row.max[at]));
        }
        if has_shares {
            let share = move |row: &Row| Value::float(row.sampled_share(at));
            columns.push(Column::number(&format!("{name}_sampled_share"), false, share));
        }
    }
}

type CellOf<'a, T> = Box<dyn Fn(&Row) -> T + 'a>;

/// Where a column's cells come from, and those of the open row group that are not null.
enum Cells<'a> {
    Flag(bool),
    Text(CellOf<'a, Option<ByteArray>>, Vec<ByteArray>),
    Whole(CellOf<'a, Value>, Vec<i64>),
    Real(CellOf<'a, Value>, Vec<f64>),
}

struct Column<'a> {
    name: String,
    is_time: bool,
    cells: Cells<'a>,
    /// For each row, 0 for a null and otherwise 1.
    levels: Vec<i16>,
}

impl<'a> Column<'a> {
    fn new(name: &str, cells: Cells<'a>) -> Self {
        Self { name: name.to_owned(), is_time: false, cells, levels: Vec::new() }
    }

    fn number(name: &str, whole: bool, source: impl Fn(&Row) -> Value + 'a) -> Self {
        let source = Box::new(source);
        Self::new(
            name,
            if whole { Cells::Whole(source, vec![]) } else { Cells::Real(source, vec![]) },
        )
    }

    fn field(&self) -> Result<Arc<Type>, ParquetError> {
        let time = self.is_time.then(|| LogicalType::timestamp(true, TimeUnit::MICROS));
        let (physical, logical) = match self.cells {
            Cells::Flag(_) => (Physical::BOOLEAN, None),
            Cells::Text(..) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Cells::Whole(..) => (Physical::INT64, time),
            Cells::Real(..) => (Physical::DOUBLE, None),
        };
        let field = Type::primitive_type_builder(&self.name, physical).with_logical_type(logical);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    }

    fn push(&mut self, row: &Row) -> Result<()> {
        let known = match &mut self.cells {
            Cells::Flag(_) => Some(()),
            Cells::Text(source, cells) => source(row).map(|text| cells.push(text)),
            Cells::Real(source, cells) => source(row).as_f64().map(|number| cells.push(number)),
            Cells::Whole(source, cells) => match source(row) {
                Value::Unknown => None,
                value => Some(as_i64(value).ok_or_else(|| too_wide(&self.name, value))?),
            }
            .map(|number| cells.push(number)),
        };
        self.levels.push(known.is_some().into());
        Ok(())
    }

    fn drain_into(&mut self, writer: SerializedColumnWriter) -> Result<(), ParquetError> {
        fn drain<T: DataType>(
            cells: &mut Vec<T::T>,
            levels: &mut Vec<i16>,
            mut writer: SerializedColumnWriter,
        ) -> Result<(), ParquetError> {
            writer.typed::<T>().write_batch(cells, Some(levels), None)?;
            cells.clear();
            levels.clear();
            writer.close()
        }
        let levels = &mut self.levels;
        match &mut self.cells {
            Cells::Flag(flag) => drain::<BoolType>(&mut vec![*flag; levels.len()], levels, writer),
            Cells::Text(_, cells) => drain::<ByteArrayType>(cells, levels, writer),
            Cells::Whole(_, cells) => drain::<Int64Type>(cells, levels, writer),
            Cells::Real(_, cells) => drain::<DoubleType>(cells, levels, writer),
        }
    }
}

fn as_i64(value: Value) -> Option<i64> {
    match value {
        Value::Int(whole) => whole.try_into().ok(),
        other => {
            other.as_f64().filter(|number| number.abs() < 9e18).map(|number| number.round() as i64)
        }
    }
}

fn too_wide(name: &str, value: Value) -> ExportError {
    ExportError::unsuitable(
        format!("{name} reaches {value}, which Parquet's 64-bit integers cannot hold"),
        "Leave it out, or export CSV.",
    )
}

impl From<ParquetError> for ExportError {
    fn from(error: ParquetError) -> Self {
        Self::Output(match error {
            ParquetError::External(cause) => {
                cause.downcast().map_or_else(io::Error::other, |io| *io)
            }
            error => io::Error::other(error),
        })
    }
}
