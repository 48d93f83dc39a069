//! The playoff that settles a season's final places.

mod commands;
mod forms;
pub mod report;

pub use commands::BreakPlayoffTie;
use commands::{ArrangePlayoff, CancelPlayoff};
pub use report::PlayoffResults;

use crate::app::access::Right::{Manage, View};
use crate::features::{Interface, Operation};
use crate::ui::catalog::{Printout, ReportPage};

pub fn operations(interface: &mut impl Interface) {
    interface.forms(&forms::SECTION);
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
    interface
        .report::<PlayoffResults>(Operation { name: "playoff show", right: View, example: "playoff show" })
        .page(ReportPage::new("The playoff", "Its matches, and who went on from each."))
        .printout(
            Printout::new("playoff", "Playoff", "Its matches, and who went on from each.")
                .for_the_whole_season()
                .only_if(|page| page.figures.season.playoff.is_some()),
        );
}
