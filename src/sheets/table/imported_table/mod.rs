//! The table reader that every import shares. A row's cells are looked up by meaning, and the table collects
//! the errors in them.
//!
//! A file passes through these stages. `search` finds the header, and `layout`, `wide` and `content` decide what its
//! columns hold. `sections` finds any later headers, and `summary_rows` sets aside the rows that are not data. A
//! reader then reads the rows, and `checks` compares them with the file's own figures.

mod likeliest_cause;
mod row;
mod unread_columns;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

pub use row::Row;

use super::{
    columns::{ColumnMeaning, Columns, NAME_PARTS},
    duplicate_columns,
    header::Header,
    header_reader::HeaderReader,
    layout::Layout,
    left_out::{LeftOutLines, LeftOutReason},
    search::{self, FoundTable},
    sections::{self, HeadedSection, Sections},
    summary_rows,
};
use crate::{
    league::{Place, Refusal, Warning, refusal},
    sheets::{
        cells::values, formats::lines::FileLine, known_names::KnownNames, lanes, options::ReadOptions,
        rows::ImportedRows, source::Source, systems::Systems,
    },
};

/// Reading stops after this many errors, because a file with more is the wrong file.
pub const MOST_PROBLEMS: usize = 1000;

pub struct ImportedTable {
    file: String,
    /// All the file's lines, whether or not they are rows.
    lines: Vec<FileLine>,
    sections: Vec<HeadedSection>,
    rows: Vec<RowAddress>,
    team_lines: HashSet<usize>,
    /// Whether this is a score file from the lanes, which has no columns of its own for an error to point to.
    is_from_lanes: bool,
    pub systems: Systems,
    pub known: KnownNames,
    /// The keys of the names that the user said are vacancies.
    vacancies: Vec<String>,
    /// The place that a column's cells share, by the line of its header and its position.
    column_places: RefCell<BTreeMap<(usize, Option<usize>), Place>>,
    left_out: RefCell<LeftOutLines>,
    /// The numbers of the lines from which something was read.
    used: RefCell<HashSet<usize>>,
    /// The reader's reason for leaving out a row, by its line's number.
    reasons: RefCell<HashMap<usize, LeftOutReason>>,
    problems: RefCell<Vec<Refusal>>,
    warnings: RefCell<Vec<Warning>>,
}

/// Where a row is: its section, the position of its line, and its group of columns on that line.
struct RowAddress {
    section: usize,
    line: usize,
    group: usize,
}

impl ImportedTable {
    pub fn read(
        source: &Source,
        options: &ReadOptions,
        layouts: &[&'static Layout],
    ) -> Result<Self, Refusal> {
        let reader = HeaderReader::new(source, options, layouts)?;
        let is_from_lanes = lanes::is_score_file(source);
        let found = if is_from_lanes { lanes::table(&reader) } else { search::find(&reader) };
        let FoundTable { file, header, mut lines, warnings } = found?;
        let mut left_out = LeftOutLines::default();
        let Sections { mut sections, team_lines } =
            sections::split(&reader, header, &mut lines, &mut left_out);
        // A summary may cover several sections, if their names and figures are in the same columns.
        let summed = |section: &HeadedSection| {
            section.header.positions(|column| column.is_added_up() || NAME_PARTS.contains(&column))
        };
        for alike in sections.chunk_by(|a, b| summed(a) == summed(b)) {
            let own: Vec<_> = alike.iter().flat_map(|section| &section.lines).map(|&at| &lines[at]).collect();
            summary_rows::find(&reader, &alike[0].header, &own, &mut left_out);
        }
        let mut rows = Vec::new();
        for (section, HeadedSection { header, lines: positions }) in sections.iter_mut().enumerate() {
            positions.retain(|&at| left_out.reason(lines[at].number).is_none());
            let own: Vec<_> = positions.iter().map(|&at| &lines[at]).collect();
            let place = Place::in_file(&file).on_line(header.line.number.max(1));
            duplicate_columns::settle(header, &own).map_err(|refusal| refusal.at(place))?;
            rows.extend(addresses(section, header, positions, &lines));
        }
        let table = Self {
            file,
            lines,
            sections,
            rows,
            team_lines,
            is_from_lanes,
            systems: source.systems.clone(),
            known: source.known.clone(),
            vacancies: options.vacancies.clone(),
            column_places: RefCell::default(),
            left_out: left_out.into(),
            used: RefCell::default(),
            reasons: RefCell::default(),
            problems: RefCell::default(),
            warnings: warnings.into(),
        };
        if table.rows.is_empty() {
            let refusal = refusal!(UnreadableFile, "there are no rows under this header", "add them");
            return Err(refusal.at(table.heading_at(table.header(), None)));
        }
        Ok(table)
    }

    /// Returns the first section's header.
    pub fn header(&self) -> &Header {
        &self.sections[0].header
    }

    pub fn layout(&self) -> &'static Layout {
        self.header().layout
    }

    pub fn header_line(&self) -> &FileLine {
        &self.header().line
    }

    /// Returns the columns of the first row. Those of other rows may differ.
    pub fn columns(&self) -> &Columns {
        self.header().columns()
    }

