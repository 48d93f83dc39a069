//! Reads the score file layout that has tabs between its fields, below three lines that start with `*`.

use super::night::{
    ExportedGame, ExportedNight, ExportedScoreKind, ExportedTeam, GameLineFields, check_length, damaged,
    number, week,
};
use crate::{
    league::Refusal,
    sheets::{cells::dates, formats::text::decode_text, source::Source},
};

pub fn is_it(source: &Source) -> bool {
    let is_headed = |text: String| {
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        let is_starred = lines.by_ref().take(3).filter(|line| line.starts_with('*')).count() == 3;
        let is_a_record = |line: &str| {
            let fields: Vec<_> = line.split('\t').collect();
            fields.len() > 9 && fields[..3].iter().all(|field| field.trim().parse::<u16>().is_ok())
        };
        is_starred && lines.next().is_some_and(is_a_record)
    };
    source.bytes.iter().take(4).any(|&byte| byte == b'*') && decode_text(source).is_ok_and(is_headed)
}

pub fn read(source: &Source) -> Result<ExportedNight, Refusal> {
    let text = decode_text(source)?;
    check_length(source, text.lines().count())?;
    let mut night =
        header(text.lines().next().unwrap_or_default()).map_err(|refusal| refusal.at(source.line(1)))?;
    for (at, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).skip(3) {
        add(&mut night, at, line).map_err(|refusal| refusal.at(source.line(at)))?;
    }
    uncap_averages(&mut night);
    Ok(night)
}

fn header(line: &str) -> Result<ExportedNight, Refusal> {
    let [_, _, _, week_number, date, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
        return Err(damaged("this line lacks the week and the date"));
    };
    let date = dates::unambiguous(date).ok_or_else(|| damaged("its date can't be read"))?;
    Ok(ExportedNight {
        week: week(week_number)?,
        date,
        teams: Vec::new(),
        games: Vec::new(),
        highest_average: None,
    })
}

fn add(night: &mut ExportedNight, at: usize, line: &str) -> Result<(), Refusal> {
    let [team, game, position, _, _, role, kind, score, lane, name, _, handicap, average, _, ..] =
        line.split('\t').collect::<Vec<_>>()[..]
    else {
        return Err(damaged("this line is cut short"));
    };
    if number(position, "a position", 0..=99)? > 0 {
        let fields = GameLineFields {
            team,
            position,
            game,
            lane,
            name,
            sex: "",
            role,
            kind,
            score,
            average,
            handicap,
        };
        night.games.push(fields.game(at)?);
        return Ok(());
    }
    let number = number(team, "a team's number", 1..=9999)?;
    if night.teams.iter().all(|team| team.number != number) {
        night.teams.push(ExportedTeam { line: at, number, name: name.trim().to_owned() });
    }
    Ok(())
}

/// Recovers absentees' real averages. This layout caps every average at the handicap basis. An absentee's blind
/// score still reveals the real average, if the file's other blind scores show how many pins are deducted.
fn uncap_averages(night: &mut ExportedNight) {
    let highest = night.games.iter().map(|game| game.average).max();
    let is_capped = |game: &ExportedGame| game.handicap == 0 && Some(game.average) == highest;
    if night.games.iter().all(|game| game.handicap == 0) || !night.games.iter().any(is_capped) {
        return;
    }
    night.highest_average = highest;
    let blinds = night.games.iter().filter(|game| game.kind == ExportedScoreKind::Absent && !is_capped(game));
    let mut penalties: Vec<_> = blinds.map(|game| game.average - game.score).collect();
    penalties.dedup();
    let [penalty] = penalties[..] else { return };
    for game in
        night.games.iter_mut().filter(|game| game.kind == ExportedScoreKind::Absent && is_capped(game))
    {
        game.average = game.average.max(game.score + penalty);
    }
}
