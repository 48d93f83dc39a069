//! The treasurer's forms, except for the page that counts envelopes.

use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;

use std::collections::BTreeSet;

use super::terms_forms;
use super::{
    commands::{
        AdoptProposal, Charge, CorrectMethod, Deposit, HandOverPrizes, Income, OpenBalance, Pay, Reconcile,
        Refund, SetRate, SetTerms, Spend, UndoMoney, VoidItem, Waive,
    },
    reports::fund_title,
};
use crate::{
    app::{App, Command, Receipt, Request, Result},
    forms::{Answers, Care, Control, Field, FormContext, Options, Section, TOTALS, Task},
    league::{
        Week,
        money::{LedgerAccount, PRIZE_FUND, Party, Transfer},
    },
    projections::money::{Treasury, party_name},
    reports::capitalized,
};

pub const SECTIONS: [&Section; 3] = [
    &Section { title: "Dues", page: "/money", is_money: true, tasks: DUES },
    FUNDS,
    &Section { title: "Prizes", page: "/money", is_money: true, tasks: PRIZES },
];

pub const FUNDS: &Section =
    &Section { title: "Funds and the bank", page: "/money", is_money: true, tasks: BANKING };

const NEW_FUND: &str = "new_fund";

const DUES: &[Task] = &[
    Task::of::<Pay>("Record one payment", "For a whole night, count the envelopes instead.", |context| {
        [vec![context.payers_in_the_books("From"), amount(), by("Paid")], dated(context)].concat()
    }).words("paid pay dues cash check")
    .common(),
    Task::running(
        SetTerms::ACTION,
        terms_forms::SAVE,
        "Set the weekly fee",
        "What one bowler pays for one night, split among the funds that it goes to. Leave out any that you don't have.",
        terms_forms::fees,
    ).words("dues lineage price")
    .common(),
    Task::running(Charge::ACTION, run_with_its_fund::<Charge>, "Charge a one-off fee", "Such as membership, or a sponsor's fee.", |context| {
        let all = [Charge::EVERY_BOWLER, Charge::EVERY_TEAM].map(|it| (it.to_owned(), capitalized(it)));
        [vec![starting_with(all, context.payers_in_the_books("To")), amount()], taking_in(context)].concat()
    }).words("fine penalty sanction membership")
    .common(),
    Task::of::<SetRate>("Give a reduced rate", "For a senior, or an officer who bowls free. Give it for each fund that differs.", rate),
    Task::of::<Waive>("Waive what is owed", "", |context| {
        [vec![context.payers_in_the_books("For"), amount(), fund(context, "The fund that bears it"), what_for()], dated(context)].concat()
    }),
    Task::of::<Refund>("Refund what was paid ahead", "For money that you hand back.", |context| {
        [vec![context.payers_in_the_books("To"), amount(), by("Paid")], dated(context)].concat()
    }).words("overpaid give back").related(&["money-bounced-check"]),
    Task::running(
        "money-bounced-check",
        |app, request, answers| {
            Box::pin(async move { app.run(request, answers.clone().with("by", "bank").parse::<Refund>()?).await })
        },
        "Record a bounced check",
        "The payment stays on record. The bank account goes down by its amount, and they owe it again.",
        |context| [vec![context.payers_in_the_books("From"), Field::text("amount", "The check's amount")], dated(context)].concat(),
    )
    .words("returned nsf bad check"),
];

