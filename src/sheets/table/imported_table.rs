//! The table reader that every import shares. A row's cells are looked up by meaning, and the table collects
//! the errors in them.
//!
//! A file passes through four stages: `header` finds the header, `layout` and `duplicate_columns` map its
//! columns, `summary_rows` removes the rows that are not data, and `checks` compares what was read with the
//! file's own figures.

use std::cell::RefCell;

use super::{
    columns::{self, ColumnMeaning, Columns},
    duplicate_columns,
    header::{self, FoundHeader, Header},
    layout::Layout,
    numbered, summary_rows,
};
use crate::{
    league::{At, Code, Input, Place, Refusal, Warning, names, refusal, warning},
    scoring::System,
    sheets::{
        cells::values::{self, quoted},
        formats::lines::FileLine,
        lanes,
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
    header: Header,
    lines: Vec<FileLine>,
    /// Whether this is a score file from the lanes, which has no columns of its own for an error to point to.
    is_from_lanes: bool,
    pub systems: Systems,
    problems: RefCell<Vec<Refusal>>,
    warnings: RefCell<Vec<Warning>>,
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
        let is_from_lanes = lanes::is_score_file(source);
        let find = if is_from_lanes { lanes::table } else { header::find };
        let FoundHeader { file, mut header, body: mut lines, mut warnings } = find(source, options, layouts)?;
        let place = |line| Place { file: file.clone(), line: Some(line), ..Place::default() };
        for (line, what) in summary_rows::remove(&header, &mut lines) {
            warnings.push(warning!(LeftOut, "left out, as {what}").at(place(line)));
        }
        duplicate_columns::settle(&mut header, &lines)
            .map_err(|refusal| refusal.at(place(header.line.number)))?;
        let problems = RefCell::default();
        let warnings = warnings.into();
        let table =
            Self { file, header, lines, is_from_lanes, systems: source.systems.clone(), problems, warnings };
        if table.lines.is_empty() {
            let refusal = refusal!(UnreadableFile, "there are no rows under this header", "add them");
            return Err(refusal.at(table.place(&table.header.line, None)));
        }
        table.warn_of_unknown_columns();
        Ok(table)
    }

    fn warn_of_unknown_columns(&self) {
        let header = &self.header.line;
        let widest = self.lines.iter().map(|line| line.cells().count()).max().unwrap_or_default();
        let unheaded = header.cells().count()..header.width.unwrap_or(widest).min(widest);
        let unknown = self.columns().unknown.iter().copied().chain(unheaded);
        let unknown = unknown.filter(|&index| self.columns().at(index).is_none());
        for index in unknown.filter(|&index| self.lines.iter().any(|line| !line.cell(index).is_empty())) {
            let heading = match header.cell(index) {
                heading if heading.is_empty() || heading.len() > values::LONGEST_QUOTE => {
                    format!("#{}", index + 1)
                }
                heading => heading.to_owned(),
            };
            let name_it = Input::Column.give(format!("\"{}=COLUMN\"", heading.escape_debug()));
            self.warn(
                warning!(LeftOut, "left out", name_it.purpose("if it is needed"))
                    .at(self.place(header, Some(index))),
            );
        }
    }

    /// Returns the first column that has no meaning in this layout, but has a game's heading and holds numbers.
    pub fn unread_game_column(&self) -> Option<Place> {
        let header = &self.header.line;
        let is_a_game = |&index: &usize| {
            self.columns().at(index).is_none()
                && numbered::game_or_frame(&columns::key(header.cell(index))).is_some()
                && self.lines.iter().any(|line| values::integer(line.cell(index)).is_some())
        };
        let index = self.columns().unknown.iter().copied().find(is_a_game)?;
        Some(self.place(header, Some(index)))
    }

    pub fn layout(&self) -> &'static Layout {
        self.header.layout
    }

    pub fn header_line(&self) -> &FileLine {
        &self.header.line
    }

    pub fn columns(&self) -> &Columns {
        &self.header.columns
    }

    pub fn heading(&self, column: ColumnMeaning) -> Place {
        self.place(&self.header.line, self.columns().index(column))
    }

    /// Returns the column option that makes a column be read as `meaning`, such as `"#3=ignore"`.
    pub fn choice(&self, column: ColumnMeaning, meaning: &str) -> String {
        format!("\"#{}={meaning}\"", self.columns().index(column).unwrap_or_default() + 1)
    }

    /// Returns the first of `columns` that the table has.
    pub fn first_of<const N: usize>(&self, columns: [ColumnMeaning; N]) -> Option<ColumnMeaning> {
        columns.into_iter().find(|&column| self.columns().has(column))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.lines.len()).map(|index| Row { table: self, index })
    }

    pub fn row_on(&self, line: usize) -> Option<Row<'_>> {
        let index = self.lines.binary_search_by_key(&line, |line| line.number).ok()?;
        Some(Row { table: self, index })
    }

    pub fn warn(&self, warning: Warning) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MOST_PROBLEMS {
            warnings.push(warning);
        }
    }

    /// Reads each row with `read`, and leaves out the rows in which it met a problem.
    pub fn read_rows<'a, T>(&'a self, mut read: impl FnMut(Row<'a>) -> Option<T>) -> ImportedRows<T> {
        let mut rows = Vec::with_capacity(self.lines.len());
        for row in self.rows() {
            let before = self.problems.borrow().len();
            if before >= MOST_PROBLEMS {
                row.refuse(None, too_many_problems());
                break;
            }
            if row.is_aligned()
                && let Some(value) = read(row)
                && self.problems.borrow().len() == before
            {
                rows.push(value);
            }
        }
        // A cell that applies to a block is read once for each of the block's rows, so its errors repeat.
        let mut problems = self.problems.take();
        problems.sort_by(|a, b| a.place.cmp(&b.place));
        problems.dedup();
        if rows.is_empty() && problems.is_empty() {
            let refusal = refusal!(
                UnreadableFile,
                "no row under this header has anything to record",
                "check that it is the right file and sheet, and that it was saved"
            );
            problems.push(refusal.at(self.place(&self.header.line, None)));
        }
        ImportedRows { rows, problems, warnings: self.warnings.take() }
    }

    fn place(&self, line: &FileLine, index: Option<usize>) -> Place {
        let heading = index.map(|index| self.header.line.cell(index)).filter(|heading| !heading.is_empty());
        Place {
            file: self.file.clone(),
            line: Some(line.number),
            column: if self.is_from_lanes { None } else { index.map(|index| index + 1) },
            heading: heading.map(values::excerpt),
        }
    }
}

