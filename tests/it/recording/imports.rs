use super::*;

on_both_engines!(a_night_gives_its_recap_standings_and_averages, leagues_and_seasons_share_a_database);

fn a_night_gives_its_recap_standings_and_averages(db: Db) {
    set_up(&db);
    db.run(&import(&db, WEEK_ONE));

    // Di is new, so she has that night's 251 / 2 = 125, and 80% of 75.
    assert_eq!(
        cells(&db.table("recap --week 1"), "bowler average handicap game1 game2 series"),
        [
            "Ann Lee 150 40 140 171 311",
            "Bo Ito 180 16 200 a170 370",
            "Cy Novak 160 32 150 170 320",
            "Di Silva 125 60 120 131 251"
        ]
    );
    // Owls 396 and 397, against Larks 362 and 393.
    assert_eq!(
        cells(&db.table("standings"), "place team won lost pending scratch_pins total_pins"),
        ["1 Owls 3 0 0 681 793", "2 Larks 0 3 0 571 755"]
    );
    // Bo has one game, so his entering average still sets his handicap.
    assert_eq!(
        cells(&db.table("averages"), "bowler games pins average handicap high_game high_series"),
        [
            "Bo Ito 1 200 200 16 200 ",
            "Cy Novak 2 320 160 32 170 320",
            "Ann Lee 2 311 155 36 171 311",
            "Di Silva 2 251 125 60 131 251",
            "Ed Price 0 0  24  "
        ]
    );
}

fn leagues_and_seasons_share_a_database(db: Db) {
    set_up(&db);
    db.run(&import(&db, WEEK_ONE));
    db.run(&format!("league create {}", db.file("next.toml", RULES.replace("2026-27", "2027-28"))));
    db.run(&format!("league create {}", db.file("other.toml", RULES.replace("Monday", "Friday"))));

    assert!(db.refused("standings").contains("--league"));
    assert!(db.refused("standings --league 'Mondy Doubles'").contains("\"Monday Doubles\""));
    assert_eq!(db.table("standings --league 'Friday Doubles'"), []);
    assert_eq!(db.table("standings --league 'monday doubles'"), []);
    assert_eq!(db.table("--league 'Monday Doubles' standings --season 2026-27").len(), 2);
}

#[test]
fn the_same_files_again_record_nothing() {
    let db = league();
    db.run(&import(&db, WEEK_ONE));
    for again in [
        "league create rules.toml",
        "import roster roster.csv",
        "import schedule schedule.csv",
        "import scores scores.csv",
    ] {
        assert!(db.run(again).starts_with("Nothing to record"), "{again}");
    }
    assert_eq!(count(&db, "entries"), 4);
}

#[test]
fn half_a_night_is_pending_until_the_rest_comes() {
    let db = league();
    db.run(&import(
        &db,
        "1,Owls,Ann Lee,140,\n1,Owls,Bo Ito,200,\n1,Larks,Cy Novak,150,\n1,Larks,Ed Price,190,\n",
    ));
    // Both teams have 396 with handicap.
    assert_eq!(
        cells(&db.table("standings"), "place team won lost pending"),
        ["1 Owls 0.5 0.5 2", "1 Larks 0.5 0.5 2"]
    );

    db.run(&import(
        &db,
        "1,Owls,Bo Ito,,150\n1,Owls,Ann Lee,,150\n1,Larks,Cy Novak,,200\n1,Larks,Vacant,,v\n",
    ));
    assert_eq!(
        cells(&db.table("recap --week 1"), "bowler game1 game2"),
        ["Ann Lee 140 150", "Bo Ito 200 150", "Cy Novak 150 200", "Ed Price 190 ", "Vacant  v120"]
    );
    assert_eq!(cells(&db.table("standings"), "team won pending"), ["Larks 2.5 0", "Owls 0.5 0"]);
}

#[test]
fn each_kind_of_score_counts_where_it_should() {
    let db = league();
    db.file(
        "kinds.csv",
        "week,team,bowler,game1,game2,game3\n1,Owls,Ann Lee,i73,X X X X X X X X X XXX,x111\n1,Owls,Ed Price,p250,,\n1,Owls,,v,v,\n",
    );
    db.run("import scores kinds.csv");
    assert_eq!(
        cells(&db.table("recap --week 1"), "bowler game1 game2 game3"),
        ["Ann Lee i73 300 x111", "Vacant v120 v120 ", "Ed Price p250  "]
    );
    assert_eq!(cells(&db.table("averages")[..1], "bowler games pins high_series"), ["Ann Lee 2 411 "]);
    assert_eq!(cells(&db.table("standings")[..1], "team scratch_pins"), ["Owls 613"]);
    assert!(db.run("import scores kinds.csv").starts_with("Nothing to record"));
}

