//! A made-up league that has the names, the dates and the files that the help's examples use.

use std::{fs, process::Command};

use super::{bls_league::MadeUpLeague, examples::Example};
use crate::{
    database::{Database, Engine, LEAGUE},
    measure::output,
    season::{self, TEAM_SIZE, WEEKS},
    server::Server,
};

/// This season begins in September 2026.
const SEASON: usize = 66;
/// The examples record week 5.
const WEEKS_OF_A_YOUNG_SEASON: usize = 4;
/// The numbers by which the examples refer to an item in the books, and to the entry that recorded it.
const EXAMPLE_ITEM: &str = "812";
const EXAMPLE_ENTRY: &str = "57";

/// What has happened in a league.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// One week is left to bowl.
    Late,
    Young,
    /// There are teams, but no schedule.
    Unscheduled,
    /// The second half's standings were carried over from another program.
    MovedIn,
    SecondSeason,
    /// Every game was a 150, so every title and the playoff's match are tied.
    AllTied,
    /// The league moved in from BLS's sheets. It has 12 teams, whichever size is asked for.
    FromBls,
}

pub struct ExampleLeague {
    // The server is first, so that it stops before its database is removed.
    pub server: Server,
    pub database: Database,
    /// The item and the entry of the newest payment by check, if there is one.
    check: Option<[String; 2]>,
}

impl ExampleLeague {
    pub fn at(stage: Stage, engine: &Engine, teams: usize) -> Self {
        let database = Database::empty(engine);
        write_files(&database, stage, teams);
        let run = |line: &str| {
            let arguments = shlex::split(line).unwrap();
            output(database.pinfall(&[]).args(arguments).current_dir(database.path("")))
        };
        for line in commands_for(stage, teams) {
            run(&line);
        }
        let check = matches!(stage, Stage::Late | Stage::Young).then(|| {
            let journal = run("money journal --format csv");
            let mut cells =
                journal.lines().rfind(|line| line.contains("Payment by check")).unwrap().split(',');
            [(); 2].map(|()| cells.next().unwrap().to_owned())
        });
        database.settle();
        Self { server: Server::of(&database), database, check }
    }

    /// Returns an example's arguments, with this league's own numbers for an item and an entry in the books.
    pub fn arguments_for(&self, example: &Example) -> Vec<String> {
        let mut arguments = example.arguments.clone();
        if let (Some([item, entry]), Some(first)) = (&self.check, arguments.first_mut()) {
            if first == EXAMPLE_ITEM {
                first.clone_from(item);
            } else if first == EXAMPLE_ENTRY && example.name.starts_with("money") {
                first.clone_from(entry);
            }
        }
        arguments
    }

    /// Returns the program, in the folder that has the examples' files.
    pub fn pinfall(&self, name: &str) -> Command {
        let mut pinfall = self.database.pinfall(&name.split(' ').collect::<Vec<_>>());
        pinfall.current_dir(self.database.path(""));
        pinfall
    }
}

fn commands_for(stage: Stage, teams: usize) -> Vec<String> {
    let set_up = ["league create rules.toml", "import roster roster.xlsx --yes"];
    let schedule = "import schedule schedule.csv --yes";
    let scores = "import scores scores.csv --yes";
    let halves = "rules set segments.start_weeks=1,18";
    let entrants: Vec<_> = (2..teams).map(|number| format!("'{}'", season::bowler(number))).collect();
    let enter_brackets = format!("side enter Brackets --week 5 --times 4 --yes {}", entrants.join(" "));
    let rest = match stage {
        Stage::Late | Stage::Young => vec![
            r#"rules set money.weekly.lineage=12 money.weekly.prize=8 'prizes.places=["30%", "20%", "10%"]'"#,
            schedule,
            scores,
            "import payments payments.csv --yes",
            "people add 'Ada Okafr' --yes",
            "membership dues 25",
            "membership set 'every bowler' paid-here --week 1 --yes",
            "side add 'Strike pot' --kind strike-pot --entry 1",
            "side add Brackets --kind brackets --entry 5 --prizes 25,10",
            &enter_brackets,
            "side draw Brackets --week 5 --yes",
            "money draft 1 --propose steep",
            "money pay 'Ben Ito' 20 --by check --week 4 --yes",
        ],
        Stage::Unscheduled => vec![],
        Stage::MovedIn => vec![halves, schedule, "import standings standings.csv --week 20 --yes"],
        Stage::SecondSeason => {
            vec![schedule, scores, "season next 2027-28 --yes", "rules set average.last_games=9 --yes"]
        }
        Stage::AllTied => vec![
            halves,
            "rules set achievements.preset=classic",
            schedule,
            scores,
            "playoff arrange 'Alley Oops' 'Ten Back' --as stepladder --yes",
            "import scores playoff.csv --yes",
        ],
        Stage::FromBls => return vec![format!("import league week-13.pdf --league {LEAGUE}")],
    };
    // Only a check that was deposited can bounce.
    let deposit = (stage == Stage::Young).then_some("money deposit --yes");
    set_up.into_iter().chain(rest).chain(deposit).map(str::to_owned).collect()
}

