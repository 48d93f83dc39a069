//! Finding the header, and mapping its columns.

use super::*;

fn won(text: &str) -> Result<Vec<String>, Refusal> {
    let sheet = read_standings(&file(text), &plain())?;
    Ok(rows(Ok(sheet))
        .into_iter()
        .map(|row| format!("{} {}-{}", row.team.value, row.won, row.lost))
        .collect())
}

#[test]
fn a_row_of_small_numbers_is_no_header() {
    assert_eq!(shown(nights("Game,Score\n1,172\n2,98\n1,133\n")), ["1:172", "2:98", "1:133"]);
    for headless in ["1,172\n2,98\n", "Ann,1,2,172\nBo,1,2,98\n", "Game 1,172\nGame 2,98\n"] {
        assert_refused(nights(headless), Code::UnreadableFile, "no header");
    }
    let list = read_history(&file("Name,Games,Pins,Splits,Fouls\nAnn,3,400,1,2\n"), &plain());
    assert!(matches!(list, Ok(PastSeasonRows::FinalAverages(sheet)) if sheet.rows[0].pins == Some(400)));
}

#[test]
fn bare_numbers_head_games_beside_a_word_or_alone() {
    assert_eq!(shown(scores("Name,1,2\nAnn,90,91\n")), ["Ann|1:90 2:91"]);
    assert_eq!(shown(nights("1,2,3\n90,91,92\n")), ["1:90 2:91 3:92"]);
}

#[test]
fn columns_that_are_chosen_by_place_lose_no_row() {
    let choices = ["#1=bowler", "#2=game1"];
    assert_eq!(shown(nights_with("Ann,90\nBo,91\n", &choices)), ["Ann|1:90", "Bo|1:91"]);
    assert_eq!(shown(nights_with("Spieler,Spiel\nBo,91\n", &choices)), ["Bo|1:91"]);
}

#[test]
fn a_header_may_span_two_rows() {
    assert_eq!(shown(scores("Bowler,Game,,Series\n,1,2,\nAnn,90,91,181\n")), ["Ann|1:90 2:91"]);
    assert_eq!(won(",Last week,,Season,\nTeam,W,L,W,L\nOwls,3,1,20,12\n").unwrap(), ["Owls 20-12"]);
    assert_eq!(won("Team,Points,Points\nName,Won,Lost\nOwls,20,12\n").unwrap(), ["Owls 20-12"]);
    let highs = rows(read_roster(&file(",High,High\nName,Game,Series\nAnn,201,555\n"), &plain(), true));
    assert_eq!((highs[0].carried_highs.game, highs[0].carried_highs.series), (Some(201), Some(555)));
    assert_eq!(members(roster("Team,Owls\n#,Name\n1,Ann\n")), ["-/Ann/0"]);
}

#[test]
fn two_columns_of_one_name_are_asked_about_unless_it_makes_no_difference() {
    let halves = ",First half,,Season,\nTeam,Won,Lost,Won,Lost\nOwls,3,1,20,12\n";
    assert_refused(won(halves), Code::AmbiguousFile, "to read column 4, give --column \"#4=won,#2=ignore\"");
    assert_refused(roster("Name,Avg,Avg\nAnn,150,160\n"), Code::AmbiguousFile, "mean the same");
    assert_eq!(members(roster("Name,Avg,Avg,Pins,Pins\nAnn,,160,1,2\n")), ["-/Ann/160"]);
    assert_eq!(members(roster("Team,Team,Name\n4,Owls,Ann\n")), ["Owls/Ann/0"]);
    assert_eq!(shown(scores("Name,G1,Total,Total\nAnn,90,90,120\n")), ["Ann|1:90"]);
}

#[test]
fn a_column_that_the_job_does_not_need_stops_nothing() {
    assert_eq!(shown(nights("Date,Pos,Avg,G1\n2025-01-07,T-12th,n.a.,90\n")), ["2025-01-07|1:90"]);
    assert_eq!(members(roster("Name,Pins,HSG\nAnn,lots,999\n")), ["-/Ann/0"]);
    assert_eq!(shown(scores("Name,USBC,G1\nAnn,1.23E+11,90\n")), ["Ann|1:90"]);
}

#[test]
fn another_kind_of_file_is_named() {
    assert_refused(roster("[\n\"name\",\n\"Ann\"\n]"), Code::UnreadableFile, "this is JSON");
    assert_refused(scores(b"%PDF-1.4\n\xe2\xe3\xc3\xa9\0"), Code::UnreadableFile, "this is a PDF");
    assert_eq!(members(roster("[Draft]\nName\nAnn\n")), ["-/Ann/0"]);
}

#[test]
fn a_title_takes_nothing_from_the_heading_under_it() {
    assert_eq!(
        fixtures("Tuesday Mixed\nLanes,Lane,Week,Home,Away\n3-4,3,1,Owls,Jays\n"),
        ["1 Owls v Jays 3-4"]
    );
}
