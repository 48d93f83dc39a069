//! Records several bowlers' totals at once, while other people may be editing the same night.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{
    record::{ScoreLine, typed_at},
    typed_cell::read_typed,
};
use crate::{
    app::{Command, CommandContext, Conflict, Result},
    league::{
        BowlerNight, Game, GameId, LineupSlot, OnConflict, Placement, Position, Problems, Refusal, Score,
        Week, WeekDraft, check_game, game_name, occupant, recorded_game, refuse, team_of,
    },
};

/// Record several bowlers' scores for one week, all or nothing
///
/// A refusal's line counts the `lines` from 1, and its column is the game.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EnterNight {
    pub week: Week,
    pub lines: Vec<NightLine>,
    /// Change scores that are already recorded. It needs a reason
    #[serde(default)]
    pub correct: bool,
    /// Add bowlers whom the league doesn't know yet
    #[serde(default)]
    pub add_bowlers: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NightLine {
    #[serde(flatten)]
    pub line: ScoreLine,
    /// From game 1 on: its version as you last saw it, 0 for no game, or null for no check. Any other is a
    /// conflict. A game that is named by its version takes this line's bowler, position and date
    #[serde(default)]
    pub expected_versions: Vec<Option<Position>>,
    /// The games to strike out, by number. Each needs its expected version
    #[serde(default)]
    pub void: Vec<u8>,
    /// Add this bowler, if the league doesn't know them yet
    #[serde(default)]
    pub add_bowler: bool,
    /// What is known of a bowler who is added
    #[serde(default)]
    pub newcomer: Option<Newcomer>,
    /// Take the date off the games that are named by their versions
    #[serde(default)]
    pub clear_date: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Newcomer {
    /// Their entering average
    pub average: Option<i32>,
    pub class: Option<String>,
    pub member_id: Option<String>,
}

/// A recorded game that the editor saw, and the submitted line that refers to it.
struct Seen<'n> {
    game: Game,
    line: &'n NightLine,
    line_number: usize,
}

#[async_trait]
impl Command for EnterNight {
    const ACTION: &'static str = "enter-night";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.week(self.week).await?;
        let mut problems = Problems::default();
        let seen = self.seen(draft, &mut problems)?;
        let mut rows: Vec<_> = self
            .numbered()
            .map(|(line, number)| {
                line.line.bowler_night(number, 1, draft.season().scoring_in(self.week), &mut problems)
            })
            .collect();
        for (line, row) in self.lines.iter().zip(&rows).filter(|(line, row)| line.adds_for(row)) {
            problems.note(&row.place, line.add(draft));
        }
        let mut moved = Vec::new();
        for seen in &seen {
            let place = typed_at(seen.line_number, Some(seen.game.placement.number));
            moved.extend(problems.note(&place, self.amend(draft, seen)).flatten().map(|game| (game, place)));
        }
        for (line, row) in self.lines.iter().zip(&mut rows) {
            self.keep_off_unseen_games(draft, line, row, &mut problems)?;
        }
        draft.record_night(
            self.week,
            &rows,
            OnConflict::correct_if(self.correct),
            self.add_bowlers,
            &mut problems,
        );
        problems.finish()?;
        let mut problems = Problems::default();
        moved.iter().for_each(|(game, place)| _ = problems.note(place, check_game(draft, *game)));
        Ok(problems.finish()?)
    }
}

impl EnterNight {
    fn numbered(&self) -> impl Iterator<Item = (&NightLine, usize)> {
        self.lines.iter().zip(1..)
    }

