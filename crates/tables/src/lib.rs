//! Reads the counter tables of other tools, which `metrics/tables/dialects.toml` describes, and plain CSV or TSV.
//!
//! The dialect, the separator and the decimal mark are told from the content.
//!
//! ```
//! use oascope_tables::{Rule, Table};
//!
//! let table = Table::parse(b"Kernel;GpuTime[ns];XVE_ACTIVE[%]\ngemm;2000;87,5\n")?;
//! assert_eq!(table.rows[0].end_ns, 2000);
//! let active = table.column("xve_active").unwrap();
//! assert_eq!((active.values[0], active.rule), (87.5, Some(Rule::TimeWeightedMean)));
//! # Ok::<(), oascope_tables::TableError>(())
//! ```

mod builder;
mod columns;
mod dialect;
mod error;
mod header;
mod key;
mod known;
mod layout;
mod lines;
mod name;
mod number;
mod own;
mod read;
mod records;
mod rule;
mod summaries;
mod sysinfo;
mod table;
mod text;
mod timing;
mod units;

pub use dialect::Dialect;
pub use error::TableError;
pub use own::declaration;
pub use rule::Rule;
pub use sysinfo::sendable_sysinfo;
pub use table::{Column, KnownCounter, Row, Table, UNTIMED_ROW_NS, Warning};
