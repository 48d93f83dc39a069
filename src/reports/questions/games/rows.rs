//! The games that a list asks for, gathered season by season.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::{GameKind, GameList};
use crate::{
    league::{BowlerId, Input, Refusal, TeamId, Week, names, refusal},
    projections::{Counted, Figures, Line, NightFigures, Played},
    reports::{Cell, Link, Table, Value, counted, questions::caveat, row},
    reports::{not_of, questions::commonest},
    scoring::System,
};

const COLUMNS: [&str; 18] = [
    "league",
    "season",
    "week",
    "date",
    "bowler",
    "team",
    "opponent:Against",
    "lanes",
    "game",
    "kind",
    "score",
    "average:Avg",
    "handicap:Hcp",
    "position:Pos",
    "substitute:Sub",
    "in_average",
    "for_team",
    "scoring",
];

pub(super) struct GameRow {
    pub league: String,
    pub season: String,
    pub week: Week,
    pub date: Option<NaiveDate>,
    pub bowler: Cell,
    /// The same for one person in every league.
    pub person: Option<usize>,
    pub team: Option<String>,
    pub opponent: Option<String>,
    pub lanes: Option<String>,
    pub game: u8,
    pub kind: GameKind,
    /// `None` for a blind or a vacancy, which nobody bowled.
    pub score: Option<i32>,
    scoring: System,
    /// The cells from `average` on.
    rest: Vec<Cell>,
}

pub struct GameRows<'q> {
    list: &'q GameList,
    pub(super) rows: Vec<GameRow>,
    leagues: BTreeSet<String>,
    /// Every season's, to tell a misspelt name from a team with no such games.
    teams: BTreeSet<String>,
    has_team: [bool; 2],
    has_lanes: bool,
    undated: usize,
    by_totals: Vec<String>,
    other_systems: Vec<String>,
}

impl<'q> GameRows<'q> {
    pub fn new(list: &'q GameList) -> Self {
        let (rows, leagues, teams, has_team, has_lanes, undated, by_totals) = Default::default();
        Self {
            list,
            rows,
            leagues,
            teams,
            has_team,
            has_lanes,
            undated,
            by_totals,
            other_systems: Vec::new(),
        }
    }

