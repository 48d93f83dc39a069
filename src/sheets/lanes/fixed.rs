//! Reads the score file layout that has fixed-width fields. A line's first two bytes say what kind of line it
//! is.

use std::ops::Range;

use chrono::NaiveDate;

use super::night::{ExportedNight, ExportedTeam, GameLineFields, check_length, damaged, number, week};
use crate::{
    league::Refusal,
    sheets::{formats::text::decode, source::Source},
};

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).split(|&byte| byte == b'\n')
}

pub fn is_it(bytes: &[u8]) -> bool {
    let is_figures = |field: &[u8]| field.iter().all(|byte| byte.is_ascii_digit() || *byte == b' ');
    let is_header = |line: &[u8]| line.starts_with(b"11") && line.get(106..128).is_some_and(is_figures);
    let mut lines = lines(bytes);
    lines.next().is_some_and(is_header) && lines.next().is_some_and(|line| line.starts_with(b"14"))
}

pub fn read(source: &Source) -> Result<ExportedNight, Refusal> {
    check_length(source, lines(&source.bytes).count())?;
    let mut lines = (1..).zip(lines(&source.bytes)).filter(|(_, line)| !line.trim_ascii().is_empty());
    let (_, first) = lines.next().unwrap_or_default();
    let mut night = header(first).map_err(|refusal| refusal.at(source.line(1)))?;
    while let Some((at, line)) = lines.next() {
        if line.starts_with(b"99") {
            return match lines.find(|(_, line)| line.starts_with(b"1")) {
                Some((at, _)) => Err(damaged("it goes on after its end").at(source.line(at))),
                None => Ok(night),
            };
        }
        add(&mut night, at, line).map_err(|refusal| refusal.at(source.line(at)))?;
    }
    Err(damaged("it stops before its end").at(source.place()))
}

/// Cuts a line into fields. The format's offsets count bytes, but we count letters, because a letter is one
/// byte only until an editor saves the file again as UTF-8.
fn fields<const N: usize>(line: &[u8], ranges: [Range<usize>; N]) -> Result<[String; N], Refusal> {
    let letters: Vec<char> = decode(line).chars().collect();
    if ranges.iter().any(|range| range.end > letters.len()) {
        return Err(damaged("this line is cut short"));
    }
    Ok(ranges.map(|range| letters[range].iter().collect()))
}

fn header(line: &[u8]) -> Result<ExportedNight, Refusal> {
    let [week_number, year, month, day] = fields(line, [112..116, 120..124, 124..126, 126..128])?;
    let month = number(&month, "a month", 1..=12)?;
    let day = number(&day, "a day", 1..=31)?;
    let date = NaiveDate::from_ymd_opt(number(&year, "a year", 1970..=2199)?, month as u32, day as u32);
    let date = date.ok_or_else(|| damaged("its date is not on the calendar"))?;
    Ok(ExportedNight {
        week: week(&week_number)?,
        date,
        teams: Vec::new(),
        games: Vec::new(),
        highest_average: None,
    })
}

fn add(night: &mut ExportedNight, at: usize, line: &[u8]) -> Result<(), Refusal> {
    match line {
        [b'1', b'4', ..] => {
            let [name, team] = fields(line, [2..44, 45..53])?;
            let number = number(&team, "a team's number", 1..=9999)?;
            night.teams.push(ExportedTeam { line: at, number, name: name.trim().to_owned() });
        }
        [b'1', b'5', ..] => {
            let ranges = [
                2..10,
                10..12,
                28..64,
                64..65,
                65..69,
                69..73,
                120..121,
                121..122,
                122..126,
                126..128,
                231..234,
            ];
            let all = fields(line, ranges)?;
            let [team, position, name, sex, handicap, average, role, kind, score, game, lane] =
                all.each_ref().map(String::as_str);
            let fields = GameLineFields {
                team,
                position,
                game,
                lane,
                name,
                sex,
                role,
                kind,
                score,
                average,
                handicap,
            };
            night.games.push(fields.game(at)?);
        }
        // This line only marks the start of a team's next game.
        [0, ..] => {}
        _ => return Err(damaged("this line is of no known kind")),
    }
    Ok(())
}