fn write_files(database: &Database, stage: Stage, teams: usize) {
    let weeks_bowled = if stage == Stage::Young { WEEKS_OF_A_YOUNG_SEASON } else { WEEKS - 1 };
    let (roster, scores) = match stage {
        Stage::AllTied => (roster_without_averages(teams), games_of_150(teams, 1..=WEEKS, 3)),
        _ => (season::roster(teams), with_the_examples_games(&season::scores(teams, SEASON, weeks_bowled))),
    };
    let standings: String = (1..=teams).map(|number| format!("Team {number},6,6\n")).collect();
    let files = [
        ("rules.toml", season::rules(LEAGUE, SEASON)),
        ("roster.xlsx", roster),
        ("schedule.csv", season::schedule(teams, SEASON)),
        ("week-5.csv", with_the_examples_games(&season::scores(teams, SEASON, weeks_bowled + 1))),
        ("scores.csv", scores),
        ("playoff.csv", games_of_150(2, [WEEKS + 1], 1)),
        ("standings.csv", format!("team,won,lost\n{standings}")),
        ("envelopes.xlsx", format!("bowler,amount\n{},20\n", season::bowler(0))),
        ("payments.csv", season::payments(teams, weeks_bowled)),
        ("final-averages.xlsx", format!("bowler,games,pins\n{},90,14400\n", season::bowler(0))),
        ("lanes-3-4.txt", format!("{} {}\n", season::bowler(0), "9 0 ".repeat(10))),
    ];
    for (name, text) in files {
        database.file(name, &with_the_examples_names(&text));
    }
    for name in ["week-12.pdf", "week-13.pdf"] {
        fs::write(database.path(name), MadeUpLeague::after(3).sheet()).unwrap();
    }
}

fn roster_without_averages(teams: usize) -> String {
    let roster = season::roster(teams);
    roster.lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n").collect()
}

fn games_of_150(teams: usize, weeks: impl IntoIterator<Item = usize>, games: usize) -> String {
    let headings: String = (1..=games).map(|number| format!(",game{number}")).collect();
    let mut text = format!("week,bowler{headings}\n");
    for week in weeks {
        for number in 0..teams * TEAM_SIZE {
            text += &format!("{week},{}{}\n", season::bowler(number), ",150".repeat(games));
        }
    }
    text
}

/// Gives the first bowler, in week 5, a game in which any first ball can be corrected, and an honor score.
fn with_the_examples_games(scores: &str) -> String {
    let start = format!("5,Team 1,{},", season::bowler(0));
    match scores.lines().find(|line| line.starts_with(&start)) {
        Some(line) => scores.replace(line, &format!("{start}{},300,180", ["9-"; 10].join(" "))),
        None => scores.to_owned(),
    }
}

fn with_the_examples_names(text: &str) -> String {
    let mut text = text.replace(&season::bowler(0), "Ada Okafor").replace(&season::bowler(1), "Ben Ito");
    for end in [',', '\n'] {
        text = text.replace(&format!("Team 1{end}"), &format!("Alley Oops{end}"));
        text = text.replace(&format!("Team 2{end}"), &format!("Ten Back{end}"));
    }
    text
}
