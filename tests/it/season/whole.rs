//! One season from its first night to the next season's rosters. The figures were worked out from
//! docs/reference/rules.md, and not taken from the program.

use super::{assert_refused, report};
use crate::support::Db;

const TABLE: &str = "team won lost unearned pending scratch_pins total_pins";

const ROSTER: &str = "\
team,bowler,entering_average
Ants,Ann,150
Ants,Al,170
Bees,Bea,160
Bees,Bob,180
Cats,Cy,140
Cats,Cal,190
,Sam,120
";

const SCHEDULE: &str = "\
week,date,team_a,team_b
1,2026-09-01,Ants,Bees
1,2026-09-01,Cats,BYE
2,2026-09-08,Ants,Cats
2,2026-09-08,Bees,BYE
3,2026-09-15,Bees,Cats
3,2026-09-15,Ants,BYE
4,2026-09-22,Ants,Bees
4,2026-09-22,Cats,BYE
5,2026-09-29,Ants,Cats
5,2026-09-29,Bees,BYE
";

on_both_engines!(a_season_with_everything_in_it_comes_out_right);

fn a_season_with_everything_in_it_comes_out_right(db: Db) {
    db.run(
        "league start Doubles 2026 --team-size 2 --games 2 --set handicap.basis=200 --set handicap.percent=100 \
         --set average.established_after=2 --set segments.start_weeks=1,4",
    );
    db.run(&format!("import roster {}", db.file("roster.csv", ROSTER)));
    db.run(&format!("import schedule {}", db.file("schedule.csv", SCHEDULE)));
    db.run("week add 6 --date 2026-10-06");
    first_half(&db);
    second_half(&db);
    the_end(&db);
}

/// `rows` has a space between bowlers.
fn night(db: &Db, week: u8, rows: &str) {
    let rows: String = rows.split_whitespace().map(|row| format!("{week},{row}\n")).collect();
    db.run(&format!(
        "import scores {}",
        db.file("night.csv", format!("week,team,bowler,game1,game2\n{rows}"))
    ));
}

fn first_half(db: &Db) {
    // The Ants win by 410 to 400 twice. On their bye the Cats need 310 a game, and bowl 310 and 300.
    night(
        db,
        1,
        "Ants,Ann,160,150 Ants,Al,170,180 Bees,Bea,150,170 Bees,Bob,190,a Cats,Cy,130,120 Cats,Cal,180,180",
    );
    db.run("match postpone Ants --week 2 --until 2026-09-25");
    night(db, 2, "Bees,Bea,170,160 Bees,Bob,180,200");
    db.run("week snow-out 3");
    // The Cats win by 401 to 400 and 425 to 378. The Ants need 310, and bowl 300 and 320.
    night(
        db,
        3,
        "Bees,Bea,162,150 Bees,Bob,190,180 Cats,Cy,126,140 Cats,Cal,180,190 Ants,Ann,140,150 Ants,Al,160,170",
    );
    assert_eq!(
        report(db, "standings", TABLE),
        ["Ants 5 0 1 3 1280 1580", "Cats 4 0 2 3 1246 1576", "Bees 3 6 0 0 2072 2408"]
    );
    assert_refused(db, "season roll-off Ants --segment 1", "still to be decided");

    // The make-up comes after week 3, so its averages have that week in them: 420 to 399, and 370 to 409.
    night(db, 2, "Ants,Ann,170,130 Ants,Al,170,160 Cats,Cy,130,130 Cats,Cal,180,190");
    assert_eq!(
        report(db, "recap --week 2", "bowler average"),
        ["Ann 150", "Al 170", "Cy 129", "Cal 182", "Bea 160", "Bob 180"]
    );
    assert_eq!(
        report(db, "standings", TABLE),
        ["Cats 6 1 2 0 1876 2384", "Ants 6 2 1 0 1910 2370", "Bees 3 6 0 0 2072 2408"]
    );
    assert_eq!(report(db, "season winners", "team result")[..2], ["Cats tied", "Ants tied"]);
    db.run("season roll-off Ants --segment 1");
}

