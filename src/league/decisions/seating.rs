//! Fitting a week's outings to what is recorded, and to each other.

mod positions;

use std::collections::HashSet;

use super::{Draft, GivenGame, Outing, Seat, Upon};
use crate::league::{At, Game, GameId, Holder, Problems, Refusal, Score, refusal, warning};

/// An outing with its names resolved.
pub struct Seated<'o> {
    outing: &'o Outing,
    pub seat: Seat,
    /// The games that it became, each with its index among the outing's.
    games: Vec<(usize, GameId)>,
}

/// The order in which cells take their places, so that none takes one that another has a claim to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Recorded,
    GivenPosition,
    EarlierGame,
    RowOrder,
}

impl<'o> Seated<'o> {
    pub fn new(outing: &'o Outing, seat: Seat) -> Self {
        Self { outing, seat, games: Vec::new() }
    }

    /// One of those that it became, once it is recorded.
    pub fn game(&self) -> Option<GameId> {
        self.games.first().map(|&(_, game)| game)
    }
}

impl Draft {
    /// Week by week. Those weeks' games must be loaded.
    pub fn record_seated(&mut self, seated: &mut [Seated<'_>], upon: Upon, problems: &mut Problems) {
        let mut in_order: Vec<_> = seated.iter_mut().collect();
        in_order.sort_by_key(|row| row.seat.week);
        for week in in_order.chunk_by_mut(|a, b| a.seat.week == b.seat.week) {
            record_week(self, week, upon, problems);
        }
    }
}

fn record_week(draft: &mut Draft, rows: &mut [&mut Seated<'_>], upon: Upon, problems: &mut Problems) {
    let was_recorded: Vec<bool> = rows.iter().map(|row| has_a_game(draft, row.seat)).collect();
    let mut cells = Vec::new();
    for (row, &&mut Seated { outing, seat, .. }) in rows.iter().enumerate() {
        let claimed =
            |(index, cell): (_, &At<GivenGame>)| (claim(draft, seat, cell.value.number), row, index);
        cells.extend(outing.games.iter().enumerate().map(claimed));
    }
    cells.sort_by_key(|&(claim, ..)| claim);

    let mut taken = HashSet::new();
    let mut repositioned = Vec::new();
    for &&mut Seated { outing, seat, .. } in rows.iter().filter(|row| row.outing.games.is_empty()) {
        let games = problems.note(&outing.place, reposition(draft, seat, upon));
        repositioned.extend(games.into_iter().flatten().map(|game| (&outing.place, game)));
    }
    let mut plan = None;
    for &(claim, row, index) in &cells {
        let (seat, cell) = (rows[row].seat, &rows[row].outing.games[index]);
        // Those with no claim are placed last, around all the others.
        let planned = (claim == Claim::RowOrder)
            .then(|| plan.get_or_insert_with(|| positions::plan(draft, rows, &cells))[row]);
        let recorded = record_cell(draft, seat, planned.flatten(), &cell.value, &taken, upon);
        if let Some(game) = problems.note(&cell.place, recorded) {
            taken.insert(game);
            rows[row].games.push((index, game));
        }
    }
    for (place, game) in repositioned {
        problems.note(place, draft.check_game(game));
    }
    for (_, row, index) in cells.into_iter().filter(|&(claim, ..)| claim == Claim::Recorded) {
        warn_of_a_second_vacancy(draft, rows[row].seat, &rows[row].outing.games[index]);
    }
    for (row, was_recorded) in rows.iter().zip(was_recorded) {
        for &(index, game) in &row.games {
            problems.note(&row.outing.games[index].place, draft.check_game(game));
        }
        problems.note(&row.outing.place, record_overrides(draft, row, was_recorded, upon));
    }
}

/// A row with a position and no scores moves the games that its bowler has.
fn reposition(draft: &mut Draft, seat: Seat, upon: Upon) -> Result<Vec<GameId>, Refusal> {
    let numbers = (1..=draft.season().games_in(seat.week)).filter(|_| seat.position.is_some());
    let recorded = numbers.filter_map(|number| draft.recorded_game(seat, number, |_| false));
    let games: Vec<_> = recorded.filter(|game| game.placement.team == seat.team).cloned().collect();
    let moved = |game: Game| {
        draft.reconcile(game.id, Seat { date: None, ..seat }, game.score, upon).map(|()| game.id)
    };
    games.into_iter().map(moved).collect()
}

/// Vacancies have no names, so only a position tells a new one from the same one again.
fn warn_of_a_second_vacancy(draft: &mut Draft, seat: Seat, cell: &At<GivenGame>) {
    let mut positions = 1..=draft.season().rules_in(seat.week).team_size;
    if (seat.bowler, seat.position) == (None, None)
        && let Some(open) =
            positions.find(|&position| draft.occupant(seat, cell.value.number, position).is_none())
    {
        let assumed = warning!(
            Assumed,
            "this is taken to be the vacancy already recorded",
            "for another, give position {open}"
        );
        draft.warn(assumed.at(cell.place.clone()));
    }
}

fn has_a_game(draft: &Draft, seat: Seat) -> bool {
    let games = draft.season().games_in(seat.week);
    seat.bowler.is_some() && (1..=games).any(|number| draft.recorded_game(seat, number, |_| false).is_some())
}

fn claim(draft: &Draft, seat: Seat, number: u8) -> Claim {
    if draft.recorded_game(seat, number, |_| false).is_some() {
        Claim::Recorded
    } else if seat.position.is_some() {
        Claim::GivenPosition
    } else if draft.recorded_position(seat, number).is_some() {
        Claim::EarlierGame
    } else {
        Claim::RowOrder
    }
}

/// `taken` has the games that the sheet's other cells have become.
fn record_cell(
    draft: &mut Draft,
    seat: Seat,
    planned: Option<u8>,
    cell: &GivenGame,
    taken: &HashSet<GameId>,
    upon: Upon,
) -> Result<GameId, Refusal> {
    let GivenGame { number, ref score } = *cell;
    let own = draft.recorded_game(seat, number, |game| taken.contains(&game));
    match own.filter(|game| taken.contains(&game.id)) {
        // A roster's "Vacant" can stand for several vacancies.
        Some(_) if *score == Score::Vacant => {
            return record_cell(draft, Seat { bowler: None, ..seat }, None, cell, taken, upon);
        }
        Some(game) => return Err(given_twice(draft, game, score)),
        None => {}
    }
    let in_its_position = || draft.occupant(seat, number, seat.position.filter(|_| score.is_in_lineup())?);
    match own.or_else(in_its_position).map(|game| game.id).filter(|game| !taken.contains(game)) {
        Some(game) => draft.reconcile(game, seat, score.clone(), upon).map(|()| game),
        None => {
            let free = planned.filter(|&position| draft.occupant(seat, number, position).is_none());
            let position = seat.position.or_else(|| draft.recorded_position(seat, number)).or(free);
            draft.record_game(Seat { position, ..seat }, number, score.clone())
        }
    }
}

/// Two different scores are two real games, which something must tell apart.
fn given_twice(draft: &Draft, game: &Game, score: &Score) -> Refusal {
    let twice = refusal!(BowlerTwice, format!("the sheet has {} twice", draft.game_name(game)));
    if game.score == *score {
        return twice.mend("if one row repeats the other, remove it");
    }
    match game.placement.team {
        Some(_) => twice.mend("give each row its own week, or its own bowler"),
        None => twice
            .mend("give each night its own week")
            .mend("add a League or Season column that tells them apart"),
    }
}

fn record_overrides(
    draft: &mut Draft,
    seated: &Seated<'_>,
    was_recorded: bool,
    upon: Upon,
) -> Result<(), Refusal> {
    let (row, week) = (seated.outing, seated.seat.week);

    let vacancy = || {
        let at = draft.game(seated.game()?).ok()?.placement;
        Some(Holder::Vacancy { team: at.team?, position: at.position? })
    };
    let Some(holder) = seated.seat.bowler.filter(|_| !row.is_vacancy()).map(Holder::Bowler).or_else(vacancy)
    else {
        return Ok(());
    };
    let check = |draft: &mut Draft, what: &str, old: Option<i32>, new: &At<i32>| {
        if old == Some(new.value) || (old.is_none() && !was_recorded) {
            return Ok(());
        }
        let old = old.map_or("none".to_owned(), |old| old.to_string());
        let difference = format!("the {what} override is recorded as {old}, not {}", new.value);
        draft.differs(upon, difference).map_err(|refusal| refusal.at(new.place.clone()))
    };
    if let Some(average) = &row.average_override {
        check(draft, "average", draft.season().average_override(draft.people(), holder, week), average)?;
        draft.override_average(holder, week, Some(average.value))?;
    }
    if let Some(handicap) = &row.handicap_override {
        check(draft, "handicap", draft.season().handicap_override(draft.people(), holder, week), handicap)?;
        draft.override_handicap(holder, week, Some(handicap.value))?;
    }
    Ok(())
}