const BANKING: &[Task] = &[
    Task::of::<Deposit>(
        "Record a deposit",
        "Print the deposit slip first: it lists what is in the box.",
        deposit,
    )
    .common(),
    Task::of::<Spend>("Record spending", "Such as the center's lineage, or trophies.", |context| {
        let fund = Field::new("fund", "Out of the fund", Control::Pick(funds(context)));
        [vec![amount(), by("Paid"), fund, what_for()], dated(context)].concat()
    })
    .words("expense lineage bill")
    .common(),
    Task::running(
        Income::ACTION,
        run_with_its_fund::<Income>,
        "Record other income",
        "Such as a raffle's.",
        |context| [vec![amount(), by("Received")], taking_in(context)].concat(),
    )
    .words("raffle 50/50 donation")
    .common(),
    Task::of::<Reconcile>("Reconcile with the bank", "", |_| {
        vec![
            Field::text("amount", "The statement's balance"),
            Field::date("date", "Its date"),
            Field::text("uncleared", "The league's checks that it doesn't have yet").optional(),
        ]
    })
    .common(),
    Task::of::<VoidItem>(
        "Void a payment or another item",
        "For anything that was recorded by mistake.",
        |context| vec![Field::new("item", "Item", Control::PickNumber(items(context)))],
    )
    .words("wrong payment delete")
    .related(&["money-bounced-check"])
    .common(),
    Task::of::<CorrectMethod>(
        "Change cash to a check, or a check to cash",
        "For a payment that was counted as the wrong one. A deposit that it was in keeps its total.",
        |context| {
            vec![
                Field::new("item", "Payment", Control::PickNumber(receipts_in_the_box(context))),
                Field::one_of("by", "It was really paid", &[("cheque", "By check"), ("cash", "In cash")]),
            ]
        },
    )
    .words("wrong method deposit slip"),
    Task::of::<UndoMoney>(
        "Undo an entry",
        "All that was saved together, such as a wrong sheet of payments.",
        |_| vec![Field::number("entry", "Entry", TOTALS).hint("Its number in the journal.")],
    ),
    Task::of::<OpenBalance>(
        "Set an opening balance",
        "From the old books, as they stood when these begin. It takes the place of one that was carried from last season.",
        opening_balance,
    ),
];

const PRIZES: &[Task] = &[
    Task::running(
        "money-prize-list",
        terms_forms::SAVE,
        "Set the prize list",
        "Leave out any that you don't have.",
        terms_forms::prize_list,
    )
    .common(),
    Task::of::<AdoptProposal>(
        "Adopt the proposed list",
        "It gives every team a place, out of what the other prizes leave of the fund.",
        |_| Vec::new(),
    )
    .care(Care::Confirmed)
    .common(),
    Task::of::<HandOverPrizes>(
        "Record the payout",
        "Once the money on the slips has been handed over.",
        |context| {
            let from = [("bank", "The bank: by check, or in notes drawn for it"), ("cash", "The cash box")];
            [
                vec![
                    context.payers_in_the_books("To").or("Everyone"),
                    Field::one_of("by", "Out of", &from).value("bank"),
                ],
                dated(context),
            ]
            .concat()
        },
    )
    .care(Care::Confirmed)
    .common(),
];

/// Returns the fields for a reduced rate. The bowler and the fund are picked first, so that the form can show
/// the current rate.
fn rate(context: &FormContext<'_>) -> Vec<Field> {
    let funds = context.books.dues_in(Week::LAST).weekly.keys().map(|it| (it.clone(), fund_title(it)));
    let picked = context.person().zip(context.typed.get("fund"));
    let rate = picked.and_then(|(person, fund)| context.books.rate_in_force(person, fund, Week::LAST));
    vec![
        context.bowlers().subject(),
        Field::new("fund", "Fund", Control::Pick(funds.collect())).subject(),
        Field::text("amount", "They pay each week")
            .current(rate.and_then(|rate| rate.amount))
            .blank_removes()
            .hint("Left empty, it is the usual amount again."),
        terms_forms::from_week(context, "From", rate.map_or(Week::FIRST, |rate| rate.from)),
    ]
}

fn deposit(context: &FormContext<'_>) -> Vec<Field> {
    let [cash, checks] =
        [LedgerAccount::Cash, LedgerAccount::Cheques].map(|it| context.books.held_in(&it).or_zero());
    let kinds = vec![("cash".into(), "Only cash".into()), ("cheque".into(), "Only checks".into())];
    let by = Field::new("by", "What went to the bank", Control::Pick(kinds))
        .or("Everything in the box")
        .hint(format!(
            "The box has {cash} in cash and {checks} in checks.",
            cash = context.figures.league.region.money(cash),
            checks = context.figures.league.region.money(checks)
        ));
    [vec![by, amount().optional().hint("Left empty, it is all of that.")], dated(context)].concat()
}

/// Returns the fields for an opening balance. The account is picked first, so that the form can show its
/// current opening balance.
fn opening_balance(context: &FormContext<'_>) -> Vec<Field> {
    let held = [("bank", "The bank account"), ("cash", "The cash box")];
    let held = held.map(|(it, name)| (it.to_owned(), name.to_owned()));
    let people = context.figures.people();
    let season = context.season;
    let picked = context
        .typed
        .get("payer")
        .and_then(|name| context.books.account_named(name, false, people, season).ok());
    vec![
        starting_with(held.into_iter().chain(funds(context)), context.payers_in_the_books("Of")).subject(),
        amount()
            .current(picked.map(|account| context.books.brought(&account)))
            .hint("What it holds, or what they owe. For someone who has paid ahead, put a minus before it."),
    ]
}

