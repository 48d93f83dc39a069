//! Sorts a sheet's lines under its titles, and reads its tables into rows.

use super::{
    columns::PrintedColumn,
    lines::{PrintedLine, find_number_of, phrases_of, text_of},
    tables::{LooseRow, TableHeader, TableRow, is_a_header},
    words::PrintedWord,
};

/// The most tables with different columns that are read. A sheet has about four.
const MOST_TABLES: usize = 50;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum SheetSection {
    #[default]
    Other,
    Standings,
    LaneAssignments,
    HighLists,
    Rosters,
}

const TITLES: [(&str, SheetSection); 12] = [
    ("team standings", SheetSection::Standings),
    ("lane assignments", SheetSection::LaneAssignments),
    ("season high", SheetSection::HighLists),
    ("last week's top", SheetSection::HighLists),
    ("team rosters", SheetSection::Rosters),
    ("review of last", SheetSection::Other),
    ("temporary sub", SheetSection::Other),
    ("substitutes", SheetSection::Other),
    ("individual ", SheetSection::Other),
    ("average list", SheetSection::Other),
    ("most improved", SheetSection::Other),
    ("team numbers", SheetSection::Other),
];

#[derive(Default)]
pub struct PrintedSections<'a> {
    pub standings: Vec<SectionRow>,
    /// The review of last week. A match's two sides have the same `line`.
    pub results: Vec<SectionRow>,
    /// The rosters, the substitutes and any other table of bowlers with their pins and games.
    pub bowlers: Vec<SectionRow>,
    pub roster_headings: Vec<RosterHeading>,
    pub lane_assignments: Vec<&'a PrintedLine>,
    pub high_lists: Vec<&'a PrintedLine>,
    pub mentions_a_split: bool,
}

pub struct SectionRow {
    pub row: TableRow,
    pub context: RowContext,
}

/// Where a row is, and what it is listed under.
#[derive(Debug, Clone)]
pub struct RowContext {
    pub page: usize,
    pub line: usize,
    pub division: Option<String>,
    pub team: Option<u16>,
}

/// A line such as "3 - Alley Oops  Lane 8  HDCP=61  Avg=517".
pub struct RosterHeading {
    pub number: u16,
    pub name: String,
    pub handicap: Option<i32>,
    pub average: Option<i32>,
}

/// One of the tables that are abreast, with the division or the team that its rows are now listed under.
struct AbreastTable {
    header: TableHeader,
    division: Option<String>,
    team: Option<u16>,
}

#[derive(Default)]
struct SectionReader<'a> {
    sections: PrintedSections<'a>,
    section: SheetSection,
    panels: Vec<AbreastTable>,
    tables: Vec<TableHeader>,
    /// Each row, with the index of its table.
    rows: Vec<(usize, LooseRow, RowContext)>,
}

impl<'a> PrintedSections<'a> {
    pub fn of(lines: &'a [PrintedLine]) -> Self {
        let mut reader = SectionReader::default();
        for index in 0..lines.len() {
            reader.read_line(lines, index);
        }
        reader.finish()
    }
}

pub fn is_a_title(line: &PrintedLine) -> bool {
    section_titled(line).is_some()
}

fn section_titled(line: &PrintedLine) -> Option<SheetSection> {
    let text = line.text().to_lowercase().replace('’', "'");
    let is_short = line.phrases().count() <= 2 && line.words.len() <= 9;
    TITLES.iter().find(|(title, _)| is_short && text.starts_with(title)).map(|&(_, section)| section)
}

/// Whether the line is one of the two that start every page.
fn is_a_page_heading(line: &PrintedLine) -> bool {
    let has_a_week = find_number_of(&line.words, "Week").is_some_and(|(_, _, of)| of.is_some());
    // A team can be named after a center, so "Lanes" counts only with a range, as in "Lanes 1 - 16".
    let has_lanes =
        line.phrases().any(|words| words.len() == 4 && words[0].text == "Lanes" && words[2].text == "-");
    has_a_week || has_lanes
}

