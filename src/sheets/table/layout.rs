//! Maps columns: decides what each cell of a header means in one kind of imported file.

use super::{
    columns::{ColumnMeaning, Columns, Headings, key, lists},
    numbered::{self, Numbered},
};
use crate::{
    league::{Refusal, names, refuse},
    sheets::cells::values::quoted,
};

/// Common headings whose columns are ignored without a warning.
const NOT_NEEDED: &str = "no id note notes comment comments remarks lane lanes place rank points pts pct win_pct \
    handicap hdcp hcp hs handicap_series hdcp_series hdcp_total avg_after avg_today today_avg gender sex league \
    day time pending diff diff_avg avg_diff";

/// The columns of one kind of imported file.
pub struct Layout {
    pub name: &'static str,
    /// A description, for messages, of the columns that are required.
    pub needs: &'static str,
    pub headings: &'static [&'static [Headings]],
    pub numbered: Numbered,
    pub fits: fn(&Columns) -> bool,
    /// Returns whether nothing is recorded from a column, in which case it doesn't matter which of two
    /// duplicates is read.
    pub is_unrecorded: fn(&Columns, ColumnMeaning) -> bool,
}

impl Layout {
    /// Returns the standard heading of each column that these layouts know.
    pub fn meanings(layouts: &[&Self]) -> Vec<&'static str> {
        let headings = layouts.iter().flat_map(|layout| layout.headings.iter().copied().flatten());
        let mut known: Vec<_> = headings.filter_map(|(_, all)| clean_heading(all)).collect();
        if layouts.iter().any(|layout| layout.numbered == Numbered::Games) {
            known.push("game1");
        }
        known.sort_unstable();
        known.dedup();
        known
    }

    /// Describes what a column holds.
    pub fn meaning(&self, column: ColumnMeaning) -> String {
        match column {
            ColumnMeaning::Game(number) => format!("game {number}"),
            ColumnMeaning::Frame(frame) => format!("frame {frame}"),
            ColumnMeaning::Ball(frame, ball) => format!("frame {frame}, ball {ball}"),
            ColumnMeaning::Pair(first) => format!("lanes {first}-{}", first + 1),
            ColumnMeaning::Lane(number) => format!("lane {number}"),
            ColumnMeaning::Match(number) => format!("match {number}"),
            _ => {
                let own = self.headings.iter().copied().flatten().find(|(own, _)| *own == column);
                own.and_then(|(_, all)| clean_heading(all)).unwrap_or_default().replace('_', " ")
            }
        }
    }

    fn all_headings(&self) -> impl Iterator<Item = (ColumnMeaning, &'static str, &'static str)> {
        self.headings.iter().copied().flatten().map(|&(column, headings)| {
            let (sure, likely) = headings.split_once('|').unwrap_or((headings, ""));
            (column, sure, likely)
        })
    }

    fn surely(&self, heading: &str, key: &str) -> Option<ColumnMeaning> {
        let named = self.all_headings().find(|(_, sure, _)| lists(sure, key)).map(|(column, ..)| column);
        named.or_else(|| match self.numbered {
            Numbered::Nothing => None,
            Numbered::Games => numbered::game_or_frame(key),
            Numbered::Lanes => numbered::lanes_or_match(heading),
        })
    }

    /// Returns the column that a heading surely or likely names, judging by its text alone.
    pub fn possibly(&self, heading: &str) -> Option<ColumnMeaning> {
        let key = key(heading);
        let likely =
            || self.all_headings().find(|(.., likely)| lists(likely, &key)).map(|(column, ..)| column);
        self.surely(heading, &key).or_else(likely)
    }

    fn chosen(&self, meaning: &str) -> Option<ColumnMeaning> {
        match self.possibly(meaning) {
            None if self.numbered == Numbered::Games => {
                numbered::bare(&key(meaning)).map(ColumnMeaning::Game)
            }
            named => named,
        }
    }

    /// Returns the columns that a line's cells would name if the line were the header.
    pub fn columns<'a>(&self, cells: impl Iterator<Item = &'a str>, choices: &[ColumnChoice]) -> Columns {
        let mut columns = Columns::default();
        let cells: Vec<_> = cells.collect();
        let mut rest = Vec::new();
        for (index, &heading) in cells.iter().enumerate() {
            match choices.iter().find(|choice| choice.applies(index, heading)) {
                Some(choice) => self.chosen(&choice.to).into_iter().for_each(|to| columns.claim(to, index)),
                None => rest.push((index, heading, key(heading))),
            }
        }
        let chosen: Vec<_> = columns.iter().map(|(column, _)| column).collect();
        let bare = self.bare_numbers(&cells, &rest, !chosen.is_empty());
        for (index, heading, key) in &rest {
            let by_number = || bare.iter().find(|(_, at)| at == index).map(|&(column, _)| column);
            match self.surely(heading, key).or_else(by_number) {
                Some(column) if chosen.contains(&column) => {}
                Some(column) => columns.claim(column, *index),
                None if self.possibly(heading).is_none() && !lists(NOT_NEEDED, key) => {
                    columns.unknown.push(*index)
                }
                None => {}
            }
        }
        self.guess(&mut columns, &rest);
        columns
    }

    /// Gives each column that has no sure heading the likeliest of the unclaimed headings.
    fn guess(&self, columns: &mut Columns, cells: &[(usize, &str, String)]) {
        let free = |columns: &Columns, heading: &str| {
            let found =
                cells.iter().find(|(index, _, key)| lists(heading, key) && columns.at(*index).is_none());
            found.map(|&(index, ..)| index)
        };
        let mut guesses = Vec::new();
        for (column, _, likely) in self.all_headings() {
            for heading in likely.split_whitespace() {
                if !columns.has(column)
                    && let Some(index) = free(columns, heading)
                {
                    columns.guess(column, index);
                    guesses.push((column, heading));
                }
            }
        }
        for (column, heading) in guesses {
            for (duplicate, _, key) in cells {
                if lists(heading, key) && columns.at(*duplicate).is_none() {
                    columns.claim(column, *duplicate);
                }
            }
        }
    }

    /// Finds the columns that are headed by bare numbers. A row of data has small numbers too, so they count as
    /// headings only beside a heading in words or a chosen column, or when they fill the line.
    fn bare_numbers(
        &self,
        all: &[&str],
        cells: &[(usize, &str, String)],
        has_choices: bool,
    ) -> Vec<(ColumnMeaning, usize)> {
        let open = cells.iter().filter(|(_, heading, key)| self.surely(heading, key).is_none());
        let run = numbered::run(open.map(|(index, _, key)| (*index, key.as_str())));
        let is_alone = run.len() > 1
            && run[0].1 == 1
            && run.len() == all.iter().filter(|heading| !heading.is_empty()).count();
        let has_words = || cells.iter().any(|(_, heading, _)| self.possibly(heading).is_some());
        let is_frames = (1..=10).all(|frame| run.iter().any(|&(_, number)| number == frame));
        let column = |number| match self.numbered {
            Numbered::Nothing => None,
            Numbered::Games if is_frames && number <= 10 => Some(ColumnMeaning::Frame(number)),
            Numbered::Games => Some(ColumnMeaning::Game(number)),
            Numbered::Lanes => Some(ColumnMeaning::Lane(number)),
        };
        if run.is_empty() || !(is_alone || has_choices && run[0].1 == 1 || has_words()) {
            return Vec::new();
        }
        run.iter().filter_map(|&(index, number)| Some((column(number)?, index))).collect()
    }
}

