//! A match that wasn't simply bowled: postponed, forfeited, ruled on, or with a game cut short.

use std::cmp::Reverse;

use chrono::NaiveDate;

use super::{
    LineupSlot, OnConflict, WeekDraft, check_game, recorded_game, schedule::check_date, scheduled_night,
    usual_position,
};
use crate::league::{
    Action, Counts, Forfeit, GameEvent, Input, Match, Placement, Points, Refusal, Score, SeasonEvent, TeamId,
    Week, refuse, rules::Unopposed, warning,
};

impl WeekDraft {
    /// Postpones a team's match, and its opponent's too if they meet all night. Scores that come without a date
    /// then take the new date.
    pub fn postpone(&mut self, team: TeamId, week: Week, until: Option<NaiveDate>) -> Result<(), Refusal> {
        check_date(self, until)?;
        check_has_a_match(self, team, week)?;
        if self.season().playoff_in(week).is_some() {
            refuse!(
                InvalidValue,
                "week {week} is a playoff's",
                Action::WeekMove.with(Input::Week, week).purpose("to change its date")
            );
        }
        self.question_make_up_date(team, week, until)?;
        for team in self.season().only_match(team, week).unwrap_or(Match::alone(team)).teams() {
            if scheduled_night(self, week)?.postponed.get(&team) != Some(&until) {
                self.season_event(SeasonEvent::MatchPostponed { week, team, until })?;
            }
            if has_games(self, team, week, |_| true) {
                self.warn(warning!(
                    Unchanged,
                    "the scores already recorded keep their date",
                    Action::CorrectDate.with(Input::Week, week).purpose("to change it")
                ));
            }
        }
        Ok(())
    }

    fn question_make_up_date(
        &mut self,
        team: TeamId,
        week: Week,
        until: Option<NaiveDate>,
    ) -> Result<(), Refusal> {
        let night = scheduled_night(self, week)?;
        let agreed = night.postponed.get(&team).copied().flatten();
        let region = self.league().region;
        match (until, agreed, night.date) {
            (None, Some(agreed), _) => self.warn(warning!(
                ProbableMistake,
                format!(
                    "the make-up is set for {agreed}, and this takes that date away",
                    agreed = region.date(agreed)
                ),
                "give its date to keep it"
            )),
            (Some(until), _, Some(own_night)) if until < own_night => self.warn(warning!(
                ProbableMistake,
                format!(
                    "{until} is before week {week}'s own night, {own_night}",
                    until = region.date(until),
                    own_night = region.date(own_night)
                ),
                "check the date"
            )),
            _ => {}
        }
        Ok(())
    }

    /// Corrects the date of these teams' games. Only the games that have the most common date change, so a pre-
    /// bowl keeps its own.
    pub fn date_games(&mut self, teams: &[TeamId], week: Week, date: NaiveDate) -> Result<(), Refusal> {
        self.season().check_week(week)?;
        let games = self.games_of_week(week);
        let games: Vec<_> = games
            .filter(|game| game.placement.team.is_some_and(|team| teams.contains(&team)))
            .map(|game| (game.id, game.placement))
            .collect();
        let count = |day| games.iter().filter(|(_, at)| at.date == day).count();
        let Some(usual) = games.iter().map(|(_, at)| at.date).max_by_key(|&day| (count(day), Reverse(day)))
        else {
            let name = teams.first().map_or("", |&team| self.season().team_name(team));
            refuse!(
                UnknownGame,
                "{name} has no scores in week {week}",
                "give the date with them, when you record them"
            );
        };
        for (id, at) in games.into_iter().filter(|(_, at)| at.date == usual) {
            self.move_game(id, Placement { date: Some(date), ..at })?;
        }
        Ok(())
    }

    /// Declares that a team forfeits these games. An empty list withdraws the declaration.
    pub fn declare_forfeit(
        &mut self,
        team: TeamId,
        week: Week,
        mut games: Vec<u8>,
        opponent: Option<Unopposed>,
    ) -> Result<(), Refusal> {
        check_has_a_match(self, team, week)?;
        let last = self.season().games_in(week);
        if let Some(game) = games.iter().find(|game| !(1..=last).contains(game)) {
            refuse!(InvalidValue, "week {week} has no game {game}", "give 1 to {last}");
        }
        games.sort_unstable();
        games.dedup();
        let declared = scheduled_night(self, week)?.forfeits.get(&team);
        let wanted = if games.is_empty() { None } else { Some(Forfeit { games: games.clone(), opponent }) };
        if declared == wanted.as_ref() {
            return Ok(());
        }
        self.is_correction |= declared.is_some() || has_games(self, team, week, |game| games.contains(&game));
        self.season_event(SeasonEvent::ForfeitDeclared { week, team, games, opponent })
    }

