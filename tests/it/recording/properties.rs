//! What holds after any run of commands. The runs are random, from fixed seeds.

use fastrand::Rng;
use uuid::Uuid;

use super::*;

on_both_engines!(rebuilt_views_equal_live_ones, a_repeated_command_changes_nothing);

const VIEWS: [&str; 3] = ["view_leagues", "view_seasons", "view_games"];

/// It may well be refused.
fn any_command(random: &mut Rng) -> String {
    let bowler = random.choice(["'Ann Lee'", "'Bo Ito'", "'Cy Novak'", "'Di Silva'"]).unwrap();
    let game = format!("--week {} --game {}", random.u8(1..=2), random.u8(1..=2));
    let score =
        random.choice(["a", "v", "i73", "p120", "187", "141", "'X 7/ 9- X -8 8/ F6 X X X81'"]).unwrap();
    match random.u8(..12) {
        0..=2 => format!(
            "roll {bowler} {} {} {game}",
            random.choice(["X", "4", "F", "8[7-10]"]).unwrap(),
            random.u8(..3)
        ),
        3..=7 => format!("record {bowler} {score} {game} --correct --reason test"),
        8 => format!("void {bowler} {game} --reason test"),
        9 => format!("roster class {bowler} class-{} --reason test", random.u8(..3)),
        10 => format!("correct bowler {bowler} {game} --to 'Ed Price' --reason test"),
        _ => "undo".to_owned(),
    }
}

pub fn views(db: &Db) -> Vec<Vec<Vec<String>>> {
    VIEWS.iter().map(|view| db.sql(&format!("SELECT * FROM {view} ORDER BY 1, 2")).unwrap()).collect()
}

fn rebuilt_views_equal_live_ones(db: Db) {
    set_up(&db);
    db.run(&format!("{} --yes", import(&db, "3,Owls,Ann Lee,140,171\n")));
    for (seed, damage) in [(1, "SELECT 1 FROM"), (2, "DELETE FROM"), (3, "DROP TABLE")] {
        let mut random = Rng::with_seed(seed);
        let accepted = (0..12).filter(|_| db.attempt(&any_command(&mut random)).status.success()).count();
        assert!(accepted >= 4, "seed {seed} tests too little");
        let live = views(&db);
        for view in VIEWS {
            db.sql(&format!("{damage} {view}")).unwrap();
        }
        db.run("rebuild");
        assert_eq!(views(&db), live, "seed {seed}");
    }
}

fn a_repeated_command_changes_nothing(db: Db) {
    set_up(&db);
    let mut random = Rng::with_seed(4);
    let lines = (0..16)
        .map(|_| format!("{} --command-id {} --format json", any_command(&mut random), Uuid::now_v7()));
    let receipt = |line: &str| serde_json::from_slice::<serde_json::Value>(&db.attempt(line).stdout).ok();
    let recorded: Vec<_> = lines
        .filter_map(|line| Some((receipt(&line).filter(|first| !first["entry"].is_null())?, line)))
        .collect();
    assert!(recorded.len() >= 6);

    let before = (count(&db, "events"), views(&db));
    for (mut first, line) in recorded {
        (first["repeated"], first["warnings"]) = (true.into(), serde_json::json!([]));
        assert_eq!(receipt(&line).unwrap(), first, "{line}");
    }
    assert_eq!((count(&db, "events"), views(&db)), before);
}

#[test]
fn a_report_rebuilds_dropped_views_by_itself() {
    let db = league();
    db.run(&import(&db, WEEK_ONE));
    let standings = db.table("standings");
    db.sql("DROP TABLE view_games").unwrap();
    assert_eq!(db.table("standings"), standings);
}
