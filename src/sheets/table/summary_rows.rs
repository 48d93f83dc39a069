//! Finds the lines under a header that are not data: rows of totals and averages, a second table that adds up the
//! first, division headings and notes.
//!
//! A summary is known by its arithmetic, whatever its label. A real row can match by chance, so the more a row looks
//! like the others, the more of a match is needed. A row that names one of the league's bowlers is never a summary.

use super::{
    columns::{ColumnMeaning, NAME_PARTS},
    header::Header,
    header_reader::HeaderReader,
    left_out::{LeftOutLines, LeftOutReason},
    row_labels,
    sample::{SAMPLE_ROWS, Sample},
};
use crate::sheets::{cells::values, formats::lines::FileLine, source::Source};

/// The most rows that a team's row of totals can add up.
const LONGEST_BLOCK: usize = 12;
/// The most rows in a table of totals that follows the first table with no break.
const LONGEST_TABLE_OF_TOTALS: usize = 100;
/// How many pins a row of averages may be from the true mean. Programs differ on whether blind scores count.
const NEAR_THE_MEAN: f64 = 5.0;
/// A figure above this seldom matches a sum or a mean by chance.
const LARGE_FIGURE: f64 = 400.0;

/// A row's figure in each column that is added up.
type RowFigures = Vec<Option<f64>>;

/// Adds the lines that are not data to `left_out`.
pub fn find(reader: &HeaderReader, header: &Header, lines: &[&FileLine], left_out: &mut LeftOutLines) {
    let table = SummaryColumns::of(header, reader.source, lines);
    let mut above = RowsAbove::new(table.figures.len());
    for (at, &line) in lines.iter().enumerate() {
        let next = lines.get(at + 1).copied();
        let figures = table.figures_of(line);
        let reason = if reader.keep.contains(line.number) {
            None
        } else {
            table
                .after_totals(&figures, &above, next)
                .or_else(|| table.by_arithmetic(line, &figures, &above, next))
                .or_else(|| table.by_label(line, &figures, next))
        };
        match reason {
            Some(reason) if !table.is_known(line) => {
                left_out.add(line.number, reason);
                above.end_block(reason, figures);
            }
            _ => above.add(&table, line, figures),
        }
    }
    for line in table.tables_of_totals(&above).into_iter().filter(|line| !reader.keep.contains(line.number)) {
        left_out.add(line.number, LeftOutReason::TableOfTotals);
    }
    for line in lines.iter().rev() {
        if left_out.reason(line.number).is_none() {
            if !row_labels::is_note(line, &table.names) || reader.keep.contains(line.number) {
                break;
            }
            left_out.add(line.number, LeftOutReason::Note);
        }
    }
}

/// The count, sum and extremes of one column over some rows.
#[derive(Clone, Copy, Default)]
struct ColumnTally {
    count: usize,
    sum: f64,
    lowest: f64,
    highest: f64,
}

fn add_to(tallies: &mut [ColumnTally], figures: &RowFigures) {
    for (tally, figure) in tallies.iter_mut().zip(figures) {
        let Some(figure) = figure.filter(|&figure| figure > 0.0) else {
            continue;
        };
        tally.lowest = if tally.count == 0 { figure } else { tally.lowest.min(figure) };
        tally.highest = tally.highest.max(figure);
        tally.count += 1;
        tally.sum += figure;
    }
}

/// The rows of data above the one that is being judged.
struct RowsAbove<'l> {
    /// Each row that has figures, and whether a gap or a title comes before it.
    rows: Vec<(&'l FileLine, RowFigures, bool)>,
    all: Vec<ColumnTally>,
    since_summary: Vec<ColumnTally>,
    /// The rows since the last gap, title, summary, or change of team or night.
    block: Vec<ColumnTally>,
    /// The figures of the rows of totals since the last row of data.
    totals: Vec<RowFigures>,
}

impl<'l> RowsAbove<'l> {
    fn new(columns: usize) -> Self {
        let empty = vec![ColumnTally::default(); columns];
        Self {
            rows: Vec::new(),
            all: empty.clone(),
            since_summary: empty.clone(),
            block: empty,
            totals: Vec::new(),
        }
    }

