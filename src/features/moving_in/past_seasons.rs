//! Works out the season and the week of each row in a file of past seasons.

use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::NaiveDate;

use crate::{
    league::{BowlerId, Input, Place, Refusal, SeasonDraft, Week, names, refusal},
    sheets::{ScoresRow, SeasonClues},
};

/// A row, its place in the file, and what indicates its season.
pub type SeasonClue<'r, Row> = (&'r Row, &'r Place, &'r SeasonClues);

/// A season's name, the place in the file of its first row, and all its rows.
type SeasonRows<'r, Row> = (String, &'r Place, Vec<&'r Row>);

/// Groups rows by season, in the order of the file. A row that doesn't indicate its season belongs to the
/// season of the row above.
pub fn by_season<'r, Row>(
    given: Option<&str>,
    rows: Vec<SeasonClue<'r, Row>>,
) -> Result<Vec<SeasonRows<'r, Row>>, Refusal> {
    let has_column = rows.iter().any(|(_, _, clues)| clues.season.is_some() || clues.year.is_some());
    // A league or a year goes into the seasons' names only if it differs between rows, because only then is it
    // needed to tell them apart.
    let differs = |part: fn(&SeasonClues) -> &Option<String>| {
        let all = rows.iter().filter_map(|(_, _, clues)| part(clues).as_deref().map(names::key));
        all.collect::<HashSet<_>>().len() > 1
    };
    let leagues_differ = differs(|clues| &clues.league);
    let years_differ = differs(|clues| &clues.year);
    let (mut seasons, mut time, mut league): (Vec<(String, _, Vec<_>)>, _, _) = (Vec::new(), None, None);
    for (row, place, clues) in rows {
        let of_date = if has_column { None } else { clues.bowling_year.map(|year| year.to_string()) };
        let own = match (&clues.season, &clues.year) {
            (Some(season), Some(year)) if years_differ && !season.contains(|c: char| c.is_ascii_digit()) => {
                Some(format!("{season} {year}"))
            }
            (season, year) => season.clone().or(year.clone()),
        };
        time = given.map(str::to_owned).or(own).or(of_date).or(time);
        if leagues_differ && let Some(named) = &clues.league {
            league = Some(named);
        }
        let name = match (league, &time) {
            (Some(league), Some(time)) if !league.contains(time.as_str()) => format!("{league} {time}"),
            (Some(name), _) | (None, Some(name)) => name.clone(),
            (None, None) => {
                let refusal = refusal!(
                    UnknownSeason,
                    "nothing says which season this is",
                    Input::Season,
                    "add a Season column"
                );
                return Err(refusal.at(place.clone()));
            }
        };
        match seasons.iter_mut().rfind(|(known, ..)| *known == name || names::key(known) == names::key(&name))
        {
            Some((.., rows)) => rows.push(row),
            None => seasons.push((name, place, vec![row])),
        }
    }
    Ok(seasons)
}

/// Assigns weeks to one season's rows when the file doesn't number them.
pub struct Weeks {
    by_date: BTreeMap<NaiveDate, Week>,
    /// The week of each bowler's latest row, with the game number if that row has just one game.
    latest: HashMap<BowlerId, (Week, Option<u8>)>,
}

impl Weeks {
    /// Maps each date to a week. A date that already has a week keeps it, and new dates take the next weeks in
    /// date order.
    pub fn of(draft: &SeasonDraft, rows: &[&ScoresRow]) -> Self {
        let recorded = draft.games().map(|game| (game.placement.date, Some(game.placement.week)));
        let given = rows
            .iter()
            .map(|row| (row.date.as_ref().map(|at| at.value), row.week.as_ref().map(|at| at.value)));
        let mut dates = BTreeMap::new();
        let mut last = Week(0);
        for (date, week) in recorded.chain(given) {
            last = last.max(week.unwrap_or_default());
            if let Some(known) = date.map(|date| dates.entry(date).or_insert(week)) {
                *known = known.or(week);
            }
        }
        let mut next = || {
            last = last.next();
            last
        };
        let by_date = dates.into_iter().map(|(date, week)| (date, week.unwrap_or_else(&mut next))).collect();
        Self { by_date, latest: HashMap::new() }
    }

    pub fn of_row(&mut self, row: &ScoresRow, bowler: BowlerId) -> Week {
        let (latest, last_game) = self.latest.entry(bowler).or_default();
        let game = match &row.games[..] {
            [only] => Some(only.value.number),
            _ => None,
        };
        // In a file with one row for each game, a night continues as long as the game numbers are consecutive.
        let goes_on = std::mem::replace(last_game, game)
            .is_some_and(|last| last.checked_add(1) == game && game.is_some());
        let of_date = row.date.as_ref().and_then(|date| self.by_date.get(&date.value).copied());
        *latest = row.week.as_ref().map(|at| at.value).or(of_date).unwrap_or(if goes_on {
            *latest
        } else {
            latest.next()
        });
        *latest
    }
}
