//! The table reader that every import shares. A row's cells are looked up by meaning, and the table collects
//! the errors in them.
//!
//! A file passes through these stages. `search` finds the header, and `layout`, `wide` and `content` decide what its
//! columns hold. `sections` finds any later headers, and `summary_rows` sets aside the rows that are not data. A
//! reader then reads the rows, and `checks` compares them with the file's own figures.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

use super::{
    columns::{self, ColumnMeaning, Columns, NAME_PARTS},
    duplicate_columns,
    header::Header,
    header_reader::HeaderReader,
    layout::{IGNORE, Layout, choose_columns},
    left_out::{LeftOutLines, LeftOutReason},
    numbered,
    search::{self, FoundTable},
    sections::{self, HeadedSection, Sections},
    summary_rows,
};
use crate::{
    league::{At, Code, Input, Place, Refusal, Warning, names, refusal, warning},
    scoring::System,
    sheets::{
        cells::values::{self, quoted},
        formats::lines::FileLine,
        known_names::KnownNames,
        lanes,
        line_numbers::LineNumbers,
        options::ReadOptions,
        rows::ImportedRows,
        source::Source,
        systems::Systems,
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

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a ImportedTable,
    /// The row's position among the table's rows, from 0.
    pub index: usize,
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
            let place = Place { file: file.clone(), ..source.line(header.line.number.max(1)) };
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

    /// Returns the filled columns of the first section that are not read, other than those that the user left out.
    pub fn unread_columns(&self) -> Vec<usize> {
        let mut unread = self.unread_in(&self.sections[0]);
        unread.retain(|index| !self.header().chosen.contains(index));
        unread
    }

    fn unread_in(&self, section: &HeadedSection) -> Vec<usize> {
        let mut filled = BTreeSet::new();
        for line in section.lines.iter().map(|&at| &self.lines[at]).filter(|line| line.lone().is_none()) {
            filled.extend(line.filled().map(|(index, _)| index));
        }
        filled.into_iter().filter(|&index| !section.header.reads(index)).collect()
    }

    /// Lists the columns that are not read, and those whose meaning came from their cells.
    fn column_warnings(&self) -> Vec<Warning> {
        let mut warnings: Vec<Warning> = Vec::new();
        if self.is_from_lanes {
            return warnings;
        }
        for section in &self.sections {
            let header = &section.header;
            for &(index, reason) in &header.inferred {
                let Some(meaning) = header.describe(index) else {
                    continue;
                };
                let other = Input::Column
                    .give(format!("\"#{}=COLUMN\"", index + 1))
                    .purpose("if it holds something else");
                let assumed = warning!(Assumed, "read as \"{meaning}\", because {reason}", other);
                warnings.push(assumed.at(self.heading_at(header, Some(index))));
            }
            let named = |&index: &usize| match header.line.cell(index) {
                "" => format!("#{}", index + 1),
                heading => format!("#{} ({})", index + 1, values::excerpt(heading)),
            };
            let unread = self.unread_in(section);
            let Some(first) = unread.first() else {
                continue;
            };
            let unread: Vec<_> = unread.iter().map(named).collect();
            let problem = match &unread[..] {
                [only] => format!("column {only} was left out"),
                several => format!("columns {} were left out", several.join(", ")),
            };
            let name_it = Input::Column
                .give(format!("\"#{}=COLUMN\"", first + 1))
                .purpose(if unread.len() == 1 { "if it is needed" } else { "if one is needed" });
            warnings.push(warning!(LeftOut, problem, name_it).at(self.heading_at(header, None)));
        }
        // The sections under the titles of several nights have one header.
        let mut seen = HashSet::new();
        warnings.retain(|warning| {
            seen.insert((warning.problem.clone(), warning.place.as_ref().map(|place| place.column)))
        });
        warnings
    }

    /// Returns the first column that has no meaning in this layout, but has a game's heading and holds numbers.
    pub fn unread_game_column(&self) -> Option<Place> {
        let is_a_game = |&index: &usize| {
            numbered::game_or_frame(&columns::key(self.header_line().cell(index))).is_some()
                && self.rows().any(|row| values::integer(row.line().cell(index)).is_some())
        };
        let index = self.unread_columns().into_iter().find(is_a_game)?;
        Some(self.heading_at(self.header(), Some(index)))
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
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }

    pub fn lines(&self) -> &[FileLine] {
        &self.lines
    }

    /// Returns the line that a place is on.
    pub fn line_at(&self, place: &Place) -> Option<&FileLine> {
        let at = self.lines.binary_search_by_key(&place.line?, |line| line.number).ok()?;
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

    /// Puts the likeliest cause first where most of a column is refused: the column doesn't hold what its heading
    /// suggests.
    fn advise_on_columns(&self, problems: &mut [Refusal]) {
        let column_of = |problem: &Refusal| problem.place.as_ref()?.column?.checked_sub(1);
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for index in problems.iter().filter_map(column_of) {
            *counts.entry(index).or_default() += 1;
        }
        for (index, count) in counts {
            let Some(column) = self.columns().at(index) else {
                continue;
            };
            let lines = self.sections.iter().flat_map(|section| &section.lines).take(MOST_PROBLEMS);
            let filled = lines.filter(|&&at| !self.lines[at].cell(index).is_empty()).count();
            let is_most = count * 2 > filled && count > 1 && filled > 0;
            if !is_most || self.header().chosen.contains(&index) || NAME_PARTS.contains(&column) {
                continue;
            }
            let mut others = self.columns().clone();
            others.remove(column);
            let meaning = self.layout().meaning(column);
            let fix = if (self.layout().fits)(&others) && !column.holds_games() {
                choose_columns([(index, IGNORE)])
                    .purpose(format!("to do without this column, which was taken for \"{meaning}\""))
            } else {
                Input::Column.purpose(format!("if \"{meaning}\" is in another column"))
            };
            for problem in problems.iter_mut().filter(|problem| column_of(problem) == Some(index)) {
                problem.fixes.insert(0, fix.clone());
            }
        }
    }

    /// Offers to leave out the few lines in which several cells are refused, as they are likely not rows at all.
    fn advise_on_rows(&self, problems: &mut [Refusal]) {
        let line_of = |problem: &Refusal| problem.place.as_ref()?.line;
        let is_a_bowlers = |problem: &Refusal| {
            let line = problem.place.as_ref().and_then(|place| self.line_at(place));
            line.is_some_and(|line| line.cells().any(|text| self.known.is_bowler(text)))
        };
        let by_line = problems.chunk_by(|a, b| line_of(a) == line_of(b));
        let odd: Vec<_> = by_line
            .filter(|same| same.len() > 1 && !is_a_bowlers(&same[0]))
            .filter_map(|same| line_of(&same[0]))
            .collect();
        if odd.len() * 2 > self.sections.iter().map(|section| section.lines.len()).sum() {
            return;
        }
        let fix = Input::LeaveOut
            .give(LineNumbers::of(odd.iter().copied()))
            .purpose("if this is a summary or a note");
        for problem in
            problems.iter_mut().filter(|problem| line_of(problem).is_some_and(|line| odd.contains(&line)))
        {
            problem.fixes.push(fix.clone());
        }
    }

    fn heading_at(&self, header: &Header, index: Option<usize>) -> Place {
        self.place(header, header.line.number.max(1), index)
    }

    fn place(&self, header: &Header, line: usize, index: Option<usize>) -> Place {
        let heading = index.map(|index| header.line.cell(index)).filter(|heading| !heading.is_empty());
        Place {
            file: self.file.clone(),
            line: Some(line),
            column: if self.is_from_lanes { None } else { index.map(|index| index + 1) },
            heading: heading.map(values::excerpt),
        }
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

impl<'a> Row<'a> {
    pub fn line(self) -> &'a FileLine {
        &self.table.lines[self.table.rows[self.index].line]
    }

    fn header(self) -> &'a Header {
        &self.table.sections[self.table.rows[self.index].section].header
    }

    /// Returns the row's position among those on its line, which is 0 unless the table is wide.
    pub fn group(self) -> usize {
        self.table.rows[self.index].group
    }

    pub fn columns(self) -> &'a Columns {
        &self.header().groups[self.group()]
    }

    /// Returns a cell's text, which is empty if the row has no such column.
    pub fn text(self, column: ColumnMeaning) -> &'a str {
        match &self.columns().in_heading {
            Some(value) if value.meaning == column => &value.text,
            _ => self.columns().index(column).map_or("", |index| self.line().cell(index)),
        }
    }

    /// Lists the row's line as left out, unless another row on that line is read.
    pub fn leave_out(self, reason: LeftOutReason) {
        self.table.reasons.borrow_mut().insert(self.line().number, reason);
    }

    /// Notes that the row's line is not left out, though it may be only a heading for the rows below.
    pub fn mark_as_used(self) {
        self.table.used.borrow_mut().insert(self.line().number);
    }

    /// Returns whether the row is surely a team's name, because that team's own header follows it.
    pub fn is_a_team_line(self) -> bool {
        self.table.team_lines.contains(&self.line().number)
    }

    pub fn has(self, column: ColumnMeaning) -> bool {
        !self.text(column).is_empty()
    }

    /// Returns the place of a cell, or of the whole row if `column` is `None`.
    pub fn place(self, column: impl Into<Option<ColumnMeaning>>) -> Place {
        let index = match (column.into(), &self.columns().in_heading) {
            (Some(column), Some(value)) if value.meaning == column => value.index,
            (Some(column), _) => self.columns().index(column),
            (None, _) => None,
        };
        self.table.place(self.header(), self.line().number, index)
    }

    pub fn refuse(self, column: impl Into<Option<ColumnMeaning>>, refusal: Refusal) {
        self.table.problems.borrow_mut().push(refusal.at(self.place(column)));
    }

    pub fn warn(self, column: impl Into<Option<ColumnMeaning>>, warning: Warning) {
        self.table.warn(warning.at(self.place(column)));
    }

    /// Refuses the row because a cell is empty.
    pub fn lacks<T>(self, column: ColumnMeaning, message: &str) -> Option<T> {
        self.refuse(column, Code::InvalidValue.because(message));
        None
    }

    /// Parses a cell with `read`. Returns `None` if the cell is empty, holds a placeholder, or is refused.
    pub fn value<T>(self, column: ColumnMeaning, read: impl FnOnce(&str) -> Result<T, Refusal>) -> Option<T> {
        let text = Some(self.text(column)).filter(|text| !values::is_nothing(text))?;
        self.read(column, text, read)
    }

    /// Returns the season's usual scoring system.
    pub fn system(self) -> System {
        self.table.systems.usual
    }

    /// Returns a parser for a figure whose limit depends on the season's scoring system.
    pub fn limited<T>(self, read: fn(&str, System) -> T) -> impl Fn(&str) -> T + use<T> {
        let system = self.system();
        move |text| read(text, system)
    }

    pub fn at<T>(
        self,
        column: ColumnMeaning,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Option<At<T>> {
        self.value(column, read).map(|value| At { value, place: self.place(column) })
    }

    /// Parses a cell and returns it with its place, but refuses the row if the cell is empty.
    pub fn required<T>(
        self,
        column: ColumnMeaning,
        what: &str,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Option<At<T>> {
        if values::is_nothing(self.text(column)) {
            return self.lacks(column, &format!("{what} is missing: fill it in"));
        }
        self.at(column, read)
    }

    fn read<T>(
        self,
        column: ColumnMeaning,
        text: &str,
        read: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Option<T> {
        values::check_calculated(text)
            .and_then(|()| read(text))
            .map_err(|refusal| self.refuse(column, refusal))
            .ok()
    }

    /// Reads the member number, with a warning if it had to be recovered from a date.
    pub fn member_id(self) -> Option<String> {
        let id = self.value(ColumnMeaning::MemberId, values::member_id)??;
        if values::member_id_as_a_date(self.text(ColumnMeaning::MemberId)).is_some() {
            let assumed =
                warning!(Assumed, "a spreadsheet made a date of this number, which was read as {id}");
            self.warn(ColumnMeaning::MemberId, assumed);
        }
        Some(id)
    }

    pub fn lone(self) -> Option<&'a str> {
        if self.header().groups.len() == 1 {
            return self.header().lone(self.line()).map(|(_, text)| text);
        }
        let mut filled =
            self.columns().iter().map(|(_, index)| self.line().cell(index)).filter(|text| !text.is_empty());
        match (filled.next(), filled.next()) {
            (only, None) => only,
            _ => None,
        }
    }

    /// Returns whether the row shares its line with other rows.
    pub fn is_one_of_several(self) -> bool {
        self.header().groups.len() > 1
    }

    pub fn is_vacancy(self) -> bool {
        NAME_PARTS.iter().any(|&part| names::is_vacancy(self.text(part))) || self.is_placeholder()
    }

    /// Returns whether the user said that this row's name stands for a vacancy.
    pub fn is_placeholder(self) -> bool {
        let is_this_name =
            |name: &String| *name == names::key(&NAME_PARTS.map(|part| self.text(part)).join(" "));
        self.table.vacancies.iter().any(is_this_name)
    }

    pub fn has_bowler(self) -> bool {
        self.has(ColumnMeaning::Bowler) || self.has(ColumnMeaning::First) || self.has(ColumnMeaning::Last)
    }

    /// Returns whether the row names a bowler. A dash names nobody, but unlike an empty cell it doesn't mean
    /// the bowler above.
    pub fn names_a_bowler(self) -> bool {
        self.named_column().is_some()
    }

    fn named_column(self) -> Option<ColumnMeaning> {
        NAME_PARTS.into_iter().find(|&part| !self.name_part(part).is_empty())
    }

    pub fn required_bowler(self) -> Option<At<String>> {
        if !self.names_a_bowler() {
            let column = self.table.first_of(NAME_PARTS);
            return self
                .lacks(column.unwrap_or(ColumnMeaning::Bowler), "the bowler's name is missing: fill it in");
        }
        self.bowler()
    }

    /// Reads the bowler's name, from one column or from the columns for its parts.
    pub fn bowler(self) -> Option<At<String>> {
        use ColumnMeaning::{Bowler, First, Last, Middle, Suffix};
        let column = self.named_column()?;
        if self.is_placeholder() {
            return Some(At { value: names::VACANT.to_owned(), place: self.place(column) });
        }
        let part = |column| self.name_part(column);
        // Beside a column of surnames, "Name" may hold first names only.
        let is_whole = column == Bowler && (!part(First).is_empty() || part(Bowler).contains(part(Last)));
        let parts: &[_] = if is_whole { &[Bowler] } else { &[Bowler, First, Middle, Last] };
        let name = parts.iter().copied().map(part).collect::<Vec<_>>().join(" ");
        let suffix = Some(part(Suffix)).filter(|suffix| !name.split([' ', ',']).any(|word| word == *suffix));
        let name = format!("{name} {}", suffix.unwrap_or_default());
        let value =
            self.read(column, name.trim(), |name| names::tidy(self.table.known.without_mark(name)))?;
        Some(At { value, place: self.place(column) })
    }

    /// Returns one part of a name, which is empty if the cell holds a placeholder. "Null" is kept, because it
    /// is also a surname.
    fn name_part(self, column: ColumnMeaning) -> &'a str {
        let text = self.text(column);
        let is_the_surname = text == "Null" || column == ColumnMeaning::Last && text == "NULL";
        if values::is_nothing(text) && !is_the_surname { "" } else { text }
    }

    /// Refuses a row that has cells beyond the header's width, and returns `false` for it. A separator inside a
    /// cell shifts every later cell under the wrong heading.
    fn is_aligned(self) -> bool {
        let header = self.header();
        let Some(width) = header.line.width else {
            return true;
        };
        let is_beyond = |&(index, _): &(usize, &str)| index >= width && !header.chosen.contains(&index);
        let Some((index, text)) = self.line().filled().find(is_beyond) else {
            return true;
        };
        let refusal = refusal!(
            InvalidValue,
            format!("{} lies beyond the header's {width} columns", quoted(text)),
            "put quotation marks around a cell that has a comma in it",
            choose_columns([(index, IGNORE)])
                .purpose(format!("if column {} is one with no heading", index + 1))
        );
        self.refuse(None, refusal);
        false
    }
}