    fn add(&mut self, table: &SummaryColumns, line: &'l FileLine, figures: RowFigures) {
        if figures.iter().all(Option::is_none) {
            return;
        }
        let previous = self.rows.last().map(|(previous, ..)| *previous);
        let follows_a_break = previous.is_some_and(|previous| previous.number + 1 < line.number);
        let changes = |&index: &usize| {
            previous.is_some_and(|previous| !["", previous.cell(index)].contains(&line.cell(index)))
        };
        if follows_a_break || table.blocks.iter().any(changes) {
            self.block.fill(ColumnTally::default());
        }
        for tallies in [&mut self.all, &mut self.since_summary, &mut self.block] {
            add_to(tallies, &figures);
        }
        self.totals.clear();
        self.rows.push((line, figures, follows_a_break));
    }

    /// Notes a summary. The block stays until the next row of data, because several summaries may follow it.
    fn end_block(&mut self, reason: LeftOutReason, figures: RowFigures) {
        self.since_summary.fill(ColumnTally::default());
        if reason == LeftOutReason::Totals {
            self.totals.push(figures);
        }
    }

    /// Returns the tallies of the last two rows, the last three, and so on.
    fn last_rows(&self) -> Vec<Vec<ColumnTally>> {
        let mut tallies = vec![ColumnTally::default(); self.all.len()];
        let mut all = Vec::new();
        for (_, figures, _) in self.rows.iter().rev().take(LONGEST_BLOCK) {
            add_to(&mut tallies, figures);
            all.push(tallies.clone());
        }
        all
    }
}

/// Returns whether every figure of a row matches the tally of its column, and at least `least_rows` rows were
/// tallied.
fn all_match(
    figures: &RowFigures,
    tallies: &[ColumnTally],
    least_rows: usize,
    test: impl Fn(f64, &ColumnTally) -> bool,
) -> bool {
    let matches = |(figure, tally): (&Option<f64>, &ColumnTally)| match *figure {
        Some(figure) if tally.count == 0 => figure == 0.0,
        Some(figure) => test(figure, tally),
        None => true,
    };
    let has_enough_rows =
        figures.iter().zip(tallies).any(|(figure, tally)| figure.is_some() && tally.count >= least_rows);
    has_enough_rows && figures.iter().zip(tallies).all(matches)
}

fn is_sum(figure: f64, tally: &ColumnTally) -> bool {
    (figure - tally.sum).abs() < 0.005
}

fn from_the_mean(figure: f64, tally: &ColumnTally) -> f64 {
    (figure - tally.sum / tally.count as f64).abs()
}

/// The columns of a table that tell its summaries from its rows.
struct SummaryColumns<'a> {
    header: &'a Header,
    source: &'a Source,
    /// The columns that are added up, and whether each holds single games.
    figures: Vec<(usize, bool)>,
    calculated: Vec<usize>,
    /// The columns that say whom a row is about: the bowler, or else the teams.
    names: Vec<usize>,
    /// The columns that say when a row was bowled.
    times: Vec<usize>,
    /// The columns whose change starts a new block of rows.
    blocks: Vec<usize>,
    names_are_usual: bool,
    times_are_usual: bool,
}

impl<'a> SummaryColumns<'a> {
    fn of(header: &'a Header, source: &'a Source, lines: &[&FileLine]) -> Self {
        use ColumnMeaning::{Date, GameNumber, Opponent, Team, Week};
        let sample = Sample { source, rows: lines.iter().copied().take(SAMPLE_ROWS).collect() };
        let games = header.positions(ColumnMeaning::holds_games);
        let names = if header.columns().has_bowler() || !games.is_empty() {
            header.positions(|column| NAME_PARTS.contains(&column))
        } else {
            header.positions(|column| matches!(column, Team | Opponent))
        };
        // Dates that are not read still show which rows are nights.
        let mut times = header.positions(|column| matches!(column, Week | Date | GameNumber));
        times.extend(
            (0..header.line.cells().count())
                .filter(|&index| !header.reads(index) && sample.holds_dates(index)),
        );
        let is_usual = |&index: &usize| {
            sample.cells(index).count() * 2 >= sample.rows.len()
                && sample.cells(index).count() + 1 >= sample.rows.len() * 2 / 3
        };
        let has_a_schedule = header.layout.knows(Opponent) || header.layout.knows(ColumnMeaning::Bye);
        let added_up = if has_a_schedule { Vec::new() } else { header.positions(ColumnMeaning::is_added_up) };
        Self {
            figures: added_up.into_iter().map(|index| (index, games.contains(&index))).collect(),
            calculated: header.positions(ColumnMeaning::is_calculated),
            blocks: header.positions(|column| matches!(column, Team | Week | Date)),
            names_are_usual: names.iter().any(is_usual),
            times_are_usual: times.iter().any(is_usual),
            header,
            source,
            names,
            times,
        }
    }

