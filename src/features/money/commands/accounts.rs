//! The league's own money, and putting the books right.

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Booking, Dated, amount, record, with_treasury};
use crate::{
    app::{Command, CommandContext, Result, history::find_entry, today},
    features::{arguments::about, corrections::Undo},
    league::{
        EntryNumber, Input, Position, Readers, Refusal,
        money::{Method, Money, MoneyEvent},
        new_deposit, refuse, warning,
    },
    store::LogRange,
};

/// Record other income, such as a raffle's
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Income {
    #[arg(allow_hyphen_values = true)]
    pub amount: String,
    #[arg(long, default_value = "cash")]
    #[serde(default)]
    pub by: Method,
    #[command(flatten)]
    #[serde(flatten)]
    pub booking: Booking,
}

#[async_trait]
impl Command for Income {
    const ACTION: &'static str = "money-income";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.books().await?;
        let (amount, (when, fund, note)) = (amount(&self.amount)?, self.booking.read(draft)?);
        Ok(record(draft, [MoneyEvent::Received { when, amount, fund, by: self.by, note }])?)
    }
}

/// Record spending, such as the center's lineage or trophies. It needs the fund that pays
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Spend {
    #[command(flatten)]
    #[serde(flatten)]
    pub spent: Income,
}

#[async_trait]
impl Command for Spend {
    const ACTION: &'static str = "money-spend";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let (draft, Income { by, booking, .. }) = (context.books().await?, &self.spent);
        let amount = amount(&self.spent.amount)?;
        let fund = draft.find_paying_fund(booking.fund.as_deref())?;
        let (when, note) = booking.when_and_why(draft)?;
        Ok(record(draft, [MoneyEvent::Spent { when, amount, fund, by: *by, note }])?)
    }
}

/// Record a deposit of what is in the box
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Deposit {
    /// Left out, it is all of it
    #[arg(allow_negative_numbers = true)]
    pub amount: Option<String>,
    /// Only the cash, or only the checks. A part of a box that has both needs it
    #[arg(long)]
    pub by: Option<Method>,
    #[command(flatten)]
    #[serde(flatten)]
    pub dated: Dated,
}

#[async_trait]
impl Command for Deposit {
    const ACTION: &'static str = "money-deposit";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.books().await?;
        let when = self.dated.when(draft)?;
        let deposit = new_deposit(draft, when, self.amount.as_deref().map(amount).transpose()?, self.by)?;
        Ok(record(draft, deposit)?)
    }
}

/// Record the bank's balance, and see whether the books agree
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reconcile {
    /// As the statement has it
    #[arg(allow_hyphen_values = true)]
    pub amount: String,
    /// The statement's [default: today]
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// The league's checks that it doesn't have yet
    #[arg(long, value_name = "AMOUNT")]
    pub uncleared: Option<String>,
}

#[async_trait]
impl Command for Reconcile {
    const ACTION: &'static str = "money-reconcile";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.books().await?;
        let date = self.date.unwrap_or_else(|| today(draft.league()));
        let uncleared = self.uncleared.as_deref().map(Money::read).transpose()?.unwrap_or_default();
        record(draft, [MoneyEvent::Reconciled { date, balance: signed(&self.amount)?, uncleared }])?;
        let by = with_treasury(draft, |it| {
            it.last_reconciliation(date).map(|statement| it.unreconciled(statement))
        });
        if let Some(by) = by.filter(|&by| by != Money::ZERO) {
            let side = if by > Money::ZERO { "more" } else { "less" };
            let fix = "look for a deposit, a check or a bank charge that is in only one of them";
            let region = draft.league().region;
            draft.warn(warning!(
                DiffersFromSheet,
                format!("that is {} {side} than the books have", region.money(by.abs())),
                fix
            ));
        }
        Ok(())
    }
}

fn signed(text: &str) -> Result<Money, Refusal> {
    let read = text
        .trim()
        .strip_prefix(['-', '−'])
        .map_or_else(|| Money::read(text), |it| Money::read(it).map(|it| -it));
    read.map_err(about(Input::Amount))
}

/// Set an opening balance, for a league that moves in, or in place of one that was carried
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenBalance {
    /// A bowler, a team, a fund, or else "bank" or "cash"
    pub payer: String,
    /// What they owe, or what it holds. Someone who has paid ahead is below zero
    #[arg(allow_hyphen_values = true)]
    pub amount: String,
    /// It is the team, though a bowler has that name too
    #[arg(long)]
    #[serde(default)]
    pub team: bool,
}

#[async_trait]
impl Command for OpenBalance {
    const ACTION: &'static str = "money-opening";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.books().await?;
        let account = draft.books().account_named(&self.payer, self.team, draft.people(), draft.season());
        let account = account.map_err(about(Input::Payer))?;
        let balance = draft.new_opening_balance(account, signed(&self.amount)?);
        Ok(record(draft, balance)?)
    }
}

/// Strike one item out of the books
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct VoidItem {
    /// Its number in the journal, or on a statement
    pub item: Position,
}

#[async_trait]
impl Command for VoidItem {
    const ACTION: &'static str = "money-void";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.books().await?.void_item(self.item)?)
    }
}

/// Say that a payment was a check and not cash, or the other way round, even after it was deposited
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CorrectMethod {
    /// Its number in the journal
    pub item: Position,
    /// How it was really paid
    #[arg(long)]
    pub by: Method,
}

#[async_trait]
impl Command for CorrectMethod {
    const ACTION: &'static str = "money-method";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        Ok(context.books().await?.correct_method(self.item, self.by)?)
    }
}

/// Take back a whole entry that is only about money, such as a wrong sheet of payments
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UndoMoney {
    /// Its number, as the journal has it
    pub entry: EntryNumber,
}

#[async_trait]
impl Command for UndoMoney {
    const ACTION: &'static str = "money-undo";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let entry = find_entry(&mut context.tx, &context.head, self.entry).await?;
        let events = context.tx.events(LogRange::of_entry(&context.head, &entry), |_| true).await?;
        if events.iter().any(|recorded| recorded.readers() != Readers::OfMoney) {
            refuse!(InvalidValue, "that change is not only about money", "ask the secretary to undo it");
        }
        Undo { entry: Some(self.entry) }.decide(context).await
    }
}