    /// Finds the games that the lines identify by version, and returns a conflict if one has changed. A version
    /// is a position in the log, so it identifies one game even if the line gives that game to another bowler.
    fn seen(&self, draft: &WeekDraft, problems: &mut Problems) -> Result<Vec<Seen<'_>>> {
        let mut seen = Vec::new();
        for (line, line_number) in self.numbered() {
            for &number in &line.void {
                problems.note(&typed_at(line_number, Some(number)), line.check_void(number));
            }
            for (number, version) in (1..=u8::MAX).filter_map(|number| Some((number, line.saw(number)?))) {
                let mut games = draft.games_numbered(self.week, number);
                let Some(game) = games.find(|game| game.version == version) else {
                    let slot = self.slot(draft, &line.line);
                    let now = slot.and_then(|slot| in_the_way(draft, slot, number, true));
                    return Err(Conflict::over_game(draft, self.week, number, version, now).into());
                };
                seen.push(Seen { game: game.clone(), line, line_number });
            }
        }
        Ok(seen)
    }

    /// Voids the game, or updates its bowler, position and date to match the line. Returns the game's id if its
    /// placement changed.
    fn amend(&self, draft: &mut WeekDraft, seen: &Seen<'_>) -> Result<Option<GameId>, Refusal> {
        let (Seen { game, line: NightLine { line, void, clear_date, .. }, .. }, old) =
            (seen, seen.game.placement);
        let on_conflict = OnConflict::correct_if(self.correct);
        let name = game_name(draft, game);
        if void.contains(&old.number) {
            draft.differs(on_conflict, format!("{name} is recorded as {}", game.score))?;
            return draft.void_game(game.id).map(|()| None);
        }
        let typed = line
            .scores
            .get(usize::from(old.number) - 1)
            .map(|text| read_typed(text, draft.season().scoring_in(self.week)));
        let score = typed.transpose()?.flatten().unwrap_or_else(|| game.score.clone());
        let team = old.team.map(|team| (team, self.week));
        let typed_name = Some(line.bowler.trim()).filter(|name| !name.is_empty());
        let is_known = typed_name.is_some_and(|name| !draft.people().matching(name).is_empty());
        let bowler = match score {
            Score::Vacant if !is_known => None,
            _ => Some(draft.bowler_named(typed_name, None, team, self.add_bowlers)?),
        };
        let is_same = bowler.and_then(|id| draft.people().get(id)).is_some_and(|new| new.is(old.bowler));
        let placement = Placement {
            bowler: if is_same { old.bowler } else { bowler },
            position: line.position.or(old.position),
            date: if *clear_date { line.date } else { line.date.or(old.date) },
            ..old
        };
        draft.move_game(game.id, placement)?;
        if draft.game(game.id)?.placement == old {
            return Ok(None);
        }
        draft.differs(on_conflict, format!("{name} is recorded with another bowler, position or date"))?;
        Ok(Some(game.id))
    }

    /// Keeps `row` from overwriting games that the editor didn't see. A score typed into a cell that looked
    /// empty never replaces a game, even in a correction.
    fn keep_off_unseen_games(
        &self,
        draft: &WeekDraft,
        line: &NightLine,
        row: &mut BowlerNight,
        problems: &mut Problems,
    ) -> Result<()> {
        let Some(slot) = self.slot(draft, &line.line) else { return Ok(()) };
        for cell in std::mem::take(&mut row.games) {
            let number = cell.value.number;
            let none = Position::default();
            let unseen = in_the_way(draft, slot, number, cell.value.score.is_in_lineup());
            let expects_none = line.expected(number) == Some(none);
            let unexpected = if expects_none { unseen } else { None };
            match unexpected {
                None => row.games.push(cell),
                Some(game) if is_in(draft, game, slot) => {
                    return Err(Conflict::over_game(draft, self.week, number, none, Some(game)).into());
                }
                Some(game) => _ = problems.note(&cell.place, refuse_beside(draft, game, slot)),
            }
        }
        Ok(())
    }

    /// Returns the line's lineup slot, as far as it can be determined. An unknown name is refused later, when
    /// the scores are recorded.
    fn slot(&self, draft: &WeekDraft, line: &ScoreLine) -> Option<LineupSlot> {
        let week = self.week;
        let season = draft.season();
        let named = line.team.as_deref().and_then(|name| season.find_team(name).ok()).map(|team| team.id);
        let on_team = |person: &_| named.is_some() && season.member(person).team(week) == named;
        let bowler = draft.people().find_preferring(&line.bowler, on_team).ok().map(|person| person.id);
        let team = named.or_else(|| team_of(draft, bowler?, week).ok())?;
        Some(LineupSlot { week, bowler, team: Some(team), position: line.position, date: line.date })
    }
}