    fn figures_of(&self, line: &FileLine) -> RowFigures {
        let figure = |&(index, is_a_game): &(usize, bool)| {
            let text = line.cell(index);
            if !is_a_game {
                return values::figure(text);
            }
            // A team's total includes its blind scores, and 150.333 among games is not a number of thousands.
            let text = text.trim_start_matches(['a', 'A', 'b', 'B', 'v', 'V']);
            text.parse().ok().filter(|figure: &f64| figure.is_finite()).or_else(|| values::figure(text))
        };
        self.figures.iter().map(figure).collect()
    }

    fn name_of(&self, line: &FileLine) -> String {
        let parts: Vec<_> = self
            .names
            .iter()
            .map(|&index| line.cell(index))
            .filter(|text| text.contains(char::is_alphabetic))
            .collect();
        parts.join(" ")
    }

    fn is_known(&self, line: &FileLine) -> bool {
        let known = &self.source.known;
        let pays_as_a_team = self.header.layout.knows(ColumnMeaning::Amount);
        let is_known = |text: &str| {
            known.is_bowler(text)
                || known.is_team(text)
                    && (pays_as_a_team
                        || !self.header.columns().has_bowler()
                        || self.header.lone(line).is_some())
        };
        is_known(&self.name_of(line)) || self.names.iter().any(|&index| is_known(line.cell(index)))
    }

    fn has_name(&self, line: &FileLine) -> bool {
        self.names.iter().any(|&index| !values::is_nothing(line.cell(index)))
    }

    fn has_time(&self, line: &FileLine) -> bool {
        self.times.iter().any(|&index| line.cell(index).contains(|c: char| c.is_ascii_digit()))
    }

    /// Returns whether a row lacks the name and the time that the other rows have.
    fn is_anonymous(&self, line: &FileLine) -> bool {
        let lacks_time = self.times_are_usual && !self.has_time(line);
        !self.has_name(line) && (lacks_time || self.names_are_usual)
    }

    /// Returns whether a game's cell has a word or a mark in it, as no summary's does.
    fn has_marked_games(&self, line: &FileLine) -> bool {
        self.figures.iter().any(|&(index, is_a_game)| {
            is_a_game && line.cell(index).starts_with(char::is_alphabetic) && line.cell(index).len() < 8
        })
    }

