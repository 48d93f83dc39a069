use super::{Block, Document, Table, row};
use crate::projections::{Figure, Move};

/// What a correction moved, to hand to the captains.
pub fn notice(summary: &str, moved: &[Move]) -> Document {
    let mut table = Table::new(["week", "name:Bowler or team", "figure", "before", "after"]);
    for Move { week, figure, name, before, after } in moved {
        let figure = match figure {
            Figure::Average => "average",
            Figure::Handicap => "handicap",
            Figure::BowlerPoints => "head-to-head points",
            Figure::MatchPoints => "match points",
            Figure::Place => "place",
        };
        table.push(row![*week, name, figure, before, after]);
    }
    let document = Document::new("Notice of a correction").subtitle(summary);
    if moved.is_empty() {
        Document {
            data: Some(table),
            ..document.with(Block::Text("No average, handicap, point or place moves.".into()))
        }
    } else {
        document.with(table)
    }
}
