//! Chooses the lineup positions that no row states. A bowler keeps one position all night, and a substitute
//! takes the position that was vacated.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Claim, LineupSlot, NightInLineup, WeekDraft};
use crate::league::occupant;

/// One bowler's or vacancy's games that have no position yet. They may be on several rows.
struct Unplaced {
    slot: LineupSlot,
    rows: Vec<usize>,
    games: BTreeSet<u8>,
}

/// Returns, for each row, a position that is free in all of its bowler's games, if there is one.
pub(super) fn plan(
    draft: &WeekDraft,
    rows: &[&mut NightInLineup<'_>],
    cells: &[(Claim, usize, usize)],
) -> Vec<Option<u8>> {
    let unplaced = unplaced(rows, cells);
    let mut first_to_end = HashMap::new();
    for Unplaced { slot, games, .. } in &unplaced {
        let first = first_to_end.entry(slot.team).or_insert(games.last());
        *first = games.last().min(*first);
    }
    let comes_in_for_another = |one: &Unplaced| first_to_end[&one.slot.team] < one.games.first();
    let mut in_order: Vec<_> = unplaced.iter().collect();
    in_order.sort_by_cached_key(|one| if comes_in_for_another(one) { one.games.first() } else { None });

    let mut plan = vec![None; rows.len()];
    let mut promised = HashSet::new();
    for Unplaced { slot, rows, games } in in_order {
        let is_free = |&position: &u8| {
            games.iter().all(|&game| {
                occupant(draft, *slot, game, position).is_none()
                    && !promised.contains(&(slot.team, game, position))
            })
        };
        let all = 1..=draft.season().rules_in(slot.week).team_size;
        let Some(position) = own_position(draft, *slot).into_iter().chain(all).find(is_free) else {
            continue;
        };
        promised.extend(games.iter().map(|&game| (slot.team, game, position)));
        rows.iter().for_each(|&row| plan[row] = Some(position));
    }
    plan
}

fn unplaced(rows: &[&mut NightInLineup<'_>], cells: &[(Claim, usize, usize)]) -> Vec<Unplaced> {
    let mut unplaced = Vec::<Unplaced>::new();
    let mut of_teams = HashMap::<_, Vec<usize>>::new();
    for &(claim, row, index) in cells {
        let slot = rows[row].slot;
        let game = &rows[row].bowler_night.games[index].value;
        if claim != Claim::RowOrder || slot.team.is_none() || !game.score.is_in_lineup() {
            continue;
        }
        let is_theirs = |&&at: &&usize| {
            let one = &unplaced[at];
            let is_same_bowler = slot.bowler.is_some() && one.slot.bowler == slot.bowler;
            one.rows.contains(&row) || is_same_bowler && !one.games.contains(&game.number)
        };
        let of_the_team = of_teams.entry(slot.team).or_default();
        if let Some(&at) = of_the_team.iter().rfind(is_theirs) {
            unplaced[at].rows.push(row);
            unplaced[at].games.insert(game.number);
        } else {
            of_the_team.push(unplaced.len());
            unplaced.push(Unplaced { slot, rows: vec![row], games: BTreeSet::from([game.number]) });
        }
    }
    unplaced
}

/// Returns the bowler's position in a game of this night that already has one.
fn own_position(draft: &WeekDraft, slot: LineupSlot) -> Option<u8> {
    let person = draft.people().get(slot.bowler?)?;
    let tonight = draft.games_of_person(slot.week, person);
    tonight.iter().map(|game| game.placement).filter(|at| at.team == slot.team).find_map(|at| at.position)
}
