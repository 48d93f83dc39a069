//! Decides which league night it is. Every page and report that has to choose a week asks this module.
//!
//! The calendar decides first, using today's date in the league. If no night falls on that date, the scores
//! decide.

use chrono::NaiveDate;

use super::{Figures, Played};
use crate::league::{Game, Match, Person, Points, TeamId, Week};

impl Figures<'_> {
    /// Returns the week that scores are entered for. That is today's league night, even if an earlier night's
    /// scores have not been entered. Otherwise it is the week of a make-up that is set for today, or else the
    /// week that is due.
    pub fn tonight(&self) -> Week {
        let league_night = self.today.and_then(|today| self.league_night_on(today));
        let make_up = self.make_ups_today().into_iter().find(|(week, sheet)| self.lacks_scores(sheet, *week));
        league_night.or(make_up.map(|(week, _)| week)).unwrap_or_else(|| self.week_to_score())
    }

    /// Returns the week that the scoreboard shows. A finished night stays up until the next night's date or
    /// first ball, and a pre-bowl never changes the week.
    pub fn week_on_the_scoreboard(&self) -> Week {
        let league_night = self.today.and_then(|today| self.league_night_on(today));
        let make_up = || self.make_ups_today().first().map(|&(week, _)| week);
        let being_bowled = || {
            let games = self.lines().flat_map(|line| &line.games).map(|played| played.game);
            let games: Vec<_> = games.filter(|game| !self.is_pre_bowl(game)).collect();
            let week = games.iter().max_by_key(|game| game.version)?.placement.week;
            let is_live = |game: &&Game| game.placement.week == week && game.score.is_in_progress();
            games.iter().any(is_live).then_some(week)
        };
        let week = league_night.or_else(make_up).or_else(being_bowled);
        week.unwrap_or_else(|| self.on_the_schedule(self.last_week_begun()))
    }

    /// Returns the league night that is still to be bowled. That is today's night until its scores are all in,
    /// and then the next. After the last night, the result is a week that is not on the schedule.
    pub fn coming_week(&self) -> Week {
        let league_night = self.today.and_then(|today| self.league_night_on(today));
        league_night.filter(|&week| self.awaits_scores(week)).unwrap_or_else(|| self.next_week())
    }

    /// Returns the night that a team is in the middle of, or else bowls next. Other teams' scores don't advance
    /// it.
    pub fn coming_week_of(&self, team: TeamId) -> Week {
        let current = self.current_week();
        let week = if self.is_still_to_bowl(team, current) { current } else { self.next_week() };
        let Some(today) = self.today else { return week };
        let week = if self.is_only_on_paper(team, week, today) { self.week_after(week) } else { week };

        // A match today comes before that week's match, and so does a make-up on an earlier day.
        let usual_day = self.day_of(team, week);
        let comes_first = |other: Week, day: NaiveDate| {
            let is_a_make_up = self.new_date(team, other).is_some();
            day == today || (is_a_make_up && day > today && usual_day.is_none_or(|usual| day < usual))
        };
        let days = self.season.nights.keys().filter_map(|&other| Some((self.day_of(team, other)?, other)));
        let sooner =
            days.filter(|&(day, other)| comes_first(other, day) && self.team_lacks_scores(team, other));
        sooner.min().map_or(week, |(_, other)| other)
    }

    /// Returns the night that one bowler is in the middle of, or else bowls next. It advances once the bowler's
    /// own last game is over, as it is after a pre-bowl.
    pub fn coming_week_for(&self, person: &Person) -> Week {
        let (member, current) = (self.season.member(person), self.current_week());
        let mut bowled_for = self.lines_in(current, person.id).filter_map(|line| line.team);
        let week = match bowled_for.find(|&team| self.is_still_to_bowl(team, current)) {
            Some(team) => self.coming_week_of(team),
            None => {
                let team = member.team(self.coming_week());
                let teams_week = team.map(|team| self.coming_week_of(team));
                teams_week.filter(|&week| member.team(week) == team).unwrap_or_else(|| self.coming_week())
            }
        };
        let mut last_games =
            self.lines_in(week, person.id).filter_map(|line| line.game(self.season.games_in(week)));
        if last_games.any(|played| played.pins.is_some()) { self.week_after(week.max(current)) } else { week }
    }

    /// Returns the week that is scheduled for this date. If two weeks share the date, returns the first that
    /// still lacks scores.
    pub fn league_night_on(&self, day: NaiveDate) -> Option<Week> {
        let nights = self.season.nights.iter().filter(|(_, night)| night.date == Some(day));
        let weeks: Vec<Week> = nights.map(|(&week, _)| week).collect();
        weeks.iter().find(|&&week| self.awaits_scores(week)).or(weeks.last()).copied()
    }

    /// Returns the date that a team's match is set for, which is the date that it was postponed to, or else the
    /// week's own.
    pub fn day_of(&self, team: TeamId, week: Week) -> Option<NaiveDate> {
        self.new_date(team, week).or(self.season.date(week))
    }

    pub fn is_today(&self, day: Option<NaiveDate>) -> bool {
        day.is_some() && day == self.today
    }

    /// Returns whether the match was postponed, and its new date has not come or is not set.
    pub fn is_put_off(&self, sheet: &Match, week: Week) -> bool {
        self.postponement(sheet, week).is_some_and(|until| until.is_none() || until > self.today)
    }

    /// Returns whether the game was bowled ahead of its team's match.
    pub fn is_pre_bowl(&self, game: &Game) -> bool {
        let at = game.placement;
        let Some((bowled, team)) = at.date.zip(at.team) else { return false };
        match self.day_of(team, at.week) {
            Some(due) => bowled < due,
            None => at.week >= self.current_week(),
        }
    }

    /// Returns whether any match of the week that was not postponed still lacks scores.
    pub fn awaits_scores(&self, week: Week) -> bool {
        let is_open =
            |sheet: &Match| self.postponement(sheet, week).is_none() && self.lacks_scores(sheet, week);
        self.sheets(week).iter().any(is_open)
    }

    fn make_ups_today(&self) -> Vec<(Week, Match)> {
        let mut make_ups = Vec::new();
        for (&week, night) in &self.season.nights {
            let teams = night.postponed.iter().filter(|(_, until)| self.is_today(**until));
            make_ups.extend(teams.map(|(&team, _)| (week, self.sheet_of(team, week))));
        }
        make_ups
    }

    fn team_lacks_scores(&self, team: TeamId, week: Week) -> bool {
        let bowls = self.sheets(week).iter().any(|sheet| sheet.has(team));
        bowls && !self.season.is_carried(week) && self.lacks_scores(&Match::alone(team), week)
    }

    fn has_begun(&self, team: TeamId, week: Week) -> bool {
        self.nights.get(&week).is_some_and(|night| night.lines_of(team).next().is_some())
    }

    /// Returns whether the team has yet to finish a week that is under way. A team with a bye need not bowl, so
    /// it counts only once it has begun.
    fn is_still_to_bowl(&self, team: TeamId, week: Week) -> bool {
        let has_an_opponent =
            self.season.all_meet(week) || self.pairings_of(team, week).iter().any(|it| it.opponent.is_some());
        (has_an_opponent || self.has_begun(team, week))
            && self.postponement(&self.sheet_of(team, week), week).is_none()
            && self.team_lacks_scores(team, week)
    }

    /// Returns whether the night is over by the calendar, though its scores are not in, and the next night is
    /// still to come. A night that was begun yesterday is not over, because it may have run past midnight.
    fn is_only_on_paper(&self, team: TeamId, week: Week, today: NaiveDate) -> bool {
        let Some((day, next)) = self.day_of(team, week).zip(self.season.date(self.week_after(week))) else {
            return false;
        };
        let runs_late = day.succ_opt() == Some(today) && self.has_begun(team, week);
        day < today && today <= next && !runs_late
    }

    /// Returns the week that is due. That is the last week under way while it lacks scores, and then the next
    /// week.
    pub fn week_to_score(&self) -> Week {
        let current = self.current_week();
        let is_ours = current >= Week::FIRST && !self.season.is_carried(current);
        let next = self.week_after(current);
        let stays = is_ours && self.awaits_scores(current);
        let week = if stays || self.season.check_week(next).is_err() { current } else { next };
        self.on_the_schedule(self.week_being_bowled().unwrap_or(week))
    }

    /// Returns a week after the current one that has a game in progress. A week is not under way until a game
    /// is over, but its first ball begins it. A pre-bowl's ball does not.
    pub fn week_being_bowled(&self) -> Option<Week> {
        let is_live = |played: &Played<'_>| played.pins.is_none() && played.game.placement.date.is_none();
        let mut later = self.nights.range(self.current_week().next()..);
        let begun = later.find(|(_, night)| night.lines.iter().flat_map(|line| &line.games).any(is_live));
        begun.map(|(&week, _)| week)
    }

    /// Returns the last week with a ball or a score that is not a pre-bowl.
    pub fn last_week_begun(&self) -> Week {
        self.week_being_bowled().unwrap_or(self.current_week())
    }

    /// Returns the weeks between these two that have no score at all, and have a match that was not begun,
    /// decided or postponed.
    pub fn unbowled_between(&self, after: Week, before: Week) -> Vec<Week> {
        let is_open =
            |week| self.pairings(week).iter().any(|pairing| self.postponement(pairing, week).is_none());
        let between = self.nights.keys().copied().filter(|&week| after < week && week < before);
        between.filter(|&week| !self.is_bowled(week) && is_open(week)).collect()
    }

    /// Returns whether the night itself has taken place, or its points were settled without it.
    pub fn is_bowled(&self, week: Week) -> bool {
        self.season.is_carried(week)
            || self.nights.get(&week).is_some_and(|night| {
                let sides = || night.sides();
                night.is_under_way
                    || sides().any(|side| side.outcome.decided() > Points::ZERO)
                        && sides().all(|side| side.outcome.pending == Points::ZERO)
            })
    }

    /// Returns `week` if the schedule has it, and otherwise the nearest scheduled week. Carried standings can
    /// end on a week outside the schedule.
    pub fn on_the_schedule(&self, week: Week) -> Week {
        if self.season.check_week(week).is_ok() {
            return week;
        }
        let weeks = || self.season.nights.keys().copied();
        weeks().find(|&later| later > week).or(weeks().next_back()).unwrap_or(Week::FIRST)
    }
}
