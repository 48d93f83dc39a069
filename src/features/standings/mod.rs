//! Standings, averages, awards, the weekly sheet, and the check before it is printed.

mod averages;
pub mod awards;
mod check;
mod commands;
pub mod pages;
mod teams;
mod weekly_sheet;
mod weekly_sheet_query;

pub use averages::Averages;
pub use awards::{Awards, USUAL_PLACES};
pub use check::Check;
pub use commands::{HandOverAchievements, NameCaptain};
pub use teams::Standings;
pub use weekly_sheet::{SheetChoices, StandingsSheet};

pub use pages::pages;

use crate::app::access::Right::{Manage, View};
use crate::features::{Interface, Operation};
use crate::ui::Tab;
use crate::ui::catalog::Printout;

pub fn operations(interface: &mut impl Interface) {
    interface
        .command::<SheetChoices>(Operation {
            name: "league sheet",
            right: Manage,
            example: "league sheet --hide most-improved,to-raise --lane-weeks 2 --names last-first",
        })
        .done_on("Choose what the standings sheet shows", "/office/sheet");
    interface.command::<NameCaptain>(Operation {
        name: "team captain",
        right: Manage,
        example: r#"team captain "Alley Oops" "Ada Okafor""#,
    });
    interface.command::<HandOverAchievements>(Operation {
        name: "week hand-over",
        right: Manage,
        example: r#"week hand-over 5 --bowler "Ada Okafor" --achievement triplicate"#,
    });
    interface
        .report::<Standings>(Operation { name: "standings", right: View, example: "standings --week 5" })
        .done_on("Standings", Tab::Standings.path())
        .printout(Printout::new("standings", "Standings", "The table, without the rest of the sheet."));
    interface
        .report::<Averages>(Operation {
            name: "averages",
            right: View,
            example: "averages --output averages.xlsx",
        })
        .done_on("Averages", "/averages")
        .printout(Printout::new("averages", "Averages", "Each bowler's average, and their next handicap."));
    interface
        .report::<Awards>(Operation {
            name: "awards",
            right: View,
            example: r#"awards --bowler "Ada Okafor""#,
        })
        .done_on("Leaders", "/leaders")
        .printout(Printout::new("awards", "Awards", "High games, series and averages, and honor scores."));
    interface
        .report::<StandingsSheet>(Operation {
            name: "print standings",
            right: View,
            example: "print standings --output week-5.pdf --paper a4",
        })
        .done_on("Print", "/print")
        .printout(
            Printout::new(
                "standings-sheet",
                "Standings sheet",
                "The weekly handout: standings, results, high scores and rosters.",
            )
            .common(),
        );
    interface
        .report::<Check>(Operation { name: "check", right: Manage, example: "check" })
        .done_on("This week", "/office");
}
