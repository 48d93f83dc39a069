//! The calculation of a season's figures, in one pass over its weeks.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::OnceLock,
};

use chrono::NaiveDate;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    AppliedAverage, Bracket, Counted, Earned, Formula, Handicap, Line, NightFigures, Window,
    averages::AverageCalculator, night_highs::NightHighs,
};
use crate::league::{
    BowlerId, Game, Holder, League, People, Person, Refusal, Season, SeasonDraft, SeasonId, State, Tally,
    Week,
};

/// Everything that is calculated from one season's games.
pub struct Figures<'a> {
    pub league: &'a League,
    pub season_id: SeasonId,
    pub season: &'a Season,
    /// Every week that is scheduled or has a game.
    pub nights: BTreeMap<Week, NightFigures<'a>>,
    pub bracket: Bracket,
    /// Today's date in the league, which decides which night is tonight. Without it, the scores alone decide.
    pub(super) today: Option<NaiveDate>,
    averages: AverageCalculator<'a>,
    labels: FxHashMap<BowlerId, String>,
    namesakes: FxHashSet<BowlerId>,
    /// The usual number of games a night in imported history, which has no rules to give that number.
    pub(super) games_a_night: Option<u8>,
    /// The cached result of `Season::moved_in_after`, which has to look at every team.
    pub(super) moved_in_after: Option<Week>,
    /// The cache for [`Self::achievements`], which each week's recap calls.
    pub(super) earned: OnceLock<Vec<Earned>>,
    pub(super) night_highs: OnceLock<HashMap<BowlerId, Vec<NightHighs>>>,
}

impl<'a> Figures<'a> {
    /// Calculates a season's figures. All of the season's games must be loaded.
    pub fn of(state: &'a State, season_id: SeasonId) -> Self {
        Self::with_games(state, season_id, state.games.of_season(season_id))
    }

    /// Calculates the figures of a draft's season, with the draft's events applied.
    pub fn of_draft(draft: &'a SeasonDraft) -> Self {
        Self::of(draft.state(), draft.season_id())
    }

    /// Calculates the figures from these games, in any order, instead of from the state's games. Two
    /// calculations can then share the games that they have in common.
    pub fn with_games(state: &'a State, season_id: SeasonId, games: impl Iterator<Item = &'a Game>) -> Self {
        let league = &state.league;
        let season = state.season(season_id);
        let mut by_week: Vec<_> = games.filter(|game| game.season == season_id && !game.voided).collect();
        by_week.sort_by_key(|game| game.placement.week);
        let games = || by_week.iter().copied();
        let averages = AverageCalculator::new(&league.people, season, &by_week);
        let mut figures = Self {
            league,
            season_id,
            season,
            nights: BTreeMap::new(),
            bracket: Bracket::default(),
            today: None,
            averages,
            earned: OnceLock::new(),
            night_highs: OnceLock::new(),
            moved_in_after: season.moved_in_after(),
            labels: league.people.labels(league.printing.names),
            namesakes: league.people.namesakes(),
            games_a_night: if season.is_history() { super::lines::usual_games(games()) } else { None },
        };
        let mut weeks: BTreeSet<Week> = season.nights.keys().copied().collect();
        weeks.extend(games().map(|game| game.placement.week));
        let mut bracket = Bracket::default();
        let mut rest = games().peekable();
        for week in weeks {
            let games = std::iter::from_fn(|| rest.next_if(|game| game.placement.week == week));
            let night = figures.night(week, games, &mut bracket);
            figures.nights.insert(week, night);
        }
        Self { bracket, ..figures }
    }

    /// Returns the same figures with today's date set. No average, handicap or point depends on the date.
    pub fn read_on(self, today: NaiveDate) -> Self {
        Self { today: Some(today), ..self }
    }

    /// Gives the same answer as [`Season::is_carried`], without looking at every team again.
    pub(super) fn is_carried(&self, week: Week) -> bool {
        self.moved_in_after >= Some(week)
    }

