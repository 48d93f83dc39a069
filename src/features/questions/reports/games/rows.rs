//! Collects the games that a list asks for, night by night.

use std::{collections::BTreeSet, ops::Range};

use chrono::NaiveDate;

use super::{
    GameKind, GameList,
    results::{COLUMNS, GameRow, SearchResult},
    sums::GroupSums,
};
use crate::{
    features::questions::reports::{caveat, known_by_totals},
    league::{BowlerId, Input, Refusal, Season, TeamId, names, refusal, refuse},
    projections::{Counted, Figures, Line, NightFigures, Played, meetings::team_known_as},
    reports::{Cell, Document, Link, RowCount, Table, Value, counted},
    scoring::System,
};

/// The most rows that a list may hold, which is the size of a very large league's season. A longer list is
/// available only a page at a time, or as CSV or JSON.
const MOST_ROWS: usize = 50_000;
const MOST_SUMS: usize = 100_000;

pub struct GameRows<'q> {
    list: &'q GameList,
    /// Whether the cells link to the league's pages.
    is_linked: bool,
    /// The range of rows to keep, or `None` to keep them all.
    only_rows: Option<Range<usize>>,
    /// The number of games in the list, including those whose rows were not kept.
    listed: usize,
    /// Whether some leagues were not read, because the rows to keep were all found before them.
    is_cut_short: bool,
    table: Table,
    sums: GroupSums,
    leagues: BTreeSet<String>,
    /// The team names of every season, which distinguish a misspelled name from a team with no matching games.
    teams: BTreeSet<String>,
    has_team: [bool; 2],
    has_lanes: bool,
    undated: usize,
    by_totals: Vec<String>,
}

/// The bowler and the teams that a list asks for, by their ids in one season. A team is `Some(None)` if it was asked
/// for, and the season has no such team.
#[derive(Clone, Copy)]
pub struct Whose {
    only: Option<BowlerId>,
    team: Option<Option<TeamId>>,
    opponent: Option<Option<TeamId>>,
}

impl<'q> GameRows<'q> {
    pub fn new(list: &'q GameList, only_rows: Option<Range<usize>>, is_linked: bool) -> Self {
        Self {
            list,
            is_linked,
            only_rows,
            listed: 0,
            is_cut_short: false,
            table: Table::new(COLUMNS),
            sums: GroupSums::by(&list.by),
            leagues: BTreeSet::new(),
            teams: BTreeSet::new(),
            has_team: [false; 2],
            has_lanes: false,
            undated: 0,
            by_totals: Vec::new(),
        }
    }

    /// Notes what a season has, and returns whose games to take from it. `seasons` holds all of that league's
    /// seasons, and `only` is the requested bowler's id in that league.
    pub fn begin_season(
        &mut self,
        figures: &Figures<'_>,
        seasons: &[Season],
        only: Option<BowlerId>,
    ) -> Whose {
        let list = self.list;
        let season = figures.season;
        self.leagues.insert(figures.league.name.clone());
        self.teams.extend(season.teams.values().map(|team| team.name.clone()));
        let [team, opponent] = [&list.team, &list.opponent].map(|name| {
            name.as_ref().map(|name| {
                season.find_team(name).ok().map(|it| it.id).or_else(|| team_known_as(figures, name, seasons))
            })
        });
        self.has_team = [self.has_team[0] || team != Some(None), self.has_team[1] || opponent != Some(None)];
        let mut matches = figures.nights.values().flat_map(|night| &night.matches);
        self.has_lanes |= matches.any(|figured| list.takes_lanes(figured.lanes.as_ref()));
        let carries =
            |bowler| figures.people().get(bowler).is_some_and(|it| season.member(it).carried.tally.games > 0);
        if only.is_none_or(carries) {
            self.by_totals.extend(known_by_totals(figures));
        }
        Whose { only, team, opponent }
    }

