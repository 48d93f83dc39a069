//! Finds the table in a file: its separator or workbook tab, and its header row below any titles.

use super::{
    columns::{self, ColumnMeaning, Columns},
    layout::{ColumnChoice, Layout},
    numbered::Numbered,
    two_rows,
};
use crate::{
    league::{Code, Input, Place, Refusal, Warning, refusal, warning},
    sheets::{
        cells::values::{is_figure, is_nothing, quoted},
        formats::{
            delimited,
            lines::{FileLine, MOST_COLUMNS},
            text::decode_text,
            workbook::{self, WorkbookTab},
        },
        options::ReadOptions,
        source::Source,
    },
};

/// The header must be among this many filled lines from the top.
const HEADER_WITHIN: usize = 30;

pub struct Header {
    pub line: FileLine,
    pub layout: &'static Layout,
    pub columns: Columns,
}

impl Header {
    pub fn of(line: FileLine, layout: &'static Layout, choices: &[ColumnChoice]) -> Self {
        Self { columns: layout.columns(line.cells(), choices), line, layout }
    }

    /// Returns a line's only meaningful cell, if it has exactly one. A row number or a note beside that cell
    /// doesn't count.
    pub fn lone<'l>(&self, line: &'l FileLine) -> Option<(usize, &'l str)> {
        let is_read = |&(index, text): &(usize, &str)| self.columns.at(index).is_some() && !is_nothing(text);
        let mut read = line.filled().filter(is_read);
        match (read.next(), read.next()) {
            (None, _) => line.lone(),
            (only, None) => only,
            _ => None,
        }
    }

    fn known_columns(&self) -> usize {
        self.columns.iter().filter(|&(_, index)| !self.line.cell(index).is_empty()).count()
    }

    fn reads_like(&self, other: &Self) -> bool {
        self.columns.iter().eq(other.columns.iter()) && self.columns.duplicates == other.columns.duplicates
    }

    /// Returns whether this line is really a row of data that starts with a game's number, such as `Game
    /// 1,185`.
    fn is_a_numbered_row(&self) -> bool {
        self.columns.iter().all(|(_, index)| {
            matches!(self.layout.possibly(self.line.cell(index)), Some(ColumnMeaning::Game(_)))
        }) && self.line.filled().any(|(_, text)| is_figure(text))
    }
}

pub struct FoundHeader {
    /// The file's name, followed by the tab's name if the workbook has several tabs.
    pub file: String,
    pub header: Header,
    pub body: Vec<FileLine>,
    pub warnings: Vec<Warning>,
}

struct Search<'a> {
    source: &'a Source,
    layouts: &'a [&'static Layout],
    choices: Vec<ColumnChoice>,
}

