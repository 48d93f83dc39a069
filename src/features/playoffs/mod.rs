//! The playoff that settles a season's final places.

mod commands;
mod forms;
pub mod report;

pub use commands::BreakPlayoffTie;
use commands::{ArrangePlayoff, CancelPlayoff};
pub use forms::SECTION;
pub use report::PlayoffResults;

use crate::app::{
    Interface, Operation,
    access::Right::{Manage, View},
};

pub fn operations(interface: &mut impl Interface) {
    interface.command::<ArrangePlayoff>(Operation {
        name: "playoff arrange",
        right: Manage,
        example: r#"playoff arrange "Alley Oops" "Ten Back" --by total-pins --date 2027-04-20"#,
    });
    interface.command::<BreakPlayoffTie>(Operation {
        name: "playoff tie-break",
        right: Manage,
        example: r#"playoff tie-break "Ten Back""#,
    });
    interface.command::<CancelPlayoff>(Operation {
        name: "playoff cancel",
        right: Manage,
        example: "playoff cancel",
    });
    interface.report::<PlayoffResults>(Operation {
        name: "playoff show",
        right: View,
        example: "playoff show",
    });
}