fn clean_heading(all: &'static str) -> Option<&'static str> {
    all.split([' ', '|']).find(|heading| !heading.is_empty())
}

/// One `--column HEADER=COLUMN`. The header may be `#3`, for the third column.
pub struct ColumnChoice {
    pub from: String,
    to: String,
}

impl ColumnChoice {
    pub fn read(text: &str, layouts: &[&Layout]) -> Result<Self, Refusal> {
        let Some((from, column)) = text.rsplit_once('=') else {
            refuse!(
                InvalidValue,
                format!("the column choice {} lacks its \"=\"", quoted(text)),
                "write it as \"Spieler=bowler\""
            );
        };
        if key(column) != "ignore" && layouts.iter().all(|layout| layout.chosen(column).is_none()) {
            refuse!(
                InvalidValue,
                format!("no column can hold {}", quoted(column)),
                format!("give ignore, or one of {}", Layout::meanings(layouts).join(", "))
            );
        }
        Ok(Self { from: from.trim().to_owned(), to: column.to_owned() })
    }

    /// Returns the column's number, if the column is given as `#3` and not by its heading.
    pub fn number(&self) -> Option<usize> {
        self.from.strip_prefix('#')?.parse().ok()
    }

    pub fn applies(&self, index: usize, heading: &str) -> bool {
        match self.number() {
            Some(number) => number == index + 1,
            None => heading.len() <= 4 * names::LONGEST_NAME && names::key(heading) == names::key(&self.from),
        }
    }
}