/// Finds the table, and reads it in the first of `layouts` that its header fits.
pub fn find(
    source: &Source,
    options: &ReadOptions,
    layouts: &[&'static Layout],
) -> Result<FoundHeader, Refusal> {
    let choices =
        options.column.iter().map(|text| ColumnChoice::read(text, layouts)).collect::<Result<_, _>>()?;
    let search = Search { source, layouts, choices };
    let mut found = if workbook::is_workbook(source) {
        search.in_workbook(workbook::tabs(source, options.sheet.as_deref())?)?
    } else {
        search.in_text(&decode_text(source)?)?
    };
    found.body.retain(|line| line.number > found.header.line.number);
    search.check_choices(&found.header)?;
    search.keep_first_row(&mut found);
    Ok(found)
}

impl Search<'_> {
    fn in_text(&self, text: &str) -> Result<FoundHeader, Refusal> {
        let top = |separator| -> Vec<FileLine> {
            delimited::lines(self.source, text, separator).take(HEADER_WITHIN).map_while(Result::ok).collect()
        };
        let known_columns = |&separator: &u8| {
            let top = top(separator);
            let cells: usize = top.iter().map(|line| line.filled().count()).sum();
            (self.header(&top).map(|header| header.known_columns()), cells)
        };
        let likeliest = || delimited::SEPARATORS.into_iter().rev().max_by_key(known_columns);
        let separator = delimited::declared_separator(text).or_else(likeliest).unwrap_or(b',');
        let body: Vec<_> = delimited::lines(self.source, text, separator).collect::<Result<_, _>>()?;
        match self.header(&body) {
            Some(header) => {
                Ok(FoundHeader { file: self.source.name.clone(), header, body, warnings: Vec::new() })
            }
            None if text.trim_start().starts_with('<') => Err(self.source.refusal(
                Code::UnreadableFile,
                "it is a web page or XML: open it in a spreadsheet, and save it as .xlsx or CSV",
            )),
            None => Err(self.no_header(&body)),
        }
    }

    fn in_workbook(&self, mut tabs: Vec<WorkbookTab>) -> Result<FoundHeader, Refusal> {
        let mut fitting: Vec<_> =
            tabs.iter().enumerate().filter_map(|(at, tab)| Some((at, self.header(&tab.lines)?))).collect();
        let all = fitting.iter().map(|(at, _)| quoted(&tabs[*at].name)).collect::<Vec<_>>().join(", ");
        let several = fitting.len() > 1;
        fitting.retain(|(at, header)| !several || columns::key(&tabs[*at].name) == header.layout.name);
        let Some((at, header)) = fitting.pop() else {
            if several {
                let refusal = refusal!(
                    AmbiguousFile,
                    "several of its sheets could be meant",
                    Input::Sheet.give(format!("one of {all}"))
                );
                return Err(refusal.at(self.source.place()));
            }
            let first = tabs.iter().find(|tab| !tab.lines.is_empty());
            return Err(self.no_header(first.map_or(&[], |tab| &tab.lines)));
        };
        let mut file = self.source.name.clone();
        if tabs.len() > 1 {
            file = format!("{file}, sheet {}", quoted(&tabs[at].name));
        }
        let mut warnings = Vec::new();
        if several {
            let assumed =
                warning!(Assumed, "this sheet was read, of {all}", Input::Sheet.purpose("for another"));
            warnings.push(assumed.at(Place { file: file.clone(), ..Place::default() }));
        }
        Ok(FoundHeader { file, header, body: tabs.swap_remove(at).lines, warnings })
    }

    /// Returns the first line that fits a layout, skipping any title that merely happens to contain a heading's
    /// word.
    fn header(&self, lines: &[FileLine]) -> Option<Header> {
        let mut fitting: Vec<Header> = Vec::new();
        for (at, line) in lines.iter().enumerate().take(HEADER_WITHIN) {
            let above = lines[..at].last().filter(|above| above.number + 1 == line.number);
            let alone = self.first_fit(|_| Some(line.clone()));
            let joined = above.and_then(|above| {
                let joined = self.first_fit(|layout| two_rows::joined(above, line, layout, &self.choices))?;
                let upper = Header::of(above.clone(), joined.layout, &self.choices);
                let is_better = joined.known_columns() > upper.known_columns()
                    && alone.as_ref().is_none_or(|alone| {
                        joined.known_columns() >= alone.known_columns() && !joined.reads_like(alone)
                    });
                if is_better { Some(joined) } else { None }
            });
            if joined.is_some() {
                fitting.pop_if(|upper| upper.line.number + 1 == line.number);
            }
            fitting.extend(joined.or(alone));
        }
        let most = fitting.iter().map(Header::known_columns).max()?;
        fitting.into_iter().find(|header| header.known_columns() * 2 > most)
    }

    fn first_fit(&self, line: impl Fn(&Layout) -> Option<FileLine>) -> Option<Header> {
        let mut headers =
            self.layouts.iter().filter_map(|&layout| Some(Header::of(line(layout)?, layout, &self.choices)));
        headers.find(|header| (header.layout.fits)(&header.columns) && !header.is_a_numbered_row())
    }

    /// Moves the supposed header back into the body if it looks like data. Columns that the user chose by
    /// position fit any line, so in a file with no header the first row would be mistaken for one.
    fn keep_first_row(&self, found: &mut FoundHeader) {
        let FoundHeader { header, body, .. } = found;
        let line = &header.line;
        let place = Place { file: found.file.clone(), ..self.source.line(header.line.number) };
        if self.choices.is_empty() || line.filled().any(|(_, text)| header.layout.possibly(text).is_some()) {
            return;
        }
        let is_data = |(index, text): (usize, &str)| {
            let is_repeated =
                || body.iter().any(|row| row.cell(index) == text && !row.cells().eq(line.cells()));
            header.columns.at(index).is_some() && (is_figure(text) || is_repeated())
        };
        let heads_games = header.layout.numbered == Numbered::Games && two_rows::has_only_a_run(line);
        if !heads_games && line.filled().any(is_data) {
            body.insert(0, line.clone());
            // The header is left with no width, because one row's width says nothing about the other rows.
            header.line = FileLine::new(line.number);
            header.columns.unknown.clear();
            let assumed = warning!(Assumed, "there is no header, so the rows were read from this line on");
            found.warnings.push(assumed.at(place));
        } else if self.choices.iter().all(|choice| choice.number().is_some()) {
            let assumed = warning!(
                Assumed,
                "this line was taken for the header",
                "if it is a row, add a header above it"
            );
            found.warnings.push(assumed.at(place));
        }
    }

    fn missing_choice(&self, line: &FileLine) -> Option<&ColumnChoice> {
        let headings = || line.cells().chain(std::iter::repeat("")).take(MOST_COLUMNS).enumerate();
        self.choices.iter().find(|choice| !headings().any(|(index, heading)| choice.applies(index, heading)))
    }

    fn check_choices(&self, header: &Header) -> Result<(), Refusal> {
        let Some(choice) = self.missing_choice(&header.line) else { return Ok(()) };
        let from = quoted(&choice.from);
        let all = headings(&header.line);
        Err(refusal!(InvalidValue, "there is no column {from} to read another way: the header has {all}")
            .about(Input::Column)
            .at(self.source.line(header.line.number)))
    }

    fn no_header(&self, lines: &[FileLine]) -> Refusal {
        let needs = self.layouts.iter().map(|layout| layout.needs).collect::<Vec<_>>().join(", or else ");
        let wordiest = |line: &&FileLine| {
            line.filled().filter(|(_, text)| text.starts_with(char::is_alphabetic)).count()
        };
        let Some(line) = lines.iter().take(HEADER_WITHIN).rev().max_by_key(wordiest) else {
            return self
                .source
                .refusal(Code::UnreadableFile, format!("it is empty: it needs a header with {needs}"));
        };
        let problem = format!("no header has {needs}. This line has {}", headings(line));
        let name_them = Input::Column.give("\"HEADER=COLUMN\"").purpose("to say what a column holds");
        refusal!(UnreadableFile, problem, "add a header above the rows", name_them)
            .at(self.source.line(line.number))
    }
}

fn headings(line: &FileLine) -> String {
    line.filled().take(12).map(|(_, heading)| quoted(heading)).collect::<Vec<_>>().join(", ")
}
