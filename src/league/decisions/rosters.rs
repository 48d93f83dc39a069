//! Decisions about who is on each team, and about the averages and totals that bowlers bring with them.

use std::ops::RangeBounds;

use super::{SeasonDraft, WeekDraft, check_average, check_highs};
use crate::league::{
    BowlerId, CarriedTotals, Entering, Game, GameId, Holder, LastGames, Membership, Placement, Refusal,
    SeasonEvent, Tally, TeamId, Week, names, refuse, warning,
};

const MOST_CARRIED_GAMES: i32 = 10_000;

impl WeekDraft {
    /// Overrides an average for one night. `None` removes the override.
    pub fn override_average(
        &mut self,
        holder: Holder,
        week: Week,
        average: Option<i32>,
    ) -> Result<(), Refusal> {
        check_average(average, self.season().scoring())?;
        if self.season().average_override(self.people(), holder, week) == average {
            return Ok(());
        }
        self.season().check_week(week)?;
        self.season_event(SeasonEvent::AverageOverridden { week, holder, average })
    }

    /// Overrides a handicap for one night. `None` removes the override.
    pub fn override_handicap(
        &mut self,
        holder: Holder,
        week: Week,
        handicap: Option<i32>,
    ) -> Result<(), Refusal> {
        let most = self.season().scoring().perfect();
        if let Some(handicap) = handicap.filter(|handicap| !(-most..=most).contains(handicap)) {
            refuse!(InvalidValue, "{handicap} is not a possible handicap", "give -{most} to {most}");
        }
        if self.season().handicap_override(self.people(), holder, week) == handicap {
            return Ok(());
        }
        self.season().check_week(week)?;
        self.season_event(SeasonEvent::HandicapOverridden { week, holder, handicap })
    }
}

impl SeasonDraft {
    pub fn carry_last_games(&mut self, games: LastGames) -> Result<(), Refusal> {
        if self.season().last_games.bowlers == games.bowlers {
            return Ok(());
        }
        let reaches_back =
            |game: &Game| self.season().rules_in(game.placement.week).average.last_games.is_some();
        let changes_averages = self.games().any(reaches_back);
        self.is_correction |= changes_averages;
        self.season_event(SeasonEvent::LastGamesCarried { games })
    }

    /// Sets a bowler's membership starting with week `from`. Scores stay with the team that they were bowled
    /// for.
    pub fn assign(&mut self, bowler: BowlerId, to: Membership, from: Week) -> Result<(), Refusal> {
        from.check()?;
        if self.season().member(self.person(bowler)?).membership(from) == Some(to) {
            return Ok(());
        }
        let before = games_as_substitute(self, bowler)?;
        self.season_event(SeasonEvent::BowlerAssigned { bowler, from, to })?;
        self.is_correction |= games_as_substitute(self, bowler)? != before;
        Ok(())
    }

    /// Sets the team's usual order, comparing it with the roster in `week`. Bowlers who are not listed come
    /// after those who are.
    pub fn set_lineup(&mut self, team: TeamId, bowlers: Vec<BowlerId>, week: Week) -> Result<(), Refusal> {
        let roster: Vec<_> =
            self.season().roster(self.people(), team, week).iter().map(|person| person.id).collect();
        let on_roster: Vec<_> = bowlers.iter().copied().filter(|bowler| roster.contains(bowler)).collect();
        if roster.starts_with(&on_roster) {
            return Ok(());
        }
        self.season_event(SeasonEvent::LineupSet { team, bowlers })
    }

    pub fn set_class(&mut self, bowler: BowlerId, class: Option<&str>) -> Result<(), Refusal> {
        let class = class.map(names::tidy).transpose()?.map(|class| names::key(&class));
        if self.season().member(self.person(bowler)?).class == class {
            return Ok(());
        }
        self.is_correction |= has_bowled(self, bowler)?;
        self.season_event(SeasonEvent::ClassSet { bowler, class })
    }

    pub fn set_entering_average(
        &mut self,
        bowler: BowlerId,
        entering: Option<Entering>,
    ) -> Result<(), Refusal> {
        let average = entering.as_ref().map(|entering| entering.average);
        check_average(average, self.season().scoring())?;
        if self.season().member(self.person(bowler)?).entering.as_ref().map(|old| old.average) == average {
            return Ok(());
        }
        self.is_correction |= has_bowled(self, bowler)?;
        self.season_event(SeasonEvent::EnteringAverageSet { bowler, entering })
    }

    pub fn carry_totals(&mut self, bowler: BowlerId, carried: CarriedTotals) -> Result<(), Refusal> {
        let Tally { pins, games } = carried.tally;
        if games > MOST_CARRIED_GAMES || !carried.tally.is_possible(self.season().scoring()) {
            refuse!(
                InvalidValue,
                "{pins} pins can't come from {games} games",
                "give both the carried pins and their games"
            );
        }
        check_highs(carried.highs, 1, self.season().rules_in(Week::FIRST).games, self.season().scoring())?;
        if self.season().member(self.person(bowler)?).carried == carried {
            return Ok(());
        }
        if pins < games {
            self.warn(warning!(
                ProbableMistake,
                "{pins} pins in {games} games is an average of 0",
                "check that the two are not swapped"
            ));
        }
        self.is_correction |= has_bowled(self, bowler)?;
        self.season_event(SeasonEvent::TotalsCarried { bowler, carried })
    }

    /// Fixes a bowler's average starting with week `from`. `None` ends every standing override from that week
    /// on.
    pub fn fix_average(&mut self, bowler: BowlerId, from: Week, average: Option<i32>) -> Result<(), Refusal> {
        check_average(average, self.season().scoring())?;
        from.check()?;
        let member = self.season().member(self.person(bowler)?).into_owned();
        let mut starts = vec![from];
        if average.is_none() {
            starts.extend(member.fixed_averages.range(from.next()..).map(|(&week, _)| week));
        }
        for from in starts {
            if member.fixed_average(from) != average {
                self.is_correction |= has_bowled_in(self, bowler, from..)?;
                self.season_event(SeasonEvent::AverageFixed { bowler, from, average })?;
            }
        }
        Ok(())
    }
}

/// Returns the games that the bowler bowled as a substitute. Such games win no award.
fn games_as_substitute(draft: &SeasonDraft, bowler: BowlerId) -> Result<Vec<GameId>, Refusal> {
    let person = draft.person(bowler)?;
    let member = draft.season().member(person);
    let is_substitute = |at: Placement| person.is(at.bowler) && at.team != member.team(at.week);
    Ok(draft.games().filter(|game| is_substitute(game.placement)).map(|game| game.id).collect())
}

/// Whether the bowler has a game this season, so that a change to their figures would affect a recorded
/// night.
pub fn has_bowled(draft: &SeasonDraft, bowler: BowlerId) -> Result<bool, Refusal> {
    has_bowled_in(draft, bowler, ..)
}

pub fn has_bowled_in(
    draft: &SeasonDraft,
    bowler: BowlerId,
    weeks: impl RangeBounds<Week>,
) -> Result<bool, Refusal> {
    let person = draft.person(bowler)?;
    Ok(draft.games().any(|game| person.is(game.placement.bowler) && weeks.contains(&game.placement.week)))
}
