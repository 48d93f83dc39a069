//! Chooses the lineup positions that no row states. A bowler keeps one position all night, and a substitute
//! takes the position that was vacated.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Claim, Draft, LineupSlot, Seated};

/// One bowler's or vacancy's games that have no position yet. They may be on several rows.
struct Unplaced {
    seat: LineupSlot,
    rows: Vec<usize>,
    games: BTreeSet<u8>,
}

/// Returns, for each row, a position that is free in all of its bowler's games, if there is one.
pub(super) fn plan(
    draft: &Draft,
    rows: &[&mut Seated<'_>],
    cells: &[(Claim, usize, usize)],
) -> Vec<Option<u8>> {
    let unplaced = unplaced(rows, cells);
    let mut first_to_end = HashMap::new();
    for Unplaced { seat, games, .. } in &unplaced {
        let first = first_to_end.entry(seat.team).or_insert(games.last());
        *first = games.last().min(*first);
    }
    let comes_in_for_another = |one: &Unplaced| first_to_end[&one.seat.team] < one.games.first();
    let mut in_order: Vec<_> = unplaced.iter().collect();
    in_order.sort_by_cached_key(|one| one.games.first().filter(|_| comes_in_for_another(one)));

    let (mut plan, mut promised) = (vec![None; rows.len()], HashSet::new());
    for Unplaced { seat, rows, games } in in_order {
        let is_free = |&position: &u8| {
            games.iter().all(|&game| {
                draft.occupant(*seat, game, position).is_none()
                    && !promised.contains(&(seat.team, game, position))
            })
        };
        let all = 1..=draft.season().rules_in(seat.week).team_size;
        let Some(position) = own_position(draft, *seat).into_iter().chain(all).find(is_free) else {
            continue;
        };
        promised.extend(games.iter().map(|&game| (seat.team, game, position)));
        rows.iter().for_each(|&row| plan[row] = Some(position));
    }
    plan
}

fn unplaced(rows: &[&mut Seated<'_>], cells: &[(Claim, usize, usize)]) -> Vec<Unplaced> {
    let (mut unplaced, mut of_teams) = (Vec::<Unplaced>::new(), HashMap::<_, Vec<usize>>::new());
    for &(claim, row, index) in cells {
        let (seat, game) = (rows[row].seat, &rows[row].bowler_night.games[index].value);
        if claim != Claim::RowOrder || seat.team.is_none() || !game.score.is_in_lineup() {
            continue;
        }
        let is_theirs = |&&at: &&usize| {
            let one = &unplaced[at];
            let is_same_bowler = seat.bowler.is_some() && one.seat.bowler == seat.bowler;
            one.rows.contains(&row) || is_same_bowler && !one.games.contains(&game.number)
        };
        let of_the_team = of_teams.entry(seat.team).or_default();
        if let Some(&at) = of_the_team.iter().rfind(is_theirs) {
            unplaced[at].rows.push(row);
            unplaced[at].games.insert(game.number);
        } else {
            of_the_team.push(unplaced.len());
            unplaced.push(Unplaced { seat, rows: vec![row], games: BTreeSet::from([game.number]) });
        }
    }
    unplaced
}

/// Returns the bowler's position in a game of this night that already has one.
fn own_position(draft: &Draft, seat: LineupSlot) -> Option<u8> {
    let person = draft.people().get(seat.bowler?)?;
    let tonight = draft.state.games.of_person(draft.season_id, seat.week, person);
    tonight.iter().map(|game| game.placement).filter(|at| at.team == seat.team).find_map(|at| at.position)
}
