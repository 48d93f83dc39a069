//! What a column can hold, and the headings that it goes by.

use super::values::quoted;
use crate::league::{Refusal, names, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Bowler,
    First,
    Middle,
    Last,
    Suffix,
    MemberId,
    Class,
    Contact,
    Team,
    TeamNumber,
    Opponent,
    Season,
    Week,
    Date,
    Lanes,
    Position,
    Average,
    Handicap,
    AverageOverride,
    HandicapOverride,
    Game(u8),
    Frame(u8),
    /// A frame, and a ball in it.
    Ball(u8, u8),
    GameNumber,
    Score,
    Series,
    Total,
    Games,
    Pins,
    TotalPins,
    HighGame,
    HighSeries,
    Won,
    Lost,
    Unearned,
}

/// A column and its headings, the clean one first. Those after a `|` serve only where none before it is
/// there. Underscores are for reading, and `no` also stands for `#`.
pub type Headings = (Column, &'static str);

pub const PERSON: &[Headings] = &[
    (
        Column::Bowler,
        "bowler bowler_name bowlers_name player player_name players_name full_name member_name \
         | name names bowlers players",
    ),
    (Column::First, "first_name first fname given_name forename"),
    (Column::Middle, "middle_name middle middle_initial mi"),
    (Column::Last, "last_name last lname surname family_name"),
    (Column::Suffix, "suffix"),
    (
        Column::MemberId,
        "member_id member_no member_number membership_no membership_number | usbc usbc_id usbc_no \
         usbc_number national_id card_no",
    ),
];

pub const TEAM: &[Headings] = &[
    (Column::Team, "team_name | team teams tm"),
    (Column::TeamNumber, "team_number team_no team_num team_nr tm_no | team_id team"),
];

pub const WHEN: &[Headings] = &[
    (Column::Week, "week wk week_no wk_no week_number week_num | round"),
    (Column::Date, "date | date_bowled bowled_on bowl_date game_date match_date"),
];

pub const HIGHS: &[Headings] = &[
    (Column::HighGame, "high_game hi_game high_scratch_game | hsg hg hi_gm high_gm"),
    (Column::HighSeries, "high_series hi_series high_scratch_series | hss hs hi_ser high_ser"),
];

/// Headings that sheets often have, and that are left out without a warning.
const NOT_NEEDED: &str = "no id note notes comment comments remarks lane lanes place rank points pts pct win_pct \
    handicap hdcp hcp hs handicap_series hdcp_series hdcp_total avg_after avg_today today_avg gender sex league \
    day time pending";

/// One kind of sheet.
pub struct Layout {
    pub name: &'static str,
    /// The least that it needs, in words.
    pub needs: &'static str,
    pub headings: &'static [&'static [Headings]],
    pub has_games: bool,
    pub fits: fn(&Columns) -> bool,
}

/// Where each column of a sheet stands, in the order of [`Column`].
#[derive(Debug, Default)]
pub struct Columns {
    found: Vec<(Column, usize)>,
    /// Two places whose headings mean the same.
    pub clash: Option<(usize, usize)>,
    /// The places whose headings mean nothing here.
    pub unknown: Vec<usize>,
}

impl Columns {
    pub fn index(&self, column: Column) -> Option<usize> {
        self.iter().find(|&(found, _)| found == column).map(|(_, index)| index)
    }

    pub fn has(&self, column: Column) -> bool {
        self.index(column).is_some()
    }

    pub fn has_bowler(&self) -> bool {
        self.has(Column::Bowler) || self.has(Column::Last) || self.has(Column::First)
    }

    pub fn has_any(&self, wanted: fn(Column) -> bool) -> bool {
        self.iter().any(|(column, _)| wanted(column))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Column, usize)> {
        self.found.iter().copied()
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    fn is_taken(&self, index: usize) -> bool {
        self.iter().any(|(_, taken)| taken == index)
    }

    fn claim(&mut self, column: Column, index: usize) {
        match self.index(column) {
            Some(first) => self.clash = self.clash.or(Some((first, index))),
            None => self.found.push((column, index)),
        }
    }
}

impl Layout {
    /// A heading for each thing that a column can hold.
    pub fn meanings(layouts: &[&Self]) -> Vec<&'static str> {
        let headings = layouts.iter().flat_map(|layout| layout.headings.iter().copied().flatten());
        let mut known: Vec<_> =
            headings.filter_map(|(_, all)| all.split([' ', '|']).find(|h| !h.is_empty())).collect();
        known.extend(layouts.iter().any(|layout| layout.has_games).then_some("game1"));
        known.sort_unstable();
        known.dedup();
        known
    }

    fn all_headings(&self) -> impl Iterator<Item = (Column, &'static str, &'static str)> {
        self.headings.iter().copied().flatten().map(|&(column, headings)| {
            let (sure, likely) = headings.split_once('|').unwrap_or((headings, ""));
            (column, sure, likely)
        })
    }

