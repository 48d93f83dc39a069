//! A seeded walk of keypad and grid actions, against a model that passes the turn down the lineup as a scorer
//! would with a pencil. PINFALL_TEST_SEEDS=50 tries more evenings.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::recording::cells;

const GAMES: usize = 2;

/// A game and a position, both from 0.
type Seat = (usize, usize);

#[derive(Debug, Clone)]
struct Card {
    bowler: &'static str,
    day: NaiveDate,
    score: Score,
}

#[derive(Debug, Clone)]
enum Score {
    Balls(Vec<u8>),
    Total(u16),
    Absent,
}

/// The frame, the ball and the pins that stand. `None` once the game is over.
fn next_ball(balls: &[u8]) -> Option<(u8, u8, u8)> {
    let mut rest = balls;
    for frame in 1..10 {
        rest = match rest {
            [] => return Some((frame, 1, 10)),
            [10, rest @ ..] | [_, _, rest @ ..] => rest,
            [first] => return Some((frame, 2, 10 - first)),
        };
    }
    let standing_after = |ball: u8| if ball == 10 { 10 } else { 10 - ball };
    match *rest {
        [] => Some((10, 1, 10)),
        [first] => Some((10, 2, standing_after(first))),
        [10, second] => Some((10, 3, standing_after(second))),
        [first, second] if first + second == 10 => Some((10, 3, 10)),
        _ => None,
    }
}

fn total(mut balls: &[u8]) -> u16 {
    let mut total = 0;
    for _ in 0..10 {
        let counted = if balls[0] + balls[1] >= 10 { 3 } else { 2 };
        total += balls[..counted].iter().copied().map(u16::from).sum::<u16>();
        balls = &balls[if balls[0] == 10 { 1 } else { 2 }..];
    }
    total
}

/// The Owls' night, on the keypad and in the model.
struct Walk {
    phone: Phone,
    random: Rng,
    cards: BTreeMap<Seat, Card>,
    day: NaiveDate,
    /// The positions that have come on this day.
    present: Vec<usize>,
    /// Whose turn it is, or else the first after them who can bowl.
    turn: Seat,
    /// What was pressed on the keypad on this day, with the newest last.
    pressed: Vec<Seat>,
    /// The keypad's address, but for the game.
    address: String,
}

impl Walk {
    fn next_ball(&self, seat: Seat) -> Option<(u8, u8, u8)> {
        match self.cards.get(&seat) {
            None => next_ball(&[]),
            Some(Card { day, score: Score::Balls(balls), .. }) if *day == self.day => next_ball(balls),
            Some(_) => None,
        }
    }

    fn up(&self) -> Option<Seat> {
        let (game, from) = self.turn;
        let mut around = (0..OWLS.len()).map(|step| (game, (from + step) % OWLS.len()));
        around.find(|&seat| self.present.contains(&seat.1) && self.next_ball(seat).is_some())
    }

