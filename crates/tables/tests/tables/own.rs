//! Our own CSV, whose rows may reach over time that they did not measure.

use oascope_metrics::Unit;
use oascope_tables::{TableError, declaration};

use crate::*;

fn own(columns: &str, rows: &str) -> Table {
    parse(&format!("start_ns,end_ns,context,{columns}\n{rows}"))
}

#[test]
fn a_row_that_holds_a_gap_lasts_its_gpu_time() {
    let table = own("GpuTime,GPU_BUSY", "0,4000,,3999,100\n4000,8000,,1000,0\n");
    assert_eq!(weights(&table), [3999, 1000]);
    assert!(table.warnings.is_empty());
}

#[test]
fn rows_by_context_keep_their_ends() {
    let table = own("GpuTime,GPU_BUSY", "0,4000,128,3000,100\n500,3500,idle,1000,0\n");
    assert_eq!(spans(&table), [(0, 4000), (500, 3500)]);
    assert_eq!([table.rows[0].measured_ns, table.rows[1].measured_ns], [3000, 1000]);
    assert!(table.warnings.is_empty());
}

#[test]
fn declared_lengths_units_and_rules_are_taken_as_they_stand() {
    let declared = [("GpuTime", "us", SUM), ("Full", "percent", MEAN), ("SQ_X", "number", None)];
    let headings = declared.map(|(symbol, unit, rule)| declaration(symbol, &Unit::new(unit), rule));
    let headings = headings.map(Option::unwrap).join(",");
    let table = own(
        &format!("GpuTime,Full,SQ_X,measured_ns,simulated,{headings}"),
        "0,9000,f,3,50,1,3000,1,,,\n",
    );
    let found = table.columns.iter().map(|it| (&*it.symbol, it.unit.as_deref().unwrap(), it.rule));
    assert_eq!(Vec::from_iter(found), declared);
    assert_eq!((weights(&table), table.simulated), (vec![3000], true));
    assert_eq!(declaration("XVE_STALL", &Unit::new("%"), MEAN), None);

    let untimed = own("Reads,untimed_weight", "0,10,f,1,7\n10,20,f,1,3\n");
    assert_eq!((weights(&untimed), untimed.durations_known), (vec![7, 3], false));
}

#[test]
fn a_file_that_leaves_its_lengths_in_doubt_is_refused() {
    for rest in ["Reads\n0,40,128,1\n5,35,idle,1\n", "GpuTime\n0,300000,gemm,300\n"] {
        let table = Table::parse(format!("start_ns,end_ns,context,{rest}").as_bytes());
        assert!(matches!(table, Err(TableError::UnknownLengths)), "{rest}");
    }
}

#[test]
fn shares_and_clocks_are_not_added_up() {
    let columns = "SQ_WAVES,SQ_WAVES.sampled_share,cpu_ns";
    let table = own(columns, "0,10,,5,1,700\n10,20,,6,1,710\n");
    assert_eq!(Vec::from_iter(table.columns.iter().map(|it| it.rule)), [SUM, MEAN, PER_ROW]);
    assert!(table.warnings.is_empty());
    let partial = own(columns, "0,10,,5,0.5,700\n");
    assert_eq!(
        (partial.columns[0].rule, warning_kinds(&partial)),
        (PER_ROW, vec!["partly-sampled"])
    );
}