    fn by_arithmetic(
        &self,
        line: &FileLine,
        figures: &RowFigures,
        above: &RowsAbove,
        next: Option<&FileLine>,
    ) -> Option<LeftOutReason> {
        let filled: Vec<_> = figures.iter().flatten().copied().filter(|&figure| figure > 0.0).collect();
        if filled.is_empty() || self.has_marked_games(line) {
            return None;
        }
        let perfect = f64::from(self.source.systems.usual.perfect());
        let games = || {
            figures
                .iter()
                .zip(&self.figures)
                .filter(|(_, (_, is_a_game))| *is_a_game)
                .filter_map(|(figure, _)| *figure)
        };
        let has_fractions = games().any(|game| game.fract() != 0.0);
        let is_impossible = has_fractions || games().any(|game| game > perfect);
        let is_anonymous = self.is_anonymous(line);
        let lacks_time = self.times_are_usual && !self.has_time(line);
        let is_last = next.is_none_or(|next| {
            next.number > line.number + 1 || next.lone().is_some() || self.is_anonymous(next)
        });
        let is_no_accident = filled.len() > 1 || filled[0] > LARGE_FIGURE;
        let mut blocks = vec![&above.block, &above.since_summary, &above.all];
        let last_rows =
            if is_impossible && filled.len() > 1 || is_anonymous { above.last_rows() } else { Vec::new() };
        blocks.extend(&last_rows);
        let matches = |least_rows, test: &dyn Fn(f64, &ColumnTally) -> bool| {
            blocks.iter().any(|block| all_match(figures, block, least_rows, test))
        };

        if is_anonymous || lacks_time || is_impossible {
            if matches(2, &is_sum) {
                return Some(LeftOutReason::Totals);
            }
            let is_odd_enough =
                has_fractions || !is_impossible && (is_no_accident || is_last && !self.has_name(line));
            let tolerance =
                if lacks_time && !self.has_name(line) && filled.len() > 1 { NEAR_THE_MEAN } else { 1.0 };
            if is_odd_enough
                && blocks[..3].iter().any(|block| {
                    all_match(figures, block, 2, |figure, tally| from_the_mean(figure, tally) < tolerance)
                })
            {
                return Some(LeftOutReason::Averages);
            }
            let is_extreme = all_match(figures, &above.all, 3, |figure, tally| figure == tally.highest)
                || all_match(figures, &above.all, 3, |figure, tally| figure == tally.lowest);
            return if is_no_accident && is_extreme && !is_impossible {
                Some(LeftOutReason::Summary)
            } else {
                None
            };
        }

        // This row looks like the others, so only a match that is unlikely by chance makes it a summary.
        if figures
            .iter()
            .zip(&above.all)
            .any(|(figure, tally)| figure.is_none() && tally.count > 0 && self.header.is_wide())
        {
            return None;
        }
        if self.has_time(line) {
            let follows_a_bowler = || above.rows.last().is_some_and(|(previous, ..)| self.is_known(previous));
            return if filled.len() > 1 && matches(2, &is_sum) && follows_a_bowler() {
                Some(LeftOutReason::Totals)
            } else {
                None
            };
        }
        let is_one_amount =
            filled.len() == 1 && next.is_none() && self.header.layout.knows(ColumnMeaning::Amount);
        if (is_no_accident || is_one_amount) && matches(if is_last { 2 } else { 3 }, &is_sum) {
            return Some(LeftOutReason::Totals);
        }
        let varying = figures
            .iter()
            .zip(&above.all)
            .filter(|(figure, tally)| figure.is_some() && tally.highest - tally.lowest > 10.0);
        let has_a_team = self.header.columns().has_bowler()
            && self
                .header
                .columns()
                .index(ColumnMeaning::Team)
                .is_some_and(|team| !line.cell(team).is_empty());
        let is_the_mean =
            all_match(figures, &above.all, if self.has_name(line) { 4 } else { 3 }, |figure, tally| {
                from_the_mean(figure, tally) < 1.0
            });
        let ends_the_table = next.is_none_or(|next| next.lone().is_some() && is_last);
        if varying.count() > 1 && !has_a_team && is_the_mean && ends_the_table {
            Some(LeftOutReason::Averages)
        } else {
            None
        }
    }

    /// Recognizes the rows that follow a team's totals: its handicap, and the two added up.
    fn after_totals(
        &self,
        figures: &RowFigures,
        above: &RowsAbove,
        next: Option<&FileLine>,
    ) -> Option<LeftOutReason> {
        let totals = above.totals.first()?;
        let beyond_totals = |figures: &RowFigures| -> Vec<_> {
            figures.iter().zip(totals).filter_map(|(&figure, &total)| Some(figure? - total?)).collect()
        };
        let filled = |figures: &RowFigures| -> Vec<_> { figures.iter().flatten().copied().collect() };
        let added = beyond_totals(figures);
        let is_handicap = next.is_some_and(|next| beyond_totals(&self.figures_of(next)) == filled(figures));
        let is_both = above.totals.last().is_some_and(|handicap| filled(handicap) == added);
        let perfect = f64::from(self.source.systems.usual.perfect());
        let has_hidden_handicap = added.iter().all(|&handicap| handicap == added[0])
            && filled(figures).iter().all(|&game| game > perfect);
        if added.len() > 1 && (is_handicap || is_both || has_hidden_handicap) {
            Some(LeftOutReason::Totals)
        } else {
            None
        }
    }

