//! Reads a file of payments.

use std::sync::OnceLock;

use crate::{
    league::{
        Refusal,
        money::{Method, Money},
        names, refuse, warning,
    },
    sheets::{
        cells::values,
        options::ReadOptions,
        rows::{Calendar, ImportedRows, PaymentRow},
        source::Source,
        table::{
            columns::{ColumnMeaning, PERSON},
            date_order::{DateColumn, DateOrderClue},
            imported_table::ImportedTable,
            layout::Layout,
            left_out::LeftOutReason,
            numbered::Numbered,
        },
    },
};

pub static PAYMENTS: Layout = Layout {
    lookup: OnceLock::new(),
    name: "payments",
    needs: "the columns bowler and amount",
    headings: &[
        PERSON,
        &[
            (ColumnMeaning::Amount, "amount amount_paid paid payment | amt received"),
            (ColumnMeaning::Method, "by method payment_method paid_by | how type cash_cheque cash_check"),
            (ColumnMeaning::Week, "week week_no wk"),
            (ColumnMeaning::Date, "date date_paid"),
            (ColumnMeaning::Team, "team team_name"),
        ],
    ],
    numbered: Numbered::Nothing,
    fits: |columns| {
        columns.has(ColumnMeaning::Amount)
            && (columns.has(ColumnMeaning::Bowler) || columns.has(ColumnMeaning::Last))
    },
    is_unrecorded: |_, column| column == ColumnMeaning::Team,
};

/// Reads the payments. A row with no amount is skipped, as it is someone who didn't pay.
pub fn read_payments(
    source: &Source,
    options: &ReadOptions,
    calendar: &Calendar,
) -> Result<ImportedRows<PaymentRow>, Refusal> {
    let table = ImportedTable::read(source, options, &[&PAYMENTS])?;
    let dates = DateColumn::settle(&table, options, DateOrderClue::Schedule(calendar))?;
    Ok(table.read_rows(|row| {
        let text = row.text(ColumnMeaning::Amount);
        if values::is_nothing(text) && text.contains(char::is_alphabetic) {
            row.warn(
                ColumnMeaning::Amount,
                warning!(LeftOut, format!("left out, as {} is no amount", values::quoted(text))),
            );
        }
        let Some(amount) =
            row.at(ColumnMeaning::Amount, Money::read).filter(|amount| amount.value > Money::ZERO)
        else {
            row.leave_out(LeftOutReason::NoAmount);
            return None;
        };
        Some(PaymentRow {
            by: row.value(ColumnMeaning::Method, method).unwrap_or_default(),
            week: row.value(ColumnMeaning::Week, values::week),
            date: dates.of(row).map(|date| date.value),
            member_id: row.member_id(),
            payer: row.required_bowler()?,
            amount,
        })
    }))
}

/// Parses a payment method from the first word, because a check's number may follow it.
fn method(text: &str) -> Result<Method, Refusal> {
    match names::key(text).split(|c: char| !c.is_alphabetic()).next().unwrap_or_default() {
        "cash" => Ok(Method::Cash),
        "cheque" | "check" | "chq" | "chk" | "ck" => Ok(Method::Cheque),
        "bank" | "transfer" | "card" | "online" => Ok(Method::Bank),
        _ => refuse!(
            InvalidValue,
            format!("{} is no way to pay", values::quoted(text)),
            "write cash, check or bank"
        ),
    }
}
