//! Recording scores, by total or ball by ball, and the sheets of one night.

mod blank_sheets;
pub mod cards_page;
mod compare_with_file;
mod enter_night;
pub mod grid;
mod import_rolls;
mod import_scores;
pub mod keypad;
mod recap;
pub mod recap_page;
mod record;
pub mod results;
mod roll;
pub mod take_back;
mod typed_cell;
mod versions;

pub use blank_sheets::{BlankRecaps, ScoresSheet};
pub use enter_night::{EnterNight, NightLine};
pub use import_rolls::ImportRolls;
pub use import_scores::ImportScores;
pub use recap::Recap;
pub use record::{Record, ScoreLine};
pub use roll::Roll;
pub use take_back::TakeBackBall;

use crate::app::{
    Interface, Operation,
    access::Right::{Manage, Score, View},
};
use crate::ui::{PageRoutes, Tab, served::tab_page};
use axum::routing::get;

pub fn operations(interface: &mut impl Interface) {
    interface.command::<Roll>(Operation {
        name: "roll",
        right: Score,
        example: r#"roll "Ada Okafor" X 7 / --week 5 --game 1"#,
    });
    interface.command::<Record>(Operation {
        name: "record",
        right: Score,
        example: r#"record "Ada Okafor" 187 a 203 --week 5"#,
    });
    interface.api_command::<EnterNight>("enter-night", Score);
    interface.import::<ImportRolls>(Operation {
        name: "import rolls",
        right: Score,
        example: "import rolls lanes-3-4.txt --week 5 --game 1",
    });
    interface.import::<ImportScores>(Operation {
        name: "import scores",
        right: Manage,
        example: r#"import scores week-5.csv --correct --reason "Misread sheet""#,
    });
    interface.report::<Recap>(Operation { name: "recap", right: View, example: "recap --week 5" });
    interface.report::<Recap>(Operation {
        name: "print recaps",
        right: View,
        example: "print recaps --week 5 --output recaps.pdf",
    });
    interface.report::<BlankRecaps>(Operation {
        name: "print blank-recaps",
        right: View,
        example: "print blank-recaps --output next-week.pdf",
    });
    interface.report::<ScoresSheet>(Operation {
        name: "print scores-sheet",
        right: View,
        example: "print scores-sheet --week 6 --output week-6.xlsx",
    });
}

pub fn pages(routes: &mut PageRoutes) {
    grid::pages(routes);
    keypad::pages(routes);
    routes.cached("/leagues/{league}/recap", tab_page(Tab::Recap, recap_page::recap));
    routes.cached("/leagues/{league}/game", get(cards_page::show_games));
}
