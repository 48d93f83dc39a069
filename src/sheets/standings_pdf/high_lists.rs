//! Reads the lists of high scores, such as "Scratch Game  279 Ada Okafor  268 Ben Ito".
//!
//! On many sheets these lists are the only record of the games that lead for a prize.

use super::{
    lines::{PrintedLine, text_of},
    rows::only_match,
    sheet::{PrintedScoreKind, PrintedSheet},
    words::PrintedWord,
};
use crate::{league::Highs, scoring::System};

#[derive(Clone, Copy)]
struct HighList {
    has_handicap: bool,
    is_of_series: bool,
}

/// Raises each team's and bowler's highs to the best that the sheet shows for them anywhere.
pub fn add_highs(sheet: &mut PrintedSheet, lines: &[&PrintedLine]) {
    let mut list = None;
    for line in lines {
        let mut words = &line.words[..];
        if let Some((index, named)) =
            words.windows(2).enumerate().find_map(|(at, pair)| Some((at, list_named(pair)?)))
        {
            list = Some(named);
            words = &words[index + 2..];
        } else if score_in(&words[0]).is_none() {
            // Any other label starts a list that is not of high scores, such as pins over average.
            if line.phrases().count() > 1 {
                list = None;
            }
            continue;
        }
        let Some(list) = list else { continue };
        for (score, name) in entries(words) {
            raise(sheet, list, score, &name);
        }
    }
    for bowler in &mut sheet.bowlers {
        let bowled = bowler.scores.iter().filter(|(_, score)| score.kind == PrintedScoreKind::Bowled);
        let pins: Vec<_> = bowled.map(|(_, score)| score.pins).collect();
        let series = (pins.len() > 1 && pins.len() == bowler.scores.len()).then(|| pins.iter().sum());
        bowler.highs =
            bowler.highs.max(Highs { game: pins.iter().copied().max(), series, ..Highs::default() });
        // Some sheets repeat the list of games under the label of the series.
        if bowler.highs.handicap_series == bowler.highs.handicap_game {
            bowler.highs.handicap_series = None;
        }
    }
}

fn list_named(label: &[PrintedWord]) -> Option<HighList> {
    let has_handicap = match label[0].text.to_lowercase().as_str() {
        "scratch" => false,
        "handicap" | "hdcp" => true,
        _ => return None,
    };
    match label[1].text.to_lowercase().as_str() {
        "game" => Some(HighList { has_handicap, is_of_series: false }),
        "series" => Some(HighList { has_handicap, is_of_series: true }),
        _ => None,
    }
}

fn score_in(word: &PrintedWord) -> Option<i32> {
    word.text.parse::<u16>().ok().map(i32::from)
}

/// Splits words into scores and names. A number in a team's name is told from a score by the gap before it.
fn entries(words: &[PrintedWord]) -> Vec<(i32, String)> {
    let mut entries = Vec::new();
    let mut rest = words;
    while let [score, name @ ..] = rest
        && let Some(score) = score_in(score)
        && !name.is_empty()
    {
        let length =
            1 + name.windows(2).take_while(|pair| pair[1].left - pair[0].right < pair[0].size).count();
        entries.push((score, text_of(&name[..length])));
        rest = &name[length..];
    }
    entries
}

fn raise(sheet: &mut PrintedSheet, list: HighList, score: i32, name: &str) {
    let mut listed = Highs::default();
    *match (list.has_handicap, list.is_of_series) {
        (false, false) => &mut listed.game,
        (false, true) => &mut listed.series,
        (true, false) => &mut listed.handicap_game,
        (true, true) => &mut listed.handicap_series,
    } = Some(score);
    let bowler = only_match(name, sheet.bowlers.iter().map(|bowler| bowler.name.as_str()).enumerate());
    let team = only_match(name, sheet.teams.iter().map(|team| team.name.as_str()).enumerate());
    // A team can be named after one of its bowlers, and then only the size of the score tells whose it is.
    let is_too_high_for_one = !list.is_of_series && !list.has_handicap && score > System::TenPin.perfect();
    let highs = match (bowler, team) {
        (Some(bowler), None) => &mut sheet.bowlers[bowler].highs,
        (None, Some(team)) => &mut sheet.teams[team].highs,
        (Some(_), Some(team)) if is_too_high_for_one => &mut sheet.teams[team].highs,
        (Some(bowler), Some(team)) if sheet.roster(sheet.teams[team].number).count() == 1 => {
            &mut sheet.bowlers[bowler].highs
        }
        _ => return,
    };
    *highs = highs.max(listed);
}
