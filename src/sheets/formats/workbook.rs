//! Reads the tabs of an .xlsx, .xlsb, .xls or .ods workbook as lines of text.

use std::{io::Cursor, panic};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsb, Xlsx};

use super::{
    lines::{FileLine, MOST_CELLS, SizeCounter},
    xls_size_check,
    zip_limits::{self, damaged},
};
use crate::{
    league::{Input, Refusal, names, refusal, refuse},
    sheets::{cells::values::quoted, source::Source},
};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MOST_TABS: usize = 200;

/// One worksheet of a workbook.
pub struct WorkbookTab {
    pub name: String,
    pub lines: Vec<FileLine>,
}

/// A filled cell's row, column and text.
type WorkbookCell = (usize, usize, String);

/// Recognizes a workbook by its content, because a file's extension is often wrong and standard input has none.
pub fn is_workbook(source: &Source) -> bool {
    source.bytes.starts_with(ZIP) || source.bytes.starts_with(COMPOUND_FILE)
}

/// Reads the tab that is `wanted`, or else every visible tab.
pub fn tabs(source: &Source, wanted: Option<&str>) -> Result<Vec<WorkbookTab>, Refusal> {
    source.check_size()?;
    panic::catch_unwind(|| open(&source.bytes, wanted))
        .unwrap_or_else(|_| Err(damaged("its contents make no sense")))
        .map_err(|refusal| refusal.at(source.place()))
}

fn open(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<WorkbookTab>, Refusal> {
    let file = Cursor::new(bytes);
    if bytes.starts_with(COMPOUND_FILE) {
        xls_size_check::check(bytes)?;
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS;
        let book = Xls::new_with_options(file, options).map_err(|error| match error {
            calamine::XlsError::CellLimitExceeded { .. } => refusal!(
                TooLarge,
                "it spans more than {MOST_CELLS} cells",
                "delete stray cells far from the table"
            ),
            other => damaged(other),
        })?;
        return read_tabs(book, wanted, loaded_cells, |book, name| book.merge_cells_by_sheet_name(name).ok());
    }
    match zip_limits::check_archive(bytes)? {
        zip_limits::Archive::Ods(merged) => {
            read_tabs(Ods::new(file).map_err(damaged)?, wanted, loaded_cells, |book, name| {
                merged.get(book.sheets_metadata().iter().position(|sheet| sheet.name == name)?).cloned()
            })
        }
        zip_limits::Archive::Xlsb => {
            read_tabs(Xlsb::new(file).map_err(damaged)?, wanted, streamed_binary_cells, |book, name| {
                book.merge_cells_by_sheet_name(name).ok()
            })
        }
        zip_limits::Archive::Xlsx => {
            read_tabs(Xlsx::new(file).map_err(damaged)?, wanted, streamed_cells, |book, name| {
                book.merge_cells_by_sheet_name(name).ok()
            })
        }
    }
}

fn read_tabs<'a, Book: Reader<Cursor<&'a [u8]>>>(
    mut book: Book,
    wanted: Option<&str>,
    cells: fn(&mut Book, &str, &mut SizeCounter) -> Result<Vec<WorkbookCell>, Refusal>,
    merged: impl Fn(&mut Book, &str) -> Option<Vec<Dimensions>>,
) -> Result<Vec<WorkbookTab>, Refusal> {
    let chosen = choose(book.sheets_metadata(), wanted)?;
    let mut as_read = SizeCounter::default();
    let mut as_kept = SizeCounter::default();
    let read = |name: String| {
        let mut lines = into_lines(cells(&mut book, &name, &mut as_read)?, &mut as_kept)?;
        for Dimensions { start, end } in merged(&mut book, &name).unwrap_or_default() {
            if let Ok(at) = lines.binary_search_by_key(&(start.0 as usize + 1), |line| line.number) {
                lines[at].merged.push(start.1 as usize..end.1 as usize + 1);
            }
        }
        Ok(WorkbookTab { name, lines })
    };
    chosen.into_iter().map(read).collect()
}

fn choose(sheets: &[calamine::Sheet], wanted: Option<&str>) -> Result<Vec<String>, Refusal> {
    if sheets.len() > MOST_TABS {
        refuse!(TooLarge, "it has more than {MOST_TABS} sheets", "copy the one to read into a new workbook");
    }
    let visible = || {
        sheets
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
    };
    let Some(wanted) = wanted else {
        return Ok(visible().map(|sheet| sheet.name.clone()).collect());
    };
    let named = sheets.iter().find(|sheet| names::key(&sheet.name) == names::key(wanted));
    let numbered = || visible().nth(wanted.trim().parse::<usize>().ok()?.checked_sub(1)?);
    let Some(sheet) = named.or_else(numbered) else {
        let known = visible().map(|sheet| quoted(&sheet.name)).collect::<Vec<_>>().join(", ");
        refuse!(
            UnreadableFile,
            format!("it has no sheet {}", quoted(wanted)),
            Input::Sheet.give(format!("one of {known}"))
        );
    };
    Ok(vec![sheet.name.clone()])
}

fn loaded_cells<'a, Book: Reader<Cursor<&'a [u8]>>>(
    book: &mut Book,
    name: &str,
    _: &mut SizeCounter,
) -> Result<Vec<WorkbookCell>, Refusal> {
    let range = book.worksheet_range(name).map_err(|error| damaged(format!("{error:?}")))?;
    let (top, left) = range.start().unwrap_or_default();
    let cell = |(row, column, value)| (top as usize + row, left as usize + column, text_of(value));
    Ok(range.used_cells().map(cell).collect())
}

/// Reads a tab cell by cell, so that one stray cell far away doesn't make calamine allocate all the cells in
/// between.
fn streamed_cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    size_counter: &mut SizeCounter,
) -> Result<Vec<WorkbookCell>, Refusal> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let text = match cell.value.into() {
            // This formula was saved by a program that doesn't calculate. It must not be mistaken for an empty
            // cell.
            Data::Empty if cell.formula.is_some() => "#UNCALCULATED!".to_owned(),
            value => text_of(&value),
        };
        size_counter.count(0, 1, text.len())?;
        if !text.is_empty() {
            cells.push((cell.pos.0 as usize, cell.pos.1 as usize, text));
        }
    }
    Ok(cells)
}

