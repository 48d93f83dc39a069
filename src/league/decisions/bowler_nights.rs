//! Records a night from a sheet's rows, a grid's lines, or one bowler's scores.

use super::{
    LineupSlot, NightInLineup, OnConflict, WeekDraft, games::no_bowler, given_night::BowlerNight, team_of,
};
use crate::league::{At, BowlerId, Code, Problems, Refusal, TeamId, Week, names, refusal, refuse};

impl WeekDraft {
    /// Records these bowlers' nights in one week. The week's games must be loaded.
    pub fn record_night(
        &mut self,
        week: Week,
        bowler_nights: &[BowlerNight],
        on_conflict: OnConflict,
        add: bool,
        problems: &mut Problems,
    ) {
        let slot = |bowler_night| self.slot(bowler_night, Ok(week), add, problems);
        let mut in_lineup: Vec<_> = bowler_nights.iter().filter_map(slot).collect();
        self.record_in_lineup(&mut in_lineup, on_conflict, problems);
    }

    /// Finds the team and the bowler for a bowler's night. Errors in either are reported even when the week is
    /// refused.
    pub fn slot<'o>(
        &mut self,
        bowler_night: &'o BowlerNight,
        week: Result<Week, Refusal>,
        add: bool,
        problems: &mut Problems,
    ) -> Option<NightInLineup<'o>> {
        if !bowler_night.is_blank() {
            return self.find_slot(bowler_night, week, add, problems);
        }
        // An unused row of a blank sheet may name anyone, so its errors are ignored. The only thing that it
        // can add is a known bowler's position.
        bowler_night
            .position
            .and_then(|_| self.find_slot(bowler_night, week, false, &mut Problems::default()))
    }

    fn find_slot<'o>(
        &mut self,
        bowler_night: &'o BowlerNight,
        week: Result<Week, Refusal>,
        add: bool,
        problems: &mut Problems,
    ) -> Option<NightInLineup<'o>> {
        let week = problems
            .note(&bowler_night.place, week.and_then(|week| self.season().check_week(week).map(|()| week)));
        let find_team = |At { value, place }: &At<String>| {
            problems.note(place, self.season().find_team(value).map(|team| team.id))
        };
        let named_team = bowler_night.team.as_ref().map(find_team);
        let place = bowler_night.bowler.as_ref().map_or(&bowler_night.place, |bowler| &bowler.place);
        let bowler = problems.note(place, self.bowler_of(bowler_night, named_team.flatten().zip(week), add));
        let week = week?;
        let bowler = bowler?;
        let team = match (named_team, bowler) {
            (Some(team), _) => team?,
            (None, Some(bowler)) => problems.note(place, team_of(self, bowler, week))?,
            (None, None) => {
                problems.note(place, Err(refusal!(UnknownTeam, "a vacancy needs its team's name")))?
            }
        };
        Some(NightInLineup::new(
            bowler_night,
            LineupSlot {
                week,
                bowler,
                team: Some(team),
                position: bowler_night.position,
                date: bowler_night.date,
            },
        ))
    }

    /// Returns the bowler whose night this is. A vacancy gives `None`, unless it names a bowler who belongs on
    /// the team.
    fn bowler_of(
        &mut self,
        bowler_night: &BowlerNight,
        team: Option<(TeamId, Week)>,
        add: bool,
    ) -> Result<Option<BowlerId>, Refusal> {
        let name = bowler_night.bowler.as_ref().map(|name| name.value.as_str());
        if bowler_night.is_vacancy() {
            // The name on a vacancy matters only if that person belongs on the team, because the vacancy may
            // then be a correction of their score.
            let belongs =
                |bowler: &BowlerId| team.is_none_or(|(team, week)| team_of(self, *bowler, week) == Ok(team));
            return Ok(name
                .and_then(|name| self.people().find(name).ok())
                .map(|person| person.id)
                .filter(belongs));
        }
        self.bowler_named(name, bowler_night.member_id.as_deref(), team, add).map(Some)
    }

    /// Finds the bowler of a score that isn't a vacancy's. With `add`, an unknown bowler is added.
    pub fn bowler_named(
        &mut self,
        name: Option<&str>,
        member_id: Option<&str>,
        team: Option<(TeamId, Week)>,
        add: bool,
    ) -> Result<BowlerId, Refusal> {
        let name =
            name.ok_or_else(|| Refusal { code: Code::UnknownBowler, ..no_bowler().fix("add the name") })?;
        if names::is_vacancy(name) && self.people().matching(name).is_empty() {
            refuse!(
                UnknownBowler,
                "\"{name}\" is nobody, but has a score",
                "name who bowled it",
                "write v for a vacancy's game"
            );
        }
        self.find_or_add(name, member_id, team, add)
    }
}