    /// Whoever had the position last.
    fn bowler(&self, (game, position): Seat) -> &'static str {
        let latest = (0..=game).rev().find_map(|game| self.cards.get(&(game, position)));
        latest.map_or(OWLS[position], |card| card.bowler)
    }

    fn begin_day(&mut self, day: NaiveDate, present: Vec<usize>, address: String) {
        (self.day, self.present, self.address) = (day, present, address);
        self.pressed.clear();
        self.turn = (0, 0);
        self.reopen();
    }

    fn reopen(&mut self) {
        self.phone.open(&format!("/lanes?{}&game={}", self.address, self.turn.0 + 1));
    }

    /// Holds the keypad against the model, answering who is there where a pre-bowl asks.
    fn check(&mut self) {
        let undo = self
            .phone
            .forms("undo")
            .first()
            .map(|form| [form.value("game"), form.value("position")].join(" "));
        assert_eq!(
            undo,
            self.pressed.last().map(|(game, position)| format!("{} {}", game + 1, position + 1))
        );
        let Some(seat) = self.up() else {
            return assert_eq!(self.phone.up(), format!("Game {} is finished", self.turn.0 + 1));
        };
        let (bowler, (frame, ball, _)) = (self.bowler(seat), self.next_ball(seat).unwrap());
        if self.day < in_days(0) && self.phone.up() == "Who bowls next?" {
            self.phone.follow(&format!("{bowler}, frame {frame}"));
        }
        assert_eq!(self.phone.up(), format!("{bowler} Frame {frame}, ball {ball}"));
    }

    fn roll(&mut self, seat: Seat, bowler: &'static str) {
        let (frame, _, standing) = self.next_ball(seat).unwrap();
        let pins = if self.random.bool() { standing } else { self.random.u8(0..=standing) };
        self.phone.roll(&pins.to_string());
        let blank = Card { bowler, day: self.day, score: Score::Balls(Vec::new()) };
        if let Score::Balls(balls) = &mut self.cards.entry(seat).or_insert(blank).score {
            balls.push(pins);
        }
        self.pressed.push(seat);
        let is_same_frame = self.next_ball(seat).is_some_and(|(next, ..)| next == frame);
        self.turn = if is_same_frame { seat } else { (seat.0, seat.1 + 1) };
    }

    fn mark_absent(&mut self, seat: Seat) {
        self.phone.press("missing", "a");
        self.cards.insert(seat, Card { bowler: self.bowler(seat), day: self.day, score: Score::Absent });
        self.pressed.push(seat);
        self.turn = seat;
    }

    fn undo(&mut self) {
        let Some(seat) = self.pressed.pop() else { return };
        self.phone.undo();
        self.turn = seat;
        let card = self.cards.get_mut(&seat).unwrap();
        match &mut card.score {
            Score::Balls(balls) if balls.len() > 1 => _ = balls.pop(),
            _ => {
                let had_it = self.cards.remove(&seat).unwrap().bowler;
                // A substitute stays in after their first ball is undone, until they are taken out.
                if had_it != self.bowler(seat) {
                    assert_eq!(self.phone.up(), format!("{had_it} Frame 1, ball 1"));
                    self.phone.follow("Put ");
                }
            }
        }
    }

    /// The secretary types a total for a game that has no ball, and the phone loads its page again.
    fn type_in_the_grid(&mut self, seat: Seat) {
        let (bowler, pins) = (self.bowler(seat), self.random.u16(120..200));
        let mut scores = [String::new(), String::new()];
        scores[seat.0] = pins.to_string();
        let line = json!({"team": "Owls", "position": seat.1 + 1, "bowler": bowler, "scores": scores});
        let team: u64 = self.address.split(['=', '&']).nth(1).unwrap().parse().unwrap();
        let typed = json!({"team": team, "week": 1, "lines": [line]});
        assert_eq!(self.phone.client.post("/leagues/Fours/night/save", typed).ok()["outcome"], "saved");
        self.cards.insert(seat, Card { bowler, day: self.day, score: Score::Total(pins) });
        self.reopen();
    }

    /// Gives whether anything is left to bowl on this day.
    fn step(&mut self) -> bool {
        self.check();
        let (up, is_league_night) = (self.up(), self.day == in_days(0));
        let is_unbegun = |seat: &Seat| is_league_night && !self.cards.contains_key(seat);
        let typed = Some((self.turn.0, self.random.usize(..OWLS.len()))).filter(is_unbegun);
        let unbegun = up.filter(is_unbegun);
        let is_substitute_free = self.cards.values().all(|card| card.bowler != SUBSTITUTE);
        match (self.random.u8(..24), up) {
            (0..2, _) => {
                for _ in 0..self.random.u8(1..=6) {
                    self.undo();
                    self.check();
                }
            }
            (2, _) => self.reopen(),
            (3..5, _) if typed.is_some() => self.type_in_the_grid(typed.unwrap()),
            (5..7, Some(seat)) if unbegun.is_some() => self.mark_absent(seat),
            (7..12, Some(seat)) if unbegun.is_some() && is_substitute_free => {
                self.phone.put_in(seat.1 + 1, SUBSTITUTE);
                self.roll(seat, SUBSTITUTE);
            }
            (_, Some(seat)) => self.roll(seat, self.bowler(seat)),
            (_, None) if self.turn.0 + 1 < GAMES => {
                self.turn = (self.turn.0 + 1, 0);
                self.phone.follow(&format!("Game {}", self.turn.0 + 1));
            }
            (_, None) => return false,
        }
        true
    }

    fn finished_games(&self) -> Vec<String> {
        let row = |(&(game, position), card): (&Seat, &Card)| {
            let pins = match &card.score {
                Score::Balls(balls) if next_ball(balls).is_none() => total(balls),
                Score::Total(pins) => *pins,
                Score::Balls(_) | Score::Absent => return None,
            };
            Some(format!("{} {} {} {} {pins}", game + 1, position + 1, card.bowler, card.day))
        };
        self.cards.iter().filter_map(row).collect()
    }
}

#[test]
fn every_ball_lands_on_the_card_and_the_day_that_the_model_gives() {
    for seed in 0..std::env::var("PINFALL_TEST_SEEDS").map_or(4, |count| count.parse().unwrap()) {
        println!("seed {seed}");
        let db = league(&[0]);
        let mut phone = Phone::of(&db, "secretary");
        let team = phone.open("/lanes").address_of("Owls").split_once("team=").unwrap().1.to_owned();
        let team = format!("team={}", team.split('&').next().unwrap());
        let mut walk = Walk {
            phone,
            random: Rng::with_seed(seed),
            cards: BTreeMap::new(),
            day: in_days(0),
            present: Vec::new(),
            turn: (0, 0),
            pressed: Vec::new(),
            address: String::new(),
        };

        // Up to two pre-bowls, by different bowlers on different days, which may be left unfinished.
        let mut positions: Vec<_> = (0..OWLS.len()).collect();
        walk.random.shuffle(&mut positions);
        for (days_ago, present) in [(5, &positions[..1]), (2, &positions[1..3])] {
            walk.begin_day(in_days(-days_ago), present.to_vec(), format!("{team}&on={}", in_days(-days_ago)));
            let steps = walk.random.choice([0, 12, 40, 200]).unwrap();
            for _ in 0..steps {
                if !walk.step() {
                    break;
                }
            }
        }
        walk.begin_day(in_days(0), positions, team);
        while walk.step() {}

        let mut recorded = cells(&db.table("games"), "game position bowler date score");
        recorded.sort();
        assert_eq!(recorded, walk.finished_games());
    }
}