/// Does for an .xlsb what [`streamed_cells`] does for an .xlsx.
fn streamed_binary_cells(
    book: &mut Xlsb<Cursor<&[u8]>>,
    name: &str,
    size_counter: &mut SizeCounter,
) -> Result<Vec<WorkbookCell>, Refusal> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let text = text_of(&cell.get_value().clone().into());
        size_counter.count(0, 1, text.len())?;
        if !text.is_empty() {
            cells.push((row as usize, column as usize, text));
        }
    }
    Ok(cells)
}

fn text_of(value: &Data) -> String {
    match value {
        // We round, so that a formula's 186.99999999999997 is read as the 187 that a spreadsheet shows.
        Data::Float(number) if number.fract() != 0.0 => ((number * 1e9).round() / 1e9).to_string(),
        Data::DateTime(moment) if moment.is_datetime() && (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

fn into_lines(
    mut cells: Vec<WorkbookCell>,
    size_counter: &mut SizeCounter,
) -> Result<Vec<FileLine>, Refusal> {
    cells.sort_by_key(|&(row, column, _)| (row, column));
    cells.dedup_by_key(|&mut (row, column, _)| (row, column));
    let mut lines = Vec::new();
    for row in cells.chunk_by(|a, b| a.0 == b.0) {
        let mut line = FileLine::new(row[0].0 + 1);
        row.iter().try_for_each(|(_, column, text)| line.put(*column, text))?;
        size_counter.count_line(&line)?;
        if !line.is_empty() {
            lines.push(line);
        }
    }
    Ok(lines)
}