    /// Adds the matching games of one night. `person` gives each bowler's number across all leagues.
    pub fn add_night(
        &mut self,
        figures: &Figures<'_>,
        night: &NightFigures<'_>,
        Whose { only, team, opponent }: Whose,
        person: impl Fn(BowlerId) -> Option<usize>,
    ) {
        let list = self.list;
        let season = figures.season;
        let is = |wanted: Option<Option<TeamId>>, found| {
            wanted.is_none_or(|wanted| wanted.is_some() && wanted == found)
        };
        for line in &night.lines {
            let is_theirs = only.is_none_or(|only| line.holder.bowler() == Some(only));
            if !is_theirs || !is(team, line.team) || list.week.is_some_and(|week| week != line.week) {
                continue;
            }
            for played in line.games.iter().filter(|played| self.list.takes(figures, played)) {
                let (against, lanes) = match_of(figures, night, line, played);
                let date = played.game.placement.date.or(night.date);
                if !(is(opponent, against) && list.takes_lanes(lanes) && self.takes_date(date)) {
                    continue;
                }
                let bowler = line.holder.bowler();
                let linked_bowler = if self.is_linked { bowler } else { None };
                let game = || GameRow {
                    league: figures.league.name.clone(),
                    season: figures.season_name().into(),
                    week: line.week,
                    date,
                    bowler: crate::reports::cells::bowler_cell(figures, line.holder)
                        .link(linked_bowler.map(Link::Bowler)),
                    person: bowler.and_then(&person),
                    team: line.team.map(|team| season.team_name(team).into()),
                    opponent: against.map(|team| season.team_name(team).into()),
                    lanes: lanes.cloned(),
                    game: played.game.placement.number,
                    kind: GameKind::of(&played.game.score),
                    score: score(played),
                    scoring: season.scoring_in(line.week),
                };
                if !list.by.is_empty() {
                    self.sums.add(&game());
                    continue;
                }
                if self.only_rows.as_ref().is_none_or(|kept| kept.contains(&self.listed)) {
                    self.table.push(game().cells(rest(figures, line, played)));
                }
                self.listed += 1;
            }
        }
    }

    /// Ends the search if it has gone past the rows to keep. Returns whether it has ended.
    pub fn stop_if_page_is_full(&mut self) -> bool {
        self.is_cut_short = self.only_rows.as_ref().is_some_and(|kept| self.listed > kept.end);
        self.is_cut_short
    }

    /// Removes and returns the rows that were added since the last call, if there are any.
    pub fn take_part(&mut self) -> Option<Document> {
        let data = std::mem::replace(&mut self.table, Table::new(COLUMNS));
        (!data.rows.is_empty()).then(|| Document { data: Some(data), ..Document::default() })
    }

    pub fn check_rows_fit(&self) -> Result<(), Refusal> {
        if self.table.rows.len() > MOST_ROWS {
            refuse!(
                TooLarge,
                "that is more than {MOST_ROWS} games, which is too many for this format",
                "ask for one league, one season or a range of dates",
                "take them as CSV"
            );
        }
        Ok(())
    }

    pub fn check_sums_fit(&self) -> Result<(), Refusal> {
        if self.sums.count() > MOST_SUMS {
            refuse!(
                TooLarge,
                "that would be more than {MOST_SUMS} sums",
                "ask for one league, one season or a range of dates",
                "sum them by fewer things"
            );
        }
        Ok(())
    }

    fn takes_date(&mut self, date: Option<NaiveDate>) -> bool {
        let GameList { from, to, .. } = *self.list;
        self.undated += usize::from(date.is_none() && from.or(to).is_some());
        from.is_none_or(|from| date >= Some(from)) && to.is_none_or(|to| date.is_some_and(|date| date <= to))
    }

    pub(super) fn check_names(&self) -> Result<(), Refusal> {
        let asked = [(&self.list.team, Input::Team), (&self.list.opponent, Input::Opponent)];
        for ((name, input), is_found) in asked.into_iter().zip(self.has_team) {
            if !is_found && let Some(name) = name.as_ref() {
                let hint = names::hint(name, self.teams.iter().map(String::as_str));
                return Err(refusal!(UnknownTeam, "no season has a team \"{name}\"{hint}").about(input));
            }
        }
        if !self.has_lanes
            && let Some(lanes) = &self.list.lanes
        {
            let fix = Input::Lanes.give("a pair from the schedule, such as 3-4");
            return Err(refusal!(InvalidValue, "no match was on lanes \"{lanes}\"", fix));
        }
        Ok(())
    }

    pub(super) fn only_league(&self) -> Option<String> {
        if self.leagues.len() == 1 && !self.is_cut_short { self.leagues.first().cloned() } else { None }
    }

