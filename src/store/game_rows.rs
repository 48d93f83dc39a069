//! A game's JSON in the views. Reading its balls is most of the work, so a finished game has its total beside them.

use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, value::RawValue};

use super::Fault;
use crate::league::{EntryNumber, Game, GameId, Placement, Position, Score, SeasonId};

#[derive(Serialize)]
struct Written<'a> {
    #[serde(flatten)]
    game: &'a Game,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<i32>,
}

#[derive(Deserialize)]
struct Skimmed<'a> {
    id: GameId,
    season: SeasonId,
    placement: Placement,
    #[serde(borrow)]
    score: &'a RawValue,
    version: Position,
    #[serde(default)]
    corrections: Vec<EntryNumber>,
    #[serde(default)]
    voided: bool,
    #[serde(default)]
    confirmed: bool,
    total: Option<i32>,
}

pub(super) fn json_of(game: &Game) -> Result<String, Fault> {
    let total = game.score.bowled().filter(|_| matches!(game.score, Score::Balls(_)));
    serde_json::to_string(&Written { game, total }).map_err(Fault::internal)
}

/// From rows that follow one another.
pub(super) fn whole(rows: &str) -> serde_json::Result<Vec<Game>> {
    Deserializer::from_str(rows).into_iter().collect()
}

/// The same, with each finished game as if only its total were known.
pub(super) fn by_totals(rows: &str) -> serde_json::Result<Vec<Game>> {
    let game = |Skimmed { id, season, placement, score, version, corrections, voided, confirmed, total }| {
        let score =
            total.map_or_else(|| serde_json::from_str(score.get()), |total| Ok(Score::Bowled(total)))?;
        Ok(Game { id, season, placement, score, version, corrections, voided, confirmed })
    };
    Deserializer::from_str(rows).into_iter().map(|row| game(row?)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::league::{BowlerId, Week};

    #[test]
    fn only_a_finished_game_loses_its_balls_and_nothing_else_is_lost() {
        let placement = Placement {
            week: Week(3),
            number: 2,
            bowler: Some(BowlerId(4)),
            team: None,
            position: Some(1),
            date: None,
        };
        let game = |score| Game {
            id: GameId(9),
            season: SeasonId(2),
            placement,
            score,
            version: Position(30),
            corrections: vec![EntryNumber(7)],
            voided: true,
            confirmed: true,
        };
        let balls = |marks: &str| Score::Balls(marks.parse().unwrap());
        let games = [balls(&"9- ".repeat(10)), balls("X 7/"), Score::Absent].map(game);
        let json = games.each_ref().map(|game| json_of(game).unwrap()).concat();
        assert_eq!(whole(&json).unwrap(), games);
        assert_eq!(by_totals(&json).unwrap(), [Score::Bowled(90), balls("X 7/"), Score::Absent].map(game));
    }
}