fn second_half(db: &Db) {
    db.run("rules set handicap.percent=50 --from-week 4");
    db.run("team add Dogs --from-week 4");
    db.run("roster move Al --to Dogs");
    db.run("roster join Di --team Dogs --add-bowlers");

    // The Ants need 250, and bowl 270 and 250. Cal's 48 gains seven tenths of 173, and Di sets a 120 average:
    // the Cats win by 383 to 336 and 362 to 357.
    db.run("match forfeit Bees --week 4");
    night(db, 4, "Ants,Ann,150,130 Ants,,v,v Cats,Cy,140,150 Cats,Cal,200, Dogs,Al,170,170 Dogs,Di,110,131");
    db.run("match partial Cal --week 4 --game 2 --cause injured --marks 'X 7/ 9-'");
    let after_week_4 =
        ["Cats 3 0 0 0 659 745", "Ants 3 0 0 0 520 650", "Dogs 0 3 0 0 581 693", "Bees 0 3 0 0 0 0"];
    db.run("record Ann 160 160 --week 5 --date 2026-10-02");
    assert_eq!(report(db, "standings", TABLE), after_week_4, "a pre-bowl waits for its week");

    // The Cats win by 350 to 346 twice. Half of Bea's 20 and half of Sam's 40 make 30 in game 2: the Bees tie
    // at 366, and then win by 386 to 366.
    night(db, 5, "Ants,,v,v Cats,Cy,130,130 Cats,Cal,180,180 Bees,Bea,160, Dogs,Al,190,170 Dogs,Di,120,140");
    db.run("match substitute Bea --by Sam --after-frame 5 --score 150 --week 5 --game 2");
    db.run("record Bob 180 200 --week 5");
    assert_eq!(report(db, "standings", "team won"), ["Cats 6", "Ants 3", "Bees 2.5", "Dogs 0.5"]);
    db.run("match ruling Dogs --week 5 --won 3 --reason 'Sam was not eligible'");

    // The Dogs are second, by 1425 pins to the Ants' 1342.
    db.run("schedule position-round");
    assert_eq!(
        report(db, "schedule show", "week date team_a team_b")[10..],
        ["6 2026-10-13 Cats Dogs", "6 2026-10-13 Ants Bees"]
    );
    assert_refused(db, "season close", "pending in week 6");
    // Cats 332 and 342, Dogs 361 and 331. Ants 385 and 335, Bees 366 and 376.
    night(
        db,
        6,
        "Cats,Cy,120,120 Cats,Cal,170,180 Dogs,Al,180,160 Dogs,Di,130,120 Ants,Ann,200,150 Ants,,v,v",
    );
    night(db, 6, "Bees,Bea,150,160 Bees,Bob,190,190");
    assert_eq!(report(db, "standings", "team won lost"), ["Cats 7 2", "Dogs 5 4", "Ants 4 5", "Bees 2 7"]);
}

fn the_end(db: &Db) {
    db.run("season roll-off Ants");
    db.run("season close");
    assert_refused(db, "correct game Ann 151 --week 6 --game 2 --reason Misread", "closed");
    db.run("rebuild");
    assert_eq!(
        report(db, "standings", TABLE),
        [
            "Ants 10 7 1 0 3580 4432",
            "Cats 13 3 2 0 3745 4503",
            "Bees 5 13 0 0 3452 3902",
            "Dogs 5 4 0 0 1791 2117"
        ]
    );
    assert_eq!(
        report(db, "season winners", "title team result"),
        ["First half Ants won the roll-off", "Second half Cats won", "Season Ants won the roll-off"]
    );
    assert_eq!(
        report(db, "averages", "bowler games pins"),
        [
            "Bob 9 1700",
            "Cal 11 2010",
            "Al 12 2050",
            "Bea 9 1432",
            "Ann 12 1850",
            "Cy 12 1566",
            "Di 6 751",
            "Sam 0 0"
        ]
    );

    db.run("season next 2027 --minimum-games 10");
    let entering = [
        "Ants Ann 154 2026",
        "Bees Bea 160 ",
        "Bees Bob 180 ",
        "Cats Cy 130 2026",
        "Cats Cal 182 2026",
        "Dogs Al 170 2026",
        "Dogs Di  ",
        " Sam 120 ",
    ];
    assert_eq!(report(db, "roster list", "team bowler entering_average entering_source"), entering);
    assert!(report(db, "rules show", "setting value").contains(&"handicap.percent 50%".into()));
    assert_eq!(report(db, "season list", "season status teams weeks"), ["2026 closed 4 6", "2027 open 4 0"]);

    assert_refused(db, "season reopen --season 2026", "needs a reason");
    db.run("season reopen --season 2026 --reason 'Week 6 was misread'");
    db.run("correct game Ann 250 --week 6 --game 2 --season 2026 --reason Misread");
    assert_eq!(report(db, "standings --season 2026 --whole-season", "team won")[..2], ["Ants 12", "Cats 13"]);
    assert_eq!(report(db, "roster list", "entering_average")[0], "154", "a correction stays in its season");
    db.run("verify");
}
