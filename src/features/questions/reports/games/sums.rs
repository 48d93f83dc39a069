//! Sums a list of games by one or more groupings.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use serde::{Deserialize, Serialize};

use super::{
    GameList,
    results::{GameRow, SearchResult},
};
use crate::{
    features::questions::{career_tables::not_of, reports::system_with_most},
    league::{Tally, names},
    reports::{Cell, Table, Value, row},
    scoring::System,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Grouping {
    Bowler,
    Team,
    Opponent,
    Lanes,
    League,
    Season,
    Month,
    Date,
    Week,
    /// The first, second or third of the night
    Game,
    Kind,
    Score,
}

/// The running sums. Individual games are not stored.
pub(super) struct GroupSums {
    by: Vec<Grouping>,
    /// Separate sums for each scoring system. Pins from two systems can't be added together, and the most
    /// common system is known only at the end.
    of_system: BTreeMap<System, OfOneSystem>,
}

#[derive(Default)]
struct OfOneSystem {
    games: usize,
    /// The sums, in the order that they were started.
    sums: Vec<GroupSum>,
    places: HashMap<Vec<String>, usize>,
}

#[derive(Default)]
struct GroupSum {
    cells: Vec<Cell>,
    games: usize,
    /// The pins and the count of the games that have a score.
    tally: Tally,
    high: Option<i32>,
}

impl Grouping {
    /// Returns the grouping's name, which is also the name of its column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bowler => "bowler",
            Self::Team => "team",
            Self::Opponent => "opponent",
            Self::Lanes => "lanes",
            Self::League => "league",
            Self::Season => "season",
            Self::Month => "month",
            Self::Date => "date",
            Self::Week => "week",
            Self::Game => "game",
            Self::Kind => "kind",
            Self::Score => "score",
        }
    }

    fn cell(self, game: &GameRow) -> Cell {
        match self {
            Self::Bowler => game.bowler.clone(),
            Self::Team => game.team.as_ref().into(),
            Self::Opponent => game.opponent.as_ref().into(),
            Self::Lanes => game.lanes.as_ref().into(),
            Self::League => (&game.league).into(),
            Self::Season => (&game.season).into(),
            Self::Month => game.date.map(|date| date.format("%Y-%m").to_string()).into(),
            Self::Date => game.date.into(),
            Self::Week => game.week.into(),
            Self::Game => game.game.into(),
            Self::Kind => game.kind.name().into(),
            Self::Score => game.score.into(),
        }
    }

    /// Returns a key that is equal for games that belong to the same sum. Teams with the same name in two
    /// leagues get different keys.
    fn key(self, game: &GameRow) -> String {
        match self {
            Self::Bowler => game.person.map(|person| person.to_string()).unwrap_or_default(),
            Self::Team | Self::Opponent => {
                format!("{}\n{}", names::key(&self.cell(game).value.to_string()), game.league)
            }
            _ => self.cell(game).value.to_string(),
        }
    }

    fn has_its_own_order(self) -> bool {
        matches!(self, Self::Season | Self::Month | Self::Date | Self::Week | Self::Game | Self::Score)
    }
}

impl GroupSums {
    pub fn by(groupings: &[Grouping]) -> Self {
        let mut by: Vec<Grouping> = Vec::new();
        for &grouping in groupings {
            if !by.contains(&grouping) {
                by.push(grouping);
            }
        }
        Self { by, of_system: BTreeMap::new() }
    }

    pub fn add(&mut self, game: &GameRow) {
        let OfOneSystem { games, sums, places } = self.of_system.entry(game.scoring).or_default();
        let key: Vec<_> = self.by.iter().map(|grouping| grouping.key(game)).collect();
        let place = *places.entry(key).or_insert_with(|| {
            let cells = self.by.iter().map(|grouping| grouping.cell(game)).collect();
            sums.push(GroupSum { cells, ..GroupSum::default() });
            sums.len() - 1
        });
        *games += 1;
        let sum = &mut sums[place];
        sum.games += 1;
        sum.tally = sum.tally + game.score.map(Tally::of_game).unwrap_or_default();
        sum.high = sum.high.max(game.score);
    }

    pub fn count(&self) -> usize {
        self.of_system.values().map(|it| it.sums.len()).sum()
    }

    /// Returns the sums of the most common scoring system, with a caveat that names any others.
    pub fn finish(mut self, list: &GameList) -> SearchResult {
        let scoring = system_with_most(|system| self.of_system.get(&system).map_or(0, |it| it.games));
        let caveats = not_of(scoring, self.of_system.keys().copied());
        let OfOneSystem { games, sums, .. } = self.of_system.remove(&scoring).unwrap_or_default();
        SearchResult { data: table(list, &self.by, sums), games, all_rows: None, caveats }
    }
}

/// Returns the sums as a sorted table. If the first grouping is a time or a number, the rows follow its order.
/// Otherwise, a list filtered by score or kind puts the most games first, and any other list puts the best
/// average first.
fn table(list: &GameList, by: &[Grouping], mut sums: Vec<GroupSum>) -> Table {
    sums.sort_by(|a, b| b.tally.cmp_average(a.tally));
    if list.at_least.or(list.at_most).is_some() || !list.kind.is_empty() {
        sums.sort_by_key(|sum| Reverse(sum.games));
    }
    if by.first().is_some_and(|first| first.has_its_own_order()) {
        sums.sort_by_cached_key(|sum| match sum.cells[0].value {
            Value::Whole(number) => (number, String::new()),
            ref other => (0, other.to_string()),
        });
    }
    let mut table =
        Table::new(by.iter().map(|it| it.name()).chain(["games", "pins", "average", "high_game"]));
    for GroupSum { cells, games, tally, high } in sums {
        table.push([cells, row![games, high.map(|_| tally.pins), tally.average(), high]].concat());
    }
    table
}
