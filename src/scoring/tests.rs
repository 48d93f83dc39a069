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
    let mut at = 0;
    let mut total = 0;
    let mut scores = vec![];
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
let mut game = Game::new();
let mut seen = vec![];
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

#[test]
fn each_system_writes_its_own_marks() {
    for (system, written, symbols, scored) in [
        (System::NinePinNoTap, "9[10] 72 8/", "X 72 8/", &[19, 28][..]),
        (System::NinePinNoTapWithSpares, "9 72 6-", "X 7/ 6-", &[20, 36, 42]),
        (System::EightPinNoTap, "(8) 9 71", "X X 71", &[27, 45, 53]),
        (System::CurrentFrame, "X 7/ 9- F/", "X 7/ 9- F/", &[30, 47, 56, 66]),
        (System::Candlepin, "# 7/ 53X --X", "# 7/ 53X --X", &[20, 35, 45, 55]),
        (System::Duckpin, "X 7/ 532 --X", "X 7/ 532 --X", &[20, 35, 45, 55]),
        (System::FivePin, "F,-,5F H,/ L,-,2 XF A,2,-", "F-5F H/ L-2 XF A2-", &[0, 3, 18, 31, 44]),
    ] {
        let game = Game::read(system, written).unwrap();
        let frames: Vec<_> = game.frames().iter().map(|frame| frame.symbols().concat()).collect();
        assert_eq!(
            (&*game.to_string(), frames.join(" ").trim(), &*scores(&game)),
            (written, symbols, scored)
        );
    }
}

#[test]
fn a_ball_that_its_system_cannot_have_is_refused() {
    for (system, marks, why) in [
        (System::FivePin, "14", "can't make 14"),
        (System::FivePin, "13,1", "can't make 1"),
        (System::FivePin, "4,2", "can't make 2"),
        (System::FivePin, "H,6,3", "can't make 3"),
        (System::FivePin, "2,H", "can't be marked like that"),
        (System::FivePin, "8[1-2]", "can't be marked like that"),
        (System::FivePin, "H,5 X", "lacks its third ball"),
        (System::Candlepin, "X", "ten in three balls"),
        (System::Duckpin, "53/", "on a third ball"),
        (System::Duckpin, "53X", "on a third ball"),
        (System::NinePinNoTap, "9/", "frame 1 is a no-tap strike"),
        (System::NinePinNoTap, "X 9- 81", "frame 2 is a no-tap strike"),
        (System::CurrentFrame, "XXXXXXXXXXX", "already over"),
        (System::TenPin, "H", "not a ball"),
    ] {
        let error = Game::read(system, marks).unwrap_err().to_string();
        assert!(error.contains(why), "{marks}: {error}");
    }
    assert!(matches!(Game::new().roll(Ball::new(5).fouled()), Err(RollError::ForeignMark { .. })));
}

/// Each system's textbook scorer, for a finished game. It goes by the system's name, and by nothing that [`Game`] uses.
fn naive_scores_under(name: &str, balls: &[Ball]) -> Vec<u16> {
    let mut pins: Vec<i32> = balls.iter().map(|ball| ball.pins().into()).collect();
    if name.contains("no-tap") {
        let enough = if name.starts_with("nine") { 9 } else { 8 };
        let mut at = 0;
        while at < pins.len() {
            if pins[at] >= enough {
                pins[at] = 10;
            } else if at + 1 < pins.len() {
                at += 1;
                if name.ends_with("spares") && pins[at - 1] + pins[at] >= enough {
                    pins[at] = 10 - pins[at - 1];
                }
            }
            at += 1;
        }
    }
    let all = if name == "five-pin" { 15 } else { 10 };
    let open = if ["five-pin", "candlepin", "duckpin"].contains(&name) { 3 } else { 2 };
    let mut at = 0;
    let mut total = 0;
    let mut scores = vec![];
    for frame in 1..=10 {
        let own = match () {
            () if pins[at] == all => 1,
            () if pins[at] + pins[at + 1] == all => 2,
            () => open,
        };
        let is_marked = own < 3 && pins[at..at + own].iter().sum::<i32>() == all;
        total += match (name, own) {
            ("current-frame", 1) => 30,
            ("current-frame", _) if is_marked => 10 + pins[at],
            _ => pins[at..at + if is_marked { 3 } else { own }].iter().sum(),
        };
        let end = if frame == 10 { balls.len() } else { at + own };
        if name == "five-pin" {
            total -= 15 * balls[at..end].iter().filter(|ball| ball.is_foul()).count() as i32;
        }
        scores.push(total.max(0) as u16);
        at = end;
    }
    scores
}

#[test]
fn every_system_agrees_with_its_whole_game_scorer() {
    let mut random = fastrand::Rng::with_seed(450);
    for system in System::ALL.repeat(300) {
        let mut game = Game::under(system);
        let mut seen = vec![];
        while let Some(turn) = game.next_turn() {
            let before = game.clone();
            let ball = match random.u8(..12) {
                0 => Ball::new(random.u8(..3) * 5).fouled(),
                1 => Ball::lettered(random.choice(Letter::ALL).unwrap()),
                2..=4 => Ball::new(turn.standing),
                _ => Ball::new(random.u8(..=turn.standing + 1)),
            };
            if game.roll(ball).is_err() {
                assert_eq!(game, before);
                continue;
            }
            let mut best = game.clone();
            while let Some(turn) = best.next_turn() {
                best.roll(Ball::new(turn.standing)).unwrap();
            }
            assert_eq!(best.total(), Some(game.highest_possible()));
            assert!(game.highest_possible() <= before.highest_possible(), "{system}: {game}");
            assert_eq!(Game::read(system, &game.to_string()).as_ref(), Ok(&game));
            seen.push(scores(&game));
        }
        let expected = naive_scores_under(&system.to_string(), game.balls());
        assert_eq!(game.total(), Some(expected[9]), "{system}: {game}");
        assert!(seen.iter().all(|so_far| expected.starts_with(so_far)), "{system}: {game}");
        assert_eq!(i32::from(Game::under(system).highest_possible()), system.perfect());
    }
}

#[test]
fn any_text_is_read_or_refused_by_every_system() {
    let mut random = fastrand::Rng::with_seed(15);
    let letters = Vec::from_iter("-01235789XxFfHSCAL#/()[]|,, é–".chars());
    for system in System::ALL.repeat(3000) {
        let text: String = (0..random.u8(..8)).filter_map(|_| random.choice(&letters)).collect();
        if let Ok(game) = Game::read(system, &text) {
            assert_eq!(Game::read(system, &game.to_string()), Ok(game), "{text}");
        }
    }
}