/// Returns every item that can be voided: the transfers, newest first, and then the bank statements.
fn items(context: &FormContext<'_>) -> Options {
    let treasury = Treasury::of(context.figures, context.books);
    let mut items = Options::new();
    for parts in context.books.transfers.chunk_by(|a, b| a.item == b.item).rev() {
        let Some(last @ Transfer { item: Some((item, _)), week, .. }) = parts.last() else { continue };
        let what = treasury.in_full(last);
        let amount = treasury.region().money(Transfer::amount_of_item(parts.iter()));
        let week = if *week >= Week::FIRST { format!(", week {week}") } else { String::new() };
        items.push((item.to_string(), format!("{what}, {amount}{week}")));
    }
    for it in &context.books.reconciliations {
        items.push((
            it.item.to_string(),
            format!("The bank's statement of {}", treasury.region().date(it.date)),
        ));
    }
    items
}

fn receipts_in_the_box(context: &FormContext<'_>) -> Options {
    let receipts = context.books.transfers.iter().filter(|transfer| transfer.is_a_receipt_in_the_box());
    let numbers: BTreeSet<_> = receipts.filter_map(|it| it.item).map(|(item, _)| item.to_string()).collect();
    items(context).into_iter().filter(|(number, _)| numbers.contains(number)).collect()
}

impl FormContext<'_> {
    /// Returns a field that offers this season's bowlers and teams, and any other bowler in the books, such as
    /// one with a debt from last season.
    pub fn payers_in_the_books(&self, label: &str) -> Field {
        let mut field = self.payers(label);
        if let Control::Pick(options) = &mut field.control {
            for party in self.books.all_transfers().filter_map(Transfer::party) {
                let name = party_name(self.figures, party);
                if matches!(party, Party::Bowler(_)) && options.iter().all(|(known, _)| known != name) {
                    options.push((name.into(), format!("{name}, not in this season")));
                }
            }
        }
        field
    }
}

fn funds(context: &FormContext<'_>) -> Options {
    context.books.funds().into_iter().map(|it| (it.to_owned(), format!("{} fund", fund_title(it)))).collect()
}

fn what_for() -> Field {
    Field::text("note", "What for").optional()
}

fn amount() -> Field {
    Field::text("amount", "Amount")
}

fn by(label: &str) -> Field {
    Field::one_of("by", label, &[("cash", "In cash"), ("cheque", "By check"), ("bank", "Through the bank")])
        .value("cash")
}

fn dated(context: &FormContext<'_>) -> Vec<Field> {
    let date =
        Field::date("date", "Date").optional().hint("Left empty, it is that week's night, or else today.");
    let usual = Treasury::of(context.figures, context.books).week_being_collected();
    let week = context
        .weeks("week", "Week")
        .or("This one")
        .hint(format!("This one is week {usual}, unless you give a date."));
    [week, date].map(|field| field.under(format!("Another week than week {usual}, or another date"))).into()
}

fn fund(context: &FormContext<'_>, label: &str) -> Field {
    Field::new("fund", label, Control::Pick(funds(context))).value(PRIZE_FUND)
}

/// Returns the fields for money that goes into a fund. A new fund has a box of its own, so that a mistyped name
/// can't start one.
fn taking_in(context: &FormContext<'_>) -> Vec<Field> {
    let new_fund =
        Field::text(NEW_FUND, "The new fund's name").optional().under("Put it into a new fund instead");
    [vec![fund(context, "It goes into the fund"), what_for(), new_fund], dated(context)].concat()
}

fn run_with_its_fund<'a, C: Command + DeserializeOwned>(
    app: &'a App,
    request: Request,
    answers: &'a Answers,
) -> BoxFuture<'a, Result<Receipt>> {
    let new_fund = answers.text(NEW_FUND);
    let mut answers = answers.clone().without(NEW_FUND);
    if !new_fund.is_empty() {
        answers = answers.with("fund", new_fund);
    }
    Box::pin(async move { app.run(request, answers.parse::<C>()?).await })
}

fn starting_with(first: impl IntoIterator<Item = (String, String)>, mut field: Field) -> Field {
    if let Control::Pick(options) = &mut field.control {
        options.splice(..0, first);
    }
    field
}
