//! Rosters, schedules and standings.

use super::*;

/// The team of each row, where `_` is none.
fn teams(column: &str, options: &ReadOptions) -> Result<String, Refusal> {
    let lines =
        column.split(' ').enumerate().map(|(at, team)| format!("{},Bowler {at}\n", team.replace('_', "")));
    let sheet = read_roster(&file(format!("team,bowler\n{}", String::from_iter(lines))), options, false)?;
    let teams = rows(Ok(sheet)).into_iter().map(|row| row.team.map_or("_".into(), |team| team.value));
    Ok(teams.collect::<Vec<_>>().join(" "))
}

#[test]
fn the_shape_of_the_team_column_tells_substitutes_from_blocks() {
    let shapes = [
        ("A A B B _ _", "A A B B _ _"),
        ("A A _ B B", "A A _ B B"),
        ("A B C _", "A B C _"),
        ("_ A B", "_ A B"),
        ("A _ _ B _ C _ _", "A A A B B C C C"),
        ("A _ B _ _ Subs _", "A A B B B _ _"),
        ("1.0 1.0 0", "1 1 _"),
    ];
    for (column, expected) in shapes {
        assert_eq!(teams(column, &plain()).unwrap(), expected, "{column}");
    }
}

#[test]
fn the_last_bowler_of_a_roster_in_blocks_is_warned_of_unless_substitutes_are_marked() {
    let warnings = |end| {
        warnings(
            &read_roster(&file(format!("team,bowler\nA,Ann\n,Ben\nB,Cy\n,Di\n{end}")), &plain(), false)
                .unwrap(),
        )
    };
    assert!(warnings("")[0].starts_with("in, line 5, column 1 (team): read as on the team named above"));
    assert_eq!(warnings("Sub,Ed"), [""; 0]);
}

#[test]
fn a_team_column_that_could_be_either_is_asked_about() {
    assert_refused(
        teams("A _ B _ _", &plain()),
        Code::AmbiguousFile,
        "line 6, column 1 (team): this bowler may be",
    );
    assert_refused(teams("A _ _", &plain()), Code::AmbiguousFile, "--empty-team");
    assert_refused(teams("A _ B C D", &plain()), Code::AmbiguousFile, "--empty-team");
    let told =
        |empty_team| teams("A _ B _ _", &ReadOptions { empty_team: Some(empty_team), ..plain() }).unwrap();
    assert_eq!([told(EmptyTeam::Above), told(EmptyTeam::Substitute)], ["A A B B B", "A _ B _ _"]);
}

#[test]
fn a_roster_may_have_headings_numbers_and_book_averages() {
    let roster = "Name,Team#,Team Name,EnteringAvg,USBC #\n,7,Pals\nAnn,,,bk175,0042-1\nBen,,,0,0\nSubstitutes\nCy,,,150.9\n";
    let show = |row: RosterRow| {
        (
            row.bowler.value,
            row.team.map(|team| team.value),
            row.team_number,
            row.entering_average,
            row.member_id,
        )
    };
    let pals = || Some("Pals".to_owned());
    let expected = [
        ("Ann".into(), pals(), Some(7), Some(175), Some("0042-1".into())),
        ("Ben".into(), pals(), Some(7), None, None),
        ("Cy".into(), None, None, Some(150), None),
    ];
    assert_eq!(
        Vec::from_iter(rows(read_roster(&file(roster), &plain(), false)).into_iter().map(show)),
        expected
    );
}

fn bowlers(roster: &str) -> Vec<String> {
    rows(read_roster(&file(roster), &plain(), false)).into_iter().map(|row| row.bowler.value).collect()
}

#[test]
fn a_ruled_line_is_no_bowler() {
    for rule in ["-,-", "-----,---", "======", "```", ":--,--:"] {
        assert_eq!(bowlers(&format!("bowler,average\n{rule}\nAnn,150\nBen,160\n{rule}\n")), ["Ann", "Ben"]);
    }
}

#[test]
fn what_stands_for_nothing_is_no_part_of_a_name() {
    let roster = "first,middle,last,suffix\nAnn,NULL,Fenn,NULL\nBen,-,Ito,n/a\nCy,J,Null,Jr\nDI,,NULL,\n";
    assert_eq!(bowlers(roster), ["Ann Fenn", "Ben Ito", "Cy J Null Jr", "DI NULL"]);
    assert_eq!(bowlers("bowler,first,last\nAnn,-,Fenn\n-,Ben,Ito\n"), ["Ann Fenn", "Ben Ito"]);
    for nothing in ["-", "n/a", "NULL"] {
        let roster = file(format!("team,bowler\nOwls,Ann\nOwls,{nothing}\n"));
        let found = problems(read_roster(&roster, &plain(), false));
        assert!(found[0].contains("line 3, column 2 (bowler): the bowler's name is missing"), "{found:?}");
    }
}

#[test]
fn a_member_number_that_a_spreadsheet_rounded_is_refused() {
    let found = problems(read_roster(&file("bowler,member_id\nAnn,1.23E+11\n"), &plain(), false));
    assert!(found[0].contains("has rounded this number"), "{found:?}");
}

fn matches(schedule: &str) -> Vec<String> {
    let show = |ScheduleRow { week, date, teams, .. }| {
        let [one, other] = teams.unwrap();
        format!("{} {} {}-{}", week.value, date.unwrap().value, one.value, other.value)
    };
    rows(read_schedule(&file(schedule), &plain())).into_iter().map(show).collect()
}

#[test]
fn later_weeks_being_later_settles_day_against_month() {
    let expected = ["1 2025-10-01 1-2", "1 2025-10-01 3-BYE", "2 2025-10-08 2-3"];
    assert_eq!(matches("Wk,Date,Team 1,Team 2\n1,10/1/25,1,2\n,,3,Bye\n2,10/8/25,2,3\n"), expected);
    assert_eq!(matches("Date,Team,Team\n1/10/25,1,2\n1/10/25,3,BYE\n8/10/25,2,3\n"), expected);
    assert_eq!(matches("week,date,home,away\n1,11/5/25,A,B\n2,12/3/25,A,B\n")[0], "1 2025-11-05 A-B");
    let one_week = read_schedule(&file("week,date,team_a,team_b\n1,3/4/26,A,B\n"), &plain());
    assert_refused(one_week, Code::AmbiguousFile, "--dates");
}

#[test]
fn a_match_needs_two_teams_and_a_date_in_its_season() {
    let schedule = "week,date,team_a,team_b\n1,25-10-07,A,B\n2,25-10-14,A,\n3,25-10-14,,\n";
    let found = problems(read_schedule(&file(schedule), &plain()));
    assert!(
        found.len() == 2 && found[0].contains("years away") && found[1].contains("(or BYE)"),
        "{found:?}"
    );
}

#[test]
fn standings_keep_their_halves() {
    let sheet = "Place;Team#;Team Name;Won;Lost;Pins + Hdcp;Scratch Pins\n1;4;Pals;32½;15,5;30,250;24100\n;;Totals;48;48\n";
    let read = rows(read_standings(&file(sheet), &plain()));
    let [row] = read.as_slice() else { panic!("{read:?}") };
    assert_eq!(format!("{} {} {} {}", row.team.value, row.won, row.lost, row.unearned), "Pals 32.5 15.5 0");
    assert_eq!((row.scratch_pins, row.total_pins), (Some(24_100), Some(30_250)));
}
