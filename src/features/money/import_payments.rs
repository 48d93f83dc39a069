use std::collections::BTreeMap;

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::commands::{Dated, record_rows, with_treasury};
use crate::{
    app::{
        CommandContext, Result,
        imports::{Import, begin, meant_by},
    },
    league::{
        BooksDraft, Input, Refusal, Step, Week, find_party,
        money::{Method, Money, MoneyEvent, Party, Purpose, Transfer, When},
        refusal, refuse,
    },
    sheets::{self, Calendar, ImportedRows, PaymentRow, ReadOptions, Source},
};

/// Record a sheet of payments. Those that are already recorded are left as they are
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportPayments {
    /// For rows that have none
    #[arg(long)]
    pub week: Option<Week>,
    /// For rows that have none
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// Where someone has another payment in that week, put the sheet's in its place. It needs a reason
    #[arg(long, conflicts_with = "add")]
    pub correct: bool,
    /// Where someone has another payment in that week, keep both
    #[arg(long)]
    pub add: bool,
    /// Who a name in the sheet is, as in "Bob=Robert Price"
    #[arg(long, value_name = "NAME=BOWLER")]
    pub name: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportPayments {
    const ACTION: &'static str = "import-payments";
    type Parsed = ImportedRows<PaymentRow>;

    fn parse(&self, source: &Source, calendar: &Calendar) -> Result<Self::Parsed, Refusal> {
        sheets::read_payments(source, &self.read, calendar)
    }

    async fn decide(&self, sheet: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let draft = context.books().await?;
        let mut problems = begin(sheet, draft);
        let (usual, transfers) =
            with_treasury(draft, |treasury| (treasury.week_being_collected(), treasury.transfers.clone()));
        let mut recorded: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for transfer in transfers.into_iter().filter(|transfer| transfer.purpose == Purpose::Payment) {
            recorded.entry((transfer.party(), transfer.week)).or_default().push(transfer);
        }
        let night_of = |payment: &Payment| (Some(payment.party), payment.when.week);

        let mut new = Vec::new();
        for row in &sheet.rows {
            let Some(payment) = problems.note(&row.payer.place, self.payment(row, draft, usual)) else {
                continue;
            };
            let theirs = recorded.entry(night_of(&payment)).or_default();
            match theirs.iter().position(|it| is_the_same(it, &payment)) {
                Some(index) => _ = theirs.remove(index),
                None => new.push((row, payment)),
            }
        }
        if !self.add {
            for (row, payment) in &new {
                for other in recorded.remove(&night_of(payment)).unwrap_or_default() {
                    let replaced = match other.item {
                        Some((item, _)) if self.correct => draft.void_item(item),
                        _ => Err(refusal!(
                            DiffersFromRecord,
                            format!(
                                "{} has another payment in week {}, of {}",
                                row.payer.value,
                                other.week,
                                draft.league().region.money(other.amount)
                            ),
                            Step::Correct,
                            Input::Add.purpose("if both were made")
                        )),
                    };
                    problems.note(&row.amount.place, replaced);
                }
            }
        }
        problems.finish()?;
        let mut rows = Vec::new();
        for (row, Payment { when, party, amount, by }) in new {
            rows.push((MoneyEvent::Paid { when, party, amount, by }, Some(row.amount.place.clone())));
        }
        Ok(record_rows(draft, rows)?)
    }
}

struct Payment {
    when: When,
    party: Party,
    amount: Money,
    by: Method,
}

impl ImportPayments {
    fn payment(&self, row: &PaymentRow, draft: &BooksDraft, usual: Week) -> Result<Payment, Refusal> {
        let dated = Dated { week: row.week.or(self.week), date: row.date.or(self.date) };
        if dated.week.is_none() && dated.date.is_none() {
            refuse!(InvalidValue, "nothing says which week this was paid in", Input::Week);
        }
        let name = meant_by(&self.name, &row.payer.value);
        let named = draft.people().matching(name);
        let party = match row.member_id.as_deref().and_then(|number| draft.people().with_member_id(number)) {
            Some(person) if named.is_empty() || named.contains(&person) => Party::Bowler(person.id),
            Some(person) => refuse!(
                AmbiguousName,
                format!("that member number is {}'s", person.name()),
                "fix one of them"
            ),
            None => find_party(draft, name, false)?,
        };
        Ok(Payment { when: dated.settle(draft, usual)?, party, amount: row.amount.value, by: row.by })
    }
}

fn is_the_same(recorded: &Transfer, payment: &Payment) -> bool {
    (recorded.amount, Method::of_receipt(&recorded.to)) == (payment.amount, Some(payment.by))
}