    /// One of a league's seasons. `only` is the list's bowler in this league, and `person` numbers its people among all the leagues'.
    /// With `is_linked`, the cells lead to this league's pages.
    pub fn add(
        &mut self,
        (figures, seasons): (&Figures<'_>, &[Figures<'_>]),
        only: Option<BowlerId>,
        person: impl Fn(BowlerId) -> Option<usize>,
        is_linked: bool,
    ) {
        let (list, season) = (self.list, figures.season);
        self.leagues.insert(figures.league.name.clone());
        self.teams.extend(season.teams.values().map(|team| team.name.clone()));
        let [team, opponent] = [&list.team, &list.opponent].map(|name| {
            name.as_ref().map(|name| {
                season.find_team(name).ok().map(|it| it.id).or_else(|| figures.team_known_as(name, seasons))
            })
        });
        self.has_team = [self.has_team[0] || team != Some(None), self.has_team[1] || opponent != Some(None)];
        let mut matches = figures.nights.values().flat_map(|night| &night.matches);
        self.has_lanes |= matches.any(|figured| list.takes_lanes(figured.lanes.as_ref()));
        let carries =
            |bowler| figures.people().get(bowler).is_some_and(|it| season.member(it).carried.tally.games > 0);
        self.by_totals.extend(figures.known_by_totals().filter(|_| only.is_none_or(carries)));

        let is = |wanted: Option<Option<TeamId>>, found| {
            wanted.is_none_or(|wanted| wanted.is_some() && wanted == found)
        };
        for (night, line) in
            figures.nights.values().flat_map(|night| night.lines.iter().map(move |it| (night, it)))
        {
            let is_theirs = only.is_none_or(|only| line.holder.bowler() == Some(only));
            if !is_theirs || !is(team, line.team) || list.week.is_some_and(|week| week != line.week) {
                continue;
            }
            for played in line.games.iter().filter(|played| self.list.takes(figures, played)) {
                let (against, lanes) = match_of(figures, night, line, played);
                let date = played.game.placement.date.or(night.date);
                if is(opponent, against) && list.takes_lanes(lanes) && self.takes_date(date) {
                    let bowler = line.holder.bowler();
                    self.rows.push(GameRow {
                        league: figures.league.name.clone(),
                        season: figures.season_name().into(),
                        week: line.week,
                        date,
                        bowler: Cell::from(figures.name(line.holder))
                            .link(bowler.filter(|_| is_linked).map(Link::Bowler)),
                        person: bowler.and_then(&person),
                        team: line.team.map(|team| season.team_name(team).into()),
                        opponent: against.map(|team| season.team_name(team).into()),
                        lanes: lanes.cloned(),
                        game: played.game.placement.number,
                        kind: GameKind::of(&played.game.score),
                        score: score(played),
                        scoring: season.scoring_in(line.week),
                        rest: rest(figures, line, played),
                    });
                }
            }
        }
    }

    /// For a sum, where pins of two systems would mean nothing.
    pub fn keep_one_system(&mut self) {
        if !self.list.by.is_empty() {
            let systems = || self.rows.iter().map(|row| row.scoring);
            let scoring = commonest(systems());
            self.other_systems = not_of(scoring, systems());
            self.rows.retain(|row| row.scoring == scoring);
        }
    }

    fn takes_date(&mut self, date: Option<NaiveDate>) -> bool {
        let GameList { from, to, .. } = *self.list;
        self.undated += usize::from(date.is_none() && from.or(to).is_some());
        from.is_none_or(|from| date >= Some(from)) && to.is_none_or(|to| date.is_some_and(|date| date <= to))
    }

    pub(super) fn check_names(&self) -> Result<(), Refusal> {
        let asked = [(&self.list.team, Input::Team), (&self.list.opponent, Input::Opponent)];
        for ((name, input), is_found) in asked.into_iter().zip(self.has_team) {
            if let Some(name) = name.as_ref().filter(|_| !is_found) {
                let hint = names::hint(name, self.teams.iter().map(String::as_str));
                return Err(refusal!(UnknownTeam, "no season has a team \"{name}\"{hint}").about(input));
            }
        }
        self.list.lanes.as_ref().filter(|_| !self.has_lanes).map_or(Ok(()), |lanes| {
            let mend = Input::Lanes.give("a pair from the schedule, such as 3-4");
            Err(refusal!(InvalidValue, "no match was on lanes \"{lanes}\"", mend))
        })
    }

    pub(super) fn only_league(&self) -> Option<String> {
        self.leagues.first().filter(|_| self.leagues.len() == 1).cloned()
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        let undated =
            (self.undated > 0).then(|| format!("Left out: {} with no date", counted(self.undated, "game")));
        let by_totals = caveat("Games that are known only by their sum are left out, in", &self.by_totals);
        by_totals.into_iter().chain(undated).chain(self.other_systems.clone()).collect()
    }

    pub(super) fn table(&self) -> Table {
        let mut table = Table::new(COLUMNS);
        for it in &self.rows {
            let mut cells =
                row![&it.league, &it.season, it.week, it.date, it.bowler.clone(), it.team.as_ref()];
            cells.extend(row![it.opponent.as_ref(), it.lanes.as_ref(), it.game, it.kind.name(), it.score]);
            cells.extend_from_slice(&it.rest);
            cells.extend(row![it.scoring.to_string()]);
            table.push(cells);
        }
        table
    }
}

/// Without what is the same all the way down, or is there for a pivot table.
pub(super) fn for_people(data: &Table) -> Table {
    let is_one = |name: &str| {
        let first = data.cells_named(name).next();
        data.cells_named(name).all(|cell| Some(cell) == first)
    };
    let is_shown = |name: &str| match name {
        "league" => !is_one(name),
        "scoring" => data.cells_named(name).any(|cell| *cell != Cell::from(System::TenPin.to_string())),
        "kind" => data.cells_named(name).any(|cell| *cell != Cell::from(GameKind::Bowled.name())),
        "handicap" | "position" | "substitute" | "in_average" | "for_team" => false,
        _ => true,
    };
    data.clone().keeping(is_shown).without_blank_columns()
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

/// The opponent and the lanes.
fn match_of<'n>(
    figures: &Figures<'_>,
    night: &'n NightFigures<'_>,
    line: &Line<'_>,
    played: &Played<'_>,
) -> (Option<TeamId>, Option<&'n String>) {
    let figured = line.team.and_then(|team| night.match_in(team, played.game.placement.number));
    let opponent = figured.zip(line.team).and_then(|(figured, team)| figured.opponent(team));
    let opponent = opponent.filter(|_| !figures.season.all_meet(line.week)).map(|side| side.team);
    (opponent, figured.and_then(|figured| figured.lanes.as_ref()))
}

fn score(played: &Played<'_>) -> Option<i32> {
    played.pins.filter(|_| !matches!(GameKind::of(&played.game.score), GameKind::Absent | GameKind::Vacant))
}

fn rest(figures: &Figures<'_>, line: &Line<'_>, played: &Played<'_>) -> Vec<Cell> {
    let yes_or_no = |is_so: bool| Value::Text(if is_so { "yes" } else { "no" }.into());
    let (has_rules, position) = (!figures.season.is_history(), played.game.placement.position);
    row![
        has_rules.then_some(played.average),
        has_rules.then_some(played.handicap.pins),
        position,
        yes_or_no(line.is_substitute),
        yes_or_no(Counted::of(played.game, figures.season).is_some()),
        position.and(played.pins),
    ]
}
