//! The standard pairings that most American leagues bowl by, for 12, 16, 18, 20, 28 and 32 teams.
//!
//! Each line of the data is one regular night, from the lowest pair of lanes up. A position round uses no line.

use crate::league::{Input, Pairing, Refusal, Season, TeamId, Week, first_lane_of, refuse};

const TABLES: &str = include_str!("standard_tables.txt");

/// One night's matches by team number, in the order of the lanes. A bye's number is left out of its match.
pub type NumberedNight = Vec<Vec<u16>>;

/// Returns the table for this many teams and byes, with only the numbers that `is_a_team` accepts.
fn table_for(places: usize, is_a_team: impl Fn(u16) -> bool) -> Vec<NumberedNight> {
    let numbers = |pair: &str| {
        pair.split('-').filter_map(|number| number.parse().ok()).filter(|&it| is_a_team(it)).collect()
    };
    let lines = TABLES.lines().filter(|line| 2 * line.split_whitespace().count() == places);
    lines
        .map(|line| {
            line.split_whitespace().map(numbers).filter(|teams: &Vec<u16>| !teams.is_empty()).collect()
        })
        .collect()
}

/// Returns the table's nights after the regular weeks `so_far`, or `None` if the last two of those are not in it.
pub fn nights_after(
    places: usize,
    is_a_team: impl Fn(u16) -> bool,
    so_far: &[(Week, NumberedNight)],
) -> Option<Vec<NumberedNight>> {
    let mut table = table_for(places, is_a_team);
    let Some((week, last)) = so_far.last() else { return Some(table).filter(|table| !table.is_empty()) };
    let are_alike = |a: &NumberedNight, b: &NumberedNight| {
        a.len() == b.len()
            && a.iter().zip(b).all(|(a, b)| a.len() == b.len() && a.iter().all(|team| b.contains(team)))
    };
    let before_last = so_far.iter().rev().nth(1);
    let is_the_row = |&row: &usize| {
        are_alike(&table[row], last)
            && before_last.is_none_or(|(_, night)| row > 0 && are_alike(&table[row - 1], night))
    };
    let row = (0..table.len().min(week.0.into())).rfind(is_the_row)?;
    Some(table.split_off(row + 1))
}

/// Returns the number of teams and byes that the season's schedule has room for.
fn places(season: &Season) -> usize {
    let highest = season.teams.values().map(|team| usize::from(team.number)).max().unwrap_or(0);
    highest.next_multiple_of(2)
}

/// Whether a team number on a schedule stands for a bye, because it is in a place that no team has.
pub fn is_a_bye(season: &Season, number: u16) -> bool {
    (1..=places(season)).contains(&number.into()) && season.teams.values().all(|team| team.number != number)
}

/// Returns the table's matches for the regular weeks from `first` on, as far as the table goes.
pub fn rounds_from(season: &Season, first: Week) -> Result<Vec<Vec<Pairing<TeamId>>>, Refusal> {
    let team = |number: u16| season.teams.values().find(|team| team.number == number);
    let mut so_far = Vec::new();
    for (&week, night) in
        season.nights.range(..first).filter(|(_, night)| !night.position_round && !night.matches.is_empty())
    {
        let mut matches: Vec<_> = night.matches.iter().collect();
        matches.sort_by_key(|pairing| pairing.lanes.as_deref().and_then(first_lane_of));
        let numbers = matches
            .iter()
            .map(|pairing| pairing.teams().filter_map(|id| Some(season.teams.get(&id)?.number)).collect());
        so_far.push((week, numbers.collect()));
    }
    let places = places(season);
    if table_for(places, |_| true).is_empty() {
        refuse!(InvalidValue, "there is no standard table for {places} teams", Input::Standard.omit());
    }
    let Some(nights) = nights_after(places, |number| team(number).is_some(), &so_far) else {
        refuse!(
            InvalidValue,
            "the weeks before week {first} are not from the standard table for {places} teams",
            Input::Standard.omit()
        );
    };
    let pairing = |numbers: &Vec<u16>| {
        let mut teams = numbers.iter().filter_map(|&number| team(number)).filter(|team| team.plays_in(first));
        Some((teams.next()?.id, teams.next().map(|team| team.id)))
    };
    Ok(nights.iter().map(|night| night.iter().filter_map(pairing).collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_night_has_every_team_once() {
        for places in [12, 16, 18, 20, 28, 32] {
            let table = table_for(places, |_| true);
            assert_eq!(table.len(), 24);
            for night in table {
                let mut teams = night.concat();
                teams.sort_unstable();
                assert!(teams.into_iter().eq(1..=places as u16));
            }
        }
    }

    #[test]
    fn a_position_round_uses_no_row_and_a_bye_keeps_its_place() {
        let is_a_team = |number| number != 12;
        let table = table_for(12, is_a_team);
        let so_far = [(Week(8), table[6].clone()), (Week(9), table[7].clone())];
        assert_eq!(nights_after(12, is_a_team, &so_far).as_deref(), Some(&table[8..]));
        let out_of_order = [(Week(8), table[2].clone()), (Week(9), table[7].clone())];
        assert_eq!(nights_after(12, is_a_team, &out_of_order), None);
    }
}
