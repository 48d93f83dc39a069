use serde::Deserialize;

use super::{LeagueReport, caveat};
use crate::{
    league::{Input, Person, Refusal, Tally, Team, refusal, refuse},
    projections::{Figures, Meeting, Outcome},
    reports::{Block, Cell, Document, Link, Table, Value, row},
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

enum Rivals<'a> {
    /// By name, since each season has teams of its own.
    Teams([&'a str; 2]),
    Bowlers([&'a Person; 2]),
}

impl LeagueReport for Versus {
    fn document(&self, seasons: &[Figures<'_>], chosen: &Figures<'_>) -> Result<Document, Refusal> {
        let rivals = self.rivals(seasons, chosen)?;
        let [own, other] = match rivals {
            Rivals::Teams(names) => names,
            Rivals::Bowlers(people) => people.map(|person| chosen.name(person.id)),
        };
        if own == other {
            refuse!(InvalidValue, "both of them are {own}", "give two teams, or two bowlers");
        }
        let met: Vec<_> = seasons
            .iter()
            .flat_map(|it| rivals.meetings(it, seasons).into_iter().map(move |m| (it, m)))
            .collect();
        let mut data = Table::new(COLUMNS);
        for (season, meeting) in &met {
            let link = (season.season_id == chosen.season_id).then_some(Link::Week(meeting.week));
            let when = row![season.season_name(), Cell::from(meeting.week).link(link), meeting.date];
            data.push(
                [when, row![meeting.lanes.as_ref()], figures_of(meeting.points, &meeting.games)].concat(),
            );
        }

        let mut document = Document::new(format!("{own} against {other}")).subtitle(&chosen.league.name);
        document.push(rivals.summary(seasons, chosen, &met));
        document.push(match data.rows.is_empty() {
            true => Block::Text("They have not met on record.".into()),
            false => data.clone().caption("Night by night").without_blank_columns().into(),
        });
        document.push(Block::Text(rivals.key(own)));
        document.caveats = rivals.caveats(seasons);
        Ok(Document { data: Some(data), ..document }.with_caveats_shown())
    }
}

impl Versus {
    fn rivals<'a>(&self, seasons: &[Figures<'a>], chosen: &Figures<'a>) -> Result<Rivals<'a>, Refusal> {
        let team = |name: &str| -> Result<&'a Team, Refusal> {
            let of_another = || seasons.iter().rev().find_map(|it| it.season.team_named(name));
            chosen.season.find_team(name).or_else(|unknown| of_another().ok_or(unknown))
        };
        let names = [self.first.as_str(), self.second.as_str()];
        match (names.map(team), names.map(|name| chosen.find_bowler(name))) {
            ([Ok(own), Ok(other)], _) if !self.bowlers => Ok(Rivals::Teams([&own.name, &other.name])),
            (_, [Ok(own), Ok(other)]) => Ok(Rivals::Bowlers([own, other])),
            ([Ok(_), Err(_)], [Err(_), Ok(_)]) | ([Err(_), Ok(_)], [Ok(_), Err(_)]) => Err(refusal!(
                InvalidValue,
                "one is a team, and the other a bowler",
                "give two teams, or two bowlers"
            )),
            ([Ok(_), Err(unknown)] | [Err(unknown), Ok(_)], _) if !self.bowlers => Err(unknown),
            (_, [Ok(_), Err(unknown)] | [Err(unknown), Ok(_)]) => Err(unknown),
            ([Err(no_team), _], [Err(no_bowler), _]) if !self.bowlers => Err(Refusal {
                problem: format!("{}, and {}", no_team.problem, no_bowler.problem),
                ..no_bowler.mend("give two teams, or two bowlers")
            }),
            (_, [Err(unknown), _]) => Err(unknown.mend(Input::Bowlers.omit().purpose("for teams"))),
        }
    }
}

impl Rivals<'_> {
    fn meetings(&self, figures: &Figures<'_>, seasons: &[Figures<'_>]) -> Vec<Meeting> {
        match self {
            Self::Bowlers([own, other]) => figures.bowler_meetings(own.id, other.id),
            Self::Teams(names) => match names.map(|name| figures.team_known_as(name, seasons)) {
                [Some(own), Some(other)] => figures.team_meetings(own, other),
                _ => Vec::new(),
            },
        }
    }

    fn summary(
        &self,
        seasons: &[Figures<'_>],
        chosen: &Figures<'_>,
        met: &[(&Figures<'_>, Meeting)],
    ) -> Table {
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
            let meetings =
                || met.iter().filter(|(it, _)| only.is_none_or(|id| id == it.season_id)).map(|it| &it.1);
            let points = meetings().filter_map(|it| it.points).reduce(|mut sum: Outcome, points| {
                sum += points;
                sum
            });
            add(when, Some(meetings().count()), points, meetings().flat_map(|it| it.games.clone()).collect());
        }
        if let Self::Bowlers([own, other]) = self {
            let games = seasons.iter().flat_map(|it| it.games_of_both(own.id, other.id)).collect();
            add("Whenever both bowled", None, None, games);
        }
        table.without_blank_columns()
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

    fn caveats(&self, seasons: &[Figures<'_>]) -> Vec<String> {
        let unknown = seasons.iter().filter_map(|it| match it.season.is_history() {
            true => Some(it.season_name().to_owned()),
            false => it.season.moved_in_after().and_then(|_| it.known_by_totals()),
        });
        let lacks_a_name = |it: &&Figures<'_>| match self {
            Self::Teams(names) => names.iter().any(|name| it.team_known_as(name, seasons).is_none()),
            Self::Bowlers(_) => false,
        };
        let renamed = seasons
            .iter()
            .filter(|it| !it.season.is_history())
            .filter(lacks_a_name)
            .map(Figures::season_name);
        let renamed = caveat("One of the two teams could not be found in", renamed);
        let apart = seasons.iter().flat_map(|it| {
            let weeks = it.nights.iter().filter(|(_, night)| night.is_under_way).map(|(&week, _)| week);
            weeks.filter_map(|week| {
                Some(format!("week {week} of {} ({})", it.season_name(), it.season.other_scoring_in(week)?))
            })
        });
        let apart = caveat("The games and pins leave out", apart);
        [caveat("Who met whom is not on record for", unknown), renamed, apart].into_iter().flatten().collect()
    }
}

/// The cells from `won` on.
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