    fn by_label(
        &self,
        line: &FileLine,
        figures: &RowFigures,
        next: Option<&FileLine>,
    ) -> Option<LeftOutReason> {
        if !self.names.is_empty() && row_labels::is_ruled(line) {
            return Some(LeftOutReason::Ruled);
        }
        let lone = self.header.lone(line);
        if lone.is_some_and(|(_, text)| values::is_words(text))
            && row_labels::is_division(self.header, line, next)
        {
            return Some(LeftOutReason::Division);
        }
        let team = self.header.columns().index(ColumnMeaning::Team);
        let is_summary = if self.has_name(line) {
            // A team may be called "Below Average", but a person may not.
            let is_a_person = self.header.columns().has_bowler() && lone.is_none();
            let name = self.name_of(line);
            row_labels::is_only_a_label(&name) || is_a_person && row_labels::reads_as_a_label(&name)
        } else if self.has_marked_games(line) {
            false
        } else if self.is_anonymous(line) {
            let is_label = |(index, text)| {
                if Some(index) == team {
                    row_labels::is_only_a_label(text) || row_labels::is_a_summary_phrase(text)
                } else {
                    row_labels::has_a_summary_word(text)
                }
            };
            let has_only_calculated = !self.figures.is_empty()
                && figures.iter().all(Option::is_none)
                && self.calculated.iter().any(|&index| !line.cell(index).is_empty())
                && !self.has_time(line)
                && line.filled().all(|(index, _)| self.calculated.contains(&index));
            line.filled().any(is_label) || has_only_calculated
        } else {
            // Any other cell may be a note on a real night.
            let is_no_team = |&(index, text): &(usize, &str)| {
                Some(index) != team || !self.names.is_empty() && row_labels::is_only_a_label(text)
            };
            let first = line.filled().next().filter(is_no_team);
            let times = self.times.iter().map(|&index| line.cell(index));
            times.chain(first.map(|(_, text)| text)).any(row_labels::reads_as_a_label)
        };
        if is_summary { Some(LeftOutReason::Summary) } else { None }
    }

    /// Finds the rows that add up to the same as all the rows before them. Such a table has the
    /// totals of squads, teams or bowlers.
    fn tables_of_totals<'l>(&self, above: &RowsAbove<'l>) -> Vec<&'l FileLine> {
        let rows = &above.rows;

        // `running[n]` has each column's sum over the first `n` rows.
        let mut running = vec![vec![0.0; self.figures.len()]];
        for (_, figures, _) in rows {
            let sums = running[running.len() - 1]
                .iter()
                .zip(figures)
                .map(|(sum, figure)| sum + figure.unwrap_or_default());
            running.push(sums.collect());
        }
        let total = |sums: &Vec<f64>| sums.iter().sum::<f64>();
        for start in
            (2..rows.len()).filter(|&start| rows[start].2 || start + LONGEST_TABLE_OF_TOTALS >= rows.len())
        {
            let first = &running[start];
            let is_no_accident =
                first.iter().filter(|&&sum| sum > 0.0).count() > 1 || total(first) > LARGE_FIGURE;
            let mut end = start;
            // Several such tables may follow one another.
            for multiple in (2..).map(f64::from) {
                let next = running.partition_point(|sums| total(sums) < multiple * total(first) - 0.005);
                let is_multiple = |sums: &Vec<f64>| {
                    sums.iter().zip(first).all(|(sum, first)| (sum - multiple * first).abs() < 0.005)
                };
                if !is_no_accident
                    || next <= end
                    || next - end >= start
                    || !running.get(next).is_some_and(is_multiple)
                {
                    break;
                }
                end = next;
            }
            let lines = || rows[start..end].iter().map(|&(line, ..)| line);
            let is_another_bowler = |line: &FileLine| {
                self.is_known(line)
                    && rows[..start].iter().all(|(other, ..)| self.name_of(other) != self.name_of(line))
            };
            // With no break between them, the two tables are told apart by the league's names.
            let is_set_apart = || {
                rows[start].2 || self.is_known(rows[start - 1].0) && !lines().any(|line| self.is_known(line))
            };
            if end > start
                && is_set_apart()
                && !lines().any(|line| is_another_bowler(line) || self.has_time(line))
            {
                return lines().collect();
            }
        }
        Vec::new()
    }
}
