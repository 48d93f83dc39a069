//! Finds each figure's column. A zero may print as a blank, so only a figure's position tells its column.
//!
//! A figure is often nearer to the next heading than to its own. So the figures of a whole table are first gathered
//! into stacks that overlap from row to row, and the stacks are then matched to the headings in order.

use super::{
    columns::{PrintedColumn, are_one_heading},
    lines::{PrintedLine, text_of},
    words::PrintedWord,
};

/// Figures are right-aligned under centered headings, so they tend to be this many points to the right.
const USUAL_OFFSET: f64 = 5.0;
/// A stack that is further than this from every free heading belongs to no column.
const FURTHEST_FROM_A_HEADING: f64 = 45.0;
/// How far a name can start from the start of its heading.
const NAME_INDENT: std::ops::Range<f64> = -4.0..14.0;
const MOST_COLUMNS: usize = 80;

/// The headings of one table. Where tables are printed abreast, each has its own.
#[derive(Debug, Clone)]
pub struct TableHeader {
    /// Where the table's part of the page starts.
    pub starts_at: f64,
    /// Where the names start. Every other position is measured from here, so that tables abreast are alike.
    name_left: f64,
    headings: Vec<ColumnHeading>,
}

#[derive(Debug, Clone)]
struct ColumnHeading {
    text: String,
    column: PrintedColumn,
    left: f64,
    right: f64,
}

/// A row whose figures have no columns yet.
pub struct LooseRow {
    name: String,
    figures: Vec<PrintedWord>,
}

#[derive(Debug, Clone)]
pub struct TableRow {
    pub name: String,
    cells: Vec<(PrintedColumn, Option<String>)>,
    /// The figures that are under no heading.
    pub strays: Vec<String>,
}

pub fn is_a_header(line: &PrintedLine) -> bool {
    let has_name = line.words.iter().any(|word| word.text.eq_ignore_ascii_case("name"));
    let is_known =
        |word: &&PrintedWord| PrintedColumn::of("", &word.text.to_lowercase()) != PrintedColumn::Other;
    let known = line.words.iter().filter(is_known).count();
    // A team can be called "No Name", but its row starts with a number.
    let is_a_row = is_a_figure(&line.words[0].text);
    has_name && !is_a_row && known >= 3 && 3 * known >= line.words.len() && line.words.len() <= MOST_COLUMNS
}

impl TableHeader {
    /// Returns the headers of the tables that are abreast on this line, from left to right.
    pub fn all_of(line: &PrintedLine, line_above: Option<&PrintedLine>) -> Vec<Self> {
        let headings = headings_of(line, line_above);
        let names: Vec<_> =
            (0..headings.len()).filter(|&at| headings[at].column == PrintedColumn::Name).collect();
        let Some(&before_name) = names.first() else { return Vec::new() };
        // A later table repeats the columns before the name, except in the review, which gives the lanes once.
        let start_of = |name: usize| {
            if headings[name - before_name].text == headings[0].text { name - before_name } else { name }
        };
        let mut headers = Vec::new();
        for (index, &name) in names.iter().enumerate() {
            let start = start_of(name);
            let end = names.get(index + 1).map_or(headings.len(), |&next| start_of(next));
            if name >= end {
                continue;
            }
            let Some(own) = headings.get(start..end) else { continue };
            let starts_at = match start.checked_sub(1) {
                None => f64::MIN,
                Some(before) => own[0].left - (0.45 * (own[0].left - headings[before].right)).min(20.0),
            };
            let name_left = headings[name].left;
            let from_name = |heading: &ColumnHeading| ColumnHeading {
                left: heading.left - name_left,
                right: heading.right - name_left,
                ..heading.clone()
            };
            headers.push(Self { starts_at, name_left, headings: own.iter().map(from_name).collect() });
        }
        headers
    }

    pub fn has(&self, column: PrintedColumn) -> bool {
        self.headings.iter().any(|heading| heading.column == column)
    }

