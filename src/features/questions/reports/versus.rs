use serde::Deserialize;

use super::{AllSeasons, LeagueReport, caveat, known_by_totals};
use crate::{
    league::{BowlerId, Input, Refusal, SeasonId, Tally, Team, refusal, refuse},
    projections::{
        Figures, Meeting, Outcome,
        meetings::{self, bowler_meetings, team_known_as, team_meetings},
    },
    reports::{Block, Cell, Document, Link, Table, Value, cells::find_bowler, row},
};

const COLUMNS: [&str; 11] = [
    "season",
    "week",
    "date",
    "lanes",
    "won:Points won",
    "lost:Points lost",
    "games_won",
    "games_lost",
    "games_tied",
    "pins",
    "their_pins",
];

/// How two teams, or two bowlers, have done against each other, this season and ever
#[derive(Debug, Clone, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Versus {
    /// A team or a bowler. The figures are from this side
    pub first: String,
    /// Another
    pub second: String,
    /// They are bowlers, though teams have those names too
    #[arg(long)]
    #[serde(default)]
    pub bowlers: bool,
}

enum Rivals {
    /// Two teams, identified by name because each season has its own teams.
    Teams([String; 2]),
    Bowlers([BowlerId; 2]),
}

pub struct Rivalry {
    rivals: Rivals,
    /// The rivals' meetings, oldest first, each with its season's id and name.
    meetings: Vec<(SeasonId, String, Meeting)>,
    /// For two bowlers, their scores in the games that both bowled, whoever their opponents were.
    games_of_both: Vec<(i32, i32)>,
    /// The seasons that have no record of who played whom.
    unknown: Vec<String>,
    /// The seasons in which one of the two teams can't be found.
    lacking_a_team: Vec<String>,
    /// The weeks that were scored in another system.
    scored_otherwise: Vec<String>,
}

impl LeagueReport for Versus {
    type Gathered = Rivalry;

    fn begin(&self, all: &AllSeasons<'_>) -> Result<Rivalry, Refusal> {
        let rivals = self.rivals(all)?;
        let [own, other] = rivals.names(all.chosen);
        if own == other {
            refuse!(InvalidValue, "both of them are {own}", "give two teams, or two bowlers");
        }
        Ok(Rivalry {
            rivals,
            meetings: Vec::new(),
            games_of_both: Vec::new(),
            unknown: Vec::new(),
            lacking_a_team: Vec::new(),
            scored_otherwise: Vec::new(),
        })
    }

    fn add(&self, rivalry: &mut Rivalry, figures: &Figures<'_>, all: &AllSeasons<'_>) {
        let season = figures.season;
        let name = figures.season_name();
        let meetings = match &rivalry.rivals {
            &Rivals::Bowlers([own, other]) => {
                rivalry.games_of_both.extend(meetings::games_of_both(figures, own, other));
                bowler_meetings(figures, own, other)
            }
            Rivals::Teams(names) => {
                match names.each_ref().map(|it| team_known_as(figures, it, all.set_ups)) {
                    [Some(own), Some(other)] => team_meetings(figures, own, other),
                    _ => {
                        if !season.is_history() {
                            rivalry.lacking_a_team.push(name.to_owned());
                        }
                        Vec::new()
                    }
                }
            }
        };
        rivalry.meetings.extend(meetings.into_iter().map(|it| (figures.season_id, name.to_owned(), it)));
        if season.is_history() {
            rivalry.unknown.push(name.to_owned());
        } else if season.moved_in_after().is_some() {
            rivalry.unknown.extend(known_by_totals(figures));
        }
        for (&week, _) in figures.nights.iter().filter(|(_, night)| night.is_under_way) {
            if let Some(scoring) = season.other_scoring_in(week) {
                rivalry.scored_otherwise.push(format!("week {week} of {name} ({})", scoring.in_words()));
            }
        }
    }

    fn document(&self, rivalry: Rivalry, &AllSeasons { chosen, .. }: &AllSeasons<'_>) -> Document {
        let [own, other] = rivalry.rivals.names(chosen);
        let mut data = Table::new(COLUMNS);
        for (season, name, meeting) in &rivalry.meetings {
            let link = (*season == chosen.season_id).then_some(Link::Week(meeting.week));
            let when = row![name, Cell::from(meeting.week).link(link), meeting.date];
            data.push(
                [when, row![meeting.lanes.as_ref()], figures_of(meeting.points, &meeting.games)].concat(),
            );
        }

        let mut document = Document::new(format!("{own} against {other}")).subtitle(&chosen.league.name);
        document.push(rivalry.summary(chosen));
        document.push(if data.rows.is_empty() {
            Block::Text("They have not met on record.".into())
        } else {
            data.clone().caption("Night by night").without_blank_columns().into()
        });
        document.push(Block::Text(rivalry.rivals.key(own)));
        document.caveats.extend(caveat("Who met whom is not on record for", &rivalry.unknown));
        document
            .caveats
            .extend(caveat("One of the two teams could not be found in", &rivalry.lacking_a_team));
        document.caveats.extend(caveat("The games and pins leave out", &rivalry.scored_otherwise));
        Document { data: Some(data), ..document }.with_caveats_shown()
    }
}

