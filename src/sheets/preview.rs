//! A preview of a file's raw cells, to show beside the file's errors.

use std::collections::{BTreeMap, HashSet};

use super::{
    formats::{delimited, lines::FileLine, text::decode_text, workbook},
    lanes,
    options::ReadOptions,
    readers::{
        past_seasons, payments,
        rolls::{self, read_rolls},
        roster, schedule, scores, standings,
    },
    rows::{Calendar, ImportedRows, RollRow},
    source::Source,
    table::{columns::ColumnMeaning, imported_table::ImportedTable, layout::Layout},
};
use crate::league::Refusal;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    #[default]
    Scores,
    Roster,
    Schedule,
    Rolls,
    Standings,
    History,
    Payments,
}

#[derive(Debug, Default)]
pub struct FilePreview {
    /// The names of a workbook's tabs.
    pub tab_names: Vec<String>,
    /// The header, or `None` if none was found, in which case `rows` has all the lines of the file.
    pub header: Option<PreviewRow>,
    pub rows: Vec<PreviewRow>,
    /// The meanings that the user can assign to a column.
    pub meanings: Vec<&'static str>,
    /// What each column was taken to hold, by its position.
    pub understood: BTreeMap<usize, String>,
    /// Whether the file is a roster with pins, games or highs that may be from this season or the last.
    pub has_season_figures: bool,
    pub is_from_lanes: bool,
}

#[derive(Debug)]
pub struct PreviewRow {
    pub line: usize,
    pub cells: Vec<String>,
    /// The bowler's name as the reader understands it, from one column or several.
    pub bowler: Option<String>,
    /// The team, if the row names one.
    pub team: Option<String>,
}

impl FileKind {
    fn layouts(self) -> Vec<&'static Layout> {
        match self {
            Self::Scores => vec![&scores::SCORES],
            Self::Roster => vec![&roster::ROSTER],
            Self::Schedule => schedule::LAYOUTS.to_vec(),
            Self::Rolls => vec![&rolls::ROLLS],
            Self::Standings => vec![&standings::STANDINGS],
            Self::Payments => vec![&payments::PAYMENTS],
            Self::History => past_seasons::LAYOUTS.to_vec(),
        }
    }
}

/// Builds a preview of as much of the file as can be read. It never fails: the import's reader reports why the
/// rest can't be read.
pub fn preview_file(source: &Source, options: &ReadOptions, kind: FileKind) -> FilePreview {
    let layouts = kind.layouts();
    let tabs = if workbook::is_workbook(source) { workbook::tabs(source, None).ok() } else { None };
    let tab_names = tabs.iter().flatten().map(|tab| tab.name.clone()).collect();
    let preview = FilePreview { tab_names, meanings: Layout::meanings(&layouts), ..FilePreview::default() };
    if let Ok(table) = ImportedTable::read(source, options, &layouts) {
        let rows = table.rows().map(|row| PreviewRow {
            team: Some(row.text(ColumnMeaning::Team).to_owned()).filter(|team| !team.is_empty()),
            ..PreviewRow::of(row.line(), row.bowler().map(|name| name.value))
        });
        return FilePreview {
            understood: table
                .columns()
                .iter()
                .map(|(column, at)| (at, table.layout().meaning(column)))
                .collect(),
            has_season_figures: kind == FileKind::Roster && roster::doubtful_figures(&table).is_some(),
            is_from_lanes: lanes::is_score_file(source),
            header: Some(PreviewRow::of(table.header_line(), None)),
            rows: rows.collect(),
            ..preview
        };
    }
    if kind == FileKind::Rolls
        && let Ok(imported) = read_rolls(source)
    {
        let row = |RollRow { bowler, mark }| PreviewRow {
            line: bowler.place.line.unwrap_or_default(),
            cells: vec![bowler.value.clone(), mark.value],
            bowler: Some(bowler.value),
            team: None,
        };
        return FilePreview { rows: imported.rows.into_iter().map(row).collect(), ..preview };
    }
    let is_wanted = |tab: &workbook::WorkbookTab| options.sheet.as_ref().is_none_or(|name| *name == tab.name);
    let lines = match tabs {
        Some(tabs) => tabs.into_iter().filter(is_wanted).map(|tab| tab.lines).find(|lines| !lines.is_empty()),
        None => decode_text(source).ok().map(|text| most_cells(source, &text)),
    };
    FilePreview { rows: lines.iter().flatten().map(|line| PreviewRow::of(line, None)).collect(), ..preview }
}

/// Returns each team that a file names, without repeats.
pub fn team_names(
    source: &Source,
    options: &ReadOptions,
    kind: FileKind,
    calendar: &Calendar,
) -> Vec<String> {
    fn rows<Row>(imported: Result<ImportedRows<Row>, Refusal>) -> impl Iterator<Item = Row> {
        imported.into_iter().flat_map(|imported| imported.rows)
    }
    let named: Vec<_> = match kind {
        FileKind::Scores => {
            rows(scores::read_scores(source, options, calendar)).filter_map(|row| row.team).collect()
        }
        FileKind::Schedule => {
            rows(schedule::read_schedule(source, options)).filter_map(|row| row.teams).flatten().collect()
        }
        FileKind::Standings => rows(standings::read_standings(source, options)).map(|row| row.team).collect(),
        FileKind::Roster | FileKind::Rolls | FileKind::History | FileKind::Payments => Vec::new(),
    };
    let mut seen = HashSet::new();
    named.into_iter().map(|team| team.value).filter(|name| seen.insert(name.clone())).collect()
}

fn most_cells(source: &Source, text: &str) -> Vec<FileLine> {
    let lines = |separator| delimited::lines(source, text, separator).map_while(Result::ok);
    let cells = |&separator: &u8| lines(separator).take(30).map(|line| line.filled().count()).sum::<usize>();
    delimited::SEPARATORS.into_iter().max_by_key(cells).into_iter().flat_map(lines).collect()
}

impl PreviewRow {
    fn of(line: &FileLine, bowler: Option<String>) -> Self {
        Self { line: line.number, cells: line.cells().map(str::to_owned).collect(), bowler, team: None }
    }
}