    pub fn has_games(&self) -> bool {
        self.has(PrintedColumn::Game(1)) || self.has(PrintedColumn::HandicapGame(1))
    }

    pub fn is_of_teams(&self) -> bool {
        self.headings.iter().any(|heading| heading.text == "team name")
    }

    /// Whether the two have the same columns in the same places, as a header that is repeated on each page does.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&ColumnHeading, &ColumnHeading)| a.text == b.text && (a.left - b.left).abs() < 2.0;
        self.headings.len() == other.headings.len() && self.headings.iter().zip(&other.headings).all(is_same)
    }

    /// Whether the words start no further right than the names do, as a division's name does.
    pub fn is_at_the_margin(&self, words: &[PrintedWord]) -> bool {
        words.first().is_some_and(|word| word.left < self.name_left + NAME_INDENT.end)
    }

    /// Splits words into a name and figures. Returns `None` if they are no row of this table.
    pub fn row(&self, words: &[PrintedWord]) -> Option<LooseRow> {
        let start = words.iter().position(|word| NAME_INDENT.contains(&(word.left - self.name_left)))?;
        let mut after_name = self.headings.iter().skip_while(|heading| heading.column != PrintedColumn::Name);
        let next_heading = self.name_left + after_name.nth(1)?.left;
        let continues_name = |&at: &usize| {
            let is_close = words[at].left - words[at - 1].right < 0.6 * words[at].size;
            if is_a_figure(&words[at].text) {
                is_close && words[at].phrase == words[at - 1].phrase
            } else {
                is_close || words[at].right < next_heading
            }
        };
        let end = start + 1 + (start + 1..words.len()).take_while(continues_name).count();
        // The rest includes marks such as "%" and "<--->", and letters such as the bowler's hand.
        let rest = || words[..start].iter().chain(&words[end..]);
        let figures = rest().filter(|word| is_a_figure(&word.text));
        let other_words = rest().filter(|word| word.text.chars().filter(|c| c.is_alphabetic()).count() > 2);
        if !words[end..].iter().any(|word| is_a_figure(&word.text)) || other_words.count() > 1 {
            return None;
        }
        let from_name = |word: &PrintedWord| PrintedWord {
            left: word.left - self.name_left,
            right: word.right - self.name_left,
            ..word.clone()
        };
        Some(LooseRow { name: text_of(&words[start..end]), figures: figures.map(from_name).collect() })
    }

    /// Gives each figure of a whole table its column.
    pub fn fit(&self, rows: &[&LooseRow]) -> Vec<TableRow> {
        let headings: Vec<_> = self.headings.iter().filter(|it| it.column != PrintedColumn::Name).collect();
        let stacks = stacks_of(rows);
        let heading_of_stack = match_in_order(&stacks, &headings);
        let fitted = |row: &&LooseRow| {
            let mut cells: Vec<_> = headings.iter().map(|heading| (heading.column, None::<String>)).collect();
            let mut strays = Vec::new();
            for figure in &row.figures {
                let stack = stacks.partition_point(|&(_, right)| right < figure.left);
                match heading_of_stack.get(stack).copied().flatten().map(|heading| &mut cells[heading].1) {
                    Some(cell @ None) => *cell = Some(figure.text.clone()),
                    Some(Some(whole)) if figure.text == "½" => whole.push('½'),
                    _ => strays.push(figure.text.clone()),
                }
            }
            TableRow { name: row.name.clone(), cells, strays }
        };
        rows.iter().map(fitted).collect()
    }
}

impl TableRow {
    /// Returns the cell's text, which is empty if the cell is blank, or `None` if the table lacks the column.
    pub fn cell(&self, column: PrintedColumn) -> Option<&str> {
        let (_, text) = self.cells.iter().find(|(own, _)| *own == column)?;
        Some(text.as_deref().unwrap_or_default())
    }

    pub fn columns(&self) -> impl Iterator<Item = PrintedColumn> {
        self.cells.iter().map(|&(column, _)| column)
    }
}

