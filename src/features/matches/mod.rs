//! Matches that weren't bowled as usual: postponements, forfeits, rulings and partial games.

mod commands;
mod forms;
pub mod page;
pub mod this_week;

use axum::routing::get;
pub use commands::Postpone;
use commands::{DeclareForfeit, RecordPartial, RecordShared, RuleOnPoints};

use crate::app::access::Right::Manage;
use crate::features::{Interface, Operation};
use crate::ui::PageRoutes;

pub fn operations(interface: &mut impl Interface) {
    interface.forms(&forms::SECTION);
    interface.command::<Postpone>(Operation {
        name: "match postpone",
        right: Manage,
        example: r#"match postpone "Alley Oops" --week 5 --until 2026-10-11"#,
    });
    interface.command::<DeclareForfeit>(Operation {
        name: "match forfeit",
        right: Manage,
        example: r#"match forfeit "Alley Oops" --week 5 --games 1,2"#,
    });
    interface.command::<RuleOnPoints>(Operation {
        name: "match ruling",
        right: Manage,
        example: r#"match ruling "Alley Oops" --week 5 --won 1 --reason "Ineligible substitute""#,
    });
    interface.command::<RecordPartial>(Operation {
        name: "match partial",
        right: Manage,
        example: r#"match partial "Ben Ito" --week 5 --game 2 --cause injured --marks "X 7/ 9-""#,
    });
    interface.command::<RecordShared>(Operation { name: "match substitute", right: Manage, example: r#"match substitute "Ben Ito" --by "Ada Okafor" --after-frame 4 --score 171 --week 5 --game 2"# });
}

pub fn pages(routes: &mut PageRoutes) {
    routes.office("/leagues/{league}/office/match", get(page::show));
}
