//! What an auditor needs beside the books: who recorded each item, and what was struck out, by whom and why.

use std::collections::BTreeMap;

use crate::{
    league::{EntryNumber, Refusal, money::Transfer},
    projections::money::Treasury,
    reports::{Document, Table, row},
};

/// A report that also shows what was taken out of the books.
pub trait AuditReport {
    fn document(&self, treasury: &Treasury<'_>, trail: &Trail) -> Result<Document, Refusal>;
}

/// It comes from the log, since the books don't have what was undone.
#[derive(Debug, Default)]
pub struct Trail {
    /// Each with the entry that undid it.
    pub undone: Vec<(Transfer, EntryNumber)>,
    pub authors: BTreeMap<EntryNumber, Author>,
}

#[derive(Debug)]
pub struct Author {
    pub name: String,
    pub reason: Option<String>,
}

impl Trail {
    pub(super) fn recorded_by(&self, entry: EntryNumber) -> Option<&str> {
        self.authors.get(&entry).map(|author| author.name.as_str())
    }

    /// The items that were voided or undone, in the order that they were recorded.
    pub(super) fn struck_out(&self, treasury: &Treasury<'_>, is_wanted: impl Fn(&Transfer) -> bool) -> Table {
        let voided = treasury.books.voided.iter().map(|(item, entry)| (item, "Voided", *entry));
        let undone = self.undone.iter().map(|(item, entry)| (item, "Undone", *entry));
        let mut items: Vec<_> = voided.chain(undone).filter(|(item, ..)| is_wanted(item)).collect();
        items.sort_by_key(|(transfer, ..)| transfer.item);

        let columns = ["item", "date", "what", "amount", "how", "entry:In entry", "by", "why"];
        let mut table = Table::new(columns).caption("Voided or undone");
        for (transfer, how, entry) in items {
            let reason = self.authors.get(&entry).and_then(|author| author.reason.as_deref());
            table.push(row![
                transfer.item.map(|(item, _)| item.0),
                transfer.date,
                treasury.in_full(transfer),
                transfer.amount_as_people_count(),
                how,
                entry.0,
                self.recorded_by(entry),
                reason.unwrap_or("No reason given")
            ]);
        }
        table
    }
}
