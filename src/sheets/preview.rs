//! A preview of a file's raw cells, to show beside the file's errors.

use std::collections::{BTreeMap, HashMap};

use super::{
    file_kind::FileKind,
    formats::{lines::FileLine, text::decode_text, workbook},
    lanes,
    options::ReadOptions,
    readers::{rolls::read_rolls, roster},
    rows::RollRow,
    source::Source,
    table::{
        columns::ColumnMeaning, header_reader::HeaderReader, imported_table::ImportedTable, layout::Layout,
        left_out::LeftOutReason, search,
    },
};
use crate::league::{At, names};

#[derive(Debug, Default)]
pub struct FilePreview {
    /// The names of a workbook's tabs.
    pub tab_names: Vec<String>,
    /// The line that was taken for the header, or that looks most like one if the table can't be read.
    pub header: Option<PreviewRow>,
    /// Whether the table could be read. If not, nothing is known of its rows and columns.
    pub is_readable: bool,
    /// All the other lines, those above the header included.
    pub rows: Vec<PreviewRow>,
    /// The meanings that the user can assign to a column.
    pub meanings: Vec<&'static str>,
    /// What each column was taken to hold, by its position.
    pub understood: BTreeMap<usize, String>,
    /// Whether the file is a roster with pins, games or highs that may be from this season or the last.
    pub has_season_figures: bool,
    pub is_from_lanes: bool,
}

#[derive(Debug, Default)]
pub struct PreviewRow {
    pub line: usize,
    pub cells: Vec<String>,
    /// The bowlers that the line names, as the reader understands them. A wide table's line has several.
    pub bowlers: Vec<At<String>>,
    /// The team, if the row names one.
    pub team: Option<String>,
    pub left_out: Option<LeftOutReason>,
}

/// Builds a preview of as much of the file as can be read. It never fails: the import's reader reports why the
/// rest can't be read.
pub fn preview_file(source: &Source, options: &ReadOptions, kind: FileKind) -> FilePreview {
    let layouts = kind.layouts(options);
    let tabs = if workbook::is_workbook(source) { workbook::tabs(source, None).ok() } else { None };
    let tab_names = tabs.iter().flatten().map(|tab| tab.name.clone()).collect();
    let preview = FilePreview { tab_names, meanings: Layout::meanings(&layouts), ..FilePreview::default() };
    if let Ok(table) = ImportedTable::read(source, options, &layouts) {
        let header = table.header();
        let described = |index| Some((index, header.describe(index)?));
        return FilePreview {
            is_readable: true,
            understood: header.positions(|_| true).into_iter().filter_map(described).collect(),
            has_season_figures: kind == FileKind::Roster && roster::doubtful_figures(&table).is_some(),
            is_from_lanes: lanes::is_score_file(source),
            header: Some(&header.line).filter(|line| !line.is_empty()).map(PreviewRow::of),
            rows: rows_of(&table),
            ..preview
        };
    }
    if kind == FileKind::Rolls
        && let Ok(balls) = read_rolls(source)
    {
        let row = |balls: &[RollRow]| {
            let bowler = balls[0].bowler.clone();
            let cells = [&bowler]
                .into_iter()
                .chain(balls.iter().map(|ball| &ball.mark))
                .map(|cell| cell.value.clone());
            PreviewRow {
                line: bowler.place.line().unwrap_or_default(),
                cells: cells.collect(),
                bowlers: vec![bowler],
                ..PreviewRow::default()
            }
        };
        let lines = balls.rows.chunk_by(|a, b| a.bowler.place == b.bowler.place);
        return FilePreview { rows: lines.map(row).collect(), ..preview };
    }
    let plain = ReadOptions::default();
    let Ok(reader) =
        HeaderReader::new(source, options, &layouts).or_else(|_| HeaderReader::new(source, &plain, &layouts))
    else {
        return preview;
    };
    let is_wanted = |tab: &workbook::WorkbookTab| {
        options.sheet.as_ref().is_none_or(|name| names::key(name) == names::key(&tab.name))
    };
    let lines = match tabs {
        Some(tabs) => tabs.into_iter().filter(is_wanted).map(|tab| tab.lines).find(|lines| !lines.is_empty()),
        None => decode_text(source).and_then(|text| search::lines_of_text(&reader, &text)).ok(),
    };
    let lines = lines.unwrap_or_default();
    let header = reader
        .by_headings(&lines)
        .map(|header| header.line)
        .or_else(|| reader.likeliest_line(&lines))
        .filter(|line| !line.is_empty());
    let rows = lines.iter().filter(|line| header.as_ref().is_none_or(|header| header.number != line.number));
    FilePreview {
        rows: rows.map(PreviewRow::of).collect(),
        header: header.as_ref().map(PreviewRow::of),
        ..preview
    }
}

fn rows_of(table: &ImportedTable) -> Vec<PreviewRow> {
    let header = table.header();
    let mut by_line: HashMap<usize, PreviewRow> = HashMap::new();
    for row in table.rows() {
        let line = by_line.entry(row.line().number).or_insert_with(|| PreviewRow::of(row.line()));
        line.bowlers.extend(row.bowler());
        if row.has(ColumnMeaning::Team) {
            line.team = Some(row.text(ColumnMeaning::Team).to_owned());
        }
    }
    let mut rows = Vec::new();
    for line in table.lines() {
        match by_line.remove(&line.number) {
            Some(row) => rows.push(row),
            None if (header.first_line..=header.line.number).contains(&line.number) => {}
            None => {
                rows.push(PreviewRow { left_out: table.left_out_reason(line.number), ..PreviewRow::of(line) })
            }
        }
    }
    rows
}

impl PreviewRow {
    fn of(line: &FileLine) -> Self {
        Self { line: line.number, cells: line.cells().map(str::to_owned).collect(), ..Self::default() }
    }
}
