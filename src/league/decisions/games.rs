//! Decisions that record games, either whole or ball by ball.

use chrono::NaiveDate;

use super::{
    LeagueDraft, WeekDraft,
    game_names::{bowler_name, game_name},
    schedule::check_date,
    scoring::check_scoring,
};
use crate::{
    league::{
        Action, BowlerId, Code, Fix, Game, GameEvent, GameId, Input, Placement, Refusal, Score, Step, TeamId,
        Week, refusal, refuse, warning,
    },
    scoring::{self, Ball},
};

/// Who bowls for which team on one night. A position or date of `None` is left as recorded, or is derived.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineupSlot {
    pub week: Week,
    /// The bowler, or `None` for a vacancy.
    pub bowler: Option<BowlerId>,
    /// The team, or `None` in imported history.
    pub team: Option<TeamId>,
    pub position: Option<u8>,
    pub date: Option<NaiveDate>,
}

/// What to do when the input differs from a recorded fact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnConflict {
    Refuse,
    Correct,
}

impl OnConflict {
    pub fn correct_if(correct: bool) -> Self {
        if correct { Self::Correct } else { Self::Refuse }
    }
}

impl LeagueDraft {
    /// Refuses a change to a recorded fact unless corrections are allowed, in which case the entry is marked as
    /// a correction.
    pub fn differs(
        &mut self,
        on_conflict: OnConflict,
        difference: impl std::fmt::Display,
    ) -> Result<(), Refusal> {
        if on_conflict == OnConflict::Refuse {
            refuse!(DiffersFromRecord, "{difference}", Fix::from(Step::Correct).purpose("to change it"));
        }
        self.is_correction = true;
        Ok(())
    }
}

impl WeekDraft {
    /// Records a new game. Call [`check_game`] to check its placement once the whole sheet is recorded.
    pub fn record_game(&mut self, slot: LineupSlot, number: u8, score: Score) -> Result<GameId, Refusal> {
        score.check(self.season().scoring_in(slot.week))?;
        let placement = self.place(slot, number, &score)?;
        let id = GameId(self.next_position());
        match &score {
            Score::Balls(card) => {
                let Some((&ball, rest)) = card.balls().split_first() else {
                    refuse!(InvalidValue, "a game needs at least one ball");
                };
                self.game_event(id, GameEvent::FirstBallRolled { placement, ball, scoring: card.system() })?;
                self.add_balls(id, rest)?;
            }
            _ => self.game_event(id, GameEvent::GameRecorded { placement, score })?,
        }
        Ok(id)
    }

    /// Adds the ball that a mark stands for. A first ball also starts the game.
    pub fn roll(&mut self, slot: LineupSlot, number: u8, mark: &str) -> Result<GameId, Refusal> {
        let recorded = recorded_game(self, slot, number, |_| false);
        let mut card = match recorded {
            None => Box::new(scoring::Game::under(self.season().scoring_in(slot.week))),
            Some(game) if game.placement.team != slot.team => {
                refuse!(
                    BowlerTwice,
                    format!("{} is for another team", game_name(self, game)),
                    "leave the team out, or correct that game"
                )
            }
            Some(Game { score: Score::Balls(card), .. }) => card.clone(),
            Some(game) => refuse!(
                DiffersFromRecord,
                format!("{} is already recorded as {}", game_name(self, game), game.score),
                "correct it, or void it first"
            ),
        };
        let ball = card.roll_mark(mark).map_err(|error| Code::IllegalBall.because(error))?;
        if let Some(id) = recorded.map(|game| game.id) {
            return self.add_balls(id, &[ball]).map(|()| id);
        }
        let position = slot.position.or_else(|| usual_position(self, slot, number));
        let id = self.record_game(LineupSlot { position, ..slot }, number, Score::Balls(card))?;
        check_game(self, id).map(|()| id)
    }

    pub(super) fn add_balls(&mut self, game: GameId, balls: &[Ball]) -> Result<(), Refusal> {
        balls.iter().try_for_each(|&ball| self.game_event(game, GameEvent::BallRolled(ball)))
    }

