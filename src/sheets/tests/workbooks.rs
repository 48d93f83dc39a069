//! Workbooks, and what stops one from filling the memory.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

pub const XLS: &[u8] = include_bytes!("../../../tests/fixtures/made-up-scores.xls");
pub const ODS: &[u8] = include_bytes!("../../../tests/fixtures/made-up-scores.ods");

/// A sheet for each name, from rows with `;` between their cells.
pub fn xlsx(sheets: &[(&str, &str)]) -> Workbook {
    let mut book = Workbook::new();
    for (name, text) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(';')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    book
}

fn zipped<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_kind_of_workbook_reads_the_same() {
    let mut book =
        xlsx(&[("Sheet1", "Made-up scores\n\n;Date;Name;Gm1;Gm2\n;;Fenn, Zoë;186.99999999999997;a130")]);
    let date = ExcelDateTime::from_ymd(2025, 10, 7).unwrap();
    let format = Format::new().set_num_format("d/m/yy");
    book.worksheet_from_index(0).unwrap().write_with_format(3, 1, date, &format).unwrap();
    for bytes in [&book.save_to_buffer().unwrap(), XLS, ODS] {
        assert_eq!(shown(scores(bytes)), ["2025-10-07|Fenn, Zoë|1:187 2:a"]);
        assert_eq!(rows(scores(bytes))[0].games[0].place.to_string(), "in, line 4, column 4 (Gm1)");
    }
}

#[test]
fn the_sheet_that_fits_is_read_and_a_choice_is_asked_for() {
    let sheets =
        [("Roster", "bowler\n'=A1"), ("Week 1", "bowler;game1\nAnn;90"), ("Week 2", "bowler;game1\nAnn;301")];
    let book = |count| xlsx(&sheets[..count]).save_to_buffer().unwrap();
    assert_eq!(shown(scores(book(2))), ["Ann|1:90"]);
    assert_eq!(rows(read_roster(&file(book(3)), &plain(), false))[0].bowler.value, "'=A1");
    assert_refused(scores(book(3)), Code::AmbiguousFile, "--sheet one of \"Week 1\", \"Week 2\"");
    let chosen = |sheet: &str| scores_with(book(3), &ReadOptions { sheet: Some(sheet.into()), ..plain() });
    assert_eq!(shown(chosen("week 1")), ["Ann|1:90"]);
    assert_eq!(problems(chosen("3")).len(), 1);
    assert_refused(chosen("4"), Code::UnreadableFile, "no sheet \"4\"");
}

#[test]
fn a_formula_without_a_result_is_not_an_empty_cell() {
    let mut book = xlsx(&[("Scores", "bowler;game1\nAnn")]);
    book.worksheet_from_index(0).unwrap().write_formula(1, 1, "=90+1").unwrap();
    let found = problems(scores(with_sheet_edited(&book.save_to_buffer().unwrap(), |xml| {
        xml.replace("<v>0</v></c></row></sheetData>", "</c></row></sheetData>")
    })));
    assert!(found.len() == 1 && found[0].contains("its formula gives"), "{found:?}");
}

#[test]
fn rolls_come_from_a_workbook_too() {
    let bytes = xlsx(&[("Lane 1", "Ann;7\nAnn;/")]).save_to_buffer().unwrap();
    assert_eq!(score_rolls(&file(bytes), true).unwrap()[0].1.to_string(), "7/");
}

#[test]
fn a_stray_cell_in_the_far_corner_is_refused() {
    let mut book = xlsx(&[("Scores", "bowler;game1\nAnn;90")]);
    book.worksheet_from_index(0).unwrap().write(1_048_575, 16_383, 1).unwrap();
    assert_refused(scores(book.save_to_buffer().unwrap()), Code::TooLarge, "500 columns");
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    let zeros = vec![0; zip_limits::LARGEST_UNPACKED as usize + 1];
    assert_refused(
        scores(zipped([("xl/workbook.xml", zeros.as_slice())])),
        Code::TooLarge,
        "unpacks to more",
    );
}

