//! One team's game: who is in each position, and whose turn it is.

use chrono::NaiveDate;

use super::{
    Figures, Played, SheetRow,
    score_sheet_rows::sheet_rows,
    sheets::bowls_in,
    tonight::{self, day_of},
};
use crate::{
    league::{BowlerId, Position, Score, TeamId, Week},
    scoring::{self, System, Turn},
};

/// A team's game as it is bowled on one day. A pre-bowl and the league night each have their own sequence of
/// turns.
pub struct Lane<'f> {
    pub number: u8,
    pub slots: Vec<LaneSlot<'f>>,
    /// Whether the day is before the team's match, so that only some of the lineup may be there.
    pub is_pre_bowl: bool,
}

#[derive(Clone, Copy)]
pub struct LaneSlot<'f> {
    pub position: u8,
    /// The bowler, or `None` for a vacancy.
    pub bowler: Option<BowlerId>,
    pub name: &'f str,
    pub played: Option<&'f Played<'f>>,
    /// Whether the slot's game belongs to another day, and so has no turn on this day.
    pub is_of_another_day: bool,
    /// Whether the slot's bowler has any game on this day.
    is_present: bool,
    scoring: System,
}

impl<'f> Lane<'f> {
    /// Builds the lane for a team's game on a day. `day` is `None` in a week that has no date.
    pub fn of(
        figures: &'f Figures<'f>,
        team: TeamId,
        week: Week,
        number: u8,
        day: Option<NaiveDate>,
    ) -> Self {
        let rows = sheet_rows(figures, team, week);
        let is_pre_bowl = day.zip(day_of(figures, team, week)).is_some_and(|(day, due)| day < due);
        let is_on_the_day =
            |played: &Played<'_>| played.game.placement.date.or(figures.season.date(week)) == day;
        // An interrupted match continues with the score cards that it had, whatever their date.
        let is_of_another_day = |played: &Played<'_>| {
            !is_on_the_day(played) && (is_pre_bowl || tonight::is_pre_bowl(figures, played.game))
        };
        let slot = |(position, bowler): (u8, Option<BowlerId>)| {
            let mut here = rows.iter().filter(|row| row.position == Some(position));
            let played = here.find_map(|row| game_in_lineup(row, number));
            let mut own_games = rows.iter().filter(|row| row.bowler == bowler).flat_map(|row| &row.games);
            LaneSlot {
                position,
                bowler,
                name: bowler.map_or("Vacant", |bowler| figures.name(bowler)),
                played,
                is_of_another_day: played.is_some_and(is_of_another_day),
                is_present: own_games.any(|played| is_on_the_day(played)),
                scoring: figures.season.scoring_in(week),
            }
        };
        let lineup = lineup(&rows, figures.season.rules_in(week).team_size, number);
        Self { number, slots: lineup.into_iter().map(slot).collect(), is_pre_bowl }
    }

    /// Returns the lane for the last game that was begun on that day, or else for the team's first game.
    pub fn latest(figures: &'f Figures<'f>, team: TeamId, week: Week, day: Option<NaiveDate>) -> Self {
        let last = figures.season.games_in(week);
        let first = (1..=last).find(|&game| bowls_in(figures, team, week, game)).unwrap_or(1);
        let is_begun = |lane: &Self| lane.is_begun() || lane.slots.iter().all(|slot| slot.played.is_some());
        let mut later = (2..=last).rev().map(|number| Self::of(figures, team, week, number, day));
        later.find(is_begun).unwrap_or_else(|| Self::of(figures, team, week, first, day))
    }

    pub fn slot(&self, position: u8) -> Option<LaneSlot<'f>> {
        self.slots.iter().copied().find(|slot| slot.position == position)
    }

    /// Returns whether a ball has been rolled on this day.
    pub fn is_begun(&self) -> bool {
        self.slots.iter().any(LaneSlot::has_rolled)
    }

    /// Returns the slot that bowls next. A frame that has been begun is finished first. Otherwise the bowler
    /// who is furthest behind is up, but the lane doesn't wait for someone who was passed over without rolling
    /// a ball. A vacancy comes last.
    pub fn up(&self) -> Option<LaneSlot<'f>> {
        let last_begun = self.slots.iter().rfind(|slot| slot.has_rolled()).map(|slot| slot.position);
        let order = |slot: &LaneSlot<'_>| {
            let turn = slot.turn()?;
            let is_passed =
                slot.played.is_none() && (slot.bowler.is_none() || Some(slot.position) < last_begun);
            Some((is_passed, turn.ball == 1, turn.frame))
        };
        let is_only_for_those_present = self.is_pre_bowl && self.slots.iter().any(|slot| slot.is_present);
        let takes_turns =
            |slot: &LaneSlot<'_>| !slot.is_of_another_day && (slot.is_present || !is_only_for_those_present);
        self.slots.iter().copied().filter(|slot| takes_turns(slot) && slot.turn().is_some()).min_by_key(order)
    }

    /// Returns the slots that may be up when the next bowler is uncertain, and otherwise nothing. At a
    /// pre-bowl, we can't know who has come until the turn has gone around once, so the scorer is asked before
    /// each first frame.
    pub fn may_be_up(&self) -> Vec<LaneSlot<'f>> {
        let is_past_the_first_frame = |slot: &LaneSlot<'_>| match slot.played {
            Some(_) => slot.has_rolled() && slot.turn().is_none_or(|turn| (turn.frame, turn.ball) > (2, 1)),
            None => slot.is_present,
        };
        let Some(up) = self.up().filter(|up| up.turn().is_some_and(|turn| turn.ball == 1)) else {
            return Vec::new();
        };
        if !self.is_pre_bowl || self.slots.iter().any(is_past_the_first_frame) {
            return Vec::new();
        }
        let may_be = |slot: &LaneSlot<'_>| {
            slot.position == up.position || (slot.played.is_none() && slot.bowler.is_some())
        };
        let slots: Vec<_> = self.slots.iter().copied().filter(may_be).collect();
        if slots.len() > 1 { slots } else { Vec::new() }
    }

    /// Moves a teammate who has not begun the game to this position. The bowler who was there takes the
    /// teammate's old position.
    pub fn move_teammate(&mut self, bowler: BowlerId, position: u8) {
        let from = self.slots.iter().position(|slot| slot.played.is_none() && slot.bowler == Some(bowler));
        let to = self.slots.iter().position(|slot| slot.played.is_none() && slot.position == position);
        if let Some((from, to)) = from.zip(to) {
            self.slots[to].position = self.slots[from].position;
            self.slots[from].position = position;
            self.slots.swap(from, to);
        }
    }
}