impl Versus {
    fn rivals<'a>(&self, &AllSeasons { chosen, set_ups }: &AllSeasons<'a>) -> Result<Rivals, Refusal> {
        let team = |name: &str| -> Result<&'a Team, Refusal> {
            let of_another = || set_ups.iter().rev().find_map(|season| season.team_named(name));
            chosen.season.find_team(name).or_else(|unknown| of_another().ok_or(unknown))
        };
        let names = [self.first.as_str(), self.second.as_str()];
        match (names.map(team), names.map(|name| find_bowler(chosen, name))) {
            ([Ok(own), Ok(other)], _) if !self.bowlers => {
                Ok(Rivals::Teams([own.name.clone(), other.name.clone()]))
            }
            (_, [Ok(own), Ok(other)]) => Ok(Rivals::Bowlers([own.id, other.id])),
            ([Ok(_), Err(_)], [Err(_), Ok(_)]) | ([Err(_), Ok(_)], [Ok(_), Err(_)]) => Err(refusal!(
                InvalidValue,
                "one is a team, and the other a bowler",
                "give two teams, or two bowlers"
            )),
            ([Ok(_), Err(unknown)] | [Err(unknown), Ok(_)], _) if !self.bowlers => Err(unknown),
            (_, [Ok(_), Err(unknown)] | [Err(unknown), Ok(_)]) => Err(unknown),
            ([Err(no_team), _], [Err(no_bowler), _]) if !self.bowlers => Err(Refusal {
                problem: format!("{}, and {}", no_team.problem, no_bowler.problem),
                ..no_bowler.fix("give two teams, or two bowlers")
            }),
            (_, [Err(unknown), _]) => Err(unknown.fix(Input::Bowlers.omit().purpose("for teams"))),
        }
    }
}

impl Rivalry {
    fn summary(&self, chosen: &Figures<'_>) -> Table {
        let columns = ["when", "nights"].into_iter().chain(COLUMNS[4..9].iter().copied());
        let mut table = Table::new(columns.chain(["average", "their_average"]));
        let mut add = |when: &str, nights: Option<usize>, points, games: Vec<(i32, i32)>| {
            let (own, other): (Vec<_>, Vec<_>) = games.iter().copied().unzip();
            let averages =
                [own, other].map(|pins| pins.into_iter().map(Tally::of_game).sum::<Tally>().average());
            let mut cells = [row![when, nights], figures_of(points, &games)].concat();
            cells.splice(cells.len() - 2.., averages.map(Cell::from));
            table.push(cells);
        };
        for (when, only) in [(chosen.season_name(), Some(chosen.season_id)), ("Ever", None)] {
            let meetings = || {
                let met = self.meetings.iter().filter(|(season, ..)| only.is_none_or(|id| id == *season));
                met.map(|(.., meeting)| meeting)
            };
            let points = meetings().filter_map(|it| it.points).reduce(|mut sum: Outcome, points| {
                sum += points;
                sum
            });
            add(when, Some(meetings().count()), points, meetings().flat_map(|it| it.games.clone()).collect());
        }
        if let Rivals::Bowlers(_) = self.rivals {
            add("Whenever both bowled", None, None, self.games_of_both.clone());
        }
        table.without_blank_columns()
    }
}

impl Rivals {
    fn names<'a>(&'a self, chosen: &'a Figures<'_>) -> [&'a str; 2] {
        match self {
            Self::Teams(names) => names.each_ref().map(String::as_str),
            Self::Bowlers(bowlers) => bowlers.map(|bowler| chosen.name(bowler)),
        }
    }

    fn key(&self, own: &str) -> String {
        let pins = match self {
            Self::Teams(_) => "Games and pins are with any handicap",
            Self::Bowlers(_) => {
                "Games and pins are scratch, and points are those that they won from each other"
            }
        };
        format!("Won and lost are from the side of {own}. {pins}.")
    }
}

/// Returns a row's cells from the `won` column onward.
fn figures_of(points: Option<Outcome>, games: &[(i32, i32)]) -> Vec<Cell> {
    let count = |is_so: fn(&i32, &i32) -> bool| games.iter().filter(|(own, other)| is_so(own, other)).count();
    let pins = |side: fn(&(i32, i32)) -> i32| match games {
        [] => Value::Blank,
        games => Value::Whole(games.iter().map(|game| i64::from(side(game))).sum()),
    };
    row![
        points.map(|it| it.won),
        points.map(|it| it.lost),
        count(i32::gt),
        count(i32::lt),
        count(i32::eq),
        pins(|game| game.0),
        pins(|game| game.1),
    ]
}