impl NightLine {
    fn expected(&self, number: u8) -> Option<Position> {
        *self.expected_versions.get(usize::from(number).checked_sub(1)?)?
    }

    /// Returns the version of game `number` that the editor saw, or `None` if the line names no existing game.
    fn saw(&self, number: u8) -> Option<Position> {
        self.expected(number).filter(|&version| version != Position::default())
    }

    fn adds_for(&self, row: &BowlerNight) -> bool {
        let bowls = row.games.iter().any(|cell| cell.value.score != Score::Vacant);
        let takes_over = |number| self.saw(number).is_some() && !self.void.contains(&number);
        self.add_bowler && (bowls || (1..=u8::MAX).any(takes_over))
    }

    /// Adds the line's bowler to the league. If the league already knows the bowler, their existing details are
    /// kept.
    fn add(&self, draft: &mut WeekDraft) -> Result<(), Refusal> {
        let is_new = draft.people().matching(&self.line.bowler).is_empty();
        let Newcomer { average, class, member_id } =
            if is_new { self.newcomer.clone().unwrap_or_default() } else { Newcomer::default() };
        let bowler = draft.find_or_add(&self.line.bowler, member_id.as_deref(), None, true)?;
        draft.describe_newcomer(bowler, average, class.as_deref())
    }

    /// Marks for voiding each recorded game whose cell holds a dash, because a dash means "no game".
    pub fn strike_out_dashes(&mut self) {
        for (text, number) in self.line.scores.iter().zip(1..=u8::MAX) {
            if !text.is_empty()
                && read_typed(text, Default::default()) == Ok(None)
                && self.saw(number).is_some()
            {
                self.void.push(number);
            }
        }
    }

    fn check_void(&self, number: u8) -> Result<(), Refusal> {
        if self.saw(number).is_none() {
            refuse!(InvalidValue, "to strike out game {number}, give its expected version");
        }
        Ok(())
    }

    /// Removes one game's score from the line. If `game` is `None`, removes everything that the line would
    /// record.
    pub fn withdraw(&mut self, game: Option<usize>) {
        let is_meant = |number: usize| game.is_none_or(|game| game == number);
        let scores = self.line.scores.iter_mut().zip(1..);
        scores.filter(|&(_, number)| is_meant(number)).for_each(|(score, _)| score.clear());
        let versions = self.expected_versions.iter_mut().zip(1..);
        versions.filter(|&(_, number)| is_meant(number)).for_each(|(version, _)| *version = None);
        self.newcomer.take_if(|_| game.is_none());
        self.void.retain(|&number| !is_meant(number.into()));
    }
}

/// Returns the game already recorded for this lineup slot's bowler, or else the game that occupies the slot's
/// position.
fn in_the_way(draft: &WeekDraft, slot: LineupSlot, number: u8, takes_a_position: bool) -> Option<&Game> {
    let occupant = || {
        if !takes_a_position {
            return None;
        }
        occupant(draft, slot, number, slot.position?)
    };
    recorded_game(draft, slot, number, |_| false).or_else(occupant)
}

fn is_theirs(draft: &WeekDraft, game: &Game, slot: LineupSlot) -> bool {
    let person = game.placement.bowler.and_then(|bowler| draft.people().get(bowler));
    person.map(|person| person.id) == slot.bowler
}

fn is_in(draft: &WeekDraft, game: &Game, slot: LineupSlot) -> bool {
    let at = game.placement;
    let same_position = slot.position.zip(at.position).is_none_or(|(own, other)| own == other);
    is_theirs(draft, game, slot) && at.team == slot.team && same_position
}

fn refuse_beside(draft: &WeekDraft, game: &Game, slot: LineupSlot) -> Result<(), Refusal> {
    let name = game_name(draft, game);
    let score = &game.score;
    if is_theirs(draft, game, slot) {
        let team = game.placement.team.map_or("no team", |team| draft.season().team_name(team));
        refuse!(BowlerTwice, "{name} is already recorded, as {score} for {team}", "keep one of the two");
    }
    refuse!(LineupFull, "{name} is already recorded in this position, as {score}", "keep one of the two")
}