    pub(super) fn finish(self) -> SearchResult {
        let undated =
            (self.undated > 0).then(|| format!("Left out: {} with no date", counted(self.undated, "game")));
        let by_totals = caveat("Games that are known only by their sum are left out, in", &self.by_totals);
        let mut found = if self.list.by.is_empty() {
            let count =
                if self.is_cut_short { RowCount::MoreThanGiven } else { RowCount::Exactly(self.listed) };
            let all_rows = self.only_rows.map(|_| count);
            SearchResult { data: self.table, games: self.listed, all_rows, caveats: Vec::new() }
        } else {
            self.sums.finish(self.list)
        };
        found.caveats.splice(..0, by_totals.into_iter().chain(undated));
        found
    }
}

/// Returns the table as people read it, without the columns that add nothing to this list or that exist only
/// for pivot tables.
pub(super) fn for_people(data: &Table, is_one_league: bool) -> Table {
    let has_other_than = |name, usual: Cell| data.cells_named(name).any(|cell| *cell != usual);
    let is_shown = |name| match name {
        "league" => !is_one_league,
        "scoring" => has_other_than(name, System::TenPin.to_string().into()),
        "kind" => has_other_than(name, GameKind::Bowled.name().into()),
        "handicap" | "position" | "substitute" | "in_average" | "for_team" => false,
        _ => has_other_than(name, Cell::default()),
    };
    let shown: Vec<_> =
        (0..data.columns.len()).filter(|&index| is_shown(&data.columns[index].name)).collect();
    let shown_cells = |row: &Vec<Cell>| shown.iter().map(|&index| row[index].clone()).collect();
    Table {
        columns: shown.iter().map(|&index| data.columns[index].clone()).collect(),
        rows: data.rows.iter().map(shown_cells).collect(),
        ..Table::default()
    }
}

impl GameList {
    fn takes(&self, figures: &Figures<'_>, played: &Played<'_>) -> bool {
        let is_of_a_kind = match self.kind[..] {
            [] => self.by.is_empty() || Counted::of(played.game, figures.season).is_some(),
            _ => self.kind.contains(&GameKind::of(&played.game.score)),
        };
        let score = score(played);
        played.pins.is_some()
            && is_of_a_kind
            && self
                .scoring
                .is_none_or(|system| system == figures.season.scoring_in(played.game.placement.week))
            && self.at_least.is_none_or(|least| score >= Some(least))
            && self.at_most.is_none_or(|most| score.is_some_and(|score| score <= most))
    }

    fn takes_lanes(&self, lanes: Option<&String>) -> bool {
        let parts = |lanes: &str| -> BTreeSet<_> {
            let parts = lanes.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
            parts.map(|part| names::key(part.trim_start_matches('0'))).collect()
        };
        self.lanes.as_deref().map(parts).is_none_or(|wanted| {
            !wanted.is_empty() && lanes.is_some_and(|lanes| wanted.is_subset(&parts(lanes)))
        })
    }
}

/// Returns the opponent and the lanes of the match that a game was bowled in.
fn match_of<'n>(
    figures: &Figures<'_>,
    night: &'n NightFigures<'_>,
    line: &Line<'_>,
    played: &Played<'_>,
) -> (Option<TeamId>, Option<&'n String>) {
    let figured = line.team.and_then(|team| night.match_in(team, played.game.placement.number));
    let opponent = figured.zip(line.team).and_then(|(figured, team)| figured.opponent(team));
    let opponent = if figures.season.all_meet(line.week) { None } else { opponent.map(|side| side.team) };
    (opponent, figured.and_then(|figured| figured.lanes.as_ref()))
}

fn score(played: &Played<'_>) -> Option<i32> {
    match GameKind::of(&played.game.score) {
        GameKind::Absent | GameKind::Vacant => None,
        _ => played.pins,
    }
}

fn rest(figures: &Figures<'_>, line: &Line<'_>, played: &Played<'_>) -> [Cell; 6] {
    let yes_or_no = |is_so: bool| Value::Text(if is_so { "yes" } else { "no" }.into());
    let has_rules = !figures.season.is_history();
    let position = played.game.placement.position;
    [
        has_rules.then_some(played.average).into(),
        has_rules.then_some(played.handicap.pins).into(),
        position.into(),
        yes_or_no(line.is_substitute).into(),
        yes_or_no(Counted::of(played.game, figures.season).is_some()).into(),
        position.and(played.pins).into(),
    ]
}
