//! Teams, the bowlers on them, and the averages and totals that they bring to a season.

pub mod bowler_page;
mod bowlers;
mod forms;
pub mod grid;
mod import_roster;
mod reports;
pub mod team_page;
mod teams;

pub use bowlers::CarryTotals;
use bowlers::{
    JoinRoster, LeaveRoster, MoveBowler, OverrideAverage, OverrideHandicap, SetClass, SetEnteringAverage,
    SetLineup,
};
pub use import_roster::ImportRoster;
pub use reports::Rosters;
use reports::Teams;
use teams::{AddTeam, RenameTeam, SetDivision, WithdrawTeam};
pub use teams::{CarriedHighs, CarryStanding};

use crate::app::access::Right::{Manage, View};
use crate::features::{Interface, Operation};
use crate::forms::singles::is_singles;
use crate::server::uploads;
use crate::ui::PageRoutes;
use crate::ui::catalog::{Printout, ReportPage};
use axum::routing::get;

pub fn operations(interface: &mut impl Interface) {
    interface.forms(&forms::SECTION);
    interface
        .command::<SetEnteringAverage>(Operation {
            name: "correct average",
            right: Manage,
            example: r#"correct average "Ada Okafor" 168 --reason "Book average was 168""#,
        })
        .done_on("Roster", "/roster");
    interface.command::<OverrideAverage>(Operation {
        name: "override average",
        right: Manage,
        example: r#"override average "Ben Ito" 175 --from-week 12"#,
    });
    interface.command::<OverrideHandicap>(Operation {
        name: "override handicap",
        right: Manage,
        example: r#"override handicap "Ben Ito" 0 --week 12"#,
    });
    interface
        .import::<ImportRoster>(Operation {
            name: "import roster",
            right: Manage,
            example: "import roster roster.xlsx",
        })
        .done_on("Upload a roster", "/upload?kind=roster");
    interface
        .command::<AddTeam>(Operation {
            name: "team add",
            right: Manage,
            example: r#"team add "Alley Oops" --division East --from-week 4"#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<RenameTeam>(Operation {
            name: "team rename",
            right: Manage,
            example: r#"team rename "Team 7" "Alley Oops""#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<SetDivision>(Operation {
            name: "team division",
            right: Manage,
            example: r#"team division "Alley Oops" East"#,
        })
        .done_on("Roster", "/roster");
    interface.command::<WithdrawTeam>(Operation {
        name: "team withdraw",
        right: Manage,
        example: r#"team withdraw "Alley Oops" --from-week 12"#,
    });
    interface.command::<CarryStanding>(Operation {
        name: "team carry",
        right: Manage,
        example: r#"team carry "Alley Oops" --week 10 --won 24.5 --lost 15.5 --scratch-pins 18230"#,
    });
    interface
        .command::<JoinRoster>(Operation {
            name: "roster join",
            right: Manage,
            example: r#"roster join "Ben Ito" --team "Alley Oops" --average 162 --add-bowlers"#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<MoveBowler>(Operation {
            name: "roster move",
            right: Manage,
            example: r#"roster move "Ben Ito" --to "Ten Back" --from-week 12"#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<LeaveRoster>(Operation {
            name: "roster leave",
            right: Manage,
            example: r#"roster leave "Ben Ito" --from-week 12"#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<SetLineup>(Operation {
            name: "roster lineup",
            right: Manage,
            example: r#"roster lineup "Alley Oops" "Ben Ito" "Ada Okafor""#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<SetEnteringAverage>(Operation {
            name: "roster average",
            right: Manage,
            example: r#"roster average "Ben Ito" 162"#,
        })
        .done_on("Roster", "/roster");
    interface
        .command::<SetClass>(Operation {
            name: "roster class",
            right: Manage,
            example: r#"roster class "Ada Okafor" women"#,
        })
        .done_on("Roster", "/roster");
    interface.command::<CarryTotals>(Operation {
        name: "roster carry",
        right: Manage,
        example: r#"roster carry "Ben Ito" --pins 4890 --games 30 --high-game 221"#,
    });
    interface
        .report::<Teams>(Operation { name: "team list", right: View, example: "team list" })
        .done_on("Roster", "/roster");
    interface
        .report::<Rosters>(Operation {
            name: "roster list",
            right: View,
            example: r#"roster list --team "Alley Oops""#,
        })
        .page(ReportPage::new("Rosters", "Who bowls for each team."))
        .printout(
            Printout::new("rosters", "Rosters", "Who bowls for each team.")
                .for_a_coming_night()
                .only_if(|page| !is_singles(page.figures)),
        );
}

pub fn pages(routes: &mut PageRoutes) {
    // A large league's grid is sent twice over, as it was shown and as it is now.
    routes
        .office("/leagues/{league}/roster", get(grid::page::show).post(grid::page::submit).layer(uploads()));
    routes.cached("/leagues/{league}/teams/{team}", get(team_page::show_team));
    routes.cached_across_leagues("/leagues/{league}/bowlers/{bowler}", get(bowler_page::show_bowler));
}
