//! A reading against the file's own figures.

use super::*;

#[test]
fn a_series_tells_blinds_from_games() {
    let sheet =
        nights("Week,G1,G2,G3,SS\n1,120,130,140,390\n2,118,118,118,0\n3,118,99,101,200\n4,90,91,92,300\n");
    let said = warnings(sheet.as_ref().unwrap());
    assert_eq!(
        shown(sheet),
        ["1|1:120 2:130 3:140", "2|1:a 2:a 3:a", "3|1:a 2:99 3:101", "4|1:90 2:91 3:92"]
    );
    assert!(
        said[0].contains("series of 300, and its games add up to 273") && said[1].contains("blind"),
        "{said:?}"
    );
}

#[test]
fn one_game_of_this_season_is_a_blind_only_if_the_average_agrees() {
    let read = |average| shown(scores(format!("Name,Avg,G1,G2,Series\nAnn,{average},140,171,171\n")));
    assert_eq!(
        [read("150"), read("120"), read("")],
        [["Ann|1:a 2:171"], ["Ann|1:140 2:171"], ["Ann|1:140 2:171"]]
    );
}

#[test]
fn where_most_rows_disagree_a_column_is_misread() {
    let lacking = "Name,G1,G2,Gme3,Series\nAnn,100,110,121,331\nBo,100,110,123,333\nCy,100,110,125,335\n";
    assert_eq!(shown(scores(lacking))[0], "Ann|1:100 2:110 3:121");
    assert_refused(
        scores(lacking.replace("Gme3", "Third")),
        Code::AmbiguousFile,
        "if column 4 is game 3, give --column \"#4=game3\"",
    );
    let short = "Week,G1,G2,SS\n1,100,110,100\n2,101,111,101\n3,102,112,102\n";
    assert_refused(nights(short), Code::AmbiguousFile, "--column \"#4=ignore\"");
    assert_eq!(shown(nights_with(short, &["#4=ignore"]))[0], "1|1:100 2:110");

    let with_handicap = "Name,Gms,Pins,Avg\nAnn,10,1900,150\nBo,10,1950,160\nCy,10,2000,170\n";
    assert_refused(read_history(&file(with_handicap), &plain()), Code::AmbiguousFile, "average of 150");
    assert_refused(
        read_roster(&file(with_handicap), &plain(), true),
        Code::AmbiguousFile,
        "#4=entering_average",
    );
    let swapped = "Team,L,W,Pct\nOwls,9,1,90\nLarks,3,7,.300\nJays,2,8,20%\n";
    assert_refused(read_standings(&file(swapped), &plain()), Code::AmbiguousFile, "3 of 3 rows");
}

#[test]
fn a_total_may_have_the_handicap_or_run_on() {
    for totals in [[230, 232, 234], [210, 422, 636], [4210, 5212, 3214]] {
        let lines =
            (0..).zip(totals).map(|(at, total)| format!("B{at},10,{},{},{total}\n", 100 + at, 110 + at));
        assert_eq!(rows(scores(format!("Name,Hdcp,G1,G2,Total\n{}", String::from_iter(lines)))).len(), 3);
    }
}

#[test]
fn frames_may_be_counts_of_pins() {
    let game = |frames: &str| {
        nights(&format!(
            "Date,{}Total\n2025-01-07,{frames}\n",
            String::from_iter((1..=10).map(|at| format!("F{at},")))
        ))
    };
    let expected = ["2025-01-07|1:111 (X 9/ 81 81 81 81 81 81 81 X--)"];
    assert_eq!(shown(game(&format!("10,9 / 1,{}10 / 0 / 0,", "8 / 1,".repeat(7)))), expected);
    let marks = format!("10,9/,{}X--", "81,".repeat(7));
    assert_eq!(shown(game(&format!("{marks},111"))), expected);
    assert!(problems(game(&format!("{marks},")))[0].contains("may be a strike"));
}

#[test]
fn columns_of_one_name_are_games_where_a_total_adds_them_up() {
    for heading in ["Score", "Game"] {
        let text =
            format!("Week,{heading},{heading},{heading},Total\n1,150,160,170,480\n2,100,110,120,330\n");
        assert_eq!(shown(nights(&text)), ["1|1:150 2:160 3:170", "2|1:100 2:110 3:120"]);
    }
    assert_refused(nights("Week,Score,Score\n1,150,160\n"), Code::AmbiguousFile, "#2=game1");
}

#[test]
fn an_average_shows_a_game_that_was_not_read() {
    let text = "Week,G1,G2,Third,Avg\n1,150,160,200,170\n2,100,110,150,120\n";
    assert_refused(nights(text), Code::AmbiguousFile, "#4=game3");
    assert_eq!(shown(nights_with(text, &["#4=game3"])), ["1|1:150 2:160 3:200", "2|1:100 2:110 3:150"]);
    let slip = nights("Week,G1,G2,Avg\n1,150,160,155\n2,100,110,105\n3,100,10,105\n").unwrap();
    assert!(warnings(&slip)[0].contains("average of 105, and its games give 55"), "{:?}", warnings(&slip));
    let running = nights("Week,G1,G2,Avg\n1,150,160,155\n2,100,110,130\n3,100,100,120\n").unwrap();
    assert_eq!(running.warnings, []);
}

#[test]
fn an_unlabeled_row_of_averages_is_no_night() {
    let sheet = nights("Week,G1,G2,SS\n1,200,202,402\n2,100,102,202\n,150,152,302\n").unwrap();
    assert!(warnings(&sheet)[0].contains("a row of averages"));
    assert_eq!(shown(Ok(sheet)), ["1|1:200 2:202", "2|1:100 2:102"]);
}

#[test]
fn a_recaps_sums_are_no_bowlers() {
    let recap = "Name,G1,G2\nAnn Lee,140,150\nScratch,140,150\nPoints won,1,0\n";
    assert_eq!(shown(scores(recap)), ["Ann Lee|1:140 2:150"]);
}

#[test]
fn a_name_that_may_be_a_teams_is_never_a_bowlers_in_silence() {
    let printed = "Name,Avg,Pins\nPin Pals\nAnn Lee,150,450\nBo Ito,150,450\nGutter Gang\nCy Roy,100,300\n";
    assert_refused(roster(printed), Code::AmbiguousFile, "teams or people");
    let typed = roster("Name,Avg\nPin Pals\nAnn Lee,150\n").unwrap();
    assert!(warnings(&typed)[0].contains("taken for a bowler"));
    let lots = "Name,Avg\nOWLS\nAnn Lee,150\nVACANT LOTS\nBo Ito,160\nTemporary Substitutes\nCy Roy,100\n";
    assert_eq!(members(roster(lots)), ["OWLS/Ann Lee/150", "VACANT LOTS/Bo Ito/160", "-/Cy Roy/100"]);
}
