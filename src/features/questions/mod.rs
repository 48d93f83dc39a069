//! The questions that bowlers ask about the league's records, and the explanations of its figures.

pub mod career;
mod career_tables;
mod explain;
pub mod explain_page;
mod explain_query;
mod game_search;
mod identity;
pub mod leagues;
mod loading;
pub mod pages;
pub mod reports;
mod seasons;

pub use career::BowlerCareer;
pub use career_tables::CareerPart;
pub use explain::{Explain, ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace};
pub use reports::{
    Achievements, GameKind, GameList, Grouping, Outlook, Records, Targets, VerificationLetter, Versus,
    Yearbook,
};

pub use pages::pages;

use crate::app::{Interface, Operation, access::Right::View};

pub fn operations(interface: &mut impl Interface) {
    interface.report::<BowlerCareer>(Operation {
        name: "bowler",
        right: View,
        example: r#"bowler "Ada Okafor" --last 30"#,
    });
    interface.report::<GameList>(Operation {
        name: "games",
        right: View,
        example: "games --at-least 200 --by bowler",
    });
    interface.report::<Targets>(Operation {
        name: "targets",
        right: View,
        example: r#"targets "Ada Okafor" --average 180"#,
    });
    interface.report::<Versus>(Operation {
        name: "versus",
        right: View,
        example: r#"versus "Alley Oops" "Ten Back""#,
    });
    interface.report::<Records>(Operation { name: "records", right: View, example: "records --places 10" });
    interface.report::<Outlook>(Operation { name: "outlook", right: View, example: "outlook" });
    interface.report::<Achievements>(Operation {
        name: "achievements",
        right: View,
        example: "achievements --week 5",
    });
    interface.report::<VerificationLetter>(Operation {
        name: "print verification",
        right: View,
        example: r#"print verification "Ada Okafor" --on 2027-01-01 --output letter.pdf"#,
    });
    interface.report::<ExplainAverage>(Operation {
        name: "explain average",
        right: View,
        example: r#"explain average "Ada Okafor" --week 6"#,
    });
    interface.report::<ExplainHandicap>(Operation {
        name: "explain handicap",
        right: View,
        example: r#"explain handicap "Ada Okafor""#,
    });
    interface.report::<ExplainMatch>(Operation {
        name: "explain match",
        right: View,
        example: r#"explain match "Alley Oops" --week 5"#,
    });
    interface.report::<ExplainPlace>(Operation {
        name: "explain place",
        right: View,
        example: r#"explain place "Alley Oops""#,
    });
}