/// Whether a word is a number, perhaps with a mark as in `bk174` and `a160`.
fn is_a_figure(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    letters <= 2 && text.chars().any(|letter| letter.is_ascii_digit() || letter == '½')
}

fn headings_of(line: &PrintedLine, line_above: Option<&PrintedLine>) -> Vec<ColumnHeading> {
    let mut headings: Vec<ColumnHeading> = Vec::new();
    for word in &line.words {
        let text = word.text.to_lowercase();
        match headings.last_mut() {
            Some(last) if are_one_heading(&last.text, &text) && word.left - last.right < 0.6 * word.size => {
                last.text = format!("{} {text}", last.text);
                last.right = word.right;
            }
            _ => {
                let column = PrintedColumn::Other;
                headings.push(ColumnHeading { text, column, left: word.left, right: word.right });
            }
        }
    }
    let upper_row = line_above.filter(|above| {
        let is_just_above = above.page == line.page && line.baseline() - above.baseline() < 1.7 * line.size();
        is_just_above && (above.size() - line.size()).abs() < 0.3
    });
    for heading in &mut headings {
        let overlap = |phrase: &&[PrintedWord]| {
            phrase[phrase.len() - 1].right.min(heading.right) - phrase[0].left.max(heading.left)
        };
        let above =
            upper_row.into_iter().flat_map(PrintedLine::phrases).filter(|phrase| overlap(phrase) > 0.0);
        let upper = above.max_by(|a, b| overlap(a).total_cmp(&overlap(b))).map(text_of).unwrap_or_default();
        heading.column = PrintedColumn::of(&upper.to_lowercase(), &heading.text);
    }
    headings
}

/// Returns the left and right edges of each stack of overlapping figures, from left to right.
fn stacks_of(rows: &[&LooseRow]) -> Vec<(f64, f64)> {
    let mut figures: Vec<_> = rows.iter().flat_map(|row| &row.figures).collect();
    figures.sort_by(|a, b| a.left.total_cmp(&b.left));
    let mut stacks: Vec<(f64, f64)> = Vec::new();
    for figure in figures {
        // A half hangs to the right of its column, and may stand there alone.
        let reach = if figure.text == "½" { 3.0 } else { 0.0 };
        match stacks.last_mut() {
            Some((_, right)) if figure.left <= *right + reach => *right = right.max(figure.right),
            _ => stacks.push((figure.left, figure.right.max(figure.left))),
        }
    }
    stacks
}

/// Returns the index of each stack's heading. Stacks and headings keep their order, and among such matchings this
/// one has the least distance in all.
fn match_in_order(stacks: &[(f64, f64)], headings: &[&ColumnHeading]) -> Vec<Option<usize>> {
    let distance = |stack: usize, heading: usize| {
        let (left, right) = stacks[stack];
        let expected = f64::midpoint(headings[heading].left, headings[heading].right) + USUAL_OFFSET;
        (f64::midpoint(left, right) - expected).abs()
    };
    // `least[s][h]` is the least distance for the stacks from `s` on, given the headings from `h` on.
    let mut least = vec![vec![0.0; headings.len() + 1]; stacks.len() + 1];
    for stack in (0..stacks.len()).rev() {
        least[stack][headings.len()] = least[stack + 1][headings.len()] + FURTHEST_FROM_A_HEADING;
        for heading in (0..headings.len()).rev() {
            let matched = least[stack + 1][heading + 1] + distance(stack, heading);
            let stray = least[stack + 1][heading] + FURTHEST_FROM_A_HEADING;
            least[stack][heading] = f64::min(matched, stray).min(least[stack][heading + 1]);
        }
    }
    let mut matches = Vec::new();
    let mut heading = 0;
    for stack in 0..stacks.len() {
        while heading < headings.len() && least[stack][heading + 1] <= least[stack][heading] {
            heading += 1;
        }
        let is_matched = heading < headings.len()
            && least[stack + 1][heading + 1] + distance(stack, heading) <= least[stack][heading];
        matches.push(is_matched.then_some(heading));
        heading += usize::from(is_matched);
    }
    matches
}
