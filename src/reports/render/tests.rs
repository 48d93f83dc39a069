use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use chrono::NaiveDate;
use serde_json::json;

use super::*;
use crate::reports::{Block, Cell, Table, Value, row};

fn scores() -> Table {
    let mut table = Table::new(["bowler", "game1:Game 1", "won", "date"]);
    let date = NaiveDate::from_ymd_opt(2026, 9, 8);
    table.push(row![
        "Zoe\u{308}",
        Cell::from(201).won(true),
        Value::Decimal { digits: 325, places: 1 },
        date
    ]);
    table.push(row!["=SUM(A1)", Value::Marked("a", 130), -4]);
    table.push_total(row!["山田", 331]);
    table
}

fn text(document: &Document, format: Format) -> String {
    String::from_utf8(render(document.clone(), format, Paper::Letter).unwrap()).unwrap()
}

fn workbook(document: &Document) -> Vec<Vec<Data>> {
    let mut workbook =
        Xlsx::new(Cursor::new(render(document.clone(), Format::Xlsx, Paper::A4).unwrap())).unwrap();
    let cells = workbook.worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(cells.start(), Some((0, 0)));
    cells.rows().map(<[Data]>::to_vec).collect()
}

#[test]
fn text_lines_up_by_display_width_and_marks_the_winner() {
    let expected = "\
Owls
Week 1

Bowler    Game 1    Won  Date
───────────────────────────────────
Zoe\u{308}          201*  32.5  2026-09-08
=SUM(A1)    a130   -4
───────────────────────────────────
山田         331

* won
";
    assert_eq!(text(&Document::new("Owls").subtitle("Week 1").with(scores()), Format::Table), expected);
}

#[test]
fn only_as_many_tables_stand_abreast_as_fit_a_terminal() {
    let tables = ["A", "B", "C"].map(|caption| scores().caption(caption));
    let shown = text(&Document::default().with(Block::Abreast(3, tables.into())), Format::Table);
    let captions: Vec<_> = shown.lines().filter(|line| line.starts_with(['A', 'C'])).collect();
    assert_eq!(captions, [format!("{:39}B", "A"), "C".into()]);
}

#[test]
fn csv_is_only_data_and_has_no_formulas() {
    let expected = "bowler,game1,won,date\nZoe\u{308},201,32.5,2026-09-08\n'=SUM(A1),a130,-4,\n山田,331,,\n";
    assert_eq!(text(&Document::new("Owls").with(scores().caption("Scores")), Format::Csv), expected);

    let mut names = Table::new(["name"]);
    ["+1", "-x", "@a", "\tb", "''=c", "'Tis", "a=b"].into_iter().for_each(|name| names.push(row![name]));
    let document = Document { data: Some(names), ..Document::default() }.with(scores());
    assert_eq!(text(&document, Format::Csv), "name\n'+1\n'-x\n'@a\n'\tb\n'''=c\n'Tis\na=b\n");
}

#[test]
fn json_has_real_numbers_and_nulls() {
    let rows: serde_json::Value = text(&Document::default().with(scores()), Format::Json).parse().unwrap();
    assert_eq!(rows[0], json!({"bowler": "Zoe\u{308}", "game1": 201, "won": 32.5, "date": "2026-09-08"}));
    assert_eq!(rows[1], json!({"bowler": "=SUM(A1)", "game1": "a130", "won": -4, "date": null}));
}

#[test]
fn a_single_tables_workbook_starts_with_its_header() {
    let rows = workbook(&Document::new("&".repeat(300)).with(scores()));
    assert_eq!(rows[0], ["bowler", "game1", "won", "date"].map(|name| Data::String(name.into())));
    assert_eq!(rows[1][1..3], [Data::Float(201.0), Data::Float(32.5)]);
    assert!(matches!(rows[1][3], Data::DateTime(date) if date.as_f64() == 46273.0), "{:?}", rows[1][3]);
    assert_eq!(rows[2][0], Data::String("=SUM(A1)".into()));
}

#[test]
fn any_other_workbook_keeps_its_title_and_every_block() {
    let tables = Block::Abreast(2, vec![scores().caption("A"), scores().caption("B")]);
    let rows = workbook(&Document::new("=Owls").with(Block::Heading("Highs".into())).with(tables));
    let firsts: Vec<_> = rows.iter().map(|row| row[0].to_string()).filter(|text| text.is_ascii()).collect();
    let expected = "=Owls,,Highs,,A,Bowler,=SUM(A1),,B,Bowler,=SUM(A1)";
    assert_eq!(firsts.join(","), expected);
}

#[test]
fn every_format_takes_empty_and_outsized_documents() {
    let mut wide = Table::new((0..80).map(|column| format!("column_{column}")));
    wide.push(row!["W".repeat(600), "two\nlines\u{1b}", "שלום", "\u{301}", i64::MAX, NaiveDate::MIN]);
    let mut odd =
        Document::new("T".repeat(200)).with(Table::default()).with(Block::PageBreak).with(wide.clone());
    odd.blocks.extend([Block::Abreast(0, vec![wide, Table::default()]), Block::Abreast(3, vec![])]);
    for document in [Document::default(), odd] {
        for &format in Format::value_variants() {
            let bytes = render(document.clone(), format, Paper::A4).unwrap();
            assert!(format != Format::Pdf || bytes.starts_with(b"%PDF"));
            assert!(format != Format::Table || !bytes.contains(&0x1b));
        }
    }
}
