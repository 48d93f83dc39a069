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
mod read_ahead;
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

use crate::app::access::Right::View;
use crate::features::{Interface, Operation, SiteOperation};
use crate::ui::catalog::{Printout, ReportPage};
use pages::forms;

pub fn operations(interface: &mut impl Interface) {
    interface
        .report::<Targets>(Operation {
            name: "targets",
            right: View,
            example: r#"targets "Ada Okafor" --average 180"#,
        })
        .page(ReportPage {
            is_of_use: |page| !page.figures.season.is_history(),
            ..ReportPage::for_bowlers(
                "What do I need?",
                "The series that raises or keeps an average, or brings it to a number.",
            )
            .fields(forms::targets)
        })
        .printout(
            Printout::new(
                "targets",
                "What do I need?",
                "The series that raises each bowler's average, and the one that keeps it.",
            )
            .for_a_coming_night(),
        );
    interface
        .report::<Outlook>(Operation { name: "outlook", right: View, example: "outlook" })
        .page(ReportPage {
            is_of_use: |page| !page.figures.season.is_history(),
            ..ReportPage::for_bowlers(
                "Can we still win?",
                "Who has clinched, who is alive, and who is out of it.",
            )
            .fields(forms::outlook)
        })
        .printout(
            Printout::new("outlook", "Can we still win?", "Who can still come first, as it stands now.")
                .for_the_whole_season(),
        );
    interface
        .report::<Versus>(Operation {
            name: "versus",
            right: View,
            example: r#"versus "Alley Oops" "Ten Back""#,
        })
        .page(ReportPage {
            waits_for_the_form: true,
            spans_seasons: true,
            ..ReportPage::for_bowlers("Head to head", "How any two rivals have done against each other.")
                .fields(forms::versus)
        });
    interface
        .report::<Achievements>(Operation {
            name: "achievements",
            right: View,
            example: "achievements --week 5",
        })
        .page(ReportPage {
            adjust_answers: |answers| answers.with("whole_season", true),
            is_of_use: |page| page.has_achievements(),
            below: pages::to_hand_over,
            ..ReportPage::for_bowlers("Achievements", "What was earned on the night, and in the season.")
                .fields(forms::achievements)
        })
        .printout(
            Printout::new("achievements", "Achievements", "What was earned on the night, to read out.")
                .only_if(|page| page.has_achievements()),
        );
    interface
        .report::<Records>(Operation { name: "records", right: View, example: "records --places 10" })
        .page(ReportPage {
            spans_seasons: true,
            ..ReportPage::for_bowlers("Records", "The league's all-time bests, and its champions.")
                .fields(forms::records)
        })
        .printout(
            Printout::new("records", "Records", "The league's all-time bests, and its champions.")
                .for_the_whole_season(),
        );
    interface
        .report::<GameList>(Operation {
            name: "games",
            right: View,
            example: "games --at-least 200 --by bowler",
        })
        .page(ReportPage {
            adjust_answers: |answers| answers.in_a_list("by"),
            waits_for_the_form: true,
            spans_seasons: true,
            while_waiting: forms::games_to_try,
            ..ReportPage::for_bowlers(
                "Every game",
                "Search and sum them: who has the most 200s, and where do I bowl best?",
            )
            .fields(forms::games)
        });
    interface
        .report::<VerificationLetter>(Operation {
            name: "print verification",
            right: View,
            example: r#"print verification "Ada Okafor" --on 2027-01-01 --output letter.pdf"#,
        })
        .page(ReportPage {
            waits_for_the_form: true,
            spans_seasons: true,
            ..ReportPage::for_bowlers(
                "A letter for a tournament",
                "A bowler's averages on a date, for the secretary to sign.",
            )
            .fields(forms::verification)
        });
    interface
        .report::<BowlerCareer>(Operation {
            name: "bowler",
            right: View,
            example: r#"bowler "Ada Okafor" --last 30"#,
        })
        .page(ReportPage::new(
            "A bowler's career",
            "Their averages season by season, and their latest games.",
        ));
    interface.api_report_across_leagues::<BowlerCareer>("career");
    interface.report_across_leagues::<Yearbook>(SiteOperation {
        name: "yearbook",
        example: "yearbook --year 2025-26 --output yearbook.xlsx",
    });
    interface
        .report::<ExplainAverage>(Operation {
            name: "explain average",
            right: View,
            example: r#"explain average "Ada Okafor" --week 6"#,
        })
        .page(ReportPage::new("Explain an average", "The games and the rule behind it."));
    interface
        .report::<ExplainHandicap>(Operation {
            name: "explain handicap",
            right: View,
            example: r#"explain handicap "Ada Okafor""#,
        })
        .page(ReportPage::new("Explain a handicap", "The average and the formula behind it."));
    interface
        .report::<ExplainMatch>(Operation {
            name: "explain match",
            right: View,
            example: r#"explain match "Alley Oops" --week 5"#,
        })
        .page(ReportPage::new("Explain a match", "Who won each point, and why."));
    interface
        .report::<ExplainPlace>(Operation {
            name: "explain place",
            right: View,
            example: r#"explain place "Alley Oops""#,
        })
        .page(ReportPage::new("Explain a place", "The points and the tie-break behind it."));
}