#[test]
fn overrides_and_carried_pins_set_the_average_that_applies() {
    let db = league();
    db.run(&format!(
        "import roster {}",
        db.file("more.csv", "team,bowler,carried_pins,carried_games\nLarks,Di Silva,1000,7\n")
    ));
    db.file(
        "night.csv",
        "week,team,bowler,game1,average_override,handicap_override\n1,Owls,Ann Lee,100,190,\n1,Owls,Bo Ito,100,,-5\n1,Larks,Di Silva,200,,\n",
    );
    db.run("import scores night.csv");
    assert_eq!(cells(&db.table("recap --week 1"), "average handicap"), ["190 8", "180 -5", "142 46"]);
    assert_eq!(cells(&db.table("averages")[..1], "bowler games pins average"), ["Di Silva 8 1200 150"]);
}

#[test]
fn a_stated_figure_is_compared_and_never_trusted() {
    let db = league();
    db.file("night.csv", "week,team,bowler,average,game1,game2\n1,Owls,Ann Lee,155,a145,150\n");
    let warned = String::from_utf8(db.attempt("import scores night.csv").stderr).unwrap();
    assert!(warned.contains("155 as Ann Lee's average, and the rules give 150"), "{warned}");
    assert!(warned.contains("145 as Ann Lee's score, and the rules give 140"), "{warned}");
    assert_eq!(cells(&db.table("recap --week 1"), "average game1"), ["150 a140"]);
}

#[test]
fn a_messy_sheet_reads_like_the_clean_one() {
    let (clean, messy) = (league(), league());
    clean.run(&import(&clean, WEEK_ONE));
    let text = "Monday Doubles;;;\r\n\r\nDate;Bowler's Name;Gm1;Gm2\r\n9/7/26;LEE, ann;140.0;171\r\n9/7/26;Ito, Bo; 200 ;Blind\r\n\
                9/7/26;Novak, Cy;150;170\r\n9/7/26;Silva, Di;120;131\r\n;Total;610;472\r\n";
    messy.file(
        "messy.txt",
        [0xff, 0xfe].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect::<Vec<u8>>(),
    );
    messy.run("import scores messy.txt");
    assert_eq!(messy.table("recap --week 1"), clean.table("recap --week 1"));
}

#[test]
fn a_dry_run_records_nothing() {
    let db = league();
    assert!(db.run(&format!("{} --dry-run", import(&db, WEEK_ONE))).starts_with("Dry run"));
    assert_eq!(count(&db, "entries"), 3);
}

#[test]
fn a_dry_run_makes_no_database() {
    let db = Db::sqlite();
    assert!(
        db.run(&format!("league create {} --dry-run", db.file("rules.toml", RULES))).starts_with("Dry run")
    );
    assert!(!std::path::Path::new(db.url()).exists());
}

#[test]
fn a_position_alone_corrects_a_lineup() {
    let db = league();
    db.run(&import(&db, WEEK_ONE));
    db.file(
        "order.csv",
        "week,team,bowler,position,game1\n1,Owls,Ann Lee,2,\n1,Owls,Bo Ito,1,\n1,Larks,No One,1,\n",
    );
    assert!(db.refused("import scores order.csv").contains("in position 1, not 2"));
    db.run("import scores order.csv --correct --reason 'Bo led off'");
    assert_eq!(cells(&db.table("recap --week 1")[..2], "bowler game1"), ["Bo Ito 200", "Ann Lee 140"]);
}

#[test]
fn a_vacancy_that_may_be_a_second_one_gets_a_warning() {
    let db = league();
    db.run(&import(&db, "1,Owls,Vacant 1,v,\n"));
    let warned = String::from_utf8(db.attempt(&import(&db, "1,Owls,Vacant 2,v,\n")).stderr).unwrap();
    assert!(warned.contains("for another, give position 2"), "{warned}");
}

#[test]
fn the_next_nights_handicap_is_that_of_its_pre_bowl() {
    let db = league();
    db.file("early.csv", "week,date,team,bowler,game1,game2\n2,2026-09-01,Owls,Ann Lee,250,250\n");
    db.run("import scores early.csv");
    db.run(&import(&db, WEEK_ONE));
    assert!(cells(&db.table("averages"), "bowler games handicap").contains(&"Ann Lee 2 40".to_owned()));
    assert_eq!(cells(&db.table("recap --week 2"), "bowler handicap"), ["Ann Lee 40"]);
}

#[test]
fn the_header_and_the_rows_can_be_chosen_and_a_placeholder_is_a_vacancy() {
    let db = league();
    let rows = "Owls,Ann Lee*,140,171\nOwls,NO SHOW,90,90\nLarks,Cy Novak,150,170\nLarks,NO SHOW,90,90\nLarks,Guest,1,2\n";
    let file = db.file("odd.csv", format!("Name,G1,G2,Series\n\nTeam,Who,G1,G2\n{rows}"));
    let import = format!("import scores {file} --week 1 --header-row 3 --leave-out 8");
    assert!(db.refused(&import).contains("give --name \"NO SHOW=Vacant\""));
    db.run(&format!("{import} --name 'NO SHOW=Vacant'"));
    let averages = cells(&db.table("averages"), "bowler games pins");
    assert_eq!(averages[..2], ["Cy Novak 2 320", "Ann Lee 2 311"]);
}