pub fn too_many_problems() -> Refusal {
    refusal!(TooLarge, "reading stopped here, after {MOST_PROBLEMS} errors", "fix those first")
}

impl<'a> Row<'a> {
    pub fn line(self) -> &'a FileLine {
        &self.table.lines[self.index]
    }

    /// Returns a cell's text, which is empty if the table has no such column.
    pub fn text(self, column: ColumnMeaning) -> &'a str {
        self.table.columns().index(column).map_or("", |index| self.line().cell(index))
    }

    pub fn has(self, column: ColumnMeaning) -> bool {
        !self.text(column).is_empty()
    }

    /// Returns the place of a cell, or of the whole row if `column` is `None`.
    pub fn place(self, column: impl Into<Option<ColumnMeaning>>) -> Place {
        self.table.place(self.line(), column.into().and_then(|column| self.table.columns().index(column)))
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
        self.table.header.lone(self.line()).map(|(_, text)| text)
    }

    pub fn is_vacancy(self) -> bool {
        [ColumnMeaning::Bowler, ColumnMeaning::First, ColumnMeaning::Last]
            .iter()
            .any(|&part| names::is_vacancy(self.text(part)))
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
        [ColumnMeaning::Bowler, ColumnMeaning::First, ColumnMeaning::Last]
            .into_iter()
            .find(|&part| !self.name_part(part).is_empty())
    }

    pub fn required_bowler(self) -> Option<At<String>> {
        if !self.names_a_bowler() {
            let column =
                self.table.first_of([ColumnMeaning::Bowler, ColumnMeaning::First, ColumnMeaning::Last]);
            return self
                .lacks(column.unwrap_or(ColumnMeaning::Bowler), "the bowler's name is missing: fill it in");
        }
        self.bowler()
    }

    /// Reads the bowler's name, from one column or from the columns for its parts.
    pub fn bowler(self) -> Option<At<String>> {
        use ColumnMeaning::{Bowler, First, Last, Middle, Suffix};
        let column = self.named_column()?;
        let part = |column| self.name_part(column);
        // Beside a column of surnames, "Name" may hold first names only.
        let is_whole = column == Bowler && (!part(First).is_empty() || part(Bowler).contains(part(Last)));
        let parts: &[_] = if is_whole { &[Bowler] } else { &[Bowler, First, Middle, Last] };
        let name = parts.iter().copied().map(part).collect::<Vec<_>>().join(" ");
        let suffix = Some(part(Suffix)).filter(|suffix| !name.split([' ', ',']).any(|word| word == *suffix));
        let value =
            self.read(column, format!("{name} {}", suffix.unwrap_or_default()).trim(), names::tidy)?;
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
        let Some(width) = self.table.header.line.width else { return true };
        let Some((_, text)) = self.line().cells().enumerate().skip(width).find(|(_, text)| !text.is_empty())
        else {
            return true;
        };
        let message = format!(
            "{} lies beyond the header's {width} columns: put quotation marks around a cell that has a comma \
             in it, or give the column a heading",
            quoted(text)
        );
        self.refuse(None, Code::InvalidValue.because(message));
        false
    }
}
