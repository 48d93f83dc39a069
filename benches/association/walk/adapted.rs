//! The examples that don't fit an ordinary season as they stand, with the season and the arguments that they need.

use super::example_league::Stage;

pub struct Adapted {
    pub stage: Stage,
    /// What takes the place of the example's arguments.
    pub arguments: Option<&'static str>,
}

pub fn of(operation: &str) -> Option<Adapted> {
    let (stage, arguments) = match operation {
        "rules save" | "undo" => (Stage::Late, Some("")),
        "team add" => (Stage::Young, Some("Latecomers --from-week 5")),
        "team rename" => (Stage::Late, Some("'Team 7' 'Split Ends'")),
        "people add" => (Stage::Late, Some("'Cleo Marsh' --member-id 000-1234")),
        "schedule position-round" => (Stage::Young, Some("--week 5 --replace")),
        "week add" => (Stage::Late, Some("34 --date 2027-04-27")),
        "season describe" => (Stage::Late, Some("--officers 'Secretary: Ben Ito'")),
        "season close" => (Stage::Late, Some("--unfinished")),
        "schedule generate" | "import standings" | "import league" => (Stage::Unscheduled, None),
        "season carry-winner" => (Stage::MovedIn, None),
        "season carry-games" => (Stage::SecondSeason, Some("--from 2026")),
        "week hand-over" | "season roll-off" | "playoff tie-break" => (Stage::AllTied, None),
        "compare" => (Stage::FromBls, None),
        _ => return None,
    };
    Some(Adapted { stage, arguments })
}