impl<'a> SectionReader<'a> {
    fn read_line(&mut self, lines: &'a [PrintedLine], index: usize) {
        let line = &lines[index];
        if let Some(section) = section_titled(line) {
            self.section = section;
            self.panels.clear();
            // The first team's heading can come before the rosters' first header.
            let header = (index..lines.len()).take(5).find(|&next| is_a_header(&lines[next]));
            if section == SheetSection::Rosters
                && let Some(header) = header
            {
                self.start_tables(lines, header);
            }
        } else if is_a_header(line) {
            self.start_tables(lines, index);
        } else if line.text().contains("current split") {
            self.sections.mentions_a_split = true;
        } else if is_a_page_heading(line) {
            // It interrupts a table, and belongs to none.
        } else if self.section == SheetSection::LaneAssignments {
            self.sections.lane_assignments.push(line);
        } else if self.section == SheetSection::HighLists {
            self.sections.high_lists.push(line);
        } else {
            for panel in 0..self.panels.len() {
                let starts_at = |panel: &AbreastTable| {
                    line.words.partition_point(|word| word.left < panel.header.starts_at)
                };
                let start = starts_at(&self.panels[panel]);
                let end = self.panels.get(panel + 1).map_or(line.words.len(), starts_at);
                if start < end {
                    self.read_words(panel, &line.words[start..end], line.page, index);
                }
            }
        }
    }

    fn start_tables(&mut self, lines: &[PrintedLine], index: usize) {
        let above = index.checked_sub(1).map(|above| &lines[above]).filter(|above| !is_a_title(above));
        let headers = TableHeader::all_of(&lines[index], above);
        let is_repeated = headers.len() == self.panels.len()
            && headers.iter().zip(&self.panels).all(|(header, panel)| header.is_like(&panel.header));
        if is_repeated {
            return;
        }
        // A new table ends the section, even if its title is not one that is known.
        if !self.panels.is_empty()
            || matches!(self.section, SheetSection::LaneAssignments | SheetSection::HighLists)
        {
            self.section = SheetSection::Other;
        }
        self.panels =
            headers.into_iter().map(|header| AbreastTable { header, division: None, team: None }).collect();
    }

    fn read_words(&mut self, panel: usize, words: &[PrintedWord], page: usize, line: usize) {
        let panel = &mut self.panels[panel];
        if !panel.header.is_of_teams()
            && let Some(heading) = roster_heading(words)
        {
            panel.team = Some(heading.number);
            self.sections.roster_headings.push(heading);
            return;
        }
        let is_one_phrase = phrases_of(words).count() == 1;
        let Some(row) = panel.header.row(words) else {
            if is_one_phrase
                && panel.header.is_at_the_margin(words)
                && self.section == SheetSection::Standings
            {
                panel.division = Some(text_of(words));
            }
            return;
        };
        let table =
            self.tables.iter().position(|table| table.is_like(&panel.header)).unwrap_or(self.tables.len());
        if table == MOST_TABLES {
            return;
        }
        if table == self.tables.len() {
            self.tables.push(panel.header.clone());
        }
        self.rows.push((
            table,
            row,
            RowContext { page, line, division: panel.division.clone(), team: panel.team },
        ));
    }

    fn finish(mut self) -> PrintedSections<'a> {
        for (index, header) in self.tables.iter().enumerate() {
            let own = || self.rows.iter().filter(|(table, ..)| *table == index);
            let rows = header.fit(&own().map(|(_, row, _)| row).collect::<Vec<_>>());
            let listed = rows
                .into_iter()
                .zip(own())
                .map(|(row, (.., context))| SectionRow { row, context: context.clone() });
            if !header.is_of_teams() {
                let has_totals = header.has(PrintedColumn::Pins) && header.has(PrintedColumn::Games);
                self.sections.bowlers.extend(listed.filter(|it| has_totals || it.context.team.is_some()));
            } else if header.has_games() && !header.has(PrintedColumn::Lost) {
                self.sections.results.extend(listed);
            } else if header.has(PrintedColumn::Won) {
                self.sections.standings.extend(listed);
            }
        }
        self.sections.results.sort_by_key(|listed| listed.context.line);
        self.sections
    }
}

fn roster_heading(words: &[PrintedWord]) -> Option<RosterHeading> {
    let [number, dash, rest @ ..] = words else { return None };
    if dash.text != "-" {
        return None;
    }
    let number = number.text.parse().ok()?;
    let figure = |label: &str| rest.iter().find_map(|word| word.text.strip_prefix(label)?.parse().ok());
    let lane = find_number_of(rest, "Lane").map(|(index, ..)| index).filter(|&index| index > 0);
    let first_figure = rest.iter().position(|word| word.text.contains('='));
    let name_end = lane.into_iter().chain(first_figure).min().unwrap_or(rest.len());
    Some(RosterHeading {
        number,
        name: text_of(&rest[..name_end]),
        handicap: figure("HDCP="),
        average: figure("Avg=").or(figure("Ave=")),
    })
}
