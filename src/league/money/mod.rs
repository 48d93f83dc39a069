//! A season's money: its own events, in its own stream, folded into its own [`Books`]. It is no part of the
//! season's state, and stays open after the season closes. pinfall records money, and never moves any.

mod amount;
mod books;
mod events;
mod terms;

pub use amount::Money;
pub use books::{Account, Books, Continuation, FeeReason, Purpose, Reconciliation, Transfer};
pub use events::{Method, MoneyEvent, Party, When};
pub use terms::{Byes, Dues, PRIZE_FUND, PrizeList, Stake, Substitutes, Terms, Vacancies, fund_name};
