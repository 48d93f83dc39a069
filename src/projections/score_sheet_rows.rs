//! A team's rows on a night's score sheet, both those that are recorded and those that are still expected.

use chrono::NaiveDate;

use super::{
    AppliedAverage, Figures, Handicap, Line, Played,
    bowlers::{expected_lineup, known_before},
    sheets::new_date,
};
use crate::league::{BowlerId, Holder, TeamId, Week};

/// One bowler, or one vacancy, in one position on one date.
#[derive(Debug, Clone)]
pub struct SheetRow<'f> {
    pub bowler: Option<BowlerId>,
    /// The lineup position, or `None` for a pacer.
    pub position: Option<u8>,
    /// The date, if it differs from the week's own.
    pub date: Option<NaiveDate>,
    /// The average and handicap, or `None` for a newcomer who has yet to bowl.
    pub figures: Option<(AppliedAverage, Handicap)>,
    /// The row's line, or `None` until the row has a game.
    pub line: Option<&'f Line<'f>>,
    pub games: Vec<&'f Played<'f>>,
}

impl<'f> SheetRow<'f> {
    pub fn game(&self, number: u8) -> Option<&'f Played<'f>> {
        self.games.iter().copied().find(|played| played.game.placement.number == number)
    }
}

/// Returns a team's rows in lineup order. A position with no game yet is filled from the roster.
pub fn sheet_rows<'f>(figures: &'f Figures<'_>, team: TeamId, week: Week) -> Vec<SheetRow<'f>> {
    let mut rows: Vec<_> = team_lines(figures, team, week).flat_map(rows_of).collect();
    let has_bowled = |bowler: BowlerId| figures.lines_in(week, bowler).next().is_some();
    let usual: Vec<_> = expected_lineup(figures, team, week).iter().map(|person| person.id).collect();
    let open: Vec<u8> = (1..=figures.season.rules_in(week).team_size)
        .filter(|&position| rows.iter().all(|row| row.position != Some(position)))
        .collect();
    let usual_in = |position: u8| usual.get(usize::from(position) - 1).copied();
    let has_own_place = |bowler| open.iter().any(|&position| usual_in(position) == Some(bowler));
    let mut displaced = usual.iter().copied().filter(|&one| !has_bowled(one) && !has_own_place(one));
    let date = new_date(figures, team, week);
    for &position in &open {
        let bowler = match usual_in(position) {
            Some(bowler) if has_bowled(bowler) => displaced.next(),
            usual => usual,
        };
        rows.push(sheet_row(figures, team, week, bowler, Some(position), date));
    }
    rows.sort_by_key(|row| {
        let first_game = row.games.first().map(|played| played.game.placement.number);
        (row.position.is_none(), row.position, first_game)
    });
    rows
}

/// Returns the row of this bowler, or else of a vacancy, with any games already bowled for the team.
pub fn sheet_row<'f>(
    figures: &'f Figures<'_>,
    team: TeamId,
    week: Week,
    bowler: Option<BowlerId>,
    position: Option<u8>,
    date: Option<NaiveDate>,
) -> SheetRow<'f> {
    let vacancy = Holder::Vacancy { team, position: position.unwrap_or_default() };
    let holder = bowler.map_or(vacancy, Holder::Bowler);
    let line = team_lines(figures, team, week).find(|line| line.holder == holder);
    let average_and_handicap = match (line, bowler.and_then(|bowler| figures.people().get(bowler))) {
        (Some(line), _) => Some((line.average, line.handicap)),
        (None, Some(person)) => known_before(figures, person, week, date),
        (None, None) => Some(figures.applying(vacancy, week, date)),
    };
    let is_here = |played: &&Played<'_>| played.game.placement.position.or(position) == position;
    let games = line.into_iter().flat_map(|line| &line.games).filter(is_here).collect();
    SheetRow { bowler, position, date, figures: average_and_handicap, line, games }
}

/// Returns the highest sum of these rows' averages in any game, and the league's cap, if that sum is over
/// the cap.
pub fn over_the_cap(figures: &Figures<'_>, rows: &[SheetRow<'_>], week: Week) -> Option<(i32, i32)> {
    let rules = figures.season.rules_in(week);
    let cap = rules.lineup.average_cap?;
    let average_in = |game: u8, position: u8| {
        let here = rows.iter().filter(|row| row.position == Some(position));
        let row = here.max_by_key(|row| (1..=game).rfind(|&earlier| row.game(earlier).is_some()))?;
        row.game(game).map(|played| played.average).or(row.figures.map(|(average, _)| average.pins))
    };
    let lineup = |game| (1..=rules.team_size).filter_map(|position| average_in(game, position)).sum::<i32>();
    (1..=figures.season.games_in(week)).map(lineup).max().filter(|&average| average > cap).zip(Some(cap))
}

fn team_lines<'f>(figures: &'f Figures<'_>, team: TeamId, week: Week) -> impl Iterator<Item = &'f Line<'f>> {
    figures.nights.get(&week).into_iter().flat_map(move |night| night.lines_of(team))
}

/// Splits a line into rows by position and date. A pacer's game or an extra game has no position, so it joins a
/// row with the same date.
fn rows_of<'f>(line: &'f Line<'f>) -> Vec<SheetRow<'f>> {
    let mut games: Vec<_> = line.games.iter().collect();
    games.sort_by_key(|played| played.game.placement.position.is_none());
    let mut rows: Vec<SheetRow<'f>> = Vec::new();
    for played in games {
        let position = played.game.placement.position;
        let date = played.game.placement.date;
        match rows.iter_mut().find(|row| row.date == date && position.or(row.position) == row.position) {
            Some(row) => row.games.push(played),
            None => rows.push(SheetRow {
                bowler: line.holder.bowler(),
                position,
                date,
                figures: Some((line.average, line.handicap)),
                line: Some(line),
                games: vec![played],
            }),
        }
    }
    rows
}
