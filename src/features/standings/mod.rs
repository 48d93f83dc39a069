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

use crate::app::{
    Interface, Operation,
    access::Right::{Manage, View},
};

pub fn operations(interface: &mut impl Interface) {
    interface.command::<SheetChoices>(Operation {
        name: "league sheet",
        right: Manage,
        example: "league sheet --hide most-improved,to-raise --lane-weeks 2 --names last-first",
    });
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
    interface.report::<Standings>(Operation {
        name: "standings",
        right: View,
        example: "standings --week 5",
    });
    interface.report::<Averages>(Operation {
        name: "averages",
        right: View,
        example: "averages --output averages.xlsx",
    });
    interface.report::<Awards>(Operation {
        name: "awards",
        right: View,
        example: r#"awards --bowler "Ada Okafor""#,
    });
    interface.report::<StandingsSheet>(Operation {
        name: "print standings",
        right: View,
        example: "print standings --output week-5.pdf --paper a4",
    });
    interface.report::<Check>(Operation { name: "check", right: Manage, example: "check" });
}
