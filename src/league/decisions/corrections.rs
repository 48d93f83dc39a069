//! Decisions that change a recorded game.

use super::{
    LineupSlot, OnConflict, WeekDraft, game_name,
    game_names::bowler_name,
    games::{check_has_bowler, own_date, position_for},
    schedule::check_date,
};
use crate::{
    league::{Action, Code, Fix, Game, GameEvent, GameId, Input, Placement, Refusal, Score, refuse},
    scoring,
};

impl WeekDraft {
    /// Updates a recorded game to match what a sheet says about it.
    pub fn reconcile(
        &mut self,
        id: GameId,
        slot: LineupSlot,
        score: Score,
        on_conflict: OnConflict,
    ) -> Result<(), Refusal> {
        score.check(self.season().scoring_in(slot.week))?;
        check_date(self, slot.date)?;
        let game = self.game(id)?.clone();
        let old = game.placement;
        check_has_bowler(slot.bowler, score == Score::Vacant).map_err(|refusal| {
            refusal.fix(Action::CorrectBowler.with(Input::Week, slot.week).purpose("to say who bowled"))
        })?;
        let kept_position = if old.team == slot.team { old.position } else { None };
        let position = position_for(
            self,
            LineupSlot { position: slot.position.or(kept_position), ..slot },
            old.number,
            &score,
        );
        let date = if slot.date.is_some() { own_date(self, old.week, slot.date) } else { old.date };
        let same_person = slot
            .bowler
            .and_then(|bowler| self.people().get(bowler))
            .is_some_and(|person| person.is(old.bowler));
        let bowler = if same_person { old.bowler } else { slot.bowler };
        let placement = Placement { bowler, team: slot.team, position, date, ..old };

        // A bare total that matches the recorded balls is no conflict. The balls are kept, because they say
        // more.
        let agrees =
            game.score == score || matches!(score, Score::Bowled(pins) if game.score.bowled() == Some(pins));
        if let (Score::Balls(so_far), Score::Balls(whole)) = (&game.score, &score)
            && let Some(rest) = whole.balls().strip_prefix(so_far.balls())
        {
            self.add_balls(id, rest)?;
        } else if !agrees {
            let difference = format!("{} is recorded as {}, not {score}", game_name(self, &game), game.score);
            self.differs(on_conflict, difference)?;
            self.replace_score(id, score)?;
        }
        if placement != old {
            let difference = format!(
                "{} is recorded {}",
                game_name(self, &game),
                contrast_placements(self, old, placement)
            );
            self.differs(on_conflict, difference)?;
            self.game_event(id, GameEvent::PlacementCorrected { placement })?;
        }
        Ok(())
    }

    fn replace_score(&mut self, id: GameId, score: Score) -> Result<(), Refusal> {
        let Score::Balls(card) = &score else {
            return self.game_event(id, GameEvent::ScoreCorrected { score });
        };
        self.game_event(id, GameEvent::ScoreCleared { scoring: card.system() })?;
        self.add_balls(id, card.balls())
    }

    /// Changes one ball. Refuses the change unless every later ball can stay in its frame.
    pub fn correct_ball(&mut self, id: GameId, frame: u8, ball: u8, mark: &str) -> Result<(), Refusal> {
        let game = self.game(id)?;
        let name = game_name(self, game);
        let Score::Balls(old) = &game.score else {
            refuse!(InvalidValue, "{name} was not recorded ball by ball", whole_game(game));
        };
        let blank = scoring::Game::under(old.system());
        let mut card = blank.clone();
        let mut walked = blank;
        let mut corrected = None;
        for (number, &recorded) in (1..).zip(old.balls()) {
            let place = |game: &scoring::Game| game.next_turn().map(|turn| (turn.frame, turn.ball));
            if place(&walked) == Some((frame, ball)) {
                corrected =
                    Some((number, card.roll_mark(mark).map_err(|error| Code::IllegalBall.because(error))?));
            } else if place(&card) != place(&walked) || card.roll(recorded).is_err() {
                refuse!(
                    IllegalBall,
                    "with {mark} there, the later balls of {name} no longer fit",
                    whole_game(game)
                );
            }
            walked.roll(recorded).map_err(|error| Code::IllegalBall.because(error))?;
        }
        let Some((number, ball)) = corrected else {
            refuse!(InvalidValue, "{name} has no ball {ball} in frame {frame}: it reads {old}");
        };
        if old.is_complete() && !card.is_complete() {
            refuse!(IllegalBall, "with {mark} there, {name} lacks a ball", whole_game(game));
        }
        if card == **old {
            return Ok(());
        }
        self.is_correction = true;
        self.game_event(id, GameEvent::BallCorrected { number, ball })
    }

    /// Moves a game to another bowler, team, position, date, week or number. Call [`check_game`] on the
    /// result once both halves of any swap are done.
    pub fn move_game(&mut self, id: GameId, to: Placement) -> Result<(), Refusal> {
        let game = self.game(id)?;
        self.season().check_week(to.week)?;
        if to.date != game.placement.date {
            check_date(self, to.date)?;
        }
        if to.number == 0 || to.position == Some(0) {
            refuse!(InvalidValue, "games and lineup positions count from 1");
        }
        let Placement { week, bowler, team, position, date, .. } = to;
        let position =
            position_for(self, LineupSlot { week, bowler, team, position, date }, to.number, &game.score);
        let placement = Placement { position, date: own_date(self, week, date), ..to };
        if placement == game.placement {
            return Ok(());
        }
        self.is_correction = true;
        self.game_event(id, GameEvent::PlacementCorrected { placement })
    }

    pub fn confirm_score(&mut self, id: GameId) -> Result<(), Refusal> {
        let game = self.game(id)?;
        if game.score.is_in_progress() {
            refuse!(UnfinishedGame, format!("{} is not finished", game_name(self, game)), "finish it first");
        }
        if game.confirmed {
            return Ok(());
        }
        self.game_event(id, GameEvent::ScoreConfirmed {})
    }

    pub fn void_game(&mut self, id: GameId) -> Result<(), Refusal> {
        self.is_correction = true;
        self.game_event(id, GameEvent::GameVoided {})
    }
}

fn contrast_placements(draft: &WeekDraft, old: Placement, new: Placement) -> String {
    let season = draft.season();
    let team = |at: Placement| at.team.map_or("no team", |team| season.team_name(team));
    let date = |at: Placement| {
        at.date.or(season.date(at.week)).map_or("no date".into(), |date| draft.league().region.date(date))
    };
    let position = |at: Placement| at.position.map_or("none".into(), |position| position.to_string());
    if old.bowler != new.bowler {
        format!("in the position that is given for {}", bowler_name(draft, new))
    } else if old.team != new.team {
        format!("for {}, not {}", team(old), team(new))
    } else if old.date != new.date {
        format!("on {}, not {}", date(old), date(new))
    } else {
        format!("in position {}, not {}", position(old), position(new))
    }
}

fn whole_game(game: &Game) -> Fix {
    let Placement { week, number, .. } = game.placement;
    Action::CorrectGame.with(Input::Week, week).with(Input::Game, number).purpose("to give the whole game")
}