    fn place(&mut self, slot: LineupSlot, number: u8, score: &Score) -> Result<Placement, Refusal> {
        let LineupSlot { week, bowler, team, .. } = slot;
        self.season().check_week(week)?;
        if number == 0 || slot.position == Some(0) {
            refuse!(InvalidValue, "games and lineup positions count from 1");
        }
        check_has_bowler(bowler, *score == Score::Vacant)?;
        check_date(self, slot.date)?;
        let night = self.season().nights.get(&week);
        let postponed = team.and_then(|team| night?.postponed.get(&team).copied());
        if (postponed, slot.date) == (Some(None), None) {
            // Later nights' averages and handicaps depend on when a postponed match was bowled, so its date is
            // never guessed.
            let name = team.map_or("", |team| self.season().team_name(team));
            let refusal = refusal!(
                InvalidValue,
                "{name}'s match in week {week} was postponed, so its scores need the day that they were bowled",
                Input::Date,
                Action::MatchPostpone
                    .with(Input::Week, week)
                    .with(Input::Team, name)
                    .purpose("to set the make-up's date")
            );
            return Err(refusal.about(Input::Date));
        }
        let date = own_date(self, week, slot.date.or(postponed.flatten()));
        let position = position_for(self, slot, number, score);
        if let Some(team) = team.filter(|&team| !self.season().has_a_match(team, week, Some(number))) {
            let season = self.season();
            let name = season.team_name(team);
            let problem = if season.has_a_match(team, week, None) {
                format!("{name} has no match in game {number} of week {week}, so that game wins no points")
            } else if season.nights.values().any(|night| !night.matches.is_empty()) {
                format!("{name} has no match in week {week}, so its games win no points")
            } else {
                "the season has no matches yet, so these games win no points until it has a schedule"
                    .to_owned()
            };
            self.warn(warning!(NoMatch, problem));
        }
        Ok(Placement { week, number, bowler, team, position, date })
    }
}

/// Returns the team that a bowler bowls for in a week: the team for which they already have a game, or else
/// their own.
pub fn team_of(draft: &WeekDraft, bowler: BowlerId, week: Week) -> Result<TeamId, Refusal> {
    let person = draft.person(bowler)?;
    let own = draft.season().member(person).team(week);
    let theirs = draft.games_of_person(week, person).into_iter();
    let tonight: Vec<_> = theirs.filter_map(|game| game.placement.team).collect();
    match own.filter(|own| tonight.contains(own)).or(tonight.first().copied()).or(own) {
        Some(team) => Ok(team),
        None => refuse!(
            UnknownTeam,
            format!("{} is on no team in week {week}", person.name()),
            "name the team that they bowl for"
        ),
    }
}

/// Returns the lineup slot's game `number`, if it is recorded. A bowler has one game of each number in a
/// week, and a second only for another team on another date. For a vacancy, it returns the first matching
/// game that isn't `taken`.
pub fn recorded_game(
    draft: &WeekDraft,
    slot: LineupSlot,
    number: u8,
    taken: impl Fn(GameId) -> bool,
) -> Option<&Game> {
    let Some(person) = slot.bowler.and_then(|bowler| draft.people().get(bowler)) else {
        return draft.games_of_team(slot.week, slot.team).into_iter().find(|game| {
            let at = game.placement;
            (at.bowler, at.number) == (None, number)
                && slot.position.is_none_or(|position| at.position == Some(position))
                && !taken(game.id)
        });
    };
    let same_date = |game: &Game| game.placement.date == own_date(draft, slot.week, slot.date);
    let theirs = draft.games_of_person(slot.week, person).into_iter();
    theirs
        .filter(|game| game.placement.number == number)
        .filter(|game| game.placement.team == slot.team || same_date(game))
        .max_by_key(|game| game.placement.team == slot.team)
}

