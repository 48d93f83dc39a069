//! Correcting, voiding and undoing what was recorded.

mod commands;
mod correct_date;
mod forms;
pub mod history_page;
mod undo;

use commands::{ConfirmScore, CorrectBall, CorrectLineup, CorrectPlacement, Void};
pub use commands::{CorrectGame, Whose};
use correct_date::CorrectDate;
pub use undo::Undo;

use crate::app::{
    access::Right::{Manage, Score},
    history::Notice,
};
use crate::features::{Interface, Operation};
use crate::ui::PageRoutes;
use axum::routing::get;

pub fn operations(interface: &mut impl Interface) {
    interface.forms(&forms::SECTION);
    interface.command::<Undo>(Operation { name: "undo", right: Score, example: "undo 12" });
    interface.command::<CorrectGame>(Operation {
        name: "correct game",
        right: Manage,
        example: r#"correct game "Ada Okafor" a --week 5 --game 2 --reason "Was absent""#,
    });
    interface.command::<CorrectBall>(Operation {
        name: "correct ball",
        right: Manage,
        example: r#"correct ball "Ada Okafor" 8 --week 5 --game 1 --frame 4 --ball 1 --reason "Miscounted""#,
    });
    interface.command::<CorrectPlacement>(Operation {
        name: "correct bowler",
        right: Manage,
        example: r#"correct bowler "Ada Okafor" --to "Ben Ito" --week 5 --reason "Ben substituted""#,
    });
    interface.command::<CorrectDate>(Operation {
        name: "correct date",
        right: Manage,
        example: r#"correct date "Alley Oops" 2026-10-10 --week 5 --reason "It was a make-up""#,
    });
    interface.command::<CorrectLineup>(Operation {
        name: "correct lineup",
        right: Manage,
        example: r#"correct lineup "Alley Oops" "Ben Ito" "Ada Okafor" --week 5 --reason "Ben led off""#,
    });
    interface.command::<Void>(Operation {
        name: "void",
        right: Manage,
        example: r#"void "Ada Okafor" --week 5 --game 3 --reason "Not bowled""#,
    });
    interface.command::<ConfirmScore>(Operation {
        name: "confirm",
        right: Manage,
        example: r#"confirm "Ada Okafor" --week 5 --game 3"#,
    });
    interface
        .report::<Notice>(Operation {
            name: "notice",
            right: Manage,
            example: "notice 12 --output notice.pdf",
        })
        .done_on("History", "/history");
}

pub fn pages(routes: &mut PageRoutes) {
    routes.office("/leagues/{league}/history", get(history_page::show));
    routes.office("/leagues/{league}/history/{entry}", get(history_page::entry));
}
