//! Calculates the opening balances of a season whose books continue from an earlier season's.
//!
//! The amounts are calculated on every load and never recorded. A late payment, the payout or a correction in
//! the earlier season therefore reaches the later season without any repair.

use crate::{
    app::Result,
    league::{
        League, State, Stream,
        money::{Books, Transfer},
    },
    projections::{Figures, money::Treasury},
    store::{GamesOf, Head, Tx, past},
};

/// Returns the value for [`Books::carried`], as it stood at `head`. Only one earlier season's games are in
/// memory at a time.
pub async fn carried_balances(
    tx: &mut Tx,
    head: &Head,
    league: &League,
    books: &Books,
) -> Result<Vec<Transfer>> {
    let Some(mut link) = books.continues.clone() else { return Ok(Vec::new()) };
    let mut state = State { league: league.clone(), ..State::default() };
    let mut earlier = Vec::new();
    loop {
        past::recall(tx, head, [Stream::Money(link.from)].into(), &mut state).await?;
        let books = state.books.remove(&link.from).unwrap_or_default();
        let before = books.continues.clone().filter(|before| before.from < link.from);
        earlier.push((link, books));
        match before {
            Some(before) => link = before,
            None => break,
        }
    }

    let mut carried = Vec::new();
    for (link, mut books) in earlier.into_iter().rev() {
        books.carried = carried;
        past::recall(tx, head, [Stream::Season(link.from)].into(), &mut state).await?;
        let games = past::games_at(tx, head, GamesOf::Totals(link.from)).await?;
        let figures = Figures::with_games(&state, link.from, games.iter());
        carried = Treasury::of(&figures, &books).left_for_next_season(&link);
    }
    Ok(carried)
}
