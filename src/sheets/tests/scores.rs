//! The shapes of a scores sheet, and of past seasons.

use super::*;
use crate::league::Week;

const GAME: &str = "167 (X 7/ 9- X -8 8/ F6 X X X81)";

#[test]
fn the_schedule_settles_day_against_month() {
    let calendar = Calendar::from([(Week(1), "2025-10-07".parse().unwrap())]);
    let read = |sheet| shown(read_scores(&file(sheet), &plain(), &calendar));
    assert_eq!(read("date,bowler,game1\n10/7/25,Ann,90"), ["2025-10-07|Ann|1:90"]);
    assert_eq!(read("week,date,bowler,game1\n1,5/10/25,Ann,90"), ["1|2025-10-05|Ann|1:90"]);
}

#[test]
fn a_week_and_a_team_stand_for_their_block() {
    let sheet =
        "week,date,team,bowler,game1\n1,2025-10-07,Pals,Ann,90\n,,,Ben,91\n,,Splits,,\n,,,Cy,92\n,,,,v\n";
    let night = |rest| format!("1|2025-10-07|{rest}");
    assert_eq!(
        shown(scores(sheet)),
        ["Pals|Ann|1:90", "Pals|Ben|1:91", "Splits|Cy|1:92", "Splits|1:v"].map(night)
    );
}

#[test]
fn a_gap_or_a_pre_bowl_date_is_not_filled_down() {
    let sheet = "week,date,team,bowler,game1\n1,2025-10-05,Pals,Ann,90\n1,,Pals,Ben,91\n1,,,Cy,92\n";
    assert_eq!(shown(scores(sheet))[1..], ["1|Pals|Ben|1:91", "1|Cy|1:92"]);
    let found = problems(scores("week,bowler,game1\n1,Ann,90\n1,Ben,91\n,Cy,92\n"));
    assert_eq!(found, ["in, line 4, column 1 (week): the week is missing: fill it in"]);
}

#[test]
fn a_row_per_game_gives_one_cell_each() {
    assert_eq!(
        shown(scores("bowler,game,score\nAnn,1,90\n,2,a\nBen,Game 2,92\n")),
        ["Ann|1:90", "Ann|2:a", "Ben|2:92"]
    );
    assert_eq!(shown(scores("bowler,score\nAnn,\nBen,91\nAnn,92\n")), ["Ann|", "Ben|1:91", "Ann|2:92"]);
}

fn ball_by_ball(row: &str) -> Result<ImportedRows<ScoresRow>, Refusal> {
    let balls: String = (1..=10).map(|frame| format!("f{frame}_t1,f{frame}_t2,")).collect();
    scores(format!("bowler,{balls}f10_t3,total\nAnn,{row}\n"))
}

#[test]
fn a_column_per_ball_gives_every_ball() {
    for row in
        ["10,,7,3,9,0,10,0,0,8,8,2,F,6,10,,10,,10,8,1,167", ",X,7,/,9,-,x,-,-,8,8,/,f,6,X,,X,,X,8.0,1,"]
    {
        assert_eq!(shown(ball_by_ball(row)), [format!("Ann|1:{GAME}")]);
    }
    assert_eq!(shown(ball_by_ball(&format!("{}a", "0,".repeat(21)))), ["Ann|1:a"]);
    let warnings = warnings(&ball_by_ball(&format!("{}0,99", "9,0,".repeat(10))).unwrap());
    assert!(warnings[0].contains("the sheet has 99, but the balls add up to 90"), "{warnings:?}");
}

#[test]
fn a_ball_out_of_place_is_refused_at_its_column() {
    let faults = [
        ("7,4", "(f1_t2): 4 pins can't fall"),
        ("10,3", "(f1_t2): frame 1 is over"),
        ("7,,3,3", "(f2_t1): frame 1 lacks its second ball"),
        (",7,3,3", "(f1_t2): frame 1 lacks the ball before"),
        ("10,,,,10", "(f3_t1): frame 2 is empty"),
        ("10,,7,2", "(f2_t2): the marks stop before frame 3"),
    ];
    for (row, words) in faults {
        let found = problems(ball_by_ball(row));
        assert!(found.len() == 1 && found[0].contains(words), "{found:?}");
    }
}

