//! The balances that a season carries into the next one.

use std::collections::BTreeMap;

use super::Treasury;
use crate::league::{
    Week,
    money::{Continuation, LedgerAccount, Money, Party, Purpose, Transfer},
};

impl Treasury<'_> {
    /// Returns every account's balance as an opening balance for the next season. The account of a team that
    /// doesn't continue stays in this season.
    pub fn left_for_next_season(&self, link: &Continuation) -> Vec<Transfer> {
        let mut balances = BTreeMap::<_, Money>::new();
        for transfer in self.through(self.cutoff(None)) {
            *balances.entry(&transfer.to).or_default() += transfer.amount;
            *balances.entry(&transfer.from).or_default() += -transfer.amount;
        }
        let mut carried = Vec::new();
        for (account, amount) in balances.into_iter().filter(|&(_, amount)| amount != Money::ZERO) {
            let to = match account {
                LedgerAccount::Opening => continue,
                LedgerAccount::Party(Party::Team(team)) => {
                    match link.teams.iter().find(|(old, _)| old == team) {
                        Some(&(_, new)) => LedgerAccount::Party(Party::Team(new)),
                        None => continue,
                    }
                }
                other => other.clone(),
            };
            carried.push(Transfer {
                item: None,
                week: Week::default(),
                date: None,
                purpose: Purpose::Opening,
                from: LedgerAccount::Opening,
                to,
                amount,
                note: Some(format!("carried from {}", self.figures.season_name())),
            });
        }
        carried
    }
}