fn game_in_lineup<'f>(row: &SheetRow<'f>, number: u8) -> Option<&'f Played<'f>> {
    row.game(number).filter(|played| played.game.score.is_in_lineup())
}

/// Returns each position with its bowler in that game. The bowler who last bowled in a position stays in it,
/// and a bowler who moves to another position swaps with the bowler who had it.
fn lineup(rows: &[SheetRow<'_>], team_size: u8, number: u8) -> Vec<(u8, Option<BowlerId>)> {
    let first_in =
        |position| Some((position, rows.iter().find(|row| row.position == Some(position))?.bowler));
    let mut lineup: Vec<_> = (1..=team_size).filter_map(first_in).collect();
    for game in 1..=number {
        for row in rows.iter().filter(|row| game_in_lineup(row, game).is_some()) {
            let Some(to) = lineup.iter().position(|&(position, _)| Some(position) == row.position) else {
                continue;
            };
            let displaced = std::mem::replace(&mut lineup[to].1, row.bowler);
            for (position, bowler) in &mut lineup {
                if Some(*position) != row.position && bowler.is_some() && *bowler == row.bowler {
                    *bowler = if displaced == row.bowler { None } else { displaced };
                }
            }
        }
    }
    lineup
}

impl<'f> LaneSlot<'f> {
    pub fn balls(&self) -> Option<&'f scoring::Game> {
        match &self.played?.game.score {
            Score::Balls(balls) => Some(balls),
            _ => None,
        }
    }

    fn has_rolled(&self) -> bool {
        self.balls().is_some() && !self.is_of_another_day
    }

    /// Returns the slot's score card, which is blank if no balls are recorded.
    pub fn card(&self) -> scoring::Game {
        self.balls().cloned().unwrap_or_else(|| scoring::Game::under(self.scoring))
    }

    pub fn named<'n>(self, name: &'n str) -> LaneSlot<'n>
    where
        'f: 'n,
    {
        LaneSlot { name, ..self }
    }

    /// Returns the slot's next frame and ball, or `None` once the slot has its score.
    pub fn turn(&self) -> Option<Turn> {
        if self.played.is_some() { self.balls()?.next_turn() } else { self.card().next_turn() }
    }

    pub fn version(&self) -> Position {
        self.played.map(|played| played.game.version).unwrap_or_default()
    }

    /// Returns the final score, or else the last running total that is known.
    pub fn so_far(&self) -> Option<i32> {
        let running = || self.balls()?.frames().iter().rev().find_map(|frame| frame.score()).map(i32::from);
        self.played?.pins.or_else(running)
    }
}
