//! The part of a bowler's totals for a past season that no recorded game accounts for.

use crate::{
    app::Result,
    league::{BowlerId, CarriedTotals, Place, Refusal, SeasonDraft, Tally, warning},
    projections::Counted,
};

pub(super) fn carried(draft: &SeasonDraft, bowler: BowlerId) -> CarriedTotals {
    draft.people().get(bowler).map(|person| draft.season().member(person).carried).unwrap_or_default()
}

pub(super) fn bowled(draft: &SeasonDraft, bowler: BowlerId) -> Tally {
    let person = draft.people().get(bowler);
    let theirs = draft.games().filter(|game| person.is_some_and(|person| person.is(game.placement.bowler)));
    Counted::tally(theirs.filter_map(|game| Counted::of(game, draft.season())))
}

/// Returns the part of a season's total that is not already recorded as games. A final average includes the
/// recorded nights, so only the rest is carried in.
pub(super) fn beyond_recorded_games(
    draft: &mut SeasonDraft,
    bowler: BowlerId,
    total: CarriedTotals,
    place: &Place,
) -> CarriedTotals {
    let bowled = bowled(draft, bowler);
    let rest = Tally { pins: total.tally.pins - bowled.pins, games: total.tally.games - bowled.games };
    if bowled.games == 0 || rest.is_possible(draft.season().scoring()) {
        return CarriedTotals { tally: rest, ..total };
    }
    let problem = format!(
        "{}'s nights have {} pins in {} games, which the final {} in {} can't include, so only the nights count",
        draft.people().name(bowler),
        bowled.pins,
        bowled.games,
        total.tally.pins,
        total.tally.games
    );
    draft.warnings.push(warning!(DiffersFromSheet, problem).at(place.clone()));
    CarriedTotals { tally: Tally::default(), ..total }
}

/// Records carried totals without marking the entry as a correction, because no handicap depends on a past
/// season's totals.
pub(super) fn carry(
    draft: &mut SeasonDraft,
    bowler: BowlerId,
    carried: CarriedTotals,
) -> Result<(), Refusal> {
    let was_correction = draft.is_correction;
    draft.carry_totals(bowler, carried)?;
    draft.is_correction = was_correction;
    Ok(())
}