    /// The board gives the team `won` of the match's points, and its opponent `theirs` or else the rest.
    /// With several opponents, it is about this team's whole night alone. `None` withdraws the ruling.
    pub fn rule_on_points(
        &mut self,
        team: TeamId,
        week: Week,
        won: Option<Points>,
        theirs: Option<Points>,
    ) -> Result<(), Refusal> {
        check_has_a_match(self, team, week)?;
        if won.is_some() && self.season().playoff_in(week).is_some() {
            let forfeit = Action::MatchForfeit.with(Input::Week, week).purpose("to put a team out");
            refuse!(InvalidValue, "week {week} is a playoff's, which has no points to rule on", forfeit);
        }
        let only_match = self.season().only_match(team, week);
        let opponent = only_match.as_ref().and_then(|pairing| pairing.opponent_of(team));
        if won.is_some() && only_match.is_none() {
            let problem = format!("{} has several opponents in week {week}", self.season().team_name(team));
            if theirs.is_some() {
                refuse!(InvalidValue, problem, "rule on each team's points apart");
            }
            self.warn(warning!(
                Unchanged,
                "{problem}, and their points stay as they are",
                "rule on each that is to change"
            ));
        }
        if won.is_some() && scheduled_night(self, week)?.counts != Counts::Everything {
            refuse!(
                InvalidValue,
                "week {week} doesn't count for points",
                Action::WeekCount.with(Input::Week, week).purpose("to change that")
            );
        }
        if theirs.is_some() && opponent.is_none() {
            refuse!(
                InvalidValue,
                format!("{} has a bye in week {week}, so no opponent", self.season().team_name(team))
            );
        }
        let on_offer = self.season().match_points(team, week);
        let given: Points = won.into_iter().chain(theirs).sum();
        if given > on_offer {
            refuse!(InvalidValue, "a match in week {week} has {on_offer} points, so {given} can't be given");
        }
        let theirs = won.map(|won| theirs.unwrap_or(on_offer - won));
        for (team, won) in [(team, won)].into_iter().chain(opponent.map(|opponent| (opponent, theirs))) {
            if scheduled_night(self, week)?.rulings.get(&team) != won.as_ref() {
                self.is_correction = true;
                self.season_event(SeasonEvent::PointsRuled { week, team, won })?;
            }
        }
        Ok(())
    }

    /// Records a game that its bowler didn't bowl from end to end. It may close a card that is in progress.
    pub fn record_partial(
        &mut self,
        slot: LineupSlot,
        number: u8,
        score: Score,
        on_conflict: OnConflict,
    ) -> Result<(), Refusal> {
        score.check(self.season().scoring_in(slot.week))?;
        if let Score::Shared { substitute, .. } = score {
            let person = self.person(substitute)?;
            let bowls_already =
                recorded_game(self, LineupSlot { bowler: Some(substitute), ..slot }, number, |_| false)
                    .is_some_and(|game| game.score.is_in_lineup());
            if bowls_already || person.is(slot.bowler) {
                refuse!(
                    BowlerTwice,
                    format!("{} is already in game {number}", person.name()),
                    "name another substitute"
                );
            }
        }
        let id = match recorded_game(self, slot, number, |_| false).cloned() {
            Some(game) if game.score.is_in_progress() && game.placement.team == slot.team => {
                self.game_event(game.id, GameEvent::ScoreCorrected { score }).map(|()| game.id)
            }
            Some(game) => self.reconcile(game.id, slot, score, on_conflict).map(|()| game.id),
            None => {
                let position = slot.position.or_else(|| usual_position(self, slot, number));
                self.record_game(LineupSlot { position, ..slot }, number, score)
            }
        }?;
        check_game(self, id)
    }
}

fn check_has_a_match(draft: &WeekDraft, team: TeamId, week: Week) -> Result<(), Refusal> {
    scheduled_night(draft, week)?;
    if !draft.season().has_a_match(team, week, None) {
        refuse!(
            InvalidValue,
            format!("{} has no match in week {week}", draft.season().team_name(team)),
            "check the week",
            Action::SchedulePair.with(Input::Week, week)
        );
    }
    Ok(())
}

fn has_games(draft: &WeekDraft, team: TeamId, week: Week, numbered: impl Fn(u8) -> bool) -> bool {
    let mut games = draft.games_of_week(week);
    games.any(|game| game.placement.team == Some(team) && numbered(game.placement.number))
}