#[test]
fn an_ods_that_repeats_past_the_limit_is_refused() {
    for (rows, columns, text) in [(1_000_000, 90, 1), (1000, 100, 1000)] {
        let content = format!(
            "<table:table><table:table-row table:number-rows-repeated='{rows}'><table:table-cell office:value-type='string' \
             table:number-columns-repeated='{columns}'>{}</table:table-cell></table:table-row></table:table>",
            "x".repeat(text)
        );
        assert_refused(
            scores(zipped([("content.xml", content.as_bytes())])),
            Code::TooLarge,
            "it has more than",
        );
    }
}

#[test]
fn an_xls_that_shares_text_past_the_limit_is_refused() {
    let record =
        |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let texts = [[0; 8].as_slice(), &16_000u16.to_le_bytes(), &[0], &[b'x'; 8000]].concat();
    let globals = [record(0xfc, &texts), record(0x3c, &[0; 8001]), record(0x0a, &[])].concat();
    let sheet = record(0x85, &(globals.len() as u32 + 8).to_le_bytes());
    let book = [sheet, globals, record(0xfd, &[0; 10]).repeat(3000)].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&book).unwrap();
    assert_refused(scores(file.into_inner().into_inner()), Code::TooLarge, "MB of text");
}

/// The same .xlsx or .ods, with its first sheet's XML changed.
pub fn with_sheet_edited(bytes: &[u8], mut edit: impl FnMut(&str) -> String) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let part = archive.by_index(index).unwrap();
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let xml = std::io::read_to_string(part).unwrap();
        let is_sheet = name == "content.xml" || name.ends_with("sheet1.xml");
        parts.push((name, if is_sheet { edit(&xml) } else { xml }));
    }
    zipped(parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())))
}

#[test]
fn a_binary_workbook_is_read() {
    let record = |kind: u16, data: &[u8]| {
        let kind = if kind < 0x80 { vec![kind as u8] } else { vec![kind as u8 | 0x80, (kind >> 7) as u8] };
        [&kind, [data.len() as u8].as_slice(), data].concat()
    };
    let text = |text: &str| {
        let units = text.encode_utf16().flat_map(u16::to_le_bytes);
        (text.len() as u32).to_le_bytes().into_iter().chain(units).collect::<Vec<_>>()
    };
    let row = |number: u32| record(0, &[&number.to_le_bytes(), [0; 21].as_slice()].concat());
    let cell =
        |kind, column: u32, value: &[u8]| record(kind, &[&column.to_le_bytes(), &[0; 4], value].concat());
    let tab = [[0, 0, 0, 0, 1, 0, 0, 0].to_vec(), text("rId1"), text("Scores")].concat();
    let book = [
        record(0x83, &[]),
        record(0x8f, &[]),
        record(0x9c, &tab),
        record(0x90, &[]),
        record(0x9d, &[]),
        record(0x84, &[]),
    ]
    .concat();
    let cells = [
        record(0x81, &[]),
        record(0x94, &[0; 16]),
        record(0x91, &[]),
        row(0),
        cell(6, 0, &text("bowler")),
        cell(6, 1, &text("game1")),
        row(1),
        cell(6, 0, &text("Ann")),
        cell(5, 1, &187_f64.to_le_bytes()),
        record(0x92, &[]),
        record(0x82, &[]),
    ]
    .concat();
    let links = "<Relationships><Relationship Id='rId1' Target='worksheets/sheet1.bin' \
        Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet'/></Relationships>";
    let bytes = zipped([
        ("xl/workbook.bin", book.as_slice()),
        ("xl/_rels/workbook.bin.rels", links.as_bytes()),
        ("xl/worksheets/sheet1.bin", cells.as_slice()),
    ]);
    assert_eq!(shown(scores(bytes)), ["Ann|1:187"]);
}
