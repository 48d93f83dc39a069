//! Parses a game that was typed by hand.

use crate::{
    league::{Cause, Refusal, Score},
    scoring::System,
    sheets,
};

/// Parses anything that an imported cell may hold, and also a late bowler's pins and frames, such as `73 in 6`.
pub fn read_typed(text: &str, system: System) -> Result<Option<Score>, Refusal> {
    let words: Vec<_> = text.split_whitespace().collect();
    if let [pins, "in", frames] | [pins, "in", frames, "frames"] = words[..]
        && let (Ok(pins), Ok(frames)) = (pins.parse(), frames.parse())
    {
        let score = Score::Frames { pins, frames, cause: Cause::Late };
        return score.check(system).map(|()| Some(score));
    }
    Ok(sheets::read_cell(text, system)?.map(|(score, _)| score))
}