#[test]
fn a_column_per_frame_gives_every_ball() {
    for heading in ["", "Frame "] {
        let frames: String = (1..=10).map(|frame| format!(",{heading}{frame}")).collect();
        let sheet = format!("Name,Game{frames}\nAnn,2,X,7/,9-,X,'-8,8 /,F6,X,X,X81\n");
        assert_eq!(shown(scores(sheet)), [format!("Ann|2:{GAME}")]);
    }
}

#[test]
fn a_recap_and_a_blank_sheet_read_as_scores() {
    let recap = scores(
        "week,team,bowler,average,handicap,game1,game2,series,points\n3,Pals,Ann,bk150,'-5,187,a140,327,1.5\n",
    );
    assert_eq!(
        warnings(recap.as_ref().unwrap()),
        ["in, line 1: column #9 (points) was left out: if it is needed, give --column \"#9=COLUMN\""]
    );
    let row = rows(recap).remove(0);
    let stated = [row.stated.average, row.stated.handicap, row.stated.series].map(|at| at.unwrap().value);
    assert_eq!((stated, row.games[1].value.stated, row.handicap_override), ([150, -5, 327], Some(140), None));
    let blank = "week,team,bowler,position,average,handicap,game1\n3,Pals,Ann,1,150,63,\n3,Pals,,2,,,\n";
    assert_eq!(shown(scores(blank)), ["3|Pals|Ann|"]);
}

#[test]
fn one_bowlers_history_needs_no_name() {
    let export = "Week,Date,Gm1,Gm2,Gm3,SS,HCP,HS,Avg Before\n2,9/10/24,181,0,0,181,18,199,160\n1,9/3/24,150,160,170,480,45,525,165\n";
    let Ok(PastSeasonRows::Nights(sheet)) = read_history(&file(export), &plain()) else {
        panic!("not nights")
    };
    assert_eq!(
        warnings(&sheet),
        [
            "in, line 1: column #8 (HS) was left out: if it is needed, give --column \"#8=COLUMN\"",
            "in, line 2, column 4 (Gm2): 0 was taken for a game that was not bowled, here and in 1 more"
        ]
    );
    assert_eq!(shown(Ok(sheet)), ["2|2024-09-10|1:181", "1|2024-09-03|1:150 2:160 3:170"]);
}

#[test]
fn final_averages_are_told_from_nights_by_their_header() {
    let list = "Season;Name;Gms;Pins;Avg;HS\n2019-20;Ann;90;15.810;175,67;640\n2019-20;Ben;0;0;0\n;Cy;3;901\n;Di;;;150";
    let Ok(PastSeasonRows::FinalAverages(sheet)) = read_history(&file(list), &plain()) else {
        panic!("not averages")
    };
    let [ann] = sheet.rows.as_slice() else { panic!("{sheet:?}") };
    assert_eq!(
        (ann.season.season.as_deref(), ann.games, ann.pins, ann.high_series),
        (Some("2019-20"), 90, Some(15_810), Some(640))
    );
    assert_eq!(ann.average.as_ref().unwrap().value, 175);
    assert_eq!(warnings(&sheet), ["in, line 3: left out, as it has no games"]);
    let found = problems(Ok(sheet));
    assert!(
        found[0].contains("901 pins can't come from 3 games") && found[1].contains("games is missing"),
        "{found:?}"
    );
}

#[test]
fn a_dash_for_a_bowler_is_an_empty_seat_and_never_the_bowler_above() {
    let with = |row: &str| scores(format!("{CLEAN}{row}\n"));
    for row in ["1,Splits,-,-,-", "1,Splits,-,,", "1,Splits,NULL,NULL,NULL"] {
        assert_eq!(shown(with(row)), CLEAN_ROWS, "{row}");
    }
    assert_eq!(shown(with("1,Splits,n/a,v,v")), shown(with("1,Splits,,v,v")));
    let found = problems(with("1,Splits,-,,150"));
    assert!(found[0].contains("line 4, column 3 (bowler): the bowler's name is missing"), "{found:?}");
}
