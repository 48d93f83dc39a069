//! The JSON that stores a game in the views. Reading these rows takes most of the time of a pass over a season,
//! so a row is an array without keys, and a finished game stores its total beside its balls.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, value::RawValue};

use super::SystemError;
use crate::league::{
    BowlerId, EntryNumber, Game, GameId, Placement, Position, Score, SeasonId, TeamId, Week,
};

/// One stored game. `S` is the score, either parsed or left as raw JSON.
#[derive(Serialize, Deserialize)]
struct StoredGame<S>(
    GameId,
    SeasonId,
    Position,
    GamePlace,
    Total,
    S,
    #[serde(default, skip_serializing_if = "Rare::is_empty")] Rare,
);

type GamePlace = (Week, u8, Option<BowlerId>, Option<TeamId>, Option<u8>);
type Total = Option<i32>;

/// The fields that most games leave empty.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Rare {
    date: Option<NaiveDate>,
    corrections: Vec<EntryNumber>,
    voided: bool,
    confirmed: bool,
}

impl Rare {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

pub(super) fn json_of(game: &Game) -> Result<String, SystemError> {
    let &Game { id, season, placement, ref score, version, ref corrections, voided, confirmed } = game;
    let Placement { week, number, bowler, team, position, date } = placement;
    let total = if matches!(score, Score::Balls(_)) { score.bowled() } else { None };
    let rare = Rare { date, corrections: corrections.clone(), voided, confirmed };
    let row = StoredGame(id, season, version, (week, number, bowler, team, position), total, score, rare);
    serde_json::to_string(&row).map_err(SystemError::internal)
}

/// Parses games, with all their balls, from concatenated rows.
pub(super) fn whole(rows: &str) -> serde_json::Result<Vec<Game>> {
    games(rows, |_, score| Ok(score))
}

/// Parses games from concatenated rows, giving each finished game only its total and not its balls.
pub(super) fn by_totals(rows: &str) -> serde_json::Result<Vec<Game>> {
    games(rows, |total, score: &RawValue| {
        total.map_or_else(|| serde_json::from_str(score.get()), |total| Ok(Score::Bowled(total)))
    })
}

fn games<'a, S: Deserialize<'a>>(
    rows: &'a str,
    read_score: impl Fn(Total, S) -> serde_json::Result<Score>,
) -> serde_json::Result<Vec<Game>> {
    let game =
        |StoredGame(id, season, version, (week, number, bowler, team, position), total, score, rare)| {
            let Rare { date, corrections, voided, confirmed } = rare;
            let placement = Placement { week, number, bowler, team, position, date };
            Ok(Game {
                id,
                season,
                placement,
                score: read_score(total, score)?,
                version,
                corrections,
                voided,
                confirmed,
            })
        };
    Deserializer::from_str(rows).into_iter().map(|row| game(row?)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_game_loses_its_balls_and_nothing_else_is_lost() {
        let placement = Placement {
            week: Week(3),
            number: 2,
            bowler: Some(BowlerId(4)),
            team: None,
            position: Some(1),
            date: NaiveDate::from_ymd_opt(2026, 9, 8),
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
        let balls = |marks: &str| Score::Balls(Box::new(marks.parse().unwrap()));
        let games = [balls(&"9- ".repeat(10)), balls("X 7/"), Score::Absent].map(game);
        let json = games.each_ref().map(|game| json_of(game).unwrap()).concat();
        assert_eq!(whole(&json).unwrap(), games);
        assert_eq!(by_totals(&json).unwrap(), [Score::Bowled(90), balls("X 7/"), Score::Absent].map(game));

        let placement = Placement { date: None, ..placement };
        let plain = Game {
            placement,
            corrections: Vec::new(),
            voided: false,
            confirmed: false,
            ..game(Score::Vacant)
        };
        assert_eq!(json_of(&plain).unwrap(), r#"[9,2,30,[3,2,4,null,1],null,"vacant"]"#);
        for game in [Game { voided: true, ..plain.clone() }, Game { confirmed: true, ..plain.clone() }, plain]
        {
            assert_eq!(whole(&json_of(&game).unwrap()).unwrap(), [game]);
        }
    }
}