/// Refuses a game whose placement breaks the rules or conflicts with another game.
pub fn check_game(draft: &WeekDraft, id: GameId) -> Result<(), Refusal> {
    let game = draft.game(id)?;
    let Placement { week, number, team, position, bowler, .. } = game.placement;
    check_has_bowler(bowler, game.score == Score::Vacant)?;
    check_scoring(draft, game)?;
    let season = draft.season();
    let team_size = season.rules_in(week).team_size;
    let games = season.games_in(week);
    if game.score == Score::Excused && !season.rules_in(week).absent.excused {
        refuse!(
            InvalidValue,
            format!(
                "{} is marked as excused in week {week}, and the league's rules excuse no absence then",
                bowler_name(draft, game.placement)
            ),
            "type a for absent",
            Fix::change_setting("absent.excused")
        );
    }
    if let Some(person) = bowler.and_then(|bowler| draft.people().get(bowler)) {
        let clashes = |other: &Game| other.id != id && other.placement.clashes_with(game.placement);
        if draft.games_of_person(week, person).into_iter().any(clashes) {
            refuse!(
                BowlerTwice,
                format!("{} is in game {number} of week {week} twice", person.name()),
                "keep one"
            );
        }
    }
    let (Some(team), Some(position)) = (team, position) else { return Ok(()) };
    let team_name = season.team_name(team);
    if number > games {
        let plural = if games == 1 { "" } else { "s" };
        refuse!(
            InvalidValue,
            "week {week} has {games} game{plural}, so game {number} can only be an extra one, as in x187"
        );
    }
    if position > team_size {
        refuse!(
            LineupFull,
            format!(
                "{team_name} has {team_size} positions in game {number} of week {week}, and {} would be number {position}",
                bowler_name(draft, game.placement)
            ),
            "leave someone out, mark a pacer as in p187, or give the position to take over in a correction"
        );
    }
    let mut others = draft.games_of_team(week, Some(team)).into_iter().filter(|other| other.id != id);
    match others.find(|other| (other.placement.number, other.placement.position) == (number, Some(position)))
    {
        Some(other) => refuse!(
            LineupFull,
            format!(
                "{} and {} both have position {position} for {team_name} in game {number} of week {week}",
                bowler_name(draft, other.placement),
                bowler_name(draft, game.placement)
            ),
            "give each their own"
        ),
        None => Ok(()),
    }
}

/// Returns the date to store with a game. The week's own date is stored as `None`, so that the game moves
/// with its week.
pub(super) fn own_date(draft: &WeekDraft, week: Week, date: Option<NaiveDate>) -> Option<NaiveDate> {
    date.filter(|&date| Some(date) != draft.season().date(week))
}

/// Returns the lineup slot's position, or else the first free one. A game outside a team's lineup has none.
pub(super) fn position_for(draft: &WeekDraft, slot: LineupSlot, number: u8, score: &Score) -> Option<u8> {
    let first_free = || (1..u8::MAX).find(|&position| occupant(draft, slot, number, position).is_none());
    if slot.team.is_some() && score.is_in_lineup() { slot.position.or_else(first_free) } else { None }
}

pub fn occupant(draft: &WeekDraft, slot: LineupSlot, number: u8, position: u8) -> Option<&Game> {
    let mut games = draft.games_of_team(slot.week, slot.team).into_iter();
    games.find(|game| (game.placement.number, game.placement.position) == (number, Some(position)))
}

/// Returns the position that an earlier entry recorded for the bowler on this night, if that position is
/// free in game `number`.
pub fn recorded_position(draft: &WeekDraft, slot: LineupSlot, number: u8) -> Option<u8> {
    let person = draft.people().get(slot.bowler?)?;
    let tonight = draft.games_of_person(slot.week, person).into_iter();
    tonight
        .filter(|game| game.id.0 <= draft.after.0 && game.placement.team == slot.team)
        .filter_map(|game| game.placement.position)
        .next_back()
        .filter(|&position| occupant(draft, slot, number, position).is_none())
}

/// Returns the bowler's recorded position for the night, or else their roster position, if it is free.
/// Balls arrive in any order, so who rolled first must not decide positions.
pub fn usual_position(draft: &WeekDraft, slot: LineupSlot, number: u8) -> Option<u8> {
    let roster = draft.season().roster(draft.people(), slot.team?, slot.week);
    let on_roster = (1..=draft.season().rules_in(slot.week).team_size)
        .zip(roster)
        .find(|(_, person)| person.is(slot.bowler));
    let free = on_roster
        .map(|(position, _)| position)
        .filter(|&position| occupant(draft, slot, number, position).is_none());
    recorded_position(draft, slot, number).or(free)
}

pub(super) fn check_has_bowler(bowler: Option<BowlerId>, is_vacancy: bool) -> Result<(), Refusal> {
    if bowler.is_none() && !is_vacancy {
        return Err(no_bowler());
    }
    Ok(())
}

pub(super) fn no_bowler() -> Refusal {
    refusal!(InvalidValue, "a score needs a bowler's name, and only a vacancy has none")
}