    /// Returns the meanings of the columns that any row has.
    pub fn meanings(&self) -> BTreeSet<ColumnMeaning> {
        self.sections
            .iter()
            .flat_map(|section| section.header.all_columns())
            .map(|(column, _)| column)
            .collect()
    }

    pub fn heading(&self, column: ColumnMeaning) -> Place {
        self.heading_at(self.header(), self.columns().index(column))
    }

    /// Returns the first of `columns` that the table has.
    pub fn first_of<const N: usize>(&self, columns: [ColumnMeaning; N]) -> Option<ColumnMeaning> {
        columns.into_iter().find(|&column| self.columns().has(column))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.rows.len()).map(|index| self.row(index))
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        Row { table: self, index }
    }

    pub fn lines(&self) -> &[FileLine] {
        &self.lines
    }

    /// Returns the line that a place is on.
    pub fn line_at(&self, place: &Place) -> Option<&FileLine> {
        let at = self.lines.binary_search_by_key(&place.line()?, |line| line.number).ok()?;
        Some(&self.lines[at])
    }

    pub fn left_out_reason(&self, line: usize) -> Option<LeftOutReason> {
        self.left_out.borrow().reason(line)
    }

    pub fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MOST_PROBLEMS {
            warnings.push(warning);
        }
    }

    /// Reads each row with `read`, and leaves out the rows in which it met a problem. A line from which `read` took
    /// nothing is listed as left out.
    pub fn read_rows<'a, T>(&'a self, mut read: impl FnMut(Row<'a>) -> Option<T>) -> ImportedRows<T> {
        let mut rows = Vec::with_capacity(self.rows.len());
        for row in self.rows() {
            let before = self.problems.borrow().len();
            if before >= MOST_PROBLEMS {
                row.refuse(None, too_many_problems());
                break;
            }
            let value = if row.is_aligned() { read(row) } else { None };
            if self.problems.borrow().len() > before {
                row.mark_as_used();
            } else if let Some(value) = value {
                rows.push(value);
                row.mark_as_used();
            }
        }
        let mut left_out = self.left_out.borrow_mut();
        for line in self.sections.iter().flat_map(|section| &section.lines).map(|&at| self.lines[at].number) {
            let reason = self.reasons.borrow().get(&line).copied();
            if !self.used.borrow().contains(&line) {
                left_out.add(line, reason.unwrap_or(LeftOutReason::Empty));
            } else if let Some(reason) = reason
                && self.header().groups.len() == 1
            {
                left_out.add(line, reason);
            }
        }
        // A cell that applies to a block is read once for each of the block's rows, so its errors repeat.
        let mut problems = self.problems.take();
        problems.sort_by(|a, b| a.place.cmp(&b.place));
        problems.dedup();
        self.advise_on_columns(&mut problems);
        self.advise_on_rows(&mut problems);
        self.advise_on_a_second_table(&mut problems);
        if rows.is_empty() && problems.is_empty() {
            let refusal = refusal!(
                UnreadableFile,
                "no row under this header has anything to record",
                "check that it is the right file and sheet, and that it was saved"
            );
            problems.push(refusal.at(self.heading_at(self.header(), None)));
        }
        let mut warnings = self.warnings.take();
        warnings.extend(self.column_warnings());
        warnings.extend(left_out.warnings(&self.file));
        ImportedRows { rows, problems, warnings }
    }

    fn heading_at(&self, header: &Header, index: Option<usize>) -> Place {
        self.place(header, header.line.number.max(1), index)
    }

    fn place(&self, header: &Header, line: usize, index: Option<usize>) -> Place {
        let column_place = || {
            let heading = index.map(|index| header.line.cell(index)).filter(|heading| !heading.is_empty());
            let column = if self.is_from_lanes { None } else { index.map(|index| index + 1) };
            Place::in_file(&self.file).in_column(column, heading.map(values::excerpt))
        };
        let mut places = self.column_places.borrow_mut();
        places.entry((header.line.number, index)).or_insert_with(column_place).on_line(line)
    }
}

/// Lists a section's rows in the order of reading. Groups that share no column are tables side by side, so each is
/// read to its end before the next.
fn addresses(section: usize, header: &Header, positions: &[usize], lines: &[FileLine]) -> Vec<RowAddress> {
    let mut addresses = Vec::new();
    for &line in positions {
        addresses.extend((0..header.groups.len()).map(|group| RowAddress { section, line, group }));
    }
    if header.groups.len() > 1 && header.all_columns().count() == header.positions(|_| true).len() {
        let is_filled = |row: &RowAddress| {
            header.groups[row.group].iter().any(|(_, index)| !lines[row.line].cell(index).is_empty())
        };
        addresses.retain(|row| row.group == 0 && header.lone(&lines[row.line]).is_none() || is_filled(row));
        addresses.sort_by_key(|row| row.group);
    }
    addresses
}

pub fn too_many_problems() -> Refusal {
    refusal!(TooLarge, "reading stopped here, after {MOST_PROBLEMS} errors", "fix those first")
}
