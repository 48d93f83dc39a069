//! Recording a night from what someone gives: a sheet's rows, a grid's lines, or one bowler's scores.

use chrono::NaiveDate;

use super::{Draft, LineupSlot, OnConflict, Seated, games::no_bowler};
use crate::league::{
    At, BowlerId, Code, Place, Problems, Refusal, Score, TeamId, Week, names, refusal, refuse,
};

/// One bowler's or vacancy's night, with names and not ids. It changes only the games that it has.
#[derive(Debug, Clone, Default)]
pub struct BowlerNight {
    pub place: Place,
    pub team: Option<At<String>>,
    pub bowler: Option<At<String>>,
    pub member_id: Option<String>,
    pub position: Option<u8>,
    pub date: Option<NaiveDate>,
    pub games: Vec<At<GivenGame>>,
    pub average_override: Option<At<i32>>,
    pub handicap_override: Option<At<i32>>,
}

#[derive(Debug, Clone)]
pub struct GivenGame {
    /// Which game of the night.
    pub number: u8,
    pub score: Score,
}

impl BowlerNight {
    pub fn is_vacancy(&self) -> bool {
        !self.games.is_empty() && self.games.iter().all(|game| game.value.score == Score::Vacant)
    }

    pub fn is_blank(&self) -> bool {
        self.games.is_empty() && self.average_override.is_none() && self.handicap_override.is_none()
    }
}

impl Draft {
    /// The week's games must be loaded.
    pub fn record_night(
        &mut self,
        week: Week,
        bowler_nights: &[BowlerNight],
        on_conflict: OnConflict,
        add: bool,
        problems: &mut Problems,
    ) {
        let seat = |bowler_night| self.seat(bowler_night, Ok(week), add, problems);
        let mut seated: Vec<_> = bowler_nights.iter().filter_map(seat).collect();
        self.record_seated(&mut seated, on_conflict, problems);
    }

    /// Finds its team and its bowler. Their faults are listed even where its week is refused.
    pub fn seat<'o>(
        &mut self,
        bowler_night: &'o BowlerNight,
        week: Result<Week, Refusal>,
        add: bool,
        problems: &mut Problems,
    ) -> Option<Seated<'o>> {
        if !bowler_night.is_blank() {
            return self.find_seat(bowler_night, week, add, problems);
        }
        // A blank sheet's unused row may name anyone. Only a known bowler's position can be news.
        bowler_night
            .position
            .and_then(|_| self.find_seat(bowler_night, week, false, &mut Problems::default()))
    }

    fn find_seat<'o>(
        &mut self,
        bowler_night: &'o BowlerNight,
        week: Result<Week, Refusal>,
        add: bool,
        problems: &mut Problems,
    ) -> Option<Seated<'o>> {
        let week = problems
            .note(&bowler_night.place, week.and_then(|week| self.season().check_week(week).map(|()| week)));
        let find_team = |At { value, place }: &At<String>| {
            problems.note(place, self.season().find_team(value).map(|team| team.id))
        };
        let named_team = bowler_night.team.as_ref().map(find_team);
        let place = bowler_night.bowler.as_ref().map_or(&bowler_night.place, |bowler| &bowler.place);
        let bowler = problems.note(place, self.bowler_of(bowler_night, named_team.flatten().zip(week), add));
        let (week, bowler) = (week?, bowler?);
        let team = match (named_team, bowler) {
            (Some(team), _) => team?,
            (None, Some(bowler)) => problems.note(place, self.team_of(bowler, week))?,
            (None, None) => {
                problems.note(place, Err(refusal!(UnknownTeam, "a vacancy needs its team's name")))?
            }
        };
        Some(Seated::new(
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

    /// `None` for a vacancy.
    fn bowler_of(
        &mut self,
        bowler_night: &BowlerNight,
        team: Option<(TeamId, Week)>,
        add: bool,
    ) -> Result<Option<BowlerId>, Refusal> {
        let name = bowler_night.bowler.as_ref().map(|name| name.value.as_str());
        if bowler_night.is_vacancy() {
            // Its name means something only if that person belongs there: the vacancy may be a correction.
            let belongs =
                |bowler: &BowlerId| team.is_none_or(|(team, week)| self.team_of(*bowler, week) == Ok(team));
            return Ok(name
                .and_then(|name| self.people().find(name).ok())
                .map(|person| person.id)
                .filter(belongs));
        }
        self.bowler_named(name, bowler_night.member_id.as_deref(), team, add).map(Some)
    }

    /// Whose a score is that isn't a vacancy's.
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
