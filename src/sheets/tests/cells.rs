//! Single values.

use super::*;
use crate::{league::Score, scoring::System};

fn read_cell(text: &str) -> Result<Option<(Score, Option<i32>)>, Refusal> {
    super::read_cell(text, System::TenPin)
}

#[test]
fn each_kind_of_score_is_read_in_any_case() {
    let cells = [
        (" 279.0 ", Score::Bowled(279), None),
        ("0", Score::Bowled(0), None),
        ("A130", Score::Absent, Some(130)),
        ("130a", Score::Absent, Some(130)),
        ("Abs.", Score::Absent, None),
        ("blind", Score::Absent, None),
        ("VACANT", Score::Vacant, None),
        ("v 120", Score::Vacant, Some(120)),
        ("i73", Score::Partial(73), None),
        ("P187", Score::Pacer(187), None),
        ("x187", Score::Extra(187), None),
    ];
    for (text, score, stated) in cells {
        assert_eq!(read_cell(text), Ok(Some((score, stated))), "{text}");
    }
    assert_eq!(read_cell(" "), Ok(None));
}

#[test]
fn marks_are_read_however_they_are_separated() {
    for marks in
        ["X 7/ 9- X -8 8/ F6 X X X81", "x|7/|9-|x|-8|(8)/|f6|x|x|x81", "X,7/,90,X,08,8S /,F6,X,X,X81"]
    {
        assert_eq!(read_cell(marks).unwrap().unwrap().0.bowled(), Some(167), "{marks}");
    }
    assert_eq!(read_cell("XXXXXXXXXXXX").unwrap().unwrap().0.bowled(), Some(300));
    assert_eq!(read_cell("90909090909090909090").unwrap().unwrap().0.bowled(), Some(90));
}

#[test]
fn what_is_no_whole_game_is_refused() {
    for text in ["301", "-5", "x301", "a999", "187.5", "i", "bk175", "dnb", "99999999999", "1é"] {
        assert!(read_cell(text).is_err(), "{text}");
    }
    assert_refused(read_cell("187.5"), Code::InvalidValue, "is not a whole number");
    assert_refused(read_cell("X 7/ 9"), Code::UnfinishedGame, "frame 3, ball 2");
    assert_refused(read_cell("X"), Code::UnfinishedGame, "frame 2");
    assert_refused(read_cell("X 75 X X X X X X X XXX"), Code::IllegalBall, "give 0 to 3");
    assert_refused(read_cell("10 7/ 9- 10 -8 8/ F6 10 10 81"), Code::AmbiguousFile, "write X or 1-");
}

#[test]
fn thousands_are_told_from_decimals() {
    for text in ["12,000", "12.000", "12 000", "12'000", "12,000.00", "12.000,0", "12000.000"] {
        assert_eq!(values::pins(text), Ok(12_000), "{text}");
    }
    assert_eq!(
        [values::game_total("187.000", System::TenPin), values::game_total("99.000", System::TenPin)],
        [Ok(187), Ok(99)]
    );
    assert!(["12,34", "1.58E+04", "1,2345"].iter().all(|text| values::pins(text).is_err()));
}

fn dates(column: &[&str], options: &ReadOptions) -> Result<Vec<String>, Refusal> {
    let lines: String = column.iter().map(|date| format!("Ann;90;{date}\n")).collect();
    let sheet = scores_with(format!("bowler;game1;date\n{lines}"), options)?;
    match sheet.problems.into_iter().next() {
        Some(problem) => Err(problem),
        None => Ok(sheet.rows.into_iter().map(|row| row.date.unwrap().value.to_string()).collect()),
    }
}

#[test]
fn dates_are_read_as_people_write_them() {
    let forms = [
        "2025-08-20",
        "2025/8/20",
        "8/20/25",
        "8-20-2025",
        "20.8.2025",
        "20th August 2025",
        "Wed, Aug 20, 2025",
        "20-Aug-25",
        "45889",
        "45889.8",
        "20250820",
        "2025-08-20T19:00:00Z",
        "8/20/2025 7:00 PM",
    ];
    for form in forms {
        assert_eq!(dates(&[form], &plain()).unwrap(), ["2025-08-20"], "{form}");
    }
    for form in ["8/20", "31/2/2025", "August 2025", "187"] {
        assert_refused(dates(&[form], &plain()), Code::InvalidValue, "is not a date");
    }
}

#[test]
fn day_and_month_are_settled_by_the_column_or_else_asked_for() {
    assert_eq!(dates(&["10/07/2025", "10/14/2025"], &plain()).unwrap()[0], "2025-10-07");
    assert_eq!(dates(&["10/07/2025", "17/07/2025"], &plain()).unwrap()[0], "2025-07-10");
    assert_refused(
        dates(&["10/07/2025"], &plain()),
        Code::AmbiguousFile,
        "10 July 2025 or 7 October 2025: give --dates",
    );
    assert_refused(
        dates(&["10/07/25", "10/14/25", "17/07/25"], &plain()),
        Code::AmbiguousFile,
        "some the month",
    );
    let day_first = ReadOptions { dates: Some(DateOrder::DayFirst), ..plain() };
    assert_eq!(dates(&["10/07/2025"], &day_first).unwrap(), ["2025-07-10"]);
    assert_refused(dates(&["10/14/2025"], &day_first), Code::InvalidValue, "with the day first");
}
