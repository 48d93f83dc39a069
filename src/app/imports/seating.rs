//! Fitting one week's rows to what is recorded. A sheet changes only the cells that it has.

use std::collections::HashSet;

use crate::{
    app::Problems,
    league::{Draft, Game, GameId, Holder, Refusal, Score, Seat, Upon, refuse},
    sheets::{At, GameCell, ScoresRow},
};

/// A row with its names resolved.
pub(super) struct SeatedRow<'r> {
    pub row: &'r ScoresRow,
    pub seat: Seat,
    /// The game that each of its cells became.
    pub games: Vec<(&'r At<GameCell>, GameId)>,
}

/// The order in which cells take their places, so that none takes one that another has a claim to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Recorded,
    GivenPosition,
    EarlierGame,
    RowOrder,
}

pub(super) fn record_week(
    draft: &mut Draft,
    rows: &mut [SeatedRow<'_>],
    upon: Upon,
    problems: &mut Problems,
) {
    let was_recorded: Vec<bool> = rows.iter().map(|row| has_a_game(draft, row.seat)).collect();
    let mut cells = Vec::new();
    for (index, &SeatedRow { row, seat, .. }) in rows.iter().enumerate() {
        cells.extend(row.games.iter().map(|cell| (claim(draft, seat, cell.value.number), index, cell)));
    }
    cells.sort_by_key(|&(claim, ..)| claim);

    let mut taken = HashSet::new();
    let mut repositioned = Vec::new();
    for SeatedRow { row, seat, .. } in rows.iter().filter(|row| row.row.games.is_empty()) {
        let games = problems.note(&row.place, reposition(draft, *seat, upon));
        repositioned.extend(games.into_iter().flatten().map(|game| (&row.place, game)));
    }
    for &(_, index, cell) in &cells {
        if let Some(game) =
            problems.note(&cell.place, record_cell(draft, rows[index].seat, &cell.value, &taken, upon))
        {
            taken.insert(game);
            rows[index].games.push((cell, game));
        }
    }
    for (place, game) in repositioned {
        problems.note(place, draft.check_game(game));
    }
    for (_, index, cell) in cells.into_iter().filter(|&(claim, ..)| claim == Claim::Recorded) {
        warn_of_a_second_vacancy(draft, rows[index].seat, cell);
    }
    for (row, was_recorded) in rows.iter().zip(was_recorded) {
        for &(cell, game) in &row.games {
            problems.note(&cell.place, draft.check_game(game));
        }
        problems.note(&row.row.place, record_overrides(draft, row, was_recorded, upon));
    }
}

/// A row with a position and no scores moves the games that its bowler has.
fn reposition(draft: &mut Draft, seat: Seat, upon: Upon) -> Result<Vec<GameId>, Refusal> {
    let numbers = (1..=draft.season().rules_in(seat.week).games).filter(|_| seat.position.is_some());
    let recorded = numbers.filter_map(|number| draft.recorded_game(seat, number, |_| false));
    let games: Vec<_> = recorded.filter(|game| game.placement.team == seat.team).cloned().collect();
    let moved = |game: Game| {
        draft.reconcile(game.id, Seat { date: None, ..seat }, game.score, upon).map(|()| game.id)
    };
    games.into_iter().map(moved).collect()
}

/// Vacancies have no names, so only a position tells a new one from the same one again.
fn warn_of_a_second_vacancy(draft: &mut Draft, seat: Seat, cell: &At<GameCell>) {
    let mut positions = 1..=draft.season().rules_in(seat.week).team_size;
    if (seat.bowler, seat.position) == (None, None)
        && let Some(open) =
            positions.find(|&position| draft.occupant(seat, cell.value.number, position).is_none())
    {
        draft.warn(format!(
            "{}: this is taken to be the vacancy already recorded. For another, give position {open}",
            cell.place
        ));
    }
}

fn has_a_game(draft: &Draft, seat: Seat) -> bool {
    let games = draft.season().rules_in(seat.week).games;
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
    cell: &GameCell,
    taken: &HashSet<GameId>,
    upon: Upon,
) -> Result<GameId, Refusal> {
    let GameCell { number, ref score, .. } = *cell;
    let own = draft.recorded_game(seat, number, |game| taken.contains(&game));
    match own.filter(|game| taken.contains(&game.id)) {
        // A roster's "Vacant" can stand for several vacancies.
        Some(_) if *score == Score::Vacant => {
            return record_cell(draft, Seat { bowler: None, ..seat }, cell, taken, upon);
        }
        Some(game) => refuse!(BowlerTwice, "the sheet has {} twice: remove one", draft.game_name(game)),
        None => {}
    }
    let in_its_position = || draft.occupant(seat, number, seat.position.filter(|_| score.is_in_lineup())?);
    match own.or_else(in_its_position).map(|game| game.id).filter(|game| !taken.contains(game)) {
        Some(game) => draft.reconcile(game, seat, score.clone(), upon).map(|()| game),
        None => {
            let position = seat.position.or_else(|| draft.recorded_position(seat, number));
            draft.record_game(Seat { position, ..seat }, number, score.clone())
        }
    }
}

fn record_overrides(
    draft: &mut Draft,
    seated: &SeatedRow<'_>,
    was_recorded: bool,
    upon: Upon,
) -> Result<(), Refusal> {
    let (row, week) = (seated.row, seated.seat.week);
    let is_vacancy = !row.games.is_empty() && row.games.iter().all(|cell| cell.value.score == Score::Vacant);
    let vacancy = || {
        let at = draft.game(seated.games.first()?.1).ok()?.placement;
        Some(Holder::Vacancy { team: at.team?, position: at.position? })
    };
    let Some(holder) = seated.seat.bowler.filter(|_| !is_vacancy).map(Holder::Bowler).or_else(vacancy) else {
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
