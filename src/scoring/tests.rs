use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn game(marks: &str) -> Game {
    marks.parse().unwrap()
}

fn scores(game: &Game) -> Vec<u16> {
    game.frames().iter().filter_map(Frame::score).collect()
}

#[test]
fn running_totals_wait_for_their_bonus() {
    assert_eq!(scores(&game("X X X 72 8/ F9 X 7/ 9- XX8")), [30, 57, 76, 85, 95, 104, 124, 143, 152, 180]);
    assert_eq!(scores(&game("X X X 7")), [30, 57]);
    assert_eq!(scores(&game("9- 8/")), [9]);
}

#[test]
fn ten_pins_after_a_foul_or_a_miss_are_a_spare() {
    let balls = [Ball::FOUL, Ball::new(10), Ball::new(0), Ball::new(10)];
    assert_eq!(Game::of(balls).unwrap().to_string(), "F/ -/");
}

#[test]
fn the_tenth_resets_the_pins_only_after_a_strike_or_a_spare() {
    let nine = "-- ".repeat(9);
    for (tenth, total) in
        [("XXX", 30), ("X6/", 20), ("X-/", 20), ("9/X", 20), ("XX7", 27), ("X63", 19), ("54", 9)]
    {
        let finished = game(&format!("{nine}{tenth}"));
        assert_eq!((finished.total(), finished.to_string()), (Some(total), format!("{nine}{tenth}")));
    }
    let refused = game(&format!("{nine}X6")).roll(Ball::new(10));
    assert!(matches!(refused, Err(RollError::TooManyPins { turn: Turn { frame: 10, ball: 3, .. }, .. })));
    assert_eq!(game(&format!("{nine}54")).roll(Ball::new(0)), Err(RollError::GameOver));
}

#[test]
fn splits_follow_the_pin_deck() {
    for split in ["7-9", "3-10", "5-6", "7-10", "2-3", "4-6-7-10", "2-7", "9-10", "4-9"] {
        assert!(split.parse::<Leave>().unwrap().is_split(), "{split}");
    }
    for other in ["2-8", "3-9", "1-2-10", "10", "6-10", "2-4-5-8", "3-6-10", ""] {
        assert!(!other.parse::<Leave>().unwrap().is_split(), "{other}");
    }
}

#[test]
fn a_leave_must_fit_the_count_and_the_pins_that_stood() {
    for marks in ["8[7]", "8[7-10]1[4]"] {
        assert!(matches!(marks.parse::<Game>(), Err(MarksError::Illegal(RollError::ImpossibleLeave { .. }))));
    }
    assert_eq!(game("8[7-10]1[7]").frames()[0].marks(), [Mark::Split(8), Mark::Count(1)]);
}

#[test]
fn marks_read_as_people_write_them() {
    for written in ["x|(8)/|9-|f7", "X, 8S /, 90, F7", "X(8)/9-F7", "X 8s / 9 - F 7"] {
        assert_eq!(game(written).to_string(), "X (8)/ 9- F7", "{written}");
    }
}

#[test]
fn marks_that_could_be_misread_are_refused() {
    assert_eq!("X 7 2- 81".parse::<Game>(), Err(MarksError::ShortFrame(2)));
    assert_eq!("X /".parse::<Game>(), Err(MarksError::SpareOnFirstBall(2)));
    assert_eq!("-X".parse::<Game>(), Err(MarksError::StrikeOnSecondBall(1)));
    assert_eq!("X 7?".parse::<Game>(), Err(MarksError::NotABall("?".into())));
}

/// The textbook scorer, for a finished game only.
fn naive_scores(pins: &[u16]) -> Vec<u16> {
    let (mut at, mut total, mut scores) = (0, 0, vec![]);
    for _ in 0..10 {
        let two = pins[at] + pins[at + 1];
        total += if pins[at] == 10 || two == 10 { two + pins[at + 2] } else { two };
        at += if pins[at] == 10 { 1 } else { 2 };
        scores.push(total);
    }
    scores
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(300), ..Default::default() })]

    #[test]
    fn ball_by_ball_agrees_with_a_whole_game_scorer(tries in prop::collection::vec(0u8..16, 21)) {
        let (mut game, mut seen) = (Game::new(), vec![]);
        for wanted in tries {
            let Some(turn) = game.next_turn() else { break };
            let before = game.clone();
            prop_assert!(game.roll(Ball::new(turn.standing + 1)).is_err());
            prop_assert_eq!(&game, &before);
            game.roll(if wanted == 15 { Ball::FOUL } else { Ball::new(wanted.min(turn.standing)) })?;
            prop_assert!(game.highest_possible() <= before.highest_possible());
            prop_assert_eq!(&game.to_string().parse::<Game>()?, &game);
            seen.push(scores(&game));
        }
        let expected = naive_scores(&game.balls().iter().map(|ball| ball.pins().into()).collect::<Vec<_>>());
        prop_assert_eq!((game.total(), game.highest_possible()), (Some(expected[9]), expected[9]));
        prop_assert!(seen.iter().all(|so_far| expected.starts_with(so_far)));
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[-0-9XxFfSs/()\\[\\]|, é–]{0,40}") {
        if let Ok(game) = text.parse::<Game>() {
            prop_assert_eq!(game.to_string().parse::<Game>()?, game);
        }
    }
}
