//! The pass over a season.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::NaiveDate;

use super::{
    Applied, Counted, Formula, Handicap, Line, MatchFigures, averages::Averages, lines::lines_of,
    matches::Referee, points,
};
use crate::league::{
    BowlerId, Game, Holder, League, Match, Night, People, Person, Refusal, Season, SeasonId, State, TeamId,
    Week,
};

/// Everything that one season's games add up to.
pub struct Figures<'a> {
    pub league: &'a League,
    pub season_id: SeasonId,
    pub season: &'a Season,
    /// Every week that is scheduled or has a game.
    pub nights: BTreeMap<Week, NightFigures<'a>>,
    averages: Averages<'a>,
    labels: HashMap<BowlerId, String>,
    /// Of a past season, which has no rules to say so.
    pub(super) games_a_night: Option<u8>,
}

#[derive(Debug, Clone)]
pub struct NightFigures<'a> {
    pub date: Option<NaiveDate>,
    /// Whether it has a finished score that is not a pre-bowl.
    pub is_under_way: bool,
    pub lines: Vec<Line<'a>>,
    pub matches: Vec<MatchFigures>,
}

impl<'a> NightFigures<'a> {
    pub fn lines_of(&self, team: TeamId) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().filter(move |line| line.team == Some(team))
    }

    pub fn match_of(&self, team: TeamId) -> Option<&MatchFigures> {
        self.matches.iter().find(|figured| figured.side(team).is_some())
    }
}

impl<'a> Figures<'a> {
    /// All of the season's games must be loaded.
    pub fn of(state: &'a State, season_id: SeasonId) -> Self {
        let (league, season) = (&state.league, state.season(season_id));
        let games = || state.games.of_season(season_id);
        let averages = Averages::new(&league.people, season, games());
        let mut figures = Self {
            league,
            season_id,
            season,
            nights: BTreeMap::new(),
            averages,
            labels: league.people.labels(),
            games_a_night: season.rules.is_empty().then(|| super::lines::usual_games(games())).flatten(),
        };
        let mut weeks: BTreeSet<Week> = season.nights.keys().copied().collect();
        weeks.extend(games().map(|game| game.placement.week));
        for week in weeks {
            let night = figures.night(week, state.games.of_week(season_id, week));
            figures.nights.insert(week, night);
        }
        figures
    }

    fn night(&self, week: Week, games: impl Iterator<Item = &'a Game>) -> NightFigures<'a> {
        let unscheduled = Night::default();
        let night = self.season.nights.get(&week).unwrap_or(&unscheduled);
        let mut lines = lines_of(self, week, games);
        let is_pre_bowl =
            |game: &Game| game.placement.date.zip(night.date).is_some_and(|(bowled, due)| bowled < due);
        let is_under_way = lines
            .iter()
            .flat_map(|line| &line.games)
            .any(|played| played.pins.is_some() && !is_pre_bowl(played.game));

        // The other program's standings already hold the weeks before the league moved in.
        let is_ours = !self.season.is_carried(week);
        let scheduled: Vec<Match> = self.season.matches(week).filter(|_| is_ours).collect();
        let mut unmatched: BTreeSet<TeamId> = lines.iter().filter_map(|line| line.team).collect();
        unmatched.retain(|&team| !scheduled.iter().any(|pairing| pairing.has(team)));
        let rules = self.season.rules_in(week);
        let referee = Referee { rules, night, lines: &lines };
        let mut matches: Vec<_> =
            scheduled.into_iter().map(|pairing| referee.figure(pairing, true)).collect();
        matches.extend(
            unmatched
                .into_iter()
                .map(|team| referee.figure(Match { team, opponent: None, lanes: None }, false)),
        );
        points::allot(rules, night, &mut matches, &mut lines);
        NightFigures { date: night.date, is_under_way, lines, matches }
    }

    pub fn people(&self) -> &'a People {
        &self.league.people
    }

    pub fn season_name(&self) -> &'a str {
        self.league.season(self.season_id).map_or("", |season| &season.name)
    }

    /// A name as reports show it.
    pub fn name(&self, holder: impl Into<Holder>) -> &str {
        holder.into().bowler().and_then(|bowler| self.labels.get(&bowler)).map_or("Vacant", String::as_str)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.nights.values().flat_map(|night| &night.lines)
    }

    /// The last week under way, or week 0 before the season's first score.
    pub fn current_week(&self) -> Week {
        let under_way = self.nights.iter().rfind(|(_, night)| night.is_under_way).map(|(&week, _)| week);
        under_way.max(self.season.moved_in_after()).unwrap_or_default()
    }

    /// The week that a report was asked for, or else the current one.
    pub fn week_or_current(&self, week: Option<Week>) -> Result<Week, Refusal> {
        week.map_or(Ok(self.current_week()), |week| self.season.check_week(week).map(|()| week))
    }

    pub fn week_after(&self, week: Week) -> Week {
        self.nights.range(week.next()..).next().map_or(week.next(), |(&next, _)| next)
    }

    /// The next week to be bowled.
    pub fn next_week(&self) -> Week {
        self.week_after(self.current_week())
    }

    /// The bowler's games that count in an average, in the order bowled.
    pub fn counted(&self, person: &Person) -> &[Counted<'a>] {
        self.averages.counted(person)
    }

    /// Those of them that come before a night bowled on `date` for `week`.
    pub fn earlier(
        &self,
        person: &Person,
        week: Week,
        date: Option<NaiveDate>,
    ) -> impl Iterator<Item = Counted<'a>> {
        self.averages.earlier(person, week, date)
    }

    /// The week whose average a newcomer holds on that night.
    pub fn first_night(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Week> {
        self.averages.first_before(person, week, date).map(|game| game.week)
    }

    /// The average and handicap for a night in `week`, bowled on `date` or else on the week's.
    pub fn applying(
        &self,
        holder: impl Into<Holder>,
        week: Week,
        date: Option<NaiveDate>,
    ) -> (Applied, Handicap) {
        let holder = holder.into();
        let average = self.averages.applied(holder, week, date.or(self.season.date(week)));
        let member = holder
            .bowler()
            .and_then(|bowler| self.people().get(bowler))
            .map(|person| self.season.member(person));
        let formula = Formula::of(
            self.season.rules_in(week),
            member.as_ref().and_then(|member| member.class.as_deref()),
        );
        let overridden = self.season.handicap_override(self.people(), holder, week);
        (average, Handicap::new(formula, average.pins, overridden))
    }
}
