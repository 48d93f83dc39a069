//! Shows scored games as data, as a tab-separated score sheet, and as a boxed card.

use serde::Serialize;
use utoipa::ToSchema;

use crate::scoring::{self, Frame, Game, Mark, System, Turn};

const FRAMES: usize = scoring::FRAMES as usize;

/// One bowler's game, frame by frame.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Card {
    pub bowler: String,
    pub complete: bool,
    /// Null until the game is over.
    pub total: Option<i32>,
    /// Always ten.
    pub frames: Vec<CardFrame>,
    /// Null once the game is over.
    pub next: Option<NextBall>,
    /// The final score if every ball from here on clears the deck.
    pub highest_possible: Option<i32>,
    /// Such as `ten-pin` or `five-pin`.
    #[schema(value_type = String)]
    pub scoring: System,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct CardFrame {
    /// `X`, `/`, `-`, `F` or a count, for each ball. Five-pin has letters and `5F` too, and candlepin's strike is `#`.
    pub marks: Vec<String>,
    /// The running total, or null while it is unknown.
    pub score: Option<i32>,
    /// For each mark, whether its ball left a split.
    pub splits: Vec<bool>,
    /// For each mark, the pins left standing, or null where they were not recorded.
    pub leaves: Vec<Option<Vec<u16>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct NextBall {
    pub frame: u8,
    pub ball: u8,
    /// How many pins stand.
    pub standing: u8,
    /// Whether ten pins would be a strike, and not a spare.
    pub fresh_rack: bool,
}

impl Card {
    pub fn new(bowler: &str, game: &Game) -> Self {
        let next =
            |Turn { frame, ball, standing, fresh_rack, .. }| NextBall { frame, ball, standing, fresh_rack };
        Self {
            bowler: bowler.into(),
            complete: game.is_complete(),
            total: game.total().map(i32::from),
            frames: game.frames().iter().map(CardFrame::new).collect(),
            next: game.next_turn().map(next),
            highest_possible: Some(game.highest_possible().into()),
            scoring: game.system(),
        }
    }

    /// Creates a card for a game of which only the total is known.
    pub fn of_total(bowler: &str, total: Option<i32>, scoring: System) -> Self {
        let frames = vec![CardFrame::default(); FRAMES];
        Self {
            bowler: bowler.into(),
            complete: true,
            total,
            frames,
            next: None,
            highest_possible: total,
            scoring,
        }
    }

    pub(super) fn boxed(&self) -> String {
        let width = |frame| 3 * boxes(self.scoring, frame);
        let widths = || (1..=FRAMES).map(width);
        let rule = |left, between, right| {
            let dashes: Vec<_> = widths().map(|width| "─".repeat(width)).collect();
            format!("{left}{}{right}\n", dashes.join(between))
        };
        let line = |cell: &dyn Fn(usize, &CardFrame) -> String| {
            let cells = self.frames.iter().zip(widths()).zip(1..);
            let cells = cells.map(|((frame, width), number)| format!("{:>width$}│", cell(number, frame)));
            format!("│{}\n", cells.collect::<String>())
        };
        [
            format!("{}: {}\n", self.bowler, self.state()),
            rule('┌', "┬", '┐'),
            line(&|number, _| format!("{number:^0$}", (width(number) - 1) | 1)),
            rule('├', "┼", '┤'),
            line(&|number, frame| frame.ball_boxes(number, width(number))),
            line(&|_, frame| frame.score.map(|score| format!("{score} ")).unwrap_or_default()),
            rule('└', "┴", '┘'),
        ]
        .concat()
    }

    fn state(&self) -> String {
        match self.next.zip(self.highest_possible) {
            Some((NextBall { frame, ball, .. }, highest)) => {
                format!("frame {frame}, ball {ball} is next, and {highest} is still possible")
            }
            None => self.total.map(|total| total.to_string()).unwrap_or_default(),
        }
    }
}

impl CardFrame {
    fn new(frame: &Frame<'_>) -> Self {
        let marks = frame.marks();
        let leaves = frame.balls().iter().map(|ball| Some(ball.leave()?.pins().map(u16::from).collect()));
        Self {
            marks: frame.symbols(),
            score: frame.score().map(i32::from),
            splits: marks.iter().map(|mark| matches!(mark, Mark::Split(_))).collect(),
            leaves: leaves.collect(),
        }
    }

    /// Draws the frame's balls, with three characters for each. A split is in parentheses, because it is
    /// circled on paper.
    fn ball_boxes(&self, number: usize, width: usize) -> String {
        let ball = |(mark, &split)| if split { format!("({mark})") } else { format!("{mark:^3}") };
        let balls: String = self.marks.iter().zip(&self.splits).map(ball).collect();
        let is_strike = number < FRAMES && matches!(&self.marks[..], [mark] if mark == "X" || mark == "#");
        if is_strike { balls } else { format!("{balls:<width$}") }
    }
}

/// Returns how many balls a frame has room for.
fn boxes(system: System, frame: usize) -> usize {
    if frame == FRAMES { 3 } else { system.balls_a_frame().into() }
}

/// Draws a boxed score card for each game, for a terminal.
pub fn boxed_cards(games: &[(String, Game)]) -> String {
    games.iter().map(|(bowler, game)| Card::new(bowler, game).boxed()).collect::<Vec<_>>().join("\n")
}

/// Writes the tab-separated score sheet. An unfinished game's lines stop where its balls and known scores do.
pub fn tab_sheet(games: &[(String, Game)]) -> String {
    let width = boxes(games.first().map(|(_, game)| game.system()).unwrap_or_default(), 1);
    let gap = "\t".repeat(width);
    let numbers: String = (1..=FRAMES).map(|frame| format!("{gap}{frame}")).collect();
    let mut sheet = format!("Frame{numbers}\n");
    for (bowler, game) in games {
        let frames = game.frames();
        let cells = |(frame, number): (&Frame<'_>, usize)| {
            let cell = |symbol: &String| format!("{}\t", if symbol == "-" { "0" } else { symbol });
            let cells: String = frame.symbols().iter().map(cell).collect();
            match frame.marks()[..] {
                [Mark::Strike] if number < FRAMES => format!("{}{cells}", &gap[1..]),
                [_, Mark::Spare] if number < FRAMES => format!("{cells}{}", &gap[2..]),
                _ => cells,
            }
        };
        let balls: String = frames.iter().zip(1..).map(cells).collect();
        let scores: String =
            frames.iter().filter_map(Frame::score).map(|score| format!("{score}{gap}")).collect();
        sheet += &format!("{bowler}\nPinfalls\t{balls}\nScore{gap}{scores}\n");
    }
    sheet
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn ann(marks: &str) -> [(String, Game); 1] {
        [("Ann".into(), marks.parse().unwrap())]
    }

    #[test]
    fn the_sheet_has_a_tab_after_each_ball_and_two_after_each_score() {
        let sheet = tab_sheet(&ann("X 7/ 9- X -8 8/ F6 X X X81")).replace('\t', "|");
        let expected = "Frame||1||2||3||4||5||6||7||8||9||10\nAnn\n\
                        Pinfalls||X|7|/|9|0||X|0|8|8|/|F|6||X||X|X|8|1|\n\
                        Score||20||39||48||66||74||84||90||120||148||167||\n";
        assert_eq!(sheet, expected);
        assert!(tab_sheet(&ann("X 7/ 9")).ends_with("Pinfalls\t\tX\t7\t/\t9\t\nScore\t\t20\t\t39\t\t\n"));
    }

    #[test]
    fn a_card_tells_what_is_known_so_far() {
        let card = json!(Card::new("Ann", &"X 8[7-10]- 7".parse().unwrap()));
        let second =
            json!({"marks": ["8", "-"], "score": 26, "splits": [true, false], "leaves": [[7, 10], null]});
        assert_eq!(card["frames"][1], second);
        assert_eq!(card["next"], json!({"frame": 3, "ball": 2, "standing": 3, "fresh_rack": false}));
        assert_eq!([&card["total"], &card["highest_possible"]], [&json!(null), &json!(256)]);
    }

    #[test]
    fn a_boxed_card_brackets_its_splits() {
        let expected = "\
Ann: 167
┌──────┬──────┬──────┬──────┬──────┬──────┬──────┬──────┬──────┬─────────┐
│   1  │   2  │   3  │   4  │   5  │   6  │   7  │   8  │   9  │   10    │
├──────┼──────┼──────┼──────┼──────┼──────┼──────┼──────┼──────┼─────────┤
│    X │(7) / │ 9  - │    X │ -  8 │ 8  / │ F  6 │    X │    X │ X (8) 1 │
│   20 │   39 │   48 │   66 │   74 │   84 │   90 │  120 │  148 │     167 │
└──────┴──────┴──────┴──────┴──────┴──────┴──────┴──────┴──────┴─────────┘
";
        assert_eq!(boxed_cards(&ann("X (7)/ 9- X -8 8/ F6 X X X(8)1")), expected);
    }
}
