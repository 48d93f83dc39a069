//! The kinds of file that the page offers.

use crate::sheets::FileKind;

/// Each kind, with its value in the form, its label and its hint.
pub const KINDS: [(FileKind, &str, &str, &str); 7] = [
    (FileKind::Scores, "scores", "Scores", "Columns such as week, team, bowler, game1, game2, game3."),
    (FileKind::Roster, "roster", "A roster", "Team and bowler, and an entering average if you have it."),
    (FileKind::Schedule, "schedule", "A schedule", "A row for each match, or a grid of weeks and lanes."),
    (FileKind::Rolls, "rolls", "One game, ball by ball", "A name and a ball's pins on each line."),
    (
        FileKind::Standings,
        "standings",
        "Standings so far",
        "Team, won and lost, from the program you are leaving.",
    ),
    (
        FileKind::History,
        "history",
        "Past seasons",
        "Nights of scores, or each bowler's final pins and games.",
    ),
    (FileKind::Payments, "payments", "Payments", "Bowler and amount, or a column for each week."),
];

pub fn value_of(kind: FileKind) -> &'static str {
    KINDS.iter().find(|(own, ..)| *own == kind).map_or("", |&(_, value, ..)| value)
}

pub fn label_of(kind: FileKind) -> &'static str {
    KINDS.iter().find(|(own, ..)| *own == kind).map_or("", |&(_, _, label, _)| label)
}

pub fn with_value(value: &str) -> Option<FileKind> {
    KINDS.iter().find(|&&(_, own, ..)| own == value).map(|&(kind, ..)| kind)
}
