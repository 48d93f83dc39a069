//! Files as other programs print them, from the command line to the reports.

use super::*;

#[test]
fn unknown_teams_are_one_message_whose_mend_works() {
    let db = league();
    let night = |week| {
        format!("{week},Owlz,Ann Lee,140,171\n{week},Owlz,Bo Ito,200,a\n{week},Lerks,Cy Novak,150,170\n")
    };
    let command = import(&db, &String::from_iter((1..=3).map(night)));
    let said = db.refused(&command);
    assert!(said.contains("2 teams in 9 rows") && said.matches("line ").count() == 1, "{said}");
    db.run(&format!("{command} --team Owlz=Owls --team Lerks=2"));
    assert_eq!(
        cells(&db.table("recap --week 3"), "team bowler"),
        ["Owls Ann Lee", "Owls Bo Ito", "Larks Cy Novak"]
    );
}

#[test]
fn a_matched_name_is_remembered_and_a_date_makes_a_pre_bowl() {
    let db = league();
    db.run(&format!(
        "{} --name 'Annie=Ann Lee' --remember --date 2026-09-01",
        import(&db, "2,Owls,Annie,250,250\n")
    ));
    db.run(&import(&db, "1,Owls,Annie,140,171\n"));
    assert_eq!(cells(&db.table("recap --week 1"), "bowler average"), ["Ann Lee 250"]);
}

#[test]
fn a_teams_name_may_head_its_scores() {
    let db = league();
    db.file("night.csv", "Name,G1,G2\nOWLS\nAnn Lee,140,171\nVacant,120,120\nLARKS\nEd Price,150,170\n");
    db.run("import scores night.csv --week 1");
    assert_eq!(
        cells(&db.table("recap --week 1"), "team bowler game1"),
        ["Owls Ann Lee 140", "Owls Vacant v120", "Larks Ed Price 150"]
    );
}

#[test]
fn a_roster_carries_its_figures_only_when_asked_and_has_no_vacant_person() {
    let db = league();
    db.file("more.csv", "Team,Name,Sex,Gms,Pins,HSG\nLarks,Di Silva,F,4,500,150\nJays,VACANT,M,0,0,0\n");
    let di = || {
        cells(&db.table("averages"), "bowler games high_game").into_iter().find(|row| row.starts_with("Di"))
    };
    db.run("import roster more.csv");
    assert_eq!(di().unwrap(), "Di Silva 0 ");
    db.run("import roster more.csv --carry");
    assert_eq!(di().unwrap(), "Di Silva 4 150");
    assert_eq!((db.table("people list").len(), db.table("team list").len()), (5, 3));
}

#[test]
fn e_mail_and_phone_are_kept_apart() {
    let db = league();
    db.file("both.csv", "Team,Name,Phone,E-mail\nOwls,Ann Lee,555 0142,ann@example.org\n");
    db.file("phones.csv", "Team,Name,Cell\nOwls,Ann Lee,555 0199\n");
    for (file, phone) in [("both.csv", "555 0142"), ("phones.csv", "555 0199")] {
        db.run(&format!("import roster {file}"));
        let ann = db.table("people list").into_iter().find(|row| row["name"] == *"Ann Lee").unwrap();
        assert_eq!([&ann["email"], &ann["phone"]], ["ann@example.org", phone]);
    }
}

#[test]
fn leagues_are_seasons_of_their_own_with_their_own_games_a_night() {
    let db = league();
    db.file("past.csv", "League,Year,Week,G1,G2,G3,G4\nPairs,2019,1,100,110\nQuads,2019,1,100,110,120,130\n");
    db.run("import history past.csv --bowler 'Ann Lee'");
    let series = |season| cells(&db.table(&format!("averages --season '{season}'")), "high_series");
    assert_eq!([series("Pairs 2019"), series("Quads 2019")], [["210"], ["460"]]);
}

#[test]
fn the_printed_schedule_reads_back() {
    let (db, other) = (league(), league());
    for db in [&db, &other] {
        db.run("team add Jays");
    }
    db.run("schedule generate --weeks 3 --from-week 4 --first-date 2026-09-28 --first-lane 5");
    other.file("grid.csv", "Week,Date,5-6,Bye\n9,2026-11-02,3–1,2 on 7-8\n");
    other.run("import schedule grid.csv");
    assert_eq!(
        cells(&other.table("print schedule --week 9"), "team_a team_b lanes"),
        ["Jays Owls 5-6", "Larks BYE 7-8"]
    );
    let printed = db.file("printed.xlsx", "");
    db.run(&format!("print schedule --output {printed}"));
    assert!(db.run(&format!("import schedule {printed}")).starts_with("Nothing to record"));
}

#[test]
fn check_lists_a_night_whose_places_slipped_until_its_lineup_is_corrected() {
    let db = league();
    let slips = || {
        let rows = db.table("check").into_iter().filter(|row| row["kind"] == *"slipped_places");
        cells(&Vec::from_iter(rows), "week name problem")
    };
    let owls = "Owls,Ann Lee,1,140,\nOwls,Bo Ito,2,170,\nOwls,Bo Ito,1,,171\nOwls,Ed Price,2,,150";
    let larks = "Larks,Cy Novak,1,140,\nLarks,Di Silva,2,170,\nLarks,Di Silva,1,,171\nLarks,Cy Novak,2,,150";
    db.file("night.csv", format!("team,bowler,position,game1,game2\n{owls}\n{larks}\n"));
    db.run("import scores night.csv --week 1");
    assert_eq!(slips(), ["1 Owls The lineup changed in game 2, and these lost their places: Bo Ito"]);
    db.run("correct lineup Owls 'Ann Lee' 'Ed Price' 'Bo Ito' --week 1 --reason Slipped");
    assert_eq!(slips(), [""; 0]);
}

#[test]
fn check_notices_standings_that_came_without_the_bowlers_figures() {
    let db = league();
    db.file("old.csv", "Team,Won,Lost\nOwls,4,2\nLarks,2,4\n");
    db.run("import standings old.csv --week 2");
    assert_eq!(cells(&db.table("check"), "kind week"), ["bowlers_not_carried 2"]);
    db.file("figures.csv", "Team,Name,Gms,Pins\nOwls,Ann Lee,4,600\n");
    db.run("import roster figures.csv --carry");
    assert_eq!(db.table("check").len(), 0);
}