    pub fn people(&self) -> &'a People {
        &self.league.people
    }

    pub fn season_name(&self) -> &'a str {
        self.league.season(self.season_id).map_or("", |season| &season.name)
    }

    /// Returns a name as reports show it.
    pub fn name(&self, holder: impl Into<Holder>) -> &str {
        holder.into().bowler().and_then(|bowler| self.labels.get(&bowler)).map_or("Vacant", String::as_str)
    }

    /// Returns the name that programs are given, if it isn't [`Self::name`].
    pub fn name_for_programs(&self, bowler: BowlerId) -> Option<String> {
        let person = self.people().get(bowler).filter(|person| self.namesakes.contains(&person.id))?;
        Some(person.tagged(self.league.printing.names))
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line<'a>> {
        self.nights.values().flat_map(|night| &night.lines)
    }

    /// Returns one person's lines, in order of week.
    pub fn lines_by(&self, person: &Person) -> impl Iterator<Item = &Line<'a>> {
        let bowler = person.id;
        self.nights.values().flat_map(move |night| night.lines_by(bowler))
    }

    /// Returns one bowler's lines in one week.
    pub fn lines_in(&self, week: Week, bowler: BowlerId) -> impl Iterator<Item = &Line<'a>> {
        self.nights.get(&week).into_iter().flat_map(move |night| night.lines_by(bowler))
    }

    /// Returns the last week that is under way, or week 0 before the season's first score. A playoff week is
    /// under way once one of its matches has a winner.
    pub fn current_week(&self) -> Week {
        let under_way = self.nights.iter().rfind(|(_, night)| night.is_under_way).map(|(&week, _)| week);
        let last_match = self.bracket.playoff_matches.iter().rfind(|result| result.winner.is_some());
        under_way
            .max(last_match.map(|result| result.playoff_match.week))
            .max(self.moved_in_after)
            .unwrap_or_default()
    }

    /// Returns the week that a report was asked for, or else the current week.
    pub fn week_or_current(&self, week: Option<Week>) -> Result<Week, Refusal> {
        week.map_or(Ok(self.current_week()), |week| self.season.check_week(week).map(|()| week))
    }

    pub fn week_after(&self, week: Week) -> Week {
        self.nights.range(week.next()..).next().map_or(week.next(), |(&next, _)| next)
    }

    /// Returns the previous week that has a night, or week 0 if there is none.
    pub fn week_before(&self, week: Week) -> Week {
        self.nights.range(..week).next_back().map(|(&before, _)| before).unwrap_or_default()
    }

    /// Returns the week after the last one that is under way. For the night that people bowl next, see
    /// [`Self::coming_week`].
    pub fn next_week(&self) -> Week {
        self.week_after(self.current_week())
    }

    /// Returns the bowler's games that count in an average, in the order bowled.
    pub fn counted(&self, person: &Person) -> &[Counted<'a>] {
        self.averages.counted(person)
    }

    /// Returns the bowler's games in a week, under any scoring system. A newcomer's average for that week is
    /// made of them.
    pub fn games_in(&self, person: &Person, week: Week) -> impl Iterator<Item = Counted<'a>> {
        self.averages.of_week(person, week)
    }

    /// Returns the counted games that come before a night bowled on `date` for `week`.
    pub fn earlier(
        &self,
        person: &Person,
        week: Week,
        date: Option<NaiveDate>,
    ) -> impl Iterator<Item = Counted<'a>> {
        self.averages.earlier(person, week, date)
    }

    /// Returns the earlier games and carried games that make up the bowler's rolling average on a night.
    pub fn window(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Window<'a>> {
        self.averages.window(person, week, date)
    }

    /// Returns the bowler's last `reach` scores, oldest first, including scores that were carried into this
    /// season.
    pub fn last_games(&self, person: &Person, reach: u16) -> Vec<i32> {
        let mut scores = self.season.last_games.of(person).to_vec();
        scores.extend(self.counted(person).iter().map(|game| game.pins));
        scores.split_off(scores.len().saturating_sub(reach.into()))
    }

    /// Returns a tally's average, rounded by the league's rules for that week.
    pub fn average_of(&self, tally: Tally, week: Week) -> Option<i32> {
        tally.average_rounded(self.season.rules_in(week).average.rounding)
    }

    /// Returns the week of the bowler's first game before the given night, if they have one.
    pub fn first_night(&self, person: &Person, week: Week, date: Option<NaiveDate>) -> Option<Week> {
        self.averages.first_before(person, week, date).map(|game| game.week)
    }

    /// Returns the average and handicap for a night in `week`, bowled on `date` or else on the week's own date.
    pub fn applying(
        &self,
        holder: impl Into<Holder>,
        week: Week,
        date: Option<NaiveDate>,
    ) -> (AppliedAverage, Handicap) {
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
        let is_given =
            member.is_some() || overridden.is_some() || self.season.rules_in(week).vacancy.handicap;
        (average, Handicap::new(formula, average.pins, overridden).given_if(is_given))
    }
}