    fn surely(&self, key: &str) -> Option<Column> {
        let named = self.all_headings().find(|(_, sure, _)| lists(sure, key)).map(|(column, ..)| column);
        named.or_else(|| numbered(key).filter(|_| self.has_games))
    }

    fn possibly(&self, key: &str) -> Option<Column> {
        let likely =
            || self.all_headings().find(|(.., likely)| lists(likely, key)).map(|(column, ..)| column);
        self.surely(key).or_else(likely)
    }

    /// What a line's cells would mean as a header.
    pub fn columns<'a>(&self, cells: impl Iterator<Item = &'a str>, renames: &[Rename]) -> Columns {
        let mut columns = Columns::default();
        let mut keys = Vec::new();
        for (index, heading) in cells.enumerate() {
            match renames.iter().find(|rename| rename.applies(index, heading)) {
                Some(rename) => self.possibly(&rename.to).into_iter().for_each(|to| columns.claim(to, index)),
                None => keys.push((index, key(heading))),
            }
        }
        let renamed = columns.found.clone();
        let is_frames = (1..=10).all(|frame| keys.iter().any(|(_, key)| key.parse() == Ok(frame)));
        for (index, key) in &keys {
            match self.surely(key) {
                Some(column) if renamed.iter().any(|&(taken, _)| taken == column) => {}
                Some(Column::Game(frame @ ..=10)) if is_frames && key.len() <= 2 && !key.starts_with('g') => {
                    columns.claim(Column::Frame(frame), *index);
                }
                Some(column) => columns.claim(column, *index),
                None if self.possibly(key).is_none() && !lists(NOT_NEEDED, key) => {
                    columns.unknown.push(*index)
                }
                None => {}
            }
        }
        for (column, _, likely) in self.all_headings() {
            for heading in likely.split_whitespace() {
                let free = keys.iter().find(|(index, key)| lists(heading, key) && !columns.is_taken(*index));
                if let Some(&(index, _)) = free.filter(|_| !columns.has(column)) {
                    columns.claim(column, index);
                }
            }
        }
        columns.found.sort_unstable();
        columns
    }
}

/// A heading without its case, spaces and punctuation.
pub fn key(heading: &str) -> String {
    let start: String = heading.chars().take(names::LONGEST_NAME).collect();
    names::key(&start)
        .replace('#', "no")
        .replace('%', "pct")
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// Whether a list of words has this key.
pub fn lists(words: &str, key: &str) -> bool {
    words.split_whitespace().any(|word| word.bytes().filter(|&byte| byte != b'_').eq(key.bytes()))
}

/// `game1`, `-1-`, `1st game`, `frame 10` or `f10_t3`.
fn numbered(key: &str) -> Option<Column> {
    let (word, number, rest) = split_number(key)?;
    match (word, rest) {
        ("" | "g" | "gm" | "game" | "gameno" | "gmno" | "score", "" | "score" | "scratch")
        | ("", "stgame" | "ndgame" | "rdgame" | "thgame" | "st" | "nd" | "rd" | "th") => {
            Some(Column::Game(number))
        }
        ("f" | "fr" | "frame", "") if number <= 10 => Some(Column::Frame(number)),
        ("f" | "fr" | "frame", _) if number <= 10 => match split_number(rest)? {
            ("t" | "b" | "r" | "throw" | "ball" | "roll" | "shot", ball @ ..=3, "") => {
                Some(Column::Ball(number, ball))
            }
            _ => None,
        },
        _ => None,
    }
}

fn split_number(key: &str) -> Option<(&str, u8, &str)> {
    let (word, rest) = key.split_at(key.find(|c: char| c.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some((word, digits.parse().ok().filter(|number| (1..100).contains(number))?, rest))
}

/// One `--column HEADER=COLUMN`. The header may be `#3`, for the third column.
pub struct Rename {
    pub from: String,
    to: String,
}

impl Rename {
    pub fn read(text: &str, layouts: &[&Layout]) -> Result<Self, Refusal> {
        let Some((from, column)) = text.rsplit_once('=') else {
            refuse!(
                InvalidValue,
                format!("the column choice {} lacks its \"=\"", quoted(text)),
                "write it as \"Spieler=bowler\""
            );
        };
        let to = key(column);
        if to != "ignore" && layouts.iter().all(|layout| layout.possibly(&to).is_none()) {
            refuse!(
                InvalidValue,
                format!("no column can hold {}", quoted(column)),
                format!("give ignore, or one of {}", Layout::meanings(layouts).join(", "))
            );
        }
        Ok(Self { from: from.trim().to_owned(), to })
    }

    pub fn applies(&self, index: usize, heading: &str) -> bool {
        match self.from.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()) {
            Some(number) => number == index + 1,
            None => heading.len() <= 4 * names::LONGEST_NAME && names::key(heading) == names::key(&self.from),
        }
    }
}
