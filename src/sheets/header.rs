//! Finds the table in a file: its separator or its sheet, and its header under any titles.

use super::{
    ReadOptions, Source,
    columns::{self, Columns, Layout, Rename},
    decode_text, delimited,
    grid::{Line, MOST_COLUMNS},
    values::quoted,
    workbook::{self, Tab},
};
use crate::league::{Code, Input, Place, Refusal, Warning, refusal, warning};

/// The header is among this many filled lines from the top.
const HEADER_WITHIN: usize = 30;

pub struct Header {
    pub line: Line,
    pub layout: &'static Layout,
    pub columns: Columns,
}

pub struct Found {
    /// The file's name, with the sheet's where it has several.
    pub file: String,
    pub header: Header,
    pub body: Vec<Line>,
    pub warnings: Vec<Warning>,
}

struct Search<'a> {
    source: &'a Source,
    layouts: &'a [&'static Layout],
    renames: Vec<Rename>,
}

/// The table, in the first of `layouts` that its header fits.
pub fn find(source: &Source, options: &ReadOptions, layouts: &[&'static Layout]) -> Result<Found, Refusal> {
    let renames = options.column.iter().map(|text| Rename::read(text, layouts)).collect::<Result<_, _>>()?;
    let search = Search { source, layouts, renames };
    let mut found = if workbook::is_workbook(source) {
        search.in_workbook(workbook::tabs(source, options.sheet.as_deref())?)?
    } else {
        search.in_text(&decode_text(source)?)?
    };
    found.body.retain(|line| line.number > found.header.line.number);
    search.check(&found.header)?;
    Ok(found)
}

impl Search<'_> {
    fn in_text(&self, text: &str) -> Result<Found, Refusal> {
        let top = |separator| -> Vec<Line> {
            delimited::lines(self.source, text, separator).take(HEADER_WITHIN).map_while(Result::ok).collect()
        };
        let merit = |&separator: &u8| {
            let top = top(separator);
            let cells: usize = top.iter().map(|line| line.filled().count()).sum();
            (self.header(&top).map(|header| header.columns.count()), cells)
        };
        let likeliest = || delimited::SEPARATORS.into_iter().rev().max_by_key(merit);
        let separator = delimited::declared_separator(text).or_else(likeliest).unwrap_or(b',');
        let body: Vec<_> = delimited::lines(self.source, text, separator).collect::<Result<_, _>>()?;
        match self.header(&body) {
            Some(header) => Ok(Found { file: self.source.name.clone(), header, body, warnings: Vec::new() }),
            None if text.trim_start().starts_with('<') => Err(self.source.refusal(
                Code::UnreadableFile,
                "it is a web page or XML: open it in a spreadsheet, and save it as .xlsx or CSV",
            )),
            None => Err(self.no_header(&body)),
        }
    }

    fn in_workbook(&self, mut tabs: Vec<Tab>) -> Result<Found, Refusal> {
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
        let warning = several.then(|| {
            warning!(Assumed, "this sheet was read, of {all}", Input::Sheet.purpose("for another"))
                .at(Place { file: file.clone(), ..Place::default() })
        });
        Ok(Found { file, header, body: tabs.swap_remove(at).lines, warnings: Vec::from_iter(warning) })
    }

    /// The first line that fits, unless it is a title that happens to have a heading's word in it.
    fn header(&self, lines: &[Line]) -> Option<Header> {
        let as_header = |line: &Line| {
            self.layouts.iter().find_map(|&layout| {
                let columns = layout.columns(line.cells(), &self.renames);
                (layout.fits)(&columns).then(|| Header { line: line.clone(), layout, columns })
            })
        };
        let fitting: Vec<_> = lines.iter().take(HEADER_WITHIN).filter_map(as_header).collect();
        let most = fitting.iter().map(|header| header.columns.count()).max()?;
        fitting.into_iter().find(|header| header.columns.count() * 2 > most)
    }

    fn missing_rename(&self, line: &Line) -> Option<&Rename> {
        let headings = || line.cells().chain(std::iter::repeat("")).take(MOST_COLUMNS).enumerate();
        self.renames.iter().find(|rename| !headings().any(|(index, heading)| rename.applies(index, heading)))
    }

    fn check(&self, header: &Header) -> Result<(), Refusal> {
        let place = self.source.line(header.line.number);
        if let Some(rename) = self.missing_rename(&header.line) {
            let (from, all) = (quoted(&rename.from), headings(&header.line));
            return Err(refusal!(
                InvalidValue,
                "there is no column {from} to read another way: the header has {all}"
            )
            .about(Input::Column)
            .at(place));
        }
        let Some((first, second)) = header.columns.clash else { return Ok(()) };
        let [one, other] =
            [first, second].map(|index| format!("{} ({})", index + 1, quoted(header.line.cell(index))));
        let leave_out = Input::Column.give(format!("\"#{}=ignore\"", second + 1)).purpose("to leave one out");
        Err(refusal!(AmbiguousFile, "columns {one} and {other} mean the same", leave_out).at(place))
    }

    fn no_header(&self, lines: &[Line]) -> Refusal {
        let needs = self.layouts.iter().map(|layout| layout.needs).collect::<Vec<_>>().join(", or else ");
        let wordiest =
            |line: &&Line| line.filled().filter(|(_, text)| text.starts_with(char::is_alphabetic)).count();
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

fn headings(line: &Line) -> String {
    line.filled().take(12).map(|(_, heading)| quoted(heading)).collect::<Vec<_>>().join(", ")
}
