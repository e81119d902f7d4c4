//! A table of each dialect, saved again in the ways that spreadsheets do.

use oascope_tables::Table;

use crate::*;

type Grid = Vec<Vec<String>>;

fn grid(text: &str) -> Grid {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows: Grid =
        reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap();
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    rows
}

fn save(rows: &Grid, separator: &str, line_end: &str) -> String {
    let quoted = |cell: &String| {
        if cell.contains(separator.trim_end_matches(' ')) {
            format!("\"{cell}\"")
        } else {
            cell.clone()
        }
    };
    rows.iter()
        .map(|row| row.iter().map(quoted).collect::<Vec<_>>().join(separator) + line_end)
        .collect()
}

fn edited(rows: &Grid, edit: impl Fn(&str) -> String) -> Grid {
    rows.iter().map(|row| row.iter().map(|cell| edit(cell)).collect()).collect()
}

fn with_marks(cell: &str, decimal: &str, thousands: &str) -> String {
    if cell.parse::<f64>().is_err() {
        return cell.to_owned();
    }
    let (whole, fraction) = cell.split_at(cell.find('.').unwrap_or(cell.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(thousands) + &fraction.replace('.', decimal)
}

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let rows = grid(text);
    let blank = vec![String::new(); rows[0].len()];
    let title = [
        vec!["Run 7 of the nightly suite".to_owned()],
        vec!["Samples".to_owned(), "100".to_owned()],
        blank.clone(),
    ];
    let titled = [&title[..], &rows].concat();
    let spaced: Grid = rows.iter().flat_map(|row| [row.clone(), blank.clone()]).collect();
    let reversed: Grid = rows.iter().map(|row| row.iter().rev().cloned().collect()).collect();
    let marks = |decimal, thousands| edited(&rows, |cell| with_marks(cell, decimal, thousands));
    let everything =
        edited(&[&title[..], &spaced].concat(), |cell| with_marks(cell, ",", "").to_uppercase());
    let texts = [
        ("semicolons", save(&rows, ";", "\n")),
        ("tabs", save(&rows, "\t", "\n")),
        ("padded commas", save(&rows, ", ", "\n")),
        ("decimal commas", save(&marks(",", ""), ";", "\n")),
        ("quoted decimal commas", save(&marks(",", ""), ",", "\n")),
        ("thousands points", save(&marks(",", "."), ";", "\n")),
        ("thousands commas", save(&marks(".", ","), ",", "\n")),
        ("thousands spaces", save(&marks(",", "\u{a0}"), ";", "\n")),
        ("BOM", format!("\u{feff}{text}")),
        ("CRLF", save(&rows, ",", "\r\n")),
        ("CR", save(&rows, ",", "\r")),
        ("no last line end", text.trim_end().to_owned()),
        ("separator hint", format!("sep=;\n{}", save(&rows, ";", "\n"))),
        ("title rows", save(&titled, ",", "\n")),
        ("empty rows", save(&spaced, ",", "\n")),
        ("reversed columns", save(&reversed, ",", "\n")),
        ("upper case", text.to_uppercase()),
        ("lower case", text.to_lowercase()),
        ("all at once", format!("\u{feff}{}", save(&everything, ";", "\r\n"))),
    ];
    let utf16 = format!("\u{feff}{}", save(&rows, "\t", "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    texts
        .into_iter()
        .map(|(name, text)| (name, text.into_bytes()))
        .chain([("UTF-16", utf16)])
        .collect()
}

/// Everything that a table says, without letter case or column order.
fn meaning(table: &Table) -> String {
    let mut columns: Vec<String> =
        table.columns.iter().map(|column| format!("{column:?}").to_lowercase()).collect();
    columns.sort();
    let (name, kinds) = (&table.dialect.name, warning_kinds(table));
    format!("{name} {:?} {:?} {columns:#?} {kinds:?}", table.rows, table.devices).to_lowercase()
}

#[test]
fn every_dialect_means_the_same_however_it_is_saved() {
    let first = [UNITRACE, ROCPROF_V1, ROCPROF_V3, ROCPROF_COMPUTE, OWN, PLAIN];
    for text in first.into_iter().chain(tools::ALL) {
        let expected = meaning(&parse(text));
        for (name, bytes) in variants(text) {
            let shown = String::from_utf8_lossy(&bytes);
            let table =
                Table::parse(&bytes).unwrap_or_else(|error| panic!("{name}: {error} in\n{shown}"));
            assert_eq!(meaning(&table), expected, "{name}:\n{shown}");
        }
    }
}

#[test]
fn one_plain_number_settles_the_decimal_mark_for_the_file() {
    assert_eq!(values(&parse("A;B\n1,234;2,5\n"), "A"), [Some(1.234)]);
    assert_eq!(values(&parse("A;B\n1.234;2,5\n"), "A"), [Some(1234.0)]);
    assert_eq!(values(&parse("A,B\n\"1,234\",2.5\n"), "A"), [Some(1234.0)]);
    assert_eq!(values(&parse("A,B\n1.234,2\n"), "A"), [Some(1.234)]);
    assert_eq!(values(&parse("A\tB\n1.234\t2000\n"), "A"), [Some(1.234)]);
    assert_eq!(values(&parse("A[%]\tB\n1.234\t2\n"), "A"), [Some(1.234)]);
    assert_eq!(values(&parse("A\n12,5\n7\n"), "A"), [Some(12.5), Some(7.0)]);
}

#[test]
fn units_may_stand_in_a_row_or_in_the_cells() {
    let table = parse("time,Share,Reads\nms,%,-\n0,10,1\n2,20,1\n");
    assert_eq!(spans(&table), [(0, 2_000_000), (2_000_000, 4_000_000)]);
    assert_eq!(table.column("Share").unwrap().unit.as_deref(), Some("%"));
    let table = parse("Share,Wait[ns]\n12.5%,40 ns\n");
    assert_eq!(
        (values(&table, "Share"), values(&table, "Wait")),
        (vec![Some(12.5)], vec![Some(40.0)])
    );
}

#[test]
fn totals_remarks_and_errors_are_set_aside_with_a_warning() {
    let table =
        parse("Kernel,duration_ns,Reads,Remarks\ng,5,1,checked\nf,5,#DIV/0!,\nTotal,10,1,\n");
    assert_eq!(labels(&table), [Some("g"), Some("f")]);
    assert_eq!(values(&table, "Reads"), [Some(1.0), None]);
    assert!(table.column("Remarks").is_none());
    assert_eq!(warning_kinds(&table), ["ignored", "ignored", "unknown-values", "untimed"]);
}

#[test]
fn rows_that_sum_up_are_left_out_however_they_are_labelled() {
    let reads = |text: String| {
        let table = parse(&text);
        (
            values(&table, "Reads").into_iter().flatten().sum::<f64>(),
            warning_kinds(&table).join(" "),
        )
    };
    let under = |rest| format!("Kernel,duration_us,Reads\ngemm,300,9000\ncopy,100,500\n{rest}\n");
    for rest in [
        ",400,9500",
        "Sum,400,9500",
        "Summe,400,9500",
        "Total (2 kernels),400,9500",
        "Overall,400,9500\nAverage,200,4750",
        "Average,200,4750",
        "Total,400,9500\nAverage,200,4750\nMax,300,9000",
        "Min,100,500\nMax,300,9000\nAverage,200,4750\nMedian,200,4750\nCount,2,2",
    ] {
        assert_eq!(reads(under(rest)), (9500.0, "ignored untimed".into()), "{rest}");
    }
    let label_last = "duration_us,Reads,Kernel\n300,9000,gemm\n100,500,copy\n400,9500,Total\n";
    assert_eq!(reads(label_last.into()), (9500.0, "ignored untimed".into()));
    for rest in ["sum,10,100", ",10,100", "mean,10,100", "max,10,100"] {
        assert_eq!(reads(under(rest)), (9600.0, "untimed".into()), "{rest}");
    }
    let foreign = Table::parse(under("fill,1,1\nRazem,401,9501").as_bytes());
    assert!(foreign.unwrap_err().to_string().starts_with("line 5 may sum up"));
}

#[test]
fn summaries_are_told_from_kernels_of_the_same_name() {
    let dispatches = "Dispatch_ID,Kernel_Name,Reads\n0,f,10\n1,g,30\n";
    let long = "Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value\n1,f,Reads,10\n";
    for (text, outcome) in [
        ("Kernel,Reads\nf,10\ng,30\nSum,40\nmax,7\n", "10 30 7"),
        ("Op,Reads\nadd,10\navg,30\nmax,5\ncount,7\n", "10 30 5 7"),
        ("Kernel,Wait,Reads\nf,0.33,10\ng,0.12,30\nh,0.57,5\nSum,1.03,45\n", "10 30 5"),
        ("Kernel,Reads,VALUBusy\nf,10,80\ng,30,20\nSum,40,50\n", "10 30"),
        ("Kernel,Reads\nf,10\nf,30\nf Total,40\ng,5\ng Total,5\nGrand Total,45\n", "10 30 5"),
        ("Kernel,Reads\nf,10\nrunning total,30\n", "10 30"),
        ("Kernel,Reads\nf,10\ng,30\n,40\nh,5\ni,1\n,6\n", "10 30 5 1"),
        ("Kernel,Reads\nf,10\nTotal,10\ng,30\nh,5\nTotal,35\ni,1\n", "10 30 5 1"),
        ("Kernel,Reads\nf,10\ng,30\nSum,40\nh,5\ni,1\nSum,6\n", "10 30 5 1"),
        ("Kernel,Reads\nf,10\nAverage,10\n", "10"),
        ("Kernel,Reads\nf,1\ng,2\nh,2\nAverage,1.7\n", "1 2 2"),
        ("Kernel,Reads[%]\nf,10\ng,30\nAverage,20%\n", "10 30"),
        (&format!("{dispatches},,20\n"), "10 30"),
        (&format!("{dispatches},,40\n"), "10 30"),
        (&format!("{dispatches},,7\n"), "line 4 may sum up"),
        (&format!("{dispatches}2,mean,20\n"), "10 30 20"),
        (&format!("{dispatches}2,total,7\n"), "10 30 7"),
        (&format!("{dispatches},Average,21\n"), "10 30"),
        (&format!("{dispatches}Median,,20\n"), "10 30"),
        (&format!("{long},Average,Reads,10\n"), "10"),
        ("Kernel,Reads\nf,10\ng,30\n,20\n", "line 4 may sum up"),
        ("Kernel,Reads\nSum,40\nf,10\ng,30\n", "line 2 may sum up"),
        ("Kernel,Reads[%]\nf,10\ng,30\nAverage,25\n", "line 4 may sum up"),
        ("Kernel,Reads\nf,10\ng,30\nMedian,20\n", "line 4 may sum up"),
        ("Kernel,Waves,Reads\nf,64,10\ng,64,30\nmean,64,70\n", "line 4 may sum up"),
        ("Waves,Reads\n1,10\n2,30\n4,5\n7,45\n", "line 5 may sum up"),
        ("Kernel,Waves,Reads\nRazem,7,45\nf,1,10\ng,2,30\nh,4,5\n", "line 2 may sum up"),
        ("Kernel,Waves,Reads\nf,1,10\ng,2,30\nh,4,5\nRazem,7,45\nAverage,2.3,15\n", "line 5 may"),
        ("Kernel,Waves,Reads\nf,7,45\nf,1,10\ng,2,30\nh,4,5\n", "45 10 30 5"),
        ("Kernel,Waves,Reads\nf,7,45\ng,0,0\nh,0,0\ni,7,45\n", "45 0 0 45"),
    ] {
        match Table::parse(text.as_bytes()) {
            Ok(table) => {
                let reads = values(&table, "Reads").into_iter().map(|it| it.unwrap().to_string());
                assert_eq!(Vec::from_iter(reads).join(" "), outcome, "{text}");
            }
            Err(error) => assert!(error.to_string().starts_with(outcome), "{text}: {error}"),
        }
    }
}

#[test]
fn a_header_is_found_under_200_rows() {
    for text in [PLAIN, ROCPROF_V1, "time,Reads\nms,-\n0,1\n2,1\n"] {
        let titled = "A note\n".repeat(200) + text;
        assert_eq!(meaning(&parse(&titled)), meaning(&parse(text)));
    }
}
