//! Given a league, when a decision is made, then those events or that refusal. Everyone here is made up.

mod nights;
mod probable_mistakes;
mod undo;

use super::*;
use crate::league::{Details, Membership, Rules, WarningCode, Week};

/// What has been recorded so far.
pub struct Given(Draft);

pub struct Then<T>(Draft, Result<T, Vec<Refusal>>);

impl Given {
    /// Owls (Ann, Bo) and Larks (Cy, Di) bowl two games a night, with no schedule.
    pub fn doubles() -> Self {
        Self(Draft::new(State::default(), EntryNumber(1), Position(0))).and(|draft| {
            draft.found_league("Doubles")?;
            draft.start_season("2026-27", Some(Rules::new(2, 2)))?;
            for (team, bowlers) in [("Owls", ["Ann", "Bo"]), ("Larks", ["Cy", "Di"])] {
                let team = draft.form_team(team, None)?;
                for name in bowlers {
                    let bowler = draft.register(Details::named(name))?;
                    draft.assign(bowler, Membership::Team(team), Week::FIRST)?;
                }
            }
            Ok::<_, Refusal>(())
        })
    }

    /// With one more entry.
    pub fn and<T, E: Refusals>(self, decide: impl FnOnce(&mut Draft) -> Result<T, E>) -> Self {
        let Then(done, outcome) = self.when(decide);
        assert_eq!(outcome.err(), None);
        let entry = EntryNumber(done.entry.0 + 1);
        let after = Position(done.next_position() - 1);
        Self(Draft { season_id: done.season_id, ..Draft::new(done.state, entry, after) })
    }

    pub fn when<T, E: Refusals>(mut self, decide: impl FnOnce(&mut Draft) -> Result<T, E>) -> Then<T> {
        let outcome = decide(&mut self.0).map_err(Refusals::all);
        Then(self.0, outcome)
    }
}

impl<T> Then<T> {
    /// Each as its type, and a game's with whose it then is: `GameRecorded Ann Owls#1 game 1: 150`.
    #[track_caller]
    pub fn then(self, expected: &[&str]) -> Self {
        assert_eq!(self.1.as_ref().err(), None);
        assert_eq!(self.0.events.iter().map(|recorded| self.shown(recorded)).collect::<Vec<_>>(), expected);
        self
    }

    #[track_caller]
    pub fn with_warnings(self, expected: &[WarningCode]) {
        assert_eq!(self.0.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(), expected);
    }

    #[track_caller]
    pub fn and_is_a_correction(self) {
        assert!(self.0.is_correction);
    }

    #[track_caller]
    pub fn then_refused(self, expected: &[Code]) -> Vec<Refusal> {
        let refusals = self.1.err().unwrap_or_default();
        assert_eq!(refusals.iter().map(|refusal| refusal.code).collect::<Vec<_>>(), expected, "{refusals:?}");
        refusals
    }

    fn shown(&self, recorded: &Recorded) -> String {
        let kind = recorded.event.encode().unwrap().kind;
        let Stream::Game(_, id) = recorded.stream else { return kind.into() };
        let Game { placement: at, score, .. } = self.0.game(id).unwrap();
        let team = self.0.season().team_name(at.team.unwrap());
        let position = at.position.unwrap_or_default();
        format!("{kind} {} {team}#{position} game {}: {score}", self.0.who(*at), at.number)
    }
}

pub trait Refusals {
    fn all(self) -> Vec<Refusal>;
}

impl Refusals for Refusal {
    fn all(self) -> Vec<Refusal> {
        vec![self]
    }
}

impl Refusals for Vec<Refusal> {
    fn all(self) -> Self {
        self
    }
}
